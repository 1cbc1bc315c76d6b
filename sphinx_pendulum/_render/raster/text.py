"""Turns labels into outlines. Installed fonts give the letters that the shipped one lacks."""

from __future__ import annotations

import unicodedata
from contextlib import suppress
from functools import cache, lru_cache

import matplotlib
from matplotlib.font_manager import fontManager, get_font
from matplotlib.ft2font import FT2Font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from sphinx_pendulum._render.font import FONT_FILE
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.shapes import FONT_SIZE

_SHAPES_TEXT = matplotlib.__version_info__ >= (3, 11)
"""Earlier versions set one letter after another, from left to right."""
_NEED_SHAPING = range(0x0590, 0x10A0), range(0x1780, 0x18B0)
"""Hebrew, Arabic, and the scripts of South and Southeast Asia."""
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


def unshown(label: str) -> set[str]:
    """The characters that ``outline`` replaces by a question mark."""
    return {c for c in label if not _is_blank(c) and not _font_with(c)}


def remedy(missing: set[str]) -> str:
    if any(map(_is_beyond_matplotlib, missing)):
        return "That script needs Matplotlib 3.11 or later."
    return (
        "Install a font that has these letters, then delete fontlist-*.json in"
        f" {matplotlib.get_cachedir()}."
    )


@lru_cache(maxsize=1024)
def outline(label: str, anchor: str) -> Path:
    """In units of the picture, with the anchor at the origin and y down."""
    lacking = unshown(label)
    shown = "".join("?" if c in lacking else c if _font_with(c) else " " for c in label)
    files = dict.fromkeys([str(FONT_FILE), *filter(None, map(_font_with, shown))])
    font = get_font([*files])
    font.set_size(text_to_path.FONT_SCALE, text_to_path.DPI)
    placed, glyphs, _ = text_to_path.get_glyphs_with_font(font, shown)
    paths = [
        Path(glyphs[name][0] + (x, y), glyphs[name][1])
        for name, x, y, _ in placed
        if len(glyphs[name][0])
    ]
    if not paths:
        return Path([(0, 0)])
    whole = Path.make_compound_path(*paths)
    scale = FONT_SIZE / text_to_path.FONT_SCALE
    width, room = scale * float(whole.vertices[:, 0].max()), text_width(label)
    # The layout has left room for Helvetica, and another font may be wider.
    squeeze = max(min(room / max(width, 1e-9), 1), 0.75)
    start = _ANCHORS[anchor] * squeeze * width
    return Path(whole.vertices * (scale * squeeze, -scale) - (start, 0), whole.codes)


def _is_blank(character: str) -> bool:
    return character.isspace() or unicodedata.category(character) == "Cf"


def _is_beyond_matplotlib(character: str) -> bool:
    return not _SHAPES_TEXT and any(ord(character) in block for block in _NEED_SHAPING)


@cache
def _font_with(character: str) -> str | None:
    if _is_beyond_matplotlib(character):
        return None
    return next((file for file in _font_files() if _has(file, character)), None)


@cache
def _font_files() -> list[str]:
    """The shipped font, then the installed ones, with upright and plain sans-serif first."""
    # The first has a box for every character. The others have wrong letters at some codes.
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
    return [str(FONT_FILE), *dict.fromkeys(font.fname for font in fonts)]


def _has(file: str, character: str) -> bool:
    # The list of fonts is kept on disk, so it may name one that has gone.
    with suppress(OSError, RuntimeError):
        font = FT2Font(file)
        return bool(font.scalable and font.get_char_index(ord(character)))
    return False
