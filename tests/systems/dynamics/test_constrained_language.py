"""What authors can type with ``constraint``, ``friction`` and ``when``, and what they are told."""

import re
from math import cos, exp, log, sin, sqrt

import numpy as np
import pytest
from constrained_runs import event_times, events, run_of, value_at
from support import dynamics, problems, prose, record, soup, table

BALL = "start y = 1 m|mass b at=(0, y)|"
BOB = "start x = 0.6 m|mass b at=(x, y)|"
ROD = BOB + "constraint T: sqrt(x^2 + y^2) = 1|"


def lines(text):
    return text.replace("|", "\n")


def figure(body, **options):
    return dynamics(lines(body), **{"duration": 0.1, "plots": "none"} | options)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("constraint N y >= 0", "needs a name, a colon and a formula"),
        ("constraint N: y bounce=1", "needs =, >= or <="),
        ("constraint N: y >= 0 bounse=1", "not a key of constraint.*bounce"),
        ("constraint N: y >= 0 bounce=2", "bounce is 2. Allowed: 0 to 1"),
        ("constraint N: y = 1 bounce=1", "bounce needs a constraint that can let go"),
        ("constraint N: y >= 0 when=t > 1", "when needs a constraint with ="),
        ("constraint N: 0 < y < 2", "has one relation"),
        ("constraint y: y >= 0", 'the name "y" is taken'),
        ("constraint N: y' >= 0", "on velocities must have ="),
        ("constraint N: y'^2 = 1", "linear in the velocities"),
        ("constraint N: y'' = 1", "cannot use an acceleration"),
        ("constraint N: (y - 1)^2 = 0", "N has no direction"),
        ("constraint N: t = 1", "has no coordinate"),
        ("constraint N: y >= 2", "the start y = 1 breaks N: its sides are off by 1"),
        ("constraint N: y >= 0 on=c", '"c" is not a mass or a body'),
        ("constraint N: y >= 0 at=(1)", "at: .* has 1 value"),
        ("force y = N|constraint N: y >= 0", "N follows from the motion"),
        ("Q = N'|constraint N: y >= 0", "rate of a force. The option define"),
        ("friction f: y normal=1 mu=1", "must be a velocity"),
        ("friction f: y' mu=1", "normal is missing"),
        ("friction f: y' normal=1", "mu is missing"),
        ("friction f: y' normal=1 mu=-1", "is -1. Allowed: 0 or more"),
        ("friction f: y' normal=1 static=0.1 kinetic=0.2", "more than static"),
        ("friction f: y' normal=f mu=1", "a friction itself"),
        ("friction f: y' normal=N^2 mu=1|constraint N: y >= 0", "linear in N"),
        ("when y < 0 y' = 1", "needs a condition, a colon"),
        ("when t = 2: y' = 1", "with < or >"),
        ("when y < 0: z = 1", '"z" is not a coordinate, a velocity or a parameter'),
        ("when y < 0: y'' = 1", "follows from the law"),
        ("when y < 0.99: y' = 1/0", "at t = 0.04515 s this gives y' no finite value"),
        ("constraint N: y >= 0|y'' = -g", "second law of motion.*bounce with when"),
        ("floor y=h|let h = 0|when t > 1: h = 1", "cannot change. Use a parameter that no when"),
    ],
)
def test_a_mistake_names_its_line_and_the_remedy(line, message):
    (problem,) = problems("dynamics", {"duration": 0.1}, lines(BALL + line))
    assert re.search(f"^line 3: .*{message}", problem)


def test_there_is_a_limit_on_the_statements():
    body = BALL + "|".join(f"when t > {number}: y = 1" for number in range(25))
    assert "25 lines with when, and the limit is 24" in problems("dynamics", {}, lines(body))[0]


@pytest.mark.parametrize(
    ("body", "start"),
    [
        (ROD, {"y": -0.8}),
        (ROD + "start x' = 4", {"y": -0.8, "y'": 3}),
        (BOB + "constraint N: x^2 + y^2 >= 1|start x' = 4", {"y": 0.8, "y'": -3}),
        (BOB + "constraint N: x^2 + y^2 <= 1", {"y": 0}),
        (BOB + "constraint N: y >= 0.5|start y' = 2", {"y": 0.5, "y'": 2}),
        (BOB + r"constraint \lambda: \sin(y) \leq -x", {"y": -0.6435011087932844}),
    ],
)
def test_starts_that_are_left_out_are_solved(body, start):
    found = record(figure(body))["setup"]["start"]
    assert {name: found[name] for name in start} == pytest.approx(start)


@pytest.mark.parametrize(
    ("more", "options", "message"),
    [
        ("start x' = 1, y' = 1", {}, "x' = 1 and y' = 1 breaks T: the rates of its sides"),
        ("", {"set": "x = 2 m"}, "no start for y was found that keeps T with x = 2"),
        ("start x' = y", {}, "x' uses y, which is left to the constraints"),
    ],
)
def test_starts_that_conflict_are_refused(more, options, message):
    assert message in problems("dynamics", options, lines(ROD + more))[0]


def test_each_compared_run_solves_its_own_start():
    columns = table(figure(ROD, vary="x = 0.6; 0.8"))
    assert columns["y"][columns["t"] == 0] == pytest.approx([-0.8, -0.6])


def test_a_multiplier_has_its_unit_and_serves_in_formulas_and_conditions():
    body = """
        let l = 1 m, k = 2 N/m, c = 0
        start x = 0.6 m, phi = 0 rad
        body b at=(x, y) angle=phi size=0.1 m=2 kg
        constraint N: l^2 = x^2 + y^2
        constraint M: phi = 0
        pull = 2 l N
        arrow b vector=(-N x, -N y)
        when pull > 20: c = N
        stop when N > 12
    """
    run = run_of(body, define="Q = 2 N")
    assert (run.variables["N"].unit.text, run.variables["M"].unit.text) == ("N/m", "N·m")
    assert run["pull"] == pytest.approx(2 * 9.81 * (-3 * run["y"] - 1.6))
    assert (run["c"][-1], run["Q"][-1]) == pytest.approx((10, 24))
    rate = run.variables.find("pull'").values
    moving = slice(len(run.moving.times))
    assert rate[moving] == pytest.approx(-6 * 9.81 * run["y'"][moving], abs=1e-3)


@pytest.mark.parametrize(
    ("constraint", "normal", "warning"),
    [
        ("x^2 + y^2 >= 1", "N", "N is in N/m, so it is no normal force"),
        ("y >= 0.75 x", "N", "the normal force, which is 1.25 times as large"),
        ("x^2 + y^2 >= R^2", "2 R N", ""),
        ("sqrt(x^2 + y^2) >= R", "N", ""),
    ],
)
def test_a_normal_that_is_not_in_newtons_gets_a_warning(constraint, normal, warning):
    body = f"{BOB}let R = 1 m|constraint N: {constraint}|friction f: x' normal={normal} mu=0.1"
    warnings = figure(body).warnings
    assert len(warnings) == bool(warning)
    assert warning in "".join(warnings)


def test_a_body_that_is_forced_round_a_corner_gets_a_warning():
    body = "start x = 0, x' = 2|mass b at=(x, y)|constraint N: y >= -max(x - 0.1, 0)"
    assert any("line 3" in each and "no corner" in each for each in figure(body).warnings)


def test_a_law_with_an_event_still_says_which_line_fails():
    (problem,) = problems("dynamics", {}, "start x = 1\nx'' = -sqrt(x)\nwhen t > 5: x = 1")
    assert problem.startswith("line 2: at t = 1.494 s the motion leaves the domain of sqrt")


def test_the_new_statements_get_advice_on_dimensions():
    body = (
        "let m = 1 kg, R = 1 m|start x = 1 m, phi = 0 rad|body b at=(x, 0) angle=phi size=R m=m|"
        "constraint C: x' = R phi|friction f: x' normal=m mu=R|when t > 0.05: x' = g"
    )
    advice = "\n".join(figure(body).advice)
    assert 'line 4: "R phi" is in m, but a term beside x\' must be in m/s' in advice
    assert 'line 5: "m" is in kg, but normal must be in N' in advice
    assert 'line 5: "R" is in m, but a coefficient of friction must be a pure number' in advice
    assert 'line 6: "g" is in m/s², but x\' must be in m/s' in advice


def test_all_that_reads_a_changed_parameter_follows_it():
    body = """
        let k = 4, stiffness = 4 k, height = k/4, g = 0
        start x = 1
        mass b at=(x, 0)
        anchor a at=(0, 0)
        anchor flag at=(0, height)
        spring a b k=stiffness length=0
        when t > 1: k = k/4
    """
    run = run_of(body, duration=2)
    assert run["x"][-1] == pytest.approx(cos(4) * cos(2) - 2 * sin(4) * sin(2), rel=1e-8)
    assert (run["stiffness"][-1], run["flag.y"][0], run["flag.y"][-1]) == (4, 1, 0.25)
    assert run["potential"][-1] == pytest.approx(2 * run["x"][-1] ** 2)
    assert run["dissipated"][-1] == pytest.approx(6 * cos(4) ** 2)


def test_lines_apply_in_order_each_from_the_values_before_it_and_never_at_the_start():
    body = "start a = 1, b = 2|a' = 0 a|b' = 0 b|when t > 1: a = b, b = a|when t > 1: a = 10 a"
    run = run_of(lines(body + "|when a > 0: b = 7"), duration=2)
    assert (run["a"][-1], run["b"][-1]) == (20, 1)
    assert events(run) == [(pytest.approx(1), "t > 1", "when")] * 2


def test_a_position_that_jumps_is_not_taken_for_a_fast_swing():
    assert not figure("start x = 1|x'' = -x|when x' < -0.5: x = 1", duration=1, plots="x").warnings


def test_the_old_value_of_a_name_is_no_unit():
    run = run_of(lines(BALL + "when t > 0.1: g = 2 g"), duration=0.2)
    assert run["y'"][-1] == pytest.approx(-0.3 * 9.81)


def test_no_kick_of_a_fast_clock_is_missed():
    run = run_of("start x = 0\nx' = 0 x\nwhen mod(t, 0.02) > 0.018: x = x + 1", duration=0.2)
    assert run["x"][-1] == 10


def test_a_thermostat_switches_on_time_and_only_settles_into_its_cycle():
    body = "let q = 10|start T = 10|T' = q - 0.2 T|when T > 21: q = 0|when T < 19: q = 10"
    shown = figure(body, duration=6, plots="T")
    first, second, *_ = (event["t"] for event in record(shown)["events"])
    assert (first, second - first) == pytest.approx((5 * log(40 / 29), 5 * log(21 / 19)), rel=1e-8)
    assert "Once it has settled, the motion repeats every 0.8339 s" in prose(shown)


def test_events_that_pile_up_end_the_run():
    run = run_of("start y = 1\ny'' = -g\nwhen y < 0: y' = -0.2 y'", duration=2)
    assert run.run.stop_time == pytest.approx(sqrt(2 / 9.81) * 1.5, rel=1e-5)


def test_an_elastic_bounce_is_periodic_and_nothing_else_is_claimed():
    shown = figure(BALL + "constraint N: y >= 0 bounce=1", duration=3, plots="phase")
    values = record(shown)["values"]
    assert values["period"] == pytest.approx(2 * sqrt(2 / 9.81), rel=1e-8)
    assert not {"lyapunov", "modes"} & values.keys()
    assert not re.search("chao|fixed point|faint arrows|conserved", prose(shown))


@pytest.mark.parametrize(
    ("more", "conserved"),
    [
        ("constraint N: y >= 0", {"p_x"}),
        ("when y < 0: y' = -y'", {"p_x"}),
        ("when y < 0: x' = 0", set()),
        ("constraint N: x <= 5", set()),
        ("friction f: x' normal=1 mu=0.1", set()),
    ],
)
def test_a_momentum_is_called_conserved_only_if_nothing_can_change_it(more, conserved):
    values = record(figure(f"start x = 0, y = 1, x' = 1|mass b at=(x, y)|{more}"))["values"]
    assert {name for name in values if name.startswith("p_")} == conserved


@pytest.mark.parametrize("plot", ["poincare", "divergence"])
def test_a_plot_of_chaos_is_refused_with_the_reason(plot):
    (problem,) = problems("dynamics", {"plots": plot}, lines(BALL + "constraint N: y >= 0"))
    assert "nearby runs cannot be compared across a constraint" in problem


def test_a_sign_that_never_sticks_stays_a_plain_function():
    for law in ("-x - 0.01 sign(x')", "-x + 0.1 sign(x')", "-x - sign(x') x'^2", "-sign(x)"):
        assert not run_of(f"start x = 1\nx'' = {law}", duration=7).model.switching


def test_a_sign_holds_until_the_force_outgrows_it():
    run = run_of("start x = 0\nF = -2 sign(x')\nx'' = t + F", duration=3)
    assert event_times(run, "slips") == pytest.approx([2], rel=1e-8)
    assert (value_at(run, "F", 1), run["x"][-1]) == pytest.approx((-1, 1 / 6), rel=1e-8)


def test_a_tiny_start_may_grow():
    run = run_of("start x = 1e-12\nx'' = 100 x\nwhen x > 1: x' = 0", duration=2.5)
    assert run["x"][-1] == pytest.approx(1e-12 * exp(25) / 2, rel=1e-8)


@pytest.mark.parametrize("integrator", ["rk4", "verlet"])
def test_a_fixed_step_finds_the_impact_too(integrator):
    run = run_of(lines(BALL + "constraint N: y >= 0"), integrator=integrator, duration=0.5)
    assert event_times(run, "lands") == pytest.approx([sqrt(2 / 9.81)], rel=1e-8)


def test_a_coefficient_of_friction_is_fitted(tmp_path):
    times = np.linspace(0, 1, 21)
    moving = times.clip(max=2 / (0.3 * 9.81))
    rows = [f"{t},{2 * s - 0.15 * 9.81 * s**2}" for t, s in zip(times, moving, strict=True)]
    data = tmp_path / "slide.csv"
    data.write_text("\n".join(["t,x", *rows]))
    body = "let mu = 0.25|start x = 0 m, x' = 2|mass b at=(x, 0)|friction f: x' normal=g mu=mu"
    fitted = dynamics(lines(body), data=data, fit="mu", plots="x")
    assert record(fitted)["values"]["mu"] == pytest.approx(0.3, rel=1e-5)


def test_the_full_explanation_prints_the_multipliers_and_the_constraints():
    body = (
        BOB + "constraint N: y >= 0 bounce=0.5|friction f: x' normal=N mu=0.3|when t > 0.05: x' = 1"
    )
    page = soup(figure(body, explanation="full").html())
    equations = ["".join(math.get_text().split()).replace("\u2061", "") for math in page("math")]
    for printed in ("x¨=f", "y¨+g=N", "y≥0", "f=−0.3|N|signx˙"):
        assert printed in "".join(equations)
    assert "N has the coefficient of restitution 0.5" in page.get_text()
