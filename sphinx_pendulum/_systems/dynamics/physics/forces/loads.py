"""The records of a force on one part, and of a link with the parts on which it pulls."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple, cast

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._body.parts import LINK_KINDS, Part
from sphinx_pendulum._model.forces import Force, ForceKind
from sphinx_pendulum._systems.dynamics.physics.forces.kinematics import (
    TOLERANCE,
    Kinematics,
    Point,
    product,
    sizes,
    unit_vectors,
    usually,
)

_ON_THE_RIM = 1e-3
"""A string leaves a pulley if its end is within this share of the radius from the rim."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Load(Force):
    """A force with the part that it acts on. Only its ``wrench`` has time as its first axis."""

    on: Point
    at: Array
    wrench: Array


class UnitLoad(NamedTuple):
    """What one unit of a tension, a multiplier or a generalised force does to one part."""

    on: Point
    force: Array
    at: Array
    couple: Array | float = 0.0
    """A torque that comes with the force, divided by the part's size. No arrow shows it."""

    @property
    def wrench(self) -> Array:
        """The force with its whole torque about the part's centre."""
        wrench = product(self.on.wrench_matrix(self.at), self.force)
        wrench[:, 3] += self.couple
        return wrench

    def load(self, name: str, kind: ForceKind, amount: Array | float = 1.0, **fields: Any) -> Load:
        """Returns the load for so many units. The ``fields`` are further ones of a ``Force``."""
        wrench = (self.wrench.T * amount).T
        vector = self.force.T * amount
        return Load(
            name=name, kind=kind, vector=vector, at=self.at.T, on=self.on, wrench=wrench, **fields
        )


@dataclass(frozen=True, eq=False)
class Link:
    """A rod, a string, a spring or a damper."""

    part: Part
    span: Array
    """The vector from its first end to its second."""
    ends: list[UnitLoad]
    """The pull at each end that is tied to a moving part. It is 0 while a string is slack."""

    @property
    def kind(self) -> ForceKind:
        """The word that begins its line, which is also the kind of its force."""
        return cast(ForceKind, self.part.kind)

    @property
    def name(self) -> str:
        """The name of its variable."""
        return f"{'-'.join(self.part.names)}.tension"

    @property
    def reversed_name(self) -> str:
        """The same with the ends in the other order."""
        return f"{'-'.join(reversed(self.part.names))}.tension"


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
                ends.append(UnitLoad(host, pull, point.place))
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
