"""Handles characters that a document's fonts may lack, such as those of another script.

Such text is guarded: a macro sets it in a font that has it if there is one, and never lets it stop
LaTeX. Where the fonts are Sphinx's own, and so are known to lack it, the author gets a warning.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from docutils import nodes
from sphinx.builders.latex.util import ExtBabel
from sphinx.config import Config

from sphinx_pendulum._errors import Problem, quoted

SAFE_CHARACTERS = "\x00-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žȘ-ț–—‘’‚“”„†‡•…‰‹›€∞→✓✔✕✖‣"
"""What Sphinx can print with any engine, as the inside of a regular expression's class."""
_KNOWN_TO_PDFLATEX = (
    " ƒǍǎǏǐǑǒǓǔǢǣǦǧǨǩǪǫǰǴǵȲȳˆˇ˘˙˜˛˝ḂḃḍḞḟḠḡḥḰḱḷṃṅṇṛṣṭẎẏẐẑẞỲỳ‐‑‒―‖‱※⁄℃№™℧←↑↓␣◦◯♪⟨⟩ﬀﬁﬂﬃﬄ"
)
"""The further characters that pdflatex can print with Sphinx's fonts."""
_SHAPED_SCRIPTS = (
    "Arabic",
    "Bengali",
    "Devanagari",
    "Gujarati",
    "Gurmukhi",
    "Hebrew",
    "Kannada",
    "Malayalam",
    "Tamil",
    "Telugu",
    "Thai",
)
"""A font joins or reorders the letters of these scripts only if it is told the script."""
_LONGEST_RIGHT_TO_LEFT_RUN = 60
"""A line cannot break in such a run. Longer ones come only in a book that reads that way itself."""
_GUARDED_TEXT = re.compile(r"\\pendulumtext\{\w*\}\{(.*?)\}")
"""Finds the characters in the code that ``guarded`` writes."""

# These patterns in the LaTeX settings are signs that the author has provided for other scripts.
_SCRIPT_PACKAGES = r"cjk|ctex|luatexja|kotex|unicode|babel|arab|\\input"
_PDFLATEX_ENCODINGS = r"\b(T2[ABC]|T5|X2|LGR)\b"
_UNICODE_FONTS = "font"


def guarded(text: str) -> nodes.Element:
    """Returns a node that sets the text in any font that has it.

    The text must be of one script, and have no character that is special to TeX.
    """
    script = _script_of(text[0]).capitalize()
    if script not in _SHAPED_SCRIPTS:
        script = ""
    code = text
    is_right_to_left = unicodedata.bidirectional(text[0]) in ("R", "AL")
    if is_right_to_left and len(text) <= _LONGEST_RIGHT_TO_LEFT_RUN:
        code = rf"\pendulumleftward{{{text}}}"
    return nodes.raw("", rf"\pendulumtext{{{script}}}{{{text}}}{{{code}}}", format="latex")


def font_warning(figure_nodes: Iterable[nodes.Element], config: Config) -> Problem | None:
    """Returns a warning if a figure has guarded characters that Sphinx's own fonts lack."""
    if _has_own_fonts(config):
        return None  # Only LaTeX can judge those.
    code = "".join(node.astext() + node.get("labels", "") for node in figure_nodes)
    characters = sorted(set("".join(_GUARDED_TEXT.findall(code))))
    lacking = "".join(character for character in characters if _is_lacking(character, config))
    if not lacking:
        return None
    name_a_font = (
        r"name a font that has them in latex_elements['preamble']:"
        r" \newfontfamily\pendulumfont{Name of the font}"
    )
    if config.latex_engine != "pdflatex":
        remedy = name_a_font
    elif any(_is_east_asian(character) for character in lacking):
        remedy = f"set latex_engine = 'xelatex' and {name_a_font}"
    else:
        remedy = "set latex_engine = 'xelatex'"
    return Problem(
        f"{config.latex_engine} has no font for {quoted(lacking)}, so its text will lack them."
        f" In conf.py, {remedy}.",
        kind="language",
    )


def _has_own_fonts(config: Config) -> bool:
    """Returns whether the LaTeX settings seem to load fonts or support for other scripts."""
    fonts = _PDFLATEX_ENCODINGS if config.latex_engine == "pdflatex" else _UNICODE_FONTS
    settings = f"{config.latex_elements} {config.latex_docclass}"
    return re.search(f"{_SCRIPT_PACKAGES}|{fonts}", settings, re.IGNORECASE) is not None


def _is_lacking(character: str, config: Config) -> bool:
    """Returns whether the fonts that Sphinx picks for this engine and language lack a character."""
    language = config.language or "en"
    engine = config.latex_engine
    if engine == "pdflatex":
        is_native = _script_of(character) == "CYRILLIC" and ExtBabel(language).uses_cyrillic()
        return not is_native and character not in _KNOWN_TO_PDFLATEX
    if engine == "xelatex" and language.startswith("zh"):
        return False  # Sphinx then loads East Asian fonts.
    return engine in ("xelatex", "lualatex") and _is_east_asian(character)


def _is_east_asian(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F")


def _script_of(character: str) -> str:
    """Returns the first word of the character's name in Unicode, such as ``CYRILLIC``."""
    return unicodedata.name(character, "").partition(" ")[0]
