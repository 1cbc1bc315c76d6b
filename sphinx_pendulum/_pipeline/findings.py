"""What is known of one run: the system's summary, and what the core measures for every system."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

from sphinx_pendulum._data.findings import data_record, with_data_findings
from sphinx_pendulum._errors import AccuracyWarning, FigureWarning
from sphinx_pendulum._model.accuracy import is_visibly_wrong
from sphinx_pendulum._model.modes import mode_frequencies
from sphinx_pendulum._model.period import period
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import MOST_MODES_NAMED, Remark, Summary
from sphinx_pendulum._model.verdicts import settling_verdict
from sphinx_pendulum._text.numbers import Value, quantity, value
from sphinx_pendulum._text.phrases import Phrase

WARN_ABOVE = 1e-4
"""A larger drift of the energy gives a warning."""


def summarise(result: Result[Any]) -> Summary:
    system, duration = result.spec.system, result.span(result.spec.timing.duration)
    own = system.summary(result) if system.summary else Summary()
    values = dict(plain := _plain_values(result))
    remarks, brief = list[Phrase | None](), [*own.brief]
    units = result.units
    if "period" not in own.values and (found := period(result.spec.model, result.moving)):
        values["period"] = value(found, units.time, 3)
        brief.append(Phrase("period", period=result.span(found, 3)))
    if modes := mode_frequencies(result.spec.model):
        values["modes"] = value(modes, units.frequency, 4)
        if not own.states_modes:
            remarks.append(Phrase("modes", count=len(modes), modes=values["modes"].text))
        if own.is_small_swing and "period" not in values and 1 < len(modes) <= MOST_MODES_NAMED:
            periods = value([math.tau / mode for mode in modes], units.time, 3).text
            brief.append(Phrase("mode-periods", periods=periods))
    if result.spec.end:
        brief.append(Phrase("stops", time=result.span(result.spec.end, 4)))
    verdict = [] if own.states_settling else settling_verdict(result)
    summary = replace(
        own,
        description=own.description or Phrase("motion.alt", name=system.name, duration=duration),
        findings=[
            Remark("spring.properties", remarks),
            *own.findings,
            Remark("pendulum.lyapunov", verdict),
        ],
        brief=[*brief, *verdict[:1]],
        values=values | {n: plain[n] for n in result.spec.parameters} | dict(own.values),
        warnings=[*_drift_warning(result), *own.warnings],
    )
    if is_visibly_wrong(result.energy_drift):
        summary = replace(summary, note=[Phrase("accuracy.artefact")], findings=(), brief=())
    return with_data_findings(result, summary)


def json_record(result: Result[Any], summary: Summary) -> dict[str, Any]:
    spec, timing = result.spec, result.spec.timing
    return {
        "system": spec.system.name,
        "setup": spec.system.setup_as_json(spec.setup),
        "preset": spec.preset,
        "duration": timing.duration,
        "integrator": timing.integrator,
        "step": None if timing.integrator == "auto" else timing.step,
        "energy_drift": result.energy_drift,
        "reliable_until": result.run.reliable_until,
        "values": {name: one.si for name, one in summary.values.items()},
        "facts": result.facts,
    } | data_record(result)


def _plain_values(result: Result[Any]) -> dict[str, Value]:
    time = result.units.time
    duration, until = value(result.spec.timing.duration, time), result.run.reliable_until
    found = {"duration": duration}
    if result.energy_drift is not None:
        found["energy-drift"] = value(result.energy_drift, "", 2)
    reliable = f"≥\u00a0{duration.text}" if until is None else quantity(until, time, 3, down=True)
    found["reliable-until"] = Value(until, reliable)
    for name, (option, amount) in result.spec.numbers.items():
        if isinstance(amount, int | float | tuple):
            found[name] = value(amount, option.dimension.unit if option.dimension else "")
        if name in result.spec.parameters and (dimension := option.dimension):
            found[name] = Value(amount, quantity(dimension.to_bare(amount), dimension.unit))
    if (exponent := result.facts.get("settled_lyapunov", result.facts.get("lyapunov"))) is not None:
        found["lyapunov"] = value(exponent, result.units.rate, 2)
    if result.spec.end:
        found["stop-time"] = value(result.spec.end, time, 4)
    if count := result.facts.get("repeats_every"):
        found["drive-periods"] = value(round(count), "")
    return found


def _drift_warning(result: Result[Any]) -> list[FigureWarning]:
    if result.spec.timing.integrator != "auto" or (result.energy_drift or 0) <= WARN_ABOVE:
        return []
    return [
        AccuracyWarning(
            f"the energy drifts by {result.energy_drift:.2g} of its scale, which is more than"
            f" {WARN_ABOVE:g}. Use a shorter duration or a less extreme setup."
        )
    ]
