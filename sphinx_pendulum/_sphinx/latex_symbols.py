"""Symbols in running text that pdflatex can set only as mathematics."""

from __future__ import annotations

import re
import unicodedata

from docutils import nodes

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


def inline(text: str, latex: bool) -> list[nodes.Node]:
    # A math node in an HTML build would make Sphinx load MathJax.
    parts = _SYMBOL.split(text) if latex else [text]
    return [
        nodes.math("", f"{{{_tex(part)}}}") if index % 2 else nodes.Text(part)
        for index, part in enumerate(parts)
        if part
    ]


def _tex(symbol: str) -> str:
    base = symbol.rstrip(_BELOW + _ABOVE)
    script = unicodedata.normalize("NFKC", symbol[len(base) :]).replace("−", "-")
    if re.fullmatch(f"[{_GREEK}]", base):
        name = unicodedata.name(base).split()[-1].replace("LAMDA", "LAMBDA")
        base = "\\" + (name.capitalize() if base.isupper() else name.lower())
    sign = "^" if symbol[-1] in _ABOVE else "_"
    return (_OPERATORS.get(base, base) or "{}") + (f"{sign}{{{script}}}" if script else "")
