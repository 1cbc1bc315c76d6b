"""The named quantities of a run. The CSV, every plot and ``define`` all read these."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError, did_you_mean, first_few, quoted
from sphinx_pendulum._formulas.names import MOST_PRIMES, math_symbol, with_primes
from sphinx_pendulum._numerics.differences import derivative
from sphinx_pendulum._spelling import keyword
from sphinx_pendulum._text.phrases import Phrase, Words
from sphinx_pendulum._units.exponents import Exponents
from sphinx_pendulum._units.parser import known_unit
from sphinx_pendulum._units.unit import Unit

if TYPE_CHECKING:
    from sphinx_pendulum._dimensions.inferred import Inferred

SHADOWED = " energy"
"""Follows the name of an energy whose usual name an author has taken for something else."""

_COMPONENT_SYMBOLS = {
    **{axis: f"${axis}$" for axis in "xyz"},
    **{f"{rate}{axis}": f"${rate}_{axis}$" for rate in "va" for axis in "xyz"},
}
_MOST_LISTED = 24
_MOST_COMPARED = 2000

Source = Array | Callable[[], Array]
"""The value at each sample, or a function that computes them when they are first needed."""

DEGREES = replace(known_unit("°"), quantity="angle")
DEGREES_PER_SECOND = replace(known_unit("°/s"), quantity="angular-speed")
METRES = replace(known_unit("m"), quantity="position")
METRES_PER_SECOND = replace(known_unit("m/s"), quantity="velocity")
NEWTONS = replace(known_unit("N"), quantity="force")
JOULES = replace(known_unit("J"), quantity="energy")


@dataclass(frozen=True, eq=False)
class Variable:
    """One quantity over time. Its values are in SI units and radians, whatever an axis shows."""

    name: str
    """What authors type, and the heading in the CSV."""
    symbol: Words
    """What stands for it in a legend. Mathematics is between dollars."""
    unit: Unit
    """The unit in which an axis shows it."""
    source: Source
    """Its values, or a function that computes them."""
    title: Phrase | None = None
    """The title of its axis, with the unit. By default that is the symbol and the unit."""
    wraps: bool = False
    """Whether it is an angle that means the same after a full turn."""
    is_column: bool = True
    """Whether it is in the CSV. It can be plotted either way."""
    note: Phrase | None = None
    """A sentence for the reader of its plot, such as its sign convention."""
    end: tuple[float, Phrase] | None = None
    """When and why it stops having a meaning, as a link's length does at a snap."""
    rates: Sequence[Source] = ()
    """Its first derivatives by time, as far as the law gives them. Others come from the samples."""
    dimension: Inferred | None = None
    """What its formula says of its dimension, if that is more than its unit says."""
    is_unit_inferred: bool = False
    """Whether the unit follows from its formula, and was not stated by the author or the system."""

    @property
    def stated_unit(self) -> Unit:
        """The unit, unless it is only inferred. Measured data are never refused for such a one."""
        return Unit("", self.unit.quantity) if self.is_unit_inferred else self.unit

    @cached_property
    def values(self) -> Array:
        """The value at each sample."""
        return _computed(self.source)


def shared_unit(variables: Sequence[Variable]) -> Unit | None:
    """Returns the unit of an axis for those variables, or None if each must keep its own.

    A variable without a unit takes a stated unit of the others. So does one whose inferred unit has
    the same dimension. An inferred unit is not sure enough to be lent.
    """
    stated = [variable.unit for variable in variables if variable.stated_unit.text]
    inferred = [variable.unit for variable in variables if variable.is_unit_inferred]
    if len({unit.quantity or unit.text for unit in stated}) > 1:
        return None
    if inferred and not stated and len(inferred) < len(variables):
        return None
    unit = (stated or inferred or [variables[0].unit])[0]
    if any(other.text != unit.text and _dimension(other) != _dimension(unit) for other in inferred):
        return None
    return unit


def _dimension(unit: Unit) -> Exponents | None:
    return None if unit.exponents is None else unit.exponents.without_angle()


def _computed(source: Source) -> Array:
    return np.asarray(source() if callable(source) else source, dtype=float)


class Variables(Mapping[str, Variable]):
    """All variables of a run by their names, in the order of the CSV."""

    def __init__(self, variables: Iterable[Variable]) -> None:
        self._by_name = {variable.name: variable for variable in variables}

    def __getitem__(self, name: str) -> Variable:
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)

    def find(self, typed: str, other_words: Iterable[str] = ()) -> Variable:
        """Returns the variable or the rate that an author names, or raises ``SetupError``.

        The exact name comes first, and then any spelling that options allow, such as ``Θ1`` for
        ``theta1``. ``other_words`` are what else the author may have meant, for the message.
        """
        spelled = with_primes(typed)
        for exact in (typed, spelled):
            if exact in self._by_name:
                return self[exact]
        if spelled.endswith("'") and not spelled.endswith("'" * (MOST_PRIMES + 1)):
            return self.rate_of(self.find(spelled[:-1], other_words))
        word = keyword(typed)
        matches = [name for name in self if keyword(name) == word and not name.endswith("'")]
        if len(matches) == 1:
            return self[matches[0]]
        if matches:
            raise SetupError(f"{quoted(typed)} can mean {' or '.join(matches)}. Write it exactly.")
        known = [*other_words, *(name for name in self if not name.endswith(SHADOWED))]
        owner = word.partition(".")[0]
        related = [name for name in known if name.partition(".")[0] == owner]
        raise SetupError(
            f"{quoted(typed)} is not known here."
            f"{did_you_mean(word, related or known[:_MOST_COMPARED])}"
            f" Allowed: {first_few(related or known, _MOST_LISTED)}."
        )

    def energy(self, kind: str) -> Variable:
        """Returns the system's energy of that kind, even if an author's formula has its name."""
        return self.get(kind + SHADOWED) or self[kind]

    def rate_of(self, variable: Variable) -> Variable:
        """Returns the derivative of a variable by time."""
        name = f"{variable.name}'"
        if name in self._by_name:
            return self[name]
        time = self["t"]
        source, *rates = variable.rates or [partial(_sampled_rate, variable, time)]
        unit = _per_time(variable.unit, time.unit.text)
        symbol: Words = math_symbol(name)
        if "." in name:
            # The name of a point's variable, such as bob.x, is not what the reader sees.
            symbol = Phrase.joined("", variable.symbol, "$′$")
        rate = Variable(name, symbol, unit, source, is_column=False, end=variable.end, rates=rates)
        if variable.is_unit_inferred and unit.exponents is not None:
            # Only a figure with formulas has loaded this.
            from sphinx_pendulum._dimensions.familiar import si_unit

            unit = si_unit(unit.exponents)
            return replace(rate, unit=unit, is_unit_inferred=bool(unit.text))
        return rate

    def held(self, times: Array, end: tuple[float, Phrase]) -> Variables:
        """Returns the variables over the longer ``times``, each holding its last value.

        ``end`` says when and why the run stopped.
        """

        def padded(source: Source) -> Array:
            return _padded(_computed(source), len(times))

        def extended(variable: Variable) -> Variable:
            if variable.name == "t":
                return replace(variable, source=times)
            rates = [partial(padded, rate) for rate in variable.rates]
            return replace(variable, source=partial(padded, variable.source), rates=rates, end=end)

        return Variables(map(extended, self.values()))

    def last(self, times: Array) -> Variables:
        """Returns the variables at their last samples, which have those times."""

        def cut(source: Source) -> Array:
            return _computed(source)[-len(times) :]

        def shortened(variable: Variable) -> Variable:
            if variable.name == "t":
                return replace(variable, source=times)
            rates = [partial(cut, rate) for rate in variable.rates]
            return replace(variable, source=partial(cut, variable.source), rates=rates)

        return Variables(map(shortened, self.values()))

    def columns(self) -> dict[str, Array]:
        """Returns the values of each variable that is in the CSV."""
        return {name: variable.values for name, variable in self.items() if variable.is_column}


def _sampled_rate(variable: Variable, time: Variable) -> Array:
    """Returns a variable's derivative from the differences of its samples, up to its end."""
    times = time.values
    count = np.searchsorted(times, variable.end[0], "right") if variable.end else len(times)
    return _padded(derivative(times[:count], variable.values[:count]), len(times))


def _padded(values: Array, count: int) -> Array:
    """Returns the values, with the last repeated until there are ``count`` of them."""
    return np.pad(values, (0, count - len(values)), "edge")


def _per_time(unit: Unit, time_unit: str) -> Unit:
    """Returns the unit of a variable's derivative by time."""
    if not unit.text or not time_unit:
        return Unit()
    per_time = f"/{time_unit}"
    text = f"{unit.text}²" if unit.text.endswith(per_time) else unit.text + per_time
    exponents = None if unit.exponents is None else unit.exponents.times(Exponents(time=-1))
    return Unit(text, exact_factor=unit.exact_factor, exponents=exponents)


def shorter_way(turn: Array) -> Array:
    """Returns a difference of angles as the shorter way round, from −π to π."""
    return (turn + math.pi) % math.tau - math.pi


def whole_turns(angles: Array) -> Array:
    """Returns the whole number of turns nearest to each angle. It changes at ±180°."""
    return np.floor(angles / math.tau + 0.5)


def time_variable(times: Array, unit: str) -> Variable:
    """Returns the variable ``t`` of a figure that counts time in that unit, or in none."""
    if unit == "s":
        title = "axis.time"
    elif unit:
        title = "axis.time-in"
    else:
        title = "axis.t"
    time_unit = Unit(unit, "time", exponents=Exponents(time=1))
    return Variable("t", "$t$", time_unit, times, Phrase(title, unit=unit))


def symbol_of_part(owner: Words, quantity: str) -> Phrase:
    """Returns the symbol of a quantity of a point or a link, such as "bob: x" or "bob: speed"."""
    component = _COMPONENT_SYMBOLS.get(quantity)
    return Phrase.joined(": ", owner, component or Phrase(f"mechanism.{quantity}"))


def energies(kinetic: Array, potential: Array, **flows: Source) -> list[Variable]:
    """Returns the variables of a system's energies, from which their drift is found.

    The ``flows`` are totals since the start: ``dissipated`` has left, and ``work`` has come in.
    """
    stored = {"kinetic": kinetic, "potential": potential, "total": kinetic + potential}
    return [
        Variable(name, Phrase(f"energy.{name}"), JOULES, values, Phrase(f"axis.{name}-energy"))
        for name, values in (stored | flows).items()
    ]
