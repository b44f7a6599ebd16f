"""Telling ink from paper in a grid of sampled modules."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from arsses.codes.patterns import Pattern
from arsses.vision.reading.quads import Matrix
from arsses.vision.reading.symbol import landmarks

_EVEN_LIGHT, _GLARE = 4.0, 1.8  # how many modules away a module's peers may be


def guesses(samples: Matrix) -> Iterator[Pattern]:
    """Patterns to try, plainest first: for even light, for glare and shadow, and for blur."""
    marks = landmarks(len(samples))
    for ink in _inks(samples):
        yield np.where(marks, marks > 0, ink > 0)


def timing_match(samples: Matrix) -> float:
    """From -1 to 1: how well the two timing lines alternate as they should."""
    steps = np.diff([samples[6, 7:-7], samples[7:-7, 6]])
    steps[:, ::2] *= -1
    return float(np.sign(steps).mean())


def _inks(samples: Matrix) -> Iterator[Matrix]:
    even = _darkness(samples, _EVEN_LIGHT)
    yield even
    yield _sharpened(even)
    yield _darkness(samples, _GLARE)
    yield _deblurred(even)


def _darkness(samples: Matrix, reach: float) -> Matrix:
    """About 1 for ink and -1 for paper, each module judged against those within reach."""
    dark = (samples < _smooth(samples, reach)).astype(float)
    ink = _smooth(samples * dark, reach) / (_smooth(dark, reach) + 1e-9)
    paper = _smooth(samples * (1 - dark), reach) / (_smooth(1 - dark, reach) + 1e-9)
    return (ink + paper - 2 * samples) / (abs(paper - ink) + 1)


def _sharpened(seen: Matrix) -> Matrix:
    return seen + 2 * (seen - _smooth(seen, 0.8))


def _deblurred(seen: Matrix) -> Matrix:
    """In turn, learn how ink spills onto its neighbours, and which modules would look like this after such a spill."""
    marks = landmarks(len(seen))
    padded = np.pad(np.where(marks, marks, np.tanh(2 * _sharpened(seen))), 1, constant_values=-1)
    ink = padded[1:-1, 1:-1]
    for _ in range(3):
        terms = np.column_stack([sliding_window_view(padded, (3, 3)).reshape(-1, 9), np.ones(seen.size)])
        weights = np.linalg.solve(terms.T @ terms + np.eye(10), terms.T @ seen.ravel())
        spill, noise = weights[:9].reshape(3, 3), np.var(terms @ weights - seen.ravel()) + 1e-3
        for _ in range(8):
            unexplained = seen - np.asarray(cv2.filter2D(padded, -1, spill), float)[1:-1, 1:-1]
            unexplained -= cv2.blur(unexplained, (9, 9))
            evidence = cv2.filter2D(unexplained, -1, spill[::-1, ::-1].copy()) + ink * np.sum(spill**2)
            ink[:] = np.where(marks, marks, 0.6 * ink + 0.4 * np.tanh(0.7 * evidence / noise))
    return ink


def _smooth(values: Matrix, sigma: float) -> Matrix:
    return np.asarray(cv2.GaussianBlur(values, (0, 0), sigma), float)
