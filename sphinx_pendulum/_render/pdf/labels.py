"""Takes those labels out of a still that the shipped font cannot set, for a host that can."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from sphinx_pendulum._render.palette import channels
from sphinx_pendulum._render.pdf.file import matrix_of
from sphinx_pendulum._render.pdf.text import spelling
from sphinx_pendulum._scene.shapes import Group, Scene, Shape, Text, in_language
from sphinx_pendulum._scene.tracks import value_at


@dataclass(frozen=True)
class PlacedLabel:
    text: str
    anchor: str
    at: complex
    """In the units of the whole picture."""
    direction: complex
    """One unit along the baseline, as its groups turn and scale it."""
    colour: tuple[float, ...]


def without_foreign_labels(scene: Scene, language: str) -> tuple[Scene, list[PlacedLabel]]:
    labels: list[PlacedLabel] = []

    def kept(shapes: Iterable[Shape], groups: tuple[Group, ...]) -> Iterator[Shape]:
        for shape in shapes:
            if isinstance(shape, Group):
                yield replace(shape, children=list(kept(shape.children, (shape, *groups))))
            elif not isinstance(shape, Text) or all(
                map(spelling, text := in_language(shape.label, language))
            ):
                yield shape
            elif label := _placed(shape, text, groups):
                labels.append(label)

    return replace(scene, shapes=list(kept(scene.shapes, ()))), labels


def _placed(shape: Text, text: str, groups: Iterable[Group]) -> PlacedLabel | None:
    """``groups`` run from the innermost. None if one of them clips the label away."""
    at, ahead, opacity = shape.at, shape.at + 1, 1.0
    for group in groups:
        if group.clip and not (0 <= at.real <= group.clip.real and 0 <= at.imag <= group.clip.imag):
            return None
        across, down, origin = matrix_of(group)
        at, ahead = (origin + one.real * across + one.imag * down for one in (at, ahead))
        opacity *= value_at(group.opacity, 0)
    on_white = tuple(1 - opacity * (1 - channel) for channel in channels(shape.colour))
    return PlacedLabel(text, shape.anchor, at, ahead - at, on_white)
