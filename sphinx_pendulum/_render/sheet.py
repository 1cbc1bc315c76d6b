"""Lays panels out on one sheet, for outputs that have no layout of their own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from sphinx_pendulum._scene.shapes import Group, Scene

_GAP = 12
_MARGIN = 8


def sheet(panels: Sequence[Scene]) -> Scene:
    """Rows of two, or of three for many panels. The first row is the one that may be short."""
    if len(panels) == 1:
        return panels[0]
    columns = 2 if len(panels) <= 4 else 3
    firsts = range(-(-len(panels) % columns), len(panels), columns)
    rows = [panels[max(first, 0) : first + columns] for first in firsts]
    widths = [sum(panel.width + _GAP for panel in row) - _GAP for row in rows]
    placed, top = [], float(_MARGIN)
    for row, width in zip(rows, widths, strict=True):
        height = max(panel.height for panel in row)
        left = _MARGIN + (max(widths) - width) / 2
        for panel in row:
            placed.append(Group(panel.shapes, x=left, y=top + (height - panel.height) / 2))
            left += panel.width + _GAP
        top += height + _GAP
    width, height = max(widths) + 2 * _MARGIN, top - _GAP + _MARGIN
    return replace(panels[0], width=width, height=height, shapes=placed)
