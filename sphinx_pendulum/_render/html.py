"""A figure as HTML: inline SVG panels, and the explanation."""

from __future__ import annotations

from dataclasses import replace
from xml.etree.ElementTree import Element

from sphinx_pendulum._render.exhibit import Exhibit, Stage
from sphinx_pendulum._render.html_prose import prose
from sphinx_pendulum._render.markup import element, to_html
from sphinx_pendulum._render.panels import panels
from sphinx_pendulum._render.player import hand_over, player
from sphinx_pendulum._render.stylesheet import stylesheet
from sphinx_pendulum._render.svg import smil
from sphinx_pendulum._render.svg.elements import Node
from sphinx_pendulum._render.switches import PICKER_ROWS, picked, switch
from sphinx_pendulum._render.widgets import form
from sphinx_pendulum._scene.tracks import Track


def picture(exhibit: Exhibit) -> Element:
    stages = (picked(stage.picks, _panels(stage, exhibit)) for stage in exhibit.stages)
    content = element("div", *stages)
    return element(
        "div",
        _switches(exhibit),
        content if exhibit.view.still else player(exhibit, content),
        lang=exhibit.language,
    )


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


def _switches(exhibit: Exhibit) -> Element | None:
    say, rows = exhibit.say, []
    for name, picker in zip(PICKER_ROWS, exhibit.pickers, strict=False):
        surprise = say("surprise") if picker.offers_surprise else None
        rows.append(switch(name, picker.title, picker.choices, surprise))
    if len(say.voices) > 1:
        names = [{voice.language: voice("language.name")} for voice in say.voices]
        rows.insert(0, switch("language", say("language"), names))
    return form(*rows, class_="pendulum-switches") if rows else None


def _panels(stage: Stage, exhibit: Exhibit) -> Element:
    def animate(node: Node, motion: str, track: Track) -> None:
        node.elements.insert(0, smil.animation(motion, track, exhibit.playback))
        hand_over(node, motion, track)

    first, *rest = exhibit.shown(stage)
    scenes = [replace(first, description=exhibit.view.alt or first.description), *rest]
    return panels(scenes, exhibit.say.languages, animate, sized=bool(exhibit.view.width))
