"""The pendulum against closed forms and SciPy."""

import math

import numpy as np
import pytest
from outlines import placed
from plotted import charts
from scipy.integrate import solve_ivp
from scipy.special import ellipk
from support import problems, prose, record, result_of, table

from sphinx_pendulum import render
from sphinx_pendulum._analysis.period import period
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._scene import shapes
from sphinx_pendulum._systems import SYSTEMS

G = 9.81
SMALL = math.tau / math.sqrt(G)


def simple(**options):
    return render("pendulum", options)


def exact_period(degrees):
    return SMALL * ellipk(np.sin(np.radians(degrees) / 2) ** 2) / (math.pi / 2)


@pytest.mark.parametrize(
    ("theta", "ratio"), [(0.001, 1), (10, 1.001907), (90, 1.180341), (170, 2.439363)]
)
def test_the_period_is_the_elliptic_integral(theta, ratio):
    figure, result = simple(theta=theta), result_of("pendulum", {"theta": theta})
    stated = record(figure)["values"]["period"]
    assert stated == pytest.approx(exact_period(theta), rel=1e-12)
    assert stated / SMALL == pytest.approx(ratio, abs=1e-6)
    assert period(result.model, result.run).length == pytest.approx(exact_period(theta), rel=1e-8)
    assert f"is {stated:.4g} s; small angles give 2π√(l/g) = 2.006 s" in prose(figure)


def test_a_turn_takes_as_long_as_stated():
    figure = simple(preset="over-the-top")
    run = table(figure)
    measured = np.interp(math.tau, run["theta"], run["t"])
    assert record(figure)["values"]["period"] == pytest.approx(measured, rel=1e-5)
    assert list(run)[:5] == ["t", "theta", "omega", "x", "y"]


def test_a_bar_swings_like_a_bob_of_two_thirds_its_length():
    bar, bob = table(simple(shape="bar", l=1.5, theta=70)), table(simple(theta=70))
    assert np.interp(bob["t"], bar["t"], bar["theta"]) == pytest.approx(bob["theta"], abs=1e-4)
    assert bar["theta"][-1] == pytest.approx(bob["theta"][-1], abs=1e-9)


EVERYTHING = {
    **{"theta": 40, "omega": 30, "l": 0.8, "m": 2, "com": 0.5, "inertia": 0.07, "damping": 0.2},
    **{"drive": 1.5, "shake": 0.04, "drive-frequency": "5 rad/s", "drive-phase": 25, "duration": 4},
}


def test_every_term_of_the_equation_against_scipy():
    def rates(t, state):
        wave = math.sin(5 * t + math.radians(25))
        torque = (
            -2 * (G - 0.04 * 25 * wave) * 0.5 * math.sin(state[0]) - 0.2 * state[1] + 1.5 * wave
        )
        return state[1], torque / (0.07 + 2 * 0.5**2)

    figure = simple(**EVERYTHING)
    run = table(figure)
    truth = solve_ivp(
        rates, (0, 4), np.radians([40, 30]), "DOP853", run["t"], rtol=1e-12, atol=1e-13
    )
    assert np.abs([run["theta"], run["omega"]] - truth.y).max() < 1e-8
    pivot = 0.04 * np.sin(5 * run["t"] + math.radians(25))
    assert run["y"] == pytest.approx(pivot - 0.8 * np.cos(truth.y[0]), abs=1e-8)
    assert record(figure)["energy_drift"] < 1e-9


@pytest.mark.parametrize("options", [{"theta": 120, "duration": 3}, EVERYTHING])
def test_the_arrows_add_up_to_mass_times_acceleration(options):
    result = result_of("pendulum", options | {"show": "forces velocity"})
    arms, *others = (
        mark
        for mark in result.spec.system.draw(result, [result]).marks
        if not hasattr(mark, "lines")
    )
    arrows = [mark for mark in others if isinstance(mark, Arrow)]
    sums = {}
    for arrow in arrows:
        sums[arrow.colour] = sums.get(arrow.colour, 0) + arrow.size * np.exp(1j * arrow.direction)
    velocity = np.gradient(arms.centres_of_mass()[0].xy, result.times)
    force = sums["weight"] + sums["tension"] + sums.get("friction", 0)
    needed = result.setup.m * np.gradient(velocity, result.times)
    assert arrows[0].components == pytest.approx(result["theta"] - math.pi / 2)
    assert np.median(np.abs(force - needed)) < 0.02
    assert np.median(np.abs(sums["velocity"] - velocity)) < 0.002


def test_the_tension_of_a_level_release_is_three_weights_at_the_bottom():
    run = table(simple(theta=90, duration=1))
    assert run["tension"] == pytest.approx(3 * G * np.cos(run["theta"]), abs=1e-7)


def test_the_portrait_has_the_separatrix_and_lines_of_constant_energy():
    figure = simple(vary="theta = 10; 90; 170", duration=3)
    (chart,) = charts(figure)
    levels = [
        np.radians(line.y) ** 2 / (4 * G) + np.sin(np.radians(line.x) / 2) ** 2
        for line in chart.behind
    ]
    assert max(map(np.ptp, levels)) < 1e-9
    assert sorted({round(level[0] ** 0.5, 6) for level in levels}) == pytest.approx(
        np.arange(0.2, 2.1, 0.2)
    )
    assert {"swings", "separatrix", "turns over"} <= {*chart.texts}
    assert [line.x.max() for line in chart.growing] == pytest.approx([10, 90, 170])


def test_runs_under_other_gravity_do_not_share_one_separatrix():
    (chart,) = charts(simple(vary="g = 5; 9", duration=1))
    tops = [line.y.max() for line in chart.behind]
    assert tops == pytest.approx(np.degrees(2 * np.sqrt([5, 9])))


def test_the_well_and_the_period_plot():
    well, periods = charts(simple(theta=120, m=2, plots="well period", duration=2))
    for line in (*well.behind, *well.growing):
        assert line.y == pytest.approx(2 * G * (1 - np.cos(np.radians(line.x))), abs=1e-6)
    assert well.fixed[0].y == pytest.approx(2 * G * 1.5)
    curve, level = periods.behind
    assert curve.y == pytest.approx(exact_period(curve.x), rel=1e-9)
    assert level.y == pytest.approx(SMALL)
    assert [*periods.dots[0].x, *periods.dots[0].y] == pytest.approx([120, exact_period(120)])


@pytest.mark.parametrize(("share", "stands"), [(0.93, False), (1.07, True)])
def test_kapitzas_threshold(share, stands):
    shake = share * math.sqrt(2 * G) / 150
    options = {"theta": 179, "shake": shake, "drive-frequency": "150 rad/s", "speed": 0.2}
    figure = simple(**options, **{"drive-phase": 90}, duration=5, plots="none")
    assert (np.abs(table(figure)["theta"] - math.pi).max() < 0.05) == stands
    assert ("holds the pendulum above its pivot" in prose(figure)) == stands
    assert "more than 4.43 m/s" in prose(figure)


def test_a_bar_is_drawn_as_one_with_its_centre_of_mass():
    motion = simple(shape="bar", theta=0, omega=50, com=0.25, plots="none").whole.panels[0]
    drawn = [shape for shape, *_ in placed(motion.shapes, 0)]
    (bar,) = (s for s in drawn if isinstance(s, shapes.Lines) and s.style.fill == "pale bob1")
    (centre,) = (s for s in drawn if getattr(s, "hook", "") == "bob")
    assert centre.centre.imag == pytest.approx((bar.strokes[0].imag.max() - 5) / 4)


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ({"theta": 0}, "nothing moves", "period"),
        ({"theta": 180}, "unstable balance", "period is"),
        ({"theta": 0, "omega": 400}, "Each turn takes", "small angles give"),
        ({"zeta": 0.1}, "ζ = 0.1", "The period is"),
        ({"g": 0, "omega": 90}, "Without gravity", "separatrix"),
        ({"preset": "physical"}, "2π√(I/(m g a)) = 1.638 s", "l/g"),
    ],
)
def test_the_explanation_fits_the_run(options, said, unsaid):
    text = prose(simple(**options))
    assert said in text
    assert unsaid not in text


def test_every_preset_has_a_note_and_a_lesson_in_every_language():
    for preset in SYSTEMS["pendulum"].presets:
        options = {"plots": "well period", "duration": 1, "explanation": "full"}
        figure = simple(preset=preset, language="en de fr es", **options)
        texts = [one.summary[0].text for one in figure.whole.explanations.values()]
        assert len(set(texts)) == 4
        assert "simple." not in prose(figure)
        assert figure.warnings == []


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"plots": "poincare"}, "needs a drive"),
        ({"drive-frequency": "2 Hz"}, "has no effect"),
        ({"zeta": 1, "damping": 1}, "set the same thing"),
        ({"zeta": 1, "g": 0}, "without gravity"),
        ({"shake": 0.1, "show": "small-angle"}, "fixed pivot"),
        ({"inertia": "1 kg"}, "moment of inertia"),
    ],
)
def test_options_that_do_not_go_together(options, said):
    (problem,) = problems("pendulum", options)
    assert said in problem
