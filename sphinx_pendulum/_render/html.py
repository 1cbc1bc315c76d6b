"""A figure as HTML: inline SVG panels, and the explanation."""

from __future__ import annotations

from xml.etree.ElementTree import Element

from sphinx_pendulum._render import smil
from sphinx_pendulum._render.exhibit import Exhibit
from sphinx_pendulum._render.markup import classes, element, number, to_html
from sphinx_pendulum._render.palette import themed_colour
from sphinx_pendulum._render.player import hand_over, player, wake_up
from sphinx_pendulum._render.stylesheet import stylesheet
from sphinx_pendulum._render.svg import ROOT_ATTRIBUTES, Painter
from sphinx_pendulum._scene.shapes import Scene, in_language
from sphinx_pendulum._scene.tracks import Track
from sphinx_pendulum._text.prose import Paragraph


def picture(exhibit: Exhibit) -> Element:
    panels = exhibit.shown(exhibit.stage)
    labels = [in_language(panel.description, exhibit.language) for panel in panels]
    labels[0] = exhibit.view.alt or labels[0]
    content = element(
        "div",
        *(_panel(panel, label, exhibit) for panel, label in zip(panels, labels, strict=True)),
        class_=classes(["panels", "sized" if exhibit.view.width else ""]),
    )
    figure = content if exhibit.view.still else player(exhibit, content)
    figure.set("lang", exhibit.language)
    return figure


def prose(exhibit: Exhibit) -> Element | None:
    summary = exhibit.stage.explanations[exhibit.language].summary
    if not summary:
        return None
    return element("div", *map(_paragraph, summary), class_="pendulum-prose", lang=exhibit.language)


def fragments(exhibit: Exhibit) -> tuple[str, str]:
    """The HTML before and after the caption, for a host that has a figure element of its own."""
    text = prose(exhibit)
    return to_html(picture(exhibit)), "" if text is None else to_html(text)


def notebook_cell(exhibit: Exhibit) -> str:
    """It holds no ids, so any number can share a page."""
    return to_html(element("div", element("style", stylesheet()), _figure(exhibit)))


def page(exhibit: Exhibit) -> str:
    view, figure = exhibit.view, _figure(exhibit)
    if view.name:
        figure.set("id", view.name)
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", name="viewport", content="width=device-width,initial-scale=1"),
        element("title", view.caption or exhibit.alt),
        element("style", stylesheet()),
    )
    body = element("body", element("main", figure), class_="pendulum-page")
    return f"<!doctype html>\n{to_html(element('html', head, body, lang=exhibit.language))}\n"


def _figure(exhibit: Exhibit) -> Element:
    view = exhibit.view
    caption = element("p", view.caption, class_="pendulum-caption") if view.caption else None
    text = [part for part in (caption, prose(exhibit)) if part is not None]
    return element(
        "figure",
        picture(exhibit),
        element("figcaption", *text) if text else None,
        class_=" ".join(filter(None, ["pendulum-figure", view.class_])),
        style=view.width and f"width:{view.width}",
    )


def _panel(scene: Scene, label: str, exhibit: Exhibit) -> Element:
    def animate(node: Element, motion: str, track: Track) -> None:
        node.insert(0, smil.animation(motion, track, exhibit.playback))
        hand_over(node, motion, track)

    svg = element(
        "svg",
        None if scene.is_still else wake_up(),
        *Painter(scene, themed_colour, animate, exhibit.say.languages).draw(scene.shapes),
        viewBox=f"0 0 {number(scene.width)} {number(scene.height)}",
        width=scene.width,
        height=scene.height,
        aria_hidden="true",
        **ROOT_ATTRIBUTES,
    )
    # The frame keeps its place and its name while the SVG is too far away to be displayed.
    shape = f"aspect-ratio:{number(scene.width)}/{number(scene.height)}"
    return element("div", svg, class_="pendulum-panel", role="img", aria_label=label, style=shape)


def _paragraph(paragraph: Paragraph) -> Element:
    lead = (element("strong", paragraph.lead), " ") if paragraph.lead else ()
    return element("p", *lead, paragraph.text)
