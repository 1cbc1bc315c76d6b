"""The sizes that a planar mechanism has where the author gives none. Lengths are in metres."""

from __future__ import annotations

import math
from collections.abc import Sequence

from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._systems.mechanism.planar.language.checks import is_hanging

MASS = 1.0
SLOPE = math.radians(30)
INCLINE_LENGTH = 3.0
TABLE_HEIGHT = 1.5
PULLEY_HEIGHT = 2.5
"""The height above the floor of a pulley that nothing else places."""
PULLEY_SPACING = 1.0
"""The distance between two fixed pulleys that only their rope places."""
DROP = 1.2
ANCHOR_ON_FLOOR = -1.5
"""The x of an anchor on the floor."""
SPIN_SHARES = {"disc": 1 / 2, "hoop": 1.0, "ball": 2 / 5}
"""The moment of inertia of each shape of wheel, as a share of m r²."""

_WHEEL_RADIUS = 0.2
_PULLEY_RADIUS = 0.25
_MOUNTED_PULLEY_RADIUS = 0.12
_DROP_AT_INCLINE = 0.6
_DROP_BELOW_HANGING = 0.9
_BLOCK = (0.5, 0.3)
_HANGING_BLOCK_SIDE = 0.3
_CARRYING_BLOCK = (1.5, 0.4)
_BLOCK_ON_TRACK = (0.24, 0.16)


def radius(part: Part) -> float:
    """Returns the radius of a wheel, a pulley or a mass, and 0 for any other part."""
    usual = {
        "wheel": _WHEEL_RADIUS,
        "pulley": _MOUNTED_PULLEY_RADIUS if part.has("on") else _PULLEY_RADIUS,
    }
    return float(part.constants.get("radius", usual.get(part.kind, 0)))


def size(part: Part, parts: Sequence[Part]) -> tuple[float, float]:
    """Returns the length and the height of a block among those parts, or of any other body."""
    if part.kind != "block":
        return (2 * radius(part), 2 * radius(part))
    if part.has("size"):
        return (part.constants["size"][0], part.constants["size"][-1])
    surface = part.constants.get("on")
    for other in parts:
        if other.kind == "track" and other.name == surface:
            return _BLOCK_ON_TRACK
        if other.constants.get("on") == part.name:
            return _CARRYING_BLOCK
    if not part.has("below"):
        return _BLOCK
    side = _HANGING_BLOCK_SIDE
    name = part.constants["below"]
    if sum(other.constants.get("below") == name for other in parts) > 1:
        # Two blocks below a small pulley must pass each other.
        pulleys = (other for other in parts if other.kind == "pulley" and other.name == name)
        side = min([side, *(1.5 * radius(pulley) for pulley in pulleys)])
    return (side, side)


def drop(pulley: Part) -> float:
    """Returns how far below the axle of a pulley the centre of what hangs from it is."""
    if pulley.has("on"):
        return _DROP_AT_INCLINE
    return _DROP_BELOW_HANGING if is_hanging(pulley) else DROP
