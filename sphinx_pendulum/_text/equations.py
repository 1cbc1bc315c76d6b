"""Equations are written once, in TeX. docutils makes MathML of that, and we plain text."""

from __future__ import annotations

import re
from functools import cache
from xml.etree.ElementTree import Element, fromstring

_RAISED = str.maketrans("0123456789+−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")
_LOWERED = str.maketrans("0123456789+−ij", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼ")
_DOTS = {"˙": "′", "¨": "″"}
_INVISIBLE = str.maketrans("", "", "\u2061\u2062")


def mathml(tex: str) -> Element:
    """A ``math`` element, with fractions at full size."""
    root = fromstring(_converted(tex))
    for node in root.iter():
        node.tag = node.tag.rpartition("}")[2]
        node.text, node.tail = None if len(node) else node.text, None
    root.attrib = {"displaystyle": "true"}
    return root


def plain(tex: str) -> str:
    """In one line of Unicode, for builders that have only text."""
    text = " ".join(_plain(mathml(tex)).translate(_INVISIBLE).split())
    text = re.sub(r"([′″]) ([₀-₉]+|_\w|_\(\w+\))", r"\2\1", text)
    return text.replace("( ", "(").replace(" )", ")").replace(" ,", ",")


@cache
def _converted(tex: str) -> str:
    # Only a full explanation pays for this import. The function's second argument reverses its
    # meaning between docutils 0.20 and 0.21, but its default is inline in both.
    from docutils.utils.math.latex2mathml import tex2mathml

    # For this letter, docutils 0.20 writes a mathvariant, which Chromium ignores.
    tex = tex.replace(r"\mathcal{L}", "{ℒ}")
    # It writes HTML's entity for the invisible sign after a function, which XML lacks.
    return str(tex2mathml(tex)).replace("&ApplyFunction;", "\u2061")


def _plain(node: Element) -> str:
    parts = [_plain(child) for child in node]
    match node.tag, parts:
        case "mfrac", ["1", "2"]:
            return "½"
        case "mfrac", [above, below]:
            return f"{_bracketed(above)} / {_bracketed(below)}"
        case "msqrt", _:
            return f"√{_bracketed(' '.join(parts))}"
        case "msub" | "msup" | "msubsup", [base, *scripts]:
            signs = {"msub": "_", "msup": "^", "msubsup": "_^"}[node.tag]
            return base + "".join(map(_script, signs, scripts))
        case "mover", [base, accent]:
            return base + _DOTS.get(accent, "")
    return " ".join(parts) if parts else node.text or ""


def _script(sign: str, text: str) -> str:
    text = text.replace(" ", "")
    shifted = text.translate(_RAISED if sign == "^" else _LOWERED)
    is_whole = all(a != b for a, b in zip(text, shifted, strict=True))
    return shifted if is_whole else f"{sign}({text})" if text[1:] else sign + text


def _bracketed(text: str) -> str:
    return f"({text})" if " " in text and not text.startswith("√(") else text
