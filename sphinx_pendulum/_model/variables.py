"""The named quantities of a run. The CSV, every plot and ``define`` all read these."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from sphinx_pendulum._errors import SetupError, did_you_mean, first_few, quoted
from sphinx_pendulum._formulas.names import symbol, with_primes
from sphinx_pendulum._formulas.tokens import MOST_PRIMES
from sphinx_pendulum._numerics.differences import derivative
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._spelling import keyword
from sphinx_pendulum._text.phrases import Phrase, Words

_MOST_LISTED = 24


@dataclass(frozen=True)
class Unit:
    """How an axis shows values, which are always kept in SI and radians."""

    text: str = ""
    quantity: str = ""
    """What it measures. Variables of one quantity can share an axis in the unit of the first."""
    per_si: float = 1


DEGREES = Unit("°", "angle", math.degrees(1))
DEGREES_PER_SECOND = Unit("°/s", "angular-speed", math.degrees(1))
METRES = Unit("m", "position")
METRES_PER_SECOND = Unit("m/s", "velocity")
NEWTONS = Unit("N", "force")
JOULES = Unit("J", "energy")


@dataclass(frozen=True, eq=False)
class Variable:
    """One quantity over time."""

    name: str
    """What authors type, and the heading in the CSV."""
    symbol: Words
    """Stands for it in a legend."""
    unit: Unit
    source: Array | Callable[[], Array]
    """The value at each sample, or a function that computes them when they are first needed."""
    title: Phrase | None = None
    """Of an axis, with the unit. Default: the symbol and the unit."""
    wraps: bool = False
    """Whether it is an angle that means the same after a full turn."""
    is_column: bool = True
    """False for one that can be plotted, but is not in the CSV."""
    note: Phrase | None = None
    """A sentence for the reader of its plot, such as its sign convention."""
    end: tuple[float, Phrase] | None = None
    """When and why it stops having a meaning, as a link's length does at a snap."""

    @cached_property
    def values(self) -> Array:
        return np.asarray(self.source() if callable(self.source) else self.source, dtype=float)


class Variables(Mapping[str, Variable]):
    """All variables of a run, in the order of the CSV."""

    def __init__(self, variables: Iterable[Variable]) -> None:
        self._by_name = {variable.name: variable for variable in variables}

    def __getitem__(self, name: str) -> Variable:
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)

    def find(self, typed: str, other_words: Iterable[str] = ()) -> Variable:
        """By its exact name, or else by any spelling that options allow: ``Θ1`` is ``theta1``.

        ``other_words`` are what else the author may have meant.
        """
        for exact in (typed, spelled := with_primes(typed)):
            if exact in self._by_name:
                return self[exact]
        if spelled.endswith("'") and not spelled.endswith("'" * (MOST_PRIMES + 1)):
            return self._rate_of(self.find(spelled[:-1], other_words))
        word = keyword(typed)
        matches = [name for name in self if keyword(name) == word and not name.endswith("'")]
        if len(matches) == 1:
            return self[matches[0]]
        if matches:
            raise SetupError(f"{quoted(typed)} can mean {' or '.join(matches)}. Write it exactly.")
        known = [*other_words, *self]
        related = [name for name in known if name.partition(".")[0] == word.partition(".")[0]]
        raise SetupError(
            f"{quoted(typed)} is not known here.{did_you_mean(word, related or known[:2000])}"
            f" Allowed: {first_few(related or known, _MOST_LISTED)}."
        )

    def _rate_of(self, variable: Variable) -> Variable:
        if (name := f"{variable.name}'") in self._by_name:
            return self[name]
        time, unit, end = self["t"], variable.unit, variable.end

        def slopes() -> Array:
            count = np.searchsorted(time.values, end[0], "right") if end else None
            found = derivative(time.values[:count], variable.values[:count])
            return np.pad(found, (0, len(time.values) - len(found)), "edge")

        per = f"/{time.unit.text}"
        text = f"{unit.text}²" if unit.text.endswith(per) else unit.text + per
        unit = Unit(text, "", unit.per_si) if unit.text and time.unit.text else Unit()
        return Variable(name, symbol(name), unit, slopes, is_column=False, end=end)

    def held(self, times: Array, end: tuple[float, Phrase]) -> Variables:
        """Each keeps its last value over the further ``times``."""

        def padded(variable: Variable) -> Array:
            return np.pad(variable.values, (0, len(times) - len(variable.values)), "edge")

        return Variables(
            replace(one, source=times)
            if name == "t"
            else replace(one, source=partial(padded, one), end=end)
            for name, one in self.items()
        )

    def columns(self) -> dict[str, Array]:
        return {name: one.values for name, one in self.items() if one.is_column}


def shorter_way(turn: Array) -> Array:
    """A difference of angles, from −π to π."""
    return (turn + math.pi) % math.tau - math.pi


def time_variable(times: Array, unit: str) -> Variable:
    title = Phrase("axis.time" if unit == "s" else "axis.time-in" if unit else "axis.t", unit=unit)
    return Variable("t", "t", Unit(unit, "time"), times, title)


def energies(kinetic: Any, potential: Any, **flows: Any) -> list[Variable]:
    """The energy variables, from which the core finds the drift.

    The ``flows`` are totals since the start: ``dissipated`` has left, and ``work`` has come in.
    """
    stored = {"kinetic": kinetic, "potential": potential, "total": kinetic + potential}
    return [
        Variable(name, Phrase(f"energy.{name}"), JOULES, values, Phrase(f"axis.{name}-energy"))
        for name, values in (stored | flows).items()
    ]
