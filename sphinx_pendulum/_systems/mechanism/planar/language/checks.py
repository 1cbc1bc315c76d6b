"""Finds the keys and the names of a planar mechanism that do not go together."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from sphinx_pendulum._body.parts import LINK_KINDS, Part
from sphinx_pendulum._errors import Problem, SetupError, did_you_mean, first_few, listed, quoted
from sphinx_pendulum._systems.mechanism.language.limits import MOST_PROBLEMS
from sphinx_pendulum._systems.mechanism.language.planar_grammar import FRICTION_KEYS
from sphinx_pendulum._systems.mechanism.planar.layout import FLOOR

MOST_PARTS = 80
"""The most lines of parts that a planar mechanism may have."""
MOST_MOVING_PARTS = 16
MOST_TRACKS = 4
MOST_PULLEYS_OF_A_ROPE = 12

BODY_KINDS = ("block", "wheel", "mass", "anchor", "pulley", "incline")
"""The kinds of part that have a centre."""
PLACING_KEYS = ("at", "on", "below", "from")
"""Each of these keys is one way to place a body."""
LOOSE_KINDS = ("block", "wheel", "mass")
"""The kinds of part that always have a mass, and are free to move."""

_NEEDED_KEYS = {"along": "on", "speed": "on", "drop": "below", "length": "from", "angle": "from"}
"""For a key, the way of placing with which alone it has a meaning."""
_RIVAL_KEYS = (("speed", "v"), ("mu", "static"), ("mu", "kinetic"))


def named_parts(parts: Sequence[Part]) -> dict[str, Part]:
    """Returns the bodies and tracks by their names, or raises ``SetupError`` with all mistakes."""
    _check_counts(parts)
    named: dict[str, Part] = {}
    problems: list[Problem] = []
    for part in parts:
        with part.line.collect_errors(problems):
            if part.kind in (*BODY_KINDS, "track"):
                _add_name(part, named)
            _check_keys(part)
    for part in parts:
        with part.line.collect_errors(problems):
            _check_names(part, named)
    floors = [part for part in parts if part.kind == "floor"]
    if len(floors) > 1:
        problems.append(Problem("there is a floor already. Keep one.", place=floors[1].line.place))
    if problems:
        raise SetupError(*problems[:MOST_PROBLEMS])
    if not any(map(_is_moving, parts)):
        raise SetupError("body: there is nothing to move. Add a line such as: block a on=floor")
    return named


def is_hanging(part: Part) -> bool:
    """Returns whether the part is a pulley that a rope carries."""
    return part.kind == "pulley" and (part.constants.get("hanging") == "yes" or part.has("below"))


def _is_moving(part: Part) -> bool:
    return part.kind in LOOSE_KINDS or is_hanging(part) or bool(part.constants.get("m"))


def _check_counts(parts: Sequence[Part]) -> None:
    """Raises ``SetupError`` for the first part that takes a count beyond its limit."""
    for things, counted, most in (
        ("moving parts", [*filter(_is_moving, parts)], MOST_MOVING_PARTS),
        ("tracks", [part for part in parts if part.kind == "track"], MOST_TRACKS),
        ("parts", parts, MOST_PARTS),
    ):
        if len(counted) > most:
            raise counted[most].line.mistake(
                f"there are {len(counted)} {things}, and with blocks, ropes or the like the limit"
                f" is {most}. Use fewer."
            )


def _add_name(part: Part, named: dict[str, Part]) -> None:
    if part.name == FLOOR:
        raise SetupError(f'"{FLOOR}" names the floor. Choose another name for this {part.kind}.')
    if part.name in named:
        raise SetupError(f"the name {quoted(part.name)} is used twice. Rename one of them.")
    named[part.name] = part


def _check_keys(part: Part) -> None:
    """Refuses a part that a planar mechanism cannot have, and keys that do not go together."""
    if part.kind in ("chain", "mesh", "gas", "point"):
        raise SetupError(
            f"a {part.kind} does not go with inclines, tracks, blocks, wheels, pulleys, ropes or"
            " pushes. List single masses and links, or use two figures."
        )
    if part.has("snap"):
        raise SetupError("snap does not go with blocks, ropes or the like. Remove it.")
    for key in ("at", "v", "shake"):
        if any(part.constants.get(key, ())[2:]):
            raise SetupError(
                f"{key}: z is {part.constants[key][2]:g}, but this mechanism lies in the x–y plane."
                " Give only x and y."
            )
    for first, second in _RIVAL_KEYS:
        if part.has(first) and part.has(second):
            raise SetupError(f"{first} and {second} say the same thing. Keep one.")
    if part.has("static") and part.constants.get("kinetic", 0) > part.constants["static"]:
        raise SetupError(
            f"kinetic: {part.constants['kinetic']:g} is more than static,"
            f" {part.constants['static']:g}. Make it at most that."
        )
    if part.has("shake") != part.has("frequency"):
        raise SetupError("shake and frequency go together, as in shake=(2 cm, 0) frequency=1 Hz.")
    if part.kind == "incline":
        _check_incline(part)
    elif part.kind in BODY_KINDS:
        _check_placing(part)


def _check_incline(incline: Part) -> None:
    """Refuses the keys of a wedge on an incline that is fixed."""
    if incline.has("m"):
        return
    for key in (*FRICTION_KEYS, "speed"):
        if incline.has(key):
            raise SetupError(
                f"a fixed incline takes no {key}. Give {key} to what is on it, or give the incline"
                " an m to make it a wedge that slides on the floor."
            )


def _check_placing(part: Part) -> None:
    """Refuses a body that is placed in no way or in several, and the keys of another way."""
    ways = [key for key in PLACING_KEYS if part.has(key)]
    if len(ways) > 1:
        raise SetupError(f"{listed(ways)} each place {part.name}. Keep one.")
    if not ways and part.kind in LOOSE_KINDS:
        raise SetupError(
            f"{part.name} has no place. Give it on=floor or on=INCLINE, below=PULLEY, or at=(x, y)."
        )
    for key, way in _NEEDED_KEYS.items():
        if part.has(key) and not part.has(way):
            instead = "write v=(…, …)" if key == "speed" else f"remove {key}"
            raise SetupError(f"{key} goes with {way}. Place {part.name} by {way}=…, or {instead}.")
    if part.has("from") and not part.has("length"):
        raise SetupError("give either at, or from with a length and an angle.")
    if part.has("on") and is_hanging(part):
        raise SetupError("a pulley on an incline does not hang. Remove on, or hanging.")
    if part.has("below") and part.constants.get("hanging") == "no":
        raise SetupError("a pulley below another one hangs. Remove hanging, or place it by at.")


def _check_names(part: Part, named: Mapping[str, Part]) -> None:
    """Refuses a name that no part has, or that belongs to the wrong kind of part."""
    surface = part.constants.get("on")
    if surface and part.kind == "pulley":
        _find(surface, named, ("incline",), "on: ")
    elif surface and surface != FLOOR:
        _find(surface, named, ("incline", "track", "block", FLOOR), "on: ")
        _check_support(named[surface], named)
    if part.has("below"):
        _find(part.constants["below"], named, ("pulley",), "below: ")
    if part.has("from"):
        _find(part.constants["from"], named, BODY_KINDS[:-1], "from: ")
    if part.kind == "push":
        _find(part.names[0], named, (*LOOSE_KINDS, "pulley", "incline"))
        target = named[part.names[0]]
        if not (is_hanging(target) if target.kind == "pulley" else _is_moving(target)):
            remedy = "hanging=yes" if target.kind == "pulley" else "an m"
            raise SetupError(f"{target.name} is fixed, so a push does nothing. Give it {remedy}.")
    if part.kind in (*LINK_KINDS, "rope"):
        _check_ends(part, named)


def _check_support(support: Part, named: Mapping[str, Part]) -> None:
    """Refuses a block on a track as the surface of another part."""
    beneath = named.get(support.constants.get("on", ""))
    if support.kind == "block" and beneath and beneath.kind == "track":
        raise SetupError(
            f"on: {support.name} turns with its track, and so can carry nothing. Put this part on"
            f" {beneath.name}."
        )


def _check_ends(part: Part, named: Mapping[str, Part]) -> None:
    """Refuses a link or a rope that joins the wrong parts."""
    first, *pulleys, last = part.names
    if len(pulleys) > MOST_PULLEYS_OF_A_ROPE:
        raise SetupError(
            f"the rope has {len(pulleys)} pulleys, and the limit is {MOST_PULLEYS_OF_A_ROPE}."
            " Use fewer."
        )
    for name in (first, last):
        _find(name, named, BODY_KINDS)
    for name in pulleys:
        _find(name, named, ("pulley",), "between its ends, a rope names pulleys. ")
    for name, following in pairwise(part.names):
        if name == following:
            raise SetupError(f"the {part.kind} joins {name} to itself. Name two different parts.")


def _find(name: str, named: Mapping[str, Part], kinds: Collection[str], lead: str = "") -> None:
    """Raises ``SetupError`` unless a part of one of those kinds has that name."""
    if name in named and named[name].kind in kinds:
        return
    known = [other for other, part in named.items() if part.kind in kinds]
    if FLOOR in kinds:
        known.append(FLOOR)
    wanted = listed(map(_with_article, kinds), "or")
    found = f"is {_with_article(named[name].kind)}, and not" if name in named else "is not"
    hint = "" if name in named else did_you_mean(name, known)
    remedy = f"Known: {first_few(known, 12)}." if known else "Add one."
    raise SetupError(f"{lead}{quoted(name)} {found} {wanted}.{hint} {remedy}")


def _with_article(kind: str) -> str:
    if kind == FLOOR:
        return "the floor"
    return f"an {kind}" if kind[0] in "aeiou" else f"a {kind}"
