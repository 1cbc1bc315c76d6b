"""Changes a table that holds figures, so that LaTeX gives them enough width and height.

In docutils, a ``table`` holds a ``tgroup``. That holds a ``colspec`` for each column, and a head
and a body made of rows. A cell is called an ``entry``.
"""

from __future__ import annotations

from docutils import nodes
from sphinx import addnodes

from sphinx_pendulum._sphinx.nodes import Placeholder

_MOST_ROWS_ON_ONE_PAGE = 30
"""With more rows than this, Sphinx itself lets a table run over several pages."""


def widen_columns_with_figures(cell: nodes.entry) -> None:
    """Makes the columns with figures in a cell's table twice as wide as the rest.

    Left to itself, LaTeX would squeeze the other columns or run over the margin. Widths that the
    author gave are kept.
    """
    group = _group_of(cell)
    table = group.parent
    if "colwidths-given" in table["classes"]:
        return
    columns_with_figures: set[int] = set()
    for other_cell, columns in _columns_of_cells(group).items():
        if other_cell.next_node(Placeholder):
            columns_with_figures.update(columns)
    for index, column in enumerate(_column_specs(group)):
        column["colwidth"] = 2 if index in columns_with_figures else 1
    if not _has_tabularcolumns(table):
        table["classes"].append("colwidths-given")


def share_of_table_width(cell: nodes.entry) -> float:
    """Returns the width of a cell, as a share of its table's."""
    group = _group_of(cell)
    widths = [float(column["colwidth"]) for column in _column_specs(group)]
    return sum(widths[index] for index in _columns_of_cells(group)[cell]) / sum(widths)


def is_long_table(table: nodes.table) -> bool:
    """Returns whether a page can break between the table's rows."""
    rows = _rows(next(table.findall(nodes.tgroup)))
    return "longtable" in table["classes"] or len(rows) > _MOST_ROWS_ON_ONE_PAGE


def make_long_table_if_safe(table: nodes.table) -> None:
    """Lets a page break between the table's rows, unless that would spoil the table."""
    if is_long_table(table) or _has_tabularcolumns(table):
        return
    rows = _rows(next(table.findall(nodes.tgroup)))
    body_rows = [row for row in rows if isinstance(row.parent, nodes.tbody)]
    has_merged_rows = any(cell.get("morerows") for cell in table.findall(nodes.entry))
    # A long table repeats its head, and would number a figure there twice.
    has_figure_in_head = any(row.next_node(Placeholder) for row in rows if row not in body_rows)
    if len(body_rows) > 1 and not has_merged_rows and not has_figure_in_head:
        table["classes"].append("longtable")


def _group_of(cell: nodes.entry) -> nodes.Element:
    row = cell.parent
    head_or_body = row.parent
    return head_or_body.parent


def _column_specs(group: nodes.Element) -> list[nodes.colspec]:
    return [node for node in group.children if isinstance(node, nodes.colspec)]


def _rows(group: nodes.Element) -> list[nodes.row]:
    return [row for part in group.children for row in part.children if isinstance(row, nodes.row)]


def _columns_of_cells(group: nodes.Element) -> dict[nodes.entry, range]:
    """Returns the indices of the columns that each cell covers, with merged cells allowed for."""
    columns_of_cell: dict[nodes.entry, range] = {}
    first_free_row: dict[int, int] = {}
    for row_index, row in enumerate(_rows(group)):
        column = 0
        cells = [node for node in row.children if isinstance(node, nodes.entry)]
        for cell in cells:
            while first_free_row.get(column, 0) > row_index:
                column += 1
            columns_of_cell[cell] = range(column, column + 1 + cell.get("morecols", 0))
            for covered_column in columns_of_cell[cell]:
                first_free_row[covered_column] = row_index + 1 + cell.get("morerows", 0)
    return columns_of_cell


def _has_tabularcolumns(table: nodes.Element) -> bool:
    """Returns whether the author has specified the columns with ``tabularcolumns``."""
    earlier = table.parent.children[: table.parent.index(table)]
    visible = [node for node in earlier if not isinstance(node, nodes.Invisible)]
    return bool(visible) and isinstance(visible[-1], addnodes.tabular_col_spec)
