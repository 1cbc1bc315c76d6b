"""Finds the place of each body of a planar mechanism, from what it stands on or hangs from."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sphinx_pendulum._body.parts import LINK_KINDS, Part
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.tree import Node
from sphinx_pendulum._systems.mechanism.language.polar import polar_offset
from sphinx_pendulum._systems.mechanism.planar.language import defaults
from sphinx_pendulum._systems.mechanism.planar.language.checks import (
    BODY_KINDS,
    LOOSE_KINDS,
    PLACING_KEYS,
    is_hanging,
)
from sphinx_pendulum._systems.mechanism.planar.layout import FLOOR, Body, Track
from sphinx_pendulum._systems.mechanism.planar.plane import as_vector, dot

_ROUNDING = 1e-9
"""Two places are the same if they differ by this share of a part's size."""


def number(tree: Node) -> float:
    """Returns the value of a formula that has no names."""
    return float(evaluate(tree, lambda _: math.nan))


class Placer:
    """Places the bodies, each as soon as those that it depends on have their places."""

    def __init__(
        self, parts: Sequence[Part], tracks: Mapping[str, Track], floor: float | None
    ) -> None:
        """``floor`` is the height of the floor, if there is one."""
        self._parts = parts
        self._named = {part.name: part for part in parts if part.kind in BODY_KINDS}
        self._ropes = [part.names for part in parts if part.kind == "rope"]
        self._tracks = tracks
        self._floor = floor
        self._ground = floor or 0.0
        self._placed: dict[str, Body] = {}

    def bodies(self) -> dict[str, Body]:
        """Returns all bodies in the order of their lines, or raises ``SetupError``."""
        while waiting := [part for name, part in self._named.items() if name not in self._placed]:
            ready = next(filter(None, map(self._by_own_keys, waiting)), None)
            body = ready or self._by_rope(waiting)
            self._placed[body.name] = body
        return {name: self._placed[name] for name in self._named}

    def hangs_from_axle(self, part: Part) -> bool:
        """Returns whether a part is below a pulley to which no rope leads from it."""
        pulley = part.constants.get("below")
        return bool(pulley) and all(other != pulley for *_, other in self._beside(part.name))

    def _by_own_keys(self, part: Part) -> Body | None:
        """Returns the body, or None if its keys do not place it yet."""
        keys = part.constants
        if part.kind == "incline":
            return self._incline(part)
        if part.has("at"):
            return self._at(part, as_vector(keys["at"]))
        if part.has("on"):
            return self._mounted(part) if part.kind == "pulley" else self._on(part, keys["on"])
        if keys.get("below") in self._placed:
            return self._below(part, self._placed[keys["below"]])
        if keys.get("from") in self._placed:
            return self._at(part, self._placed[keys["from"]].centre + polar_offset(part))
        return None

    def _body(self, part: Part, centre: complex, tangent: complex = 1) -> Body:
        """Returns any body but an incline. ``tangent`` is the direction of a block's base."""
        radius = defaults.radius(part)
        is_loose = part.kind in LOOSE_KINDS
        mass = part.constants.get("m", defaults.MASS if is_loose else 0)
        body = Body(
            part=part, centre=centre, mass=mass, radius=radius, is_free=is_loose or is_hanging(part)
        )
        if part.kind in ("wheel", "pulley"):
            usual = defaults.SPIN_SHARES[body.shape] * mass * radius**2
            return replace(body, inertia=part.constants.get("inertia", usual))
        if part.kind == "block":
            length, height = self._size(part)
            signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
            corners = tuple(complex(x * length, y * height) / 2 * tangent for x, y in signs)
            return replace(body, size=(length, height), angle=cmath.phase(tangent), corners=corners)
        return body

    def _size(self, part: Part) -> tuple[float, float]:
        return defaults.size(part, self._parts)

    def _left_end_and_slope(self, part: Part) -> tuple[complex, complex]:
        """Returns the left end of an incline's upper face, and the way from there to the right end.

        A fixed slope that falls to the right begins at the top of the incline listed before it.
        """
        angle = part.constants.get("angle", defaults.SLOPE)
        length = part.constants.get("length", defaults.INCLINE_LENGTH)
        inclines = [body for body in self._placed.values() if body.kind == "incline"]
        before = inclines[-1] if inclines else None
        if part.has("at"):
            left = as_vector(part.constants["at"])
        elif angle >= 0:
            left = 1j * (self._ground + (0 if angle else defaults.TABLE_HEIGHT))
        elif before and before.angle >= 0 and not (before.is_free or part.has("m")):
            left = before.centre + before.top
            height = (before.top - before.corners[0]).imag
            length = part.constants.get("length", height / math.sin(-angle))
        else:
            left = 1j * (self._ground + length * math.sin(-angle))
        return left, cmath.rect(length, angle)

    def _incline(self, part: Part) -> Body:
        """Returns an incline, a wedge or a table."""
        angle = part.constants.get("angle", defaults.SLOPE)
        left, slope = self._left_end_and_slope(part)
        foot = left + slope if angle < 0 else left
        height = defaults.TABLE_HEIGHT if self._floor is None else foot.imag - self._floor
        is_on_floor = abs(height) <= _ROUNDING * abs(slope)
        if not angle and (height < 0 or is_on_floor):
            raise part.line.mistake(
                f"at: the table's top, at y = {foot.imag:g} m, is not above the floor. Raise it,"
                " or lower the floor."
            )
        if angle and part.has("m") and not is_on_floor:
            raise part.line.mistake(
                f"at: a wedge stands on the floor, but y is {left.imag:g} m. Write"
                f" at=({left.real:g}, {left.imag - height:.12g}), or move the floor."
            )
        right_angle = slope.real if angle > 0 else 1j * slope.imag
        base = [right_angle] if angle else [-1j * height, slope - 1j * height]
        corners = [*base, slope, 0j]
        middle = sum(corners) / len(corners)
        return Body(
            part=part,
            centre=left + middle,
            mass=part.constants.get("m", 0),
            angle=angle,
            corners=tuple(corner - middle for corner in corners),
            is_free=part.has("m"),
            surface=FLOOR if part.has("m") else "",
            along=(left + middle).real,
        )

    def _at(self, part: Part, centre: complex) -> Body:
        """Returns a body at that place. One that touches the floor is on it."""
        body = self._body(part, centre)
        if self._floor is None or part.kind not in LOOSE_KINDS:
            return body
        if abs(centre.imag - body.clearance - self._floor) > _ROUNDING * body.clearance:
            return body
        return replace(body, surface=FLOOR, along=centre.real)

    def _on(self, part: Part, surface: str) -> Body | None:
        """Returns a body on a surface, or None if that has no place yet."""
        support = self._placed.get(surface)
        if surface in self._named and not support:
            return None
        along = self._along(part, surface)
        if along is None:
            return None
        self._check_along(part, surface, along)
        if support:
            tangent = support.tangent
            point = support.centre + support.origin + along * tangent
        elif surface == FLOOR:
            tangent = 1
            point = complex(along, self._ground)
        else:
            point, tangent, *_ = self._tracks[surface].curve.frame(along)
        # An anchor is as high as what is tied to it, so that the link lies along the surface.
        level_with = self._tied_to(part.name, surface) if part.kind == "anchor" else part
        height = self._size(level_with)[1] / 2 if level_with else 0
        body = self._body(part, complex(point + 1j * tangent * height), complex(tangent))
        carrier = surface if support and support.is_free and part.kind == "anchor" else ""
        return replace(body, surface=surface, along=along, carrier=carrier)

    def _span(self, surface: str) -> tuple[float, float]:
        """Returns the least and the greatest ``along`` on a surface."""
        if surface in self._tracks:
            curve = self._tracks[surface].curve
            return (curve.first, curve.last)
        return (-math.inf, math.inf) if surface == FLOOR else self._placed[surface].span

    def _along(self, part: Part, surface: str) -> float | None:
        """Returns a part's ``along``, or None if it follows one that has no place yet."""
        if part.has("along"):
            return number(part.tree("along")) if part.trees else float(part.constants["along"])
        low, high = self._span(surface)
        if part.kind == "anchor":
            return defaults.ANCHOR_ON_FLOOR if surface == FLOOR else low
        if surface in self._tracks:
            return low
        earlier = [
            other
            for other in self._parts[: self._parts.index(part)]
            if other.constants.get("on") == surface and other.kind not in ("anchor", "pulley")
        ]
        if not earlier:
            return 0.0 if surface == FLOOR else (low + high) / 2
        previous = self._placed.get(earlier[-1].name)
        if not previous:
            return None
        return previous.along + (self._size(previous.part)[0] + self._size(part)[0]) / 2

    def _check_along(self, part: Part, surface: str, along: float) -> None:
        """Refuses a place beyond the ends of a surface."""
        low, high = self._span(surface)
        margin = _ROUNDING * (high - low)
        if not low - margin <= along <= high + margin:
            unit = "" if surface in self._tracks else " m"
            raise part.line.mistake(
                f"along: {along:.6g}{unit} is beyond the end of {surface}. Give a value from"
                f" {low:.6g}{unit} to {high:.6g}{unit}, or make {surface} longer."
            )

    def _beside(self, name: str) -> Iterator[tuple[Sequence[str], int, int, str]]:
        """Yields a rope, a body's index in it, a step of ±1 and the name that is so far away."""
        for rope in self._ropes:
            for index, own in enumerate(rope):
                for step in (-1, 1):
                    if own == name and 0 <= index + step < len(rope):
                        yield rope, index, step, rope[index + step]

    def _tied_to(self, name: str, surface: str) -> Part | None:
        """Returns the first loose part on a surface to which a rope or a link leads from a body."""
        links = [part.names for part in self._parts if part.kind in LINK_KINDS]
        others = [other for *_, other in self._beside(name)]
        others += [other for ends in links if name in ends for other in ends]
        for other in others:
            part = self._named[other]
            if part.constants.get("on") == surface and part.kind not in ("anchor", "pulley"):
                return part
        return None

    def _mounted(self, part: Part) -> Body | None:
        """Returns a pulley at the top of an incline, or None if that has no place yet."""
        incline = self._placed.get(part.constants["on"])
        if not incline:
            return None
        others = (other.name for other in self._named.values() if other.kind == "incline")
        served = [name for name in others if self._tied_to(part.name, name)]
        if not all(name in self._placed for name in served):
            return None
        top = incline.centre + incline.top
        height = self._axle_height(part, incline)
        uphill = -incline.tangent if incline.angle < 0 else incline.tangent
        centre = top + 1j * incline.tangent * height
        overhang = self._overhang(part, incline, height)
        for other in (self._placed[name] for name in served):
            normal = 1j * other.tangent
            is_at_ridge = abs(other.centre + other.top - top) <= _ROUNDING * incline.span[1]
            if is_at_ridge and dot(normal, uphill) > _ROUNDING:
                # On a ridge, the rope is parallel to the other slope too.
                missing = self._axle_height(part, other) - dot(normal, centre - top)
                overhang = missing / dot(normal, uphill)
        carrier = incline.name if incline.is_free else ""
        body = self._body(part, centre + overhang * uphill)
        return replace(body, surface=incline.name, carrier=carrier)

    def _axle_height(self, pulley: Part, incline: Body) -> float:
        """Returns the height above a slope at which a pulley keeps its rope parallel to that."""
        pulled = self._tied_to(pulley.name, incline.name)
        return self._size(pulled)[1] / 2 - defaults.radius(pulley) if pulled else 0

    def _overhang(self, pulley: Part, incline: Body, height: float) -> float:
        """Returns how far beyond the top a pulley is, so that its load clears the back."""
        radius = defaults.radius(pulley)
        hanging = [other for other in self._parts if other.constants.get("below") == pulley.name]
        half_width = max((self._size(other)[0] / 2 for other in hanging), default=0)
        needed = 1.3 * half_width - radius + height * math.sin(abs(incline.angle))
        return max(1.2 * radius, needed / math.cos(incline.angle))

    def _below(self, part: Part, pulley: Body) -> Body | None:
        """Returns a body that hangs from a pulley, or None if its side is not known yet."""
        centre = pulley.centre - 1j * part.constants.get("drop", defaults.drop(pulley.part))
        for rope, index, step, other in self._beside(part.name):
            if other == pulley.name and 0 < index + step < len(rope) - 1:
                side = self._side(pulley, rope[index + 2 * step], usual=-step)
                if side is None:
                    return None
                centre += side * (pulley.radius + self._bend(rope, index))
                break
        return self._body(part, centre)

    def _side(self, pulley: Body, opposite: str, usual: int) -> int | None:
        """Returns −1 for the left of a pulley or 1 for its right, away from the ``opposite`` body.

        That may have no place yet. If it will have one regardless of this, None is returned.
        """
        part = self._named[opposite]
        if part.constants.get("below") == pulley.name:
            return usual
        if opposite not in self._placed:
            return None if any(map(part.has, PLACING_KEYS)) else usual
        apart = dot(1, self._placed[opposite].centre - pulley.centre)
        return usual if abs(apart) <= _ROUNDING * pulley.radius else -int(math.copysign(1, apart))

    def _bend(self, rope: Sequence[str], index: int) -> float:
        """Returns the radius on which a rope bends at one of its bodies."""
        return defaults.radius(self._named[rope[index]]) if 0 < index < len(rope) - 1 else 0

    def _by_rope(self, waiting: Sequence[Part]) -> Body:
        """Returns a pulley or an anchor that has no key to place it, beside one that is placed."""
        unplaced = [part for part in waiting if not any(map(part.has, PLACING_KEYS))]
        for part in unplaced:
            for rope, index, step, other in self._beside(part.name):
                if other in self._placed:
                    return self._next_on_rope(rope, index, step)
        pulleys = sorted((part for part in unplaced if part.kind == "pulley"), key=is_hanging)
        if pulleys:
            height = defaults.PULLEY_HEIGHT - (defaults.DROP if is_hanging(pulleys[0]) else 0)
            return self._body(pulleys[0], 1j * (self._ground + height))
        if unplaced:
            raise unplaced[0].line.mistake(
                f"{unplaced[0].name} has no place. Give it at=(x, y), on=… or below=…"
            )
        raise waiting[0].line.mistake(
            f"{waiting[0].name} is placed by parts whose places go round in a circle. Put one of"
            " them on the floor, or give it an at."
        )

    def _next_on_rope(self, rope: Sequence[str], index: int, step: int) -> Body:
        """Returns a rope's body at that index, placed beside the one a ``step`` away."""
        part = self._named[rope[index]]
        neighbour = self._placed[rope[index + step]]
        side = -step
        is_on_rim = bool(self._bend(rope, index + step))
        if is_on_rim:
            side = self._side(neighbour, rope[index + 2 * step], usual=side) or side
        across = self._bend(rope, index) + self._bend(rope, index + step)
        if is_hanging(part):
            rise = -defaults.DROP
        elif is_on_rim and not is_hanging(neighbour.part):
            rise = 0 if part.kind == "pulley" else -defaults.DROP
            across = across if rise else max(defaults.PULLEY_SPACING, 1.5 * across)
        elif neighbour.surface:
            rise = defaults.PULLEY_HEIGHT
        else:
            rise = defaults.DROP
        return self._body(part, neighbour.centre + complex(side * across, rise))
