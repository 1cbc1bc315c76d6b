"""Reads ``define`` and ``set``. Formulas and values stay text until the names are known."""

from __future__ import annotations

import re
from dataclasses import dataclass

from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._formulas.names import canonical, name_problem, with_primes
from sphinx_pendulum._options.errors import Unreadable

MOST_DEFINITIONS = 20
_LONGEST_UNIT = 24


@dataclass(frozen=True)
class Definition:
    """One ``name [unit] = formula``."""

    name: str
    unit: str
    """The text in the square brackets. It is empty if there is none."""
    formula: str
    arguments: tuple[str, ...] = ()
    """The u of ``f(u) = …``. With arguments it defines a function, and no variable."""
    is_latex: bool = False


@dataclass(frozen=True)
class Definitions:
    """Reads a list of definitions."""

    are_new: bool = True
    """True for ``define``. False for ``set``, whose names are parameters and may be rates."""

    @property
    def allowed(self) -> str:
        form = "name [unit] = formula" if self.are_new else "name = value"
        return f"up to {MOST_DEFINITIONS} of {form}, separated by semicolons"

    def read(self, text: str) -> tuple[Definition, ...]:
        # A semicolon before a closing bracket separates a function's arguments instead.
        separator = r"(?<!\\);(?![^(;=]{0,200}\))"
        if not self.are_new:
            # A comma separates too, if another "name =" follows it.
            separator += r"|,(?= ?[^\s,=()]+ ?=)"
        pieces = [piece.strip() for piece in re.split(separator, " ".join(text.split()))]
        pieces = [piece for piece in pieces if piece]
        if not 0 < len(pieces) <= MOST_DEFINITIONS:
            raise Unreadable(f"has {len(pieces)} definitions.")
        by_name: dict[str, Definition] = {}
        for definition in map(self._definition, pieces):
            if definition.name in by_name:
                raise Unreadable(f"defines {definition.name} twice.")
            if len(definition.unit) > _LONGEST_UNIT:
                raise Unreadable(f"has a unit of more than {_LONGEST_UNIT} characters.")
            by_name[definition.name] = definition
        return tuple(by_name.values())

    def _definition(self, piece: str) -> Definition:
        from sphinx_pendulum._formulas.namespace import is_latex
        from sphinx_pendulum._formulas.own_functions import read_signature
        from sphinx_pendulum._formulas.parser import in_plain_notation

        match = re.fullmatch(
            r"(?P<name>[^=\[\]]+)(?:\[(?P<unit>[^\[\]]*)\] ?)?=(?P<formula>.*)", piece
        )
        if not match:
            raise Unreadable(f"holds {quoted(piece)}, which is not of the form name = formula.")
        unit = (match["unit"] or "").strip()
        left = in_plain_notation(match["name"])
        formula = match["formula"].strip()
        signature = read_signature(match["name"]) if self.are_new else None
        if signature:
            try:
                signature.check()
            except SetupError as error:
                raise Unreadable(f"has a bad name: {error}") from None
            if unit:
                raise Unreadable(f"has a unit for the function {signature.name}. Remove it.")
            return Definition(signature.name, "", formula, signature.arguments, is_latex(piece))
        if self.are_new:
            name = canonical(left)
            problem = name_problem(name)
            if problem:
                raise Unreadable(f"has a bad name: {problem}")
        else:
            name = with_primes(left)
            if unit:
                raise Unreadable(f"has a unit before the =. Write {name} = … {unit}.")
        return Definition(name, unit, formula, is_latex=is_latex(piece))
