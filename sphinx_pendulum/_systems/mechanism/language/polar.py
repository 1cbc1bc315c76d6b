"""Finds the places of points that are given by ``from``, ``length`` and ``angle``."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._errors import did_you_mean, quoted
from sphinx_pendulum._systems.mechanism.language.grammar import POLAR_KEYS

_POINT_KINDS = ("mass", "anchor")

_Places = dict[str, tuple[float, ...]]
"""The coordinates of each point that has been placed, by its name."""


def with_places(parts: Sequence[Part]) -> tuple[Part, ...]:
    """Returns the same parts, with ``at`` in place of those three keys."""
    # Of two points with one name the first counts here. The second is refused later.
    points = {part.names[0]: part for part in reversed(parts) if part.kind in _POINT_KINDS}
    places = {name: point.constants["at"] for name, point in points.items() if point.has("at")}
    placed_parts = []
    for part in parts:
        if part.kind in _POINT_KINDS and any(map(part.has, POLAR_KEYS)):
            part = _placed(part, points, places)
        placed_parts.append(part)
    return tuple(placed_parts)


def polar_offset(part: Part) -> complex:
    """Returns the vector x + iy that a part's ``length`` and its ``angle`` from below give."""
    length = part.constants.get("length", 0)
    angle = part.constants.get("angle", 0)
    # The sine and cosine are rounded, so that 90° gives a height of exactly 0.
    return complex(length * round(math.sin(angle), 15), -length * round(math.cos(angle), 15))


def _placed(part: Part, points: Mapping[str, Part], places: _Places) -> Part:
    """Returns the point with its ``at``. Adds it, and those that it hangs from, to ``places``."""
    if part.has("at") or not (part.has("from") and part.has("length")):
        raise part.line.mistake("give either at, or from with a length and an angle.")
    for point in reversed(_path_to_placed_point(part, points, places)):
        x, y, *z = places[point.constants["from"]]
        offset = polar_offset(point)
        places[point.names[0]] = (x + offset.real, y + offset.imag, *z)
    constants = {key: value for key, value in part.constants.items() if key not in POLAR_KEYS}
    constants["at"] = places[part.names[0]]
    return replace(part, constants=dict(sorted(constants.items())))


def _path_to_placed_point(part: Part, points: Mapping[str, Part], places: _Places) -> list[Part]:
    """Returns the part, the point that it hangs from, and so on, while those have no place."""
    path = [part]
    origin = part.constants["from"]
    while origin not in places:
        if origin not in points:
            hint = did_you_mean(origin, points)
            raise path[-1].line.mistake(f"from: {quoted(origin)} is not a mass or an anchor.{hint}")
        if points[origin] in path:
            raise part.line.mistake("from goes round in a circle. Give one of the points an at.")
        path.append(points[origin])
        origin = points[origin].constants["from"]
    return path
