"""The records of a force on one part, and of a link with the parts on which it pulls."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._body.parts import LINK_KINDS, Part
from sphinx_pendulum._model.forces import ForceKind
from sphinx_pendulum._numerics.trajectory import Array
from sphinx_pendulum._systems.dynamics.physics.forces.kinematics import (
    TOLERANCE,
    Flags,
    Kinematics,
    Point,
    product,
    sizes,
    unit_vectors,
    usually,
)

_ON_THE_RIM = 1e-3
"""A string leaves a pulley if its end is within this share of the radius from the rim."""


@dataclass(frozen=True, eq=False)
class Load:
    """One force on one part."""

    name: str
    kind: ForceKind
    on: Point
    force: Array
    at: Array
    couple: Array | float = 0.0
    """A torque that comes with the force, divided by the part's size. No arrow shows it."""
    source: str = ""
    symbol: str = ""
    is_shared: Flags | bool = False
    is_sum: bool = False
    also_known_as: tuple[str, ...] = ()

    @property
    def wrench(self) -> Array:
        wrench = product(self.on.wrench_matrix(self.at), self.force)
        wrench[:, 3] += self.couple
        return wrench


@dataclass(frozen=True, eq=False)
class End:
    """Where a link pulls on a part."""

    on: Point
    at: Array
    direction: Array
    """The force there for each unit of tension. It is 0 while a string is slack."""

    @property
    def wrench(self) -> Array:
        return product(self.on.wrench_matrix(self.at), self.direction)


@dataclass(frozen=True, eq=False)
class Link:
    """A rod, a string, a spring or a damper."""

    part: Part
    span: Array
    """The vector from its first end to its second."""
    ends: list[End]
    """An end that is tied to no moving part is left out."""

    @property
    def name(self) -> str:
        """The name of its variable."""
        return f"{'-'.join(self.part.names)}.tension"

    @property
    def other_names(self) -> tuple[str, ...]:
        return (f"{'-'.join(reversed(self.part.names))}.tension",)


def links_of(kinematics: Kinematics) -> list[Link]:
    """Returns the links of a law, without those that are only drawn on one rigid body."""
    links = []
    for part in kinematics.law.of_kind(*LINK_KINDS):
        first, second = (kinematics.points[name] for name in part.names)
        if part.kind == "rod" and any(
            body.turns and all(kinematics.is_fixed_to(end, body) for end in (first, second))
            for body in kinematics.parts
        ):
            continue
        if part.kind == "rod" and not kinematics.pivots_of_tops.keys().isdisjoint((first, second)):
            continue
        span = second.place - first.place
        direction = unit_vectors(span)
        if part.kind == "string" and part.has("length"):
            length = kinematics.values.over_time(part.tree("length"))
            direction = direction * (sizes(span) >= (1 - _ON_THE_RIM) * length)[:, None]
        ends = []
        for point, pull in ((first, direction), (second, -direction)):
            if host := _host(kinematics, point, pull):
                ends.append(End(host, point.place, pull))
        links.append(Link(part, span, ends))
    return links


def _host(kinematics: Kinematics, end: Point, pull: Array) -> Point | None:
    """Returns the part that a link's end is, or is fixed to, or on whose rim it lies."""
    if end in kinematics.parts:
        return end
    for part in kinematics.parts:
        is_near = sizes(end.place - part.place).max() <= (1 + _ON_THE_RIM) * part.size
        if end.moves and is_near and kinematics.is_fixed_to(end, part):
            return part
        if part.is_round and _is_tangent(kinematics, part, end.place, pull):
            return part
    return None


def _is_tangent(kinematics: Kinematics, disc: Point, at: Array, pull: Array) -> bool:
    radius = kinematics.typed_size(disc)
    spoke = at - kinematics.middle(disc)
    is_on_rim = np.abs(sizes(spoke) - radius) <= _ON_THE_RIM * radius
    return usually(is_on_rim & (np.abs(np.sum(spoke * pull, axis=1)) <= TOLERANCE * radius))
