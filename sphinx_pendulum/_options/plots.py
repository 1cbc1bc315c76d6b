"""Reads ``plots``. Which variables exist is checked later, against the model."""

from __future__ import annotations

import re
from dataclasses import dataclass

from sphinx_pendulum._errors import quoted
from sphinx_pendulum._options.units import Unreadable
from sphinx_pendulum._spelling import keyword, means_none, primes_kept, rejoined, split_words, tidy

MOST_PLOTS, MOST_LINES = 8, 8
_LONGEST = 2000
_AGAINST, _AND, _OF = "\0", "\1", "\2"


@dataclass(frozen=True)
class PlotRequest:
    """One panel of ``plots``."""

    name: str = ""
    """A named plot, ``spectrum`` or ``residuals``. Empty for a plot of variables."""
    lines: tuple[str, ...] = ()
    """The variables on the upright axis, as typed."""
    against: tuple[str, ...] = ()
    """The variable on the level axis, or one for each line. Empty for time."""


@dataclass(frozen=True)
class Plots:
    named: tuple[str, ...] = ()

    @property
    def allowed(self) -> str:
        return (
            f"none, or up to {MOST_PLOTS} of: {', '.join([*self.named, 'spectrum'])}, residuals"
            " (with data), and plots of variables, written as x, x and y, y vs x or spectrum of x"
        )

    def read(self, text: str) -> tuple[PlotRequest, ...]:
        if means_none(text):
            return ()
        if len(text) > _LONGEST or re.search("[\0-\2]", text):
            raise Unreadable("is not a list of plots.")
        text = tidy(primes_kept(text))
        # A comma always starts a new panel, also in "phase, energy, and angles".
        text = re.sub(r"(?i), ?and ", ", ", rejoined(text, self.named))
        text = re.sub(r"(?i) (?:vs\.?|versus|against|over) | ?[:/] ?", _AGAINST, text)
        text = re.sub(r"(?i) and | ?& ?", _AND, text)
        text = re.sub(r"(?i)(?:(?<=spectrum)|(?<=residuals)) of ", _OF, text)
        requests = [request for word in split_words(text) for request in self._panels(word)]
        if not 0 < len(set(requests)) <= MOST_PLOTS:
            raise Unreadable(f"is not a list of up to {MOST_PLOTS} plots.")
        return tuple(dict.fromkeys(requests))

    def _panels(self, word: str) -> list[PlotRequest]:
        kind, _, rest = word.rpartition(_OF)
        lines, *against = (tuple(map(tidy, side.split(_AND))) for side in rest.split(_AGAINST))
        shown = quoted(word.replace(_AGAINST, " vs ").replace(_AND, " and ").replace(_OF, " of "))
        if [name for side in against for name in side] in (["t"], ["time"], ["Time"]):
            against = []
        named = [keyword(name) for name in lines if keyword(name) in (*self.named, "spectrum")]
        if named and len(named) == len(lines) and not against and not kind:
            return [PlotRequest(name) for name in named]
        if named:
            raise Unreadable(f"has {shown}, but {named[0]} is a whole plot. Put a comma after it.")
        if len(against) > 1 or (
            kind and (against or keyword(kind) not in ("spectrum", "residuals"))
        ):
            raise Unreadable(f"has {shown}, which is more than one plot can show.")
        if len(lines) > MOST_LINES:
            raise Unreadable(f"has {len(lines)} lines in one plot, and the limit is {MOST_LINES}.")
        if against and len(against[0]) not in (1, len(lines)):
            raise Unreadable(f"has {shown}. After vs, name one variable, or one for each line.")
        return [PlotRequest(keyword(kind), lines, against[0] if against else ())]
