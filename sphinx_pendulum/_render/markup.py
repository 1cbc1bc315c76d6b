"""Builds HTML as trees, so that an author's text can only ever be text, and writes numbers."""

from __future__ import annotations

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element, tostring

import numpy as np
from numpy.typing import ArrayLike

_FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def element(tag: str, *children: Element | str | None, **attributes: str | float | None) -> Element:
    """``stroke_width`` becomes ``stroke-width`` and ``class_`` ``class``. None is left out."""
    node = Element(
        tag,
        {
            name.rstrip("_").replace("_", "-"): value if isinstance(value, str) else compact(value)
            for name, value in attributes.items()
            if value is not None
        },
    )
    for child in children:
        if isinstance(child, Element):
            node.append(child)
        elif child and len(node):
            node[-1].tail = (node[-1].tail or "") + child
        elif child:
            node.text = (node.text or "") + child
    return node


def compact(value: float, decimals: int = 2) -> str:
    text = f"{value:.{decimals}f}"
    if "n" in text:
        raise ArithmeticError(f"{value} cannot be drawn")
    text = text.rstrip("0").rstrip(".") if decimals else text
    return "0" if text == "-0" else text


def compact_list(values: ArrayLike, decimals: int, separator: str) -> str:
    """Many numbers at once, in as few characters as SVG and CSS allow."""
    rounded = np.round(np.asarray(values, dtype=float), decimals) + 0.0
    if not np.isfinite(rounded).all():
        raise ArithmeticError("a number that is not finite cannot be drawn")
    listed = rounded.tolist()
    # repr is quick, but would write the smallest numbers with an exponent.
    tiny = decimals > 4 and any(0 < abs(value) < 1e-4 for value in listed)
    words = (compact(value, decimals) for value in listed) if tiny else map(repr, listed)
    text = f"|{'|'.join(words)}|".replace(".0|", "|").replace("|0.", "|.").replace("|-0.", "|-.")
    return text[1:-1].replace("|", separator)


def classes(names: Iterable[str]) -> str | None:
    return " ".join(f"pendulum-{name}" for name in names if name) or None


def condition(**choices: int) -> str:
    """The classes of a part that is displayed only while each named row has that choice."""
    return " ".join(f"pendulum-if-{row}{choice}" for row, choice in choices.items())


def to_xml(root: Element) -> str:
    return _FORBIDDEN_IN_XML.sub("\ufffd", tostring(root, encoding="unicode")).replace(" />", "/>")


def to_html(root: Element) -> str:
    return _FORBIDDEN_IN_XML.sub("\ufffd", tostring(root, encoding="unicode", method="html"))
