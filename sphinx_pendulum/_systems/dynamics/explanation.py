"""What is said about an author's system. All of it is measured on the run."""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._formulas.names import symbol
from sphinx_pendulum._formulas.tree import Name
from sphinx_pendulum._model.accuracy import is_bounded
from sphinx_pendulum._model.period import limit_cycle_period, period, period_of_rows
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.scales import typical_frequency
from sphinx_pendulum._model.summary import Remark, Summary
from sphinx_pendulum._model.too_fast import swinging, too_fast
from sphinx_pendulum._model.verdicts import chaos_verdict
from sphinx_pendulum._numerics.differences import derivative
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._systems.dynamics.checks import check_rods
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics
from sphinx_pendulum._systems.dynamics.physics.symmetries import Symmetries
from sphinx_pendulum._systems.dynamics.presets import PRESETS
from sphinx_pendulum._systems.dynamics.warnings import law_warnings
from sphinx_pendulum._text.numbers import Value, quantity, value
from sphinx_pendulum._text.phrases import Phrase


def summary(result: Result[Setup]) -> Summary:
    setup, preset, physics = result.setup, result.spec.preset, Physics(result.setup)
    law, symmetries, run = setup.law, Symmetries(physics), result.moving
    check_rods(result, physics)
    assert result.spec.model.shown
    rows = result.spec.model.shown(run.times, run.states)
    values, repeats = _period(result, rows)
    verdict = [] if repeats else _verdict(result)
    is_chaotic = bool(verdict) and verdict[0].key.endswith("chaotic")
    cyclic = [*map(symbol, symmetries.cyclic)]
    conserved = Phrase("dynamics.conserved", count=len(cyclic), names=", ".join(cyclic))
    for name in symmetries.cyclic:
        values[f"p_{name}"] = value(float(physics.at_start.derived(f"momentum {name}")), "", 4)
    for name in law.state:
        unit, start = result.variables[name].unit, setup.parameters[name]
        values[name] = Value(start, quantity(start * unit.per_si, unit.text))
    duration = result.span(result.times[-1])
    description = Phrase(
        "dynamics.alt", names=", ".join(map(symbol, law.points)), duration=duration
    )
    description = description if law.points else Phrase("dynamics.curve-alt", duration=duration)
    if preset in PRESETS:
        description = Phrase.joined(". ", Phrase(f"dynamics.{preset}"), description)
    is_still = not (np.ptp(rows, axis=1) > 1e-12 * np.abs(rows).max()).any()
    note = f"dynamics.{preset}.note" if preset in PRESETS else f"dynamics.way-{law.way}"
    return Summary(
        note=[Phrase("nothing-moves" if is_still and law.coordinates else note)],
        description=description,
        findings=[
            Remark("pendulum.lyapunov", verdict),
            Remark("dynamics.conserved-title", [conserved] if cyclic else []),
        ],
        brief=[*repeats, *verdict[:1] * is_chaotic],
        on_motion=[Phrase("arrow.short")]
        if law.of_kind("arrow") or "velocity" in result.view.show
        else [],
        values=values,
        energy_scale=Phrase(
            "dynamics.energy-scale" if law.way == "equations" else "largest-energy"
        ),
        warnings=[
            *law_warnings(result, symmetries),
            *too_fast(
                result,
                swinging(typical_frequency(run.times, _moving_places(result)), run.times[-1]),
            ),
        ],
    )


def _moving_places(result: Result[Setup]) -> Array:
    law, count = result.setup.law, len(result.moving.times)
    names = [f"{point}.{axis}" for point in law.points for axis in "xyz"] or [*law.coordinates]
    return np.array([result[name][:count] for name in names or ["t"]])


def _period(result: Result[Setup], rows: Array) -> tuple[dict[str, Value], list[Phrase]]:
    law, model, run = result.setup.law, result.spec.model, result.moving
    key, found = "period", period(model, run)
    if not model.is_integrated:
        rows = np.vstack([rows, [derivative(run.times, row) for row in rows]])
        found = period_of_rows(run.times, rows)
    elif found and any(
        "t" in law.depends_on(Name(f"{name}.{axis}")) for name in law.points for axis in "xyz"
    ):
        key = "dynamics.coordinates-repeat"
    elif not found:
        key, found = "dynamics.settles", limit_cycle_period(model, run)
    if not found:
        return {}, []
    values = {} if "period" in law.parameters else {"period": value(found, result.units.time, 4)}
    return values, [Phrase(key, period=result.span(found, 4))]


def _verdict(result: Result[Setup]) -> list[Phrase]:
    """Whether the motion is chaotic. For a periodic drive, the core says that."""
    model = result.spec.model
    if "lyapunov" not in result.run.facts or model.stop or 0 < model.drive_period < math.inf:
        return []
    return chaos_verdict(result) if is_bounded(model, result.times, result.run.states) else []
