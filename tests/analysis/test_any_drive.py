"""The plots and the verdict of a driven motion, for systems other than the pendulum."""

import math

import numpy as np
import pytest
from plotted import charts
from scipy.integrate import solve_ivp
from support import problems, prose, record, result_of

from sphinx_pendulum import render
from sphinx_pendulum._analysis.bifurcation import BifurcationDiagram
from sphinx_pendulum._analysis.neighbours import Twin

SPRING = {"preset": "damped", "m": 1, "k": 25, "damping": 1, "drive": 2, "duration": 2}
SPRING |= {"drive-frequency": "4 rad/s"}
# A pendulum whose pivot is shaken up and down at twice its natural frequency.
SHAKEN = """
anchor top at=(0, 0) shake=(0, {}) frequency=6.264 rad/s
mass bob at=(0.6, -0.8)
rod top bob
"""


def steady(k=25):
    """x and v at the start of each drive period."""
    response = 2 / (k - 16 + 4j)
    return response.imag, 4 * response.real


def test_a_driven_spring_settles_on_the_closed_form():
    figure = render("spring-mass", SPRING | {"plots": "poincare"})
    (dots,) = charts(figure)[0].dots
    assert np.c_[dots.x, dots.y] == pytest.approx(np.tile(steady(), (len(dots.x), 1)), abs=5e-3)
    assert "repeats with every period of the drive" in prose(figure)


@pytest.mark.parametrize("count", [1, 2])
def test_a_springs_bifurcation_diagram_is_its_response(count):
    options = SPRING | {"plots": "bifurcation", "scan": "k = 5 to 40", "count": count}
    result = result_of("spring-mass", options | ({"coupling": 1e-6} if count > 1 else {}))
    expected = [steady(k)[0] for k in result.spec.scan.values]
    assert result.studies[BifurcationDiagram].values[-1] == pytest.approx(expected, abs=1e-4)


def test_a_damped_spring_forgets_the_start_that_is_scanned():
    options = SPRING | {"plots": "bifurcation", "scan": "x0 = 0 to 50 cm"}
    result = result_of("spring-mass", options)
    assert [result.spec.scan.setups[end].x0 for end in (0, -1)] == [0, 0.5]
    assert result.studies[BifurcationDiagram].values == pytest.approx(steady()[0], abs=1e-5)
    assert "Give one for each mass" in problems("spring-mass", options | {"count": 2})[0]


def test_a_springs_twin_closes_in_at_the_damping_rate():
    result = result_of("spring-mass", SPRING | {"plots": "divergence", "duration": 20})
    logarithm = np.log(result.studies[Twin].separation)
    assert np.polyfit(result.times, logarithm, 1)[0] == pytest.approx(-0.5, rel=0.02)


def shaken_truth(shake, drag, periods):
    """x at the start of each drive period."""

    def rates(t, state):
        gravity = 9.81 - shake * 6.264**2 * math.sin(6.264 * t)
        # The drag acts on the bob's velocity through the air, the pivot's included.
        lift = shake * 6.264 * math.cos(6.264 * t)
        friction = drag * (state[1] + lift * math.sin(state[0]))
        return state[1], -gravity * math.sin(state[0]) - friction

    times, start = math.tau / 6.264 * np.arange(periods), [math.asin(0.6), -0.6 * shake * 6.264]
    run = solve_ivp(rates, (0, times[-1]), start, "DOP853", times, rtol=1e-9, atol=1e-9)
    return np.sin(run.y[0])


def test_a_shaken_mechanism_doubles_its_period_as_scipy_says():
    options = {"drag": 0.5, "duration": 1, "plots": "poincare"}
    figure = render("mechanism", options, SHAKEN.format(0.12))
    (dots,), truth = charts(figure)[0].dots, shaken_truth(0.12, 0.5, 80)[-2:]
    assert [dots.x.min(), dots.x.max()] == pytest.approx(sorted(truth), abs=0.01)
    assert record(figure)["values"]["drive-periods"] == 2


def test_a_mechanisms_bifurcation_diagram_over_its_drag():
    options = {"drag": 0.5, "duration": 1, "plots": "bifurcation", "scan": "drag = 0.5 to 2.5"}
    (dots,) = charts(render("mechanism", options, SHAKEN.format(0.12)))[0].behind
    for drag, column in ((0.5, dots.x < 0.505), (2.5, dots.x > 2.495)):
        widest = np.abs(shaken_truth(0.12, drag, 80)[-2:]).max()
        assert np.abs(dots.y[column]).max() == pytest.approx(widest, abs=0.01)


def test_a_hard_shake_is_chaotic_and_its_twin_parts():
    options = {"drag": 0.3, "duration": 25, "plots": "divergence"}
    figure = render("mechanism", options, SHAKEN.format(0.55))
    facts = record(figure)["facts"]
    assert "This motion is chaotic" in prose(figure)
    assert facts["growth_rate"] == pytest.approx(facts["settled_lyapunov"], rel=0.5)


def test_the_reduced_model_of_a_mechanism_moves_as_the_whole():
    body = """
    anchor top at=(0, 0) shake=(3 cm, 0, 1 cm) frequency=1 Hz
    mass a at=(1, 0) m=2
    mass b at=(1.5, 0.2, 0.4)
    mass c at=(1.5, -1, 0.4) m=0.5
    rod top a
    rod a b
    string b c k=80 damping=1
    spring top c k=5 length=1 damping=0.3
    """
    result = result_of("mechanism", {"body": body, "drag": 0.1, "duration": 2, "plots": "none"})
    small = result.model.for_batches().law
    run = solve_ivp(
        lambda t, y: small.float_rates(t, *y), (0, 2), small.start, rtol=1e-9, atol=1e-9
    )
    ends = [result[f"{name}.{axis}"][-1] for name in "cba" for axis in "xyz"]
    assert run.y[:9, -1] == pytest.approx(ends, abs=1e-5)


@pytest.mark.parametrize(
    ("system", "options", "said"),
    [
        ("spring-mass", {"plots": "poincare"}, "needs a drive"),
        ("spring-mass", SPRING | {"plots": "poincare", "drive-frequency": "1 to 2 Hz"}, "stays"),
        ("mechanism", {"preset": "pendulum", "plots": "poincare"}, "needs a drive"),
        ("mechanism", {"preset": "bouncing-ball", "plots": "divergence"}, "without collisions"),
        ("mechanism", {"preset": "string-wave", "plots": "divergence"}, "up to 8 masses"),
    ],
)
def test_a_plot_that_the_system_cannot_have(system, options, said):
    (problem,) = problems(system, options)
    assert said in problem
