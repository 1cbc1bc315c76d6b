"""Gives the name under which the reader sees a mass, a body or an anchor."""

from __future__ import annotations

from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._formulas.names import math_symbol
from sphinx_pendulum._systems.dynamics.presets import PRESETS
from sphinx_pendulum._text.phrases import Phrase, Words

_LINES_OF_PRESETS = frozenset(
    tuple(line.split()) for preset in PRESETS.values() for line in preset["body"].splitlines()
)
"""The words of every line in the presets, so that spacing does not matter in a comparison."""


def point_name(part: Part) -> Words:
    """Returns a point's name. A word from a preset is translated, also in a copy of its line."""
    name = part.names[0]
    if len(name) > 1 and tuple(part.line.text.split()) in _LINES_OF_PRESETS:
        return Phrase(f"label.{name}")
    return math_symbol(name)
