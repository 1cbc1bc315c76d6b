"""What the reader is told a point or a link is called."""

from __future__ import annotations

from sphinx_pendulum._systems.mechanism.language.assembly import Assembly
from sphinx_pendulum._systems.mechanism.language.grammar import Part
from sphinx_pendulum._systems.mechanism.presets import LABELS
from sphinx_pendulum._text.phrases import Phrase, Words


def point_label(assembly: Assembly, point: int) -> Words:
    """Its name, unless it has a label."""
    part = assembly.labels.get(point)
    return _words(part) if part else assembly.names[point]


def link_label(assembly: Assembly, link: int, ends: tuple[int, int]) -> Words:
    part = assembly.parts[assembly.links["part"][link]]
    names = [point_label(assembly, end) for end in ends]
    if part.label:
        return _words(part)
    return (
        "–".join(map(str, names))
        if all(isinstance(n, str) for n in names)
        else Phrase.joined("–", *names)
    )


def _words(part: Part) -> Phrase:
    if part.line.is_of_preset and part.label in LABELS:
        return Phrase(f"label.{part.label.replace(' ', '-')}")
    return Phrase.authored(part.label)
