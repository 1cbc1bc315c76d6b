"""The keyframes of a fan's pendulums."""

import gzip

import numpy as np
import pytest
from support import pendulum

from sphinx_pendulum._scene.fan_keyframes import fit_in_blocks

TIMES = np.linspace(0, 8, 801)


def whip(turns):
    """Returns the angles of two rods, of which the second suddenly turns that often."""
    return [40 * np.sin(3 * TIMES), 180 * turns * np.tanh(4 * (TIMES - 6))]


@pytest.mark.parametrize("rods", [(80, 80), (20, 150), (150, 3)])
@pytest.mark.parametrize(("tolerance", "has_short_phases"), [(0.9, False), (1.8, True)])
def test_each_joint_stays_true_between_samples_too(rods, tolerance, has_short_phases):
    angles = whip(2)
    times = np.linspace(0, 8, 20001)
    tracks = fit_in_blocks(TIMES, angles, rods, tolerance, has_short_phases)
    shown = [np.interp(times / 8, track.phases, track.values) for track in tracks]
    true = [np.interp(times, TIMES, angle) for angle in angles]
    moves = np.array(rods)[:, None] * np.subtract(*np.exp(1j * np.radians([shown, true])))
    assert np.abs(moves.cumsum(axis=0)).max() < tolerance + 0.02


def test_a_whip_costs_keyframes_only_while_it_lasts():
    mild, wild = (fit_in_blocks(TIMES, whip(turns), (80, 80), 0.9)[0] for turns in (1, 4))
    assert len(wild.values) > len(mild.values)
    assert np.array_equal(mild.values[mild.phases < 0.5], wild.values[wild.phases < 0.5])


def test_what_blocks_cannot_follow_is_left_to_other_keyframes():
    jitter = 90.0 * (np.arange(778) % 3)
    assert fit_in_blocks(np.linspace(0, 8, 778), [jitter], (80,), 0.9) is None
    assert fit_in_blocks(TIMES, whip(1), (9000, 80), 0.9) is None


def test_pendulums_that_keep_together_cost_next_to_nothing():
    few, many = (
        len(gzip.compress(pendulum("chaotic", fan=fan, duration=4, plots="none").html().encode()))
        for fan in (2, 22)
    )
    assert many - few < 20 * 200
