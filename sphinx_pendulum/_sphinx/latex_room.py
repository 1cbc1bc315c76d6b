"""Finds out how much room a figure has on paper, and lets its tables make some."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from docutils import nodes
from sphinx import addnodes

from sphinx_pendulum._sphinx.nodes import Placeholder

# Estimates for A4 and letter. They choose a layout; TeX measures the sizes.
_CHARACTERS_PER_LINE, _LINES_PER_PAGE = 95, 54
_MOST_OF_A_PAGE, _LEAST_OF_A_PAGE = 0.8, 0.1
_LONG_TABLE = 30
"""With more rows than this, Sphinx itself lets a table run over pages."""
_PLAIN = (
    nodes.document,
    nodes.section,
    nodes.compound,
    nodes.container,
    addnodes.only,
    addnodes.start_of_file,
)


@dataclass(frozen=True)
class Room:
    width: float = 1
    """As a share of the line."""
    height: float = _MOST_OF_A_PAGE
    """As a share of the page."""
    host: nodes.Element | None = None
    """The table or box around the figure, if a page cannot break inside the figure's part of it."""
    can_wrap: bool = False

    def holds(self, text: Sequence[nodes.Element]) -> bool:
        """Whether the text would leave a third of the room to the picture."""
        lines = sum(_lines(part, self.width) for part in text)
        return lines <= self.height * _LINES_PER_PAGE * 2 / 3


def make_room(frame: nodes.Element, long_tables: bool) -> Room:
    around = list(_ancestors(frame))[::-1]
    width = 1.0
    for cell in around:
        if isinstance(cell, nodes.entry):
            width *= _widen(cell)
    # Sphinx lets a page break in a box, but not in a box within it.
    boxes = [node for node in around if is_box(node)]
    rigid = (nodes.table, nodes.figure, nodes.footnote)
    host = next((node for node in around if isinstance(node, rigid) or node in boxes[1:]), None)
    if host is None:
        return Room(can_wrap=all(isinstance(node, _PLAIN) for node in around))
    piece = host
    # In a box, a long table ends its page. That is only worth it if it needs more than one.
    long_tables &= not boxes or _figures(host) > 3 or _text(host, width) > _LINES_PER_PAGE / 3
    long_tables &= "pendulum_height" not in host  # An earlier figure has settled it.
    if isinstance(host, nodes.table) and _break_between_rows(host, long_tables):
        piece = next(node for node in around if isinstance(node, nodes.row))
    if "pendulum_height" not in piece:  # Worked out once, before any explanation has joined it.
        page = _MOST_OF_A_PAGE / (2 if isinstance(host, nodes.footnote) else 1)
        free = page - _text(piece, width) / _LINES_PER_PAGE
        piece["pendulum_height"] = max(_LEAST_OF_A_PAGE, free) / _figures(piece)
    return Room(width, piece["pendulum_height"], host)


def _ancestors(node: nodes.Element) -> Iterator[nodes.Element]:
    while node.parent is not None:
        yield (node := node.parent)


def is_box(node: nodes.Element) -> bool:
    """The nodes of other extensions, such as exercises and proofs, mostly are."""
    is_foreign = type(node).__module__.partition(".")[0] not in ("docutils", "sphinx")
    is_foreign &= not isinstance(node, (*_PLAIN, nodes.figure))
    return is_foreign or isinstance(node, nodes.Admonition | nodes.topic | nodes.sidebar)


def _lines(node: nodes.Element, width: float) -> float:
    return len(node.astext()) / (_CHARACTERS_PER_LINE * width) + 1


def _figures(node: nodes.Element) -> float:
    return _stacked(node, Placeholder, lambda figure: 1)


def _text(node: nodes.Element, width: float) -> float:
    return _stacked(node, nodes.paragraph, lambda paragraph: _lines(paragraph, width))


def _stacked(
    node: nodes.Node, kind: type[nodes.Element], size: Callable[[nodes.Element], float]
) -> float:
    """The size of the nodes of a kind that stand below each other."""
    if isinstance(node, kind):
        return size(node)
    sizes = [_stacked(child, kind, size) for child in node.children]
    return max(sizes, default=0) if isinstance(node, nodes.row) else sum(sizes)


def _widen(cell: nodes.entry) -> float:
    """Gives the columns widths unless the author has, and returns the cell's share of them.

    Left to itself, LaTeX would squeeze the other columns or run over the margin.
    """
    group = cell.parent.parent.parent
    table, spans = group.parent, _spans(group)
    columns = [node for node in group.children if isinstance(node, nodes.colspec)]
    if "colwidths-given" not in table["classes"]:
        wide = {n for one, span in spans.items() if one.next_node(Placeholder) for n in span}
        for index, column in enumerate(columns):
            column["colwidth"] = 2 if index in wide else 1
        if not _has_own_columns(table):
            table["classes"].append("colwidths-given")
    widths = [float(column["colwidth"]) for column in columns]
    return sum(widths[index] for index in spans[cell]) / sum(widths)


def _rows(group: nodes.Element) -> list[nodes.Element]:
    return [row for part in group.children for row in part.children if isinstance(row, nodes.row)]


def _spans(group: nodes.Element) -> dict[nodes.Element, range]:
    """The columns of each cell."""
    spans: dict[nodes.Element, range] = {}
    free_from: dict[int, int] = {}
    for number, row in enumerate(_rows(group)):
        column = 0
        for cell in (node for node in row.children if isinstance(node, nodes.entry)):
            while free_from.get(column, 0) > number:
                column += 1
            spans[cell] = range(column, column + 1 + cell.get("morecols", 0))
            free_from |= dict.fromkeys(spans[cell], number + 1 + cell.get("morerows", 0))
    return spans


def _has_own_columns(table: nodes.Element) -> bool:
    before = table.parent.children[: table.parent.index(table)]
    shown = [node for node in before if not isinstance(node, nodes.Invisible)]
    return bool(shown) and isinstance(shown[-1], addnodes.tabular_col_spec)


def _break_between_rows(table: nodes.table, allowed: bool) -> bool:
    """Lets pages break between the rows where that is safe, and says whether they can."""
    rows = _rows(next(table.findall(nodes.tgroup)))
    if "longtable" in table["classes"] or len(rows) > _LONG_TABLE:
        return True
    is_merged = any(cell.get("morerows") for cell in table.findall(nodes.entry))
    body = [row for row in rows if isinstance(row.parent, nodes.tbody)]
    # A long table repeats its head, and would number a figure there twice.
    has_figure_in_head = any(row.next_node(Placeholder) for row in rows if row not in body)
    if (
        allowed
        and len(body) > 1
        and not (is_merged or has_figure_in_head or _has_own_columns(table))
    ):
        table["classes"].append("longtable")
    return "longtable" in table["classes"]
