import math

import numpy as np
import pytest
from support import problems

from sphinx_pendulum._numerics.integrate import Problem, solve_adaptive, solve_fixed
from sphinx_pendulum._numerics.tableaux import DOP853, EULER, RK4


def rates(t, y):
    return (y * np.cos(t),)


GROWTH = Problem(rates, rates, [1.0], [1.0], duration=4.0, longest_step=1.0)


@pytest.mark.parametrize(
    ("tableau", "step", "order"), [(EULER, 1e-2, 1), (RK4, 0.05, 4), (DOP853, 0.5, 8)]
)
def test_order_of_convergence(tableau, step, order):
    def error(h):
        solution = solve_fixed(GROWTH, tableau, h)
        return np.abs(solution.states[0] - np.exp(np.sin(solution.times))).max()

    assert math.log2(error(step) / error(step / 2)) == pytest.approx(order, rel=0.07)


def test_values_between_steps_are_as_good_as_the_steps():
    times = np.linspace(0, 4, 1001)
    values = solve_adaptive(GROWTH, 1e-11).at(times)[0]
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
