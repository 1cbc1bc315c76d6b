"""The record of a mistake at one position in a formula.

Its message gives a column, as in "at character 7 of the formula". A formula may be cut from a line
with its columns kept, and the message should then say "of the line". The parser does not know that,
so it leaves a mark in the text, and the caller says what the mark stands for.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from sphinx_pendulum._errors import Problem

COUNTED_IN = "\0counted in\0"
"""Stands in a problem's text for the word "formula" or "line". No quoted text can contain it."""


@dataclass(frozen=True)
class FormulaProblem(Problem):
    """A problem whose text gives a column."""

    counted_in: str = "formula"
    """What stands for ``COUNTED_IN`` in the text."""

    @property
    def message(self) -> str:
        """The finished text, without the place."""
        return super().message.replace(COUNTED_IN, self.counted_in)


def counted_in(whole: str, problem: Problem) -> Problem:
    """Returns the problem with its column said to count in a ``whole``, such as a "line".

    A problem that has no column is returned as it is.
    """
    if isinstance(problem, FormulaProblem):
        return replace(problem, counted_in=whole)
    return problem
