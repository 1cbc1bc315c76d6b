"""What can go wrong, in words an author can act on."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal

_LONGEST_QUOTE = 60

TIME_UNIT = "\0time unit\0"
"""Follows a number in a problem's text, where the figure's unit of time belongs.

The code that finds a problem often does not know that unit. No quoted text can contain this mark.
"""

ProblemKind = Literal["input", "range", "accuracy", "language", "advice"]
"""``range`` is an option's value beyond its limits. ``advice`` is a likely mistake in input that an
earlier release accepted, and fails only a strict build. Sphinx's warning types are these names."""


@dataclass(frozen=True)
class Problem:
    """One error, warning or piece of advice. ``str()`` gives the message with its place."""

    text: str
    kind: ProblemKind = "input"
    place: str = ""
    """The line of a body that it is about, as ``file:3`` or ``line 3``, if there is one."""
    option: str = ""
    """The option whose value could not be read, if that is the problem."""
    time_unit: str = "s"
    """What stands for ``TIME_UNIT`` in the text."""

    @property
    def message(self) -> str:
        """The finished text, without the place."""
        return self.text.replace(TIME_UNIT, f" {self.time_unit}".rstrip())

    @property
    def is_in_file(self) -> bool:
        """Whether the place names a file and a line, which an editor can jump to."""
        return self.place.rpartition(":")[2].isdecimal()

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message

    def about(self, subject: str) -> Problem:
        """Returns the problem with a subject, such as an option's name, before its text."""
        return replace(self, text=f"{subject}: {self.text}")


class SetupError(ValueError):
    """Bad input. ``problems`` lists everything that is wrong as text, not only the first thing."""

    def __init__(self, *problems: Problem | str) -> None:
        self.records = tuple(
            Problem(problem) if isinstance(problem, str) else problem for problem in problems
        )
        self.problems = tuple(map(str, self.records))
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(self.problems)


@contextmanager
def collect_errors(problems: list[Problem], subject: str = "") -> Iterator[None]:
    """Adds the problems of a ``SetupError`` to a list, so that all are reported together."""
    try:
        yield
    except SetupError as error:
        for problem in error.records:
            problems.append(problem.about(subject) if subject else problem)


@contextmanager
def errors_in_time_unit(unit: str) -> Iterator[None]:
    """Makes any ``SetupError`` that is raised inside give its times in that unit."""
    try:
        yield
    except SetupError as error:
        problems = (replace(problem, time_unit=unit) for problem in error.records)
        raise SetupError(*problems) from None


def quoted(text: str) -> str:
    """Returns an author's text in quotes, made short and printable enough for a message."""
    if len(text) > _LONGEST_QUOTE:
        text = text[: _LONGEST_QUOTE - 3] + "..."
    return '"' + "".join(c if c.isprintable() else " " for c in text) + '"'


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Returns a sentence that names the nearest known word, or nothing if none is near."""
    from difflib import get_close_matches

    words = list(known)
    word = word[:_LONGEST_QUOTE]
    nearest = get_close_matches(word, words, n=1, cutoff=0.6) or [
        other for other in words if len(word) > 2 and word in other
    ]
    return f' Did you mean "{nearest[0]}"?' if nearest else ""


def allowed_words(word: str, known: Collection[str]) -> str:
    """Returns the end of a message about an unknown word: the nearest known one, then all."""
    return f"{did_you_mean(word, known)} Allowed: {', '.join(known)}."


def listed(words: Iterable[str], joiner: str = "and") -> str:
    """Returns the words as in "a, b and c", each word once."""
    *others, last = dict.fromkeys(words)
    return f"{', '.join(others)} {joiner} {last}" if others else last


def first_few(words: Sequence[str], most: int) -> str:
    """Returns the words with commas, and with "…" for any beyond the first ``most``."""
    return ", ".join([*words[:most], "…"] if len(words) > most else words)


def roughly(amount: float, digits: int = 2) -> str:
    """Returns an amount rounded for a message, with no exponent if it is of a usual size."""
    return f"{float(f'{amount:.{digits}g}'):.9g}"


def missing_extra(what: str, extra: str) -> SetupError:
    """Returns the error for a feature whose optional dependencies are not installed."""
    return SetupError(
        f'{what} needs the extra "{extra}". Install it: pip install "sphinx-pendulum[{extra}]"'
    )
