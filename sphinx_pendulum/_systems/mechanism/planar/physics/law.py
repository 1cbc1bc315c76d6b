"""States the law of motion of a planar mechanism, in the records that the solver takes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._constraints.law import (
    ConstrainedLaw,
    Constraint,
    Ending,
    Friction,
    Instant,
    Status,
    Terms,
    Trigger,
)
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.planar.layout import Meeting
from sphinx_pendulum._systems.mechanism.planar.physics.applied import Push, strain, switching_times
from sphinx_pendulum._systems.mechanism.planar.physics.contact_rows import ContactRows
from sphinx_pendulum._systems.mechanism.planar.physics.contacts import Contact, find_contacts
from sphinx_pendulum._systems.mechanism.planar.physics.coordinates import Coordinates, State
from sphinx_pendulum._systems.mechanism.planar.physics.endings import Stop, find_stops
from sphinx_pendulum._systems.mechanism.planar.physics.surfaces import Rail, Seat
from sphinx_pendulum._systems.mechanism.planar.physics.ties import Row, Tie, find_ties
from sphinx_pendulum._systems.mechanism.planar.plane import Real, dot

MOST_CONTACTS = 300
"""The most faces, corners and rims that the parts can touch, summed over all parts."""

_CLOSED = (Status.HOLDS, Status.TOUCHES)


class PlanarLaw:
    """The equations of one setup. Its rows are the contacts, the ties and then the frictions."""

    def __init__(self, setup: Setup, duration: float) -> None:
        """Raises ``SetupError`` for a setup that is faulty or too large."""
        self.setup = setup
        self.duration = duration
        self.layout = layout = setup.layout
        self.coordinates = Coordinates(layout)
        self.contacts = find_contacts(layout)
        _check_count(self.contacts)
        self.ties = list(find_ties(layout))
        self._contact_rows = ContactRows(self.contacts, self.coordinates)
        self.rubbing: list[int] = self._contact_rows.rubbing.tolist()
        """The row of the contact at which each friction acts."""
        self.rails = [
            (row, contact.surface)
            for row, contact in enumerate(self.contacts)
            if isinstance(contact.surface, Rail)
        ]
        self.elastic_links = [link for link in layout.links if link.kind != "rod"]
        switches = switching_times(layout.pushes, duration)
        self.pushes = [Push(part, [0, *switches, duration]) for part in layout.pushes]
        self._ends_of_stages = np.array([*switches, duration])
        self.stops = find_stops(setup, self.contacts, self.ties)
        self.constraint_count = len(self.contacts) + len(self.ties)
        self._weights = np.zeros(self.coordinates.count)
        for name, body in layout.bodies.items():
            self.coordinates.add(self._weights, name, -1j * setup.g * body.mass)
        coefficients = [self.contacts[row].body.friction or (0, 0) for row in self.rubbing]
        self._static, self._kinetic = np.reshape(coefficients, (-1, 2)).T
        self._latest: tuple[Instant, State] | None = None

    def state_in(self, time: Real, vector: Array) -> State:
        """Returns the motion of the parts, from the vector that is integrated or from a batch."""
        count = self.coordinates.count
        extras = vector[2 * count : 2 * (count + len(self.rails)) + 1]
        return self.coordinates.state(time, vector[:count], vector[count : 2 * count], extras)

    def for_solver(self, velocities: Array, extras: Array) -> ConstrainedLaw:
        """Returns the law that starts with those velocities and those extras."""
        rails = [rail for _, rail in self.rails]
        has_strings = any(link.kind == "string" for link in self.elastic_links)
        of_seats = [size for rail in rails for size in (rail.curve.last - rail.curve.first, 1)]
        rows = self.constraint_count + len(self.rubbing)
        lengths = np.full(self.coordinates.count, self.layout.size)
        for name, index in self.coordinates.of_turns.items():
            lengths[index] /= self.layout.bodies[name].radius
        speeds = lengths / self.layout.size * self.typical_speed(velocities)
        switch = Trigger(name="", condition=self._time_past_switch, apply=self._in_next_stage)
        return ConstrainedLaw(
            positions=self.coordinates.start.tolist(),
            velocities=velocities.tolist(),
            extras=extras.tolist(),
            sizes=[*lengths, *speeds, *of_seats, 1],
            terms=self.terms,
            inertias=self.coordinates.inertias.tolist(),
            constraints=list(self._constraints()),
            frictions=list(self._frictions()),
            triggers=[switch] if len(self._ends_of_stages) > 1 else [],
            endings=[self._ending(stop) for stop in self.stops],
            refreshed_extras=self._present_seats if rails else None,
            has_constant_forces=self._has_constant_forces,
            cost=60 + rows / 2 + 15 * (len(self.ties) + len(self.elastic_links)) + 80 * len(rails),
            is_rough=has_strings,
        )

    def typical_speed(self, velocities: Array) -> float:
        """Returns about the speed that the parts can reach from a start with those velocities."""
        coordinates = self.coordinates
        size = self.layout.size
        state = coordinates.state(0.0, coordinates.start, velocities)
        energy = sum(strain(link, state).energy for link in self.elastic_links)
        energy += sum(push.greatest for push in self.pushes) * size
        mass = sum(body.mass for body in self.layout.bodies.values() if body.moves)
        speeds = [abs(velocity) for velocity in state.velocities.values()]
        speeds += [
            abs(spin) * self.layout.bodies[name].radius for name, spin in state.spins.items()
        ]
        gained = math.sqrt(2 * self.setup.g * size + 2 * energy / mass)
        return float(max(*speeds, gained, size / self.duration))

    def _has_constant_forces(self, statuses: Sequence[Status]) -> bool:
        """Returns whether only weights, steady pushes and flat faces act with those statuses."""
        if self.elastic_links or self.setup.drag or self.coordinates.shakes:
            return False
        is_flat = [contact.is_flat for contact in self.contacts] + [False] * len(self.ties)
        return not any(push.changes for push in self.pushes) and all(
            flat or not status.is_still for flat, status in zip(is_flat, statuses, strict=False)
        )

    def _constraints(self) -> Iterator[Constraint]:
        for contact in self.contacts:
            yield Constraint(
                name=f"{contact.owner}.normal",
                kind="one-sided",
                bounce=self.setup.bounce,
                place=contact.body.part.line.place,
            )
        for tie in self.ties:
            yield Constraint(
                name=_tension_name(tie),
                kind="two-sided" if tie.part.kind == "rod" else "one-sided",
                place=tie.part.line.place,
            )

    def _frictions(self) -> Iterator[Friction]:
        for row in self.rubbing:
            contact = self.contacts[row]
            yield Friction(
                name=f"{contact.owner}.friction",
                contact=row,
                never_slips=contact.never_slips,
                place=contact.body.part.line.place,
            )

    def _time_past_switch(self, instant: Instant) -> Real:
        """Returns the time since the pushes should have switched, which is negative before that."""
        stage = instant.extras[-1].astype(int)
        is_last = stage == len(self._ends_of_stages) - 1
        return np.where(is_last, -self.duration, instant.time - self._ends_of_stages[stage])

    def _in_next_stage(self, instant: Instant) -> Instant:
        return replace(instant, extras=np.append(instant.extras[:-1], instant.extras[-1] + 1))

    def _ending(self, stop: Stop) -> Ending:
        place = self.layout.bodies[stop.meeting.part].part.line.place
        condition = partial(self._excess, stop)
        return Ending(name=_ending_name(stop.meeting), condition=condition, place=place)

    def _excess(self, stop: Stop, instant: Instant) -> Real:
        # All endings are asked about the same instants, one after the other.
        if not self._latest or self._latest[0] is not instant:
            self._latest = (instant, self._state(instant))
        return stop.excess(self._latest[1])

    def _state(self, instant: Instant) -> State:
        return self.coordinates.state(
            instant.time, instant.positions, instant.velocities, instant.extras
        )

    def terms(self, instant: Instant) -> Terms:
        """Returns the terms of the equations of motion."""
        batch = instant.batch_shape
        state = self._state(instant)
        are_closed = [status in _CLOSED for status in instant.statuses[: len(self.contacts)]]
        count = self.constraint_count
        row_count = count + len(self.rubbing)
        jacobian = np.zeros((row_count, self.coordinates.count, *batch))
        speeds, biases = np.empty((2, row_count, *batch))
        gaps = np.empty((count, *batch))
        reaches = np.full_like(gaps, math.inf)
        if self.contacts:
            of_contacts = slice(len(self.contacts))
            touches = self._contact_rows.touches(instant, state, are_closed)
            gaps[of_contacts] = touches.gap.T
            reaches[of_contacts] = touches.reach.T
            blocks = self._contact_rows.terms(instant, touches)
            for rows, block in zip((of_contacts, slice(count, None)), blocks, strict=True):
                jacobian[rows] = block.jacobian.transpose(1, 2, 0) if batch else block.jacobian
                speeds[rows] = block.speeds.T
                biases[rows] = block.biases.T
        for number, tie in enumerate(self.ties, len(self.contacts)):
            row = tie.row(state)
            gaps[number] = row.gap
            speeds[number] = row.speed(state)
            biases[number] = row.bias + self._shaking_bias(row, state)
            for name, direction in row.pulls:
                self.coordinates.add(jacobian[number], name, direction)
            for name, lever in row.levers:
                jacobian[number, self.coordinates.of_turns[name]] += lever
        forcing, power_in, power_out = self._forcing(state, batch)
        return Terms(
            forcing=forcing,
            jacobian=jacobian,
            speeds=speeds,
            biases=biases,
            gaps=gaps,
            reaches=reaches,
            static=self._static,
            kinetic=self._kinetic,
            power_in=power_in,
            power_out=power_out,
            extra_rates=self._rates_on_tracks(state, are_closed, batch) if self.rails else None,
        )

    def _shaking_bias(self, row: Row, state: State) -> Real:
        """Returns what the acceleration of shaken anchors adds to the rate of a row's speed."""
        coordinates = self.coordinates
        return sum(
            dot(direction, coordinates.shaking(name, state.time))
            for name, direction in row.pulls
            if name in coordinates.shakes
        )

    def _forcing(self, state: State, batch: tuple[int, ...]) -> tuple[Array, Real, Real]:
        """Returns the forces that no row exerts, and the power that they add and take."""
        coordinates = self.coordinates
        forcing = np.multiply.outer(self._weights, np.ones(batch))
        power_in = 0.0
        power_out = 0.0
        for link in self.elastic_links:
            direction, tension, _, loss_rate = strain(link, state)
            power_out = power_out + loss_rate
            for name, force in zip(
                link.names, (tension * direction, -tension * direction), strict=True
            ):
                coordinates.add(forcing, name, force)
                if name in coordinates.shakes:
                    power_in = power_in - dot(force, state.velocities[name])
        for push in self.pushes:
            force = push.force(state.time, state.stage)
            coordinates.add(forcing, push.target, force)
            power_in = power_in + dot(force, state.velocities[push.target])
        for name in self.dragged:
            velocity = state.velocities[name]
            coordinates.add(forcing, name, -self.setup.drag * velocity)
            power_out = power_out + self.setup.drag * dot(velocity, velocity)
        return forcing, power_in, power_out

    @property
    def dragged(self) -> list[str]:
        """The names of the bodies on which the option ``drag`` acts."""
        return [body.name for body in self.layout.free_bodies] if self.setup.drag else []

    def _rates_on_tracks(
        self, state: State, are_closed: Sequence[bool], batch: tuple[int, ...]
    ) -> Array:
        """Returns the rates of the extras. Only the s of a closed contact has one."""
        rates = np.zeros((2 * len(self.rails) + 1, *batch))
        for row, rail in self.rails:
            if are_closed[row]:
                velocity = state.velocities[self.contacts[row].body.name]
                rates[2 * rail.number] = rail.rate(velocity, state.seats[rail.number])
        return rates

    def _present_seats(self, instant: Instant) -> Array:
        """Returns the extras, with a new seat for a part that has landed or passed a joint."""
        state = self._state(instant)
        seats = list(state.seats)
        for row, rail in self.rails:
            centre = state.centres[self.contacts[row].body.name]
            seat = seats[rail.number]
            if instant.statuses[row] in _CLOSED:
                s = rail.curve.foot(centre, *seat)
                seats[rail.number] = Seat(s, rail.curve.piece_of(s))
                continue
            touch = rail.touch_in_flight(centre, seat)
            if max(abs(touch.gap), -touch.reach) < 1e-7 * self.layout.size:
                seats[rail.number] = rail.seat_in_flight(centre, seat)
        return np.append(seats, state.stage)


def _check_count(contacts: Sequence[Contact]) -> None:
    if len(contacts) > MOST_CONTACTS:
        raise contacts[MOST_CONTACTS].body.part.line.mistake(
            f"the parts could touch each other in {len(contacts)} places, and the limit is"
            f" {MOST_CONTACTS}. Use fewer wheels, masses or surfaces."
        )


def _tension_name(tie: Tie) -> str:
    """Returns the name of a rod or a part of a rope in the log of events."""
    return f"{tie.stretches[0].name}.tension"


def _ending_name(meeting: Meeting) -> str:
    if meeting.kind == "falls":
        return f"{meeting.part} falls past everything"
    verb = {
        "end": "reaches the end of",
        "pulley": "reaches",
        "hit": "hits",
        "far": "goes far along",
        "off": "takes its rope off",
    }[meeting.kind]
    return f"{meeting.part} {verb} {meeting.other}"


def meetings(law: PlanarLaw) -> dict[str, Meeting]:
    """Returns what each name that the log of a run may hold stands for."""
    by_name = {}
    # A surface takes precedence over the sides of the same body.
    for contact in sorted(law.contacts, key=lambda contact: contact.is_support):
        names = (contact.body.name, contact.other)
        meeting = Meeting("surface" if contact.is_support else "side", *names)
        by_name[f"{contact.owner}.normal"] = meeting
        by_name[f"{contact.owner}.friction"] = meeting
    for tie in law.ties:
        ends = (tie.stretches[0].first, tie.stretches[-1].second)
        by_name[_tension_name(tie)] = Meeting("rod" if tie.part.kind == "rod" else "rope", *ends)
    for stop in law.stops:
        by_name[_ending_name(stop.meeting)] = stop.meeting
    return by_name
