"""Reads the value of a parameter, a start or a key, with the rules that only a body has."""

from __future__ import annotations

import re
from collections.abc import Collection

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.names import WORD, canonical
from sphinx_pendulum._formulas.namespace import is_latex
from sphinx_pendulum._formulas.tree import Node
from sphinx_pendulum._options.base_units import BaseUnits
from sphinx_pendulum._options.body_values import read_value
from sphinx_pendulum._units.unit import Unit

_AROUND_UNIT = r"\\[,;:! ]|[~${}]|\\(?:mathrm|text|rm)(?![a-zA-Z])"
"""Matches what LaTeX puts around a unit."""


def read_body_value(
    text: str, target: str, names: Collection[str], units: BaseUnits
) -> tuple[Node, Unit | None]:
    r"""Returns a value's formula and its unit. ``2\,\mathrm{m}`` is read as ``2 m`` is."""
    if is_latex(text):
        bare = without_latex(text)
        if _as_quantity(bare, target, units):
            return read_value(bare, target, names, units)
    return read_value(text, target, names, units)


def read_start_value(
    text: str, target: str, names: Collection[str], units: BaseUnits
) -> tuple[Node, Unit | None]:
    """Returns a start's formula and its unit.

    ``q = 0.1 m`` is a length even beside a mass m, unless the coordinate is named like the unit.
    """
    try:
        return read_body_value(text, target, names, units)
    except SetupError:
        bare = without_latex(text)
        words = {canonical(word) for word in re.findall(rf"(?![eE][-+\d]){WORD}", bare)} - {"pi"}
        stem = re.sub(r"(?<=.)[\d_]\w*", "", target.rstrip("'"))
        is_named_like_unit = stem.lower() in map(str.lower, words)
        if is_named_like_unit or not all(word in names for word in words):
            raise
        quantity = _as_quantity(bare, target, units)
        if not quantity:
            raise
        return quantity


def without_latex(quantity: str) -> str:
    """Returns a number and its unit without the spaces and fonts of LaTeX."""
    words = re.sub(_AROUND_UNIT, " ", quantity).split()
    return re.sub(r" ?([/^]) ?", r"\1", " ".join(words))


def _as_quantity(text: str, target: str, units: BaseUnits) -> tuple[Node, Unit] | None:
    """Returns the number and its unit, if that is what the text would be without any names."""
    try:
        tree, unit = read_value(text, target, (), units)
    except SetupError:
        return None
    return (tree, unit) if unit else None
