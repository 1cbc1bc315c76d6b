"""Arranges a figure and its explanation in the doctree, so that LaTeX can fill its pages.

Only the picture and its caption form one block. The text follows as ordinary paragraphs, in which
a page can break. Where it cannot, as in a table, text that does not fit moves behind the table.
"""

from __future__ import annotations

from docutils import nodes

from sphinx_pendulum._sphinx.latex.room import Room, is_box
from sphinx_pendulum._sphinx.latex.still import Still, page_turn_code
from sphinx_pendulum._sphinx.latex.symbols import inline
from sphinx_pendulum._sphinx.prose_nodes import in_latex_environment, raw_latex

_MOVED_COUNT = "pendulum_followers"
"""The attribute of a table or box that counts the nodes that were moved behind it."""


def place_figure(
    figure: nodes.Element,
    room: Room,
    picture: Still,
    alt: str,
    summary: list[nodes.Element],
    sections: list[nodes.Element],
) -> None:
    """Replaces a figure node with a ``Still``, and puts its legend and explanation after that."""
    still = Still("", **figure.attributes, file=picture["file"], room=room)
    still["labels"] = picture.get("labels", "")
    authors_legend: list[nodes.Element] = []
    for child in figure.children:
        if isinstance(child, nodes.caption):
            still += child
        elif isinstance(child, nodes.legend):
            authors_legend += [node for node in child.children if isinstance(node, nodes.Element)]
    parent = figure.parent
    parent.replace(figure, still)
    after_still = parent.index(still) + 1

    if room.enclosure is not None:
        if room.holds([still, nodes.legend("", *authors_legend), *summary]):
            still += _as_legend([*authors_legend, *summary])
            overflow = sections
        else:
            still += _as_legend(authors_legend)
            overflow = [*_as_legend(summary), *sections]
        if overflow:
            _put_behind(room.enclosure, [_heading_that_refers_to(still, alt), *overflow])
    elif room.can_wrap and still.get("align") in ("left", "right"):
        parent.insert(after_still, [*authors_legend, *summary, *sections])
        _wrap_following_paragraphs(still)
    else:
        parent.insert(after_still, [*_as_legend([*authors_legend, *summary]), *sections])
        _keep_with_title_of_box(still)


def _as_legend(content: list[nodes.Element]) -> list[nodes.Element]:
    """Returns a legend node around the content, or nothing if there is no content."""
    if not content:
        return []
    return [nodes.legend("", *in_latex_environment("pendulumlegend", content))]


def _heading_that_refers_to(still: Still, alt: str) -> nodes.Element:
    """Returns a heading that says which figure is meant by text that stands apart from it.

    It gives the figure's number. A figure without a caption has none, and is named by ``alt``.
    """
    if still.next_node(nodes.caption):
        still["label"] = f"pendulum:{still['file']}"
        words: list[nodes.Node] = [raw_latex(rf"\figurename\unskip~\ref{{{still['label']}}}")]
    else:
        words = inline(alt, latex=True)
    return nodes.paragraph("", "", nodes.strong("", "", *words), raw_latex(r"\par\nobreak"))


def _put_behind(enclosure: nodes.Element, content: list[nodes.Element]) -> None:
    """Puts text after a table or box, behind the text of its earlier figures."""
    moved_count = enclosure.get(_MOVED_COUNT, 0)
    enclosure.parent.insert(enclosure.parent.index(enclosure) + 1 + moved_count, content)
    enclosure[_MOVED_COUNT] = moved_count + len(content)


def _wrap_following_paragraphs(still: Still) -> None:
    """Lets the plain paragraphs after a figure flow beside it, and ends the wrapping there."""
    siblings = still.parent.children
    start = still.parent.index(still) + 1
    end = start
    while end < len(siblings) and isinstance(siblings[end], nodes.paragraph | nodes.Invisible):
        end += 1
    # A target belongs to whatever follows it.
    while end > start and isinstance(siblings[end - 1], nodes.Invisible):
        end -= 1
    still["wraps"] = end > start
    if still["wraps"]:
        still.parent.insert(end, raw_latex(r"\pendulumclear"))


def _keep_with_title_of_box(still: Still) -> None:
    """Keeps the title of a box on the same page as a picture that opens the box."""
    box = _box_opened_by(still)
    if box is not None and still["file"]:
        box.parent.insert(box.parent.index(box), raw_latex(page_turn_code(still)))


def _box_opened_by(node: nodes.Element) -> nodes.Element | None:
    """Returns the nearest box around a node, if nothing but titles comes before the node in it."""
    while not is_box(node):
        parent = node.parent
        if parent is None:
            return None
        earlier = parent.children[: parent.index(node)]
        if not all(isinstance(sibling, nodes.Titular | nodes.Invisible) for sibling in earlier):
            return None
        node = parent
    return node
