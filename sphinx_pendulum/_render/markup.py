"""Writes the elements, classes and numbers of HTML and SVG.

Markup is built as a tree, so that an author's text can only ever be text.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element, tostring

import numpy as np
from numpy.typing import ArrayLike

_FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def element(tag: str, *children: Element | str | None, **attributes: str | float | None) -> Element:
    """Returns an element with those children and attributes, leaving out any that are None.

    The keyword ``stroke_width`` becomes ``stroke-width``, and ``class_`` becomes ``class``.
    """
    node = Element(tag)
    for keyword, value in attributes.items():
        if value is not None:
            name = keyword.rstrip("_").replace("_", "-")
            node.set(name, value if isinstance(value, str) else compact(value))
    for child in children:
        if isinstance(child, Element):
            node.append(child)
        elif child and len(node):
            # ElementTree keeps the text after an element as that element's tail.
            node[-1].tail = (node[-1].tail or "") + child
        elif child:
            node.text = (node.text or "") + child
    return node


def compact(value: float, decimals: int = 2) -> str:
    """Returns a number without trailing zeros. Raises ``ArithmeticError`` if it is not finite."""
    if not math.isfinite(value):
        raise ArithmeticError(f"{value} cannot be drawn")
    text = f"{value:.{decimals}f}"
    if decimals:
        text = text.rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def compact_list(values: ArrayLike, decimals: int, separator: str) -> str:
    """Returns many numbers at once, in as few characters as SVG and CSS allow."""
    # Adding zero turns −0 into 0.
    rounded = np.round(np.asarray(values, dtype=float), decimals) + 0.0
    if not np.isfinite(rounded).all():
        raise ArithmeticError("a number that is not finite cannot be drawn")
    numbers = rounded.tolist()
    # repr is quick, but would write the smallest numbers with an exponent.
    if decimals > 4 and any(0 < abs(number) < 1e-4 for number in numbers):
        words = [compact(number, decimals) for number in numbers]
    else:
        words = list(map(repr, numbers))
    # With a bar on both sides of each number, the needless zeros of all go in three steps.
    text = f"|{'|'.join(words)}|"
    text = text.replace(".0|", "|").replace("|0.", "|.").replace("|-0.", "|-.")
    return text[1:-1].replace("|", separator)


def classes(names: Iterable[str]) -> str | None:
    """Returns a ``class`` attribute with ``pendulum-`` before each name, or None for no names."""
    return " ".join(f"pendulum-{name}" for name in names if name) or None


def condition(**choices: int) -> str:
    """Returns the classes of a part that shows only while each named switch has that choice."""
    return " ".join(f"pendulum-if-{switch}{choice}" for switch, choice in choices.items())


def to_xml(root: Element) -> str:
    """Returns the element as XML, with U+FFFD for each character that XML forbids."""
    text = tostring(root, encoding="unicode")
    return _FORBIDDEN_IN_XML.sub("\ufffd", text).replace(" />", "/>")


def to_html(root: Element) -> str:
    """Returns the element as HTML, with U+FFFD for each character that XML forbids."""
    text = tostring(root, encoding="unicode", method="html")
    return _FORBIDDEN_IN_XML.sub("\ufffd", text)
