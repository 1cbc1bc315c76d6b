"""Reads ``plots``. Which variables exist is checked later, against the model."""

from __future__ import annotations

import re
from dataclasses import dataclass

from sphinx_pendulum._errors import quoted
from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._spelling import keyword, means_none, primes_kept, rejoined, split_words, tidy

MOST_PLOTS = 8
MOST_LINES = 8
_LONGEST_TEXT = 2000

# Spaces separate plots. So the words within one plot are first replaced by these marks.
_AGAINST = "\0"
_AND = "\1"
_OF = "\2"
_JOINT = r"(?i)(?P<and> and | ?& ?)|(?<![,;]) (?:vs\.?|versus|against|over) | ?[:/] ?"


@dataclass(frozen=True)
class PlotRequest:
    """One panel of ``plots``."""

    name: str = ""
    """A system's named plot, ``spectrum`` or ``residuals``. It is empty for a plot of variables."""
    lines: tuple[str, ...] = ()
    """The variables on the upright axis, as typed."""
    against: tuple[str, ...] = ()
    """The variable on the level axis, or one for each line. It is empty for the time."""


@dataclass(frozen=True)
class Plots:
    """Reads the option ``plots``, such as ``phase, x and y vs t, spectrum of x``."""

    named: tuple[str, ...] = ()
    """The plots that the system offers by name."""
    yielding: tuple[str, ...] = ()
    """Its further plots, whose words give way to a variable of that name."""

    @property
    def allowed(self) -> str:
        words = ", ".join([*self.named, *self.yielding, "spectrum"])
        return (
            f"none, or up to {MOST_PLOTS} of: {words}, residuals (with data), and plots of"
            " variables, written as x, x and y, y vs x, spectrum of x or contours of U"
        )

    def read(self, text: str) -> tuple[PlotRequest, ...]:
        if means_none(text):
            return ()
        if len(text) > _LONGEST_TEXT or re.search("[\0-\2]", text):
            raise Unreadable("is not a list of plots.")
        text = tidy(primes_kept(text))
        # A comma always starts a new panel, also in "phase, energy, and angles".
        text = re.sub(r"(?i), ?and ", ", ", rejoined(text, self.named))
        text = re.sub(r"(?i)(?<=spectrum|contours|response) of |(?<=residuals) of ", _OF, text)
        # In one pass, so that the word after a joint is a variable, even one called "over".
        text = re.sub(_JOINT, lambda joint: _AND if joint["and"] else _AGAINST, text)
        requests = [request for word in split_words(text) for request in self._panels(word)]
        if not 0 < len(set(requests)) <= MOST_PLOTS:
            raise Unreadable(f"is not a list of up to {MOST_PLOTS} plots.")
        return tuple(dict.fromkeys(requests))

    def _panels(self, word: str) -> list[PlotRequest]:
        """Returns the plot that a word with marks describes, or several named ones."""
        kind, _, rest = word.rpartition(_OF)
        lines, *level_sides = (tuple(map(tidy, side.split(_AND))) for side in rest.split(_AGAINST))
        if level_sides in ([("t",)], [("time",)], [("Time",)]):
            level_sides = []
        shown = quoted(word.replace(_AGAINST, " vs ").replace(_AND, " and ").replace(_OF, " of "))

        named = [keyword(name) for name in lines if keyword(name) in (*self.named, "spectrum")]
        if named and len(named) == len(lines) and not level_sides and not kind:
            return [PlotRequest(name) for name in named]
        if named:
            raise Unreadable(f"has {shown}, but {named[0]} is a whole plot. Put a comma after it.")

        if keyword(kind) == "contours":
            if level_sides or len(lines) > 1:
                raise Unreadable(f"has {shown}. Name one formula alone, as in contours of U.")
            return [PlotRequest("contours", lines)]
        is_plain_kind = keyword(kind) in ("spectrum", "residuals", "response") and not level_sides
        if len(level_sides) > 1 or (kind and not is_plain_kind):
            raise Unreadable(f"has {shown}, which is more than one plot can show.")
        if len(lines) > MOST_LINES:
            raise Unreadable(f"has {len(lines)} lines in one plot, and the limit is {MOST_LINES}.")
        against = level_sides[0] if level_sides else ()
        if len(against) not in (0, 1, len(lines)):
            raise Unreadable(f"has {shown}. After vs, name one variable, or one for each line.")
        return [PlotRequest(keyword(kind), lines, against)]
