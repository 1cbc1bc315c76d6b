"""What every explanation has: a title, and how far the run can be trusted."""

from __future__ import annotations

import math
from collections.abc import Container, Sequence
from typing import Any

from sphinx_pendulum._errors import AccuracyCaution, Caution, roughly
from sphinx_pendulum._systems.system import Account, Case
from sphinx_pendulum._text.catalog import Voice
from sphinx_pendulum._text.numbers import number, quantity
from sphinx_pendulum._text.prose import Paragraph, sentences

WARN_ABOVE = 1e-4
_VISIBLY_WRONG = 1e-2
_FASTEST_SHOWN = 10
"""In hertz: six frames for each cycle."""


def visibly_wrong(case: Case[Any]) -> bool:
    """Then the picture shows the integrator, and notes about the physics would mislead."""
    return case.run.energy_drift > _VISIBLY_WRONG


def account(
    case: Case[Any],
    say: Voice,
    *,
    title: str,
    note: str,
    setup: Sequence[str],
    findings: Sequence[Paragraph] = (),
    finding_in_brief: str = "",
    scale: str,
    balance: bool,
    apart: str,
) -> Account:
    """Adds the accuracy. ``balance`` is for runs whose energy is meant to change.

    ``scale`` names what drift is relative to, and ``apart`` when two runs have parted.
    """
    run, timing = case.run, case.timing
    drift = number(run.energy_drift, 2)
    if run.reliable_until is None:
        time = quantity(timing.duration, "s")
        reliable = say("accuracy.whole-run", time=time)
        brief = say("accuracy.brief-whole-run", drift=drift)
    else:
        time = quantity(run.reliable_until, "s", 3, down=True)
        reliable = say("accuracy.until", time=time, apart=apart)
        brief = say("accuracy.brief-until", time=time, drift=drift)
    method = _fixed_method(case, say)
    drifts = say("accuracy.balance" if balance else "accuracy.drift", drift=drift, scale=scale)
    if visibly_wrong(case):
        note, findings, finding_in_brief = say("accuracy.artefact"), (), ""
    return Account(
        title,
        note,
        setup,
        findings,
        accuracy=sentences(method, reliable, drifts),
        in_brief=sentences(finding_in_brief, method, brief),
        terms=say("accuracy.terms", apart=apart, scale=scale),
    )


def how_integrated(case: Case[Any], say: Voice, method: str = "") -> list[Paragraph]:
    """For the full explanation. ``method`` describes an ``auto`` other than the usual."""
    method = _fixed_method(case, say) or method or say("method.auto")
    return [
        Paragraph(sentences(say("method.steps"), method), say("method")),
        Paragraph(say("method.trust"), say("method.trust-title")),
    ]


def _fixed_method(case: Case[Any], say: Voice) -> str:
    timing = case.timing
    if timing.integrator == "auto":
        return ""
    return say(f"accuracy.{timing.integrator}", step=quantity(1000 * timing.step, "ms"))


def title(case: Case[Any], say: Voice, topic: str, shipped: Container[str]) -> str:
    if case.preset and case.preset in shipped:
        return say(f"{topic}.{case.preset}")
    return case.preset or say(f"{topic}.custom")


def titled(say: Voice, *keys: str) -> list[Paragraph]:
    """Messages that come with a ``-title``."""
    return [Paragraph(say(key), say(f"{key}-title")) for key in keys]


def cautions(case: Case[Any]) -> list[Caution]:
    if case.timing.integrator != "auto" or case.run.energy_drift <= WARN_ABOVE:
        return []
    return [
        AccuracyCaution(
            f"the energy drifts by {case.run.energy_drift:.2g} of its scale, which is more than"
            f" {WARN_ABOVE:g}. Use a shorter duration or a less extreme setup."
        )
    ]


def too_fast(case: Case[Any], angular_frequency: float) -> list[Caution]:
    """The keyframes follow any motion, but a screen's 60 frames a second do not."""
    hertz, view = angular_frequency / math.tau, case.view
    if hertz * view.speed <= _FASTEST_SHOWN or view.still:
        return []
    return [
        AccuracyCaution(
            f"at speed {view.speed:g} this motion swings {hertz * view.speed:.3g} times a second,"
            f" too fast for a screen to show truly. Use :speed: {2 / hertz:.1g}, with a duration"
            f" of about {roughly(20 / hertz, 1)} s."
        )
    ]
