"""A mechanism as arrays of points and of the links between them. All numbers are in SI."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._errors import SetupError, did_you_mean, first_few, quoted

STRING_STIFFNESS = 1000.0
"""The stiffness in N/m of a string for which the author gives none."""


class PointRow(NamedTuple):
    """One mass or anchor."""

    at: Array
    """Its place at the start."""
    v: Array
    """Its velocity at the start."""
    shake: Array
    """The amplitude with which an anchor is shaken."""
    frequency: float
    """The angular frequency of that shaking."""
    m: float
    """Its mass, which is 0 for an anchor."""
    radius: float
    """Its radius in a collision, or 0 if it is a point."""
    part: int
    """The index of the part that made it."""


class LinkRow(NamedTuple):
    """One rod, spring, string or damper."""

    a: int
    """The index of the point at its first end."""
    b: int
    """The index of the point at its second end."""
    kind: str
    k: float
    """Its stiffness, which is 0 for a rod or a damper."""
    length: float
    """Its length without tension."""
    damping: float
    """The force that resists its stretching, for each m/s."""
    snap: float
    """The length at which it breaks, or infinity."""
    part: int
    """The index of the part that made it."""


_VECTOR = (float, 3)
POINT = np.dtype(
    [
        ("at", _VECTOR),
        ("v", _VECTOR),
        ("shake", _VECTOR),
        ("frequency", float),
        ("m", float),
        ("radius", float),
        ("part", int),
    ]
)
"""The type of an array with the fields of ``PointRow``."""
LINK = np.dtype(
    [
        ("a", int),
        ("b", int),
        ("kind", "U6"),
        ("k", float),
        ("length", float),
        ("damping", float),
        ("snap", float),
        ("part", int),
    ]
)
"""The type of an array with the fields of ``LinkRow``."""

_EVERYDAY_GAPS = (1e-4, 2e4)
"""The least and the greatest distance, in metres, for which 1 m will do as a size."""

StructuredArray = Any
"""An array with named fields, whose types numpy's annotations cannot express."""


@dataclass(frozen=True, eq=False)
class Assembly:
    """The points and links that the parts of a mechanism make."""

    parts: Sequence[Part]
    names: Sequence[str]
    """The name of each point."""
    points: StructuredArray
    """The masses and anchors, with the fields of ``PointRow``."""
    links: StructuredArray
    """The rods, springs, strings and dampers, with the fields of ``LinkRow``."""
    floor: float | None
    """The height of the floor, if there is one."""
    labels: Mapping[int, Part]
    """The part that gives a point its label, by the point's index."""

    @property
    def walls(self) -> list[tuple[int, float, Part]]:
        """For each wall, the axis that it stands across, its place on that axis, and its part."""
        return [
            (axis, part.constants[key], part)
            for part in self.parts
            if part.kind == "wall"
            for axis, key in enumerate("xy")
            if part.has(key)
        ]

    @property
    def masses(self) -> list[int]:
        """The indices of the points that are not anchors."""
        return [int(index) for index in np.flatnonzero(self.points["m"])]

    @property
    def size(self) -> float:
        """The diagonal of the box around the mechanism at the start.

        A single point has 1 m, unless its distance from the floor or a wall is of another scale.
        """
        between_centres = np.linalg.norm(np.ptp(self.points["at"], axis=0))
        if diagonal := float(between_centres + 2 * self.points["radius"].max()):
            return diagonal
        at = self.points["at"][0]
        gaps = [abs(at[axis] - place) for axis, place, _ in self.walls]
        if self.floor is not None:
            gaps.append(abs(at[1] - self.floor))
        gap = float(max(gaps, default=0))
        return gap if gap and not _EVERYDAY_GAPS[0] <= gap <= _EVERYDAY_GAPS[1] else 1.0

    @property
    def has_contacts(self) -> bool:
        """Whether a mass can hit the floor, a wall or another mass."""
        has_barrier = self.floor is not None or bool(self.walls)
        return has_barrier or int(np.count_nonzero(self.points["radius"])) > 1

    def find_point(self, name: str) -> int:
        """Returns the index of the point with that name, or raises ``SetupError``."""
        if name not in self.names:
            raise unknown_point(name, self.names)
        return self.names.index(name)


def unknown_point(name: str, names: Sequence[str]) -> SetupError:
    """Returns the error for a name that none of the points has."""
    # Comparing the name with thousands of others would be slow.
    hint = did_you_mean(name, names[:500])
    known = first_few(names, 12) or "none"
    return SetupError(f"{quoted(name)} is not a mass or an anchor.{hint} Known: {known}.")
