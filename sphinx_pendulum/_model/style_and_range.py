"""Finds what the options ``style`` and ``range`` say about one variable or one mark."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._model.variables import SHADOWED, Variable
from sphinx_pendulum._options.by_name import RangeEntry, StyleEntry
from sphinx_pendulum._options.dimensions import ANGLE, Dimension
from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._options.looks import Look
from sphinx_pendulum._options.quantities import read_quantity
from sphinx_pendulum._text.phrases import Phrase
from sphinx_pendulum._units.parser import find_unit

_SHORTEST_RANGE = 1e-10
"""A range must be at least this share of its ends, or floats would show as steps."""


def look_of(names: Sequence[str], style: Iterable[StyleEntry] | None) -> Look:
    """Returns the look that ``style`` gives to a thing with those names, its own name first.

    A directive overrides its preset and the site. Within each, a thing's own name overrides its
    kind, so that ``mass color=grey`` leaves ``sun color=yellow`` in force.
    """
    origins = ("site", "preset", "directive")
    entries = [entry for entry in style or () if entry.name in names]
    entries.sort(key=lambda entry: (origins.index(entry.origin), -names.index(entry.name)))
    look = Look()
    for entry in entries:
        look = look.under(entry.look)
    return look


def typed_name(variable: Variable) -> str:
    """Returns the name by which these options reach a variable."""
    return variable.name.removesuffix(SHADOWED)


def labelled(variable: Variable, style: Sequence[StyleEntry] | None) -> Variable:
    """Returns the variable with its label from ``style``. A rate follows what it is the rate of."""
    name = typed_name(variable)
    stem = name.rstrip("'")
    if label := look_of([name], style).label:
        return replace(variable, symbol=Phrase.authored(label), title=None)
    if label := look_of([stem], style).label:
        primes = "′" * (len(name) - len(stem))
        symbol = Phrase.joined("", Phrase.authored(label), primes)
        return replace(variable, symbol=symbol, title=None)
    return variable


def range_of(variable: Variable, ranges: Sequence[RangeEntry] | None) -> tuple[float, float] | None:
    """Returns the ends in SI of the variable's axes, or None if the author has chosen none.

    Raises ``SetupError`` if they do not suit it, unless they were not meant for this figure.
    """
    for entry in reversed(ranges or ()):
        if entry.name == typed_name(variable):
            try:
                return ends_of(entry, variable, "range")
            except SetupError:
                if entry.must_apply:
                    raise
    return None


def ends_of(entry: RangeEntry, variable: Variable, option: str) -> tuple[float, float]:
    """Returns the ends of a range in SI. An error names the option in which it was typed."""
    low = _end(entry.low, variable, option)
    high = _end(entry.high, variable, option)
    if high - low <= _SHORTEST_RANGE * max(abs(low), abs(high)):
        raise SetupError(
            f"{option}: {quoted(entry.text)} does not rise. Give the lower end first, and then a"
            " clearly higher one."
        )
    return low, high


def _end(text: str, variable: Variable, option: str) -> float:
    """Returns one end in SI. A bare number counts in the unit in which the variable is shown."""
    unit = variable.unit
    if unit.text in ("", "rad") and re.search(r"(?i)pi|π", text):
        dimension = ANGLE
    else:
        usual_units = (unit.text,) if unit.text else ()
        is_known = not unit.text or find_unit(unit.text) is not None
        dimension = Dimension(typed_name(variable), unit.text, usual_units, is_known)
    try:
        amount = read_quantity(text, dimension)
    except Unreadable as reason:
        raise SetupError(f"{option}: for {typed_name(variable)}, {quoted(text)} {reason}") from None
    if dimension is ANGLE:
        return amount
    return (math.degrees(amount) if dimension.is_in_degrees else amount) * unit.factor
