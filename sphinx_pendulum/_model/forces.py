"""What a system tells of the forces on its parts. The arrows and the sentences are made from this.

A vector or a place is indexed by axis (x, y, z) and by sample of ``Result.times``. One that never
changes may have a single sample. All are in the figure's own units.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

import numpy as np

from sphinx_pendulum._arrays import Array, Flags
from sphinx_pendulum._drawing.arrow_symbols import weight_symbol

ForceKind = Literal[
    "weight",
    "normal",
    "friction",
    "string",
    "rod",
    "spring",
    "damper",
    "drag",
    "push",
    "reaction",
    "translational",
    "centrifugal",
    "coriolis",
]
"""A rope's pull is a ``string``. What an axle, a hinge or any other constraint exerts is a
``reaction``, and any force that the author applies is a ``push``. The last three are inertial
forces, which the core adds in a frame that accelerates."""

_LETTERS = {
    "normal": "N_{#}",
    "friction": "f_{#}",
    "string": "T_{#}",
    "rod": "T_{#}",
    "spring": "F_{s#}",
    "damper": "F_{d#}",
    "drag": "D_{#}",
    "push": "F_{#}",
    "reaction": "R_{#}",
}
"""The usual symbol of each kind but the weight, with ``#`` where an index goes."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Force:
    """One force on one part, over a run."""

    name: str
    """The name of its variable, such as ``crate.normal`` or ``N``. One that has no variable is
    named alike, as ``crate.weight`` is. A force and its reaction have the same name."""
    kind: ForceKind
    vector: Array
    """It is zero while the force does not act."""
    at: Array | None = None
    """The point of action. By default it is the part's centre of mass."""
    source: str = ""
    """The name of the part that exerts it. Of a rope it is one name for all of its stretches."""
    symbol: str = ""
    """A formula such as ``$N$``, if the author has named it. ``with_symbols`` gives the rest."""
    is_shared: Flags | bool = False
    """Whether it is part of a load that is shared in no unique way, at each sample."""
    is_sum: bool = False
    """Whether it stands for all further forces on the part, which the motion does not separate."""
    also_known_as: tuple[str, ...] = ()
    """Further names by which the option ``style`` reaches it, besides its own and its kind's."""

    @property
    def magnitudes(self) -> Array:
        """The size of the force at each sample."""
        return np.asarray(np.linalg.norm(self.vector, axis=0))


@dataclass(frozen=True, kw_only=True, eq=False)
class FreeBody:
    """A part that can move, with all forces on it. They add up to mass times acceleration."""

    name: str
    mass: float
    """It may be 0, as that of a hanging pulley is."""
    centre: Array
    """The place of the centre of mass."""
    acceleration: Array
    """The acceleration of the centre of mass."""
    forces: Sequence[Force]
    """The weight comes first."""
    axis_angle: Array | float = 0.0
    """The direction of the x axis along and across which its forces are split, in radians
    anticlockwise from the right. It is that of the surface on which it starts, towards growing
    ``along``, and has a value for each sample if that surface is curved."""
    slope_symbol: str = ""
    """The symbol of that angle, such as ``$\\theta$``, if it is an incline's that is marked."""
    label: str = ""
    """The label that the author gave the part. If that is ``M``, its weight is called Mg."""
    symbol: str = ""
    """The symbol of its mass, such as ``$m_{2}$``, which ``with_symbols`` gives if it is empty."""
    is_complete: bool = True
    """It is false if only some of its forces are known. They then do not add up to m a."""

    @property
    def net_force(self) -> Array:
        """The sum of the forces."""
        return np.asarray(sum((force.vector for force in self.forces), np.zeros((3, 1))))


def with_symbols(bodies: Sequence[FreeBody]) -> list[FreeBody]:
    """Returns the bodies with a textbook's symbol for each mass and each force that has none."""
    numbers = _numbers([body for body in bodies if body.mass and not body.symbol])
    unnamed = [force for body in bodies for force in body.forces if not force.symbol]
    taken = {force.symbol for body in bodies for force in body.forces}
    symbols: dict[str, str] = {}
    for letter in dict.fromkeys(_LETTERS.values()):
        alike = [force for force in unnamed if _LETTERS.get(force.kind) == letter]
        symbols |= _symbols(letter, alike, numbers, taken)
    named = []
    for body in bodies:
        index = numbers.get(body.name, "") if len(numbers) > 1 else ""
        weight = weight_symbol(body.label if _is_a_mass(body.label) else body.symbol, index)
        forces = [
            replace(force, symbol=force.symbol or symbols.get(force.name, weight))
            for force in body.forces
        ]
        mass = weight.removesuffix("g$").rstrip() + "$" if body.mass else ""
        named.append(replace(body, forces=forces, symbol=mass))
    return named


def _is_a_mass(label: str) -> bool:
    """Returns whether a label is the symbol of a mass, such as M or m₂."""
    return weight_symbol(label, "?") != weight_symbol("", "?")


def _numbers(bodies: Sequence[FreeBody]) -> dict[str, str]:
    """Returns each body's index, by its name. One that is labelled m₂ has 2, and the rest count."""
    typed = {}
    for body in bodies:
        digits = re.sub(r"\D", "", unicodedata.normalize("NFKC", body.label).lstrip("$0123456789"))
        if digits and _is_a_mass(body.label):
            typed[body.name] = digits
    free = (number for number in map(str, count(1)) if number not in typed.values())
    return {body.name: typed.get(body.name) or next(free) for body in bodies}


def _symbols(
    letter: str, forces: Sequence[Force], numbers: dict[str, str], taken: set[str]
) -> dict[str, str]:
    """Returns the symbols of forces that share a letter, by their names.

    The index is the number of the mass that a force is named after, as in N₂ for ``b.normal`` and
    N₁₂ for ``a-b.normal``. If that does not tell them apart, they are counted.
    """
    firsts = _first_of_equals(forces)
    distinct = list(dict.fromkeys(firsts.values()))
    indices = [
        "".join(numbers.get(owner, "?") for owner in name.rpartition(".")[0].split("-"))
        for name in distinct
    ]
    is_a_link = any(force.kind in ("string", "rod", "spring", "damper") for force in forces)
    if len(distinct) == 1 and _with_index(letter, "") not in taken:
        indices = [""]
    elif is_a_link or len(set(indices)) < len(indices) or "?" in "".join(indices):
        counted = map(str, range(1, len(distinct) + len(taken) + 1))
        indices = [index for index in counted if _with_index(letter, index) not in taken]
    return {
        name: _with_index(letter, indices[distinct.index(first)]) for name, first in firsts.items()
    }


def _first_of_equals(forces: Sequence[Force]) -> dict[str, str]:
    """Returns, for each force's name, the name of the first force that is the same quantity.

    The stretches of one rope have one tension, unless a heavy pulley lies between them.
    """
    firsts: dict[str, str] = {}
    for force in forces:
        same = (other.name for other in forces if _is_same_quantity(other, force))
        firsts.setdefault(force.name, next(same))
    return firsts


def _is_same_quantity(first: Force, second: Force) -> bool:
    """Returns whether two forces have one name, or are equal tensions of one rope."""
    if first.name == second.name:
        return True
    if first.kind != "string" or not first.source or first.source != second.source:
        return False
    difference = np.abs(first.magnitudes - second.magnitudes).max()
    return bool(difference <= 1e-7 * first.magnitudes.max())


def _with_index(letter: str, index: str) -> str:
    return "$" + letter.replace("#", index).replace("_{}", "") + "$"
