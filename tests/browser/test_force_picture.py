"""Worked-out forces and free-body diagrams, as a browser draws them at random instants."""

import math

import numpy as np
import pytest
from support import record

from sphinx_pendulum import render

G = 9.81
READ = """
const origin = node => { const m = node.getScreenCTM(); return [m.e, m.f] };
// The sum of the forces comes last.
const isSum = arrow => arrow.closest('.pendulum-net-force') ? 1 : 0;
const arrows = panel => all('.pendulum-arrow', panel).sort((a, b) => isSum(a) - isSum(b));
const read = panel => ({
  arrows: arrows(panel).map(arrow => [arrow, all('path', arrow)[1]].map(origin)),
  bodies: all('.pendulum-body', panel).map(origin),
  unit: all('.pendulum-arrow', panel).map(arrow => {
    const m = arrow.getScreenCTM();
    return Math.hypot(m.a, m.b);
  })[0],
});
return arguments[0].map(time => { seek(time); return all('.pendulum-motion').map(read) });
"""
SLOPE_AND_WEIGHT = """
incline ramp  angle=25°  length=3 m
block crate   on=ramp  along=1 m  m=2 kg  mu=0.3  size=(0.6, 0.4)
pulley top    on=ramp
block weight  below=top  m=3 kg  size=(0.4, 0.4)
rope crate top weight
"""
PUSHED_BOX = "block box on=floor m=2 kg static=0.6 kinetic=0.3\npush box force=(6 t, 0)"
BOWLING = "wheel ball on=floor m=2 kg radius=0.3 shape=ball speed=3 omega=0 mu=0.3"


class Panel:
    """One panel at one instant, as x + iy in units of the picture and with y up."""

    def __init__(self, read):
        self.tails, tips = (np.array(read["arrows"]) @ [1, -1j]).T / read["unit"]
        self.vectors = tips - self.tails
        self.centres = np.array(read["bodies"]).reshape(-1, 2) @ [1, -1j] / read["unit"]


def instants(chromium, system, options, body="", width=None):
    """Returns seeded random times, each with the panels that are no plots."""
    figure = render(system, {"show": "forces", "plots": "none", "speed": 1} | options, body)
    times = np.random.default_rng(28).uniform(0, 0.99 * figure.duration, 12).tolist()
    # The frames on either side of an event are looked at too.
    for event in record(figure).get("events", []):
        times += [time for time in (event["t"] - 0.004, event["t"] + 0.004) if time < max(times)]
    read = chromium.emulate(width).show(figure).js(READ, times)
    return [(time, [*map(Panel, panels)]) for time, panels in zip(times, read, strict=True)]


def close(expected, units=2):
    return pytest.approx(expected, abs=units)


@pytest.mark.parametrize("width", [None, 360])
def test_the_forces_on_a_slope_have_one_scale_and_add_up(chromium, width):
    uphill = np.exp(1j * math.radians(25))
    normal = 2 * G * uphill.real
    acceleration = (3 * G - 2 * G * uphill.imag - 0.3 * normal) / 5
    tension = 3 * (G - acceleration)
    on_crate = np.array([-2j * G, 1j * normal * uphill, -0.3 * normal * uphill, tension * uphill])
    on_weight = np.array([-3j * G, 1j * tension])
    options = {"free-body": "crate; weight"}
    for _, panels in instants(chromium, "mechanism", options, SLOPE_AND_WEIGHT, width):
        scene, crate, weight = panels
        scale = abs(scene.vectors[4]) / (3 * G)
        assert scene.vectors == close(scale * np.append(on_crate, on_weight))
        assert scene.vectors[:4].sum() == close(scale * 2 * acceleration * uphill, 3)

        scale = abs(weight.vectors[0]) / (3 * G)
        along, across, *forces, net_force = crate.vectors
        assert forces == close(scale * on_crate)
        assert along == close(-scale * 2 * G * uphill.imag * uphill)
        assert across == close(-scale * on_crate[1])
        assert net_force == close(scale * 2 * acceleration * uphill)
        assert weight.vectors == close(scale * np.append(on_weight, -3j * acceleration))


def test_each_force_on_a_slope_starts_where_it_acts(chromium):
    uphill = np.exp(1j * math.radians(25))
    for _, (scene,) in instants(chromium, "mechanism", {}, SLOPE_AND_WEIGHT):
        crate, _, weight = scene.centres
        metre = (scene.tails[5] - weight).imag / 0.2
        assert scene.tails[4:] == close([weight, weight + 0.2j * metre], 1)
        # The friction begins at the rear corner, just inside the crate.
        expected = metre * np.array([0, -0.2j, -0.3 - 0.2j, 0.3]) + [0, 0, 3j, 0]
        assert (scene.tails[:4] - crate) / uphill == close(expected)


def test_friction_follows_the_push_and_drops_when_the_box_slips(chromium):
    options = {"duration": 3, "free-body": "box"}
    for time, panels in instants(chromium, "mechanism", options, PUSHED_BOX):
        friction = 6 * time if 6 * time < 0.6 * 2 * G else 0.3 * 2 * G
        for panel in panels:
            scale = abs(panel.vectors[0]) / (2 * G)
            expected = np.sort_complex([-2j * G, 2j * G, -friction, 6 * time])
            for force in expected:
                assert np.abs(panel.vectors[:4] - scale * force).min() < 2, (time, force)
        assert panels[1].vectors[4] == close(scale * (6 * time - friction))


def test_a_ball_has_friction_at_its_lowest_point_only_until_it_rolls(chromium):
    rolls_at = 2 * 3 / (7 * 0.3 * G)
    options = {"duration": 0.6, "free-body": "ball"}
    for time, panels in instants(chromium, "mechanism", options, BOWLING):
        for panel in panels:
            weight, normal, friction = panel.vectors[:3]
            assert normal == close(-weight)
            assert friction == close(-0.3 * abs(weight) * (time < rolls_at))
            below_centre = panel.tails[1:3] - panel.centres[0]
            assert below_centre[1].real == close(0, 1)
            assert below_centre[0].imag == close(below_centre[1].imag, 1)
            assert below_centre[0].imag < -10


def test_a_puck_is_pushed_by_its_dome_until_it_leaves(chromium):
    body = """let R = 1 m, m = 1 kg
        start x = 0 m, y = R, x' = 1 m/s
        mass puck  at=(x, y)  m=m
        constraint N: sqrt(x^2 + y^2) >= R"""
    options = {"duration": 0.9, "free-body": "puck"}
    pushes = []
    for _, (scene, _) in instants(chromium, "dynamics", options, body):
        weight, normal = scene.vectors
        pushes.append(abs(normal) > 8)
        if pushes[-1]:
            expected = 3 * (normal / abs(normal)).imag - 2 - 1 / G
            assert abs(normal) == close(expected * abs(weight), 4)
    assert any(pushes)
    assert not all(pushes)


def test_the_diagram_of_a_bob_on_a_rod_sums_to_its_acceleration(chromium):
    body = "anchor top at=(0, 0)\nmass bob from=top length=1 angle=60°\nrod top bob"
    options = {"duration": 2, "free-body": "bob"}
    for _, (_, bob) in instants(chromium, "mechanism", options, body):
        along, across, weight, tension, net_force = bob.vectors
        cosine = (tension / abs(tension)).imag
        assert abs(tension) == close(abs(weight) * (3 * cosine - 1), 4)
        assert along + across == close(weight, 3)
        assert net_force == close(weight + tension, 3)
        assert bob.tails[:4] == close([bob.centres[0]] * 4, 1)
