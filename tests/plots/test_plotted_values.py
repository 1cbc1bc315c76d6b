"""Every plot against values from outside: closed forms, or SciPy on a textbook's equations."""

import math

import numpy as np
import pytest
from plotted import charts
from scipy.integrate import solve_ivp
from scipy.special import ellipj, ellipk
from support import prose

from sphinx_pendulum import render

G = 9.81
TOP = "anchor top at=(0, 0)\n"


def close(values, within=1e-6):
    return pytest.approx(values, abs=within)


def plots(system, body="", **options):
    """Returns the charts of a figure with those options."""
    return charts(render(system, options, body))


def textbook_double_pendulum(start, times, **keywords):
    """Returns SciPy's solution for a double pendulum with unit masses and lengths."""

    def rates(t, state):
        a, b, u, w = state
        coupling = math.cos(a - b)
        torques = [
            -w * w * math.sin(a - b) - 2 * G * math.sin(a),
            u * u * math.sin(a - b) - G * math.sin(b),
        ]
        return [u, w, *np.linalg.solve([[2, coupling], [coupling, 1]], torques)]

    tight = {"rtol": 1e-12, "atol": 1e-12, "dense_output": True}
    return solve_ivp(rates, (0, times[-1]), start, "DOP853", times, **tight, **keywords)


def test_the_double_pendulums_plots():
    names = "phase phase2 angles energy divergence"
    panels = plots("double-pendulum", theta1=70, theta2=-20, duration=3, plots=names)
    first, second, angles, energy, divergence = (chart.growing for chart in panels)
    start = np.radians([70, -20, 0, 0])
    a, b, u, w = true = textbook_double_pendulum(start, angles[0].times).y
    for (line,), expected in ((first, (a, u)), (second, (b, w))):
        assert np.array([line.x, line.y]) == close(np.degrees(expected))
    assert np.array([line.y for line in angles]) == close(np.degrees([a, b]))
    assert angles[0].x == close(angles[0].times)
    kinetic = u * u + w * w / 2 + u * w * np.cos(a - b)
    potential = G * (3 - 2 * np.cos(a) - np.cos(b))
    assert np.array([line.y for line in energy]) == close(
        np.array([kinetic, potential, kinetic + potential])
    )
    twin = textbook_double_pendulum(start + np.array([1e-5, 0, 0, 0]), angles[0].times).y
    scales = np.array([[1], [1], [math.sqrt(G / 2)], [math.sqrt(G / 2)]])
    assert divergence[0].y == close(np.log10(np.linalg.norm((twin - true) / scales, axis=0)), 1e-4)


def test_the_poincare_section_and_the_fitted_growth():
    def upwards(t, state):
        return state[0]

    upwards.direction = 1
    (section,) = plots("double-pendulum", theta1=40, duration=1, plots="poincare")
    run = textbook_double_pendulum(np.radians([40, 0, 0, 0]), [12], events=upwards)
    expected = np.degrees(run.y_events[0][:, [1, 3]])
    (dots,) = section.dots
    assert len(expected) > 3
    assert np.column_stack([dots.x, dots.y])[: len(expected)] == close(expected, 1e-4)

    (chart,) = plots("double-pendulum", preset="chaotic", plots="divergence")
    (fit,) = chart.fixed
    (line,) = chart.growing
    even = np.linspace(*fit.x, 2000)
    best = np.polyfit(even, np.interp(even, line.x, line.y), 1)
    assert fit.y == close(np.polyval(best, fit.x), 0.02)
    assert f"exponential fit, rate {best[0] * math.log(10):.2g}\xa0s⁻¹" in chart.texts


def test_a_damped_springs_plots_and_envelope():
    options = {"m": 2, "k": 18, "damping": 1.2, "x0": 0.1, "v0": 0.5, "show": "envelope"}
    position, phase, energy = plots("spring-mass", **options, plots="position phase energy")
    decay = 0.3
    t = position.growing[0].times
    omega = math.sqrt(9 - decay**2)
    amplitude = complex(0.1, -(0.5 + decay * 0.1) / omega)
    motion = amplitude * np.exp(complex(-decay, omega) * t)
    x = motion.real
    v = (complex(-decay, omega) * motion).real
    assert position.growing[0].y == close(x)
    assert np.array([phase.growing[0].x, phase.growing[0].y]) == close(np.array([x, v]))
    assert np.array([line.y for line in energy.growing]) == close(
        np.array([v * v, 9 * x * x, v * v + 9 * x * x])
    )
    for side, bound in zip((1, -1), position.fixed, strict=True):
        assert bound.x[[0, -1]] == close([0, 10])
        assert bound.y == close(side * abs(amplitude) * np.exp(-decay * bound.x))


def test_a_rows_plot_shows_the_first_a_middle_and_the_last_mass():
    shape = np.sin(np.pi * np.arange(1, 5) * 2 / 5) / 10
    (chart,) = plots("spring-mass", count=4, x0=shape.tolist(), plots="position", duration=2)
    for mass, line in zip((0, 2, 3), chart.growing, strict=True):
        assert line.y == close(shape[mass] * np.cos(10 * math.sin(math.pi / 5) * line.x))
    assert chart.texts[-3:] == ["x₁", "x₃", "x₄"]


@pytest.mark.parametrize("zeta", [1e-7, 0.0005, 0.2, 2])
def test_the_resonance_curve_is_whole_however_sharp_its_peak(zeta):
    options = {"zeta": zeta, "drive": 1, "drive-frequency": "4 rad/s", "x0": 0, "duration": 1}
    upper, lower = plots("spring-mass", **options, plots="resonance")

    def steady(omega):
        return 1 / (25 - omega**2 + 10j * zeta * omega)

    (curve,) = upper.fixed
    (lag,) = lower.fixed
    unit = upper.y_unit
    assert curve.y * unit == pytest.approx(np.abs(steady(curve.x)), rel=1e-4, abs=1e-6)
    assert lag.y == close(-np.degrees(np.angle(steady(lag.x))), 1e-3)
    peak = 1 / (50 * zeta * math.sqrt(1 - zeta**2)) if zeta < 0.7 else 1 / 25
    assert curve.y.max() * unit == pytest.approx(peak, rel=2e-3)
    assert peak < upper.y_range[1] * unit < 1.2 * peak
    assert [*upper.dots[0].x, *upper.dots[0].y * unit] == close([4, abs(steady(4))])
    assert lower.dots[0].y == close(-np.degrees(np.angle(steady(4))))


def test_an_undamped_resonance_curve_leaves_the_plot_above_this_runs_mark():
    options = {"drive": 1, "drive-frequency": "4.99 rad/s", "plots": "resonance", "duration": 1}
    figure = render("spring-mass", options)
    upper, _ = charts(figure)
    left, right = upper.fixed
    assert left.y[-1] == close(upper.y_range[1]) == right.y[0]
    assert upper.dots[0].y == close(1 / (25 - 4.99**2))
    assert upper.dots[0].y < left.y[-1]
    assert "has no limit" in prose(figure)


def test_a_sweep_plots_each_turning_point_at_its_frequency():
    (line,) = plots("spring-mass", preset="sweep", plots="resonance")[0].growing

    def rates(t, state):
        return state[1], 3 * math.sin(2 * t + t * t / 10) - 25 * state[0] - 2 * state[1]

    run = solve_ivp(rates, (0, 40), [0, 0], rtol=1e-10, atol=1e-12, events=lambda t, y: y[1])
    times = run.t_events[0][1:]
    turns = np.abs(run.y_events[0][1:, 0])
    assert np.interp(2 + times / 5, line.x, line.y) == close(turns, 2e-3)


def swing(times, release):
    """Returns a unit pendulum's angle and angular speed, by Jacobi's elliptic functions."""
    k = math.sin(release / 2)
    sn, cn, _, _ = ellipj(ellipk(k * k) - math.sqrt(G) * times, k * k)
    return 2 * np.arcsin(k * sn), -2 * k * math.sqrt(G) * cn


ROD = f"{TOP}mass bär at=(0.6, 0.8) m=2\nrod top bär"
OF_A_SWING = {
    "bär.x": ("x of bär (m)", lambda a, w: np.sin(a)),
    "bär.y": ("y of bär (m)", lambda a, w: -np.cos(a)),
    "bär.vx": ("v_x of bär (m/s)", lambda a, w: w * np.cos(a)),
    "bär.vy": ("v_y of bär (m/s)", lambda a, w: w * np.sin(a)),
    "bär.speed": ("Speed of bär (m/s)", lambda a, w: np.abs(w)),
    "bär-top.length": ("Length of bär–top (m)", lambda a, w: 1 + 0 * a),
    # It starts above the pivot, where the rod pushes.
    "top-bär.tension": ("Tension in top–bär (N)", lambda a, w: 2 * (G * np.cos(a) + w * w)),
    "kinetic": ("Kinetic energy (J)", lambda a, w: w * w),
    "potential": ("Potential energy (J)", lambda a, w: 2 * G * (1 - np.cos(a))),
    "total": ("Total energy (J)", lambda a, w: 2 * G * 1.8 + 0 * a),
}
"""The title of each variable of ``ROD``, and its value from the angle and the angular speed."""


@pytest.mark.parametrize("name", OF_A_SWING)
def test_plots_of_every_kind(name):
    over_time, against = plots("mechanism", ROD, plots=f"{name}, {name} vs bär.x", duration=1.5)
    (line,) = over_time.growing
    (loop,) = against.growing
    title, expected = OF_A_SWING[name]
    angle, speed = swing(line.times, math.atan2(0.6, -0.8))
    # The potential counts from the lowest sample, which is not quite the lowest point.
    within = 5e-3 if name in ("potential", "total") else 1e-5
    assert line.x == close(line.times)
    assert line.y == close(expected(angle, speed), within)
    assert loop.y == close(line.y)
    assert loop.x == close(np.sin(angle))
    assert title in over_time.texts


def test_motion_into_the_depth():
    panels = plots("mechanism", preset="conical-pendulum", plots="bob.z bob.vz bob.speed")
    z, vz, speed = (chart.growing[0] for chart in panels)
    omega = math.sqrt(G / 0.8)
    assert z.y == close(0.6 * np.sin(omega * z.x))
    assert vz.y == close(0.6 * omega * np.cos(omega * vz.x))
    assert speed.y == close(0.6 * omega)


@pytest.mark.parametrize("kind", ["spring", "string"])
def test_an_elastic_links_tension_counts_its_damping_and_its_slack(kind):
    body = f"{TOP}mass a at=(1.2, 0)\n{kind} top a k=26 length=1 damping=2"
    panels = plots("mechanism", body, g=0, duration=1, plots="top-a.tension top-a.length")
    tension, length = (chart.growing[0] for chart in panels)
    motion = complex(0.2, -0.04) * np.exp(complex(-1, 5) * tension.x)
    pull = 26 * motion.real + 2 * (complex(-1, 5) * motion).real
    taut = slice(None if kind == "spring" else np.argmax(pull < 0))
    assert tension.y[taut] == close(pull[taut])
    assert length.y[taut] == close(1 + motion.real[taut])
    assert tension.y.min() == (close(pull.min()) if kind == "spring" else close(0))


def test_a_links_line_ends_with_a_mark_where_it_snaps():
    body = f"{TOP}mass a at=(1, 0) v=(2, 0)\nspring top a k=4 snap=1.5"
    figure = render("mechanism", {"g": 0, "duration": 1, "plots": "top-a.length a.x"}, body)
    length, position = charts(figure)
    (line,) = length.growing
    (mark,) = length.dots
    assert line.y == close(1 + np.sin(2 * line.x))
    assert [line.x[-1], line.y[-1]] == close([math.pi / 12, 1.5]) == [*mark.x, *mark.y]
    assert "snaps" in length.texts
    assert length.x_range == close((0, 1))
    assert position.growing[0].x[-1] == close(1)
    assert "ends where the link snaps" in prose(figure)
