"""Collects what can be said of one run, for its explanation, the role and the JSON.

That is the system's own summary, together with what is found in the same way for every system: the
period, the normal modes, what a driven motion settles to, and the accuracy.
"""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

from sphinx_pendulum._analysis.modes import mode_frequencies
from sphinx_pendulum._analysis.period import period
from sphinx_pendulum._analysis.settling import Settling
from sphinx_pendulum._analysis.verdicts import settling_verdict
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._model.formula_units import unconverted_units
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import MOST_MODES_NAMED, Remark, Summary
from sphinx_pendulum._options.base_units import SI
from sphinx_pendulum._options.frames import CENTRE_OF_MASS
from sphinx_pendulum._simulation.accuracy import ENERGY_HOLDS_WITHIN, is_visibly_wrong
from sphinx_pendulum._text.numbers import Value, quantity, quantity_in, value
from sphinx_pendulum._text.phrases import Phrase


def summarise(result: Result[Any]) -> Summary:
    """Returns the system's summary of the run, completed by what all systems have in common."""
    system = result.spec.system
    of_system = system.summary(result) if system.summary else Summary()
    if "angular-momentum" in result.view.aids:
        from sphinx_pendulum._pipeline.angular_momentum import with_sentences

        of_system = with_sentences(of_system, result)
    setup_values = _setup_and_accuracy_values(result)
    basic_values = setup_values | _outcome_values(result)
    oscillation = _oscillation_summary(result, of_system)
    # An author's parameter keeps its name, even if that is "period" or "modes".
    parameter_values = {name: setup_values[name] for name in result.spec.parameters}

    brief = [*of_system.brief, *oscillation.brief]
    if result.run.stop_time:
        brief.append(of_system.ending or Phrase("stops", time=result.span(result.run.stop_time, 4)))
    verdict = [] if of_system.states_settling else settling_verdict(result)
    units = result.units
    unconverted = unconverted_units(result.variables) if units == SI else ()
    duration = result.span(result.duration)
    usual_description = Phrase("motion.alt", name=system.name, duration=duration)
    summary = replace(
        of_system,
        description=of_system.description or usual_description,
        findings=[*oscillation.findings, *of_system.findings, Remark("pendulum.lyapunov", verdict)],
        brief=[*brief, *verdict[:1]],
        values={**basic_values, **oscillation.values, **parameter_values, **of_system.values},
        warnings=[
            *_drift_warnings(result),
            *of_system.warnings,
            *_aliasing_warnings(result),
            *unconverted,
            *_define_advice(result),
        ],
    )
    if is_visibly_wrong(result.energy_drift):
        # Whatever was found describes the integrator's error rather than the physics.
        summary = replace(summary, note=[Phrase("accuracy.artefact")], findings=(), brief=())
    return _with_optional_parts(summary, result)


def _with_optional_parts(summary: Summary, result: Result[Any]) -> Summary:
    """Returns the summary with what is said of a cloud, frames, a skip, a response and data."""
    if result.view.cloud:
        from sphinx_pendulum._analysis.cloud.report import with_cloud

        summary = with_cloud(summary, result)
    if result.view.frame or CENTRE_OF_MASS in result.view.aids:
        from sphinx_pendulum._pipeline.frame_findings import with_frame_findings

        summary = with_frame_findings(summary, result)
    if result.spec.timing.skip:
        from sphinx_pendulum._pipeline.skipping import with_skip_said

        summary = with_skip_said(summary, result)
    if result.spec.has_response:
        from sphinx_pendulum._plots.response import with_response

        summary = with_response(summary, result)
    if result.measured:
        from sphinx_pendulum._data.comparison_report import with_data_findings

        summary = with_data_findings(summary, result)
    return summary


def _aliasing_warnings(result: Result[Any]) -> list[Problem]:
    """Returns a warning for each of the author's formulas that is too fast for the samples."""
    if not result.spec.has_formulas:
        return []
    from sphinx_pendulum._simulation.resampling import aliasing_warnings

    return aliasing_warnings(result)


def _define_advice(result: Result[Any]) -> list[Problem]:
    """Returns the advice on the dimensions in the option ``define``."""
    if not result.view.define:
        return []
    from sphinx_pendulum._advice.formulas import define_advice

    return [*dict.fromkeys(define_advice(result.spec))]


def _oscillation_summary(result: Result[Any], of_system: Summary) -> Summary:
    """Returns the period and the normal modes, with sentences on those that the system omits."""
    units = result.units
    values = {}
    brief = []
    sentences = []
    repetition = None if "period" in of_system.values else period(result.model, result.moving)
    if repetition:
        values["period"] = value(repetition.length, units.time, 3)
        if not of_system.states_period:
            brief.append(Phrase(repetition.message, period=result.span(repetition.length, 3)))
    modes = mode_frequencies(result.model)
    if modes:
        values["modes"] = value(modes, units.frequency, 4)
        if not of_system.states_modes:
            sentences.append(Phrase("modes", count=len(modes), modes=values["modes"].text))
        has_period = "period" in values or "period" in result.spec.numbers
        if of_system.is_small_swing and not has_period and 1 < len(modes) <= MOST_MODES_NAMED:
            periods = value([math.tau / mode for mode in modes], units.time, 3).text
            brief.append(Phrase("mode-periods", count=len(modes), periods=periods))
    return Summary(values=values, brief=brief, findings=[Remark("spring.properties", sentences)])


def _setup_and_accuracy_values(result: Result[Any]) -> dict[str, Value]:
    """Returns the duration, the accuracy and each number of the setup, by their names."""
    time = result.units.time
    duration = value(result.duration, time)
    until = result.run.reliable_until
    values = {"duration": duration}
    if result.energy_drift is not None:
        values["energy-drift"] = value(result.energy_drift, "", 2)
    reliable = f"≥\u00a0{duration.text}" if until is None else quantity(until, time, 3, down=True)
    values["reliable-until"] = Value(until, reliable)
    for name, (option, amount) in result.spec.numbers.items():
        dimension = option.dimension
        if name in result.spec.parameters and dimension:
            values[name] = Value(amount, quantity_in(dimension.to_bare(amount), dimension.unit))
        elif isinstance(amount, int | float | tuple):
            values[name] = value(amount, dimension.unit if dimension else "")
    return values


def _outcome_values(result: Result[Any]) -> dict[str, Value]:
    """Returns the Lyapunov exponent, the times of events and the length of a driven cycle."""
    values = {}
    settled = result.studies.get(Settling)
    if settled and settled.lyapunov_exponent is not None:
        values["lyapunov"] = value(settled.lyapunov_exponent, result.units.rate, 2)
    elif result.run.lyapunov:
        values["lyapunov"] = value(result.run.lyapunov.exponent, result.units.rate, 2)
    if result.run.stop_time:
        values["stop-time"] = value(result.run.stop_time, result.units.time, 4)
    if times := [float(event.time) for event in result.run.changes]:
        values["events"] = value(times, result.units.time, 4)
    if settled and settled.repeats_every:
        values["drive-periods"] = value(settled.repeats_every, "")
    if result.spec.has_potentials:
        from sphinx_pendulum._analysis.potentials.studies import potential_values

        values |= potential_values(result)
    return values


def _drift_warnings(result: Result[Any]) -> list[Problem]:
    """Returns a warning if the energy drifts although the integrator chose its own steps."""
    drift = result.energy_drift or 0
    if result.spec.timing.integrator != "auto" or drift <= ENERGY_HOLDS_WITHIN:
        return []
    remedy = "Use a shorter duration or a less extreme setup."
    if result.model.law.unknown_scales:
        remedy += " If the potential has a step, its force is missing: smooth it, as with tanh."
    return [
        Problem(
            f"the energy drifts by {drift:.2g} of its scale, which is more than"
            f" {ENERGY_HOLDS_WITHIN:g}. {remedy}",
            kind="accuracy",
        )
    ]
