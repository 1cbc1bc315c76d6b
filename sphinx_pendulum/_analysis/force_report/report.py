"""Adds the sentences and the values on forces, events and energy to a system's summary."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.force_report import arrows, events, friction, stages
from sphinx_pendulum._analysis.force_report.events import Told
from sphinx_pendulum._analysis.force_report.records import NOISE, Case, listed, value_in
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark, Summary
from sphinx_pendulum._text.numbers import Value
from sphinx_pendulum._text.phrases import Phrase, Words

_MOST_EVENTS_IN_BRIEF = 3
_MOST_EVENTS = 10
_MOST_LATER_STAGES = 3
_FLOWS = {
    "work": "balance.work",
    "lost_to_friction": "mechanism.lost_to_friction",
    "lost_to_collisions": "mechanism.lost_to_collisions",
    "lost_to_damping": "mechanism.lost_to_damping",
}
"""The message for each variable that adds up an energy."""


def with_report(summary: Summary, case: Case) -> Summary:
    """Returns the summary with all that is said of the run's forces."""
    result = case.result
    amounts = stages.Amounts(case)
    all_stages = stages.stages_of(case)
    grips = friction.grips_of(case.contacts) if case.contacts else {}
    verdicts, friction_values = friction.verdicts(case, grips)
    told = events.Narrator(case, grips).told()

    brief: list[Words | None] = [*verdicts]
    brief += [amounts.sentences(stage) for stage in all_stages[:1] if not stage.begin]
    ranges = amounts.ranges(all_stages)
    if len(ranges) == 1 and not told:
        brief += ranges
    brief += [each.words for each in told[:_MOST_EVENTS_IN_BRIEF]]
    if len(told) > _MOST_EVENTS_IN_BRIEF:
        brief.append(Phrase("event.more-follow"))
    brief.append(amounts.shared_load())
    is_drawn = result.view.shows_forces
    if is_drawn:
        brief += arrows.caveats(result)

    of_forces = [*map(amounts.sentences, _later_stages(all_stages)), *ranges]
    of_forces.append(stages.places_of_forces(case))
    balance, energy_values = _energy_balance(result) if case.contacts else ([], {})
    values = amounts.values() | friction_values | energy_values
    return replace(
        summary,
        brief=[*filter(None, brief), *summary.brief],
        ending=events.ending(case),
        findings=[
            Remark("report.forces", of_forces),
            Remark("report.events", _later_events(told)),
            Remark("report.energy", balance),
            *summary.findings,
        ],
        on_motion=[*(arrows.reading(result) if is_drawn else []), *summary.on_motion],
        # An author's parameter keeps its name, even if that is "tension".
        values={name: each for name, each in values.items() if name not in result.spec.numbers}
        | dict(summary.values),
    )


def steady_forces(result: Result[Any]) -> list[Phrase]:
    """Returns the sentences on a run without events, if any force in it is constant."""
    if result.run.changes:
        return []
    case = Case(result=result)
    amounts = stages.Amounts(case)
    steady = [stage for stage in stages.stages_of(case) if amounts.constant_forces(stage)]
    return [*filter(None, map(amounts.sentences, steady))]


def _later_stages(all_stages: list[stages.Stage]) -> list[stages.Stage]:
    """Returns a few stages after the first, of which no two begin with the same events."""
    by_opening: dict[object, stages.Stage] = {}
    for stage in all_stages:
        if stage.begin:
            by_opening.setdefault(stage.opening, stage)
    return list(by_opening.values())[:_MOST_LATER_STAGES]


def _later_events(told: list[Told]) -> list[Words]:
    sentences: list[Words] = [each.words for each in told[_MOST_EVENTS_IN_BRIEF:_MOST_EVENTS]]
    if len(told) > _MOST_EVENTS:
        sentences.append(Phrase("event.more-follow"))
    return sentences


def _energy_balance(result: Result[Any]) -> tuple[list[Phrase], dict[str, Value]]:
    """Returns the sentences on where the energy has gone by the end, and the losses as values."""
    variables = result.variables
    if not {"kinetic", "potential", "total"} <= variables.keys():
        return [], {}
    unit = variables.energy("total").unit
    names = ["kinetic", "potential", *(name for name in _FLOWS if name in variables)]
    energies = {name: variables.energy(name).values for name in names}
    noise = max(
        10 * NOISE * max(float(np.ptp(energy)) for energy in energies.values()),
        1e-10 * max(float(np.abs(energies[name]).max()) for name in ("kinetic", "potential")),
        1e-3 * result.model.error_scales.least_energy,
    )
    changes = {name: float(energy[-1] - energy[0]) for name, energy in energies.items()}
    changes = {name: change if abs(change) > noise else 0.0 for name, change in changes.items()}

    items = []
    for name, change in changes.items():
        text = value_in(abs(change), unit).text
        if change and name in ("kinetic", "potential"):
            items.append(Phrase(f"balance.{name}-{'up' if change > 0 else 'down'}", energy=text))
        elif change > 0:
            items.append(Phrase(_FLOWS[name], energy=text))
        elif change:
            items.append(
                Phrase("balance.work-out" if name == "work" else "balance.gain", energy=text)
            )
    values = {
        name.replace("_", "-"): value_in(change, unit)
        for name, change in changes.items()
        if name in _FLOWS
    }
    # A bare number would not read as an energy.
    sentences = [Phrase.joined("", listed(items), ".")] if items and unit.text else []
    return sentences, values
