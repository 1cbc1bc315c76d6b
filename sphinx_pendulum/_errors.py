"""What can go wrong, in words an author can act on."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from typing import Literal

_LONGEST_QUOTE = 60


class SetupError(ValueError):
    """Bad input. ``problems`` lists everything that is wrong, not only the first thing."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


class Located(str):
    """A problem with a ``place`` of its own, such as a line of a mechanism."""

    place = ""
    text = ""


def located(place: str, text: str) -> Located:
    problem = Located(f"{place}: {text}")
    problem.place, problem.text = place, text
    return problem


class FigureWarning(str):
    """A warning about a figure that was drawn all the same."""

    kind: Literal["input", "accuracy", "language"] = "input"


class AccuracyWarning(FigureWarning):
    kind = "accuracy"


class LanguageWarning(FigureWarning):
    kind = "language"


def quoted(text: str) -> str:
    """An author's text, made short and printable enough for a message."""
    if len(text) > _LONGEST_QUOTE:
        text = text[: _LONGEST_QUOTE - 3] + "..."
    return '"' + "".join(c if c.isprintable() else " " for c in text) + '"'


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that names the nearest known word, or nothing if none is near."""
    words = list(known)
    word = word[:_LONGEST_QUOTE]
    nearest = get_close_matches(word, words, n=1, cutoff=0.6) or [
        other for other in words if len(word) > 2 and word in other
    ]
    return f' Did you mean "{nearest[0]}"?' if nearest else ""


def allowed_words(word: str, known: Collection[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, then all."""
    return f"{did_you_mean(word, known)} Allowed: {', '.join(known)}."


def listed(words: Iterable[str], joiner: str = "and") -> str:
    """As in "a, b and c", each word once."""
    *others, last = dict.fromkeys(words)
    return f"{', '.join(others)} {joiner} {last}" if others else last


def first_few(words: Sequence[str], most: int) -> str:
    """As in "a, b, …", where there are more than ``most``."""
    return ", ".join(words[:most]) + ", …" * (len(words) > most)


def roughly(amount: float, digits: int = 2) -> str:
    """Rounded for a message, with no exponent for amounts of a usual size."""
    return f"{float(f'{amount:.{digits}g}'):.9g}"


def missing_extra(what: str, extra: str) -> SetupError:
    return SetupError(
        f'{what} needs the extra "{extra}". Install it: pip install "sphinx-pendulum[{extra}]"'
    )
