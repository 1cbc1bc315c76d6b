"""The explanation as HTML."""

from __future__ import annotations

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from sphinx_pendulum._render.content import FigureContent, PanelSet
from sphinx_pendulum._render.html.panels import panels
from sphinx_pendulum._render.html.switches import picked, switch, when
from sphinx_pendulum._render.html.widgets import form
from sphinx_pendulum._render.markup import element
from sphinx_pendulum._text.equations import mathml
from sphinx_pendulum._text.prose import Block, Diagrams, Equation, Listing, Paragraph, Section


def prose(figure: FigureContent) -> Element | None:
    if figure.view.explanation == "none":
        return None
    say, parts = figure.say, []
    if figure.view.explanation == "full":
        titles = [say(f"tab.{name}") for name in ("summary", "physics", "questions", "try")]
        parts.append(form(switch("tab", say("tabs"), titles), class_=None))
    for panel_set in figure.choices:
        for place, translator in enumerate(say.each):
            explanation = panel_set.explanations[translator.language]
            content = _blocks(explanation.summary, panel_set, translator.language)
            if explanation.sections:
                sections = [
                    Section(translator("tab.summary"), explanation.summary),
                    *explanation.sections,
                ]
                content = _tabs(sections, panel_set, translator.language)
            text = element("div", *content, lang=translator.language)
            parts.append(
                picked(panel_set.picks, when(text, language=place) if say.each[1:] else text)
            )
    return element("div", *parts, class_="pendulum-prose", lang=figure.language)


def _tabs(sections: Sequence[Section], panel_set: PanelSet, language: str) -> list[Element]:
    tabs = []
    for place, section in enumerate(sections):
        heading = element("p", section.title, class_="pendulum-heading")
        tabs.append(
            when(element("div", heading, *_blocks(section.blocks, panel_set, language)), tab=place)
        )
    return tabs


def _blocks(blocks: Sequence[Block], panel_set: PanelSet, language: str) -> list[Element]:
    made = []
    for block in blocks:
        match block:
            case Paragraph(text, lead):
                bold = element("strong", lead) if lead else None
                made.append(element("p", bold, f" {text}" if lead else text))
            case Equation(parts):
                maths = [mathml(part) for part in parts]
                for later in maths[1:]:
                    later[0].attrib |= {"form": "infix"} if later[0].tag == "mo" else {}
                pieces = (piece for part in maths for piece in (part, element("wbr")))
                made.append(element("div", *pieces, class_="pendulum-equation"))
            case Listing(text):
                made.append(element("pre", text))
            case Diagrams() if panel_set.diagrams:
                made.append(panels(panel_set.diagrams, [language]))
    return made
