"""Writes a panel as SVG inside an HTML page.

A wide panel may have a narrow form for phones. Both are drawn, and the stylesheet shows one. The
groups that they share, called slots, are drawn once and carry their narrow place in a CSS variable.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from xml.etree.ElementTree import Element

from sphinx_pendulum._render.markup import compact
from sphinx_pendulum._render.palette import themed_colour
from sphinx_pendulum._render.svg.elements import Node, make, svg_root
from sphinx_pendulum._render.svg.painter import Animator, Painter
from sphinx_pendulum._scene.shapes import SLOT, Group, Scene, Shape
from sphinx_pendulum._scene.tracks import value_at


def inline_svg(scene: Scene, languages: Sequence[str], animate: Animator) -> Element:
    """Returns the ``<svg>`` of a panel, with the page's colours and labels in all the languages."""
    painter = Painter(scene, themed_colour, animate, languages)
    nodes = _both_forms(painter, scene.narrow) if scene.narrow else painter.draw(scene.shapes)
    if not scene.is_still:
        # Chromium lets the SMIL of a hidden SVG sleep, and may not wake it without an event.
        nodes.insert(0, make("set", attributeName="x", to="0", begin="animationstart", dur="1ms"))
    root = svg_root(scene, nodes, width=scene.width, height=scene.height, aria_hidden="true")
    if scene.narrow:
        root.fit(vert="top")
    xml: Element = root.get_xml()
    return xml


def _both_forms(painter: Painter, narrow: Scene) -> list[Node]:
    """Returns the elements of the painter's wide scene and of its narrow form."""
    wide_slots, wide_shapes = _slots_and_other_shapes(painter.scene)
    narrow_slots, narrow_shapes = _slots_and_other_shapes(narrow)
    # The narrow form is enlarged to fill the same viewBox.
    enlargement = painter.scene.width / narrow.width
    nodes = [
        make("g", children=painter.draw(wide_shapes), class_="pendulum-wide"),
        make(
            "g",
            children=replace(painter, scene=narrow).draw(narrow_shapes),
            class_="pendulum-narrow",
            display="none",
            transform=f"scale({compact(enlargement, 4)})",
        ),
    ]
    for wide_slot, narrow_slot in zip(wide_slots, narrow_slots, strict=True):
        x = compact(value_at(wide_slot.x, 0))
        y = compact(value_at(wide_slot.y, 0))
        nodes.append(
            make(
                "g",
                children=painter.draw(wide_slot.children),
                class_="pendulum-slot",
                transform=f"translate({x} {y})",
                style=_narrow_placement(narrow_slot, enlargement),
            )
        )
    return nodes


def _narrow_placement(slot: Group, enlargement: float) -> str:
    """Returns CSS variables with a slot's narrow transform, and the scale of its lines and text."""
    x = enlargement * value_at(slot.x, 0)
    y = enlargement * value_at(slot.y, 0)
    scale = enlargement * value_at(slot.scale_x, 0)
    transform = f"translate({x:.1f}px,{y:.1f}px)scale({scale:.4g})"
    return f"--_narrow:{transform};--_ink:{enlargement / scale:.4g}"


def _slots_and_other_shapes(scene: Scene) -> tuple[list[Group], list[Shape]]:
    slots: list[Group] = []
    others: list[Shape] = []
    for shape in scene.shapes:
        if isinstance(shape, Group) and shape.hook == SLOT:
            slots.append(shape)
        else:
            others.append(shape)
    return slots, others
