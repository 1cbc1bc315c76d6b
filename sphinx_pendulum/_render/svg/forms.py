"""Draws a wide panel together with its narrow form. The stylesheet shows one of the two."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from sphinx_pendulum._render.markup import compact
from sphinx_pendulum._render.svg.elements import Node, make
from sphinx_pendulum._render.svg.painter import Painter
from sphinx_pendulum._scene.shapes import SLOT, Group, Scene, Shape
from sphinx_pendulum._scene.tracks import value_at


def both_forms(painter: Painter) -> list[Node]:
    """What they share is drawn once, and carries its narrow place as a custom property."""
    wide = painter.scene
    if not (narrow := wide.narrow):
        return painter.draw(wide.shapes)
    stretch = wide.width / narrow.width
    (slots, rest), (places, narrow_rest) = _split(wide), _split(narrow)
    nodes = [
        make("g", children=painter.draw(rest), class_="pendulum-wide"),
        make(
            "g",
            children=replace(painter, scene=narrow).draw(narrow_rest),
            class_="pendulum-narrow",
            display="none",
            transform=f"scale({compact(stretch, 4)})",
        ),
    ]
    for slot, place in zip(slots, places, strict=True):
        x, y, scale = (stretch * value_at(one, 0) for one in (place.x, place.y, place.scale_x))
        moved = f"translate({x:.1f}px,{y:.1f}px)scale({scale:.4g})"
        style = f"--_narrow:{moved};--_ink:{stretch / scale:.4g}"
        start = f"translate({compact(value_at(slot.x, 0))} {compact(value_at(slot.y, 0))})"
        content = painter.draw(slot.children)
        nodes.append(
            make("g", children=content, class_="pendulum-slot", transform=start, style=style)
        )
    return nodes


def _split(scene: Scene) -> tuple[Sequence[Group], Sequence[Shape]]:
    slots = [one for one in scene.shapes if isinstance(one, Group) and one.hook == SLOT]
    return slots, [one for one in scene.shapes if not any(one is slot for slot in slots)]
