"""The ``iframe`` that embeds a figure's HTML file in another site.

No script can fit the frame to its content, so its height is estimated here, with room to spare.
All lengths are in pixels.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from sphinx_pendulum._render.content import FigureContent, PanelSet
from sphinx_pendulum._render.html.prose import TABS
from sphinx_pendulum._render.markup import element
from sphinx_pendulum._scene.layout import STACKED_BELOW_PIXELS, place
from sphinx_pendulum._scene.shapes import Scene

_FRAME_WIDTH = 720
_PHONE_WIDTH = 328
_MARGIN = 8
_BAR_HEIGHT = 48
_PHONE_BAR_HEIGHT = 76
_SWITCH_ROW_HEIGHT = 44
_SWITCH_BUTTON_WIDTH = 90
_LINE_HEIGHT = 21
_CHARACTER_WIDTH = 7.6


def iframe(figure: FigureContent, url: str) -> Element:
    """Returns the frame. Its style switches between two heights, at the width where panels stack.

    A host that drops the style keeps the greater height, so nothing is cut off. Canvas drops
    ``container-type``, without which the window's width would decide. So the style sets
    ``block-size``, which Canvas drops too, and not ``height``, which it keeps.
    """
    wide_height = _frame_height(figure, is_stacked=False)
    greater_height = max(wide_height, _frame_height(figure, is_stacked=True))
    # This is huge below that width and negative above it, so clamp() picks one of its limits.
    selector = f"({STACKED_BELOW_PIXELS + 2 * _MARGIN}px - 100cqw)*999"
    height = f"clamp({wide_height}px,{selector},{greater_height}px)"
    frame = element(
        "iframe",
        src=url,
        title=figure.alt,
        width=_FRAME_WIDTH,
        height=greater_height,
        style=f"max-width:100%;border:0;block-size:{height}",
    )
    return element("div", frame, style="container-type:inline-size")


def _frame_height(figure: FigureContent, is_stacked: bool) -> int:
    """Returns the height for the tallest choice of the figure, rounded up to tens."""
    # Text needs the most room in the narrowest frame, and the picture in the widest.
    text_width = _PHONE_WIDTH if is_stacked else STACKED_BELOW_PIXELS
    content = max(
        _picture_height(figure.shown(panel_set), is_stacked or figure.is_narrow)
        + _text_height(figure, panel_set, text_width)
        for panel_set in figure.choices
    )
    bar = _PHONE_BAR_HEIGHT if is_stacked else _BAR_HEIGHT
    height = content + bar + _switches_height(figure, text_width) + 2 * _MARGIN
    return 10 * math.ceil(height / 10)


def _switches_height(figure: FigureContent, width: float) -> int:
    """Returns the height of the pickers, the language switch and the tabs, each of which wraps."""
    button_counts = [len(picker.choices) for picker in figure.pickers]
    if len(figure.say.languages) > 1:
        button_counts.append(len(figure.say.languages))
    if figure.view.explanation == "full":
        button_counts.append(len(TABS))
    rows = sum(math.ceil(_SWITCH_BUTTON_WIDTH * count / width) for count in button_counts)
    return rows * _SWITCH_ROW_HEIGHT


def _picture_height(panels: Sequence[Scene], is_stacked: bool) -> float:
    """Returns the height of the panels, in the widest frame that has this layout."""
    if is_stacked:
        narrow_panels = [panel.narrow or panel for panel in panels]
        return sum(
            _MARGIN + panel.height * min(panel.zoom, STACKED_BELOW_PIXELS / panel.width)
            for panel in narrow_panels
        )
    _corners, size = place(panels)
    zoom = min(panels[0].zoom, (_FRAME_WIDTH - 2 * _MARGIN) / size.real)
    return size.imag * zoom


def _text_height(figure: FigureContent, panel_set: PanelSet, width: float) -> float:
    """Returns the height of the caption and of the explanation while its details are folded."""
    paragraphs = [figure.view.caption] if figure.view.caption else []
    if figure.view.explanation != "none":
        summary = panel_set.explanations[figure.language].summary
        paragraphs += [paragraph.lead + paragraph.text for paragraph in summary]
        paragraphs.append(figure.say("details")[figure.language])
    # Half a line lies between paragraphs.
    lines = sum(math.ceil(_CHARACTER_WIDTH * len(text) / width) + 0.5 for text in paragraphs)
    return _LINE_HEIGHT * lines
