"""Makes SVG elements with svgwrite."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias

from sphinx_pendulum._render.markup import compact
from sphinx_pendulum._scene.shapes import FONT_SIZE, Scene

if TYPE_CHECKING:
    from svgwrite.base import BaseElement

Node: TypeAlias = "BaseElement"


@cache
def _factory() -> Any:
    # Importing svgwrite takes longer than drawing most figures, and data and PDFs do without it.
    import svgwrite

    # Its validator knows SVG 1.1 only, and would refuse aria-*, role and var().
    return svgwrite.Drawing(debug=False)


def make(tag: str, *arguments: Any, children: Iterable[Node] = (), **attributes: Any) -> Node:
    """``arguments`` go to svgwrite's class for that tag. An attribute of None is left out."""
    # svgwrite would write every digit of a float, and nan too.
    written = {
        name: value if isinstance(value, str) else compact(value)
        for name, value in attributes.items()
        if value is not None
    }
    node = getattr(_factory(), tag)(*arguments, **written)
    # This also drops the empty <defs> that svgwrite puts in every <svg>.
    node.elements = list(children)
    return node


def circle(centre: complex, radius: float, **attributes: Any) -> Node:
    place = [compact(part) if part else None for part in (centre.real, centre.imag)]
    return make("circle", place, compact(radius), **attributes)


def text(content: str, at: complex, **attributes: Any) -> Node:
    return make("text", content, (compact(at.real, 1), compact(at.imag, 1)), **attributes)


def canvas(scene: Scene, children: Iterable[Node], **attributes: Any) -> Node:
    """The ``<svg>`` around the shapes of a scene."""
    return make(
        "svg",
        children=children,
        viewBox=f"0 0 {compact(scene.width)} {compact(scene.height)}",
        fill="none",
        stroke_linejoin="round",
        font_family="Helvetica,Arial,sans-serif",
        font_size=FONT_SIZE,
        **attributes,
    )
