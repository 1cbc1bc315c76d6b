"""The extension's own nodes."""

from __future__ import annotations

from collections.abc import Sequence

from docutils import nodes
from sphinx.addnodes import translatable
from sphinx.writers.html5 import HTML5Translator


class Placeholder(nodes.General, nodes.Element):
    """Stands for a figure in the stored doctree, which all builders share.

    It holds either the ``problems``, or the checked ``request``, the finished ``html`` and the
    number of its ``entry`` in the index of figures. Its children are the author's texts.
    """


class AuthorText(nodes.Element, translatable):
    """The author's ``original`` words in an ``option``, and their ``text`` after translation.

    Each message has a node, since Sphinx skips a whole node if one message translates to itself.
    """

    def preserve_original_messages(self) -> None:
        pass

    def extract_original_messages(self) -> Sequence[str]:
        return [self["original"]]

    def apply_translated_message(self, original_message: str, translated_message: str) -> None:
        self["text"] = translated_message


class Markup(nodes.General, nodes.Element):
    """Finished ``html``. Unlike a raw node it has no text, so it stays out of the search index."""


def visit_markup(translator: HTML5Translator, node: Markup) -> None:
    translator.body.append(node["html"] + "\n")
    raise nodes.SkipNode
