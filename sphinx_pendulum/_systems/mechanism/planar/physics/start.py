"""Finds the velocities with which a planar mechanism starts, and what is impossible about that."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import Problem, SetupError, listed
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem
from sphinx_pendulum._systems.mechanism.language.limits import MOST_PROBLEMS
from sphinx_pendulum._systems.mechanism.planar.layout import FLOOR, Body, Layout, Meeting
from sphinx_pendulum._systems.mechanism.planar.physics.contacts import (
    ROUNDING,
    Contact,
    girth,
    is_round,
    polygons,
)
from sphinx_pendulum._systems.mechanism.planar.physics.coordinates import State
from sphinx_pendulum._systems.mechanism.planar.physics.endings import distance_from
from sphinx_pendulum._systems.mechanism.planar.physics.law import PlanarLaw
from sphinx_pendulum._systems.mechanism.planar.physics.surfaces import Rail
from sphinx_pendulum._systems.mechanism.planar.physics.ties import Tie
from sphinx_pendulum._systems.mechanism.planar.plane import as_vector, dot

_TYPING = 1e-3
"""Typed speeds that conflict by less than this share are taken to be rounded."""


class _Freedom(NamedTuple):
    """A starting speed that the author has left open."""

    name: str
    """The name of its body."""
    key: str
    """It is ``speed`` along the surface, ``x`` or ``y`` for a velocity, or ``rim`` for a spin."""


def extras(law: PlanarLaw) -> Array:
    """Returns the numbers of the seat at which each contact with a track starts, and stage 0."""
    numbers = []
    for row, rail in law.rails:
        body = law.contacts[row].body
        is_on_it = body.surface == law.contacts[row].other
        s = body.along if is_on_it else rail.curve.nearest(body.centre)
        numbers += [s, rail.curve.piece_of(s)]
    return np.array([*numbers, 0], dtype=float)


def check_places(law: PlanarLaw) -> None:
    """Raises ``SetupError`` if parts start inside each other, or do not fit their tracks."""
    layout = law.layout
    state = _state(law, np.zeros(law.coordinates.count))
    overlaps = [stop.meeting for stop in law.stops if stop.excess(state) >= 0]
    overlaps += _overlaps(law, state)
    by_pair = {frozenset((meeting.part, meeting.other)): meeting for meeting in overlaps}
    problems = [_overlap_problem(meeting, layout) for meeting in by_pair.values()]
    problems += filter(None, (_tight_bend(law.contacts[row], rail) for row, rail in law.rails))
    if problems:
        raise SetupError(*list(dict.fromkeys(problems))[:MOST_PROBLEMS])


def check_room(law: PlanarLaw, problem: InitialValueProblem) -> None:
    """Raises ``SetupError`` if a block starts at the end of its surface, and moves beyond it."""
    count = law.coordinates.count
    start = np.array(problem.start)
    step = 1e-4 * law.layout.size / law.typical_speed(start[count : 2 * count])
    halfway = start + step / 2 * problem.rates(0.0, start)[0]
    soon = start + step * problem.rates(step / 2, halfway)[0]
    state = law.state_in(step, soon)
    for meeting, excess in law.stops:
        if meeting.kind == "end" and excess(state) >= 0:
            raise law.layout.bodies[meeting.part].part.line.mistake(
                f"{meeting.part} starts at the end of {meeting.other} and moves beyond it, so the"
                " run would end at once. Change its along, or give it a speed the other way."
            )


def _state(law: PlanarLaw, velocities: Array) -> State:
    return law.coordinates.state(0.0, law.coordinates.start, velocities, extras(law))


def _overlaps(law: PlanarLaw, state: State) -> Iterator[Meeting]:
    """Yields the pairs that overlap, apart from those that would end the run."""
    layout = law.layout
    depth = 0.1 * ROUNDING * layout.size
    solids = polygons(layout)
    for contact in law.contacts:
        body = contact.body
        other = layout.bodies.get(contact.other)
        if other in solids and is_round(body, layout):
            gap = distance_from(other.corners, body.centre - other.centre) - body.clearance
        elif isinstance(contact.surface, Rail):
            touch = contact.touch(state, is_closed=False)
            is_beside = touch.reach > -depth and body.surface != contact.other
            gap = abs(touch.gap + body.clearance) - body.clearance if is_beside else 0
        else:
            gap = contact.touch(state, is_closed=False).gap
        if gap < -depth:
            yield Meeting("hit", body.name, contact.other)
    for index, body in enumerate(solids):
        lowest = min((body.centre + corner).imag for corner in body.corners)
        if layout.floor and lowest < layout.floor.position - ROUNDING * layout.size:
            yield Meeting("hit", body.name, FLOOR)
        for other in solids[:index]:
            needed = (girth(body) + girth(other)) * (1 - ROUNDING)
            is_in_line = body.kind == other.kind == "block" and body.surface == other.surface != ""
            if is_in_line and abs(body.along - other.along) < needed:
                yield Meeting("hit", body.name, other.name)


def _overlap_problem(meeting: Meeting, layout: Layout) -> Problem:
    """Returns the error for a part that starts inside another, with the key that moves it."""
    body = layout.bodies[meeting.part]
    other = layout.bodies.get(meeting.other)
    barriers = {barrier.name for barrier in layout.barriers}
    obstacle = f"the {meeting.other}" if meeting.other in barriers else meeting.other
    keys = {"on": "along", "below": "drop", "from": "length"}
    key = next((keys[way] for way in keys if body.part.has(way)), "at")
    remedy = f"Change its {key}, or make it smaller."
    if other and body.surface and body.surface == other.surface and other.kind != "pulley":
        remedy = f"Give them values of along that are {girth(body) + girth(other):.6g} m apart."
        if body.surface in layout.tracks:
            remedy = "Give them values of along that are farther apart."
    elif other and body.part.constants.get("below", "") == other.part.constants.get("below"):
        remedy = "Name both in one rope, over a pulley that is wider than they are."
    elif meeting.other == FLOOR and not body.part.has("on"):
        remedy = f"Change its {key}, or lower the floor, as in: floor y=-1"
    text = f"{body.name} starts inside {obstacle}. {remedy}"
    if meeting.kind == "end":
        text = f"{body.name} starts beyond the end of {obstacle}. Change its along."
    return Problem(text, place=body.part.line.place)


def _tight_bend(contact: Contact, rail: Rail) -> Problem | None:
    """Returns the error for a part that would touch a track on both sides of a bend."""
    curve = rail.curve
    tightest = int(curve.curvatures.argmax())
    if curve.curvatures[tightest] * rail.radius < 0.999:
        return None
    return Problem(
        f"{contact.body.name} is too large for {contact.other}, which bends with a radius of"
        f" {1 / curve.curvatures[tightest]:.3g} m at {curve.letter} = {curve.values[tightest]:.3g}."
        " Make the part smaller, or the bend wider.",
        place=contact.body.part.line.place,
    )


def starting_velocities(law: PlanarLaw) -> Array:
    """Returns the velocities that were typed, with those that the ropes and rods imply.

    Of all that keep these taut, they have the least kinetic energy. What carries other parts stays
    at rest if it can.
    """
    layout = law.layout
    freedoms = list(_freedoms(layout))
    carriers = {body.surface for body in layout.bodies.values()}
    of_riders = [freedom for freedom in freedoms if freedom.name not in carriers]
    typed = _velocities(law, {})
    tolerance = _TYPING * max(map(abs, _state(law, typed).velocities.values()))
    velocities = _keeping_taut(law, of_riders, law.ties)
    if np.abs(_slackening(law, velocities, law.ties)).max(initial=0) > ROUNDING * tolerance:
        velocities = _keeping_taut(law, freedoms, law.ties)
    # Typed speeds may let a rope go slack. Then they must not set anything else in motion.
    rates = _slackening(law, velocities, law.ties)
    taut = [
        tie
        for tie, rate in zip(law.ties, rates, strict=True)
        if rate <= tolerance or tie.part.kind == "rod"
    ]
    if len(taut) < len(law.ties):
        velocities = _keeping_taut(law, freedoms, taut)
    problems = [*_conflicts(law, velocities, tolerance)]
    if problems:
        raise SetupError(*dict.fromkeys(problems))
    return velocities


def _freedoms(layout: Layout) -> Iterator[_Freedom]:
    for name, body in layout.bodies.items():
        if body.kind == "pulley" and body.inertia:
            yield _Freedom(name, "rim")
        is_typed = body.part.has("v") or body.part.has("speed")
        if not body.is_free or is_typed or (_rolls(body) and body.part.has("omega")):
            continue
        for key in ("speed",) if body.surface else ("x", "y"):
            yield _Freedom(name, key)


def _rolls(body: Body) -> bool:
    """Returns whether a body is a wheel that starts on a surface and cannot slip."""
    return body.kind == "wheel" and bool(body.surface) and not body.friction


def _velocities(law: PlanarLaw, chosen: Mapping[_Freedom, float]) -> Array:
    """Returns the rate of each coordinate. The freedoms that are not ``chosen`` are 0."""
    layout = law.layout

    def velocity_of(name: str) -> complex:
        body = layout.bodies.get(name)
        if not body or not body.is_free:
            return 0j
        keys = body.part.constants
        if "v" in keys:
            return as_vector(keys["v"])
        if not body.surface:
            return complex(chosen.get(_Freedom(name, "x"), 0), chosen.get(_Freedom(name, "y"), 0))
        speed = chosen.get(_Freedom(name, "speed"), 0)
        if _rolls(body) and "omega" in keys:
            speed = -keys["omega"] * body.radius
        tangent = layout.tangent(body, body.along)
        return complex(velocity_of(body.surface) + keys.get("speed", speed) * tangent)

    velocities = np.zeros(law.coordinates.count)
    for body in layout.free_bodies:
        law.coordinates.add(velocities, body.name, velocity_of(body.name))
    for name, index in law.coordinates.of_turns.items():
        body = layout.bodies[name]
        rim_speed = chosen.get(_Freedom(name, "rim"), 0)
        if body.kind == "wheel" and body.surface:
            relative = velocity_of(name) - velocity_of(body.surface)
            rim_speed = -dot(layout.tangent(body, body.along), relative)
        velocities[index] = body.part.constants.get("omega", rim_speed / body.radius)
    return velocities


def _slackening(law: PlanarLaw, velocities: Array, ties: Sequence[Tie]) -> Array:
    """Returns how fast each of those ropes and rods would go slack."""
    state = law.coordinates.state(0.0, law.coordinates.start, velocities)
    return np.array([tie.row(state).speed(state) for tie in ties])


def _keeping_taut(law: PlanarLaw, freedoms: Sequence[_Freedom], ties: Sequence[Tie]) -> Array:
    """Returns the velocities in which those freedoms keep those ties as nearly taut as they can."""
    typed = _velocities(law, {})
    rates = _slackening(law, typed, ties)
    if not rates.any() or not freedoms:
        return typed
    speed = float(np.abs(rates).max())
    masses = [law.layout.bodies[freedom.name].mass for freedom in freedoms]
    # Each freedom is tried with the same kinetic energy.
    trials = np.array([speed * math.sqrt(min(masses) / mass) for mass in masses])
    effects = [
        _slackening(law, _velocities(law, {freedom: trial}), ties) - rates
        for freedom, trial in zip(freedoms, trials, strict=True)
    ]
    matrix = np.transpose(effects)
    matrix[np.abs(matrix) < 1e-12 * trials] = 0
    shares = np.linalg.lstsq(matrix, -rates, rcond=1e-12)[0]
    return _velocities(law, dict(zip(freedoms, shares * trials, strict=True)))


def _conflicts(law: PlanarLaw, velocities: Array, tolerance: float) -> Iterator[Problem]:
    """Yields an error for each typed speed that a rope, a rod or a surface does not allow."""
    layout = law.layout
    state = _state(law, velocities)
    for tie, rate in zip(law.ties, _slackening(law, velocities, law.ties), strict=True):
        if rate < -tolerance or (rate > tolerance and tie.part.kind == "rod"):
            yield Problem(
                f"the starting speeds of {listed(dict.fromkeys(tie.part.names))} would change the"
                f" length of this {tie.part.kind}. Give the speed of only one part, in a direction"
                f" that the {tie.part.kind} allows, and the others follow.",
                place=tie.part.line.place,
            )
    for body in layout.free_bodies:
        if not body.surface:
            continue
        velocity = state.velocities[body.name] - state.velocities[body.surface]
        relative = velocity / layout.tangent(body, body.along)
        if body.part.has("on") and relative.imag < -tolerance:
            text = f"v points into its surface. Write speed={relative.real:.6g} instead."
            yield Problem(text, place=body.part.line.place)
        is_gripping = _rolls(body) and abs(relative.imag) <= tolerance
        if is_gripping and abs(relative.real + state.spins[body.name] * body.radius) > tolerance:
            yield Problem(
                f"omega: with no friction key, {body.name} never slips, and at this speed it turns"
                f" at {-relative.real / body.radius + 0:.6g} rad/s. Remove omega, or give it a mu.",
                place=body.part.line.place,
            )
