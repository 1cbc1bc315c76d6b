"""Links to a figure's files, and the HTML that embeds them in a course page."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

from sphinx_pendulum._render.content import STACKED_SVG, FigureContent, PanelSet
from sphinx_pendulum._render.html.switches import words
from sphinx_pendulum._render.markup import element, to_html
from sphinx_pendulum._scene.layout import STACKED_BELOW_PIXELS, place
from sphinx_pendulum._scene.shapes import Scene

_FRAME_WIDTH, _PHONE_WIDTH = 720, 328
_MARGIN, _BAR, _PHONE_BAR, _SWITCH, _LINE, _CHARACTER = 8, 48, 76, 44, 21, 7.6
"""In pixels, with a little to spare."""


def downloads(
    figure: FigureContent, links: Mapping[str, str], addresses: Mapping[str, str]
) -> Element:
    """Both map a format to a URL: from this page, and from anywhere."""
    anchors: list[Element | str] = []
    for suffix, link in links.items():
        name = "SVG (360\u00a0px)" if suffix == STACKED_SVG else suffix.upper()
        anchors += [" ", element("a", name, href=link, download="")]
    snippets = [_image(figure, addresses)] if "svg" in addresses else []
    snippets += [_frame(figure, addresses["html"])] if "html" in addresses else []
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


def _image(figure: FigureContent, addresses: Mapping[str, str]) -> Element:
    image = element("img", src=addresses["svg"], alt=figure.alt, style="max-width:100%")
    if STACKED_SVG not in addresses:
        return image
    media = f"(max-width:{STACKED_BELOW_PIXELS + 50}px)"
    return element("picture", element("source", media=media, srcset=addresses[STACKED_SVG]), image)


def _frame(figure: FigureContent, address: str) -> Element:
    """No script can fit it later, so its style switches between two heights as its panels do.

    A host that drops the style keeps the greater, and nothing is cut off.
    """
    wide, narrow = (_frame_height(figure, is_stacked) for is_stacked in (False, True))
    switch = f"({STACKED_BELOW_PIXELS + 2 * _MARGIN}px - 100cqw)*999"
    style = f"max-width:100%;border:0;height:clamp({wide}px,{switch},{max(wide, narrow)}px)"
    size = {"width": _FRAME_WIDTH, "height": max(wide, narrow)}
    frame = element("iframe", src=address, title=figure.alt, **size, style=style)
    return element("div", frame, style="container-type:inline-size")


def _frame_height(figure: FigureContent, is_stacked: bool) -> int:
    """A guess that errs towards spare room."""
    # Text needs the most room in the narrowest frame, and the picture in the widest.
    text_width = _PHONE_WIDTH if is_stacked else STACKED_BELOW_PIXELS
    heights = (
        _picture_height(figure.shown(one), is_stacked or figure.is_narrow)
        + _text_height(figure, one, text_width)
        for one in figure.choices
    )
    bar = _PHONE_BAR if is_stacked else _BAR
    rows = [len(picker.choices) for picker in figure.pickers]
    rows += [len(figure.say.each)] * (len(figure.say.each) > 1)
    rows += [4] * (figure.view.explanation == "full")
    switches = sum(math.ceil(90 * count / text_width) for count in rows) * _SWITCH
    return 10 * math.ceil((max(heights) + bar + switches + 2 * _MARGIN) / 10)


def _picture_height(panels: Sequence[Scene], is_stacked: bool) -> float:
    if is_stacked:
        shown = (panel.narrow or panel for panel in panels)
        return sum(
            _MARGIN + one.height * min(one.zoom, STACKED_BELOW_PIXELS / one.width) for one in shown
        )
    size = place(panels)[1]
    return size.imag * min(panels[0].zoom, (_FRAME_WIDTH - 2 * _MARGIN) / size.real)


def _text_height(figure: FigureContent, panel_set: PanelSet, width: float) -> float:
    texts = [figure.view.caption] if figure.view.caption else []
    if figure.view.explanation != "none":
        texts += [one.lead + one.text for one in panel_set.explanations[figure.language].summary]
        texts.append(figure.say("details")[figure.language])
    return _LINE * sum(math.ceil(_CHARACTER * len(text) / width) + 0.5 for text in texts)
