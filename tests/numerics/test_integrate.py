import math

import numpy as np
import pytest
from support import problems, record, table

from sphinx_pendulum import render
from sphinx_pendulum._numerics.events import Event
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem, StepControl
from sphinx_pendulum._numerics.solving import solve_adaptive, solve_fixed
from sphinx_pendulum._numerics.step_polynomials import dense_output
from sphinx_pendulum._numerics.stepper import vector_stepper
from sphinx_pendulum._numerics.tableaux import DOP853, EULER, RK4


def rates(t, y):
    return (y * np.cos(t),)


GROWTH = InitialValueProblem(start=[1.0], rates=rates, control=StepControl(longest_step=1.0))


@pytest.mark.parametrize(
    ("tableau", "step", "order"), [(EULER, 1e-2, 1), (RK4, 0.05, 4), (DOP853, 0.5, 8)]
)
def test_order_of_convergence(tableau, step, order):
    def error(h):
        solution = solve_fixed(GROWTH, 4.0, tableau, h)
        return np.abs(solution.states[0] - np.exp(np.sin(solution.times))).max()

    assert math.log2(error(step) / error(step / 2)) == pytest.approx(order, rel=0.07)


def test_values_between_steps_are_as_good_as_the_steps():
    times = np.linspace(0, 4, 1001)
    values = solve_adaptive(GROWTH, 4.0, 1e-11).at(times)[0]
    assert np.abs(values - np.exp(np.sin(times))).max() < 1e-10


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"omega1": 36000, "duration": 600}, "too long"),
        ({"preset": "chaotic", "l1": "1 mm", "l2": "1 mm", "duration": 600}, "too long"),
        ({"preset": "chaotic", "m1": 1e-6, "m2": 1e6, "duration": 600}, "too long"),
        ({"preset": "chaotic", "damping": 1e6}, "too long"),
        ({"integrator": "rk4", "step": 1e-6}, "too long"),
        ({"preset": "chaotic", "integrator": "euler", "step": 0.5}, "blows up"),
        ({"preset": "chaotic", "trail": 0.01}, "too short"),
    ],
)
def test_runs_that_cannot_be_made_are_refused(options, expected):
    assert expected in problems("double-pendulum", options)[0]


@pytest.mark.parametrize("method", [None, RK4, "verlet"])
def test_either_loop_finds_an_event_exactly(method):
    """A ball dropped from 1 m in a gravity of 2 m/s² lands after 1 s, then every second."""
    bounce = Event("floor", "jumps", lambda t, y, v: -y if v < 0 else -1, lambda t, y, v: (y, 1.0))
    ball = InitialValueProblem(
        start=[1.0, 0.0], rates=lambda t, y, v: (v, -2), coordinates=1, events=[bounce]
    )
    solution = solve_fixed(ball, 3.6, method, 0.3) if method else solve_adaptive(ball, 3.6, 1e-11)
    assert solution.times[solution.states[1] == 1] == pytest.approx([1, 2, 3], abs=1e-9)
    assert solution.at(np.array([0.5, 2.5]))[0] == pytest.approx([0.75, 0.25], abs=1e-9)


@pytest.mark.parametrize(("integrator", "order"), [("euler-cromer", 1), ("verlet", 2)])
@pytest.mark.parametrize(
    ("system", "options", "column"),
    [
        ("spring-mass", {"damping": 1, "drive": 2, "drive-frequency": "3 rad/s"}, "x"),
        ("spring-mass", {"count": 2, "damping": 1}, "x2"),
        ("double-pendulum", {"theta1": 60, "damping": 0.2}, "theta2"),
        ("mechanism", {"preset": "elastic-pendulum", "drag": 0.5}, "bob.y"),
        ("mechanism", {"preset": "pendulum"}, "bob.x"),
    ],
)
def test_the_orders_of_the_methods_that_first_courses_teach(
    system, options, column, integrator, order
):
    def run(**more):
        return table(render(system, options | more | {"duration": 1, "plots": "none"}))[column]

    true = run()
    coarse, fine = (np.abs(run(integrator=integrator, step=h) - true).max() for h in (2e-3, 1e-3))
    assert math.log2(coarse / fine) == pytest.approx(order, abs=0.1)


def test_euler_cromer_moves_the_velocity_first_and_verlet_is_velocity_verlet():
    def one_step(integrator):
        options = {"integrator": integrator, "step": 0.01, "duration": 0.01, "x0": 1, "v0": 2}
        return [table(render("spring-mass", options))[name][-1] for name in "xv"]

    assert one_step("euler-cromer") == pytest.approx([1 + 0.01 * 1.75, 1.75], abs=1e-14)
    x = 1 + 0.02 - 25 * 0.01**2 / 2
    assert one_step("verlet") == pytest.approx([x, 2 - 0.01 * 25 * (1 + x) / 2], abs=1e-14)


@pytest.mark.parametrize(
    ("integrator", "bound"), [("euler-cromer", 0.05 / (2 - 0.05)), ("verlet", 0.05**2 / 4)]
)
def test_their_energy_error_on_a_spring_stays_bounded(integrator, bound):
    """The bounds follow from each method's conserved quantity, with ω Δt = 0.05."""
    options = {"integrator": integrator, "step": 0.01, "plots": "none", "show": "none"}
    figure = render("spring-mass", options | {"duration": 200})
    error = np.abs(table(figure)["total"] / 0.28125 - 1)
    assert [error[:500].max(), error[-500:].max()] == pytest.approx([bound, bound], rel=0.01)
    assert record(figure)["integrator"] == integrator


def test_the_dense_output_follows_a_step():
    start = np.ones(1)
    (end,), _, _, (slopes,) = vector_stepper(DOP853)(rates, 0.0, 0.1, (start,))
    times = np.linspace(0, 0.1, 21)
    values = dense_output(rates, 0.0, 0.1, start, end, slopes)(0 * times, times, start[:, None])
    assert np.abs(values - np.exp(np.sin(times))).max() < 1e-11
