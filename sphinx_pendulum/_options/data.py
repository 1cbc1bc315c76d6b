"""Reads ``columns``, ``window`` and ``fit``. Their names are checked later, against the model."""

from __future__ import annotations

import re
from dataclasses import dataclass

from sphinx_pendulum._errors import quoted
from sphinx_pendulum._options.scan import range_ends
from sphinx_pendulum._options.units import Unreadable
from sphinx_pendulum._spelling import keyword, means_none, primes_kept, split_words, tidy

MOST_COLUMNS, MOST_FITTED = 200, 12
_LONGEST = 10_000


@dataclass(frozen=True)
class ColumnRequest:
    """One ``variable [unit] = heading``, as typed."""

    variable: str
    unit: str
    column: str


class Columns:
    allowed = "VARIABLE [unit] = HEADING or NUMBER, separated by semicolons"

    def read(self, text: str) -> tuple[ColumnRequest, ...]:
        text = " ".join(text.split())
        # A comma separates too, if another "name =" follows it.
        pieces = re.split(r";|,(?=[^,;=]{1,80}=)" if "=" in text else "[;,]", text[:_LONGEST])
        pieces = [piece.strip() for piece in pieces if piece.strip()]
        if len(text) > _LONGEST or not 0 < len(pieces) <= MOST_COLUMNS:
            raise Unreadable(f"is not a list of up to {MOST_COLUMNS} columns.")
        found = []
        for piece in pieces:
            match = re.fullmatch(r"([^=\[(]+)(?:[\[(]([^\[\]=]*)[\])] ?)?(?:=(.+))?", piece)
            if not match:
                raise Unreadable(f"holds {quoted(piece)}, which is not of that form.")
            name = tidy(primes_kept(match[1]))
            found.append(ColumnRequest(name, tidy(match[2] or ""), (match[3] or name).strip()))
        return tuple(found)


class Window:
    """Its ends stay text, since a figure may count time in its own unit. An open end is empty."""

    allowed = "a part of the file's times, such as 2 to 12 s, from 2 s, or to 12 s"

    def read(self, text: str) -> tuple[str, str]:
        text, has_from = re.subn(r"(?i)^from ", "", tidy(text))
        text = re.sub(r"(?<=[\ds]) ?- ?(?=[\d.])", " to ", text, count=1)
        first, *rest = range_ends(re.sub(r"(?i)^(until|up to) ", "to ", text))
        if not (rest or has_from):
            raise Unreadable("is not a range.")
        last = rest[0] if rest and keyword(rest[0]) != "end" else ""
        return first.removesuffix(" end") if keyword(first) != "start" else "", last


class FittedNames:
    allowed = f"up to {MOST_FITTED} names of the setup's numbers or parameters, or none"

    def read(self, text: str) -> tuple[str, ...]:
        if means_none(text):
            return ()
        names = [tidy(word) for word in split_words(primes_kept(text)) if word != "and"]
        if not 0 < len(names) <= MOST_FITTED:
            raise Unreadable(f"has {len(names)} names.")
        return tuple(names)
