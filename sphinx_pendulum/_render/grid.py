"""Lays panels out on one sheet, for outputs that have no layout of their own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from sphinx_pendulum._scene.layout import place
from sphinx_pendulum._scene.shapes import Group, Scene

_MARGIN = 8
"""The empty border around the panels, in the units of the picture."""


def grid(panels: Sequence[Scene], narrow: bool = False) -> Scene:
    """Returns one scene that holds all the panels. ``narrow`` puts them in one column."""
    if len(panels) == 1:
        return replace(panels[0], narrow=None)
    corners, size = place(panels, narrow)
    placed = [
        Group(panel.shapes, x=_MARGIN + corner.real, y=_MARGIN + corner.imag, hook=panel.hook)
        for panel, corner in zip(panels, corners, strict=True)
    ]
    width = size.real + 2 * _MARGIN
    height = size.imag + 2 * _MARGIN
    return replace(panels[0], width=width, height=height, shapes=placed, narrow=None)
