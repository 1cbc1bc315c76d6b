"""Describes the forces and the events of a run, for the core to put into words."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

import numpy as np

from sphinx_pendulum._analysis.force_report.records import Case, Contacts, Meaning, Quantity, listed
from sphinx_pendulum._analysis.force_report.report import with_report
from sphinx_pendulum._formulas.tree import spelled
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Summary
from sphinx_pendulum._systems.dynamics.language.constraints import (
    Constraint,
    Friction,
    multipliers_of,
)
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics
from sphinx_pendulum._text.phrases import Phrase

_MOST_COORDINATES_NAMED = 3


def with_forces(summary: Summary, result: Result[Setup], physics: Physics) -> Summary:
    """Returns the summary with the sentences on the run's forces and events."""
    variables = result.variables
    kinds = {statement.name: "friction" for statement in physics.law.statements_of(Friction)}
    for constraint in physics.law.statements_of(Constraint):
        kinds[constraint.name] = "normal-force" if constraint.is_one_sided else "reaction"
    kinds |= dict.fromkeys(_strings(result), "tension")
    contacts = _contacts(result, physics)
    multipliers = {}
    for row, name in enumerate(physics.law.multipliers):
        quantity = Quantity.of(variables[name], kind=kinds[name])
        is_shared = cast(Contacts, contacts).history.is_shared[row]
        held = np.pad(is_shared, (0, len(result.times) - len(is_shared)), "edge")
        multipliers[name] = replace(quantity, is_shared=held)
    accelerations = [
        Quantity.of(variables[spelled(name)])
        for name in physics.way.highest_derivatives
        if name.primes == 2
    ]
    case = Case(
        result=result,
        contacts=contacts,
        accelerations=accelerations if len(accelerations) == len(physics.law.coordinates) else [],
        multipliers=multipliers,
    )
    summary = with_report(summary, case)
    return _with_undrawn(summary, result, multipliers) if result.view.shows_forces else summary


def _with_undrawn(
    summary: Summary, result: Result[Setup], multipliers: Mapping[str, Quantity]
) -> Summary:
    """Returns the summary with a sentence and advice on the multipliers that have no arrow."""
    drawn = {force.name for body in result.free_bodies for force in body.forces}
    missing = [name for name, each in multipliers.items() if name not in drawn and each.size]
    if not missing:
        return summary
    symbols = listed([multipliers[name].symbol for name in missing])
    advice = [
        statement.line.advice(
            f"{statement.name} gets no arrow of its own, since it is not plain where and how it"
            " acts. Write it with the place of a part, as in bob.x, or add on=PART and at=PLACE."
        )
        for statement in multipliers_of(result.setup.law)
        if statement.name in missing
    ]
    return replace(
        summary,
        brief=[*summary.brief, Phrase("arrow.not-drawn", count=len(missing), forces=symbols)],
        warnings=[*summary.warnings, *advice],
    )


def _strings(result: Result[Setup]) -> set[str]:
    """Returns the names of the multipliers that are the tension of a drawn string."""
    forces = (force for body in result.free_bodies for force in body.forces)
    return {force.name for force in forces if force.kind == "string"}


def _contacts(result: Result[Setup], physics: Physics) -> Contacts | None:
    if not physics.constrained:
        return None
    motion = physics.constrained.motion
    variables = result.variables
    coordinates = list(physics.law.coordinates)
    place = [Quantity.of(variables[name]) for name in coordinates[:_MOST_COORDINATES_NAMED]]
    strings = _strings(result)
    meanings = {}
    for name in (row.name for row in motion.law.rows):
        # A sign that sticks has no variable.
        variable = variables[name] if name in physics.law.multipliers else None
        meanings[name] = Meaning(
            kind="string" if name in strings else "constraint",
            symbol=variable.symbol if variable else name,
            unit=variable.unit if variable else None,
            place=place if len(place) == len(coordinates) else (),
        )
    history = physics.at(result.moving.times, result.moving.states).history
    return Contacts(motion=motion, history=history, meanings=meanings)
