"""Scenes as inline SVG."""

from __future__ import annotations

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from sphinx_pendulum._render.html.switches import when
from sphinx_pendulum._render.markup import classes, element, number
from sphinx_pendulum._render.svg.inline import inline_svg
from sphinx_pendulum._render.svg.painter import Animator
from sphinx_pendulum._scene.shapes import Scene, in_language


def panels(
    scenes: Sequence[Scene],
    languages: Sequence[str],
    animate: Animator = lambda node, motion, track: None,
    sized: bool = False,
) -> Element:
    is_led = len(scenes) > 2 and len(scenes) % 2 and scenes[1].is_plot
    made = (_panel(scene, languages, animate) for scene in scenes)
    return element(
        "div", *made, class_=classes(["panels", "sized" if sized else "", "led" if is_led else ""])
    )


def _panel(scene: Scene, languages: Sequence[str], animate: Animator) -> Element:
    svg = inline_svg(scene, languages, animate)
    # The frame keeps its place and its name while the SVG is too far away to be displayed.
    shape = f"aspect-ratio:{number(scene.width)}/{number(scene.height)}"
    frame = element("div", svg, class_="pendulum-panel", style=shape)
    for place, language in enumerate(languages):
        name = {"role": "img", "aria-label": in_language(scene.description, language)}
        if len(languages) == 1:
            frame.attrib |= name
        else:
            frame.append(when(Element("span", name, lang=language), language=place))
    return frame
