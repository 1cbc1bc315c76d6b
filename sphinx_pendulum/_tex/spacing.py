"""TeX's rules for the gaps between the atoms of a formula."""

from __future__ import annotations

from sphinx_pendulum._tex.commands import SPACES
from sphinx_pendulum._tex.parser import Atom, Formula

_THIN = SPACES[","]
_MEDIUM = SPACES[":"]
_THICK = SPACES[";"]
_OPENING = ("(", "[")
_CLOSING = (")", "]")


def gaps(atoms: Formula) -> list[float]:
    """Returns the gap before each atom, as a multiple of the font size."""
    widths = [0.0] * len(atoms)
    for index in range(1, len(atoms)):
        left = atoms[index - 1]
        right = atoms[index]
        if "relation" in (left.kind, right.kind):
            widths[index] = 0 if left.kind == right.kind else _THICK
        elif _is_binary(atoms, index - 1) or _is_binary(atoms, index):
            widths[index] = _MEDIUM
        elif left.kind == "comma" or _sets_function_apart(left, right):
            widths[index] = _THIN
    return widths


def _is_binary(atoms: Formula, index: int) -> bool:
    """Returns whether the atom is an operator between two terms, and not the sign of one."""
    if atoms[index].kind != "operator" or index in (0, len(atoms) - 1):
        return False
    before = atoms[index - 1]
    return before.kind not in ("operator", "relation", "comma") and before.nucleus not in _OPENING


def _sets_function_apart(left: Atom, right: Atom) -> bool:
    """Returns whether one atom is the name of a function, which the other must not touch."""
    if left.kind == "function":
        return right.nucleus not in _OPENING + _CLOSING and right.kind != "comma"
    return right.kind == "function" and left.nucleus not in _OPENING and left.kind != "operator"
