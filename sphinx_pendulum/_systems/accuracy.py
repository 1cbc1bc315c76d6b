"""What every figure says about how far it can be trusted."""

from __future__ import annotations

from typing import Any

from sphinx_pendulum._errors import AccuracyCaution, Caution
from sphinx_pendulum._systems.system import Case
from sphinx_pendulum._text.catalog import Voice
from sphinx_pendulum._text.numbers import number, quantity
from sphinx_pendulum._text.prose import Paragraph, sentences

WARN_ABOVE = 1e-4
_VISIBLY_WRONG = 1e-2


def visibly_wrong(case: Case[Any]) -> bool:
    """Then the picture shows the integrator, and notes about the physics would mislead."""
    return case.run.energy_drift > _VISIBLY_WRONG


def accuracy(case: Case[Any], say: Voice, *, scale: str, balance: bool, apart: str) -> Paragraph:
    """``balance`` is for runs whose energy is meant to change; ``apart`` defines parting."""
    run, timing = case.run, case.timing
    if run.reliable_until is None:
        reliable = say("accuracy.whole-run", time=quantity(timing.duration, "s"))
    else:
        time = quantity(run.reliable_until, "s", 3, down=True)
        reliable = say("accuracy.until", time=time, apart=apart)
    drift_key = "accuracy.balance" if balance else "accuracy.drift"
    drift = say(drift_key, drift=number(run.energy_drift, 2), scale=scale)
    method = ""
    if timing.integrator != "auto":
        method = say(f"accuracy.{timing.integrator}", step=quantity(1000 * timing.step, "ms"))
    return Paragraph(sentences(method, reliable, drift), say("accuracy"))


def cautions(case: Case[Any]) -> list[Caution]:
    if case.timing.integrator != "auto" or case.run.energy_drift <= WARN_ABOVE:
        return []
    return [
        AccuracyCaution(
            f"the energy drifts by {case.run.energy_drift:.2g} of its scale, which is more than"
            f" {WARN_ABOVE:g}. Use a shorter duration or a less extreme setup."
        )
    ]
