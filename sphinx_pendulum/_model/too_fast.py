"""Warns of a motion that swings faster than a screen can show."""

from __future__ import annotations

import math
from typing import Any

from sphinx_pendulum._errors import AccuracyWarning, FigureWarning, roughly
from sphinx_pendulum._model.result import Result

_FASTEST_SHOWN = 10
"""In hertz: six frames for each cycle."""


_SLOWEST = 0.001
"""The lowest value of the option speed."""


def swinging(typical: float, duration: float) -> float:
    """The ``typical`` frequency, or 0 for a run of under two swings, such as a short flight."""
    return typical if typical * duration > 2 * math.tau else 0


def too_fast(result: Result[Any], angular_frequency: float) -> list[FigureWarning]:
    """The keyframes follow any motion, but a screen's 60 frames a second do not."""
    hertz, view = angular_frequency / math.tau, result.view
    if hertz * view.speed <= _FASTEST_SHOWN or view.still:
        return []
    speed = f"{max(2 / hertz, _SLOWEST):.1g}"
    duration = f"{roughly(max(20 / hertz, 0.01), 1)} {result.units.time}".strip()
    remedy = f"Use :speed: {speed}, with a duration of about {duration}."
    if hertz * _SLOWEST > _FASTEST_SHOWN:
        remedy = "No speed is slow enough, so show single instants with :still:."
    return [
        AccuracyWarning(
            f"at speed {view.speed:g} this motion swings {hertz * view.speed:.3g} times a second,"
            f" too fast for a screen to show truly. {remedy}"
        )
    ]
