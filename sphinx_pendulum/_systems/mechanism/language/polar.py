"""Finds the places of points that are given by ``from``, ``length`` and ``angle``."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from sphinx_pendulum._errors import did_you_mean, quoted
from sphinx_pendulum._systems.mechanism.language.grammar import POLAR_KEYS, Part


def with_places(parts: Sequence[Part]) -> tuple[Part, ...]:
    """The same parts, with ``at`` in place of those three keys."""
    points = {part.names[0]: part for part in reversed(parts) if part.kind in ("mass", "anchor")}
    places = {name: part.get("at") for name, part in points.items() if part.get("at")}

    def placed(part: Part) -> Part:
        keys = dict(part.keys)
        if part.kind not in ("mass", "anchor") or not keys.keys() & POLAR_KEYS:
            return part
        if "at" in keys or not {"from", "length"} <= keys.keys():
            raise part.line.mistake("give either at, or from with a length and an angle.")
        chain = [part]
        while (origin := chain[-1].get("from")) not in places:
            if origin not in points:
                hint = did_you_mean(str(origin), points)
                raise chain[-1].line.mistake(
                    f"from: {quoted(str(origin))} is not a mass or an anchor.{hint}"
                )
            if points[origin] in chain:
                raise part.line.mistake(
                    "from goes round in a circle. Give one of the points an at."
                )
            chain.append(points[origin])
        for one in reversed(chain):
            x, y, *z = places[one.get("from")]
            length, angle = one.get("length", 0), one.get("angle", 0)
            # Rounded, so that 90° gives a height of exactly 0.
            across, down = (length * round(wave(angle), 15) for wave in (math.sin, math.cos))
            places[one.names[0]] = (x + across, y - down, *z)
        kept = {key: value for key, value in keys.items() if key not in POLAR_KEYS}
        return replace(part, keys=tuple(sorted((kept | {"at": places[part.names[0]]}).items())))

    return tuple(map(placed, parts))
