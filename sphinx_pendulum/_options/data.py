"""Reads ``columns``, ``window`` and ``fit``. Their names are checked later, against the model."""

from __future__ import annotations

import re
from dataclasses import dataclass

from sphinx_pendulum._errors import quoted
from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._options.scan import range_ends
from sphinx_pendulum._spelling import keyword, means_none, primes_kept, split_words, tidy

MOST_COLUMNS = 200
MOST_FITTED = 12
_LONGEST_TEXT = 10_000


@dataclass(frozen=True)
class ColumnRequest:
    """One ``variable [unit] = heading`` of the option ``columns``, as typed."""

    variable: str
    unit: str
    """The unit in the brackets. It is empty if there is none."""
    column: str
    """The column's heading or number. If it was left out, it is the variable's name."""


class Columns:
    """Reads the option ``columns``."""

    allowed = "VARIABLE [unit] = HEADING or NUMBER, separated by semicolons"

    def read(self, text: str) -> tuple[ColumnRequest, ...]:
        text = " ".join(text.split())
        # A heading may hold a comma, so one separates only if another "name =" follows it.
        separator = r";|,(?=[^,;=]{1,80}=)" if "=" in text else "[;,]"
        pieces = [piece.strip() for piece in re.split(separator, text[:_LONGEST_TEXT])]
        pieces = [piece for piece in pieces if piece]
        if len(text) > _LONGEST_TEXT or not 0 < len(pieces) <= MOST_COLUMNS:
            raise Unreadable(f"is not a list of up to {MOST_COLUMNS} columns.")
        return tuple(map(_column_request, pieces))


def _column_request(piece: str) -> ColumnRequest:
    match = re.fullmatch(
        r"(?P<variable>[^=\[(]+)(?:[\[(](?P<unit>[^\[\]=]*)[\])] ?)?(?:=(?P<column>.+))?", piece
    )
    if not match:
        raise Unreadable(f"holds {quoted(piece)}, which is not of that form.")
    variable = tidy(primes_kept(match["variable"]))
    return ColumnRequest(variable, tidy(match["unit"] or ""), (match["column"] or variable).strip())


class Window:
    """Reads the option ``window`` into the texts of its two ends. An open end is empty.

    They stay text, since a figure may count time in its own unit.
    """

    allowed = "a part of the file's times, such as 2 to 12 s, from 2 s, or to 12 s"

    def read(self, text: str) -> tuple[str, str]:
        text, has_from = re.subn(r"(?i)^from ", "", tidy(text))
        # "2-12 s" and "until 12 s" are rewritten with "to".
        text = re.sub(r"(?<=[\ds]) ?- ?(?=[\d.])", " to ", text, count=1)
        text = re.sub(r"(?i)^(until|up to) ", "to ", text)
        first, *rest = range_ends(text)
        if not (rest or has_from):
            raise Unreadable("is not a range.")
        # The first end takes on what follows the last number, which in "2 to end" is no unit.
        first = "" if keyword(first) == "start" else first.removesuffix(" end")
        last = rest[0] if rest and keyword(rest[0]) != "end" else ""
        return first, last


class FittedNames:
    """Reads the option ``fit``."""

    allowed = f"up to {MOST_FITTED} names of numbers or parameters, x.zero or x.scale, or none"

    def read(self, text: str) -> tuple[str, ...]:
        if means_none(text):
            return ()
        names = [tidy(word) for word in split_words(primes_kept(text)) if word != "and"]
        if not 0 < len(names) <= MOST_FITTED:
            raise Unreadable(f"has {len(names)} names.")
        return tuple(names)
