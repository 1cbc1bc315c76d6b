"""An elastic bounce, whose jumps the samples, derivatives, period and exponent must respect."""

import math

import numpy as np
import pytest

from sphinx_pendulum._analysis.neighbours import integrate_twin, looks_chaotic
from sphinx_pendulum._analysis.period import period
from sphinx_pendulum._model.model import Chaos, Model
from sphinx_pendulum._model.variables import energies
from sphinx_pendulum._numerics.differences import derivative, interpolator
from sphinx_pendulum._numerics.events import Event
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem
from sphinx_pendulum._numerics.sensitivity import verdict
from sphinx_pendulum._numerics.solving import solve
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._simulation.driver import simulate

G = 9.81
FALL = math.sqrt(2 / G)
"""The time of a fall from 1 m."""
FLOOR = Event("floor", "jumps", lambda t, y, v: np.where(v < 0, -y, -1.0), lambda t, y, v: (y, -v))
TIMING = Timing(duration=20.0)


def ball(start=(1.0, 0.0), events=(FLOOR,)):
    law = InitialValueProblem(
        start=start, rates=lambda t, y, v: (v, -G), coordinates=1, events=events, scales=[1, 1]
    )
    return Model(
        law=law,
        variables=lambda times, states: energies(states[1] ** 2 / 2, G * states[0]),
        chaos=Chaos(typical_frequency=math.pi / FALL),
    )


@pytest.fixture(scope="module")
def run():
    return simulate(ball(), TIMING)


def test_the_log_has_every_bounce(run):
    assert [event.time for event in run.events] == pytest.approx(
        FALL * np.arange(1, 45, 2), abs=1e-8
    )
    assert {(event.name, event.kind) for event in run.events} == {("floor", "jumps")}


def test_each_bounce_is_sampled_on_both_sides(run):
    after = np.searchsorted(run.times, [event.time for event in run.events])
    assert run.times[after] - run.times[after - 1] == pytest.approx(0, abs=1e-14)
    assert run.states[1, after - 1] == pytest.approx(-G * FALL)
    assert run.states[1, after] == pytest.approx(G * FALL)
    assert (np.diff(run.times) > 0).all()


def test_the_bounce_is_reliable_and_keeps_its_energy(run):
    assert run.reliable_until is None
    assert run.energy_drift < 1e-9


def test_derivatives_and_interpolation_do_not_cross_a_jump(run):
    assert derivative(run.times, run.states[1]) == pytest.approx(-G)
    assert derivative(run.times, run.states[0]) == pytest.approx(run.states[1], abs=1e-6)
    times = FALL + np.array([-1e-3, 1e-3])
    speeds = interpolator(run.times, times)(run.states[1])
    assert speeds == pytest.approx(G * (FALL - 1e-3) * np.array([-1, 1]))


@pytest.mark.parametrize("start", [(1.0, 0.0), (0.0, G * FALL), (0.75, -G * FALL / 2)])
def test_the_bounce_is_periodic(start):
    found = period(ball(start), simulate(ball(start), TIMING))
    assert (found.kind, found.length) == ("exact", pytest.approx(2 * FALL, rel=1e-8))


def test_the_bounce_is_not_chaotic(run):
    def exact_end(y, v):
        speed = math.sqrt(v * v + 2 * G * y)
        since_bounce = (TIMING.duration + (speed - v) / G) % (2 * speed / G)
        return np.array([(speed - G * since_bounce / 2) * since_bounce, speed - G * since_bounce])

    nudges = 1e-7 * np.eye(2)
    jacobian = [(exact_end(1 + a, b) - exact_end(1 - a, -b)) / 2e-7 for a, b in nudges]
    expected = math.log(np.linalg.norm(jacobian, 2)) / TIMING.duration
    assert run.lyapunov.exponent == pytest.approx(expected, rel=1e-5)
    assert verdict(run.lyapunov, TIMING.duration, math.pi / FALL) != "chaotic"
    assert not looks_chaotic(ball(), run)


def test_a_twin_is_not_apart_at_the_instant_of_a_bounce(run):
    assert np.median(integrate_twin(ball(), TIMING, run).separation) < 1e-2


def test_stopping_is_an_event_among_others():
    late_top = Event("top", "stops", lambda t, y, v: np.where((t > 1) & (y > 0.75), 1.0, -1.0))
    run = simulate(ball(events=(FLOOR, late_top)), TIMING)
    assert [event.kind for event in run.events] == ["jumps", "stops"]
    assert run.stop_time == run.times[-1] == pytest.approx(1, abs=1e-9)


@pytest.mark.parametrize("integrator", ["auto", "rk4"])
def test_an_event_that_holds_only_between_two_steps_is_found(integrator):
    slot = Event("slot", "stops", lambda t, y, v: np.where(abs(y - 0.5) < 1e-3, 1.0, -1.0))
    solution = solve(ball(events=(slot,)).law, 1, integrator, 0.25)
    assert solution.times[-1] == pytest.approx(math.sqrt(2 * 0.499 / G), abs=1e-9)
