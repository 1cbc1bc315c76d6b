"""Writes scenes as inline SVG panels, with the numbers that ``css/figure.css`` lays them out by."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

from sphinx_pendulum._render.html.switches import shown_when
from sphinx_pendulum._render.markup import classes, compact, element
from sphinx_pendulum._render.svg.inline import inline_svg
from sphinx_pendulum._render.svg.painter import Animator
from sphinx_pendulum._scene.layout import place
from sphinx_pendulum._scene.shapes import Scene, in_language
from sphinx_pendulum._tex.plain import plain_text


def panels(
    scenes: Sequence[Scene],
    languages: Sequence[str],
    animate: Animator = lambda node, motion, track: None,
    narrow: bool = False,
) -> Element:
    """Returns a sheet of panels, which are placed as on paper, or stacked where that is too wide.

    ``animate`` adds a track's motion to an element. By default the panels stand still.
    """
    corners, size = place(scenes, narrow)
    panel_elements = []
    for scene, corner in zip(scenes, corners, strict=True):
        box = {"x": corner.real, "y": corner.imag, "w": scene.width, "h": scene.height}
        if scene.narrow:
            box["narrow-h"] = scene.narrow.height
        panel = _panel(scene, languages, animate)
        panel.set("style", _custom_properties(box))
        panel_elements.append(panel)
    sheet = _custom_properties({"sheet": size.real, "tall": size.imag, "zoom": scenes[0].zoom})
    # Where a page's policy drops style attributes, there is no container and panels are stacked.
    style = f"container:pendulum-sheet/inline-size;{sheet}"
    return element("div", *panel_elements, class_="pendulum-panels", style=style)


def _custom_properties(values: Mapping[str, float]) -> str:
    return ";".join(f"--_{name}:{compact(value, 3)}" for name, value in values.items())


def _panel(scene: Scene, languages: Sequence[str], animate: Animator) -> Element:
    """Returns one scene in a frame that gives screen readers its description."""
    class_names = ["panel", "plot" if scene.is_plot else "motion", scene.hook]
    if scene.narrow:
        class_names.append("adapts")
    # The frame keeps its place and its name while the SVG is too far away to be displayed.
    frame = element("div", inline_svg(scene, languages, animate), class_=classes(class_names))
    for index, language in enumerate(languages):
        alternative = plain_text(in_language(scene.description, language))
        description = {"role": "img", "aria-label": alternative}
        if len(languages) == 1:
            frame.attrib |= description
        else:
            frame.append(shown_when(Element("span", description, lang=language), language=index))
    return frame
