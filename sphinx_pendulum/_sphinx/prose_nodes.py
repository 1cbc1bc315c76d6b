"""Turns a figure's explanation into standard docutils nodes, for builders that cannot animate."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from docutils import nodes

from sphinx_pendulum._sphinx.latex.symbols import inline, with_guarded_words
from sphinx_pendulum._tex.symbols import split_at_indices
from sphinx_pendulum._text.equations import plain
from sphinx_pendulum._text.prose import Block, Diagrams, Equation, Listing, Paragraph, Section

_SPACE_THAT_LATEX_DROPS = re.compile(r"^ |(?<= ) ")
"""Matches a space at the start of a line or after another. These become no-break spaces, and a long
line may still break at the others."""


def block_nodes(
    blocks: Iterable[Block], latex: bool, draw_diagrams: Callable[[], list[nodes.Element]] = list
) -> list[nodes.Element]:
    """Returns the nodes of paragraphs, equations and listings, for LaTeX or for any other builder.

    ``draw_diagrams`` is called where the lesson's diagrams belong, and returns their nodes.
    """
    converted: list[nodes.Element] = []
    for block in blocks:
        match block:
            case Paragraph(needs_motion=False):
                converted.append(_paragraph(block, latex))
            case Equation() if latex:
                converted.append(_latex_equation(block))
            case Equation(parts):
                converted.append(nodes.block_quote("", nodes.paragraph("", plain(" ".join(parts)))))
            case Listing() if latex:
                converted += _latex_listing(block)
            case Listing(text):
                converted.append(nodes.literal_block(text, text, language="text"))
            case Diagrams():
                converted += draw_diagrams()
    return converted


def section_nodes(
    sections: Iterable[Section], latex: bool, draw_diagrams: Callable[[], list[nodes.Element]]
) -> list[nodes.Element]:
    """Returns the nodes of sections. Their titles are rubrics, which stay out of the contents."""
    converted: list[nodes.Element] = []
    for section in sections:
        converted.append(nodes.rubric("", section.title))
        converted += block_nodes(section.blocks, latex, draw_diagrams)
    return converted


def raw_latex(code: str) -> nodes.Element:
    """Returns a node that the LaTeX writer copies as it is."""
    return nodes.raw("", code, format="latex")


def in_latex_environment(name: str, content: Iterable[nodes.Element]) -> list[nodes.Element]:
    """Returns the nodes between the beginning and the end of a LaTeX environment."""
    return [raw_latex(rf"\begin{{{name}}}"), *content, raw_latex(rf"\end{{{name}}}")]


def _paragraph(paragraph: Paragraph, latex: bool) -> nodes.Element:
    content = _with_indices(paragraph.text, latex)
    if paragraph.lead:
        lead = nodes.strong("", "", *_with_indices(paragraph.lead, latex))
        content = [lead, nodes.Text(" "), *content]
    return nodes.paragraph("", "", *content)


def _with_indices(text: str, latex: bool) -> list[nodes.Node]:
    """Returns sentences as inline nodes, in which the w of ``N_w`` is a subscript."""
    content: list[nodes.Node] = []
    for piece, index in split_at_indices(text):
        content += inline(piece, latex)
        if index:
            content.append(nodes.subscript("", "", *inline(index, latex)))
    return content


def _latex_equation(equation: Equation) -> nodes.Element:
    # The empty groups keep the space around an operator at either end of a part.
    maths = r"{}}\pendulumpart{{}".join(with_guarded_words(part) for part in equation.parts)
    return raw_latex(rf"\pendulumequation{{\pendulumpart{{{maths}}}}}")


def _latex_listing(listing: Listing) -> list[nodes.Element]:
    """Returns the listing line by line, since a literal block cannot hold LaTeX for symbols."""
    lines = []
    for line in listing.text.splitlines():
        text = _SPACE_THAT_LATEX_DROPS.sub("\u00a0", line)
        lines.append(nodes.line("", "", nodes.literal("", "", *inline(text, latex=True))))
    return in_latex_environment("pendulumlisting", [nodes.line_block("", *lines)])
