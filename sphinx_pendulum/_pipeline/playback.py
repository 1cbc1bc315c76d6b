"""Tells the reader how much faster or slower than life a figure plays."""

from __future__ import annotations

import math
from typing import Any

from sphinx_pendulum._model.result import Result
from sphinx_pendulum._text.numbers import number
from sphinx_pendulum._text.phrases import Phrase
from sphinx_pendulum._units.parser import known_unit

_NEAR_LIFE = 10
"""A figure that plays up to this many times faster or slower than life need not stress that."""


def playback_sentence(result: Result[Any]) -> Phrase | None:
    """Returns the sentence on the figure's pace, or None for a still and for real time."""
    if result.view.still:
        return None
    time = result.span(result.speed, 3)
    ratio = _ratio_to_life(result)
    if ratio is None:
        return None if result.speed == 1 else Phrase("playback.second", time=time)
    if math.isclose(ratio, 1):
        return None
    return Phrase(f"playback.{_direction(ratio)}", factor=_factor(ratio), time=time)


def playback_in_brief(result: Result[Any]) -> Phrase | None:
    """Returns a few words for the progress line, if the figure plays far from real time."""
    ratio = _ratio_to_life(result)
    if ratio is None or not is_far_from_life(result):
        return None
    return Phrase(f"playback.{_direction(ratio)}-brief", factor=_factor(ratio))


def is_far_from_life(result: Result[Any]) -> bool:
    """Returns whether the figure is known to play many times faster or slower than life."""
    ratio = _ratio_to_life(result)
    return ratio is not None and not 1 / _NEAR_LIFE <= ratio <= _NEAR_LIFE


def _ratio_to_life(result: Result[Any]) -> float | None:
    """Returns the seconds of the motion that one second shows, or None if its unit is not known."""
    time = result.units.time_dimension
    return result.speed * known_unit(time.unit).factor if time.has_known_unit else None


def _direction(ratio: float) -> str:
    return "faster" if ratio > 1 else "slower"


def _factor(ratio: float) -> str:
    """Returns the factor above 1, with a power of ten where its zeros would be hard to count."""
    return number(max(ratio, 1 / ratio), 3, most_plain_power=4)
