"""A figure as HTML: inline SVG panels, and the explanation."""

from __future__ import annotations

from dataclasses import replace
from xml.etree.ElementTree import Element

from sphinx_pendulum._render.content import FigureContent, PanelSet
from sphinx_pendulum._render.html.panels import panels
from sphinx_pendulum._render.html.player import hand_over, player
from sphinx_pendulum._render.html.prose import prose
from sphinx_pendulum._render.html.stylesheet import stylesheet
from sphinx_pendulum._render.html.switches import PICKER_ROWS, picked, switch
from sphinx_pendulum._render.html.widgets import form
from sphinx_pendulum._render.markup import element, to_html
from sphinx_pendulum._render.svg import smil
from sphinx_pendulum._render.svg.elements import Node
from sphinx_pendulum._scene.tracks import Track


def picture(figure: FigureContent) -> Element:
    sets = (picked(panel_set.picks, _panels(panel_set, figure)) for panel_set in figure.choices)
    content = element("div", *sets)
    return element(
        "div",
        _switches(figure),
        content if figure.view.still else player(figure, content),
        lang=figure.language,
    )


def fragments(figure: FigureContent) -> tuple[str, str]:
    """The HTML before and after the caption, for a host that has a figure element of its own."""
    text = prose(figure)
    return to_html(picture(figure)), "" if text is None else to_html(text)


def fragment(figure: FigureContent) -> str:
    """With its styles. It holds no ids, so any number can share a page."""
    return to_html(element("div", element("style", stylesheet()), _figure(figure)))


def page(figure: FigureContent) -> str:
    view, frame = figure.view, _figure(figure)
    if view.name:
        frame.set("id", view.name)
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", name="viewport", content="width=device-width,initial-scale=1"),
        element("title", view.caption or figure.alt),
        element("style", stylesheet()),
    )
    body = element("body", element("main", frame), class_="pendulum-page")
    return f"<!doctype html>\n{to_html(element('html', head, body, lang=figure.language))}\n"


def _figure(figure: FigureContent) -> Element:
    view = figure.view
    caption = element("p", view.caption, class_="pendulum-caption") if view.caption else None
    text = [part for part in (caption, prose(figure)) if part is not None]
    return element(
        "figure",
        picture(figure),
        element("figcaption", *text) if text else None,
        class_=" ".join(filter(None, ["pendulum-figure", view.class_])),
        style=view.width and f"width:{view.width}",
    )


def _switches(figure: FigureContent) -> Element | None:
    say, rows = figure.say, []
    for name, picker in zip(PICKER_ROWS, figure.pickers, strict=False):
        surprise = say("surprise") if picker.offers_surprise else None
        rows.append(switch(name, picker.title, picker.choices, surprise))
    if len(say.each) > 1:
        names = [{translator.language: translator("language.name")} for translator in say.each]
        rows.insert(0, switch("language", say("language"), names))
    return form(*rows, class_="pendulum-switches") if rows else None


def _panels(panel_set: PanelSet, figure: FigureContent) -> Element:
    def animate(node: Node, motion: str, track: Track) -> None:
        node.elements.insert(0, smil.animation(motion, track, figure.playback))
        hand_over(node, motion, track)

    first, *rest = figure.shown(panel_set)
    scenes = [replace(first, description=figure.view.alt or first.description), *rest]
    return panels(scenes, figure.say.languages, animate, figure.is_narrow)
