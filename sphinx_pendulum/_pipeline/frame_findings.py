"""Gives the sentences and the values on a figure's frames of reference and centre of mass."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.force_report.records import listed
from sphinx_pendulum._annotation.forces import force_unit
from sphinx_pendulum._annotation.frame_vectors import (
    INERTIAL_INDICES,
    bodies_in_frame,
    inertial_symbol,
)
from sphinx_pendulum._annotation.frames import Frame, frames_of, name_of
from sphinx_pendulum._annotation.kinematics import centre_of_mass, with_mass
from sphinx_pendulum._drawing.drawing import Drawing
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._model.forces import FreeBody
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.style_and_range import look_of
from sphinx_pendulum._model.summary import Summary
from sphinx_pendulum._options.frames import CENTER_OF_MASS, CENTRE_OF_MASS
from sphinx_pendulum._text.numbers import Value, value
from sphinx_pendulum._text.phrases import Phrase, Words

_MOST_NAMED = 4
_DIGITS = 3


def with_frame_findings(summary: Summary, result: Result[Any]) -> Summary:
    """Returns the summary with the sentences and values of ``frame`` and the centre of mass."""
    drawing = result.spec.system.draw(result, [result])
    frames = frames_of(result, drawing) if result.view.frame else []
    is_marked = CENTRE_OF_MASS in result.view.aids
    if any(frame.request.kind != "lab" for frame in frames):
        summary = _with_frames(result, drawing, frames, summary)
    if is_marked or any(frame.request.kind == CENTRE_OF_MASS for frame in frames):
        summary = _with_centre(result, drawing, is_marked, summary)
    return summary


def _with_frames(
    result: Result[Any], drawing: Drawing, frames: Sequence[Frame], summary: Summary
) -> Summary:
    """Returns the summary with what the panels show, and how to read them."""
    views = [Phrase(f"frame.from-{frame.request.kind}", subject=frame.subject) for frame in frames]
    opening = Phrase("frame.panels", count=len(frames), views=listed(views))
    on_plots = Phrase("frame.lab-plots") if result.view.plots else None
    on_brief = Phrase("frame.lab-text") if summary.brief else None
    turning = [frame for frame in frames if frame.request.kind == "turning"]
    sentences = [Phrase("frame.reading")]
    if turning:
        sentences.append(Phrase("frame.sense"))
    if any(isinstance(mark, Arrow) and mark.is_authored for mark in drawing.marks):
        sentences.append(Phrase("frame.own-arrows"))
    elif "velocity" in result.view.show:
        sentences.append(Phrase("frame.velocities"))
    values = {}
    if turning:
        values["frame-rate"] = value(turning[0].motion.rate, result.units.frequency, _DIGITS)
    if result.view.shows_forces:
        seen = [bodies_in_frame(result, drawing, frame.motion) for frame in frames]
        sentences += _on_inertial_forces(result, frames, seen)
        values |= _starting_forces(result, seen)
    return replace(
        summary,
        note=[*summary.note, opening, on_plots, on_brief],
        on_motion=[*summary.on_motion, *sentences],
        values={**values, **summary.values},
    )


def _on_inertial_forces(
    result: Result[Any], frames: Sequence[Frame], seen: Sequence[Sequence[FreeBody]]
) -> list[Phrase]:
    """Returns the sentences on the inertial forces that are drawn. ``seen`` has each frame's."""
    wanted = [name.lower() for name in result.view.free_body]
    bodies = [
        body
        for bodies in seen
        for body in bodies
        if "forces" in result.view.show or body.name.lower() in wanted
    ]
    kinds = {force.kind for body in bodies for force in body.forces}
    meanings = []
    for kind in INERTIAL_INDICES:
        if kind in kinds:
            label = look_of([kind, "inertial"], result.view.style).label
            symbol = Phrase.authored(label) if label else inertial_symbol(kind)
            meanings.append(Phrase.joined("", symbol, " (", Phrase(f"force.{kind}"), ")"))
    if not meanings:
        return [Phrase("frame.no-inertial")] if all(frame.is_inertial for frame in frames) else []
    sentences = [Phrase("frame.inertial", count=len(meanings), forces=listed(meanings))]
    if all(body.is_complete for body in bodies):
        sentences.append(Phrase("frame.add-up"))
    return sentences


def _starting_forces(result: Result[Any], seen: Sequence[Sequence[FreeBody]]) -> dict[str, Value]:
    """Returns the size at the start of each inertial force that is the only one of its kind."""
    forces = [force for bodies in seen for body in bodies for force in body.forces]
    values = {}
    for kind in INERTIAL_INDICES:
        sizes = [float(force.magnitudes[0]) for force in forces if force.kind == kind]
        if len(sizes) == 1:
            values[f"{kind}-force"] = value(sizes[0], force_unit(result), _DIGITS)
    return values


def _with_centre(
    result: Result[Any], drawing: Drawing, is_marked: bool, summary: Summary
) -> Summary:
    """Returns the summary with whose centre of mass it is, and whether that moves uniformly."""
    option = "show" if is_marked else "frame"
    particles = with_mass(drawing, option)
    parts: Words = Phrase("frame.all-masses", number=len(particles))
    if len(particles) <= _MOST_NAMED:
        parts = listed([name_of(particle, result) for particle in particles])
    whose = Phrase("frame.centre-of", parts=parts)
    if is_marked:
        label = look_of([CENTRE_OF_MASS, CENTER_OF_MASS], result.view.style).label
        symbol = Phrase.authored(label) if label else Phrase("frame.centre-label")
        whose = Phrase("frame.centre-marked", symbol=symbol, parts=parts)

    centre = centre_of_mass(result, drawing, option)
    amount = 0.0 if centre.is_at_rest else float(np.linalg.norm(centre.velocity[:, 0]))
    speed = value(amount, result.units.per_time(result.units.length), _DIGITS)
    brief = []
    if centre.is_at_rest:
        brief.append(Phrase("frame.centre-rests"))
    elif centre.is_uniform:
        brief.append(Phrase("frame.centre-uniform", speed=speed.text))
    return replace(
        summary,
        brief=[*summary.brief, *brief],
        on_motion=[*summary.on_motion, whose],
        values={"centre-of-mass-speed": speed, **summary.values},
    )
