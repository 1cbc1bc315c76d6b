"""SVG for HTML pages."""

from __future__ import annotations

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from sphinx_pendulum._render.palette import themed_colour
from sphinx_pendulum._render.svg.elements import canvas, make
from sphinx_pendulum._render.svg.forms import both_forms
from sphinx_pendulum._render.svg.painter import Animator, Painter
from sphinx_pendulum._scene.shapes import Scene


def inline_svg(scene: Scene, languages: Sequence[str], animate: Animator) -> Element:
    nodes = both_forms(Painter(scene, themed_colour, animate, languages))
    if not scene.is_still:
        # Chromium lets the SMIL of a hidden SVG sleep, and may not wake it without an event.
        nodes.insert(0, make("set", attributeName="x", to="0", begin="animationstart", dur="1ms"))
    root = canvas(scene, nodes, width=scene.width, height=scene.height, aria_hidden="true")
    if scene.narrow:
        root.fit(vert="top")
    xml: Element = root.get_xml()
    return xml
