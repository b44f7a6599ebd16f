"""Reading every QR code in a still picture, at full effort."""

from collections.abc import Iterator

import numpy as np

from arsses.vision.reading.decode import Reading, read_pattern, read_quickly
from arsses.vision.reading.finders import find_finders
from arsses.vision.reading.lattice import BENT, FLAT, Lattice, fitted, flat_lattice
from arsses.vision.reading.layouts import Layout, layouts
from arsses.vision.reading.modules import guesses, timing_match
from arsses.vision.reading.pyramid import Level, pyramid
from arsses.vision.reading.quads import Grey, holds
from arsses.vision.reading.symbol import SIZES

_TRIES_A_FINDER = 5
# Each failure uses up its side in modules. A count, not a clock, so that every machine reads the same codes.
_PATIENCE, _PATIENCE_A_PIXEL, _PATIENCE_A_READING = 500, 3e-4, 100
_LEAST_TIMING_MATCH = 0.3


def scan(grey: Grey) -> list[Reading]:
    """Every code that can be read, from the top of the picture down."""
    if min(grey.shape) < SIZES[0]:
        return []
    readings: list[Reading] = []
    for new in [*_read_from_finders(grey), *read_quickly(grey)]:
        if not any(old.text == new.text and holds(old.corners, new.corners.mean(axis=0)) for old in readings):
            readings.append(new)
    return sorted(readings, key=lambda reading: reading.corners[:, 1].mean())


def _read_from_finders(grey: Grey) -> Iterator[Reading]:
    levels = pyramid(grey)
    finders = find_finders(levels)
    tries = np.zeros(len(finders.centres), int)
    patience = _PATIENCE + _PATIENCE_A_PIXEL * grey.size
    for layout in layouts(finders):
        if patience <= 0:
            return
        if tries[layout.members].max() >= _TRIES_A_FINDER:
            continue
        tries[layout.members] += 1
        if reading := _read_layout(levels, layout):
            tries[layout.members] = _TRIES_A_FINDER
            patience += _PATIENCE_A_READING
            yield reading
        else:
            patience -= layout.size


def _read_layout(levels: list[Level], layout: Layout) -> Reading | None:
    for lattice in _lattices(levels, layout):
        samples = layout.ink * lattice.samples()
        if timing_match(samples) < _LEAST_TIMING_MATCH:
            continue
        corners = lattice.corners()
        for pattern in guesses(samples):
            if reading := read_pattern(pattern, corners):
                return reading
    return None


def _likeliest_planes(levels: list[Level], layout: Layout) -> list[Lattice]:
    """The finders only roughly tell a symbol's size: the timing lines choose among the nearest."""
    sizes = [size for size in SIZES if abs(size - layout.size) < 2 + 0.12 * layout.size]
    planes = [flat_lattice(levels, size, layout.in_symbol(size), layout.in_picture(size)) for size in sizes]

    def doubt(plane: Lattice) -> float:
        return 3 * abs(plane.size / layout.size - 1) - timing_match(layout.ink * plane.samples())

    return sorted(filter(None, planes), key=doubt)[:2]


def _lattices(levels: list[Level], layout: Layout) -> Iterator[Lattice]:
    for plane in _likeliest_planes(levels, layout):
        for stiffness in (FLAT, BENT):
            yield fitted(plane, layout.in_symbol(plane.size), layout.in_picture(plane.size), stiffness)
        yield plane
