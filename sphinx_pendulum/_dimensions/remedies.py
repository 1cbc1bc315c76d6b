"""Says what factor would give a term the dimension that it should have."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import combinations, product

from sphinx_pendulum._dimensions.familiar import noun, unit_text
from sphinx_pendulum._dimensions.inferred import PURE
from sphinx_pendulum._errors import listed, quoted
from sphinx_pendulum._formulas.term_text import quoted_term
from sphinx_pendulum._formulas.tree import Name, Node, Operation, factors_of
from sphinx_pendulum._units.exponents import Exponents

Parameters = Mapping[str, Exponents]
"""The dimension of each name that a remedy may offer."""

_MOST_OFFERED = 3
_MOST_PAIRED = 12
"""Pairs are sought among only this many parameters, since more would fit by chance."""


def remedy(term: Node, factor: Exponents, parameters: Parameters, variables: Parameters) -> str:
    """Returns the sentences that say how to multiply a term by a quantity of that dimension.

    One of the ``variables`` is offered only alone, and not in a product.
    """
    singles = {**parameters, **variables}
    if quotient := _upside_down(term, factor, parameters):
        return f"Is {quoted_term(quotient)} upside down?"
    subject = quoted_term(term)
    for power, (verb, exponents) in product((1, 2), _both_ways(factor)):
        names = [name for name in singles if PURE.times(singles[name], power) == exponents]
        if names:
            offered = [name if power == 1 else f"{name}^2" for name in names[:_MOST_OFFERED]]
            choices = listed(map(quoted, offered), "or")
            question = _question(term, names, verb, exponents)
            return f"{question}{verb} {subject} by {choices} would mend it."
    # A factor such as m/l would only turn the term l into the m that stands beside it.
    pair = None if isinstance(term, Name) else next(_pairs(factor, parameters), None)
    verb, exponents = max(_both_ways(factor), key=lambda way: _plainness(way[1]))
    by = f"a quantity in {unit_text(exponents)}"
    if pair:
        verb, text = pair
        by = quoted(text)
    return f"{_question(term, [], verb, exponents)}{verb} {subject} by {by} would mend it."


def _both_ways(factor: Exponents) -> list[tuple[str, Exponents]]:
    return [("Multiplying", factor), ("Dividing", PURE.times(factor, -1))]


def _plainness(exponents: Exponents) -> tuple[bool, bool]:
    """Returns a key that is greater for kg than for 1/kg, and for N than for s²/(kg·m)."""
    leading = next(power for power in exponents if power)
    return bool(noun(exponents)), leading > 0


def _question(term: Node, names: list[str], verb: str, exponents: Exponents) -> str:
    """Returns a question such as "Is a mass missing? ", if the factor has such a name."""
    own_factors = [*factors_of(term)]
    undone = 1 if verb == "Dividing" else -1
    if len(own_factors) > 1 and any((Name(name), undone) in own_factors for name in names):
        return f"Is there {noun(exponents) or 'a factor'} too many? "
    return f"Is {noun(exponents)} missing? " if noun(exponents) else ""


def _upside_down(term: Node, factor: Exponents, parameters: Parameters) -> Node | None:
    """Returns a quotient of two parameters in the term whose reciprocal would mend it."""
    factors = [*factors_of(term)]
    above = [name for name in parameters if (Name(name), 1) in factors]
    below = [name for name in parameters if (Name(name), -1) in factors]
    for top, bottom in product(above, below):
        if PURE.times(parameters[top].times(parameters[bottom], -1), -2) == factor:
            return Operation(("/",), (Name(top), Name(bottom)))
    return None


def _pairs(factor: Exponents, parameters: Parameters) -> Iterator[tuple[str, str]]:
    """Yields the verb and the text of each product or quotient of two parameters that fits."""
    for (first, second), power in product(combinations([*parameters][:_MOST_PAIRED], 2), (1, 2)):
        for a, b in ((first, second), (second, first)):
            raised = b if power == 1 else f"{b}^2"
            for verb, exponents in _both_ways(factor):
                if parameters[a].times(parameters[b], power) == exponents:
                    yield verb, f"{a} {raised}"
            if parameters[a].times(parameters[b], -power) == factor:
                yield "Multiplying", f"{a}/{raised}"
