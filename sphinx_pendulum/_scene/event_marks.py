"""Marks the events of a run on a plot against time.

A few events each get a thin line across the plot. Bounces, and events that are too many for lines,
get a short tick at its upper edge. A word above the plot names an event wherever there is room.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.shapes import Label, Lines, Shape, Style, Text

WORDS_HEIGHT = 15
"""The room above the plot that the words take."""
_ROOM_PER_LINE = 28
"""Events get lines if the plot has this much width for each."""
_TICK_LENGTH = 7
_LEAST_GAP = 2.5
"""A tick is left out if it is closer than this to the one before, since they would form a blot."""
_GAP_BETWEEN_WORDS = 7


@dataclass(frozen=True)
class EventMark:
    """One event on the time axis."""

    x: float
    """Its time, in the unit of the axis."""
    label: Label
    releases: bool = False
    """Whether something lets go then. Its line is dashed, and any other is dotted."""
    is_minor: bool = False
    """Whether it gets only a tick, as a bounce does."""
    colour: str = "axis"


def event_lines(
    placed: Sequence[tuple[float, EventMark]], top: float, bottom: float, width: float
) -> list[Shape]:
    """Returns the lines and ticks for events at those x of the picture, in an area that wide."""
    has_lines = sum(not event.is_minor for _, event in placed) * _ROOM_PER_LINE <= width
    strokes: dict[Style, list[tuple[complex, complex]]] = {}
    for x, event in sorted(placed, key=lambda pair: pair[0]):
        if has_lines and not event.is_minor:
            style = Style(event.colour, dash=(4, 3) if event.releases else (1.5, 2.5))
            end = bottom
        else:
            style = Style(event.colour)
            end = top + _TICK_LENGTH
        alike = strokes.setdefault(style, [])
        if not alike or x - alike[-1][0].real >= _LEAST_GAP:
            alike.append((complex(x, top), complex(x, end)))
    return [Lines(alike, style) for style, alike in strokes.items()]


def event_words(
    placed: Sequence[tuple[float, EventMark]], top: float, left: float, right: float
) -> list[Text]:
    """Returns the words that fit above the plot. The first event of each kind has precedence."""
    firsts: list[tuple[float, EventMark]] = []
    repeats = []
    for x, event in placed:
        if all(event.label != first.label for _, first in firsts):
            firsts.append((x, event))
        elif not event.is_minor:
            repeats.append((x, event))
    if len(repeats) * _ROOM_PER_LINE > right - left:
        repeats = []

    words: list[Text] = []
    for x, event in [*firsts, *repeats]:
        half = text_width(event.label) / 2
        # A word stands over the middle of its line or, if that place is taken, beside it.
        for shift in (0, half - 3, 3 - half):
            middle = min(max(x + shift, left + half), right - half)
            if all(_is_clear_of(word, middle, half) for word in words):
                colour = "text" if event.colour == "axis" else event.colour
                words.append(Text(complex(middle, top - 4), event.label, "middle", colour))
                break
    return words


def _is_clear_of(word: Text, middle: float, half_width: float) -> bool:
    least = half_width + text_width(word.label) / 2 + _GAP_BETWEEN_WORDS
    return abs(middle - word.at.real) >= least
