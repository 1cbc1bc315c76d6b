"""The ropes and the rods, as rows of the solver's equations.

A row's speed is a sum of the bodies' velocities, each along one of its *pulls*, and of their spins,
each times one of its *levers*. Its multiplier acts on the bodies by the same pulls and levers.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._systems.mechanism.planar.layout import Layout
from sphinx_pendulum._systems.mechanism.planar.physics.coordinates import State
from sphinx_pendulum._systems.mechanism.planar.plane import Real, Vector, dot, tangent_line


class Row(NamedTuple):
    """One row at an instant, or at a batch of them."""

    pulls: Sequence[tuple[str, Vector]]
    bias: Real
    """The rate of its speed if no body accelerates."""
    levers: Sequence[tuple[str, float]]
    gap: Real

    def speed(self, state: State) -> Real:
        """Returns how fast its gap opens."""
        speed = 0.0
        for name, direction in self.pulls:
            speed = speed + dot(direction, state.velocities[name])
        for name, lever in self.levers:
            speed = speed + lever * state.spins[name]
        return speed


@dataclass(frozen=True)
class Stretch:
    """A rod, or the straight piece of a rope between two bodies."""

    first: str
    second: str
    radii: tuple[float, float]
    """The signed radius on which it bends at each of them."""
    start_direction: complex
    start_length: float

    @property
    def name(self) -> str:
        return f"{self.first}-{self.second}"

    def line(self, state: State) -> tuple[Vector, Real]:
        """Returns its direction and its length."""
        return tangent_line(state.centres[self.second] - state.centres[self.first], *self.radii)

    def swing(self, direction: Vector) -> Real:
        """Returns how far it has turned anticlockwise since the start, up to half a turn."""
        return np.angle(direction / self.start_direction)


@dataclass(frozen=True, eq=False)
class Tie:
    """A rod, or the part of a rope between its ends and its heavy pulleys. It has one tension."""

    part: Part
    stretches: Sequence[Stretch]
    levers: Sequence[tuple[str, float]] = ()
    """How much rope each heavy pulley at its ends pays out as it turns by one radian."""

    def row(self, state: State) -> Row:
        """Returns the row whose gap is the slack, and whose multiplier is the tension."""
        gap = sum(lever * state.turns[name] for name, lever in self.levers)
        bias = 0.0
        pulls = []
        for stretch in self.stretches:
            direction, length = stretch.line(state)
            gap = gap + (stretch.start_length - length)
            if unwound := stretch.radii[1] - stretch.radii[0]:
                gap = gap + unwound * stretch.swing(direction)
            velocity = state.velocities[stretch.second] - state.velocities[stretch.first]
            bias = bias - dot(1j * direction, velocity) ** 2 / length
            pulls += [(stretch.first, direction), (stretch.second, -direction)]
        return Row(pulls, bias, self.levers, gap)


def find_ties(layout: Layout) -> Iterator[Tie]:
    """Yields the parts of each rope in their order, and then the rods."""
    for rope in layout.ropes:
        stretches = []
        levers: list[tuple[str, float]] = []
        for names, radii in zip(pairwise(rope.names), pairwise(rope.radii), strict=True):
            stretches.append(_stretch(layout, names, radii))
            if radii[1] and layout.bodies[names[1]].inertia:
                yield Tie(rope.part, stretches, [*levers, (names[1], -radii[1])])
                stretches = []
                levers = [(names[1], radii[1])]
        yield Tie(rope.part, stretches, levers)
    for link in layout.links:
        if link.kind == "rod":
            yield Tie(link.part, [_stretch(layout, link.names, (0, 0))])


def _stretch(layout: Layout, names: Sequence[str], radii: tuple[float, float]) -> Stretch:
    first, second = names
    apart = layout.bodies[second].centre - layout.bodies[first].centre
    return Stretch(first, second, radii, *tangent_line(apart, *radii))
