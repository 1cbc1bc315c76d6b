"""Makes SVG elements with svgwrite. A point is the complex number x + iy."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

import svgwrite
from svgwrite.base import BaseElement

from sphinx_pendulum._fonts import Face
from sphinx_pendulum._render.markup import compact
from sphinx_pendulum._scene.lettering import runs_of
from sphinx_pendulum._scene.math_layout import Run
from sphinx_pendulum._scene.shapes import FONT_SIZE, Scene

Node: TypeAlias = BaseElement
"""An SVG element."""

# svgwrite's validator knows SVG 1.1 only, and would refuse aria-*, role and var().
_FACTORY = svgwrite.Drawing(debug=False)

# A reader's system has fonts with the widths of the shipped ones, so a figure embeds none.
_SANS_FAMILIES = "Helvetica,Arial,sans-serif"
_SERIF_FAMILIES = "Times New Roman,Times,serif"
_ROOT_FONT = {
    "font_family": _SANS_FAMILIES,
    "font_size": compact(FONT_SIZE),
    "font_style": "normal",
}


def make(tag: str, *arguments: object, children: Iterable[Node] = (), **attributes: Any) -> Node:
    """Returns an element. ``arguments`` go to svgwrite's class for that tag.

    An attribute is a text or a number, and is left out if it is None.
    """
    # svgwrite would write every digit of a float, and nan too.
    texts = {
        name: value if isinstance(value, str) else compact(value)
        for name, value in attributes.items()
        if value is not None
    }
    node = getattr(_FACTORY, tag)(*arguments, **texts)
    # This also drops the empty <defs> that svgwrite puts in every <svg>.
    node.elements = list(children)
    return node


def circle(centre: complex, radius: float, **attributes: Any) -> Node:
    """Returns a ``<circle>``. A coordinate of 0 is the default, and is left out."""
    coordinates = [compact(part) if part else None for part in (centre.real, centre.imag)]
    return make("circle", coordinates, compact(radius), **attributes)


def text(label: str, position: complex, **attributes: Any) -> Node:
    """Returns a ``<text>`` whose anchor is at that position, with its formulas set."""
    coordinates = (compact(position.real, 1), compact(position.imag, 1))
    runs = runs_of(label)
    if all(run.face is Face.SANS for run in runs):
        return make("text", "".join(run.text for run in runs), coordinates, **attributes)
    # The element takes the font of its first symbol, so that a lone one needs no <tspan>.
    first = runs[0]
    font = _font_attributes(first)
    if len(runs) == 1 and not first.rise:
        return make("text", first.text, coordinates, **attributes, **_changes(font, _ROOT_FONT))
    if any(run.face is Face.SANS for run in runs):
        font = _ROOT_FONT
    spans = []
    rise = 0.0
    for run in runs:
        # Steps from the run before keep the letters apart even in a font of other widths.
        steps = {"dx": run.gap, "dy": rise - run.rise}
        changes = _changes(_font_attributes(run), font)
        changes |= {name: [compact(step)] for name, step in steps.items() if round(step, 2)}
        spans.append(_FACTORY.tspan(run.text, **changes))
        rise = run.rise
    return make("text", "", coordinates, children=spans, **attributes, **_changes(font, _ROOT_FONT))


def _font_attributes(run: Run) -> dict[str, str]:
    return {
        "font_family": _SANS_FAMILIES if run.face is Face.SANS else _SERIF_FAMILIES,
        "font_size": compact(run.size),
        "font_style": "italic" if run.face is Face.ITALIC else "normal",
    }


def _changes(font: dict[str, str], inherited: dict[str, str]) -> dict[str, Any]:
    """Returns the attributes of a font that differ from those which an element inherits."""
    return {name: value for name, value in font.items() if value != inherited[name]}


def svg_root(scene: Scene, children: Iterable[Node], **attributes: Any) -> Node:
    """Returns the ``<svg>`` around the shapes of a scene."""
    return make(
        "svg",
        children=children,
        viewBox=f"0 0 {compact(scene.width)} {compact(scene.height)}",
        fill="none",
        stroke_linejoin="round",
        font_family=_SANS_FAMILIES,
        font_size=FONT_SIZE,
        **attributes,
    )
