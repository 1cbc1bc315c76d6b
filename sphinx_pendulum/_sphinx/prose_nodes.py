"""The explanation as standard nodes, for builders other than HTML."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from docutils import nodes

from sphinx_pendulum._text.prose import Paragraph

_OPERATORS = {"−": "-", "×": r"\times", "≈": r"\approx", "≤": r"\le", "≥": r"\ge", "√": r"\surd"}
_SUBSCRIPTS, _SUPERSCRIPTS = "₀₁₂₃₄₅₆₇₈₉", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_GREEK = "α-ξπρσ-ωΓΔΘΛΞΠΣΦΨΩ"
# What pdflatex cannot set as text.
_MATHS = re.compile(
    f"([A-Za-z{_GREEK}][{_SUBSCRIPTS}]+|[{_GREEK}{''.join(_OPERATORS)}]"
    f"|[{_SUBSCRIPTS}]+|[{_SUPERSCRIPTS}]+)"
)


def paragraphs(blocks: Iterable[Paragraph], latex: bool) -> list[nodes.Element]:
    made: list[nodes.Element] = []
    for block in blocks:
        lead = [nodes.strong("", "", *inline(block.lead, latex)), nodes.Text(" ")]
        made.append(
            nodes.paragraph("", "", *(lead if block.lead else ()), *inline(block.text, latex))
        )
    return made


def inline(text: str, latex: bool) -> list[nodes.Node]:
    # A math node in an HTML build would make Sphinx load MathJax.
    parts = _MATHS.split(text) if latex else [text]
    return [
        nodes.math("", _tex(part)) if index % 2 else nodes.Text(part)
        for index, part in enumerate(parts)
        if part
    ]


def _tex(symbols: str) -> str:
    base = symbols.rstrip(_SUBSCRIPTS + _SUPERSCRIPTS)
    script = unicodedata.normalize("NFKC", symbols[len(base) :]).replace("−", "-")
    if re.match(f"[{_GREEK}]", base):
        name = unicodedata.name(base).split()[-1].replace("LAMDA", "LAMBDA")
        base = "\\" + (name.capitalize() if base.isupper() else name.lower())
    place = "_" if symbols[-1] in _SUBSCRIPTS else "^"
    return f"{{{_OPERATORS.get(base, base)}}}" + (f"{place}{{{script}}}" if script else "")
