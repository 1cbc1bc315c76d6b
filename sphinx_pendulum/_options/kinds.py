"""The kinds of value an option takes. Each reads text and can say what it allows."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from sphinx_pendulum._errors import did_you_mean, listed, quoted
from sphinx_pendulum._options.units import FREQUENCY, Dimension, Unreadable, read_quantity
from sphinx_pendulum._spelling import keyword, means_none, rejoined, split_values, split_words, tidy

_YES = ("yes", "on", "true", "1", "")
_NO = ("no", "off", "false", "0")


class Kind(Protocol):
    @property
    def allowed(self) -> str: ...

    def read(self, text: str) -> Any: ...


def _word_among(text: str, words: tuple[str, ...] | Mapping[str, Any]) -> str:
    """The keyword for ``text``; ``no`` and its kin stand for ``none``."""
    return "none" if means_none(text) and "none" in words else keyword(text)


@dataclass(frozen=True)
class Quantity:
    dimension: Dimension
    low: float
    high: float
    """``low`` and ``high`` are in the unit of a bare number."""
    words: Mapping[str, Any] = field(default_factory=dict)

    @property
    def allowed(self) -> str:
        unit = self.dimension.unit
        unit = unit if unit[:1] in "°×" else f" {unit}"
        span = f"{self.dimension.noun} from {self.low:g}{unit} to {self.high:g}{unit}"
        return f"{span}, or {listed(self.words, 'or')}" if self.words else span

    def read(self, text: str) -> Any:
        word = _word_among(text, self.words)
        if word in self.words:
            return self.words[word]
        try:
            value = read_quantity(text, self.dimension)
        except Unreadable as reason:
            raise Unreadable(f"{reason}{did_you_mean(word, self.words)}") from None
        if not self.dimension.to_si(self.low) <= value <= self.dimension.to_si(self.high):
            raise Unreadable("is out of range.")
        return value


@dataclass(frozen=True)
class Frequency:
    """In rad/s. The unit is required, since rad/s and Hz are both common and differ by 2π."""

    dimension = Dimension("a frequency", "rad/s", {})
    allowed = "a frequency with its unit, such as 5 rad/s or 0.8 Hz, from 0 to 100000 rad/s"

    def read(self, text: str) -> float:
        if not re.search(r"[^\W\d]|°", re.sub(r"pi|π|(?<=\d)e(?=[-+\d])", "", tidy(text).lower())):
            read_quantity(text, FREQUENCY)
            raise Unreadable(f"has no unit. Write {tidy(text)} rad/s or {tidy(text)} Hz.")
        if not 0 <= (value := read_quantity(text, FREQUENCY)) <= 1e5:
            raise Unreadable("is out of range.")
        return value


@dataclass(frozen=True)
class Whole:
    low: int
    high: int

    @property
    def allowed(self) -> str:
        return f"a whole number from {self.low} to {self.high}"

    def read(self, text: str) -> int:
        match = re.fullmatch(r"([+-]?[0-9]{1,30})(\.0{0,2})?", tidy(text))
        if not match:
            raise Unreadable("is not a whole number.")
        if not self.low <= int(match[1]) <= self.high:
            raise Unreadable("is out of range.")
        return int(match[1])


@dataclass(frozen=True)
class Choice:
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
    words: tuple[str, ...]

    @property
    def allowed(self) -> str:
        return f"any of {', '.join(self.words)}; or none" if self.words else "none"

    def read(self, text: str) -> tuple[str, ...]:
        if means_none(text):
            return ()
        chosen = [*dict.fromkeys(map(keyword, split_words(rejoined(tidy(text), self.words))))]
        unknown = [
            f"{quoted(word)}, which is not known here.{did_you_mean(word, self.words)}"
            for word in chosen[: len(self.words) + 3]
            if word not in self.words
        ]
        if unknown or not chosen:
            raise Unreadable(f"names {' It also names '.join(unknown) or 'nothing.'}")
        return tuple(chosen)


@dataclass(frozen=True)
class ListOf:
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
    allowed = "yes or no"

    def read(self, text: str) -> bool:
        word = keyword(text)
        if word not in _YES + _NO:
            raise Unreadable(f"is neither yes nor no.{did_you_mean(word, _YES + _NO)}")
        return word in _YES


class Prose:
    allowed = "any text"

    def read(self, text: str) -> str:
        return " ".join(text.split())


class Languages:
    allowed = "up to 8 language codes, such as en or de"

    def read(self, text: str) -> tuple[str, ...]:
        codes = [keyword(code).replace("-", "_") for code in split_words(text)]
        if not 0 < len(codes) <= 8 or not all(
            re.fullmatch(r"\w{2,20}([@.]\w+)?", c) for c in codes
        ):
            raise Unreadable("is not a language code.")
        return tuple(dict.fromkeys(codes))


class Width:
    allowed = "a width such as 480px, 12cm or 80%"

    def read(self, text: str) -> str:
        match = re.fullmatch(
            r"([0-9]{1,4}(?:[.,][0-9]{1,2})?) ?(px|%|r?em|cm|mm|in|pt|)", tidy(text).lower()
        )
        number = float(match[1].replace(",", ".")) if match else 0
        if not match or not number:
            raise Unreadable("is not a width.")
        if match[2] == "%" and number > 100:
            raise Unreadable("is wider than the page.")
        return f"{number:g}{match[2] or 'px'}"
