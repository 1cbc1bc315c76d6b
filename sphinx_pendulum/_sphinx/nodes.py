"""The extension's own nodes."""

from __future__ import annotations

from collections.abc import Sequence

from docutils import nodes
from sphinx.addnodes import translatable
from sphinx.writers.html5 import HTML5Translator
from sphinx.writers.latex import LaTeXTranslator


class Placeholder(nodes.General, nodes.Element, translatable):
    """Stands for a figure in the stored doctree, which all builders share.

    It holds the ``written`` source, and either the ``problems`` or the finished ``html``.
    """

    def preserve_original_messages(self) -> None:
        self["original_alt"] = self.get("alt")

    def extract_original_messages(self) -> Sequence[str]:
        return [self["original_alt"]] if self.get("original_alt") else []

    def apply_translated_message(self, original_message: str, translated_message: str) -> None:
        if translated_message != self["alt"]:
            self["alt"], self["html"] = translated_message, None


class Markup(nodes.General, nodes.Element):
    """Finished ``html``. Unlike a raw node it has no text, so it stays out of the search index."""


def visit_markup(translator: HTML5Translator, node: Markup) -> None:
    translator.body.append(node["html"] + "\n")
    raise nodes.SkipNode


class Pinned(nodes.General, nodes.Element):
    """Keeps a figure in LaTeX from floating away from the text that explains it."""


def visit_pinned(translator: LaTeXTranslator, node: Pinned) -> None:
    translator.no_latex_floats += 1


def depart_pinned(translator: LaTeXTranslator, node: Pinned) -> None:
    translator.no_latex_floats -= 1
