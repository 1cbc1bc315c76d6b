"""The commands of TeX that a label may use, and the characters that they stand for."""

from __future__ import annotations

import unicodedata

GREEK_LETTERS = {
    # Unicode's own spelling is "lamda". Letters that look Latin are left out.
    unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda"): letter
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
}
"""The Greek letters by their names, such as θ for ``theta`` and Ω for ``Omega``."""
GREEK_LETTERS |= {
    name.capitalize(): letter.upper()
    for name, letter in GREEK_LETTERS.items()
    if letter.upper() in "ΓΔΘΛΞΠΣΦΨΩ"
}

CHARACTERS = GREEK_LETTERS | {
    # TeX tells two forms of these letters apart.
    "epsilon": "ϵ",
    "varepsilon": "ε",
    "phi": "ϕ",
    "varphi": "φ",
    "vartheta": "ϑ",
    "varrho": "ϱ",
    "ell": "ℓ",
    "hbar": "ħ",
    "partial": "∂",
    "infty": "∞",
    "sum": "∑",
    "perp": "⊥",
    "parallel": "∥",
    "|": "∥",
    "dots": "…",
    "ldots": "…",
    "%": "%",
    "cdot": "·",
    "times": "×",
    "pm": "±",
    "approx": "≈",
    "le": "≤",
    "leq": "≤",
    "ge": "≥",
    "geq": "≥",
    "ne": "≠",
    "neq": "≠",
    "to": "→",
}
"""The commands that stand for one character."""
CHARACTER_NAMES = {character: name for name, character in reversed(CHARACTERS.items())}
"""A command for each of those characters."""

FUNCTIONS = frozenset(
    "sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh exp ln log max min".split()  # noqa: SIM905
)
"""The commands that stand for their own name in upright letters."""

ACCENTS = {
    "vec": "\u20d7",
    "hat": "\u0302",
    "dot": "\u0307",
    "ddot": "\u0308",
    "bar": "\u0304",
    "tilde": "\u0303",
}
"""The commands that put an accent above their argument, each with its combining character."""
ACCENT_NAMES = {accent: name for name, accent in ACCENTS.items()}
"""The command of each of those combining characters."""

SPACES = {",": 3 / 18, ":": 4 / 18, ";": 5 / 18, " ": 1 / 4, "quad": 1}
"""The commands that leave a gap, each with its width as a multiple of the font size."""

OPERATORS = "+−±×·"
"""The signs that have a gap on each side if they stand between two terms."""
RELATIONS = "=<>≈≤≥≠→"
"""The signs that have a wider gap on each side."""
