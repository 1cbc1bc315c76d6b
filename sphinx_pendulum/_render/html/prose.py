"""The explanation as HTML."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from xml.etree.ElementTree import Element

from sphinx_pendulum._render.content import FigureContent, PanelSet
from sphinx_pendulum._render.html.panels import panels
from sphinx_pendulum._render.html.switches import picked, switch, when
from sphinx_pendulum._render.html.widgets import form
from sphinx_pendulum._render.markup import element
from sphinx_pendulum._text.equations import mathml
from sphinx_pendulum._text.prose import Block, Diagrams, Equation, Listing, Paragraph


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
            draw = partial(_blocks, panel_set=panel_set, language=translator.language)
            title = element("summary", translator("details"))
            details = element(
                "details", title, *draw(explanation.details), class_="pendulum-details"
            )
            content = [*draw(explanation.summary), details]
            if explanation.sections:
                others = ((one.title, draw(one.blocks)) for one in explanation.sections)
                content = _tabs([(translator("tab.summary"), content), *others])
            text = element("div", *content, lang=translator.language, dir="auto")
            parts.append(
                picked(panel_set.picks, when(text, language=place) if say.each[1:] else text)
            )
    return element("div", *parts, class_="pendulum-prose", lang=figure.language)


def _tabs(sections: Sequence[tuple[str, Sequence[Element]]]) -> list[Element]:
    return [
        when(element("div", element("p", title, class_="pendulum-heading"), *content), tab=place)
        for place, (title, content) in enumerate(sections)
    ]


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
