"""The docutils nodes that carry a figure from its directive to the written page."""

from __future__ import annotations

from collections.abc import Sequence

from docutils import nodes
from sphinx.addnodes import translatable
from sphinx.writers.html5 import HTML5Translator


class Placeholder(nodes.General, nodes.Element):
    """Stands for a figure in the stored doctree, which all builders share.

    Its children are ``AuthorText`` nodes. It has these attributes:

    ``system``, ``docname``
        The names of the directive and of its page.
    ``problems``
        The messages for readers. Only a figure that failed has them, and it has none of the rest.
    ``request``
        The checked ``Request``, from which any builder can draw the figure again.
    ``html``
        The finished HTML before and after the caption.
    ``entry``
        The figure's position among its page's entries in the index of figures.
    """


class AuthorText(nodes.Element, translatable):
    """Holds the author's ``original`` words in an ``option``, and their ``text`` in translation.

    Each message has a node, since Sphinx skips a whole node if one message translates to itself.
    """

    @property
    def is_translated(self) -> bool:
        """Whether the site has given the words a translation that differs from them."""
        return bool(self["text"] != self["original"])

    def preserve_original_messages(self) -> None:
        """Does nothing, since ``original`` is never changed."""

    def extract_original_messages(self) -> Sequence[str]:
        """Returns the one message that gettext is to collect."""
        return [self["original"]]

    def apply_translated_message(self, original_message: str, translated_message: str) -> None:
        """Stores the translation that Sphinx has found."""
        self["text"] = translated_message


class Markup(nodes.General, nodes.Element):
    """Holds finished ``html``. Unlike a raw node it has no text, so searches do not index it."""


def visit_markup(translator: HTML5Translator, node: Markup) -> None:
    """Writes the node's HTML into the page."""
    translator.body.append(node["html"] + "\n")
    raise nodes.SkipNode
