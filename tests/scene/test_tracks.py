"""Keyframes stay within their tolerance, also once they are written."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sphinx_pendulum._render.markup import compact_list
from sphinx_pendulum._scene.jumps import jumps_of
from sphinx_pendulum._scene.tracks import fit_jointed, fit_track

TIMES = np.linspace(0, 10, 4001)


@given(st.floats(1, 150), st.floats(0.5, 8))
def test_keyframes_keep_their_tolerance(size, frequency):
    values = size * np.sin(frequency * TIMES)
    track = fit_track(TIMES, values, 0.3)
    shown = np.interp(TIMES, np.linspace(0, 10, len(track.values)), track.values)
    assert np.abs(shown - values).max() <= 0.3


@given(st.floats(1, 400), st.floats(0.5, 8), st.floats(5, 150))
def test_the_joints_of_a_chain_keep_their_tolerance(size, frequency, rod):
    angles = [size * np.sin(frequency * TIMES), 50 * np.cos(3 * TIMES)]
    tracks = fit_jointed(TIMES, angles, [rod, 80], 0.4)
    shown = [[track.at(time / 10) for time in TIMES[::3].tolist()] for track in tracks]
    true = np.array(angles)[:, ::3]
    moves = np.array([[rod], [80]]) * np.subtract(*np.exp(1j * np.radians([shown, true])))
    assert np.abs(moves.cumsum(axis=0)).max() < 0.405


@given(st.lists(st.floats(-1e5, 1e5), min_size=1), st.integers(0, 6))
def test_compact_numbers_read_back(values, decimals):
    written = [float(text) for text in compact_list(values, decimals, ";").split(";")]
    assert written == pytest.approx(values, abs=0.51 * 10**-decimals)


def test_an_event_right_after_the_first_sample_is_the_only_jump():
    times = np.array([0, 0.001, np.nextafter(0.001, 1), 0.01, 0.02, 0.03])
    points = np.array([0, 0, 40, 40, 40, 40], complex)
    assert jumps_of(times, points).tolist() == [0, 40, 0, 0, 0, 0]
