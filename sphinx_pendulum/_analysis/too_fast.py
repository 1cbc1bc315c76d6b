"""Warns of a motion that oscillates faster than a screen can show."""

from __future__ import annotations

import math
from typing import Any

from sphinx_pendulum._errors import Problem, roughly
from sphinx_pendulum._model.result import Result

_FASTEST_SHOWN = 10
"""A screen shows up to this many cycles a second faithfully, with six frames for each."""


def swinging(typical_frequency: float, duration: float) -> float:
    """Returns the angular frequency, or 0 for a run of under two swings, such as a short flight."""
    return typical_frequency if typical_frequency * duration > 2 * math.tau else 0


def too_fast(result: Result[Any], angular_frequency: float) -> list[Problem]:
    """Returns a warning if a swing of that frequency is too fast at the figure's speed.

    The keyframes follow any motion, but a screen's 60 frames a second do not.
    """
    view = result.view
    hertz = angular_frequency / math.tau
    shown_hertz = hertz * result.speed
    if shown_hertz <= _FASTEST_SHOWN or view.still:
        return []
    # The suggestion shows twenty swings, at two a second.
    duration = f"{roughly(20 / hertz, 1)} {result.units.time}".strip()
    remedy = f"Use :speed: {2 / hertz:.1g}, with a duration of about {duration}."
    text = (
        f"at speed {result.speed:g} this motion swings {shown_hertz:.3g} times a second,"
        f" too fast for a screen to show truly. {remedy}"
    )
    return [Problem(text, kind="accuracy")]
