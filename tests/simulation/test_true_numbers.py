"""Numbers between the steps, at a stop, beside larger ones, and their derivatives."""

import math

import numpy as np
import pytest
from plotted import charts
from scipy.integrate import solve_ivp
from support import dynamics, problems, prose, record, result_of, table

from sphinx_pendulum import render
from sphinx_pendulum._numerics.differences import derivative

G = 9.81


@pytest.mark.parametrize(
    ("body", "exact"),
    [
        ("start N=6e23, x=1\nN'=-0.1 N\nx''=-400 x", lambda t: np.cos(20 * t)),
        ("start N=6e23, x=0\nN'=0\nx''=400 (N/6e23-x)", lambda t: 1 - np.cos(20 * t)),
        ("start N=1, x=1\nN'=10 N\nx''=-400 x", lambda t: np.cos(20 * t)),
        ("start N=1, x=1e-30\nN''=-N\nx''=-400 x", lambda t: 1e-30 * np.cos(20 * t)),
        ("start x=0\nx''=4e-28-400 x", lambda t: 1e-30 * (1 - np.cos(20 * t))),
    ],
)
def test_a_variable_keeps_its_accuracy_beside_a_larger_one(body, exact):
    run = table(dynamics(body, plots="x", duration=5))
    expected = exact(run["t"])
    assert run["x"] == pytest.approx(expected, abs=1e-7 * np.ptp(expected))


def test_a_small_variable_decides_a_stop_beside_a_larger_one():
    figure = dynamics("start N=6e23, x=0\nN'=0\nx''=400 (N/6e23-x)\nstop when x > 1", plots="x")
    assert record(figure)["values"]["stop-time"] == pytest.approx(math.pi / 40, rel=1e-8)


def test_the_last_row_is_the_instant_of_the_stop():
    run = table(dynamics("start y = 1 m\ny'' = -g\nstop when y < 0"))
    assert run["t"][-3:] == pytest.approx([0.44, 0.45, math.sqrt(2 / G)], abs=1e-12)
    assert run["y"] == pytest.approx(1 - G * run["t"] ** 2 / 2, abs=1e-12)


@pytest.mark.parametrize(
    ("body", "end"),
    [
        ("start h=1\nh'=-0.5 sqrt(h)\nstop when h <= 0", 4),
        ("start m=1\nm'=-m^(2/3)\nstop when m < 0", 3),
        ("start x=0\nx'=sqrt(1-x^2)\nstop when x >= 1", math.pi / 2),
        ("start r=1\nr''=-1/r^2\nstop when r <= 0", math.pi / math.sqrt(8)),
    ],
)
def test_a_motion_stops_where_its_law_ends(body, end):
    found = record(dynamics(body))
    assert found["values"]["stop-time"] == pytest.approx(end, rel=1e-4)
    assert found["reliable_until"] is None


def test_a_stop_that_is_not_near_does_not_hide_a_singularity():
    (problem,) = problems("dynamics", body="start r=1\nr''=-1/r^2\nstop when r < -1")
    assert "at t = 1.111 s the motion meets a singularity" in problem


@pytest.mark.parametrize(
    ("system", "body", "name"),
    [
        ("dynamics", "start y = 0 m, y' = 10 m/s\ny'' = -g", "y"),
        ("mechanism", "mass b at=(0, 0) v=(0, 10)", "b.y"),
    ],
)
def test_euler_cromer_goes_straight_between_its_steps(system, body, name):
    run = table(render(system, {"integrator": "euler-cromer", "step": 0.5, "duration": 2}, body))
    steps = np.cumsum([0, *(0.5 * (10 - G * 0.5 * n) for n in range(1, 5))])
    assert run[name] == pytest.approx(np.interp(run["t"], np.arange(5) / 2, steps), abs=1e-12)


@pytest.mark.parametrize(
    ("rate", "exact"),
    [
        ("x'", lambda t: 1.0 * (t > 0.503)),
        ("p.vx", lambda t: 1.0 * (t > 0.503)),
        ("p.y'", lambda t: 9 * np.cos(9 * t) * np.sign(np.sin(9 * t) + 1e-300)),
        ("x''", lambda t: 0 * t),
        ("a'", lambda t: -2 / (4 + t * t)),
        ("w'", lambda t: 2 * np.maximum(t - 0.503, 0)),
    ],
)
def test_the_rate_of_a_formula_is_exact_at_a_kink(rate, exact):
    body = "x = max(t - 0.503, 0)\na = atan2(2, t)\nmass p at=(x, abs(sin(9 t)))"
    run = table(dynamics(body, define=f"w = x^2; u = {rate}", duration=1))
    assert run["u"] == pytest.approx(exact(run["t"]), abs=1e-9)


@pytest.mark.parametrize(
    ("system", "body", "options", "error"),
    [
        ("pendulum", "", {"theta": 170}, "omega' + g/l * sin(theta)"),
        ("pendulum", "", {"theta": 170}, "theta'' + g/l * sin(theta)"),
        ("double-pendulum", "", {"preset": "chaotic"}, "theta2' - omega2"),
        ("spring-mass", "", {"k": 900}, "v' + k/m * x"),
        ("mechanism", "mass b at=(0, 1) radius=0.1\nfloor", {}, "if(b.y > 0.11, b.vy' + g, 0)"),
        ("mechanism", "mass b at=(0, 1) radius=0.1\nfloor", {}, "b.y' - b.vy"),
        ("dynamics", "start x=1\nx''=-sign(x)\nE=x'^2/2+abs(x)", {}, "E'"),
    ],
)
def test_a_derivative_comes_from_the_law(system, body, options, error):
    run = table(render(system, options | {"define": f"u = {error}", "duration": 3}, body))
    assert np.abs(run["u"]).max() < 1e-11


def test_differences_do_not_ring_at_a_kink():
    times = np.linspace(0, 1, 101)
    slopes = derivative(times, np.abs(np.sin(times - 0.503)))
    assert slopes == pytest.approx(np.cos(times - 0.503) * np.sign(times - 0.503), abs=1e-7)


@pytest.mark.parametrize(("system", "preset"), [("pendulum", "damped"), ("mechanism", "pendulum")])
@pytest.mark.parametrize("hertz", [60, 100, 730])
def test_a_fast_formula_is_not_aliased(system, preset, hertz):
    options = {"define": f"u = sin(2 pi {hertz} t)", "plots": "spectrum of u", "duration": 2}
    figure = render(system, options | {"preset": preset})
    assert f"The peak of u lies at {float(f'{math.tau * hertz:.3g}'):g} rad/s." in prose(figure)
    assert len(table(figure)["t"]) == 201


@pytest.mark.parametrize("place", ["define", "body"])
@pytest.mark.parametrize(
    ("start", "formula", "first", "is_advised"),
    [
        ("3 μm", "d [μm] = x", 3, False),
        ("3 μm", "d [nm] = 2 abs(x)", 6000, False),
        ("3 mV", "d [mV] = x", 3, False),
        ("3 μm", "d [μm] = 1e6 x", 3, True),
        ("3 μm", "d [μm] = x/10^-6", 3, True),
        ("3 m", "d [mV] = 5 x", 15, True),
        ("3", "d [μm] = x", 3, True),
        ("3 m", "d [nm] = 500 + 20 x", 560, True),
        ("3 m", "d [kHz] = 2 + x", 5, True),
        ("3 m", "d [cm/s^2] = 981 cos(x - 3)", 981, True),
        ("3 μm", "d [μm] = sqrt(x^2 + (x - x)^2)", 3, False),
        ("3 mJ", "d [μJ] = x", 3000, False),
        ("3 m", "d [furlong] = x", 3, False),
    ],
)
def test_a_unit_converts_a_formula_that_is_plainly_in_si(place, start, formula, first, is_advised):
    texts = {"body": f"start x = {start}\nx'' = -x\n", "define": ""}
    texts[place] += formula
    figure = dynamics(**{name: text for name, text in texts.items() if text}, plots="d", duration=3)
    assert charts(figure)[0].growing[0].y[0] == pytest.approx(first, rel=1e-2)
    assert ["not converted" in one for one in figure.advice] == [True] * is_advised


def test_a_pendulums_place_in_micrometres():
    figure = render("pendulum", {"theta": 30, "define": "d [μm] = x", "plots": "d", "duration": 1})
    assert charts(figure)[0].growing[0].y[0] == pytest.approx(5e5, rel=1e-2)


@pytest.mark.parametrize("plots", ["energy", "kinetic and potential and total"])
@pytest.mark.parametrize(
    "law",
    [
        "mass b at=(0, y)\npotential = 5 y^2",
        "kinetic = y'^2\npotential = 5 y^2\nlagrangian = kinetic/2 - potential - g y",
    ],
)
def test_the_plotted_energies_are_the_systems_whatever_the_author_has_named(law, plots):
    figure = dynamics(f"let g = 9.81\nstart y = 1 m\n{law}", plots=plots, duration=2)
    kinetic, potential, _ = charts(figure)[0].growing
    assert [kinetic.y[0], potential.y[0]] == pytest.approx([0, 14.81], abs=0.01)
    assert kinetic.y + potential.y == pytest.approx(14.81, abs=0.01)
    assert table(figure)["potential"][0] == 5


@pytest.mark.parametrize("integrator", ["auto", "rk4"])
def test_a_run_is_not_reliable_once_its_energy_fails(integrator):
    body = "start x=0, x'=2\nlagrangian = x'^2/2 - 0.005 (x > 3)"
    figure = dynamics(body, duration=3, integrator=integrator)
    assert record(figure)["reliable_until"] == pytest.approx(1.5, abs=0.01)
    assert "Then its energy no longer balances" in prose(figure)
    assert ["has a step" in one for one in figure.warnings] == [True] * (integrator == "auto")


def test_the_exponent_of_a_close_pass_is_that_of_the_variational_equations():
    body = "start x=1, y=0, y'=0.03\nlagrangian = (x'^2 + y'^2)/2 + 1/sqrt(x^2 + y^2)"
    result = result_of("dynamics", {"body": body, "duration": "9"})

    def rates(t, state):
        place, nudges = state[:2], state[4:].reshape(4, 4)
        r = np.linalg.norm(place)
        tide = (3 * np.outer(place, place) / r**2 - np.eye(2)) / r**3
        return [*state[2:4], *(-place / r**3), *nudges[2:].flat, *(tide @ nudges[:2]).flat]

    start = [1, 0, 0, 0.03, *np.eye(4).flat]
    nudges = solve_ivp(rates, (0, 9), start, "DOP853", rtol=1e-13, atol=1e-13).y[4:, -1]
    sizes = result.model.law.sizes
    growth = np.linalg.norm(nudges.reshape(4, 4) * sizes / sizes[:, None], 2)
    assert result.run.lyapunov.exponent == pytest.approx(math.log(growth) / 9, rel=1e-3)


def test_no_period_comes_from_the_unreliable_part_of_a_run():
    figure = render("pendulum", {"theta": 180, "duration": 30})
    assert "period" not in record(figure)["values"]
    assert "unstable balance" in prose(figure)


@pytest.mark.parametrize(
    ("body", "duration", "said"),
    [
        ("start x=1\nx''=-x-0.0005 x'", 20, "The motion nearly repeats every 6.283 s."),
        ("x=1000 sin(t)\ny=1e-3 sin(2 t)", 7, "The motion repeats every 6.283 s."),
        ("x=1000 sin(t)\ny=1e-3 sin(sqrt(2) t)", 20, ""),
        ("x=if(t<7, sin(t), 0)", 6.5, ""),
        ("start x=pi\nx''=-9 sin(x)", 30, "unstable balance"),
        ("start x=0\nx''=-3 (x+0.1)+0.3", 5, "nothing moves"),
        ("start x=1\nx'=-5 x\nstop when x < 0", 100, ""),
        ("start x=0.5\nx''=-(1+0.05 cos(2 t)) sin(x)-0.2 x'", 5, "the motion dies away"),
    ],
)
def test_what_is_said_of_a_motion_that_may_not_repeat(body, duration, said):
    text = prose(dynamics(body, duration=duration)).partition("Setup, accuracy")[0].strip()
    assert said in text if said else not text
    assert ("repeats" in text) == ("repeats" in said)


def test_a_driven_law_with_a_jump_in_its_force_has_the_exponent_of_its_friction():
    """Both exponents of a stable cycle with complex multipliers are half the rate of friction."""
    body = "start x=2\nx''=-sign(x)-0.1 x'+0.5 cos(t)"
    figure = dynamics(body, duration=20, plots="divergence")
    assert record(figure)["values"]["lyapunov"] == pytest.approx(-0.05, abs=0.01)
    assert "chaotic" not in prose(figure)


@pytest.mark.parametrize(
    ("system", "body", "plots"),
    [
        ("mechanism", "mass b at=(0, 1) radius=0.1\nfloor", "E"),
        ("double-pendulum", "", "E, E'"),
        ("dynamics", "start x=1\nlagrangian=x'^2/2-abs(x)", "E, F"),
    ],
)
def test_plotting_a_slow_formula_changes_nothing(system, body, plots):
    options = {"define": "E = kinetic + potential; F = sign(sin(3 t))", "duration": "5"}
    options |= {"body": body} if body else {"preset": "chaotic"}
    plotted, plain = (result_of(system, options | {"plots": one}) for one in (plots, "t"))
    assert np.array_equal(plotted.run.states, plain.run.states)


def test_the_rate_of_a_fast_formula_is_not_aliased():
    options = {"define": "u = theta + 0.01 sin(2 pi 60 t)", "plots": "spectrum of u'"}
    assert "377 rad/s." in prose(render("pendulum", options | {"duration": 4}))


def test_a_formula_that_is_too_fast_for_collisions_gets_a_warning():
    options = {"preset": "bouncing-ball", "define": "hum = sin(2 pi 60 t)", "plots": "hum"}
    assert ["faster than" in one for one in render("mechanism", options).warnings] == [True]


@pytest.mark.parametrize("formula", ["sqrt(x'^2 + y'^2)", "acos(cos(5 t))"])
def test_the_rate_of_a_formula_that_starts_on_a_kink(formula):
    body = f"start x=3, y=1\nx''=-x\ny''=-4 y\nv={formula}"
    assert table(dynamics(body, define="u = v'", duration=1))["u"][0] == pytest.approx(5, rel=1e-5)


@pytest.mark.parametrize(
    ("term", "work"),
    [("x (t < 2)", 1 - math.cos(2)), ("-(t > 2) x^2 + x", (1 - math.cos(2)) ** 2)],
)
def test_a_switch_in_time_does_work(term, work):
    figure = dynamics(f"start x=0\nlagrangian = x'^2/2 - x^2/2 + {term}", duration=4)
    assert table(figure)["work"][-1] == pytest.approx(work, rel=1e-6)
    assert (record(figure)["reliable_until"], figure.warnings) == (None, [])


def test_a_double_pendulum_that_only_passes_its_balance_point_is_not_chaotic():
    options = {"theta1": 179.9, "theta2": 0, "m2": 1e-6, "l2": 1000, "duration": 60}
    assert "is chaotic" not in prose(render("double-pendulum", options))


def test_a_mechanism_has_no_mode_where_its_force_is_cubic():
    body = """anchor l at=(-1, 0)\nanchor r at=(1, 0)\nmass b at=(0, 0.3)
        spring l b k=10 length=1\nspring r b k=10 length=1"""
    values = record(render("mechanism", {"g": 0, "duration": 1}, body))["values"]
    assert values["modes"] == pytest.approx([math.sqrt(20)], rel=1e-5)


def test_a_figure_with_its_own_units_converts_no_length():
    figure = dynamics("start x=1\nx''=-x", units="cm s", define="d [cm] = x", plots="d")
    assert charts(figure)[0].growing[0].y[0] == pytest.approx(1, rel=1e-2)


def test_a_fast_decay_is_no_fast_swing():
    assert dynamics("start x=1, y=1\nx'=y-x\ny'=-100 y", duration=15).warnings == []


def test_less_than_a_turn_of_an_orbit_has_no_exponent_in_its_text():
    body = "start r=1, phi=0, phi'=1\nlagrangian = (r'^2 + r^2 phi'^2)/2 + 1/r"
    assert "λ" not in prose(dynamics(body, duration=1))


def test_an_energy_that_stays_exactly_the_same_is_not_said_to_drift():
    assert "The energy does not drift." in prose(render("spring-mass", {"x0": 0, "duration": 1}))
