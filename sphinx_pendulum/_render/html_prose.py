"""The explanation as HTML."""

from __future__ import annotations

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from sphinx_pendulum._render.exhibit import Exhibit, Stage
from sphinx_pendulum._render.markup import element
from sphinx_pendulum._render.panels import panels
from sphinx_pendulum._render.switches import picked, switch, when
from sphinx_pendulum._render.widgets import form
from sphinx_pendulum._text.equations import Symbol, symbols
from sphinx_pendulum._text.prose import Block, Diagrams, Equation, Listing, Paragraph, Section


def prose(exhibit: Exhibit) -> Element | None:
    if exhibit.view.explanation == "none":
        return None
    say, parts = exhibit.say, []
    if exhibit.view.explanation == "full":
        titles = [say(f"tab.{name}") for name in ("summary", "physics", "questions", "try")]
        parts.append(form(switch("tab", say("tabs"), titles), class_=None))
    for stage in exhibit.stages:
        for place, voice in enumerate(say.voices):
            explanation = stage.explanations[voice.language]
            content = _blocks(explanation.summary, stage, voice.language)
            if explanation.sections:
                sections = [
                    Section(voice("tab.summary"), explanation.summary),
                    *explanation.sections,
                ]
                content = _tabs(sections, stage, voice.language)
            text = element("div", *content, lang=voice.language)
            parts.append(
                picked(stage.picks, when(text, language=place) if say.voices[1:] else text)
            )
    return element("div", *parts, class_="pendulum-prose", lang=exhibit.language)


def _tabs(sections: Sequence[Section], stage: Stage, language: str) -> list[Element]:
    tabs = []
    for place, section in enumerate(sections):
        heading = element("p", section.title, class_="pendulum-heading")
        tabs.append(
            when(element("div", heading, *_blocks(section.blocks, stage, language)), tab=place)
        )
    return tabs


def _blocks(blocks: Sequence[Block], stage: Stage, language: str) -> list[Element]:
    made = []
    for block in blocks:
        match block:
            case Paragraph(text, lead):
                bold = element("strong", lead) if lead else None
                made.append(element("p", bold, f" {text}" if lead else text))
            case Equation(parts):
                maths = [element("math", *map(_mathml, symbols(part))) for part in parts]
                for later in maths[1:]:
                    later[0].attrib |= {"form": "infix"} if later[0].tag == "mo" else {}
                pieces = (piece for part in maths for piece in (part, element("wbr")))
                made.append(element("div", *pieces, class_="pendulum-equation"))
            case Listing(text):
                made.append(element("pre", text))
            case Diagrams() if stage.diagrams:
                made.append(panels(stage.diagrams, [language]))
    return made


def _mathml(symbol: Symbol) -> Element:
    tag = {"name": "mi", "function": "mo", "number": "mn", "operator": "mo"}[symbol.kind]
    base = element(tag, symbol.text, stretchy="false" if symbol.text in "()|" else None)
    if symbol.kind == "function":
        base.attrib |= {"lspace": "0.17em", "rspace": "0.17em"}
    scripts = [
        element("mn" if script.lstrip("−").isdigit() else "mi", script)
        for script in (symbol.below, symbol.above)
        if script
    ]
    if not scripts:
        return base
    return element(f"m{'sub' * bool(symbol.below)}{'sup' * bool(symbol.above)}", base, *scripts)
