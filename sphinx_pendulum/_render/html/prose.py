"""Writes a figure's explanation as HTML.

The HTML holds the text of every choice, language and tab, and the switches decide which shows.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

from sphinx_pendulum._render.content import FigureContent, PanelSet
from sphinx_pendulum._render.html.indices import prose_with_indices
from sphinx_pendulum._render.html.panels import panels
from sphinx_pendulum._render.html.switches import shown_when, shown_when_picked, switch, words
from sphinx_pendulum._render.html.widgets import form
from sphinx_pendulum._render.markup import element
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.equations import mathml
from sphinx_pendulum._text.prose import Block, Diagrams, Equation, Listing, Paragraph

TABS = ("summary", "physics", "questions", "try")
"""The tabs of a full explanation. Each but the first shows one of its sections."""


def prose(figure: FigureContent) -> Element | None:
    """Returns the explanation, or None if the author wants none."""
    if figure.view.explanation == "none":
        return None
    say = figure.say
    parts = []
    if figure.view.explanation == "full":
        titles = [say(f"tab.{name}") for name in TABS]
        parts.append(form(switch("tab", say("tabs"), titles), class_=None))
    for panel_set in figure.choices:
        parts.append(shown_when_picked(panel_set.picks, _explanation(panel_set, say)))
    return element("div", *parts, class_="pendulum-prose", lang=figure.language)


def _explanation(panel_set: PanelSet, say: Translators) -> Element:
    """Returns the explanation of one choice, divided into tabs if it has sections."""
    explanations = {language: panel_set.explanations[language] for language in say.languages}
    summaries = {language: text.summary for language, text in explanations.items()}
    details = {language: text.details for language, text in explanations.items()}
    # All languages share one fold, so that it stays open when the reader switches.
    fold = element(
        "details",
        element("summary", *words(say("details")), dir="auto"),
        *_in_each_language(details, panel_set),
        class_="pendulum-details",
    )
    summary = [*_in_each_language(summaries, panel_set), fold]
    section_count = len(explanations[say.languages[0]].sections)
    if not section_count:
        return element("div", *summary)

    contents = [summary]
    for index in range(section_count):
        section = {language: text.sections[index].blocks for language, text in explanations.items()}
        contents.append(_in_each_language(section, panel_set))
    tabs = []
    for index, (name, content) in enumerate(zip(TABS, contents, strict=True)):
        # The heading shows only where all tabs do, as on paper.
        heading = element("p", *words(say(f"tab.{name}")), class_="pendulum-heading")
        tabs.append(shown_when(element("div", heading, *content), tab=index))
    return element("div", *tabs)


def _in_each_language(
    blocks_by_language: Mapping[str, Sequence[Block]], panel_set: PanelSet
) -> list[Element]:
    """Returns an element for each language, of which the language switch shows one."""
    versions = [
        element("div", *_block_elements(blocks, panel_set, language), lang=language, dir="auto")
        for language, blocks in blocks_by_language.items()
    ]
    if len(versions) == 1:
        return versions
    return [shown_when(version, language=index) for index, version in enumerate(versions)]


def _block_elements(blocks: Sequence[Block], panel_set: PanelSet, language: str) -> list[Element]:
    elements = []
    for block in blocks:
        match block:
            case Paragraph(text, lead) if lead:
                bold = element("strong", *prose_with_indices(lead))
                elements.append(element("p", bold, *prose_with_indices(f" {text}")))
            case Paragraph(text):
                elements.append(element("p", *prose_with_indices(text)))
            case Equation():
                elements.append(_equation(block))
            case Listing(text):
                elements.append(element("pre", text))
            case Diagrams() if panel_set.diagrams:
                elements.append(panels(panel_set.diagrams, [language]))
    return elements


def _equation(equation: Equation) -> Element:
    """Returns the equation as MathML, in parts between which a line can break."""
    children = []
    for index, part in enumerate(equation.parts):
        math = mathml(part)
        # An operator that opens a later part would otherwise be spaced like a sign.
        if index > 0 and math[0].tag == "mo":
            math[0].set("form", "infix")
        children += [math, element("wbr")]
    return element("div", *children, class_="pendulum-equation")
