"""The core's solver on laws that are stated directly, against closed forms."""

import math
from dataclasses import replace

import numpy as np
import pytest

from sphinx_pendulum._constraints.law import (
    ConstrainedLaw,
    Constraint,
    Ending,
    Friction,
    Terms,
    Trigger,
)
from sphinx_pendulum._constraints.motion import ConstrainedMotion
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._numerics.events import PILE_UP
from sphinx_pendulum._numerics.solving import solve

G = 9.81


def exactly(value):
    return pytest.approx(value, abs=1e-8)


def contact(name="N", bounce=0):
    return Constraint(name=name, kind="one-sided", bounce=bounce)


def stacked(rows, instant):
    """Returns numbers and arrays as one array, with the axis of any batch at its end."""
    if isinstance(rows, list):
        if not rows:
            return np.zeros((0, *instant.batch_shape))
        return np.array([stacked(row, instant) for row in rows])
    return rows + np.zeros(instant.batch_shape)


def linear(masses, force, positions, velocities, rows, offsets=(), static=(), kinetic=None, **more):
    """Returns a law with a constant Jacobian, in which a gap is its row times q plus its offset."""
    jacobian = np.reshape(np.array(rows, dtype=float), (-1, len(masses)))
    count = len(more.get("constraints", ()))
    normals = more.pop("normals", None)

    def terms(now):
        return Terms(
            forcing=stacked(force(now) if callable(force) else force, now),
            jacobian=np.multiply.outer(jacobian, np.ones(now.batch_shape)),
            speeds=jacobian @ now.velocities,
            biases=np.zeros((len(rows), *now.batch_shape)),
            gaps=jacobian[:count] @ now.positions + stacked(list(offsets or [0] * count), now),
            static=static,
            kinetic=static if kinetic is None else kinetic,
            normals=normals,
        )

    return ConstrainedLaw(
        positions=positions,
        velocities=velocities,
        sizes=[1] * 2 * len(masses),
        inertias=masses,
        terms=terms,
        **more,
    )


def run(law, duration, integrator="auto"):
    motion = ConstrainedMotion(law, duration)
    solution = solve(motion.problem, duration, integrator, 1e-2)
    times = np.linspace(0, solution.times[-1], 201)
    history = motion.along(times, solution.at(times))
    return times, history, solution.occurrences()


def log(events):
    return [(event.time, event.name, event.kind) for event in events]


def block_on_slope(degrees, speed, static, kinetic=None):
    angle = math.radians(degrees)
    along = [math.cos(angle), math.sin(angle)]
    return linear(
        [2, 2],
        [0, -2 * G],
        [0, 0],
        [speed * share for share in along],
        [[-along[1], along[0]], along],
        static=[static],
        kinetic=[kinetic or static],
        constraints=[contact()],
        frictions=[Friction(name="f", contact=0)],
    )


@pytest.mark.parametrize("static", [0.6, math.tan(math.radians(30))])
def test_a_block_within_its_limit_does_not_move_at_all(static):
    _, history, events = run(block_on_slope(30, 0, static, 0.2), 600)
    assert not history.positions.any()
    assert history.multipliers[:, -1] == exactly([2 * G * math.sqrt(0.75), G])
    assert not events


@pytest.mark.parametrize(("static", "returns"), [(0.7, False), (0.5, True)])
def test_a_block_thrown_uphill_stops_and_stays_or_returns(static, returns):
    _, history, events = run(block_on_slope(30, 3, static, 0.4), 2)
    up, down = (G * (0.5 + sign * 0.4 * math.sqrt(0.75)) for sign in (1, -1))
    along = 4.5 / up - returns * down * (2 - 3 / up) ** 2 / 2
    assert history.positions[1, -1] == exactly(along / 2)
    assert log(events) == [(exactly(3 / up), "f", "reverses" if returns else "sticks")]
    energy = (history.velocities**2).sum(axis=0) + 2 * G * history.positions[1]
    assert energy + history.dissipated == exactly(9)


def test_constant_forces_give_the_same_rates_by_the_quicker_way():
    law = block_on_slope(30, 3, 0.5, 0.4)
    usual = ConstrainedMotion(law, 2).problem
    quick = ConstrainedMotion(replace(law, has_constant_forces=lambda _: True), 2).problem
    solution = solve(usual, 2, "auto", 0)
    expected = usual.rates_at(solution.times, solution.states)
    assert quick.rates_at(solution.times, solution.states) == pytest.approx(expected, abs=1e-12)
    assert quick.rates_at(2, solution.states[:, -1]) == pytest.approx(expected[:, -1], abs=1e-12)


@pytest.mark.parametrize("bounce", [0.1, 0.5, 0.9])
def test_bounces_pile_up_at_the_time_of_the_geometric_series(bounce):
    law = linear([1], [-G], [1.1], [0], [[1]], [-0.1], constraints=[contact(bounce=bounce)])
    _, history, events = run(law, 10)
    assert events[-1].time == exactly(math.sqrt(2 / G) * (1 + bounce) / (1 - bounce))
    assert [event.is_bounce for event in events] == [True] * (len(events) - 1) + [False]
    assert history.gaps.min() > -1e-12
    assert history.impact_loss[-1] == exactly(G)
    assert history.multipliers[0, -1] == exactly(G)


def circle(start, speed, sign):
    """Returns the law of a mass outside a circle of radius 1, or with a sign of −1 inside it."""

    def terms(now):
        radius = np.hypot(*now.positions)
        outward = now.positions / radius
        radial = (outward * now.velocities).sum(axis=0)
        return Terms(
            forcing=stacked([0, -G], now),
            jacobian=sign * outward[None],
            speeds=sign * radial[None],
            biases=sign * (((now.velocities**2).sum(axis=0) - radial**2) / radius)[None],
            gaps=sign * (radius - 1)[None],
        )

    return ConstrainedLaw(
        positions=start,
        velocities=[speed, 0],
        sizes=[1, 1, 3, 3],
        inertias=[1, 1],
        terms=terms,
        constraints=[contact()],
    )


def test_a_puck_leaves_a_dome_where_the_closed_form_says():
    law = circle([0, 1], 0.2, 1)
    ((time, _, kind),) = log(run(law, 2)[2])
    _, history, _ = run(law, time)
    assert kind == "leaves"
    assert history.positions[1, -1] == exactly(2 / 3 + 0.04 / (3 * G))
    assert np.abs(history.gaps).max() < 1e-9


@pytest.mark.parametrize(("height", "leaves"), [(2.5, False), (2.5 - 1e-7, True)])
def test_a_loop_needs_two_and_a_half_radii(height, leaves):
    _, _, events = run(circle([0, -1], math.sqrt(2 * G * height), -1), 1.2)
    assert any(event.kind == "leaves" for event in events) == leaves


def test_a_graze_within_one_step_is_found():
    law = replace(circle([-30.37, 1 - 1e-6], 20, 1), inertias=[1, 1e12])
    _, _, events = run(law, 3)
    assert events[0].time == exactly((30.37 - math.sqrt(1 - (1 - 1e-6) ** 2)) / 20)


def test_a_spring_with_dry_friction_loses_the_same_in_each_swing():
    law = linear(
        [1],
        lambda now: [-4 * now.positions[0]],
        [1.05],
        [0],
        [[1]],
        static=[0.1],
        normals=[[4]],
        frictions=[Friction(name="f")],
    )
    _, history, events = run(law, 10)
    reversals = [(exactly(swing * math.pi / 2), "f", "reverses") for swing in range(1, 5)]
    assert log(events) == [*reversals, (exactly(5 * math.pi / 2), "f", "sticks")]
    assert history.positions[0, -1] == exactly(-0.05)


def test_a_growing_push_passes_through_two_rough_blocks():
    law = linear(
        [1, 3],
        lambda now: [now.time, 0],
        [0, 0],
        [0, 0],
        [[-1, 1], [1, 0], [0, 1]],
        static=[0.5, 0.5],
        kinetic=[0.25, 0.25],
        normals=[[2, 0], [6, 0]],
        constraints=[contact()],
        frictions=[Friction(name="a"), Friction(name="b")],
    )
    times, history, events = run(law, 5)
    assert log(events) == [(exactly(4), "a", "slips"), (exactly(4), "b", "slips")]
    resting = times < 3.99
    assert history.multipliers[0, resting] == exactly((times[resting] - 1).clip(0))
    assert history.is_shared[:, resting].all()
    assert not history.is_shared[:, times > 4.01].any()
    assert history.accelerations[:, -1] == exactly([0.75, 0.75])


@pytest.mark.parametrize(("bounce", "speeds"), [(1, [0, 0, 1]), (0, [1 / 3] * 3)])
def test_an_impact_passes_through_a_row_of_bodies(bounce, speeds):
    contacts = [contact("a", bounce), contact("b", bounce)]
    rows = [[-1, 1, 0], [0, -1, 1]]
    law = linear([1] * 3, [0] * 3, [-1, 0, 0], [1, 0, 0], rows, constraints=contacts)
    assert run(law, 2)[1].velocities[:, -1] == exactly(speeds)


@pytest.mark.parametrize(("mu", "speed"), [(0.05, 2 - 0.05 * 1.5 * 3), (1, 2 * 5 / 7)])
def test_friction_in_an_impact_is_limited_by_the_normal_impulse(mu, speed):
    law = linear(
        [1, 1, 0.4],
        [0, 0, 0],
        [0, 1, 0],
        [2, -3, 0],
        [[0, 1, 0], [1, 0, 1]],
        static=[2 * mu],
        kinetic=[mu],
        constraints=[contact(bounce=0.5)],
        frictions=[Friction(name="f", contact=0)],
    )
    assert run(law, 1)[1].velocities[:2, -1] == exactly([speed, 1.5])


def test_a_ball_comes_to_rest_in_a_groove():
    rows = [[0.3, math.sqrt(0.91)], [-0.3, math.sqrt(0.91)]]
    law = linear([1, 1], [0, -G], [0.5, 1], [0, 0], rows, constraints=[contact("a"), contact("b")])
    _, history, _ = run(law, 20)
    assert history.positions[:, -1] == exactly([0, 0])
    assert history.multipliers[:, -1] == exactly([G / 2 / math.sqrt(0.91)] * 2)
    assert history.impact_loss[-1] == exactly(G)


def test_a_pulley_needs_no_mass():
    ties = [Constraint(name=name, kind="two-sided") for name in "TS"]
    rows = [[-1, -2, 0], [0, -1, 1]]
    law = linear([1, 0, 3], [-G, 0, -3 * G], [0] * 3, [0] * 3, rows, constraints=ties)
    _, history, _ = run(law, 1)
    assert history.accelerations[:, -1] == exactly(np.array([2, -1, -1]) * G / 7)
    assert history.multipliers[:, -1] == exactly([-9 * G / 7, 18 * G / 7])


def test_equal_constraints_share_their_load_and_say_so():
    ties = [Constraint(name=name, kind="two-sided") for name in "ab"]
    _, history, _ = run(linear([1], [-G], [0], [0], [[1], [1]], constraints=ties), 1)
    assert history.multipliers[:, -1] == exactly([G / 2] * 2)
    assert history.is_shared.all()


def test_a_constraint_that_engages_keeps_the_momentum():
    lodges = Constraint(name="C", kind="velocity", engages=lambda now: now.positions[0])
    law = linear([1, 9], [0, 0], [-1, 0], [10, 0], [[1, -1]], constraints=[lodges])
    _, history, events = run(law, 1)
    assert log(events) == [(exactly(0.1), "C", "lands")]
    assert history.velocities[:, -1] == exactly([1, 1])
    assert history.impact_loss[-1] == exactly(45)


def test_triggers_that_pile_up_end_the_run():
    bounce = Trigger(
        name="when",
        condition=lambda now: np.where(now.positions[0] <= 0, 1.0, -1.0),
        apply=lambda now: replace(now, velocities=-0.5 * now.velocities),
    )
    _, _, events = run(linear([1], [-G], [1], [0], [], triggers=[bounce]), 3)
    fall = math.sqrt(2 / G)
    assert [event.time for event in events[:3]] == exactly([fall, 2 * fall, 2.5 * fall])
    assert log(events)[-1] == (pytest.approx(3 * fall, abs=1e-5), PILE_UP, "stops")


@pytest.mark.parametrize("integrator", ["auto", "rk4", "verlet"])
def test_an_ending_is_located_with_any_integrator(integrator):
    foot = Ending(name="foot", condition=lambda now: -0.5 - now.positions[1])
    law = replace(block_on_slope(30, 0, 0), endings=[foot])
    assert log(run(law, 2, integrator)[2]) == [(exactly(math.sqrt(4 / G)), "foot", "stops")]


def test_friction_without_a_solution_names_the_parts():
    """A steep rod slides with its lower end in front, which is Painlevé's example."""
    lever = [0.5 * math.cos(1.1), 0.5 * math.sin(1.1)]
    law = linear(
        [1, 1, 1 / 12],
        [0, -G, 0],
        [0, 0, 0],
        [-1, 0, 0],
        [[0, 1, -lever[0]], [1, 0, lever[1]]],
        static=[2],
        constraints=[contact()],
        frictions=[Friction(name="f", contact=0)],
    )
    with pytest.raises(SetupError, match=r'at the start Coulomb.*"N" and "f"'):
        run(law, 1)
