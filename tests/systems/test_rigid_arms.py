"""The double pendulum with rigid arms, and its map of flips."""

import gzip
import math
from functools import cache

import numpy as np
import pytest
import sympy
from outlines import placed
from plotted import charts
from scipy.integrate import solve_ivp
from support import pendulum, problems, prose, record, result_of, table

from sphinx_pendulum._scene import shapes
from sphinx_pendulum._systems.double_pendulum.model import rod_forces

# The estimates of Kaheman et al., The Experimental Multi-Arm Pendulum on a Cart (arXiv:2205.06231).
REAL = {
    **{"m1": 0.093844, "com1": 0.108565, "inertia1": 4.37529e-4, "damping1": 2.37143e-4},
    **{"m2": 0.137596, "com2": 0.116779, "inertia2": 1.268829e-3, "damping2": 1e-5},
    **{"l1": 0.172719, "l2": 0.2, "g": 9.80858},
}
POINTS = dict.fromkeys(REAL, 0) | dict.fromkeys(("m1", "m2", "l1", "com1", "com2"), 1) | {"g": 9.81}


@cache
def lagrange():
    """The accelerations, derived from the two centres of mass."""
    t, p = sympy.Symbol("t"), {name: sympy.Symbol(name) for name in REAL}
    a, b = (sympy.Function(name)(t) for name in "ab")
    upper = p["com1"] * sympy.Matrix([sympy.sin(a), -sympy.cos(a)])
    lower = p["l1"] / p["com1"] * upper + p["com2"] * sympy.Matrix([sympy.sin(b), -sympy.cos(b)])
    lagrangian = sum(
        p[f"m{n}"] * (at.diff(t).dot(at.diff(t)) / 2 - p["g"] * at[1])
        + p[f"inertia{n}"] * angle.diff(t) ** 2 / 2
        for n, at, angle in ((1, upper, a), (2, lower, b))
    )
    loss = (p["damping1"] * a.diff(t) ** 2 + p["damping2"] * (b - a).diff(t) ** 2) / 2
    laws = sympy.Matrix(
        [
            lagrangian.diff(q.diff(t)).diff(t) - lagrangian.diff(q) + loss.diff(q.diff(t))
            for q in (a, b)
        ]
    )
    second = [a.diff(t, 2), b.diff(t, 2)]
    solved = laws.jacobian(second).LUsolve(-laws.subs(dict.fromkeys(second, 0)))
    return sympy.lambdify([a, b, a.diff(t), b.diff(t), *p.values()], [*solved], "math", cse=True)


def integrate(numbers, start, end, **more):
    def rates(t, state):
        return *state[2:], *lagrange()(*state, *numbers.values())

    return solve_ivp(rates, (0, end), start, "DOP853", **{"rtol": 1e-12, "atol": 1e-12} | more)


def test_rigid_arms_against_a_derivation_by_sympy():
    figure = pendulum(theta1=-30, theta2=23, omega1=450, omega2=-80, duration=2, **REAL)
    run = table(figure)
    truth = integrate(REAL, np.radians([-30, 23, 450, -80]), 2, t_eval=run["t"]).y
    assert np.abs([run["theta1"], run["theta2"]] - truth[:2]).max() < 1e-7
    assert record(figure)["energy_drift"] < 1e-9
    assert "c₂ = 1 × 10⁻⁵ N·m·s" in prose(figure)


def test_the_modes_of_two_uniform_bars():
    figure = pendulum(shape="bar", mode="slow", theta1=0.5)
    squares = 3 * 9.81 * (1 + np.array([-2, 2]) / math.sqrt(7))
    assert record(figure)["values"]["modes"] == pytest.approx(np.sqrt(squares), rel=1e-7)
    assert record(figure)["values"]["period"] == pytest.approx(
        math.tau / squares[0] ** 0.5, rel=1e-4
    )


def test_damping_sets_both_joints_and_each_can_differ():
    setup = record(pendulum(theta1=20, damping=0.3, damping2=0, duration=1))["setup"]
    assert (setup["damping1"], setup["damping2"]) == (0.3, 0)


def test_the_pivots_force_and_the_weights_change_the_momentum():
    result = result_of("double-pendulum", {"theta1": 70, "shape": "bar", "m2": 2, "duration": 2})
    upper, lower = (-1j * np.exp(1j * result[name]) for name in ("theta1", "theta2"))
    moment = upper / 2 + 2 * (upper + lower / 2)
    needed = np.gradient(np.gradient(moment, result.times), result.times)
    force = -np.conj(rod_forces(result.setup, result.run.states)[0]) * upper - 3j * 9.81
    assert np.median(np.abs(force - needed)) < 0.05


@pytest.fixture(scope="module")
def flips():
    return pendulum("chaotic", plots="flips", duration=1)


def test_the_map_of_flips_against_scipy(flips):
    def flipped(t, state):
        return np.abs(state[:2]).max() - math.pi

    flipped.terminal = True
    panel, (chart,) = flips.whole.panels[1], charts(flips)
    limits = [float(text[2:-2]) for text in chart.texts if text.startswith("≤")]
    bands = [s for s, _, scale, _ in placed(panel.shapes, 0) if scale != 1 + 1j]
    shown = np.full((200, 200), math.inf)
    for band, limit in zip(bands, limits, strict=True):
        for first, after in band.strokes:
            shown[int(first.imag), int(first.real) : int(after.real)] = limit
    right = []
    for row, column in np.random.default_rng(3).integers(0, 200, (40, 2)):
        start = np.radians([1.8 * column - 179.1, 179.1 - 1.8 * row, 0, 0])
        times = integrate(POINTS, start, limits[-1], events=flipped, rtol=1e-8, atol=1e-8).t_events[
            0
        ]
        right.append(shown[row, column] == min([*(x for x in limits if any(times <= x)), math.inf]))
    assert np.mean(right) >= 0.95
    assert len(gzip.compress(flips.svg().encode())) < 100_000


def test_the_boundary_and_the_release_on_the_map(flips):
    (chart,) = charts(flips)
    edge, release = chart.behind[-1], chart.dots[-1]
    assert 2 * np.cos(np.radians(edge.x)) + np.cos(np.radians(edge.y)) == pytest.approx(1)
    assert [*release.x, *release.y] == pytest.approx([120, -10])
    assert not any(isinstance(shape, shapes.Trace) for shape in flips.whole.panels[1].shapes)


def test_runs_with_other_maps_cannot_share_one():
    options = {"theta1": 90, "plots": "flips", "vary": "m2 = 1; 2", "duration": 0.1}
    assert "Use the layout picker" in problems("double-pendulum", options)[0]
