"""Reads ``define`` and ``set``. Formulas and values stay text until the names are known."""

from __future__ import annotations

import re
from dataclasses import dataclass

from sphinx_pendulum._errors import quoted
from sphinx_pendulum._formulas.names import canonical, name_problem, with_primes
from sphinx_pendulum._options.units import Unreadable

MOST_DEFINITIONS = 20
_LONGEST_UNIT = 24


@dataclass(frozen=True)
class Definition:
    """One ``name [unit] = formula``."""

    name: str
    unit: str
    formula: str


@dataclass(frozen=True)
class Definitions:
    are_new: bool = True
    """False for ``set``, whose names are those of parameters and may be rates."""

    @property
    def allowed(self) -> str:
        form = "name [unit] = formula" if self.are_new else "name = value"
        return f"up to {MOST_DEFINITIONS} of {form}, separated by semicolons"

    def read(self, text: str) -> tuple[Definition, ...]:
        # A semicolon before a closing bracket separates a function's arguments.
        separator = r";(?![^(;=]{0,200}\))" + ("" if self.are_new else r"|,(?= ?[^\s,=()]+ ?=)")
        pieces = re.split(separator, " ".join(text.split()))
        pieces = [piece.strip() for piece in pieces if piece.strip()]
        if not 0 < len(pieces) <= MOST_DEFINITIONS:
            raise Unreadable(f"has {len(pieces)} definitions.")
        found: dict[str, Definition] = {}
        for piece in pieces:
            match = re.fullmatch(r"([^=\[\]]+)(?:\[([^\[\]]*)\] ?)?=(.*)", piece)
            if not match:
                raise Unreadable(f"holds {quoted(piece)}, which is not of the form name = formula.")
            name, unit = canonical(match[1].strip()), (match[2] or "").strip()
            if not self.are_new:
                name = with_primes(match[1])
                if unit:
                    raise Unreadable(f"has a unit before the =. Write {name} = … {unit}.")
            elif problem := name_problem(name):
                raise Unreadable(f"has a bad name: {problem}")
            if name in found:
                raise Unreadable(f"defines {name} twice.")
            if len(unit) > _LONGEST_UNIT:
                raise Unreadable(f"has a unit of more than {_LONGEST_UNIT} characters.")
            found[name] = Definition(name, unit, match[3].strip())
        return tuple(found.values())
