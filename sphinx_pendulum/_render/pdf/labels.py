"""Takes those labels out of a still that the shipped fonts cannot set, for a host that can."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from sphinx_pendulum._render.palette import Rgb, channels
from sphinx_pendulum._render.pdf.file import matrix_of
from sphinx_pendulum._render.pdf.text import letters_beyond_fonts
from sphinx_pendulum._scene.shapes import Group, Scene, Shape, Text, in_language
from sphinx_pendulum._scene.tracks import value_at


@dataclass(frozen=True)
class PlacedLabel:
    """A label, and where it belongs in the picture. A point is the complex number x + iy."""

    text: str
    """The words of the label."""
    anchor: str
    """The part of the label that stands at its position: ``start``, ``middle`` or ``end``."""
    at: complex
    """The position, in the units of the whole picture."""
    direction: complex
    """One unit along the baseline, as the label's groups turn and scale it."""
    colour: Rgb
    """The colour as it looks on white paper, with the groups' opacity mixed in."""


def without_foreign_labels(scene: Scene, language: str) -> tuple[Scene, list[PlacedLabel]]:
    """Returns the scene without the labels that have a letter beyond the font, and those labels."""
    labels: list[PlacedLabel] = []

    def kept_shapes(shapes: Iterable[Shape], groups: tuple[Group, ...]) -> Iterator[Shape]:
        for shape in shapes:
            if isinstance(shape, Group):
                yield replace(shape, children=list(kept_shapes(shape.children, (shape, *groups))))
            elif isinstance(shape, Text) and _is_foreign(shape, language):
                label = _placed_label(shape, language, groups)
                if label:
                    labels.append(label)
            else:
                yield shape

    shapes = list(kept_shapes(scene.shapes, ()))
    return replace(scene, shapes=shapes), labels


def _is_foreign(shape: Text, language: str) -> bool:
    return bool(letters_beyond_fonts(in_language(shape.label, language)))


def _placed_label(shape: Text, language: str, groups: Iterable[Group]) -> PlacedLabel | None:
    """Returns the label as its groups, the innermost first, place it, or None if one clips it."""
    position = shape.at
    ahead = shape.at + 1
    opacity = 1.0
    for group in groups:
        clip = group.clip
        if clip and not (0 <= position.real <= clip.real and 0 <= position.imag <= clip.imag):
            return None
        across, down, origin = matrix_of(group)
        position = origin + position.real * across + position.imag * down
        ahead = origin + ahead.real * across + ahead.imag * down
        opacity *= value_at(group.opacity, 0)
    on_white = tuple(1 - opacity * (1 - channel) for channel in channels(shape.colour))
    text = in_language(shape.label, language)
    return PlacedLabel(text, shape.anchor, position, ahead - position, on_white)
