"""Turns Unicode text into nodes that every LaTeX engine can set.

pdflatex knows symbols such as θ₁ or ≈ only as mathematics, so they become ``math`` nodes. Letters
that a font may lack altogether are guarded, as ``scripts.py`` explains. The rest stays text.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence

from docutils import nodes
from sphinx.util.texescape import escape

from sphinx_pendulum._sphinx.latex.scripts import SAFE_CHARACTERS, guarded
from sphinx_pendulum._tex.unicode_math import (
    ACCENTED_SYMBOL,
    MATH_GREEK,
    SUBSCRIPTS,
    SYMBOL,
    tex_of_accented,
    tex_of_symbol,
)

_Rule = tuple[re.Pattern[str], Callable[[str], nodes.Element]]
"""A pattern whose one group is the whole match, and the function that makes a node of a match."""

# Each of these strings is the inside of a regular expression's class.
_ANY_GREEK = "Ά-ώἀ-ῼ"
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_EAST_ASIAN = "\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef"
_COMBINING_ACCENTS = "\u0300-\u036f"

_GREEK_WORDS = re.compile(
    f"((?=[{MATH_GREEK} ]*(?![{MATH_GREEK}])[{_ANY_GREEK}])"
    f"[{_ANY_GREEK}]+(?: [{_ANY_GREEK}]+(?![{SUBSCRIPTS}]))*)"
)
"""Matches Greek prose. Accents, and letters that mathematics lacks, tell it from symbols."""
_TEXT_IN_EQUATION = re.compile(r"(?<=\\text\{)[^{}]+")


def _words_of(letters: str, before: str = "") -> re.Pattern[str]:
    """Returns a pattern for words made of those letters, with single spaces between them."""
    return re.compile(f"({before}[{letters}]+(?: [{letters}]+)*)")


_RULES: Sequence[_Rule] = (
    (ACCENTED_SYMBOL, lambda symbol: nodes.math("", tex_of_accented(symbol))),
    (_GREEK_WORDS, guarded),
    (SYMBOL, lambda symbol: nodes.math("", tex_of_symbol(symbol))),
    # Each of the next three is apt to need a font of its own.
    (_words_of(_RIGHT_TO_LEFT), guarded),
    (_words_of(_EAST_ASIAN), guarded),
    # A Latin letter stays together with its combining accent.
    (_words_of(f"^{SAFE_CHARACTERS}", before=f"(?:[A-Za-z](?=[{_COMBINING_ACCENTS}]))?"), guarded),
)
"""Each rule makes nodes of its matches, and leaves the rest of the text to those after it."""


def inline(text: str, latex: bool) -> list[nodes.Node]:
    """Returns the text as inline nodes, for LaTeX or for any other builder."""
    # A math node in an HTML build would make Sphinx load MathJax.
    if not latex:
        return [nodes.Text(text)] if text else []
    return list(_apply_rules(unicodedata.normalize("NFC", text), _RULES))


def latex_code(text: str, engine: str) -> str:
    """Returns the text as LaTeX source, for a place where nodes cannot go."""
    pieces = []
    for node in inline(text, latex=True):
        if isinstance(node, nodes.Text):
            pieces.append(escape(node.astext(), engine))
        elif isinstance(node, nodes.math):
            pieces.append(rf"\({node.astext()}\)")
        else:
            pieces.append(node.astext())
    return "".join(pieces)


def with_guarded_words(equation: str) -> str:
    """Returns an equation's TeX, in which a letter that the fonts lack cannot stop LaTeX."""
    return _TEXT_IN_EQUATION.sub(lambda match: latex_code(match[0], "pdflatex"), equation)


def _apply_rules(text: str, rules: Sequence[_Rule]) -> Iterator[nodes.Node]:
    """Yields the nodes of a text. What no rule matches stays plain text."""
    if not rules:
        yield nodes.Text(text)
        return
    pattern, make_node = rules[0]
    # Splitting at a pattern with one group puts its matches at the odd indices.
    for index, part in enumerate(pattern.split(text)):
        if index % 2:
            yield make_node(part)
        elif part:
            yield from _apply_rules(part, rules[1:])
