"""Measures text, breaks it into lines, and turns a line into runs.

Plain text is given the widths of Helvetica, which the fonts of all the formats are close to.
``math_layout.py`` sets the formulas.
"""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, dropwhile, zip_longest

from sphinx_pendulum._fonts import Face
from sphinx_pendulum._scene.math_layout import Run, lay_out
from sphinx_pendulum._scene.shapes import FONT_SIZE, Label, Text, in_every_language
from sphinx_pendulum._tex.parser import split_label
from sphinx_pendulum._tex.plain import plain_text

SHARE_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}
"""The share of a label's width that lies to the left of each kind of anchor."""

LINE_HEIGHT = 19
"""The distance between two baselines, in units of the picture."""

_ARROW_TOP = 0.4
"""The greatest height of → in the fonts that readers have, as a multiple of the font size."""

_CHARACTERS_BY_WIDTH = {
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
}
"""The advance widths of Helvetica and Arial, in thousandths of the font size."""
_USUAL_WIDTH = 556
"""The width of the digits and of most small letters, which any other character is given too."""
_WIDTHS = {
    character: width
    for width, characters in _CHARACTERS_BY_WIDTH.items()
    for character in characters
}


def _character_width(character: str) -> float:
    """Returns the width of a character of plain text as a multiple of the font size."""
    if unicodedata.east_asian_width(character) in ("W", "F"):
        return 1.0
    without_accents = unicodedata.normalize("NFD", character)[0]
    return _WIDTHS.get(without_accents, _USUAL_WIDTH) / 1000


@lru_cache(maxsize=4096)
def runs_of(text: str) -> tuple[Run, ...]:
    """Returns the runs that every format draws for a text, whose ``$…$`` are mathematics."""
    runs: list[Run] = []
    gap = 0.0
    for piece in split_label(text):
        if piece.atoms:
            (first, *others), gap_after = lay_out(piece.atoms)
            runs += [replace(first, gap=first.gap + gap), *others]
            gap = gap_after
        else:
            width = FONT_SIZE * sum(map(_character_width, piece.typed))
            runs.append(Run(piece.typed, Face.SANS, FONT_SIZE, width, gap))
            gap = 0
    # A line begins with its first glyph.
    return (replace(runs[0], gap=0), *runs[1:]) if runs else ()


def placed(runs: Sequence[Run]) -> tuple[list[float], float]:
    """Returns how far each run starts from the left end of their line, and that line's width."""
    ends = list(accumulate(run.gap + run.width for run in runs))
    starts = [end - run.width for end, run in zip(ends, runs, strict=True)]
    left = min(starts, default=0)
    return [start - left for start in starts], max(ends, default=0) - left


def text_width(label: Label) -> float:
    """Returns a label's width in units of the picture, in the language that needs the most."""
    return max(map(_line_width, in_every_language(label)))


@lru_cache(maxsize=4096)
def _line_width(text: str) -> float:
    _, width = placed(runs_of(text))
    return width


def headroom(label: Label) -> int:
    """Returns how far the arrow of a vector in the label reaches above an ordinary line."""
    texts = in_every_language(label)
    arrows = [run for text in texts for run in runs_of(text) if run.text == "→"]
    tops = [run.rise + _ARROW_TOP * run.size for run in arrows]
    return math.ceil(max([FONT_SIZE, *tops]) - FONT_SIZE)


def characters_and_formulas(text: str) -> list[str]:
    """Returns the smallest parts of a text that can be drawn alone."""
    units: list[str] = []
    for piece in split_label(text):
        units += [piece.typed] if piece.atoms else piece.typed
    return units


def paragraph(text: Text, width: float) -> list[Text]:
    """Returns the text as lines no wider than ``width``. The first is where the text was."""
    return [
        replace(text, at=text.at + LINE_HEIGHT * 1j * row, label=line)
        for row, line in enumerate(_wrap_label(text.label, width))
    ]


def _wrap_label(label: Label, width: float) -> list[Label]:
    """Returns the lines of a label. A language that needs fewer than another gets empty ones."""
    if isinstance(label, str):
        return list(_wrap_text(label, width))
    rows = zip_longest(*(_wrap_text(text, width) for text in label.values()), fillvalue="")
    return [dict(zip(label, row, strict=True)) for row in rows]


def _wrap_text(text: str, width: float) -> Iterator[str]:
    """Yields the lines of a text. They break at a space, or inside a word that is too long.

    A formula stays whole, unless it is too wide for a line and must become plain text.
    """
    units: list[str] = []
    for unit in characters_and_formulas(text):
        units += [unit] if text_width(unit) <= width else plain_text(unit)
    while len(units) > 1 and text_width("".join(units)) > width:
        right_edges = accumulate(map(text_width, units))
        fitting = min(max(sum(edge <= width for edge in right_edges), 1), len(units) - 1)
        spaces = [index for index in range(1, fitting + 1) if units[index] == " "]
        cut = spaces[-1] if spaces else fitting
        yield "".join(units[:cut])
        units = list(dropwhile(str.isspace, units[cut:]))
    yield "".join(units)
