"""The common kinds of value that an option takes. Each reads text, and can say what it allows."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from sphinx_pendulum._errors import did_you_mean, listed, quoted
from sphinx_pendulum._options.dimensions import FREQUENCY, Dimension
from sphinx_pendulum._options.errors import OutOfRange, Unreadable
from sphinx_pendulum._options.quantities import read_quantity
from sphinx_pendulum._spelling import keyword, means_none, rejoined, split_values, split_words, tidy

LEAST_SIZE = 1e-40
"""A physical quantity that must be positive, such as a mass or a time, is at least this in SI."""
GREATEST_SIZE = 1e40
"""No physical quantity of an option exceeds this, so that products of several stay finite."""

_YES = ("yes", "on", "true", "1", "")
_NO = ("no", "off", "false", "0")
_MOST_LANGUAGES = 8


class Kind(Protocol):
    """What an option needs in order to read its text."""

    @property
    def allowed(self) -> str:
        """What may be typed, in words that can follow "Allowed:" or "Takes"."""

    def read(self, text: str) -> Any:
        """Returns the value of the text, or raises ``Unreadable``."""


def _word_among(text: str, words: Collection[str]) -> str:
    """Returns the keyword for a text. If ``none`` is one of the words, ``no`` stands for it too."""
    return "none" if means_none(text) and "none" in words else keyword(text)


@dataclass(frozen=True)
class Quantity:
    """A number within limits, with or without a unit. It is read into SI units and radians."""

    dimension: Dimension
    low: float
    """The lower limit, in the unit that is assumed when none is typed."""
    high: float
    """The upper limit, in the unit that is assumed when none is typed."""
    words: Mapping[str, float] = field(default_factory=dict)
    """Words that stand for values, such as ``moon``."""

    @property
    def allowed(self) -> str:
        unit = self.dimension.unit
        if unit and not unit.startswith(("°", "×")):
            unit = f" {unit}"
        span = f"{self.dimension.noun} from {self.low:g}{unit} to {self.high:g}{unit}"
        return f"{span}, or {listed(self.words, 'or')}" if self.words else span

    def read(self, text: str) -> float:
        word = _word_among(text, self.words)
        if word in self.words:
            return self.words[word]
        try:
            value = read_quantity(text, self.dimension)
        except Unreadable as reason:
            raise Unreadable(f"{reason}{did_you_mean(word, self.words)}") from None
        if not self.dimension.to_si(self.low) <= value <= self.dimension.to_si(self.high):
            raise OutOfRange
        return value


@dataclass(frozen=True)
class Frequency:
    """A frequency, read into rad/s. It needs a unit, since rad/s and Hz are both common."""

    dimension = Dimension("a frequency", "rad/s")
    allowed = (
        f"a frequency with its unit, such as 5 rad/s or 0.8 Hz, from 0 to {GREATEST_SIZE:g} rad/s"
    )

    def read(self, text: str) -> float:
        value = read_quantity(text, FREQUENCY)
        # Neither pi nor the e of an exponent is a unit.
        rest = re.sub(r"pi|π|(?<=\d)e(?=[-+\d])", "", tidy(text).lower())
        if not re.search(r"[^\W\d]|°", rest):
            raise Unreadable(f"has no unit. Write {tidy(text)} rad/s or {tidy(text)} Hz.")
        if not 0 <= value <= GREATEST_SIZE:
            raise OutOfRange
        return value


@dataclass(frozen=True)
class Whole:
    """A whole number from ``low`` to ``high``."""

    low: int
    high: int

    @property
    def allowed(self) -> str:
        return f"a whole number from {self.low} to {self.high}"

    def read(self, text: str) -> int:
        match = re.fullmatch(r"([+-]?[0-9]{1,30})(\.0{0,2})?", tidy(text))
        if not match:
            raise Unreadable("is not a whole number.")
        number = int(match[1])
        if not self.low <= number <= self.high:
            raise OutOfRange
        return number


@dataclass(frozen=True)
class Choice:
    """Exactly one of some words."""

    words: tuple[str, ...]

    @property
    def allowed(self) -> str:
        return listed(self.words, "or")

    def read(self, text: str) -> str:
        word = _word_among(text, self.words)
        if word not in self.words:
            raise Unreadable(f"is not known.{did_you_mean(word, self.words)}")
        return word


@dataclass(frozen=True)
class Several:
    """Any number of some words, or ``none``."""

    words: tuple[str, ...]
    other_spellings: tuple[tuple[str, str], ...] = ()
    """Pairs of a spelling that is taken too, and the word that it stands for."""
    refusals: tuple[tuple[str, str], ...] = ()
    """Words that other directives take, each with the reason why this one does not."""

    @property
    def allowed(self) -> str:
        return f"any of {', '.join(self.words)}; or none" if self.words else "none"

    def read(self, text: str) -> tuple[str, ...]:
        if means_none(text):
            return ()
        respelled = dict(self.other_spellings)
        typed_words = map(keyword, split_words(rejoined(tidy(text), [*self.words, *respelled])))
        chosen = tuple(dict.fromkeys(respelled.get(word, word) for word in typed_words))
        if not chosen:
            raise Unreadable("names nothing.")
        for word, reason in self.refusals:
            if word in chosen:
                raise Unreadable(f"names {word}, but {reason}")
        # Any longer list has three unknown words among its first ones, which is enough to report.
        most_checked = len(self.words) + 3
        complaints = [
            f"{quoted(word)}, which is not known here.{did_you_mean(word, self.words)}"
            for word in chosen[:most_checked]
            if word not in self.words
        ]
        if complaints:
            raise Unreadable(f"names {' It also names '.join(complaints)}")
        return chosen


@dataclass(frozen=True)
class ListOf:
    """From one to ``most`` values of the kind ``item``."""

    item: Kind
    most: int

    @property
    def allowed(self) -> str:
        return f"up to {self.most} values separated by semicolons, each {self.item.allowed}"

    def read(self, text: str) -> tuple[Any, ...]:
        parts = split_values(text)
        if not 0 < len(parts) <= self.most:
            raise Unreadable(f"has {len(parts)} values.")
        values = []
        for part in parts:
            try:
                values.append(self.item.read(part))
            except Unreadable as reason:
                which = f"holds {quoted(part)}, which " if len(parts) > 1 else ""
                raise Unreadable(f"{which}{reason}") from None
        return tuple(values)


class Flag:
    """Yes or no. An option with no value at all means yes."""

    allowed = "yes or no"

    def read(self, text: str) -> bool:
        word = keyword(text)
        if word not in _YES + _NO:
            raise Unreadable(f"is neither yes nor no.{did_you_mean(word, _YES + _NO)}")
        return word in _YES


class Prose:
    """Any text, put on one line."""

    allowed = "any text"

    def read(self, text: str) -> str:
        return " ".join(text.split())


class Languages:
    """A list of language codes, each read into a form such as ``de_at``."""

    allowed = f"up to {_MOST_LANGUAGES} language codes, such as en or de"

    def read(self, text: str) -> tuple[str, ...]:
        codes = [keyword(code).replace("-", "_") for code in split_words(text)]
        are_codes = all(re.fullmatch(r"\w{2,20}([@.]\w+)?", code) for code in codes)
        if not are_codes or not 0 < len(codes) <= _MOST_LANGUAGES:
            raise Unreadable("is not a language code.")
        return tuple(dict.fromkeys(codes))


class Width:
    """A width on the page, read into a CSS length. A bare number counts pixels."""

    allowed = "a width such as 480px, 12cm or 80%"

    def read(self, text: str) -> str:
        match = re.fullmatch(
            r"([0-9]{1,4}(?:[.,][0-9]{1,2})?) ?(px|%|r?em|cm|mm|in|pt|)", tidy(text).lower()
        )
        number = float(match[1].replace(",", ".")) if match else 0
        if not match or not number:
            raise Unreadable("is not a width.")
        unit = match[2] or "px"
        if unit == "%" and number > 100:
            raise Unreadable("is wider than the page.")
        return f"{number:g}{unit}"
