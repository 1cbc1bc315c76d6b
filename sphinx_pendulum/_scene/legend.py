"""Draws a legend: rows of small samples, each followed by what it stands for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sphinx_pendulum._scene.lettering import LINE_HEIGHT, headroom, paragraph, text_width
from sphinx_pendulum._scene.shapes import Circle, Label, Lines, Shape, Style, Text, with_each_text
from sphinx_pendulum._scene.ticks import round_step_up_to, tick_label
from sphinx_pendulum._tex.symbols import with_dollars
from sphinx_pendulum._units.readable import readable_unit

_GAP_AFTER_SAMPLE = 6
_GAP_BETWEEN_KEYS = 12
_LONGEST_SCALE_BAR = 45


@dataclass(frozen=True)
class Key:
    """An entry of a legend. Its sample is a line, unless a flag says otherwise."""

    style: Style | None
    """The style of the sample, or None for a label with no sample."""
    label: Label
    length: float = 18
    """The width of the sample, in units of the picture."""
    is_scale: bool = False
    """Whether the sample is a bar whose length stands for the amount in the label."""
    is_dot: bool = False
    """Whether the sample is a dot."""
    is_thin: bool = False
    """Whether only its width tells the line from the others. Any other line is drawn bolder."""
    is_title: bool = False
    """Whether it has its row to itself."""


def scale_key(scale: float, unit: str, colour: str = "axis") -> Key:
    """Returns a bar for a round amount, at ``scale`` units of the picture for each ``unit``."""
    shown = readable_unit(_LONGEST_SCALE_BAR / scale, unit)
    scale *= shown.size
    amount = round_step_up_to(_LONGEST_SCALE_BAR / scale)
    label = f"{tick_label(amount)} {shown.text}".strip()
    return Key(Style(colour), label, amount * scale, is_scale=True)


def legend(keys: Sequence[Key], corner: complex, width: float) -> tuple[list[Shape], float]:
    """Returns the keys in as many rows as they need, and the height of those rows.

    ``corner`` is the top left of the first row.
    """
    if not keys:
        return [], 0
    shapes: list[Shape] = []
    x = 0.0
    y = float(max(headroom(key.label) for key in keys))
    for key in keys:
        indent = key.length + _GAP_AFTER_SAMPLE if key.style else 0
        # An author's name for a run may be one symbol, typed without dollars.
        label = with_each_text(key.label, with_dollars)
        label_width = text_width(label)
        if x > 0 and x + indent + label_width > width:
            x = 0
            y += LINE_HEIGHT
        start = corner + complex(x, y + 10)
        if key.style:
            shapes.append(_sample(key, key.style, start))
        lines = paragraph(Text(start + indent + 5j, label), width - indent)
        shapes += lines
        y += LINE_HEIGHT * (len(lines) - 1)
        x += width if key.is_title else indent + label_width + _GAP_BETWEEN_KEYS
    return shapes, y + LINE_HEIGHT


def _sample(key: Key, style: Style, start: complex) -> Shape:
    """Returns the bar, dot or line of a key, which reaches from ``start`` to the right."""
    end = start + key.length
    if key.is_scale:
        end_marks = [(point - 4j, point + 4j) for point in (start, end)]
        return Lines([(start, end), *end_marks], replace(style, width=1.3))
    if key.is_dot:
        centre = start + key.length / 2
        if style.fill:
            return Circle(centre, 4.5, style)
        return Circle(centre, 5, Style(fill=style.stroke))
    least_width = 1 if key.is_thin else 2.5
    return Lines([(start, end)], replace(style, width=max(style.width, least_width)))
