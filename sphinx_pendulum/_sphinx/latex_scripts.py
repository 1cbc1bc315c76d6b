"""Characters that a document's fonts may lack. They never stop LaTeX, and give a warning."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from docutils import nodes
from sphinx.builders.latex.util import ExtBabel
from sphinx.config import Config

from sphinx_pendulum._errors import LanguageWarning, quoted

SAFE = "\x00-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žȘ-ț–—‘’‚“”„†‡•…‰‹›€∞→✓✔✕✖‣"
"""A regular expression's class of what Sphinx can print with any engine."""
# A font joins or reorders these only when it is told the script.
_SHAPED = "Arabic Bengali Devanagari Gujarati Gurmukhi Hebrew Kannada Malayalam Tamil Telugu Thai"
_KNOWN_TO_PDFLATEX = (
    " ƒǍǎǏǐǑǒǓǔǢǣǦǧǨǩǪǫǰǴǵȲȳˆˇ˘˙˜˛˝ḂḃḍḞḟḠḡḥḰḱḷṃṅṇṛṣṭẎẏẐẑẞỲỳ‐‑‒―‖‱※⁄℃№™℧←↑↓␣◦◯♪⟨⟩ﬀﬁﬂﬃﬄ"
)
_GUARDED = re.compile(r"\\pendulumtext\{\w*\}\{(.*?)\}")
# Signs that the author has provided for other scripts.
_OWN_SCRIPTS = r"cjk|ctex|luatexja|kotex|unicode|babel|arab|\\input"
_OWN_ENCODINGS, _OWN_FONTS = r"\b(T2[ABC]|T5|X2|LGR)\b", "font"


def guarded(text: str) -> nodes.Element:
    """``text`` has nothing that is special to TeX. sphinxpendulum.sty looks for its glyphs."""
    script = _script(text[0]).capitalize()
    code = text
    # A line cannot break in such a run. Whole sentences come only in a book that reads leftward.
    if unicodedata.bidirectional(text[0]) in ("R", "AL") and len(text) <= 60:
        code = rf"\pendulumleftward{{{text}}}"
    code = rf"\pendulumtext{{{script if script in _SHAPED.split() else ''}}}{{{text}}}{{{code}}}"
    return nodes.raw("", code, format="latex")


def font_warning(parts: Iterable[nodes.Element], config: Config) -> LanguageWarning | None:
    """For characters that Sphinx's own fonts lack. Only LaTeX can judge the author's fonts."""
    own = _OWN_ENCODINGS if config.latex_engine == "pdflatex" else _OWN_FONTS
    setup = f"{config.latex_elements} {config.latex_docclass}"
    if re.search(f"{_OWN_SCRIPTS}|{own}", setup, re.IGNORECASE):
        return None
    code = "".join(part.astext() + part.get("labels", "") for part in parts)
    characters = set("".join(_GUARDED.findall(code)))
    lacking = "".join(sorted(one for one in characters if _is_lacking(one, config)))
    if not lacking:
        return None
    remedy = (
        r"name a font that has them in latex_elements['preamble']:"
        r" \newfontfamily\pendulumfont{Name of the font}"
    )
    if config.latex_engine == "pdflatex":
        is_wide = any(map(_is_wide, lacking))
        remedy = "set latex_engine = 'xelatex'" + (f" and {remedy}" if is_wide else "")
    return LanguageWarning(
        f"{config.latex_engine} has no font for {quoted(lacking)}, so its text will lack them."
        f" In conf.py, {remedy}."
    )


def _is_lacking(character: str, config: Config) -> bool:
    language, script = config.language or "en", _script(character)
    if config.latex_engine == "pdflatex":
        is_native = script == "CYRILLIC" and ExtBabel(language).uses_cyrillic()
        return not is_native and character not in _KNOWN_TO_PDFLATEX
    has_cjk = config.latex_engine == "xelatex" and language.startswith("zh")
    return config.latex_engine in ("xelatex", "lualatex") and _is_wide(character) and not has_cjk


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]
