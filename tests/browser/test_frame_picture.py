"""Frames of reference, as a browser draws them at random instants."""

import numpy as np
import pytest

from sphinx_pendulum import render

READ = """
const origin = node => { const m = node.getScreenCTM(); return [m.e, m.f] };
const read = panel => ({
  bob: centre(all('.pendulum-bob', panel)[0]),
  pivot: centre(all('.pendulum-pivot', panel)[0]),
  arrows: all('.pendulum-arrow', panel).map(arrow => [arrow, all('path', arrow)[1]].map(origin)),
  ends: all('.pendulum-curve path', panel).flatMap(
    path => [onScreen(path, 0), onScreen(path, path.getTotalLength())]),
});
return arguments[0].map(time => { seek(time); return all('.pendulum-motion').map(read) });
"""
TURNTABLE = """
let g = 0, Omega = 1.2 rad/s
start x = -0.8 m, y = 0.4 m, x' = 0.7 m/s, y' = 0.1 m/s
anchor axle  at=(0, 0)
curve  at=(s, -0.5)  s=0 to 1
mass puck  at=(x, y)  m=0.4
"""


def points(pairs):
    """Returns points of the screen as x + iy, with y up."""
    return np.array(pairs) @ [1, -1j]


@pytest.mark.parametrize("width", [None, 360])
def test_a_free_puck_curves_on_a_turntable_as_its_drawn_forces_say(chromium, width):
    options = {"frame": "lab; turning Omega", "show": "forces", "plots": "none", "duration": 2.5}
    figure = render("dynamics", options, TURNTABLE)
    times = np.random.default_rng(29).uniform(0, 2.48, 16)
    read = chromium.emulate(width).show(figure).js(READ, times.tolist())
    lab, table = ([panels[index] for panels in read] for index in (0, 1))
    metre = abs(np.diff(points(lab[0]["ends"]))[0])
    assert metre > 60

    velocity = 0.7 + 0.1j
    for panels, rate in ((lab, 0), (table, 1.2)):
        turn = np.exp(-1j * rate * times)
        place = (-0.8 + 0.4j + velocity * times) * turn
        axle = points([panel["pivot"] for panel in panels])
        assert points([panel["bob"] for panel in panels]) - axle == pytest.approx(
            metre * place, abs=1
        )
        ends = points([panel["ends"] for panel in panels]) - axle[:, None]
        assert ends == pytest.approx(metre * np.outer(turn, [-0.5j, 1 - 0.5j]), abs=1)

    assert not any(panel["arrows"] for panel in lab)
    tails, tips = np.moveaxis(points([panel["arrows"] for panel in table]), -1, 0)
    total = (tips - tails).sum(axis=1)
    acceleration = -2j * rate * velocity * turn - rate**2 * place
    scale = np.abs(total).sum() / np.abs(acceleration).sum()
    assert np.abs(total).max() > 25
    assert total == pytest.approx(scale * acceleration, abs=2)
