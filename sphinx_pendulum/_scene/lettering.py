"""Measures and wraps text, for layout that has no font at hand."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from itertools import accumulate, zip_longest

from sphinx_pendulum._scene.shapes import FONT_SIZE, Label

LINE_HEIGHT = 19
# Advance widths of Helvetica and Arial, in thousandths of the font size.
_WIDTHS = {
    character: width
    for width, characters in {
        191: "'",
        222: "ijl‘’",
        260: "|′",
        278: " !,./:;I[\\]ft·\u00a0",
        333: "()-`r{}²³¹“”„",
        355: '"',
        389: "*",
        400: "″°₀₁₂₃₄₅₆₇₈₉⁰⁴⁵⁶⁷⁸⁹⁻",
        500: "Jcksvxyz",
        584: "+<=>~×−±",
        611: "FTZß¿",
        667: "&ABEKPSVXY",
        722: "CDHNRUwω",
        778: "GOQΩ",
        833: "Mm",
        889: "%",
        944: "W",
        1015: "@—…",
    }.items()
    for character in characters
}


def character_width(character: str) -> float:
    """In units of the font size."""
    if unicodedata.east_asian_width(character) in "WF":
        return 1.0
    return _WIDTHS.get(unicodedata.normalize("NFD", character)[0], 556) / 1000


def text_width(label: Label) -> float:
    """In units of the picture, for the language that needs the most."""
    texts = [label] if isinstance(label, str) else label.values()
    return FONT_SIZE * max(sum(map(character_width, text)) for text in texts)


def wrap(label: Label, width: float) -> list[Label]:
    """Lines no wider than ``width``, as many in each language."""
    if isinstance(label, str):
        return list(_lines(label, width))
    lines = zip_longest(*(_lines(text, width) for text in label.values()), fillvalue="")
    return [dict(zip(label, line, strict=True)) for line in lines]


def _lines(text: str, width: float) -> Iterator[str]:
    while text_width(text) > width:
        ends = accumulate(FONT_SIZE * character_width(character) for character in text)
        fitting = max(sum(end <= width for end in ends), 1)
        space = text.rfind(" ", 1, fitting + 1)
        cut = space if space > 0 else fitting
        yield text[:cut]
        text = text[cut:].lstrip(" ")
    yield text
