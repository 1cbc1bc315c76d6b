"""Equations are written once, as plain Unicode such as ``E = ½ m v₁²``.

That is what text builders show. MathML and LaTeX are made from its symbols.
"""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass

BELOW, ABOVE = "₀₁₂₃₄₅₆₇₈₉ᵢⱼ₊₋", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
GREEK = "α-ξπρσ-ωΓΔΘΛΞΠΦΨΩ"
TEX_OPERATORS = {
    "−": "-",
    "×": r"\times",
    "≈": r"\approx",
    "≤": r"\le",
    "≥": r"\ge",
    "√": r"\surd",
    "∑": r"\sum",
}
_SYMBOL = re.compile(
    r"(?:(?P<function>sin|cos|tan|max)|(?P<number>[0-9.]+|½)"
    rf"|(?P<name>[A-Za-z{GREEK}])|(?P<operator>[^\s{BELOW}{ABOVE}])|(?=[{BELOW}{ABOVE}]))"
    rf"(?P<below>[{BELOW}]*)(?P<above>[{ABOVE}]*)"
)


@dataclass(frozen=True)
class Symbol:
    kind: str
    text: str
    below: str
    above: str


def symbols(equation: str) -> list[Symbol]:
    found = []
    for match in _SYMBOL.finditer(equation):
        kind = next((k for k in ("function", "number", "operator") if match[k]), "name")
        below, above = (unicodedata.normalize("NFKC", match[part]) for part in ("below", "above"))
        found.append(Symbol(kind, match[kind] or "", below, above))
    return found


def tex(equation: str) -> str:
    return " ".join(map(_tex, symbols(equation)))


def _tex(symbol: Symbol) -> str:
    text = (TEX_OPERATORS | {"½": r"\tfrac12", "·": r"\cdot", "": "{}"}).get(
        symbol.text, symbol.text
    )
    if symbol.kind == "function":
        text = f"\\{text}"
    elif re.fullmatch(f"[{GREEK}]", text):
        name = unicodedata.name(text).split()[-1].replace("LAMDA", "LAMBDA")
        text = "\\" + (name.capitalize() if text.isupper() else name.lower())
    scripts = (("_", symbol.below), ("^", symbol.above))
    return text + "".join(f"{sign}{{{s.replace('−', '-')}}}" for sign, s in scripts if s)
