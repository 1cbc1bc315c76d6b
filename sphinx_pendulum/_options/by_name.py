"""Reads ``style`` and ``range``, which are lists of wishes for things that are named.

Whether the figure shows something of each name is checked once it is drawn.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

from sphinx_pendulum._errors import SetupError, did_you_mean, quoted
from sphinx_pendulum._formulas.names import with_primes
from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._options.looks import LONGEST_LABEL, Look, read_colour, read_line_kind
from sphinx_pendulum._options.scan import name_and_range
from sphinx_pendulum._spelling import keyword, means_none
from sphinx_pendulum._tex.plain import shown_length

MOST_ENTRIES = 50
_LONGEST_TEXT = 5000

_STYLE_KEYS = ("label", "color", "colour", "line")
_IN_QUOTES = r""""[^"]*"|'[^']*'|“[^”]*”|„[^“”]*[“”]|«[^»]*»"""
_FREE_TEXT = re.compile(rf"(?<==) ?(?:{_IN_QUOTES}|\$[^$]*\$)")
"""A value in quotes or between dollars, in which no sign separates anything."""
_KEY = re.compile(r"(?<![^ ,])([^\W\d]\w*) ?=")


@dataclass(frozen=True, kw_only=True)
class Entry:
    """What one of these options says about one name."""

    name: str
    text: str
    """The entry as an author would type it."""
    origin: Literal["directive", "preset", "site"] = "directive"
    """Where it was typed."""
    must_apply: bool = True
    """Whether it is a mistake if the figure shows nothing of that name."""


@dataclass(frozen=True, kw_only=True)
class StyleEntry(Entry):
    """The look of all that has one name."""

    look: Look


@dataclass(frozen=True, kw_only=True)
class RangeEntry(Entry):
    """The ends of a variable's axes. They stay text until its unit is known."""

    low: str
    high: str


_Entry = TypeVar("_Entry", bound=Entry)


def stacked(*levels: tuple[_Entry, ...] | None) -> tuple[_Entry, ...]:
    """Returns the entries of all levels, the weakest first. A level of ``none`` starts afresh."""
    entries: tuple[_Entry, ...] = ()
    for level in levels:
        if level is not None:
            entries = (*entries, *level) if level else ()
    return entries


def entries_text(entries: Iterable[Entry]) -> str:
    """Returns the value of an option that has those entries."""
    return "; ".join(entry.text for entry in entries) or "none"


class Styles:
    """Reads the option ``style``, such as ``theta label=φ; envelope color=grey``."""

    allowed = (
        f"up to {MOST_ENTRIES} of a name followed by any of label=, color= and line=, separated by"
        " semicolons; or none"
    )

    def read(self, text: str) -> tuple[StyleEntry, ...]:
        return tuple(entry for piece in _pieces(text, ";") for entry in self._entries(piece))

    def _entries(self, piece: str) -> list[StyleEntry]:
        """Returns an entry for each of the names that stand before the keys."""
        keys = list(_KEY.finditer(_masked(piece)))
        names = piece[: keys[0].start()].replace(",", " ").split() if keys else []
        if not names:
            raise Unreadable(f"holds {quoted(piece)}, which is not of the form name key=value.")
        ends = [*(key.start() for key in keys[1:]), len(piece)]
        values: dict[str, str] = {}
        for key, end in zip(keys, ends, strict=True):
            word = keyword(key[1])
            if word not in _STYLE_KEYS:
                nearest = did_you_mean(word, _STYLE_KEYS)
                raise Unreadable(f"has the key {quoted(key[1])}, which is not known.{nearest}")
            word = word.replace("colour", "color")
            if word in values:
                raise Unreadable(f"gives {word} twice for {names[0]}. Is a semicolon missing?")
            values[word] = piece[key.end() : end].strip(" ,")
        look = _look(values)
        typed_keys = piece[keys[0].start() :]
        return [
            StyleEntry(name=with_primes(name), text=f"{name} {typed_keys}", look=look)
            for name in names
        ]


class Ranges:
    """Reads the option ``range``, such as ``x = -1 to 1; total = 0 to 5 J``."""

    allowed = (
        f"up to {MOST_ENTRIES} of variable = low to high, separated by semicolons, such as"
        " x = -1 to 1; or none"
    )

    def read(self, text: str) -> tuple[RangeEntry, ...]:
        # A comma separates too, if another "name =" follows it.
        return tuple(self._entry(piece) for piece in _pieces(text, r";|,(?= ?[^\s,=]+ ?=)"))

    def _entry(self, piece: str) -> RangeEntry:
        parts = name_and_range(piece)
        if not parts:
            raise Unreadable(f"holds {quoted(piece)}, which is not a variable with a range.")
        name, low, high = parts
        return RangeEntry(name=with_primes(name), text=piece, low=low, high=high)


class TwoRanges(Ranges):
    """Reads the option ``cloud``, such as ``q = 1.5 to 2; p = 0 to 0.5``."""

    allowed = "a range for each of two variables, such as q = 1.5 to 2; p = 0 to 0.5, or none"

    def read(self, text: str) -> tuple[RangeEntry, ...]:
        entries = super().read(text)
        if entries and (len(entries) != 2 or entries[0].name == entries[1].name):
            raise Unreadable("does not name two different variables.")
        return entries


def _pieces(text: str, separator: str) -> list[str]:
    """Returns the entries of a list as texts. There are none for the word ``none``."""
    if len(text) > _LONGEST_TEXT:
        raise Unreadable(f"is longer than {_LONGEST_TEXT} characters.")
    if means_none(text):
        return []
    text = " ".join(text.split())
    cuts = [match.start() for match in re.finditer(separator, _masked(text))]
    starts = [0, *(cut + 1 for cut in cuts)]
    pieces = [text[start:end].strip() for start, end in zip(starts, [*cuts, None], strict=True)]
    pieces = [piece for piece in pieces if piece]
    if not 0 < len(pieces) <= MOST_ENTRIES:
        raise Unreadable(f"has {len(pieces)} entries.")
    return pieces


def _masked(text: str) -> str:
    """Returns the text with a ``?`` for each character of free text, so that a search skips it."""
    return _FREE_TEXT.sub(lambda match: "?" * len(match[0]), text)


def _look(values: dict[str, str]) -> Look:
    """Returns the look that the typed values of the keys describe."""
    label = values.get("label", "")
    if re.fullmatch(_IN_QUOTES, label):
        label = label[1:-1].strip()
    elif re.match(r"""["“„«]""", label):
        raise Unreadable(f"has the label {quoted(label)}. Put all of it between two quotes.")
    if "label" in values and not 0 < shown_length(label) <= LONGEST_LABEL:
        raise Unreadable(f"has a label that is empty or longer than {LONGEST_LABEL} characters.")
    try:
        colour = read_colour(values["color"]) if "color" in values else ""
        line = read_line_kind(values["line"]) if "line" in values else ""
    except SetupError as error:
        raise Unreadable(f"has a bad {error}") from None
    return Look(label, colour, line)
