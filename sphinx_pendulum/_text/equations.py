"""Converts an equation from TeX to MathML, with docutils, and from there to plain text."""

from __future__ import annotations

import re
from functools import cache
from itertools import pairwise
from xml.etree.ElementTree import Element, fromstring

_SUPERSCRIPTS = str.maketrans("0123456789+−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")
_SUBSCRIPTS = str.maketrans("0123456789+−ij", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼ")
_PRIMES_FOR_DOTS = {"˙": "′", "¨": "″"}
_SCRIPT_SIGNS = {"msub": "_", "msup": "^", "msubsup": "_^"}

_INVISIBLE_OPERATORS = str.maketrans("", "", "\u2061\u2062")
"""Deletes MathML's invisible signs for applying a function and for multiplying."""

_ENDS_TERM = re.compile(r"[-+−=<>≤≥≠≈,)|]|\s*$")
_PRIME_BEFORE_SUBSCRIPT = re.compile(r"([′″]) ([₀-₉]+|_\w|_\(\w+\))")
_BRACKETED_ROOT = re.compile(r"√\([^()]*(\([^()]*\)[^()]*)*\)")


def mathml(tex: str) -> Element:
    """Returns a ``math`` element for an HTML page, with fractions at full size."""
    root = fromstring(_mathml_source(tex))
    for node in root.iter():
        # HTML needs neither the namespace nor the white space between elements.
        node.tag = node.tag.rpartition("}")[2]
        node.tail = None
        if len(node):
            node.text = None
    root.attrib = {"displaystyle": "true"}
    return root


def plain(tex: str) -> str:
    """Returns the equation as one line of Unicode, for builders that have only text."""
    words = _plain_text(mathml(tex)).translate(_INVISIBLE_OPERATORS).split()
    text = _PRIME_BEFORE_SUBSCRIPT.sub(r"\2\1", " ".join(words))
    return text.replace("( ", "(").replace(" )", ")").replace(" ,", ",")


@cache
def _mathml_source(tex: str) -> str:
    """Returns the MathML that docutils makes of the TeX, as well-formed XML."""
    # Only a full explanation pays for this import. The function's second argument reverses its
    # meaning between docutils 0.20 and 0.21, but its default is inline in both.
    from docutils.utils.math.latex2mathml import tex2mathml

    # For this letter, docutils 0.20 writes a mathvariant, which Chromium ignores.
    tex = tex.replace(r"\mathcal{L}", "{ℒ}")
    # It writes HTML's entity for the invisible sign after a function, which XML lacks.
    return str(tex2mathml(tex)).replace("&ApplyFunction;", "\u2061")


def _plain_text(node: Element) -> str:
    """Returns the text of a MathML element, with spaces between its parts."""
    parts = [_plain_text(child) for child in node]
    if node.tag in ("math", "mrow"):
        for index, (child, following) in enumerate(pairwise(node)):
            # Without brackets, the next factor would seem to lie under the line or the root.
            if _is_open_ended(child, parts[index]) and not _ENDS_TERM.match(_plain_text(following)):
                parts[index] = f"({parts[index]})"
    match node.tag, parts:
        case "mfrac", ["1", "2"]:
            return "½"
        case "mfrac", [numerator, denominator]:
            return f"{_bracketed(numerator)} / {_bracketed(denominator)}"
        case "msqrt", _:
            return f"√{_bracketed(' '.join(parts))}"
        case "msub" | "msup" | "msubsup", [base, *scripts]:
            return base + "".join(map(_script, _SCRIPT_SIGNS[node.tag], scripts))
        case "mover", [base, accent]:
            return base + _PRIMES_FOR_DOTS.get(accent, "")
    if parts:
        return " ".join(parts)
    return node.text or ""


def _is_open_ended(node: Element, text: str) -> bool:
    """Returns whether the element is a root or a fraction whose text does not show its end."""
    if node.tag == "msqrt":
        return not text.endswith(")")
    # A fraction of two numbers is a factor, as it is in a typed formula.
    return node.tag == "mfrac" and any(part.tag != "mn" for part in node)


def _script(sign: str, text: str) -> str:
    """Returns a power (^) or an index (_) in small characters, or after its sign if it has none."""
    text = text.replace(" ", "")
    table = _SUPERSCRIPTS if sign == "^" else _SUBSCRIPTS
    if all(ord(character) in table for character in text):
        return text.translate(table)
    if len(text) > 1:
        return f"{sign}({text})"
    return sign + text


def _bracketed(text: str) -> str:
    """Returns the text in brackets if it has several parts."""
    if " " in text and not _BRACKETED_ROOT.fullmatch(text):
        return f"({text})"
    return text
