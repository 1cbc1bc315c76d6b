"""The types of key that only annotation has: places, directions and stretches of time."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass

from sphinx_pendulum._body.keys import Formulas, Range, Scope
from sphinx_pendulum._body.lines import split
from sphinx_pendulum._errors import SetupError, did_you_mean, first_few, listed, quoted
from sphinx_pendulum._formulas.names import WORD
from sphinx_pendulum._formulas.tree import Name, Node, Number

DIRECTIONS = {"up": 1j, "down": -1j, "left": -1 + 0j, "right": 1 + 0j}
"""The words for the side of an angle, each with its direction as x + iy."""
MOST_CORNERS = 40
"""The most corners that a polygon may have."""
MOST_INTERVALS = 24
"""The most stretches of time that one sector may have."""

_COORDINATES = Formulas("m", sizes=(2, 3), read_as="at")
_MOST_NAMES_LISTED = 12
_MOST_NAMES_COMPARED = 500

WordAndTrees = tuple[str, tuple[Node, ...]]
"""A value as the word that was typed for it, and as formulas. Either may be empty."""


def unknown_point(name: str, points: Collection[str]) -> SetupError:
    """Returns the error for a name that none of the points has."""
    names = list(points)
    hint = did_you_mean(name, names[:_MOST_NAMES_COMPARED])
    known = first_few(names, _MOST_NAMES_LISTED) or "none"
    return SetupError(f"{quoted(name)} is not a mass, body or anchor.{hint} Known: {known}.")


@dataclass(frozen=True)
class PlaceKey:
    """A key whose value is the name of a point, or two or three formulas in brackets."""

    takes_directions: bool = False
    """Whether the value may also be one of ``DIRECTIONS``, unless a point has that name."""

    @property
    def allowed(self) -> str:
        """What a message says that the value may be."""
        directions = DIRECTIONS if self.takes_directions else ()
        return listed(["the name of a point", "(x, y)", *directions], "or")

    def read(self, key: str, typed: str, scope: Scope) -> WordAndTrees:
        """Returns the point's name or the direction, and x, y and z. A direction has no trees."""
        word = typed.strip()
        if not re.fullmatch(WORD, word):
            return "", (*_COORDINATES.read(key, typed, scope), Number(0))[:3]
        name = scope.spell_name(word)
        if name in scope.points:
            return name, tuple(Name(f"{name}.{axis}") for axis in "xyz")
        if self.takes_directions and word.lower() in DIRECTIONS:
            return word.lower(), ()
        raise SetupError(f"{key}: {unknown_point(name, scope.points)} Give {self.allowed}.")


@dataclass(frozen=True)
class Corners:
    """A key whose value is a list of places, such as ``(0, 0); (2, 0); bob``."""

    allowed = f"3 to {MOST_CORNERS} places, as in (0, 0); (2, 0); (2, 1)"

    def read(self, key: str, typed: str, scope: Scope) -> WordAndTrees:
        """Returns x, y and z of each place in turn."""
        corners = split(typed, "[;,]")
        if not 3 <= len(corners) <= MOST_CORNERS:
            count = "1 place" if len(corners) == 1 else f"{len(corners)} places"
            raise SetupError(f"{key}: {quoted(typed.strip())} has {count}. Give {self.allowed}.")
        places = [PlaceKey().read(key, corner, scope) for corner in corners]
        return "", tuple(tree for _, trees in places for tree in trees)


@dataclass(frozen=True)
class Intervals:
    """A key whose value is a list of stretches of time, such as ``0 to 0.1; 0.5 to 0.6``."""

    allowed = f"up to {MOST_INTERVALS} ranges, as in 0 to 0.1; 0.5 to 0.6"

    def read(self, key: str, typed: str, scope: Scope) -> WordAndTrees:
        """Returns the start and the end of each stretch in turn."""
        intervals = split(typed, ";|, ")
        if len(intervals) > MOST_INTERVALS:
            raise SetupError(f"{key}: there are {len(intervals)} ranges. Give {self.allowed}.")
        ranges = [Range(read_as="t").read(key, interval, scope) for interval in intervals]
        return "", tuple(end for ends in ranges for end in ends)


@dataclass(frozen=True)
class Axis:
    """A key whose value is a direction in space: the letter of an axis, or a vector."""

    allowed = "x, y, z, or 3 numbers or formulas in brackets"

    def read(self, key: str, typed: str, scope: Scope) -> WordAndTrees:
        """Returns the three components."""
        word = typed.strip().lower()
        if word in ("x", "y", "z"):
            return "", tuple(Number(float(axis == word)) for axis in "xyz")
        if not word.startswith(("(", "[")):
            raise SetupError(f"{key}: {quoted(word)} is not known. Allowed: {self.allowed}.")
        return "", (*Formulas(sizes=(2, 3)).read(key, typed, scope), Number(0))[:3]


Geometry = PlaceKey | Corners | Intervals | Axis
"""The types of key in this module. Each reads its value into a word and formulas."""
