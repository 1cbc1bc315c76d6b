"""What a system tells of a run, so that its forces and events can be put into words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from sphinx_pendulum._arrays import Array, Flags
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._text.numbers import Value, quantity, quantity_in
from sphinx_pendulum._text.phrases import Phrase, Words
from sphinx_pendulum._units.unit import Unit

if TYPE_CHECKING:
    from sphinx_pendulum._constraints.history import ForceHistory
    from sphinx_pendulum._constraints.motion import ConstrainedMotion

_DIGITS = 3
NOISE = 1e-7
"""An amount below this share of its like is 0, and one that varies by less is constant."""


@dataclass(frozen=True, eq=False)
class Quantity:
    """Something that a sentence may give a value of."""

    symbol: Words
    values: Array
    """Its last axis is that of the run's samples. A vector has one for its components before it."""
    unit: Unit
    kind: str = ""
    """The name under which the role prints it, if it is the only one of that kind."""
    meaning: Words = ""
    """What it is called, if nothing else in the figure says so."""
    is_shared: Flags | bool = False
    """Whether the motion leaves its value open, at each sample."""
    passes_zero: bool = False
    """Whether it is the size of a vector that reverses between two samples."""

    @staticmethod
    def of(variable: Variable, symbol: Words = "", kind: str = "") -> Quantity:
        """Returns a variable as a quantity, with its own symbol unless another is given."""
        return Quantity(symbol or variable.symbol, variable.values, variable.unit, kind)

    @cached_property
    def size(self) -> float:
        """The largest magnitude of any component."""
        return float(np.abs(self.values).max())

    def amount_at(self, sample: int) -> float:
        """Returns the value of a number, or the size of a vector."""
        there = self.values[..., sample]
        amount = float(np.linalg.norm(there) if np.ndim(there) else there)
        return amount if abs(amount) > NOISE * self.size else 0.0

    def equation_at(self, sample: int) -> Phrase:
        """Returns words such as "N = 17 N"."""
        text = value_in(self.amount_at(sample), self.unit).text
        return self.explained(Phrase.joined("\u00a0=\u00a0", self.symbol, text))

    def explained(self, words: Words) -> Phrase:
        """Returns the words, followed by what the quantity is called if that needs saying."""
        return Phrase.joined("", words, *((" (", self.meaning, ")") if self.meaning else ()))


def value_in(amount: float, unit: Unit) -> Value:
    """Returns an amount with its text in that unit."""
    text = quantity if unit.factor == 1 else quantity_in
    # With g = 9.81, ties such as 4.905 are common, and noise must not decide how they round.
    shown = amount * unit.per_si * (1 + 1e-9)
    return Value(amount, text(shown, unit.text, _DIGITS))


@dataclass(frozen=True, kw_only=True, eq=False)
class Meaning:
    """What a name in the log of events stands for."""

    kind: Literal["surface", "wheel", "side", "rope", "string", "constraint"]
    """A part lies on a ``surface``, rolls on one as a ``wheel``, or meets a ``side``. A ``rope``
    runs between two parts. An author's ``constraint`` or friction has only its symbol, and so has
    one that is drawn as a ``string``."""
    part: Words = ""
    """The part, as the subject of a sentence."""
    pair: tuple[Words, Words] = ("", "")
    """The part and what it meets, each as it stands after a preposition."""
    symbol: Words = ""
    """The symbol of the author's multiplier."""
    unit: Unit | None = None
    """The unit of its force. Without one, no sentence gives the size of that."""
    place: Sequence[Quantity] = ()
    """The quantities that say where the part is, and how fast."""

    def words(self, key: str) -> Phrase:
        """Returns the message of this kind with that key, such as "the rope goes slack"."""
        first, other = self.pair
        names = {"part": self.part, "first": first, "other": other, "symbol": self.symbol}
        return Phrase(f"event.{self.kind}-{key}", **names)


@dataclass(frozen=True, kw_only=True, eq=False)
class Contacts:
    """The constraints and frictions of a run."""

    motion: ConstrainedMotion
    history: ForceHistory
    meanings: Mapping[str, Meaning]
    """The meaning of each row's name."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Case:
    """A run with forces."""

    result: Result[Any]
    contacts: Contacts | None = None
    accelerations: Sequence[Quantity] = ()
    """These are named if the run has no free bodies."""
    multipliers: Mapping[str, Quantity] = field(default_factory=dict)
    """The forces that the author has named, which replace the free bodies' forces of that name."""
    names: Mapping[str, Words] = field(default_factory=dict)
    """What the picture calls each part, if it does not show the symbol of its mass."""
    ending: Words = ""
    """The clause that says what has stopped the run, if a part has."""

    def time(self, time: float) -> Words:
        """Returns the words for a time in the run."""
        return self.result.span(time, 4)

    def sample_after(self, time: float) -> int:
        """Returns the number of the sample that holds the state just after an event."""
        return int(np.searchsorted(self.result.moving.times, time, "right")) - 1


def listed(items: Sequence[Words]) -> Words:
    """Returns the items as in "a, b and c"."""
    if len(items) < 2:
        return items[0] if items else ""
    return Phrase("stage.and", first=Phrase.joined(", ", *items[:-1]), last=items[-1])


def in_a_row(*sentences: Words | None) -> Phrase:
    """Returns sentences as one phrase, since each needs the one before it."""
    return Phrase.joined(" ", *filter(None, sentences))
