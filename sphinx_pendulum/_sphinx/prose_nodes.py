"""The explanation as standard nodes, for builders other than HTML."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from docutils import nodes

from sphinx_pendulum._sphinx.latex_symbols import inline
from sphinx_pendulum._text.equations import plain
from sphinx_pendulum._text.prose import Block, Diagrams, Equation, Listing, Paragraph, Section

# Spaces that LaTeX would drop. A long line may break at the others.
_INDENT = re.compile(r"^ |(?<= ) ")


def blocks(
    content: Iterable[Block], latex: bool, diagrams: Callable[[], list[nodes.Element]] = list
) -> list[nodes.Element]:
    made: list[nodes.Element] = []
    for block in content:
        match block:
            case Paragraph(text, lead):
                bold = [nodes.strong("", "", *inline(lead, latex)), nodes.Text(" ")] if lead else []
                made.append(nodes.paragraph("", "", *bold, *inline(text, latex)))
            case Equation(parts) if latex:
                # The empty groups keep the space around an operator at either end of a part.
                maths = r"{}}\pendulumpart{{}".join(parts)
                made.append(raw_latex(rf"\pendulumequation{{\pendulumpart{{{maths}}}}}"))
            case Equation(parts):
                made.append(nodes.block_quote("", nodes.paragraph("", plain(" ".join(parts)))))
            case Listing(text) if latex:
                lines = (_INDENT.sub("\u00a0", line) for line in text.splitlines())
                typed = (
                    nodes.line("", "", nodes.literal("", "", *inline(one, latex))) for one in lines
                )
                made += environment("pendulumlisting", [nodes.line_block("", *typed)])
            case Listing(text):
                made.append(nodes.literal_block(text, text, language="text"))
            case Diagrams():
                made += diagrams()
    return made


def sections(
    content: Iterable[Section], latex: bool, diagrams: Callable[[], list[nodes.Element]]
) -> list[nodes.Element]:
    return [
        node
        for section in content
        for node in (nodes.rubric("", section.title), *blocks(section.blocks, latex, diagrams))
    ]


def raw_latex(code: str) -> nodes.Element:
    return nodes.raw("", code, format="latex")


def environment(name: str, content: Iterable[nodes.Element]) -> list[nodes.Element]:
    return [raw_latex(rf"\begin{{{name}}}"), *content, raw_latex(rf"\end{{{name}}}")]
