"""Links to a figure's files, and the HTML that embeds them in a course page."""

from __future__ import annotations

import math
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from sphinx_pendulum._render.content import FigureContent
from sphinx_pendulum._render.grid import grid
from sphinx_pendulum._render.html.switches import words
from sphinx_pendulum._render.markup import element, to_html

_FRAME_WIDTH = 720
_BAR, _LINE, _CHARACTERS_PER_LINE = 64, 22, 90


def downloads(
    figure: FigureContent, links: Mapping[str, str], addresses: Mapping[str, str]
) -> Element:
    """Both map a format to a URL: from this page, and from anywhere."""
    anchors: list[Element | str] = []
    for suffix, link in links.items():
        anchors += [" ", element("a", suffix.upper(), href=link, download="")]
    snippets = []
    if "svg" in addresses:
        snippets.append(
            element("img", src=addresses["svg"], alt=figure.alt, style="max-width:100%")
        )
    if "html" in addresses:
        size = {"width": _FRAME_WIDTH, "height": _frame_height(figure)}
        style = "max-width:100%;border:0"
        snippets.append(
            element("iframe", src=addresses["html"], title=figure.alt, **size, style=style)
        )
    embed = element(
        "details",
        element("summary", *words(figure.say("download.embed"))),
        *(element("pre", to_html(snippet)) for snippet in snippets),
    )
    return element(
        "div",
        element("p", element("strong", *words(figure.say("download"))), *anchors),
        embed if snippets else None,
        class_="pendulum-prose pendulum-downloads",
        lang=figure.language,
    )


def _frame_height(figure: FigureContent) -> int:
    """A guess that errs towards spare room, since no script can fit the frame later."""
    picture = grid(figure.shown(figure.choices[0]))
    texts = [figure.view.caption or ""]
    texts += [p.lead + p.text for p in figure.choices[0].explanations[figure.language].summary]
    texts.append(figure.say("details")[figure.language])
    lines = sum(math.ceil(len(text) / _CHARACTERS_PER_LINE) + 0.3 for text in texts)
    bars = 1 + 0.7 * len(figure.pickers) + 0.7 * (len(figure.say.each) > 1)
    scale = min(picture.zoom, _FRAME_WIDTH / picture.width)
    return 10 * math.ceil((scale * picture.height + _BAR * bars + _LINE * lines) / 10)
