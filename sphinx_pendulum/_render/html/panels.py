"""Scenes as inline SVG."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

from sphinx_pendulum._render.html.switches import when
from sphinx_pendulum._render.markup import classes, compact, element
from sphinx_pendulum._render.svg.inline import inline_svg
from sphinx_pendulum._render.svg.painter import Animator
from sphinx_pendulum._scene.layout import place
from sphinx_pendulum._scene.shapes import Scene, in_language


def panels(
    scenes: Sequence[Scene],
    languages: Sequence[str],
    animate: Animator = lambda node, motion, track: None,
    narrow: bool = False,
) -> Element:
    """figure.css places them as on paper, or stacks them where there is no room for that."""
    corners, size = place(scenes, narrow)
    made = [_panel(scene, languages, animate) for scene in scenes]
    for panel, scene, corner in zip(made, scenes, corners, strict=True):
        box = {"x": corner.real, "y": corner.imag, "w": scene.width, "h": scene.height}
        if scene.narrow:
            box["narrow-h"] = scene.narrow.height
        panel.set("style", _properties(box))
    sheet = _properties({"sheet": size.real, "tall": size.imag, "zoom": scenes[0].zoom})
    # Where a page's policy drops style attributes, there is no container and panels are stacked.
    style = f"container:pendulum-sheet/inline-size;{sheet}"
    return element("div", *made, class_="pendulum-panels", style=style)


def _properties(values: Mapping[str, float]) -> str:
    return ";".join(f"--_{name}:{compact(value, 3)}" for name, value in values.items())


def _panel(scene: Scene, languages: Sequence[str], animate: Animator) -> Element:
    kinds = ["panel", "plot" if scene.is_plot else "motion", "adapts" if scene.narrow else ""]
    # The frame keeps its place and its name while the SVG is too far away to be displayed.
    frame = element("div", inline_svg(scene, languages, animate), class_=classes(kinds))
    for position, language in enumerate(languages):
        name = {"role": "img", "aria-label": in_language(scene.description, language)}
        if len(languages) == 1:
            frame.attrib |= name
        else:
            frame.append(when(Element("span", name, lang=language), language=position))
    return frame
