"""Estimates how much room a figure has on paper, from the tables and boxes around it.

A box is an admonition, a topic, a sidebar or the like. The estimates only choose a layout; TeX
measures the real sizes. ``tables.py`` changes a table so that it has more room.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from docutils import nodes
from sphinx import addnodes
from sphinx.config import Config

from sphinx_pendulum._options.shared import View
from sphinx_pendulum._sphinx.latex.tables import (
    is_long_table,
    make_long_table_if_safe,
    share_of_table_width,
    widen_columns_with_figures,
)
from sphinx_pendulum._sphinx.nodes import Placeholder

# These two are about right for both A4 and letter paper.
_CHARACTERS_PER_LINE = 95
_LINES_PER_PAGE = 54
# The pictures that must share a page get between these shares of its height.
_LEAST_OF_A_PAGE = 0.1
_MOST_OF_A_PAGE = 0.8
_PLAIN_CONTAINERS = (
    nodes.document,
    nodes.section,
    nodes.compound,
    nodes.container,
    addnodes.only,
    addnodes.start_of_file,
)
"""Inside these nodes, text runs as it does on the open page."""
_HEIGHT = "pendulum_height"
"""The attribute of a table, row or box that keeps the height of each figure in it."""


@dataclass(frozen=True)
class Room:
    """The space that one figure has on paper."""

    width: float = 1
    """The width, as a share of the line."""
    height: float = _MOST_OF_A_PAGE
    """The greatest height, as a share of the page."""
    enclosure: nodes.Element | None = None
    """The table or box around the figure, if a page cannot break inside the figure's part of it."""
    can_wrap: bool = False
    """Whether text can flow beside the figure, which it can only on the open page."""

    def holds(self, text: Sequence[nodes.Element]) -> bool:
        """Returns whether the text would leave a third of the room to the picture."""
        lines = sum(_lines_of(node, self.width) for node in text)
        return lines <= self.height * _LINES_PER_PAGE * 2 / 3

    def adapt(self, view: View) -> View:
        """Returns the view to draw for: panels stack in a narrow column, as they do beside text."""
        if self.width <= 0.5:
            return replace(view, width="50%")
        return view if self.can_wrap else replace(view, align=None)


def allows_long_tables(config: Config) -> bool:
    """Returns whether a table may run over several pages, which LaTeX refuses in two columns."""
    return "twocolumn" not in str(config.latex_elements)


def make_room(figure: nodes.Element, long_tables_allowed: bool) -> Room:
    """Returns a figure's room, after widening its column and letting pages break in its table."""
    ancestors = _ancestors_from_outermost(figure)
    width = 1.0
    for ancestor in ancestors:
        if isinstance(ancestor, nodes.entry):
            widen_columns_with_figures(ancestor)
            width *= share_of_table_width(ancestor)
    enclosure = _outermost_unbreakable(ancestors)
    if enclosure is None:
        return Room(can_wrap=all(isinstance(node, _PLAIN_CONTAINERS) for node in ancestors))

    on_one_page = enclosure
    if isinstance(enclosure, nodes.table):
        is_in_box = any(is_box(node) for node in ancestors)
        if long_tables_allowed and _is_worth_breaking(enclosure, width, is_in_box):
            make_long_table_if_safe(enclosure)
        if is_long_table(enclosure):
            on_one_page = next(node for node in ancestors if isinstance(node, nodes.row))

    # The first figure works the height out for all, before any explanation has joined the text.
    if _HEIGHT not in on_one_page:
        available = _MOST_OF_A_PAGE
        if isinstance(enclosure, nodes.footnote):
            available /= 2
        available -= _lines_of_text(on_one_page, width) / _LINES_PER_PAGE
        on_one_page[_HEIGHT] = max(_LEAST_OF_A_PAGE, available) / _stacked_figures(on_one_page)
    return Room(width, on_one_page[_HEIGHT], enclosure)


def is_box(node: nodes.Element) -> bool:
    """Returns whether LaTeX sets a node in a box. Those of other extensions are assumed to be."""
    if isinstance(node, nodes.Admonition | nodes.topic | nodes.sidebar):
        return True
    package = type(node).__module__.partition(".")[0]
    is_from_extension = package not in ("docutils", "sphinx")
    return is_from_extension and not isinstance(node, (*_PLAIN_CONTAINERS, nodes.figure))


def _ancestors_from_outermost(node: nodes.Element) -> list[nodes.Element]:
    ancestors = []
    while node.parent is not None:
        node = node.parent
        ancestors.append(node)
    return ancestors[::-1]


def _outermost_unbreakable(ancestors: Sequence[nodes.Element]) -> nodes.Element | None:
    """Returns the first of the nested nodes in which a page cannot break freely, if any."""
    is_inside_box = False
    for node in ancestors:
        if isinstance(node, nodes.table | nodes.figure | nodes.footnote):
            return node
        if is_box(node):
            # Sphinx lets a page break in a box, but not in a box within it.
            if is_inside_box:
                return node
            is_inside_box = True
    return None


def _is_worth_breaking(table: nodes.table, width: float, is_in_box: bool) -> bool:
    """Returns whether a table would gain from running over several pages."""
    if _HEIGHT in table:
        return False  # An earlier figure has settled that it stays on one page.
    if not is_in_box:
        return True
    # In a box, a long table ends its page. That is only worth it if it needs more than one.
    return _stacked_figures(table) > 3 or _lines_of_text(table, width) > _LINES_PER_PAGE / 3


def _lines_of(node: nodes.Element, width: float) -> float:
    """Returns about how many lines a node's text takes, in that share of the full width."""
    return len(node.astext()) / (_CHARACTERS_PER_LINE * width) + 1


def _stacked_figures(node: nodes.Element) -> float:
    """Returns how many figures stand below each other in a node."""
    return _stacked_size(node, Placeholder, lambda placeholder: 1)


def _lines_of_text(node: nodes.Element, width: float) -> float:
    """Returns about how many lines of paragraphs stand below each other in a node."""
    return _stacked_size(node, nodes.paragraph, lambda paragraph: _lines_of(paragraph, width))


def _stacked_size(
    node: nodes.Node, kind: type[nodes.Element], size_of: Callable[[nodes.Element], float]
) -> float:
    """Adds up the sizes of all nodes of a kind. Of a table's row, only the tallest cell counts."""
    if isinstance(node, kind):
        return size_of(node)
    sizes = [_stacked_size(child, kind, size_of) for child in node.children]
    return max(sizes, default=0) if isinstance(node, nodes.row) else sum(sizes)
