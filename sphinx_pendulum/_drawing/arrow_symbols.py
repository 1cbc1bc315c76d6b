"""Derives symbols from others: a component's from its vector's, and a weight's from its mass's."""

from __future__ import annotations

import re

from sphinx_pendulum._tex.symbols import with_dollars

UPRIGHT_INDICES = ("x", "y", "z")
TILTED_INDICES = (r"\parallel", r"\perp", "z")

_FORMULA = re.compile(r"\$([^$]+)\$")
_VECTOR_ACCENT = re.compile(r"\\vec *(?:\{([^{}]*)\}|(\\?[A-Za-z]))")
_ONE_SYMBOL = re.compile(
    r"(?P<letter>\\[A-Za-z]+|[^\W\d_])"
    r"(?:_(?:\{(?P<braced>[^{}]*)\}|(?P<bare>\\[A-Za-z]+\{[^{}]*\}|\\[A-Za-z]+|\w)))?"
    r"(?P<primes>['′″]*)"
)


def component_symbol(symbol: str, index: str) -> str:
    """Returns the symbol with an index, as in v_x, F_{N,x} or (mg)_x. Words get it in brackets."""
    formula = _FORMULA.fullmatch(symbol)
    if not formula:
        return f"{symbol} (${index}$)"
    # A component is a number, so it has no arrow over it.
    tex = _VECTOR_ACCENT.sub(lambda match: match[1] or match[2], formula[1])
    single = _ONE_SYMBOL.fullmatch(tex)
    if not single:
        return f"$({tex})_{{{index}}}$"
    own_index = single["braced"] or single["bare"]
    indices = f"{own_index},{index}" if own_index else index
    return f"${single['letter']}_{{{indices}}}{single['primes']}$"


def weight_symbol(label: str, index: str) -> str:
    """Returns the symbol of a weight: Mg if its mass is labelled M, and else mg with the index."""
    formula = _FORMULA.fullmatch(with_dollars(label))
    if formula and re.fullmatch(r"\d*[mM](_.*|[₀-₉]*)", formula[1]):
        return f"${formula[1]} g$"
    return f"$m_{{{index}}} g$" if index else "$mg$"


def weight_components(weight: str, angle: str) -> tuple[str, ...]:
    """Returns mg cos θ and mg sin θ with those symbols, or nothing if either is not a formula."""
    weight_formula = _FORMULA.fullmatch(with_dollars(weight))
    angle_formula = _FORMULA.fullmatch(with_dollars(angle))
    if not weight_formula or not angle_formula:
        return ()
    return tuple(f"${weight_formula[1]}\\{name} {angle_formula[1]}$" for name in ("cos", "sin"))
