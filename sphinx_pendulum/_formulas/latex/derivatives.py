"""Reads a derivative in Leibniz's notation, such as d²x/dt², as a name with primes."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from sphinx_pendulum._formulas import hints
from sphinx_pendulum._formulas.latex.cursor import Cursor
from sphinx_pendulum._formulas.latex.symbols import Symbol, read_symbol, whole_symbol

_D = (
    r"(?:d|\\(?:mathrm|text|operatorname)\s*(?:d|\{\s*d\s*\})|\{\s*\\rm\s+d\s*\}|\\dd?(?![a-zA-Z]))"
)
_ORDER = r"(?:\s*\^\s*([1-4])|\s*\^\s*\{\s*([1-4])\s*\}|([²³]))?"
_DT = rf"{_D}\s*(?:t(?!\w)|t(?=[²³])|\{{\s*t\s*\}}){_ORDER}"


def read_fraction(
    cursor: Cursor, start: int, above: Cursor, below: Cursor, known: Collection[str]
) -> Symbol | None:
    """Returns the rate that a fraction stands for, or None if it is no derivative.

    The cursor stands after the fraction, which begins at ``start``. In ``d/dt x`` it takes the x.
    """
    above = replace(above)
    below = replace(below)
    if _is_known_word(above, known) and _is_known_word(below, known):
        return None
    numerator = above.take_match(_D + _ORDER)
    if not numerator:
        return None
    denominator = below.take_match(_DT)
    if not denominator or below.next:
        if below.take_match(_D) and whole_symbol(below, known):
            raise cursor.mistake(start, "is no derivative by the time t.", hints.FOR_DERIVATIVE)
        return None
    order = _order(numerator.groups())
    if order != _order(denominator.groups()):
        raise cursor.mistake(start, "has two different orders.", r'Write "\frac{d^2x}{dt^2}".')
    if above.next:
        symbol = whole_symbol(above, known)
    else:
        symbol = read_symbol(cursor, known)
        if cursor.match(r"[\w(\[{^/]|\\(?![lg]eq?\b|right|\})"):
            symbol = None
    if not symbol or symbol.power:
        raise cursor.mistake(
            start,
            "is the rate of more than one name.",
            r'Give that a name first, as in "p = m \dot{x}", and write "\dot{p}".',
        )
    return replace(symbol, primes=symbol.primes + order)


def read_with_slash(cursor: Cursor, known: Collection[str]) -> Symbol | None:
    """Takes a derivative such as ``dx/dt``, if one comes next."""
    match = cursor.match(rf"({_D}[^/=+\-()]{{1,40}})/\s*({_DT}|{_D}\s*(?:\\[a-zA-Z]+|[a-zA-Z]))")
    if not match:
        return None
    after = cursor.within(match.end(), cursor.end)
    above = cursor.within(*match.span(1))
    below = cursor.within(*match.span(2))
    symbol = read_fraction(after, match.start(), above, below, known)
    if symbol:
        cursor.at = after.at
    return symbol


def _is_known_word(cursor: Cursor, known: Collection[str]) -> bool:
    """Returns whether a stretch is a declared name such as ``dx`` or ``d_1``."""
    symbol = whole_symbol(cursor, known)
    return bool(symbol and symbol.known_spelling(known))


def _order(groups: tuple[str | None, ...]) -> int:
    digit = next(filter(None, groups), "1")
    return int(digit.replace("²", "2").replace("³", "3"))
