"""Text for LaTeX. pdflatex sets some symbols only as mathematics, and some letters not at all."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence

from docutils import nodes

from sphinx_pendulum._sphinx.latex_scripts import SAFE, guarded

_Rule = tuple[re.Pattern[str], Callable[[str], nodes.Element]]

_BELOW, _ABOVE = "₀₁₂₃₄₅₆₇₈₉ᵢⱼ₊₋", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_GREEK = "α-ξπρσ-ωΓΔΘΛΞΠΣΦΨΩ"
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
}
_SYMBOL = re.compile(
    f"([A-Za-z{_GREEK}][{_BELOW}]+|[{_GREEK}{''.join(_OPERATORS)}]|[{_BELOW}]+|[{_ABOVE}]+)"
)
_ANY_GREEK = "Ά-ώἀ-ῼ"
# Accents and letters that mathematics lacks tell Greek words from a product of symbols.
_GREEK_WORDS = re.compile(
    f"((?=[{_GREEK} ]*(?![{_GREEK}])[{_ANY_GREEK}])"
    f"[{_ANY_GREEK}]+(?: [{_ANY_GREEK}]+(?![{_BELOW}]))*)"
)
# Each of these is apt to need a font of its own. The last keeps an accent with its letter.
_SCRIPTS = [
    re.compile(f"({start}[{letters}]+(?: [{letters}]+)*)")
    for start, letters in (
        ("", "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"),  # written from the right
        ("", "\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef"),  # East Asian
        ("(?:[A-Za-z](?=[\u0300-\u036f]))?", f"^{SAFE}"),
    )
]


def inline(text: str, latex: bool) -> list[nodes.Node]:
    # A math node in an HTML build would make Sphinx load MathJax.
    if not latex:
        return [nodes.Text(text)] if text else []
    rules = (_GREEK_WORDS, guarded), (_SYMBOL, _math), *((one, guarded) for one in _SCRIPTS)
    return list(_split(unicodedata.normalize("NFC", text), rules))


def _split(text: str, rules: Sequence[_Rule]) -> Iterator[nodes.Node]:
    """Each rule makes nodes of its matches, and leaves the rest to those after it."""
    if not rules:
        yield nodes.Text(text)
        return
    pattern, make = rules[0]
    for index, part in enumerate(pattern.split(text)):
        if part:
            yield from [make(part)] if index % 2 else _split(part, rules[1:])


def _math(symbol: str) -> nodes.Element:
    return nodes.math("", f"{{{_tex(symbol)}}}")


def _tex(symbol: str) -> str:
    base = symbol.rstrip(_BELOW + _ABOVE)
    script = unicodedata.normalize("NFKC", symbol[len(base) :]).replace("−", "-")
    if re.fullmatch(f"[{_GREEK}]", base):
        name = unicodedata.name(base).split()[-1].replace("LAMDA", "LAMBDA")
        base = "\\" + (name.capitalize() if base.isupper() else name.lower())
    sign = "^" if symbol[-1] in _ABOVE else "_"
    return (_OPERATORS.get(base, base) or "{}") + (f"{sign}{{{script}}}" if script else "")
