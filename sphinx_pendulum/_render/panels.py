"""Scenes as inline SVG."""

from __future__ import annotations

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from sphinx_pendulum._render.markup import classes, element, number
from sphinx_pendulum._render.palette import themed_colour
from sphinx_pendulum._render.svg import ROOT_ATTRIBUTES, Animator, Painter
from sphinx_pendulum._render.switches import when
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
    # Chromium lets the SMIL of a hidden SVG sleep, and may not wake it without an event.
    wake_up = element("set", attributeName="x", to="0", begin="animationstart", dur="1ms")
    svg = element(
        "svg",
        None if scene.is_still else wake_up,
        *Painter(scene, themed_colour, animate, languages).draw(scene.shapes),
        viewBox=f"0 0 {number(scene.width)} {number(scene.height)}",
        width=scene.width,
        height=scene.height,
        aria_hidden="true",
        **ROOT_ATTRIBUTES,
    )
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
