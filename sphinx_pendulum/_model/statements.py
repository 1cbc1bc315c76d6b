"""Findings and warnings that several systems share."""

from __future__ import annotations

import math
from typing import Any

from sphinx_pendulum._errors import AccuracyWarning, FigureWarning, roughly
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.simulate import starts_in_equilibrium
from sphinx_pendulum._numerics.sensitivity import verdict
from sphinx_pendulum._text.numbers import quantity
from sphinx_pendulum._text.phrases import Phrase

_FASTEST_SHOWN = 10
"""In hertz: six frames for each cycle."""
_SLOWEST = 0.001
"""That the option speed allows."""


def chaos_verdict(result: Result[Any], is_integrable: bool = False) -> list[Phrase]:
    """The verdict, then how its exponent was found. Nothing for a system that stays at rest."""
    model, duration = result.spec.model, result.spec.timing.duration
    if starts_in_equilibrium(model, duration):
        return []
    kind = "integrable" if is_integrable else verdict(result.facts, duration, model.pace)
    if "dissipated" in result.variables and result["dissipated"].any() and not model.drive_period:
        kind = "fading"
    rate, time = (
        quantity(result.facts["lyapunov"], model.units.rate, 2),
        result.span(duration),
    )
    key = "no-chaos-seen" if kind == "regular" else kind
    return [
        Phrase(f"pendulum.verdict-{key}", rate=rate, time=time),
        Phrase("pendulum.lyapunov-method", time=time),
    ]


def settling_verdict(result: Result[Any]) -> list[Phrase]:
    """For a driven system: the verdict, then how it was found. Nothing if that took too long."""
    facts = result.facts
    if "settling_periods" not in facts:
        return []
    if count := round(facts["repeats_every"]):
        said = Phrase("driven.repeats", count=count)
    elif facts["is_chaotic"]:
        said = Phrase(
            "pendulum.verdict-chaotic",
            rate=quantity(facts["settled_lyapunov"], result.units.rate, 2),
        )
    else:
        said = Phrase("driven.unsettled")
    return [said, Phrase("driven.method", periods=round(facts["settling_periods"]))]


def swinging(typical: float, duration: float) -> float:
    """A frequency from speeds over distances, or 0: a short flight has one too, but no swings."""
    return typical if typical * duration > 2 * math.tau else 0


def too_fast(result: Result[Any], angular_frequency: float) -> list[FigureWarning]:
    """The keyframes follow any motion, but a screen's 60 frames a second do not."""
    hertz, view = angular_frequency / math.tau, result.view
    if hertz * view.speed <= _FASTEST_SHOWN or view.still:
        return []
    speed, duration = (
        f"{max(2 / hertz, _SLOWEST):.1g}",
        f"{roughly(max(20 / hertz, 0.01), 1)} {result.units.time}".strip(),
    )
    remedy = f"Use :speed: {speed}, with a duration of about {duration}."
    if hertz * _SLOWEST > _FASTEST_SHOWN:
        remedy = "No speed is slow enough, so show single instants with :still:."
    return [
        AccuracyWarning(
            f"at speed {view.speed:g} this motion swings {hertz * view.speed:.3g} times a second,"
            f" too fast for a screen to show truly. {remedy}"
        )
    ]
