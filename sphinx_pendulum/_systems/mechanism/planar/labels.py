"""What the reader is told the parts of a planar mechanism are called."""

from __future__ import annotations

from sphinx_pendulum._formulas.names import math_symbol
from sphinx_pendulum._systems.mechanism.labels import label_of_pair, translatable_label
from sphinx_pendulum._systems.mechanism.planar.layout import Layout
from sphinx_pendulum._text.phrases import Words


def part_label(layout: Layout, name: str) -> Words:
    """Returns the label of a body, a track or a barrier, or its name if it has no label."""
    barriers = {barrier.name: barrier for barrier in layout.barriers}
    part = (layout.bodies.get(name) or layout.tracks.get(name) or barriers[name]).part
    return translatable_label(part) if part and part.label else math_symbol(name)


def pair_label(layout: Layout, first: str, second: str) -> Words:
    """Returns the labels of two parts, as in "a–b"."""
    return label_of_pair(part_label(layout, first), part_label(layout, second))


def slope_symbols(layout: Layout) -> dict[str, str]:
    """Returns the symbol of each sloping incline's angle, by the incline's name."""
    names = [name for name, body in layout.bodies.items() if body.kind == "incline" and body.angle]
    return {
        name: rf"$\theta_{{{number}}}$" if len(names) > 1 else r"$\theta$"
        for number, name in enumerate(names, 1)
    }
