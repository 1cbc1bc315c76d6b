"""A scene as a self-contained SVG file."""

from __future__ import annotations

from xml.etree.ElementTree import Element

from sphinx_pendulum._render import smil
from sphinx_pendulum._render.exhibit import Exhibit
from sphinx_pendulum._render.markup import element, number, to_xml
from sphinx_pendulum._render.palette import fixed_colour
from sphinx_pendulum._render.svg import ROOT_ATTRIBUTES, Painter
from sphinx_pendulum._scene.shapes import Scene
from sphinx_pendulum._scene.tracks import Track


def svg_file(scene: Scene, exhibit: Exhibit) -> str:
    language, width = exhibit.language, exhibit.view.pixel_width or scene.width * scene.zoom

    def animate(node: Element, motion: str, track: Track) -> None:
        node.insert(0, smil.animation(motion, track, exhibit.playback))

    root = element(
        "svg",
        element("title", exhibit.alt),
        element("rect", width="100%", height="100%", fill=fixed_colour("paper")),
        *Painter(scene, fixed_colour, animate, [language]).draw(scene.shapes),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {number(scene.width)} {number(scene.height)}",
        width=round(width),
        height=round(width * scene.height / scene.width),
        class_="pendulum-figure",
        role="img",
        lang=language.replace("_", "-"),
        **ROOT_ATTRIBUTES,
    )
    return to_xml(root) + "\n"
