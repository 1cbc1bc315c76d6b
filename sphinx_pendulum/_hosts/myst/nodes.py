"""Writes a figure and its explanation as nodes of MyST's syntax tree, which its writers escape."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from sphinx_pendulum._hosts.static_figure import Picture, StaticBlock, typed_width
from sphinx_pendulum._options.shared import View
from sphinx_pendulum._tex.unicode_math import text_and_math
from sphinx_pendulum._text.prose import Equation, Listing, Paragraph

Node = dict[str, Any]

_PAGE_PIXELS = 800
"""The width that mystmd's exports take to be that of the text."""
_UNKNOWN_TO_EXPORT = re.compile(r"([√∑⊥∥ħℓ′″ẋẍṙṡṗṁḣḧẇẅȧṽ]|\w[\u0300-\u036f])")
"""Matches the symbols that mystmd passes to LaTeX as they are. It converts Greek and indices."""


def figure(
    name: str, view: View, picture: Picture, link_text: str, explanation: Sequence[StaticBlock]
) -> list[Node]:
    """Saves a figure's files. Returns the figure, the link to its player, and its explanation."""
    image = _image(picture) | {"align": view.align or "center"}
    if view.width:
        image["width"] = typed_width(view)
    container = _container(name, image)
    if view.class_:
        container["class"] = view.class_
    content = [container]
    if link_text:
        url = image["url"].replace(".*", ".html")
        link = _parent("link", _text(link_text), url=url, pendulumFile=True)
        content.append(_only_on_site(_parent("paragraph", link)))
    return content + [_block(block) for block in explanation]


def failed_figure(name: str, sentences: Sequence[str]) -> Node:
    """Returns the notice for a figure that failed. It is numbered, so that references work."""
    heading, *reasons = sentences
    paragraphs = [Paragraph("", lead=heading), *map(Paragraph, reasons)]
    # A figure may hold only some kinds of node, and this is the one for any text.
    return _container(name, _parent("block", *map(_block, paragraphs)))


def _container(name: str, content: Node) -> Node:
    container = _parent("container", content, kind="figure")
    if name:
        container["label"] = name
        container["identifier"] = re.sub(r"['‘’\"“”]", "", " ".join(name.split())).lower()
    return container


def _image(picture: Picture) -> Node:
    """Saves a picture. For the ending ``.*``, the site and each export choose their own format."""
    width = f"{min(picture.width, _PAGE_PIXELS)}px"
    url = f"{picture.save()}.*"
    return {"type": "image", "url": url, "alt": picture.alt, "width": width, "pendulumFile": True}


def _block(block: StaticBlock) -> Node:
    match block:
        case Paragraph(text, lead, needs_motion):
            strong = [_parent("strong", *_inlines(lead)), _text(" ")] if lead else []
            paragraph = _parent("paragraph", *strong, *_inlines(text))
            return _only_on_site(paragraph) if needs_motion else paragraph
        case Equation(parts):
            return {"type": "math", "value": " ".join(parts), "enumerated": False}
        case Listing(text):
            return {"type": "code", "lang": "text", "value": text}
        case Picture():
            return _image(block)


def _inlines(text: str) -> list[Node]:
    """Returns plain text as nodes, with mathematics for the signs that LaTeX would lose."""
    inlines = []
    for index, part in enumerate(_UNKNOWN_TO_EXPORT.split(text)):
        tex, is_math = next(text_and_math(part)) if index % 2 else ("", False)
        typst = "sqrt(#box(height: 0.7em))" if part == "√" else f'"{part}"'
        symbol = {"type": "inlineMath", "value": tex, "typst": typst}
        inlines.append(symbol if is_math else _text(part))
    return inlines


def _only_on_site(node: Node) -> Node:
    """Returns a node that the exports to LaTeX and Typst replace with a line break."""
    return _parent("raw", node, tex="\n", typst="\n")


def _parent(kind: str, /, *children: Node, **fields: object) -> Node:
    return {"type": kind, "children": list(children), **fields}


def _text(text: str) -> Node:
    return {"type": "text", "value": text}
