"""Chooses how a figure appears in each of Pandoc's output formats: as the player, or as a still."""

from __future__ import annotations

from sphinx_pendulum._figure import Figure
from sphinx_pendulum._hosts.blocks import Block
from sphinx_pendulum._hosts.pandoc import nodes
from sphinx_pendulum._hosts.static_figure import (
    Picture,
    StaticBlock,
    can_write_png,
    explanation_blocks,
    still,
    typed_width,
)
from sphinx_pendulum._render.html.page import fragments
from sphinx_pendulum._text.equations import plain
from sphinx_pendulum._text.prose import Equation, Paragraph

WEB_FORMATS = ("html", "html4", "html5", "chunkedhtml", "revealjs", "slidy", "dzslides")
_LATEX_FORMATS = ("latex", "beamer")
_OFFICE_FORMATS = ("docx", "odt", "pptx", "rtf")
_FORMATS_WITHOUT_MATH = ("epub", "epub2", "epub3", "plain", "rtf")
"""For these, Pandoc would print the TeX of a fraction, and warn of that."""

Output = tuple[str, str] | tuple[Picture, list[StaticBlock]]
"""The picture and the explanation, either as HTML or for a still."""


def output_of(figure: Figure, output_format: str) -> Output:
    """Returns the picture and the explanation for one of Pandoc's writers."""
    if output_format in WEB_FORMATS:
        return fragments(figure)
    suffix = "pdf" if output_format in _LATEX_FORMATS else "svg"
    if output_format in _OFFICE_FORMATS and can_write_png():
        suffix = "png"
    picture = still(figure, [suffix], figure.on_paper, figure.alt)
    blocks = list(explanation_blocks(figure, [suffix]))
    if output_format in _FORMATS_WITHOUT_MATH:
        blocks = [
            Paragraph(plain(" ".join(block.parts))) if isinstance(block, Equation) else block
            for block in blocks
        ]
    return picture, blocks


def figure_parts(block: Block[Output], classes: list[str], output_format: str) -> nodes.Node:
    """Returns a division of the picture and the explanation. Its attributes hold all the rest."""
    is_latex = output_format in _LATEX_FORMATS
    view = block.view
    classes = ["pendulum-figure", *classes]
    texts = {"name": block.name, "caption": block.caption, "legend": block.legend}
    if view is None or block.output is None:
        return nodes.div([nodes.notice(block.notice, is_latex), nodes.div()], classes, **texts)

    classes += (view.class_ or "").split()
    styles = [f"width:{view.width}"] if view.width else []
    if view.align in ("left", "right"):
        classes.append(f"align-{view.align}")
        styles.append(f"float:{view.align};margin-inline:1em")
    match block.output:
        case str(player), str(html):
            parts = [nodes.raw_html(player), nodes.div([nodes.raw_html(html)])]
            if styles:
                texts["style"] = ";".join(styles)
        case Picture() as picture, list(blocks):
            image = nodes.image(picture, typed_width(view))
            parts = [image, nodes.div(nodes.prose(blocks, is_latex))]
    return nodes.div(parts, classes, **texts)
