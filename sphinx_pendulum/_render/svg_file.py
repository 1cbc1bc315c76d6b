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
    animated: set[str] = set()

    def animate(node: Element, motion: str, track: Track) -> None:
        node.insert(0, smil.animation(motion, track, exhibit.playback))
        name, value = smil.css_declaration(motion, track.at(1))
        node.set("style", f"--end-{name}:{value}")
        animated.add(name)

    shapes = Painter(scene, fixed_colour, animate, [exhibit.language]).draw(scene.shapes)
    # SMIL ignores a wish for reduced motion, so CSS holds each part at the end of the run.
    held = "".join(f"[style^=--end-{n}]{{{n}:var(--end-{n})!important}}" for n in sorted(animated))
    width = exhibit.view.pixel_width or scene.width * scene.zoom
    root = element(
        "svg",
        element("title", exhibit.alt),
        element("style", f"@media (prefers-reduced-motion:reduce){{{held}}}") if held else None,
        element("rect", width="100%", height="100%", fill=fixed_colour("paper")),
        *shapes,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {number(scene.width)} {number(scene.height)}",
        width=round(width),
        height=round(width * scene.height / scene.width),
        class_="pendulum-figure",
        role="img",
        **ROOT_ATTRIBUTES,
    )
    root.set("xml:lang", exhibit.language)
    return to_xml(root) + "\n"
