import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import brentq
from scipy.spatial import KDTree
from scipy.special import ellipk
from support import REFERENCE, pendulum, problems, prose, record, table

from sphinx_pendulum import render
from sphinx_pendulum._systems.mechanism.physics.pairs import near_pairs

TOP = "anchor top at=(0, 0)\n"


def mechanism(body="", **options):
    return render("mechanism", {"plots": "none", "trail": "none"} | options, body)


def path(run, name, prefix=""):
    return np.column_stack([run[f"{name}.{prefix}{axis}"] for axis in "xyz"])


def angle(vectors):
    return np.unwrap(np.arctan2(vectors[:, 0], -vectors[:, 1]))


def frequency(run, values):
    before = np.flatnonzero(values[:-1] * values[1:] < 0)
    zeros = run["t"][before] + 0.01 * values[before] / (values[before] - values[before + 1])
    return math.pi * (len(zeros) - 1) / (zeros[-1] - zeros[0])


def test_two_rods_are_the_double_pendulum():
    true = table(pendulum("chaotic", m2=2, duration=5))
    a, b = (f"({true[f'x{n}'][0]:.17g}, {true[f'y{n}'][0]:.17g})" for n in (1, 2))
    run = table(mechanism(f"{TOP}mass a at={a}\nmass b at={b} m=2\nrod top a\nrod a b", duration=5))
    assert list(run)[:5] == ["t", "a.x", "a.y", "a.z", "b.x"]
    assert np.abs(path(run, "b")[:, :2] - np.column_stack([true["x2"], true["y2"]])).max() < 1e-6


def test_triple_pendulum_against_the_reference():
    run = table(mechanism(preset="triple-pendulum", duration=5))
    rods = np.diff([0 * path(run, "a"), *(path(run, name) for name in "abc")], axis=0)
    assert np.abs(np.linalg.norm(rods, axis=2) - 1).max() < 1e-9
    for time, *state in REFERENCE["triple"]["states"][:5]:
        assert [angle(rod)[round(100 * time)] for rod in rods] == pytest.approx(state[:3], abs=1e-6)


def test_elastic_pendulum_against_the_reference():
    bob = path(table(mechanism(preset="elastic-pendulum", duration=5)), "bob")
    for time, *state in REFERENCE["elastic_2to1"]["states"][:5]:
        row = round(100 * time)
        assert [np.linalg.norm(bob[row]), angle(bob)[row]] == pytest.approx(state[:2], abs=1e-6)


def test_period_of_a_wide_swing_is_the_elliptic_integral():
    run = table(mechanism(f"{TOP}mass a at=(0.6, 0.8)\nrod top a", duration=5))
    period = 4 * ellipk(math.sin(math.atan2(0.6, -0.8) / 2) ** 2) / math.sqrt(9.81)
    assert math.tau / frequency(run, run["a.x"]) == pytest.approx(period, rel=1e-5)


def test_conical_pendulum():
    run = table(mechanism(preset="conical-pendulum", duration=4))
    assert frequency(run, run["bob.x"]) ** 2 == pytest.approx(9.81 / 0.8, rel=1e-6)
    assert np.ptp(run["bob.y"]) < 1e-9


@pytest.mark.parametrize(
    "rods",
    ["top a; a b; b c; c top; top b; a c", "top a; a b; b c; c top", "top a; a top; a b; b c"],
    ids=["doubly braced", "closed loop", "doubled"],
)
def test_rods_hold_in_loops_and_when_redundant(rods):
    masses = "mass a at=(1, 0.2)\nmass b at=(1.2, -0.9) m=3\nmass c at=(0.1, -1)\n"
    figure = mechanism(TOP + masses + "".join(f"rod {r}\n" for r in rods.split(";")), duration=2)
    run = table(figure)
    for ends in rods.split(";"):
        a, b = (0 if name == "top" else path(run, name) for name in ends.split())
        assert np.ptp(np.linalg.norm(a - b, axis=1)) < 1e-9
    assert record(figure)["energy_drift"] < 1e-7


def test_a_hundred_rods():
    body = f"{TOP}anchor end at=(2, 0)\nchain c top end count=99 link=rod pluck=0.5 amplitude=-0.5"
    run = table(mechanism(body, duration=0.1))
    assert np.ptp(np.linalg.norm(path(run, "c49") - path(run, "c50"), axis=1)) < 1e-9
    assert run["c25.y"][-1] < run["c25.y"][0]


def test_newtons_cradle_passes_the_speed_on():
    run = table(mechanism(preset="newtons-cradle", duration=1))
    assert np.linalg.norm(path(run, "e", "v"), axis=1).max() >= 0.98 * math.sqrt(2 * 9.81 * 0.2)


@settings(max_examples=12)
@given(st.floats(0.1, 1), st.floats(0.1, 30), st.floats(0.5, 300), st.floats(0.005, 0.2))
def test_collisions_keep_momentum_and_meet_bounce(bounce, mass, speed, radius):
    body = (
        f"mass a at=(-0.5, 0) v=({speed}, 0) radius={radius}\nmass b at=(0, 0) m={mass}"
        f" radius={radius}"
    )
    figure = mechanism(body, g=0, bounce=bounce, duration=max(0.01, round(1.2 / speed, 2)))
    run = table(figure)
    assert run["a.vx"] + mass * run["b.vx"] == pytest.approx(speed, rel=1e-9)
    assert run["b.vx"][-1] - run["a.vx"][-1] == pytest.approx(bounce * speed, rel=0.02)
    assert record(figure)["energy_drift"] < 1e-4


def test_the_floor_meets_bounce():
    run = table(mechanism(preset="bouncing-ball", duration=1.6))
    assert math.sqrt((run["ball.y"][80:].max() - 0.08) / 1.92) == pytest.approx(0.85, rel=0.02)


def test_many_balls_collide_through_the_neighbour_search():
    places = [(x, y) for x in range(5) for y in range(4)]
    body = "".join(
        f"mass b{x}_{y} at=({x}, {y}) v=({2 - x}, {y % 2 - 0.4}) radius=0.3\n" for x, y in places
    )
    figure = mechanism(body, g=0, bounce=0.8, duration=1.5)
    run = table(figure)
    paths = np.array([path(run, f"b{x}_{y}") for x, y in places])
    gaps = np.linalg.norm(paths[:, None] - paths[None], axis=-1) + np.eye(20)[..., None]
    assert 0.55 < gaps.min() < 0.6
    assert np.ptp(sum(run[f"b{x}_{y}.vy"] for x, y in places)) < 1e-9
    assert run["lost_to_collisions"][-1] > 1
    assert figure.warnings == []


def test_the_neighbour_search_finds_what_scipy_finds():
    points = np.random.default_rng(0).uniform(-3, 3, (1500, 3))
    found = [tuple(sorted(pair)) for pair in zip(*near_pairs(points.T, 0.5), strict=True)]
    assert sorted(found) == sorted(KDTree(points).query_pairs(0.5))


STRING = "anchor l at=(0, 0)\nanchor r at=(2, 0)\nchain s l r count=39 m=20 g k=60 length=0.025 "


@pytest.mark.parametrize("harmonic", [1, 2, 5])
def test_harmonics_of_a_string(harmonic):
    run = table(mechanism(f"{STRING}harmonic={harmonic} amplitude=2 mm", g=0, duration=5))
    expected = 2 * math.sqrt(1.5 / (0.02 * 0.05)) * math.sin(harmonic * math.pi / 80)
    assert frequency(run, run["s4.y"]) == pytest.approx(expected, rel=0.01)


def test_wave_speed_on_a_string():
    """Once both halves of a pluck have passed a point, it is on its way down at a steady speed."""
    run = table(mechanism(f"{STRING}pluck=0.5 amplitude=1 cm", g=0, duration=1))
    crossing = np.interp(0, -run["s20.y"][:80], run["t"][:80])
    assert 1 / crossing == pytest.approx(math.sqrt(1.5 * 0.05 / 0.02), rel=0.01)


def test_fundamental_of_a_mesh():
    run = table(
        mechanism(
            "mesh m size=1 count=11 m=0.01 k=20 length=0.05 harmonic=1 amplitude=1 mm",
            g=0,
            duration=2,
        )
    )
    expected = 2 * math.sqrt(2 * 1 / (0.01 * 0.1)) * math.sin(math.pi / 20)
    assert frequency(run, run["m6_6.y"]) == pytest.approx(expected, rel=0.01)


def test_only_the_tuned_pendulum_swings_widely():
    figure = mechanism(preset="resonance")
    run = table(figure)
    swings = {name: np.ptp(run[f"{name}.x"]) for name in ("short", "tuned", "long")}
    assert swings["tuned"] > 4 * max(swings["short"], swings["long"])
    assert "put in by the drive" in prose(figure)


def test_a_string_goes_slack():
    run = table(mechanism(f"{TOP}mass a at=(0, -1) v=(0, 3)\nstring top a", duration=0.6))
    assert run["a.y"] == pytest.approx(-1 + 3 * run["t"] - 9.81 * run["t"] ** 2 / 2, abs=1e-7)


@pytest.mark.parametrize(
    "others", ["", "mesh m at=(5, 0) size=1 count=6 k=1"], ids=["adaptive", "verlet"]
)
def test_a_spring_snaps_at_the_right_time(others):
    body = f"{TOP}mass a at=(1, 0) v=(2, 0)\nspring top a k=4 snap=1.5\n{others}"
    figure = mechanism(body, g=0, duration=1)
    time, run = brentq(lambda t: math.sin(2 * t) - 0.5, 0, 0.7), table(figure)
    close = {"abs": 2e-3 if others else 1e-8}
    assert run["a.x"][-1] == pytest.approx(1.5 + math.sqrt(3) * (1 - time), **close)
    assert run["lost_to_snaps"][-1] == pytest.approx(0.5, abs=10 * close["abs"])
    assert f"snaps after {time:.3g} s" in prose(figure)


@pytest.mark.parametrize("count", [2, 16], ids=["adaptive", "verlet"])
def test_the_energy_balance_counts_each_flow_apart(count):
    figure = mechanism(
        f"""anchor top at=(0, 0) shake=(0, 5 cm) frequency=2 Hz
        mass a at=(1, 0) radius=0.3
        chain c top a count={count} m=0.2 k=100 damping=0.1
        mass b at=(-1, 0) radius=0.3
        spring top b k=50 snap=1.03
        floor y=-0.6""",
        drag=0.1,
        bounce=0.7,
        duration=0.3,
    )
    run = table(figure)
    flows = [
        run[name][-1] for name in ("work", "lost_to_damping", "lost_to_collisions", "lost_to_snaps")
    ]
    assert min(np.abs(flows)) > 0.01
    assert np.ptp(run["total"] + run["dissipated"] - run["work"]) < 1e-4 * run["total"].max()


def test_drag_gives_the_terminal_speed():
    run = table(mechanism("mass a at=(0, 0) m=2", drag=4, duration=2))
    assert run["a.vy"] == pytest.approx(-9.81 / 2 * (1 - np.exp(-2 * run["t"])), abs=1e-8)


def test_fixed_steps_are_less_reliable():
    euler, rk4 = (
        record(mechanism(preset="pendulum", integrator=i, duration=3)) for i in ("euler", "rk4")
    )
    assert euler["reliable_until"] < 3
    assert rk4["reliable_until"] is None
    assert rk4["energy_drift"] < 1e-7 < 1e-3 < euler["energy_drift"]


def test_a_run_that_blows_up_is_an_error():
    body = f"{TOP}mass a at=(1, 0)\nspring top a k=1e4"
    assert "blows up" in problems("mechanism", {"integrator": "euler", "step": 0.1}, body)[0]


def test_a_slack_string_leaves_a_bounce_as_it_is():
    ball = "floor y=0\nanchor top at=(0, 1)\nmass a at=(0.5, 0.5) radius=0.05"
    free, tied = (
        table(render("mechanism", {"duration": 1}, ball + more))["a.y"]
        for more in ("", "\nstring top a length=3")
    )
    assert tied == pytest.approx(free, abs=1e-5)


def test_a_ball_bounces_on_its_surface_wherever_the_floor_lies():
    run = table(mechanism("floor y=-50\nmass a at=(0, -49) radius=0.2", duration=0.6))
    landing = math.sqrt(2 * 0.8 / 9.81)
    assert run["a.y"][-1] == pytest.approx(-49 - 9.81 * (0.6 - 2 * landing) ** 2 / 2, abs=0.03)
    assert run["a.y"].min() > -49.8 - 0.04 * 0.2


def test_where_a_chain_and_a_plucked_mesh_start():
    chain = "anchor l at=(1, 1)\nanchor r at=(5, 1)\nchain s l r count=3 k=1 pluck=1 amplitude=0.3"
    mesh = "mesh m at=(0, 2, 0) size=1 count=5 k=1 pluck=(0.25, 0.5) amplitude=0.1"
    run = table(mechanism(f"{chain}\n{mesh}", g=0, duration=0.01))
    starts = np.array([path(run, f"s{n}")[0] for n in (1, 2, 3)])
    assert starts == pytest.approx(np.array([[2, 1.3, 0], [3, 1.2, 0], [4, 1.1, 0]]))
    bump = 0.1 * math.exp(-((0.25 / 0.16) ** 2))
    assert path(run, "m2_3")[0] == pytest.approx([-0.25, 2.1, 0])
    assert path(run, "m2_2")[0] == pytest.approx([-0.25, 2 + bump, -0.25])
