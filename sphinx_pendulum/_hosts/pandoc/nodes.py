"""Writes pictures and explanations as nodes of Pandoc's JSON, which its writers escape."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any

from sphinx_pendulum._hosts.static_figure import Picture, StaticBlock
from sphinx_pendulum._tex.unicode_math import text_and_math
from sphinx_pendulum._text.prose import Equation, Listing, Paragraph

Node = dict[str, Any]


def node(kind: str, content: object) -> Node:
    """Returns a node of any kind."""
    return {"t": kind, "c": content}


def div(children: Iterable[Node] = (), classes: Sequence[str] = (), **attributes: str) -> Node:
    """Returns a division with those blocks, classes and attributes."""
    return node("Div", [["", classes, list(attributes.items())], list(children)])


def raw_html(html: str) -> Node:
    """Returns a block that an HTML writer copies as it is."""
    return node("RawBlock", ["html", html])


def image(picture: Picture, width: str = "") -> Node:
    """Saves a picture that has one format, and returns the block that shows it."""
    (suffix,) = picture.files
    attributes = [["width", width]] if width else []
    target = [f"{picture.save()}.{suffix}", ""]
    return node("Plain", [node("Image", [["", [], attributes], _words(picture.alt), target])])


def notice(sentences: Sequence[str], is_latex: bool) -> Node:
    """Returns what readers see in place of a figure that failed."""
    heading, *reasons = sentences
    if is_latex:
        # The reasons quote what was typed, and a letter that the fonts lack would stop pdflatex.
        reasons = [_in_latin_letters(reason) for reason in reasons]
    paragraphs = [Paragraph("", lead=heading), *map(Paragraph, reasons)]
    return div(prose(paragraphs, is_latex), ["pendulum-notice"])


def prose(blocks: Iterable[StaticBlock], is_latex: bool) -> list[Node]:
    """Returns the blocks of an explanation, without those that speak of the animation."""
    converted = []
    for block in blocks:
        match block:
            case Paragraph(text, lead, needs_motion=False):
                strong = [node("Strong", _inlines(lead, is_latex)), {"t": "Space"}] if lead else []
                converted.append(node("Para", [*strong, *_inlines(text, is_latex)]))
            case Equation(parts) if not is_latex:
                formula = node("Math", [{"t": "DisplayMath"}, " ".join(parts)])
                converted.append(node("Para", [formula]))
            case Equation(parts):
                # A line may break between inline formulas, but not within a displayed one.
                inlines = []
                for part in parts:
                    inlines += [_math(rf"\displaystyle {{}}{part}{{}}"), {"t": "Space"}]
                converted.append(node("BlockQuote", [node("Para", inlines[:-1])]))
            case Listing(text) if is_latex and not text.isascii():
                lines = [_inlines(line, is_latex) for line in text.splitlines()]
                converted.append(node("LineBlock", lines))
            case Listing(text):
                converted.append(node("CodeBlock", [["", [], []], text]))
            case Picture():
                converted.append(div([image(block)]))
    return converted


def _inlines(text: str, is_latex: bool) -> list[Node]:
    """Returns plain text as inline nodes. For LaTeX, symbols such as θ₁ become mathematics."""
    inlines = []
    for piece, is_math in text_and_math(text) if is_latex else [(text, False)]:
        inlines += [_math(piece)] if is_math else _words(piece)
    return inlines


def _words(text: str) -> list[Node]:
    pieces = filter(None, re.split("( )", text))
    return [{"t": "Space"} if piece == " " else node("Str", piece) for piece in pieces]


def _math(tex: str) -> Node:
    return node("Math", [{"t": "InlineMath"}, tex])


def _in_latin_letters(text: str) -> str:
    """Returns the text with ? for each character that is neither Latin nor a known symbol."""
    return "".join(
        char if char <= "ÿ" or char in "–—…" or next(text_and_math(char))[1] else "?"
        for char in text
    )
