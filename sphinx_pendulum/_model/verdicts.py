"""Puts into words whether a motion is chaotic, and what a driven one settles into."""

from __future__ import annotations

from typing import Any

from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.simulate import starts_in_equilibrium
from sphinx_pendulum._numerics.sensitivity import verdict
from sphinx_pendulum._text.numbers import quantity
from sphinx_pendulum._text.phrases import Phrase


def chaos_verdict(result: Result[Any], is_integrable: bool = False) -> list[Phrase]:
    """The verdict, then how its exponent was found. Nothing for a system that stays at rest."""
    model, duration = result.spec.model, result.spec.timing.duration
    if starts_in_equilibrium(model, duration):
        return []
    kind = "integrable" if is_integrable else verdict(result.facts, duration, model.pace)
    if "dissipated" in result.variables and result["dissipated"].any() and not model.drive_period:
        kind = "fading"
    rate = quantity(result.facts["lyapunov"], model.units.rate, 2)
    time = result.span(duration)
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
