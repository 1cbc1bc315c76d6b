"""Joins a figure's picture, caption and explanation into HTML: a page, or a part of one."""

from __future__ import annotations

from dataclasses import replace
from xml.etree.ElementTree import Element

from sphinx_pendulum._render.content import FigureContent, PanelSet
from sphinx_pendulum._render.html.easing import add_css_animation
from sphinx_pendulum._render.html.panels import panels
from sphinx_pendulum._render.html.player import player
from sphinx_pendulum._render.html.prose import prose
from sphinx_pendulum._render.html.rough_smil import is_large, rough_form
from sphinx_pendulum._render.html.stylesheet import stylesheet
from sphinx_pendulum._render.html.switches import PICKER_ROWS, shown_when_picked, switch
from sphinx_pendulum._render.html.widgets import form
from sphinx_pendulum._render.markup import element, to_html
from sphinx_pendulum._render.svg import smil
from sphinx_pendulum._render.svg.elements import Node
from sphinx_pendulum._scene.tracks import Track


def page(figure: FigureContent) -> str:
    """Returns a whole HTML document that shows the figure and needs no other file."""
    view = figure.view
    figure_element = _figure_element(figure)
    if view.name:
        figure_element.set("id", view.name)
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", name="viewport", content="width=device-width,initial-scale=1"),
        element("title", view.caption or figure.alt),
        element("style", stylesheet()),
    )
    body = element("body", element("main", figure_element), class_="pendulum-page")
    return f"<!doctype html>\n{to_html(element('html', head, body, lang=figure.language))}\n"


def fragment(figure: FigureContent, styles: bool = True) -> str:
    """Returns the figure, by default with the stylesheet. It holds no ids, so none can clash."""
    style = element("style", stylesheet()) if styles else None
    return to_html(element("div", style, _figure_element(figure)))


def fragments(figure: FigureContent) -> tuple[str, str]:
    """Returns the HTML before and after the caption, for a host with its own figure element."""
    explanation = prose(figure)
    return to_html(_picture(figure)), "" if explanation is None else to_html(explanation)


def _figure_element(figure: FigureContent) -> Element:
    view = figure.view
    below_picture = []
    if view.caption:
        below_picture.append(element("p", view.caption, class_="pendulum-caption"))
    explanation = prose(figure)
    if explanation is not None:
        below_picture.append(explanation)
    return element(
        "figure",
        _picture(figure),
        element("figcaption", *below_picture) if below_picture else None,
        class_=f"pendulum-figure {view.class_}" if view.class_ else "pendulum-figure",
        style=f"width:{view.width}" if view.width else None,
    )


def _picture(figure: FigureContent) -> Element:
    """Returns the switches, and below them the panels of every choice, in a player if they move."""
    has_rough_smil = is_large(figure)
    choices = [
        shown_when_picked(panel_set.picks, _animated_panels(figure, panel_set, has_rough_smil))
        for panel_set in figure.choices
    ]
    content = element("div", *choices)
    if not figure.view.still:
        content = player(figure, content)
    return element("div", _switches(figure), content, lang=figure.language)


def _switches(figure: FigureContent) -> Element | None:
    """Returns the language switch and the rows of the picker, or None if there are none."""
    say = figure.say
    rows = []
    if len(say.members) > 1:
        names = [{translator.language: translator("language.name")} for translator in say.members]
        rows.append(switch("language", say("language"), names))
    for row, picker in zip(PICKER_ROWS, figure.pickers, strict=False):
        surprise = say("surprise") if picker.offers_surprise else None
        rows.append(switch(row, picker.title, picker.choices, surprise))
    return form(*rows, class_="pendulum-switches") if rows else None


def _animated_panels(figure: FigureContent, panel_set: PanelSet, has_rough_smil: bool) -> Element:
    """Returns one choice's panels, which SMIL moves unless the player's CSS takes over."""

    def animate(node: Node, motion: str, track: Track) -> None:
        copy = rough_form(track) if has_rough_smil else track
        node.elements.insert(0, smil.animation(motion, copy, figure.playback))
        add_css_animation(node, motion, track)

    first, *others = figure.shown(panel_set)
    first = replace(first, description=figure.view.alt or first.description)
    return panels([first, *others], figure.say.languages, animate, figure.is_narrow)
