"""Lays panels out on one sheet, for outputs that have no layout of their own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from sphinx_pendulum._scene.shapes import Group, Scene

_GAP = 12
_MARGIN = 8


def grid(panels: Sequence[Scene], narrow: bool = False) -> Scene:
    """Rows of two or three. A lone motion takes the first row if the rest then fill theirs."""
    if len(panels) == 1:
        return panels[0]
    lone_motion = panels[1].is_plot
    columns = (
        1 if narrow else 2 if len(panels) in (2, 4) or (len(panels) == 3 and lone_motion) else 3
    )
    first = -(-len(panels) % columns) if lone_motion else 0
    rows = [panels[max(n, 0) : n + columns] for n in range(first, len(panels), columns)]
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
