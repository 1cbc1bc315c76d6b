"""Recognises a symbol that was typed without dollars, such as ``F_N``, in a label or a sentence."""

from __future__ import annotations

import re

from sphinx_pendulum._tex.commands import GREEK_LETTERS

_SYMBOL = re.compile(
    r"(?P<letter>Δ?[A-Za-zΑ-Ωα-ωϑϕϵℓẋẍẏÿż][\u0307\u0308]?)"
    r"(?P<index>_[A-Za-z0-9À-ÖØ-öø-ÿΑ-Ωα-ω]+[₀-₉]*|[₀-₉ₐ-ₜᵢ-ᵥⱼ]+)?"
    r"(?P<primes>['′″‴]*)"
)
_ITALIC_INDEX = re.compile(r"\d*(\D|[xyzijk]+)[0-9₀-₉]*|\d+")
"""Matches an index that consists of symbols, as in v_0x or I_zz. Any other is a word."""
_INDEXED_IN_PROSE = re.compile(
    r"(?<![^\W₀-₉])(?<![.\\\"“„«])(Δ?[A-Za-zΑ-Ωα-ωϑϕϵℓ][\u0300-\u036f]?)"
    r"_([A-Za-z0-9À-ÖØ-öø-ÿΑ-Ωα-ω]+[₀-₉]*)(?![^\W²³]|\.\w)"
)
"""Matches a letter and its index, but no part of a longer name, a file's name or a quotation."""


def split_at_indices(text: str) -> list[tuple[str, str]]:
    """Returns a sentence in pieces, each with the index that follows it, which may be empty.

    "N_w is 3 N" gives ("N", "w") and (" is 3 N", "").
    """
    pieces = []
    start = 0
    for match in _INDEXED_IN_PROSE.finditer(text):
        pieces.append((text[start : match.end(1)], match[2]))
        start = match.end()
    return [*pieces, (text[start:], "")]


def with_dollars(label: str) -> str:
    """Returns the label as a formula if it is one symbol, and otherwise as it is.

    A symbol is a letter, perhaps with an index and primes: ``m``, ``θ₁′``, ``F_N``, ``omega_d``.
    """
    name, underscore, rest = label.partition("_")
    spelled = GREEK_LETTERS.get(name, name) + underscore + rest if underscore else label
    match = _SYMBOL.fullmatch(spelled)
    if not match:
        return label
    letter, index, primes = match.groups("")
    if index.startswith("_"):
        word = GREEK_LETTERS.get(index[1:], index[1:])
        index = f"_{{{word}}}" if _ITALIC_INDEX.fullmatch(word) else rf"_\mathrm{{{word}}}"
    return f"${letter}{index}{primes}$"
