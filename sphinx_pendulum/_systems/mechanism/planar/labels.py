"""What the reader is told the parts of a planar mechanism are called."""

from __future__ import annotations

from sphinx_pendulum._formulas.names import math_symbol
from sphinx_pendulum._systems.mechanism.labels import translatable_label
from sphinx_pendulum._systems.mechanism.planar.layout import Layout
from sphinx_pendulum._text.phrases import Phrase, Words


def part_label(layout: Layout, name: str) -> Words:
    """Returns the label of a body, a track or a barrier, or its name if it has no label."""
    barriers = {barrier.name: barrier for barrier in layout.barriers}
    part = (layout.bodies.get(name) or layout.tracks.get(name) or barriers[name]).part
    return translatable_label(part) if part and part.label else math_symbol(name)


def pair_label(layout: Layout, first: str, second: str) -> Words:
    """Returns the labels of two parts, as in "a–b"."""
    labels = [part_label(layout, name) for name in (first, second)]
    if isinstance(labels[0], str) and isinstance(labels[1], str):
        return f"{labels[0]}–{labels[1]}"
    return Phrase.joined("–", *labels)
