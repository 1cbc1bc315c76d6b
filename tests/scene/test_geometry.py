import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sphinx_pendulum._render.markup import compact_list
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.curves import fit_path
from sphinx_pendulum._scene.lengths import coarse_lengths, exact_lengths
from sphinx_pendulum._scene.plots import Series, wrapped
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._scene.tracks import fit

TIMES = np.linspace(0, 10, 4001)


@given(st.floats(1, 150), st.floats(0.5, 8))
def test_keyframes_keep_their_tolerance(size, frequency):
    values = size * np.sin(frequency * TIMES)
    track = fit(TIMES, values, 0.3)
    shown = np.interp(TIMES, np.linspace(0, 10, len(track.values)), track.values)
    assert np.abs(shown - values).max() <= 0.3


def test_curves_follow_a_circle_and_know_their_length():
    fitted = fit_path(TIMES, 100 * np.exp(1j * TIMES), np.array([0, 4000]), 0.4)
    assert np.abs(fitted.starts) == pytest.approx(100, abs=0.1)
    assert np.abs(fitted.at(np.linspace(0, len(fitted.cubics), 999))) == pytest.approx(100, abs=0.4)
    lengths = exact_lengths(fitted).up_to(fitted.places)
    assert lengths == pytest.approx(100 * TIMES, abs=1)
    assert 0 < lengths[-1] - coarse_lengths(fitted, zoom=1).lengths[-1] < 1
    assert len(fitted.cubics) < 10


def test_a_wrapping_angle_runs_to_the_edge_and_breaks_there():
    series = wrapped(Series(500 * np.sin(TIMES), TIMES, Style(), times=TIMES))
    jumps = np.array(series.jumps)
    assert np.abs(series.x).max() == 180
    assert (np.abs(series.x[jumps] - series.x[jumps - 1]) == 360).all()
    assert np.abs(np.delete(np.diff(series.x), jumps - 1)).max() < 2


@given(st.floats(-1e6, 1e6), st.floats(0, 1e6))
def test_an_axis_holds_its_data_with_distinct_ticks(low, span):
    axis = Scale("").axis([np.array([low, low + span])], 6)
    labels = [label for _, label in axis.ticks]
    assert axis.low < low <= low + span < axis.high
    assert 1 <= len(labels) == len(set(labels)) <= 6


@given(st.lists(st.floats(-1e5, 1e5), min_size=1), st.integers(0, 6))
def test_compact_numbers_read_back(values, decimals):
    written = [float(text) for text in compact_list(values, decimals, ";").split(";")]
    assert written == pytest.approx(values, abs=0.51 * 10**-decimals)
