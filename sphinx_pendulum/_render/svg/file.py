"""Writes a scene as a self-contained SVG file, which SMIL animates."""

from __future__ import annotations

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement

from sphinx_pendulum._render.content import FigureContent
from sphinx_pendulum._render.grid import grid
from sphinx_pendulum._render.markup import to_xml
from sphinx_pendulum._render.palette import fixed_colour
from sphinx_pendulum._render.svg import smil
from sphinx_pendulum._render.svg.elements import Node, make, svg_root
from sphinx_pendulum._render.svg.painter import Painter
from sphinx_pendulum._scene.shapes import Scene
from sphinx_pendulum._scene.tracks import Track


def svg_file(scene: Scene, figure: FigureContent) -> str:
    """Returns the text of the file. The figure gives its language, width, title and speed."""
    return to_xml(_root(scene, figure)) + "\n"


def svg_with_still(figure: FigureContent) -> str:
    """Returns a file that moves in a browser, and shows the still in a program such as Typst.

    Both show the runs that are chosen for paper.
    """
    still = _root(figure.on_paper, figure)
    if figure.view.still:
        return to_xml(still) + "\n"
    moving = _root(grid(figure.for_paper.panels), figure)
    root = Element("svg", moving.attrib)
    root.set("viewBox", f"0 0 {moving.get('width')} {moving.get('height')}")
    SubElement(root, "title").text = figure.alt
    # Programs that cannot animate also skip rules for a kind of medium.
    rules = "@media screen{.pendulum-still{display:none}.pendulum-moving{display:inline}}"
    SubElement(root, "style").text = rules
    still.attrib |= {"width": "100%", "height": "100%"}
    SubElement(root, "g", {"class": "pendulum-still"}).append(still)
    SubElement(root, "g", {"class": "pendulum-moving", "display": "none"}).append(moving)
    return to_xml(root) + "\n"


def _root(scene: Scene, figure: FigureContent) -> Element:
    """Returns the ``svg`` element of a scene."""
    animated_properties: set[str] = set()

    def animate(node: Node, motion: str, track: Track) -> None:
        node.elements.insert(0, smil.animation(motion, track, figure.playback))
        css_property, end_value = smil.css_declaration(motion, track.at(1))
        node["style"] = f"{_end_value_variable(css_property)}:{end_value}"
        animated_properties.add(css_property)

    shapes = Painter(scene, fixed_colour, animate, [figure.language]).draw(scene.shapes)
    paper = make("rect", (None, None), ("100%", "100%"), fill=fixed_colour("paper"))
    children = [paper, *shapes]
    if animated_properties:
        children.insert(0, _reduced_motion_style(sorted(animated_properties)))

    width = figure.view.pixel_width or scene.width * scene.zoom
    root = svg_root(
        scene,
        children,
        xmlns="http://www.w3.org/2000/svg",
        width=round(width),
        height=round(width * scene.height / scene.width),
        class_="pendulum-figure",
        role="img",
    )
    root["xml:lang"] = figure.language
    root.set_desc(title=figure.alt)
    element: Element = root.get_xml()
    return element


def _reduced_motion_style(css_properties: Iterable[str]) -> Node:
    """Returns CSS that holds each part at its end for readers who ask for reduced motion.

    SMIL itself ignores that wish.
    """
    rules = ""
    for css_property in css_properties:
        variable = _end_value_variable(css_property)
        rules += f"[style^={variable}]{{{css_property}:var({variable})!important}}"
    return make("style", f"@media (prefers-reduced-motion:reduce){{{rules}}}")


def _end_value_variable(css_property: str) -> str:
    """Returns the CSS variable for a property's last value. One letter keeps the file small."""
    return f"--{css_property[0]}"
