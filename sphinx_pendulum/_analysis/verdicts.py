"""Puts into words whether a motion is chaotic, and what a driven one settles into."""

from __future__ import annotations

from typing import Any

from sphinx_pendulum._analysis.energy_flows import energy_flows, friction_feeds_energy
from sphinx_pendulum._analysis.neighbours import LastingChaos
from sphinx_pendulum._analysis.settling import Settling
from sphinx_pendulum._analysis.too_fast import swinging
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._numerics.sensitivity import verdict
from sphinx_pendulum._simulation.scales import starts_in_equilibrium
from sphinx_pendulum._text.numbers import quantity
from sphinx_pendulum._text.phrases import Phrase


def chaos_verdict(result: Result[Any], is_integrable: bool = False) -> list[Phrase]:
    """Returns a sentence on whether the motion is chaotic, and one on how that was found.

    There are none for a run that was not examined, that stays at rest, or whose exponent means
    nothing. ``is_integrable`` says that the law itself rules chaos out.
    """
    model = result.model
    duration = result.duration
    lyapunov = result.run.lyapunov
    frequency = model.chaos.typical_frequency
    if not lyapunov or not frequency or starts_in_equilibrium(model, duration):
        return []
    lasting_chaos = result.studies.get(LastingChaos)
    kind: str
    if _only_loses_energy(result):
        kind = "fading"
    elif lasting_chaos:
        kind = "chaotic" if lasting_chaos.is_chaotic else "undecided"
    elif is_integrable:
        kind = "integrable"
    else:
        kind = verdict(lyapunov, duration, frequency)
    if kind != "chaotic" and model.law.unknown_scales and not swinging(frequency, duration):
        # A nudge is measured against the ranges of the run, and those need a few swings.
        return []
    rate = quantity(lyapunov.exponent, model.units.rate, 2)
    time = result.span(duration)
    key = "no-chaos-seen" if kind == "regular" else kind
    return [
        Phrase(f"pendulum.verdict-{key}", rate=rate, time=time),
        Phrase("pendulum.lyapunov-method", time=time),
    ]


def _only_loses_energy(result: Result[Any]) -> bool:
    """Returns whether friction drains the motion, and nothing ever feeds it."""
    if result.model.drive_period or energy_flows(result) != ["dissipated"]:
        return False
    return not friction_feeds_energy(result)


def settling_verdict(result: Result[Any]) -> list[Phrase]:
    """Returns a sentence on what a driven motion settles into, and one on how that was found.

    There are none if it never moves, or if finding out would have taken too long.
    """
    settled = result.studies.get(Settling)
    if not settled or not settled.has_moved:
        return []
    if settled.repeats_every:
        outcome = Phrase("driven.repeats", count=settled.repeats_every)
    elif settled.is_at_rest:
        outcome = Phrase("driven.rests")
    elif settled.is_chaotic and settled.lyapunov_exponent:
        rate = quantity(settled.lyapunov_exponent, result.units.rate, 2)
        outcome = Phrase("pendulum.verdict-chaotic", rate=rate)
    else:
        outcome = Phrase("driven.unsettled")
    return [outcome, Phrase("driven.method", count=settled.periods, periods=settled.periods)]
