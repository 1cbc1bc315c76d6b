"""What the reader is told a point or a link is called."""

from __future__ import annotations

from sphinx_pendulum._body.parts import LINK_KINDS, Part
from sphinx_pendulum._formulas.names import math_symbol
from sphinx_pendulum._systems.mechanism.language.assembly import Assembly
from sphinx_pendulum._systems.mechanism.presets import LABELS
from sphinx_pendulum._text.phrases import Phrase, Words


def point_label(assembly: Assembly, point: int) -> Words:
    """Returns the label of the point with that index, or its name if it has no label."""
    part = assembly.labels.get(point)
    return translatable_label(part) if part else math_symbol(assembly.names[point])


def link_label(assembly: Assembly, link: int, ends: tuple[int, int]) -> Words:
    """Returns the label of the link with that index, or else those of its ends, as in "a–b"."""
    part = assembly.parts[assembly.links["part"][link]]
    if part.label and part.kind in LINK_KINDS:
        return translatable_label(part)
    return label_of_pair(*(point_label(assembly, end) for end in ends))


def label_of_pair(first: Words, second: Words) -> Words:
    """Returns two labels as in "a–b". Plain texts stay plain."""
    if isinstance(first, str) and isinstance(second, str):
        return f"{first}–{second}"
    return Phrase.joined("–", first, second)


def translatable_label(part: Part) -> Phrase:
    """Returns a part's label. One of a preset is translated, also in a body copied from it."""
    if part.label not in LABELS:
        return Phrase.authored(part.label, None)
    shipped = Phrase(f"label.{part.label.replace(' ', '-')}")
    return shipped if part.line.is_of_preset else Phrase.authored(part.label, shipped)
