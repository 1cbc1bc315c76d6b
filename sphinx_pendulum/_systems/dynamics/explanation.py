"""Writes the summary of a run: its description, its period and what else was measured on it."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import numpy as np

from sphinx_pendulum._analysis.period import limit_cycle_period, period, period_of_formulas
from sphinx_pendulum._analysis.too_fast import swinging, too_fast
from sphinx_pendulum._analysis.verdicts import chaos_verdict
from sphinx_pendulum._annotation.evaluation import RunValues, moving_formulas
from sphinx_pendulum._annotation.reading import annotation_parts
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._drawing.arrow_kinds import VELOCITY, symbols_sentence
from sphinx_pendulum._formulas.names import symbol
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.run import Run
from sphinx_pendulum._model.style_and_range import look_of
from sphinx_pendulum._model.summary import Remark, Summary
from sphinx_pendulum._numerics.noise import moving_components
from sphinx_pendulum._numerics.trajectory import Trajectory, smooth_pieces
from sphinx_pendulum._simulation.accuracy import is_bounded
from sphinx_pendulum._simulation.scales import typical_frequency
from sphinx_pendulum._systems.dynamics.checks import check_rods
from sphinx_pendulum._systems.dynamics.free_bodies import force_advice
from sphinx_pendulum._systems.dynamics.labels import point_name
from sphinx_pendulum._systems.dynamics.language.reader import DEFAULT_GRAVITY
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics
from sphinx_pendulum._systems.dynamics.physics.model import shown_rows
from sphinx_pendulum._systems.dynamics.physics.symmetries import Symmetries, symmetries_of
from sphinx_pendulum._systems.dynamics.presets import PRESETS
from sphinx_pendulum._systems.dynamics.symbolic.records import momentum_name
from sphinx_pendulum._systems.dynamics.warnings import law_warnings
from sphinx_pendulum._text.numbers import Value, quantity_in, value
from sphinx_pendulum._text.phrases import Phrase


def summary(result: Result[Setup]) -> Summary:
    """Returns what is said about a run. Raises ``SetupError`` if a rod changes its length in it."""
    physics = Physics.of(result)
    run = result.moving
    symmetries = symmetries_of(physics, (run.times, run.states))
    check_rods(result, physics)
    period_value, repetition = _period(result, physics)
    verdict = [] if repetition or symmetries.is_integrable else _verdict(result)
    is_chaotic = bool(verdict) and verdict[0].key.endswith("chaotic")
    has_arrows = (
        any(part.kind == "arrow" for part in annotation_parts(result.spec))
        or "velocity" in result.view.show
    )
    frequency = typical_frequency(run.times, _swinging_places(result))
    of_motion = Summary(
        note=[_note(result)],
        description=_description(result),
        findings=[
            Remark("pendulum.lyapunov", verdict),
            Remark("dynamics.conserved-title", _conservation(symmetries.cyclic)),
        ],
        brief=verdict[:1] if is_chaotic else repetition,
        on_motion=_about_arrows(result) if has_arrows else [],
        values=period_value | _starting_values(result, symmetries),
        states_period=True,
        energy_scale=Phrase(physics.way.energy_scale_message),
        warnings=[
            *law_warnings(result, symmetries),
            *force_advice(result),
            *too_fast(result, swinging(frequency, run.times[-1])),
        ],
    )
    if any(part.is_top for part in physics.law.parts):
        # Most laws have no top, and start sooner without this import.
        from sphinx_pendulum._systems.dynamics.top_sentences import with_tops

        of_motion = with_tops(of_motion, result, physics)
    if not (physics.constrained or result.view.shows_forces):
        return of_motion
    # Most laws have no forces to tell of, and start sooner without this import.
    from sphinx_pendulum._systems.dynamics.force_case import with_forces

    return with_forces(of_motion, result, physics)


def _description(result: Result[Setup]) -> Phrase:
    """Returns the text that stands for the picture."""
    law = result.setup.law
    points = law.points.values()
    duration = result.span(result.times[-1])
    if points:
        names = Phrase.joined(", ", *map(point_name, points))
        description = Phrase("dynamics.alt", names=names, duration=duration)
    elif law.annotation and not law.of_kind("curve"):
        description = _sketch_description(result)
    else:
        description = Phrase("dynamics.curve-alt", duration=duration)
    if result.spec.preset in PRESETS:
        return Phrase.joined(". ", Phrase(f"dynamics.{result.spec.preset}"), description)
    return description


def _sketch_description(result: Result[Setup]) -> Phrase:
    """Returns the text that stands for a picture of annotation alone."""
    texts = [text for part in annotation_parts(result.spec) for text in part.texts if text]
    if not texts:
        return Phrase("dynamics.sketch-alt")
    labels = Phrase.joined(", ", *map(Phrase.authored, dict.fromkeys(texts)))
    return Phrase("dynamics.sketch-labels-alt", labels=labels)


def _conservation(cyclic: list[str]) -> list[Phrase]:
    """Returns the sentence about the momenta of the cyclic coordinates, if there are any."""
    if not cyclic:
        return []
    return [Phrase("dynamics.conserved", count=len(cyclic), names=", ".join(map(symbol, cyclic)))]


def _starting_values(result: Result[Setup], symmetries: Symmetries) -> dict[str, Value]:
    """Returns the conserved momenta, the starting state and g, which the role can print."""
    physics = symmetries.physics
    values = {}
    gravity = result.setup.law.parameters.get("g")
    is_standard = gravity and gravity.line is DEFAULT_GRAVITY and not result.setup.has_units
    # Where the law uses g, it is a value already, like every option.
    if is_standard and not physics.way.uses_gravity:
        values["g"] = value(result.setup.parameters["g"], "m/s²")
    for name in symmetries.cyclic:
        momentum = float(physics.at_start.output(momentum_name(name)))
        values[f"p_{name}"] = value(momentum, "", 4)
    for name, start in zip(physics.way.state, physics.start, strict=True):
        unit = result.variables[name].unit
        values[name] = Value(start, quantity_in(start * unit.per_si, unit.text))
    return values


def _swinging_places(result: Result[Setup]) -> Array:
    """Returns the places over time, with a row of zeros for each that only rises or falls."""
    law = result.setup.law
    positions = [f"{point}.{axis}" for point in law.points for axis in "xyz"]
    names = positions or list(law.coordinates) or ["t"]
    rows = np.array([result[name][: len(result.moving.times)] for name in names], dtype=float)
    for row in rows:
        if _turning_points(row) < 2:
            row[:] = 0
    return rows


def _turning_points(samples: Array) -> int:
    """Returns how often a variable changes its direction, by more than rounding."""
    slopes = np.diff(samples)
    is_clear = (slopes != 0) & (np.abs(slopes) >= 1e-6 * np.abs(slopes).max(initial=0))
    return int(np.count_nonzero(np.diff(np.sign(slopes[is_clear]))))


def _about_arrows(result: Result[Setup]) -> list[Phrase]:
    """Returns the sentences on how to read the arrows. An author's own labels need no words."""
    kinds = [VELOCITY] if "velocity" in result.view.show else []
    sentences = symbols_sentence(kinds, partial(look_of, style=result.view.style))
    if kinds and len(result.setup.law.of_kind("mass", "body")) > 1:
        sentences.append(Phrase("arrow.indices"))
    return [*sentences, Phrase("arrow.lengths")]


def _note(result: Result[Setup]) -> Phrase | None:
    """Returns the sentence that says that nothing moves, or else the note of the preset."""
    model = result.model
    run = result.moving
    if model.is_integrated and not _is_driven_picture(result) and not _moves(model, run):
        has_tipped = result.run.reliable_until is not None
        return Phrase("dynamics.balanced" if has_tipped else "nothing-moves")
    preset = result.spec.preset
    return Phrase(f"dynamics.{preset}.note") if preset in PRESETS else None


def _moves(model: Model, run: Run) -> bool:
    """Returns whether an event happens, or any coordinate changes by more than rounding."""
    if not model.switching:
        return bool(moving_components(model.law, run.times, run.states).any())
    if any(event.kind == "when" for event in run.events):
        return True
    count = model.law.dimension
    return bool((np.ptp(run.states[:count], axis=1) > 1e-11 * model.law.sizes[:count]).any())


def _is_driven_picture(result: Result[Setup]) -> bool:
    """Returns whether anything that is drawn depends on the time itself, as on a turning hoop."""
    law = result.setup.law
    return any("t" in law.depends_on(*part.pose) for part in law.parts)


def _period(result: Result[Setup], physics: Physics) -> tuple[dict[str, Value], list[Phrase]]:
    """Returns the value ``period`` and the sentence about it. Either may be missing."""
    model = result.model
    run = result.moving
    if model.is_integrated:
        cycle = period(model, run) or limit_cycle_period(model, run)
    else:
        cycle = period_of_formulas(run.times, partial(_given_rows, result, physics))
    if not cycle:
        return {}, []
    values = {}
    if "period" not in physics.law.parameters:
        values["period"] = value(cycle.length, result.units.time, 4)
    message = cycle.message
    if model.switching and cycle.kind == "exact" and not _repeats_from_start(result, cycle.length):
        message = replace(cycle, kind="settled").message
    if model.is_integrated and _is_driven_picture(result):
        # The picture need not repeat with the coordinates, and only one sentence says so.
        message = "dynamics.coordinates-repeat" if cycle.kind == "exact" else ""
    if not message:
        return values, []
    return values, [Phrase(message, period=result.span(cycle.length, 4))]


def _repeats_from_start(result: Result[Setup], length: float) -> bool:
    """Returns whether the motion before the first event is a part of the cycle too."""
    run = result.moving
    time = min(run.times[smooth_pieces(run.times)[0]][-1], run.times[-1] - length) / 2
    rows = run.states[: result.model.law.dimension]
    first, later = np.transpose([np.interp([time, time + length], run.times, row) for row in rows])
    allowed = 0.01 * np.ptp(rows, axis=1) + 1e-6 * result.model.law.sizes[: len(rows)]
    return bool((np.abs(result.model.difference(later, first)) <= allowed).all())


def _given_rows(result: Result[Setup], physics: Physics, times: Array) -> Array:
    """Returns a row for all that moves in a figure without coordinates, at any times."""
    placeholder = np.zeros((1, len(times)))
    rows = list(shown_rows(physics, times, placeholder))
    if formulas := moving_formulas(result.spec):
        rising, order = np.unique(times, return_inverse=True)
        variables = result.variables_along(Trajectory(rising, np.zeros((1, len(rising)))))
        values = RunValues(result.spec, variables)
        rows += [values.of(tree)[order] for _, tree in formulas]
    return np.array(rows)


def _verdict(result: Result[Setup]) -> list[Phrase]:
    """Returns the sentences on whether the motion is chaotic, if it was tested for that."""
    model = result.model
    # For a periodic drive, the core gives the verdict.
    if not result.run.lyapunov or model.law.ending or model.repeating_drive_period:
        return []
    return chaos_verdict(result) if is_bounded(model, result.times, result.run.states) else []
