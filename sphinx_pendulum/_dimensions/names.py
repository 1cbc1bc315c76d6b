"""Gives the names of a figure their dimensions, from typed units and from formulas of those."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sphinx_pendulum._dimensions.declared import declared_unit
from sphinx_pendulum._dimensions.inferred import Certainty, Factors, Inferred
from sphinx_pendulum._dimensions.rule import Rule
from sphinx_pendulum._formulas.tree import Name, Node, names_in, spelled
from sphinx_pendulum._units.exponents import Exponents
from sphinx_pendulum._units.released import typed_unit

TIME = Inferred(Exponents(time=1), factors=Factors.LARGE)
"""The dimension of ``t``. As in ``age [day] = 1 + t``, an author may let it count in any unit."""
GRAVITY = Inferred(Exponents(length=1, time=-2), has_parameter=True)
"""The dimension of ``g``."""


def of_unit(text: str, is_parameter: bool = False) -> Inferred | None:
    """Returns the dimension of a quantity in that unit, or None if the unit is not known."""
    unit = typed_unit(text) if text else None
    if unit is None or unit.exponents is None:
        return None
    return Inferred(unit.exponents, has_parameter=is_parameter)


@dataclass(frozen=True)
class Defined:
    """A name that takes its dimension from a formula."""

    tree: Node
    is_parameter: bool | None = None
    """True for a parameter and False for a start. A named formula counts as written out."""
    usual: Exponents | None = None
    """The dimension that it has unless its formula says otherwise, as a position is a length."""
    unit: str = ""
    """The unit that the author has declared for it in square brackets."""


Meaning = Inferred | Defined | None
"""The dimension of a name, or the formula that gives it, or None if it has none."""


class Names:
    """The dimensions of a figure's names. A formula's is worked out when it is first needed.

    The key of a starting velocity is spelled with its prime, as ``x'``.
    """

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self._known: dict[str, Inferred | None] = {}
        self._defined: dict[str, Defined] = {}
        for key, meaning in meanings.items():
            if isinstance(meaning, Defined):
                self._defined[key] = meaning
            else:
                self._known[key] = meaning
        self.rule = Rule(self.of)
        """The rule for formulas of these names."""

    def of(self, name: Name) -> Inferred | None:
        """Returns the dimension of a name or a rate. A rate follows its lowest known derivative."""
        candidates = []
        for primes in range(name.primes + 1):
            inferred = self._of_key(spelled(Name(name.name, primes)))
            if inferred:
                candidates.append(inferred.rate(name.primes - primes))
        return max(candidates, key=lambda inferred: inferred.certainty, default=None)

    def certain(self, name: Name) -> Exponents | None:
        """Returns the dimension of a name if it is certain, with an angle as a pure number."""
        inferred = self.of(name)
        return inferred.dimension if inferred and inferred.certainty == Certainty.CERTAIN else None

    def _of_key(self, key: str) -> Inferred | None:
        if key not in self._known and key in self._defined:
            self._work_out(key)
        return self._known.get(key)

    def _work_out(self, key: str) -> None:
        """Finds the dimension of a defined name, and first those of the names that it uses.

        This is a loop, since a chain of parameters may be too long for recursion.
        """
        pending = [key]
        # Until it is worked out, a name has no dimension, which also ends any circle.
        self._known[key] = None
        while pending:
            used = (name.name for name in names_in(self._defined[pending[-1]].tree))
            missing = (name for name in used if name in self._defined and name not in self._known)
            if needed := next(missing, None):
                self._known[needed] = None
                pending.append(needed)
            else:
                ready = pending.pop()
                self._known[ready] = self._of_definition(self._defined[ready])

    def _of_definition(self, defined: Defined) -> Inferred | None:
        inferred = self.rule.of(defined.tree)
        if defined.unit:
            return self._of_declared(defined, inferred)
        if defined.usual:
            return _of_usual(defined.usual, inferred)
        if inferred is None or inferred.is_number:
            return None
        if defined.is_parameter is None:
            return inferred
        return replace(inferred, has_parameter=defined.is_parameter)

    def _of_declared(self, defined: Defined, inferred: Inferred | None) -> Inferred | None:
        """Returns the dimension of a declared unit, unless it is a label or does not fit."""
        exponents = declared_unit(defined.unit, inferred).exponents
        counted = self.rule.counted(defined.tree)
        if exponents is None or (counted and counted.dimension != exponents.without_angle()):
            return None
        return Inferred(exponents, has_parameter=inferred is not None and inferred.has_parameter)


def _of_usual(usual: Exponents, inferred: Inferred | None) -> Inferred | None:
    """Returns the dimension of a position or an angle, given that of its formula."""
    is_certain = inferred is not None and inferred.certainty == Certainty.CERTAIN
    if inferred and is_certain and inferred.dimension == usual.without_angle():
        return replace(inferred, exponents=usual, factors=Factors.NONE)
    # It is drawn as a length, even if it is a state or a hidden 1 m times a sine.
    return Inferred(usual, Certainty.LIKELY)
