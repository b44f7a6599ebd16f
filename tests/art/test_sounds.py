from itertools import combinations

import numpy as np
import pytest

from arsses.art.sounds import NAMES, RATE, synthesise


@pytest.mark.parametrize("name", NAMES)
def test_a_sound_is_short_audible_and_free_of_clicks_and_clipping(name):
    samples = synthesise(name)
    assert samples.dtype == np.float32
    assert 0.05 < len(samples) / RATE <= 2
    assert 0.25 < np.abs(samples).max() < 0.9
    assert np.abs(samples[[0, -1]]).max() < 0.01
    assert np.array_equal(samples, synthesise(name))


def test_no_two_sounds_have_the_same_notes_at_the_same_times():
    def spectrogram(name):
        samples = synthesise(name)
        strengths = np.abs(np.fft.rfft(np.pad(samples, (0, 2 * RATE - len(samples))).reshape(40, -1))).ravel()
        return strengths / np.linalg.norm(strengths)

    for (one, a), (other, b) in combinations([(name, spectrogram(name)) for name in NAMES], 2):
        assert a @ b < 0.8, (one, other)
