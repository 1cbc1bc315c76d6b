"""Finds the Unicode symbols that pdflatex knows only as mathematics, and gives their TeX."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from sphinx_pendulum._tex.commands import ACCENT_NAMES, CHARACTER_NAMES, GREEK_LETTERS

# Each of these strings is the inside of a regular expression's class.
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉ᵢⱼ₊₋"
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"
MATH_GREEK = "α-ξπρσ-ωΓΔΘΛΞΠΣΦΨΩ"

_GREEK = {letter: f"\\{name}" for name, letter in GREEK_LETTERS.items()}
_OPERATORS = {
    "−": "-",
    "×": r"\times",
    "≈": r"\approx",
    "≤": r"\le",
    "≥": r"\ge",
    "√": r"\surd",
    "∑": r"\sum",
    "′": "{}'",
    "″": "{}''",
} | {sign: f"\\{CHARACTER_NAMES[sign]}" for sign in "ħℓ∂⊥∥≠ϵϕϑϱ"}
"""Maps the signs that pdflatex knows only as mathematics to their TeX."""
ACCENTED_SYMBOL = re.compile(f"([A-Za-z{MATH_GREEK}][{''.join(ACCENT_NAMES)}]|[ẋẍṙṡṗṁḣḧẇẅȧṽ])")
"""Matches a letter with an accent that is usual in mathematics and not in any language."""
SYMBOL = re.compile(
    f"([A-Za-z{MATH_GREEK}][{SUBSCRIPTS}]+"
    f"|[{MATH_GREEK}{''.join(_OPERATORS)}]"
    f"|[{SUBSCRIPTS}]+"
    f"|[{_SUPERSCRIPTS}]+)"
)
"""Matches a letter with its index, a Greek letter or an operator, or a lone index or power."""


def text_and_math(text: str) -> Iterator[tuple[str, bool]]:
    """Yields the pieces of a text, each with whether it is the TeX of a symbol such as θ₁."""
    # Splitting at a pattern with one group puts its matches at the odd indices.
    for index, part in enumerate(ACCENTED_SYMBOL.split(unicodedata.normalize("NFC", text))):
        if index % 2:
            yield tex_of_accented(part), True
            continue
        for inner_index, piece in enumerate(SYMBOL.split(part)):
            if piece == "√":
                # With Unicode fonts for mathematics, \surd hangs below the line.
                yield r"\sqrt{\vphantom{l}}", True
            elif piece:
                yield (tex_of_symbol(piece), True) if inner_index % 2 else (piece, False)


def tex_of_symbol(symbol: str) -> str:
    """Returns a match of ``SYMBOL`` as mathematics."""
    base = symbol.rstrip(SUBSCRIPTS + _SUPERSCRIPTS)
    tex = _tex_of_base(base)
    index_or_power = unicodedata.normalize("NFKC", symbol[len(base) :]).replace("−", "-")
    if index_or_power:
        sign = "^" if symbol[-1] in _SUPERSCRIPTS else "_"
        tex += f"{sign}{{{index_or_power}}}"
    return f"{{{tex}}}"


def tex_of_accented(symbol: str) -> str:
    """Returns a match of ``ACCENTED_SYMBOL`` as mathematics."""
    letter, accent = tuple(unicodedata.normalize("NFD", symbol))
    return rf"\{ACCENT_NAMES[accent]}{{{_tex_of_base(letter)}}}"


def _tex_of_base(base: str) -> str:
    """Returns the TeX of a letter or an operator, or an empty group to carry a lone index."""
    if not base:
        return "{}"
    return (_GREEK | _OPERATORS).get(base, base)
