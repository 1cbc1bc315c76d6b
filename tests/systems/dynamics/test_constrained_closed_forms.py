"""Constraints, friction and events give the textbook's numbers."""

from math import atan, cos, hypot, pi, radians, sin, sqrt, tan

import numpy as np
import pytest
from constrained_runs import event_times, events, run_of, value_at
from support import problems

G = 9.81


def exactly(expected):
    return pytest.approx(expected, rel=1e-8, abs=1e-9)


SLOPE = """
    let alpha = 20°, m = 2 kg, mu = 0.5, v0 = 0 m/s
    start x = 0 m, x' = v0 cos(alpha)
    mass block at=(x, y) m=m
    constraint N: y cos(alpha) - x sin(alpha) >= 0
    friction f: x' cos(alpha) + y' sin(alpha)  normal=N  mu=mu
"""


def test_a_block_stays_on_a_slope_that_is_just_too_gentle():
    run = run_of(SLOPE, set=f"alpha = {atan(0.5) - 1e-6} rad", duration=60)
    assert not np.any([run["x"], run["y"], run["x'"]])
    assert run["f"] == exactly(2 * G * sin(atan(0.5) - 1e-6))
    assert run["N"] == exactly(2 * G * cos(atan(0.5) - 1e-6))


@pytest.mark.parametrize("degrees", [20, 35])
def test_a_block_thrown_uphill_stops_and_stays_or_returns(degrees):
    alpha = radians(degrees)
    run = run_of(SLOPE, set=f"alpha = {degrees}°; v0 = 3 m/s", duration=1)
    slowing = G * (sin(alpha) + 0.5 * cos(alpha))
    returning = max(G * (sin(alpha) - 0.5 * cos(alpha)), 0)
    along = 4.5 / slowing - returning * (1 - 3 / slowing) ** 2 / 2
    assert run["x"][-1] == exactly(along * cos(alpha))
    assert run["y"] == exactly(run["x"] * tan(alpha))
    assert event_times(run, "sticks") == exactly([] if returning else [3 / slowing])


def test_two_blocks_are_pushed_together():
    run = run_of(
        """
        start x1 = 0, x2 = 1
        mass a at=(x1, 0) m=2
        mass b at=(x2, 0) m=3
        force x1 = 20
        constraint P: x2 - x1 >= 1
        friction f1: x1' normal=2 g mu=0.2
        friction f2: x2' normal=3 g mu=0.2
        """,
        duration=1,
    )
    assert run["x2''"] == exactly(20 / 5 - 0.2 * G)
    assert run["P"] == exactly(12)


def test_a_block_slides_down_a_free_wedge():
    run = run_of(
        """
        let alpha = 30°
        start X = 0, x = 1
        mass wedge at=(X, 0) m=3
        mass block at=(x, y) m=1
        constraint N: y cos(alpha) >= (x - X) sin(alpha)
        """,
        duration=0.5,
    )
    assert run["X''"] == exactly(G * sin(pi / 6) * cos(pi / 6) / 3.25)
    assert run["N"] == exactly(3 * G * cos(pi / 6) / 3.25)


def test_atwoods_machine_has_a_heavy_pulley():
    run = run_of(
        """
        let R = 0.1 m
        start y1 = 0 m
        mass a at=(-R, y1) m=3
        mass b at=(R, y2) m=2
        body pulley at=(0, 1) angle=phi shape=disc size=R m=4
        constraint T1: y1 + R phi = 0
        constraint T2: y2 - R phi = 0
        """,
        duration=1,
    )
    a = G / 7
    assert run["y2"][-1] == exactly(a / 2)
    assert (run["T1"], run["T2"]) == (exactly(3 * (G - a)), exactly(2 * (G + a)))


def test_a_block_and_tackle_halves_the_force_and_its_pulley_needs_no_mass():
    run = run_of(
        """
        start y1 = 0, y2 = 0, p = 0
        mass load at=(0, y1) m=3
        mass effort at=(1, y2) m=2
        constraint T: 2 p + y2 = 0
        constraint H: y1 = p
        """,
        duration=1,
    )
    a = G * (2 * 2 - 3) / (3 + 4 * 2)
    assert run["y1"][-1] == exactly(a / 2)
    assert run["T"] == exactly(2 * (G - 2 * a))
    assert run["H"] == exactly(2 * run["T"])


@pytest.mark.parametrize("radius", [1e-9, 1, 1e6])
def test_a_puck_leaves_a_dome_of_any_size_at_two_thirds(radius):
    speed = 1e-2 * sqrt(G * radius)
    run = run_of(preset="dome", duration=10 * sqrt(radius / G), set=f"R = {radius}; x' = {speed}")
    (leaves,) = event_times(run, "leaves")
    assert value_at(run, "y", leaves) / radius == exactly((2 + 1e-4) / 3)
    on_dome = run.times <= leaves
    assert np.hypot(run["x"], run["y"])[on_dome] / radius == pytest.approx(1, abs=1e-9)
    normal = G * (3 * run["y"] / radius - 2 - 1e-4)
    assert run["N"] == pytest.approx(normal.clip(min=0), abs=1e-8 * G)


@pytest.mark.parametrize("height", [2.5 - 1e-6, 2.5 + 1e-6])
def test_a_loop_needs_two_and_a_half_radii(height):
    run = run_of(
        f"start x = 0, y = -1, x' = sqrt(2 g {height})\nmass car at=(x, y)\n"
        "constraint N: sqrt(x^2 + y^2) <= 1",
        duration=1,
    )
    assert bool(event_times(run, "leaves")) == (height < 2.5)


def test_a_ladder_leaves_the_wall_at_two_thirds_of_its_height():
    run = run_of(preset="ladder")
    ((leaves, name, _),) = events(run)
    assert name == "N_w"
    assert value_at(run, "y", leaves) == exactly(2 / 3 * run["y"][0])
    assert run["y"] == pytest.approx(1.5 * np.cos(run["theta"]), abs=1e-9)


def test_a_bowling_ball_rolls_at_five_sevenths_of_its_speed():
    run = run_of(
        """
        let R = 0.11 m, m = 7 kg
        start x = 0 m, x' = 7 m/s, phi = 0
        body ball at=(x, R) angle=-phi shape=disc size=R m=m inertia=2/5 m R^2
        friction f: x' - R phi'  normal=m g  mu=0.2
        """,
        duration=2,
    )
    assert event_times(run, "sticks") == exactly([2 / (0.2 * G)])
    assert (run["x'"][-1], run["f"][-1]) == exactly((5, 0))
    assert run["lost_to_friction"][-1] == exactly(2 / 7 * run["total"][0])


DRY_SPRINGS = {
    "friction": "lagrangian = 1/2 m x'^2 - 1/2 k x^2\nfriction f: x' normal=m g mu=mu",
    "force": "lagrangian = 1/2 m x'^2 - 1/2 k x^2\nf = -mu m g sign(x')\nforce x = f",
    "equation": "f = -mu m g sign(x')\nm x'' = -k x + f",
    "first order": "f = -mu m g sign(v)\nx' = v\nm v' = -k x + f",
    "mixed order": "f = mu m g sign(-x')\nm x'' = -k x + f\nq' = x",
}


@pytest.mark.parametrize("law", DRY_SPRINGS.values(), ids=DRY_SPRINGS)
def test_a_spring_with_dry_friction_loses_the_same_each_cycle_and_then_rests(law):
    body = f"let m = 2, k = 2 pi^2, mu = 0.1\nstart x = 1\n{law}"
    run = run_of(body, duration=7)
    loss = 4 * 0.1 * 2 * G / (2 * pi**2)
    assert value_at(run, "x", 2) == exactly(1 - loss)
    assert value_at(run, "x", 4) == exactly(1 - 2 * loss)
    assert event_times(run, "sticks") == exactly([5])
    at_rest = run.times > 5.001
    assert np.ptp(run["x"][at_rest]) == 0
    assert run["f"][at_rest] == exactly(2 * pi**2 * (2.5 * loss - 1))


def test_a_bouncing_ball_comes_to_rest():
    body = "start y = 2 m\nmass ball at=(0, y)\nconstraint N: y >= 0 bounce=0.6"
    run = run_of(body, duration=3)
    assert event_times(run, "lands")[-1] == exactly(sqrt(4 / G) * 1.6 / 0.4)
    assert (run["y"][-1], run["N"][-1]) == exactly((0, G))
    assert run["y"].min() > -1e-9


def test_a_bullet_that_lodges_in_a_disc_keeps_the_angular_momentum():
    run = run_of(
        """
        let g = 0, b = 0.3, m = 0.02
        start x = -1, y = b, x' = 200
        mass bullet at=(x, y) m=m
        body disc at=(0, 0) angle=phi shape=disc size=0.5 m=2
        constraint Fx: x' = -y phi'  when=x^2 + y^2 < 0.25
        constraint Fy: y' = x phi'   when=x^2 + y^2 < 0.25
        """,
        duration=0.5,
    )
    assert run["phi'"][-1] == exactly(-0.02 * 200 * 0.3 / (0.25 + 0.02 * 0.25))
    assert hypot(run["x"][-1], run["y"][-1]) == pytest.approx(0.5, abs=1e-9)
    assert run["total"] + run["dissipated"] == exactly(400)


def test_a_knife_edge_on_a_slope_traces_a_cycloid():
    run = run_of(
        """
        let a = 2, omega = 3
        start x = 0, y = 0, phi = 0, phi' = omega
        lagrangian = 1/2 (x'^2 + y'^2 + phi'^2) + a x
        constraint lambda: x' sin(phi) = y' cos(phi)
        """,
        duration=3,
    )
    turn = 6 * run.times
    assert run["x"] == exactly(2 / 36 * (1 - np.cos(turn)))
    assert run["y"] == exactly(2 / 36 * (turn - np.sin(turn)))


def test_the_belt_lets_go_at_the_static_limit_and_the_block_swings_about_the_kinetic_one():
    run = run_of(preset="stick-slip", duration=3)
    slips = 0.8 * G / 25 / 0.3
    omega = 5
    swing = (2 * pi - 2 * atan(0.4 * G / 25 * omega / 0.3)) / omega
    assert event_times(run, "slips")[0] == exactly(slips)
    assert event_times(run, "sticks") == exactly([slips + swing])
    assert run["total"] + run["dissipated"] - run["work"] == exactly(0.045)


def test_painleves_rod_is_refused_with_the_time_and_the_names():
    body = """
        start theta = 60°, x = 0, x' = -3
        body rod at=(x, y) angle=theta size=2
        constraint N: y >= sin(theta)
        friction f: x' + sin(theta) theta'  normal=N  mu=2
    """
    (problem,) = problems("dynamics", {"duration": 1}, body)
    assert all(words in problem for words in ("line 5", "Painlevé", '"N"', '"f"'))
