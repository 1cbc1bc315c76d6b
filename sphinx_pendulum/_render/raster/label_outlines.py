"""Turns labels into outlines. Installed fonts give the letters that the shipped ones lack."""

from __future__ import annotations

import unicodedata
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache

import matplotlib
import numpy as np
from matplotlib.font_manager import fontManager, get_font
from matplotlib.ft2font import FT2Font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from sphinx_pendulum._fonts import Face
from sphinx_pendulum._fonts.truetype import UNITS_PER_EM, shipped_font
from sphinx_pendulum._scene.lettering import SHARE_BEFORE_ANCHOR, placed, runs_of, text_width
from sphinx_pendulum._scene.math_layout import Run

_CAN_SHAPE_TEXT = matplotlib.__version_info__ >= (3, 11)
"""Whether Matplotlib joins and orders letters. Earlier versions set them from left to right."""

_BLOCKS_THAT_NEED_SHAPING = range(0x0590, 0x10A0), range(0x1780, 0x18B0)
"""The code points of Hebrew, Arabic, and the scripts of South and Southeast Asia."""


_NARROWEST = 0.75
"""The smallest share of its width to which a label is squeezed."""


def missing_letters(label: str) -> set[str]:
    """Returns the characters that ``label_outline`` replaces by a question mark."""
    words = "".join(run.text for run in runs_of(label) if run.face is Face.SANS)
    return {
        character for character in words if not _is_blank(character) and not _font_with(character)
    }


def remedy_for_missing(letters: set[str]) -> str:
    """Returns a sentence that tells the author how to make those letters show."""
    if any(map(_needs_newer_matplotlib, letters)):
        return "That script needs Matplotlib 3.11 or later."
    return (
        "Install a font that has these letters, then delete fontlist-*.json in"
        f" {matplotlib.get_cachedir()}."
    )


@lru_cache(maxsize=1024)
def label_outline(label: str, anchor: str) -> Path:
    """Returns the letters as a path in the picture's units, with the anchor at 0 and y down."""
    runs = runs_of(label)
    outlines = [_run_outline(run) for run in runs]
    # A font other than the shipped one has other widths than the layout assumed.
    drawn_runs = [replace(run, width=width) for run, (_, width) in zip(runs, outlines, strict=True)]
    starts, width = placed(drawn_runs)
    paths = [
        Path(outline.vertices + np.array([start, run.rise]), outline.codes)
        for run, start, (outline, _) in zip(runs, starts, outlines, strict=True)
        if len(outline.vertices)
    ]
    if not paths:
        return Path([(0, 0)])

    outline = Path.make_compound_path(*paths)
    squeeze = min(text_width(label) / max(width, 1e-9), 1)
    squeeze = max(squeeze, _NARROWEST)
    shift = SHARE_BEFORE_ANCHOR[anchor] * squeeze * width
    return Path(outline.vertices * (squeeze, -1) - (shift, 0), outline.codes)


def _run_outline(run: Run) -> tuple[Path, float]:
    """Returns a run's letters as a path that starts at 0 with y up, and how far they advance."""
    font_files = [str(run.face.file)]
    shown = run.text
    if run.face is Face.SANS:
        shown = "".join(map(_shown_character, shown))
        font_files += filter(None, map(_font_with, shown))
    font = get_font(list(dict.fromkeys(font_files)))
    font.set_size(text_to_path.FONT_SCALE, text_to_path.DPI)
    placements, glyphs, _ = text_to_path.get_glyphs_with_font(font, shown)
    paths = []
    for glyph, x, y, _ in placements:
        vertices, codes = glyphs[glyph]
        if len(vertices):
            paths.append(Path(vertices + np.array([x, y]), codes))
    outline = Path.make_compound_path(*paths)
    scale = run.size / text_to_path.FONT_SCALE
    scaled = Path(outline.vertices * scale, outline.codes)
    shipped = shipped_font(run.face)
    if all(character in shipped.glyphs for character in shown):
        advance = sum(shipped.advance(shipped.glyphs[character]) for character in shown)
        return scaled, run.size * advance / UNITS_PER_EM
    # Matplotlib tells where glyphs start, but not how far the last one advances.
    ink_width = float(scaled.vertices[:, 0].max(initial=0))
    return scaled, ink_width + text_width(shown[len(shown.rstrip()) :])


def _shown_character(character: str) -> str:
    """Returns the character if a font has it, or else a space or a question mark."""
    if _font_with(character):
        return character
    return " " if _is_blank(character) else "?"


def _is_blank(character: str) -> bool:
    """Returns whether the character is a space or an invisible mark of formatting."""
    return character.isspace() or unicodedata.category(character) == "Cf"


def _needs_newer_matplotlib(character: str) -> bool:
    if _CAN_SHAPE_TEXT:
        return False
    return any(ord(character) in block for block in _BLOCKS_THAT_NEED_SHAPING)


@cache
def _font_with(character: str) -> str | None:
    """Returns the file of the first font that can show the character, if there is one."""
    if _needs_newer_matplotlib(character):
        return None
    return next((file for file in _font_files() if _font_has(file, character)), None)


@cache
def _font_files() -> list[str]:
    """Returns the shipped font, then the installed ones, with upright, plain sans-serif first."""
    # Last Resort has a box for every character. The others have wrong letters at some codes.
    unfit = ("Last Resort", "LastResort", "cm", "STIXNonUnicode")
    fonts = sorted(
        (font for font in fontManager.ttflist if not font.name.lstrip(".").startswith(unfit)),
        key=lambda font: (
            font.style != "normal",
            font.weight not in (400, "normal"),
            "Sans" not in font.name or "Mono" in font.name,
            font.name,
            font.fname,
        ),
    )
    return [str(Face.SANS.file), *dict.fromkeys(font.fname for font in fonts)]


def _font_has(file: str, character: str) -> bool:
    # The list of fonts is kept on disk, so it may name one that has gone.
    with suppress(OSError, RuntimeError):
        font = FT2Font(file)
        return bool(font.scalable and font.get_char_index(ord(character)))
    return False
