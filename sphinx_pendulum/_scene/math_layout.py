"""Sets a formula as runs of glyphs, which SVG, PDF and bitmaps all draw in the same places.

Lengths are in units of the picture, with y up. The measures are those of the shipped serif fonts.
"""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass, field, replace

from sphinx_pendulum._fonts import Face
from sphinx_pendulum._fonts.truetype import UNITS_PER_EM, shipped_font
from sphinx_pendulum._scene.shapes import FONT_SIZE
from sphinx_pendulum._tex.commands import ACCENTS, SPACES
from sphinx_pendulum._tex.parser import Atom, Formula
from sphinx_pendulum._tex.spacing import gaps

MATH_SIZE = 17
"""The font size of a formula. Its small letters are then as high as those of the words."""

_SCRIPT_SCALE = 0.72
_SMALLEST_SIZE = 9
# These are multiples of the font size.
_INDEX_DROP = 0.2
_INDEX_DROP_UNDER_POWER = 0.27
_POWER_RISE = 0.38
_X_HEIGHT = 0.46
_ACCENT_CLEARANCE = 0.09
_UNNOTICED_OVERHANG = 0.03
_SLANT = 0.25
"""How far an italic letter leans to the right for each unit of its height."""

_ACCENT_GLYPHS = {
    ACCENTS["vec"]: ("→", 0.75),
    ACCENTS["hat"]: ("ˆ", 1),
    ACCENTS["dot"]: ("˙", 1),
    ACCENTS["ddot"]: ("¨", 1),
    ACCENTS["bar"]: ("¯", 0.8),
    ACCENTS["tilde"]: ("˜", 1),
}
"""The character that draws each accent, and its scale. Readers' fonts lack the combining arrow."""


@dataclass(frozen=True)
class Run:
    """Characters that follow each other in one font, at one size and on one baseline."""

    text: str
    face: Face
    size: float
    width: float
    """How far its characters advance."""
    gap: float = 0
    """How far it starts after the end of the run before. An accent goes back."""
    rise: float = 0
    """How far its baseline lies above that of the line."""


@dataclass
class _Box:
    """A part of a formula that has been set."""

    glyphs: list[tuple[float, Run]] = field(default_factory=list)
    """Each character as a run, with the x at which it starts."""
    width: float = 0
    """Where an index begins."""
    overhang: float = 0
    """How far the top of a slanted last letter reaches beyond that."""
    top: float = 0
    """The height of its highest point."""

    def put(self, box: _Box, x: float, rise: float = 0) -> None:
        """Adds the glyphs of another box, moved by x and raised."""
        self.glyphs += [(x + at, replace(run, rise=run.rise + rise)) for at, run in box.glyphs]
        self.top = max(self.top, box.top + rise)


def lay_out(atoms: Formula) -> tuple[list[Run], float]:
    """Returns the runs of a formula, and the gap between the last of them and what follows."""
    box = _set_row(atoms, MATH_SIZE)
    runs: list[Run] = []
    end = 0.0
    for x, glyph in box.glyphs:
        gap = x - end
        end = x + glyph.width
        if runs and abs(gap) < 1e-9 and _same_type(runs[-1], glyph):
            last = runs[-1]
            runs[-1] = replace(last, text=last.text + glyph.text, width=last.width + glyph.width)
        else:
            runs.append(replace(glyph, gap=gap))
    return runs, box.width + box.overhang - end


def _same_type(first: Run, second: Run) -> bool:
    return (first.face, first.size, first.rise) == (second.face, second.size, second.rise)


def _set_row(atoms: Formula, size: float) -> _Box:
    """Sets atoms side by side. An index or a power has no gaps around its operators."""
    row = _Box()
    for atom, gap in zip(atoms, gaps(atoms), strict=True):
        box = _set_atom(atom, size)
        x = row.width + row.overhang
        if size == MATH_SIZE or atom.kind == "function":
            x += gap * size
        row.put(box, x)
        row.width = x + box.width
        row.overhang = box.overhang
    return row


def _set_atom(atom: Atom, size: float) -> _Box:
    if isinstance(atom.nucleus, tuple):
        box = _set_row(atom.nucleus, size)
    elif atom.kind == "space":
        box = _Box(width=SPACES[atom.nucleus] * size)
    else:
        box = _set_characters(atom.nucleus, atom.kind == "letter", size)
    if atom.accent:
        _add_accent(box, atom.accent, size)
    if atom.index or atom.power or atom.primes:
        _add_scripts(box, atom, size)
    return box


def _set_characters(text: str, is_italic: bool, size: float) -> _Box:
    """Sets a letter, a sign or a name. What the serif fonts lack takes the font of the words."""
    face = Face.ITALIC if is_italic else Face.UPRIGHT
    font = shipped_font(face)
    if not all(character in font.glyphs for character in text):
        size *= FONT_SIZE / MATH_SIZE
        width = size * _foreign_advance(text)
        return _Box([(0, Run(text, Face.SANS, size, width))], width, top=0.75 * size)
    scale = size / UNITS_PER_EM
    glyphs = [font.glyphs[character] for character in text]
    width = scale * sum(map(font.advance, glyphs))
    top = scale * max(font.bounds(glyph)[3] for glyph in glyphs)
    # An italic f reaches out on both sides, and would touch its neighbours.
    left_overhang = -scale * font.bounds(glyphs[0])[0] if is_italic else 0
    right_overhang = scale * font.bounds(glyphs[-1])[2] - width if is_italic else 0
    x = left_overhang if left_overhang > _UNNOTICED_OVERHANG * size else 0
    overhang = right_overhang if right_overhang > _UNNOTICED_OVERHANG * size else 0
    return _Box([(x, Run(text, face, size, width))], x + width, overhang, top)


def _foreign_advance(character: str) -> float:
    """Returns the advance of a character beyond the serif fonts, as a multiple of the font size."""
    font = shipped_font(Face.SANS)
    if character in font.glyphs:
        return font.advance(font.glyphs[character]) / UNITS_PER_EM
    return 1 if unicodedata.east_asian_width(character) in ("W", "F") else 0.7


def _add_accent(box: _Box, accent: str, size: float) -> None:
    """Puts an accent above the middle of the box, where the slant of its letters leads."""
    character, accent_scale = _ACCENT_GLYPHS[accent]
    font = shipped_font(Face.UPRIGHT)
    scale = accent_scale * size / UNITS_PER_EM
    left, bottom, right, _ = (scale * edge for edge in font.bounds(font.glyphs[character]))
    height = max(box.top, _X_HEIGHT * size) + _ACCENT_CLEARANCE * size
    middle = box.width / 2
    if any(run.face is Face.ITALIC for _, run in box.glyphs):
        middle += _SLANT * (height - _X_HEIGHT * size / 2)
    mark = _set_characters(character, False, accent_scale * size)
    box.put(mark, middle - (left + right) / 2, height - bottom)
    box.overhang = max(box.overhang, middle + (right - left) / 2 - box.width)


def _add_scripts(box: _Box, atom: Atom, size: float) -> None:
    """Puts the atom's index after the box, and its primes and its power above that."""
    script_size = max(_SCRIPT_SCALE * size, _SMALLEST_SIZE)
    lower_end = box.width
    upper_end = box.width + box.overhang
    if atom.index:
        index = _set_row(atom.index, script_size)
        drop = _INDEX_DROP_UNDER_POWER if atom.power else _INDEX_DROP
        box.put(index, lower_end, -drop * size)
        lower_end += index.width + index.overhang
    if atom.primes:
        primes = _set_characters("′" * atom.primes, False, size)
        upper_end += _UNNOTICED_OVERHANG * size
        box.put(primes, upper_end)
        upper_end += primes.width
    if atom.power:
        power = _set_row(atom.power, script_size)
        box.put(power, upper_end, _POWER_RISE * size)
        upper_end += power.width + power.overhang
    box.width = max(lower_end, upper_end)
    box.overhang = 0
