"""Warns about a law that can be followed, but may not be the one that the author meant."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from sphinx_pendulum._annotation.reading import annotation_parts, annotation_warnings
from sphinx_pendulum._body.lines import Line
from sphinx_pendulum._body.parameters import Formula, degrees_warnings
from sphinx_pendulum._errors import Problem, quoted
from sphinx_pendulum._formulas.angles import angle_warnings
from sphinx_pendulum._formulas.names import WORD, canonical
from sphinx_pendulum._formulas.tree import (
    Call,
    Comparison,
    Name,
    Node,
    Number,
    Operation,
    names_in,
    terms,
    walk,
)
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._numerics.trajectory import jump_gaps
from sphinx_pendulum._options.body_values import is_usual
from sphinx_pendulum._systems.dynamics.advice import is_forgotten_mass, law_advice
from sphinx_pendulum._systems.dynamics.drawing.bodies import places_of
from sphinx_pendulum._systems.dynamics.language.statements import StopWhen, When
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.diagnosis import at_time
from sphinx_pendulum._systems.dynamics.physics.energies import energy_scale
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics
from sphinx_pendulum._systems.dynamics.physics.symmetries import Symmetries

_CROSSING_TOLERANCE = 1e-2
"""How far a mass may pass a floor or a wall, as a share of the size of its motion."""
_DRIFT_AT_A_CORNER = 1e-6
"""A larger drift of the energy tells that a body was forced round a corner of its constraint."""


def law_warnings(result: Result[Setup], symmetries: Symmetries) -> list[Problem]:
    """Returns all warnings and advice about the body of a run."""
    setup = result.setup
    drawn = [formula for part in annotation_parts(result.spec) for formula in part.formulas]
    formulas = [*setup.law.formulas, *setup.formulas.values(), *drawn]
    used = setup.law.used_by(*(formula.tree for formula in formulas)) | _shown_names(result)
    return [
        *_angles_in_degrees(setup, symmetries.angles, drawn),
        *annotation_warnings(result.spec),
        *_units_in_formulas([*setup.law.formulas, *drawn]),
        *_unused_laws(setup, used),
        *_unused_parameters(setup, used),
        *_crossings(result, symmetries.physics),
        *_unconserved_energy(result, symmetries.physics),
        *_idle_stop(result),
        *_idle_events(result),
        *_about_constraints(result, symmetries.physics),
        *setup.way.advice(),
        *law_advice(result.spec),
    ]


def _shown_names(result: Result[Setup]) -> set[str]:
    """Returns the names that the plots or ``define`` mention."""
    texts = [name for plot in result.view.plots for name in (*plot.lines, *plot.against)]
    defined = {used.name for _, tree in result.spec.formulas for used in names_in(tree)}
    return defined | {canonical(word) for text in texts for word in re.findall(WORD, text)}


def _angles_in_degrees(
    setup: Setup, angles: Collection[str], drawn: Sequence[Formula]
) -> Iterator[Problem]:
    """Yields warnings about bare numbers that are read as radians, but look like degrees."""
    law = setup.law
    formulas = [*law.formulas, *setup.formulas.values()]
    for formula in formulas:
        for problem in angle_warnings(formula.tree):
            yield formula.line.warning(problem.text)
    bodies = law.of_kind("body")
    for body in bodies:
        # Within a sine, the check takes the whole formula for an angle.
        for problem in angle_warnings(Call("sin", (body.turn,))):
            yield body.line.warning(problem.text)
    parameters = {name: setup.formulas[name] for name in law.parameters}
    starts = {name: setup.formulas[name] for name in angles}
    known_angles = [body.turn for body in bodies]
    known_angles += [start.tree for start in starts.values()]
    trees = [formula.tree for formula in (*formulas, *drawn)]
    yield from degrees_warnings(parameters, trees, known_angles)
    yield from degrees_warnings(starts, [], [Name(name) for name in angles])


def _units_in_formulas(formulas: Sequence[Formula]) -> Iterator[Problem]:
    """Yields warnings about ``y < 1 m`` and the like, where m is a mass and ``1 m`` a product."""
    for formula in formulas:
        for node in walk(formula.tree):
            match node:
                case Comparison(_, operands) | Operation(("+" | "-", *_), operands):
                    like_terms = [term for operand in operands for term in terms(operand)]
                    yield from _units_among_terms(like_terms, formula.line)


def _units_among_terms(like_terms: Collection[Node], line: Line) -> Iterator[Problem]:
    """Yields a warning for a term such as ``1 m`` beside a name that usually has that unit."""
    names = [term.name for term in like_terms if isinstance(term, Name) and not term.primes]
    # For bob.y, it is the y that tells the unit.
    names = [name.rpartition(".")[2] for name in names]
    for term in like_terms:
        match term:
            case Operation(("*",), (Number(), Name("m" | "g" as unit, primes=0))):
                typed = re.search(rf"[\d.]+ *{unit}\b", line.text)
                if typed and any(is_usual(name, unit) for name in names):
                    yield line.warning(
                        f"{quoted(typed[0])} is read as a product with the name {unit}, since"
                        ' a formula has no units. Give the bare number in SI, or write "*".'
                    )


def _unused_laws(setup: Setup, used: Collection[str]) -> Iterator[Problem]:
    """Yields warnings about lines such as ``L = T - V`` or ``F = -k x`` that nothing uses."""
    for name, formula in setup.law.named_formulas.items():
        role = setup.way.intended_role(name)
        if role and name not in used and not setup.law.reserved_name(role):
            yield formula.line.warning(
                f'{name} has no effect on the motion. Add the line "{role} = {name}" if it should,'
                " or else plot it or give it another name."
            )


def _unused_parameters(setup: Setup, used: Collection[str]) -> Iterator[Problem]:
    """Yields warnings about unused parameters that look like a mass, or that an option changes."""
    changed = {name for name, _ in setup.changes}
    without_mass = [part for part in setup.law.of_kind("mass", "body") if "m" not in part.trees]
    for name, formula in setup.law.parameters.items():
        if name in used or name == "g":
            continue
        if is_forgotten_mass(setup, name):
            yield formula.line.warning(
                f"no formula uses {name}, and {without_mass[0].names[0]} has a mass of 1. Add"
                f" m={name} to its line."
            )
        elif name in changed:
            yield formula.line.warning(f"no formula uses {name}, so changing it has no effect.")


def _crossings(result: Result[Setup], physics: Physics) -> Iterator[Problem]:
    """Yields a warning for each mass or body that passes through a floor or a wall."""
    law = physics.law
    for barrier in law.of_kind("floor", "wall"):
        axis = "x" if "x" in barrier.trees else "y"
        for part in law.of_kind("mass", "body"):
            name = part.names[0]
            offsets = result[f"{name}.{axis}"] - physics.at_start.of(barrier.tree(axis))
            tolerance = _CROSSING_TOLERANCE * np.ptp(places_of(result, name), axis=1).max()
            # The right side of a wall is the one on which the mass is first clearly seen.
            first_offset = offsets[np.argmax(np.abs(offsets) > tolerance)]
            side = 1 if barrier.kind == "floor" else np.sign(first_offset)
            is_beyond = side * offsets < -tolerance
            if is_beyond.any():
                moment = at_time(physics, result.times[is_beyond.argmax()])
                yield barrier.line.warning(
                    f"{name} passes through the {barrier.kind} {moment}, since that is only drawn."
                    ' End the motion with "stop when", or add a constraint such as y >= 0.'
                )


def _unconserved_energy(result: Result[Setup], physics: Physics) -> Iterator[Problem]:
    """Yields a warning if the equations change what the author has called ``energy``."""
    energy = physics.way.claimed_energy
    if not energy or "work" not in result.variables or result.spec.timing.integrator != "auto":
        return
    size = energy_scale(physics, result.moving.times, result.moving.states)
    # An event may well change the energy, and that is no fault of the equations.
    gains = np.where(jump_gaps(result.times), 0, np.diff(result["work"]))
    change = float(np.abs(np.cumsum(gains)).max(initial=0))
    if change > 1e-6 * size:
        yield physics.law.line_of(energy).warning(
            f"these equations do not conserve energy: it changes by {change / size:.2g} of its"
            " size. Check both, or call it E if it is meant to change."
        )


def _idle_stop(result: Result[Setup]) -> Iterator[Problem]:
    """Yields advice if ``stop when`` never ends a lone run. Among several, some may well go on."""
    if result.run.stop_time or result.view.vary:
        return
    duration = f"{result.duration:g} {result.units.time}".strip()
    for stop in result.setup.law.statements_of(StopWhen):
        if not stop.line.is_of_preset:
            yield stop.line.advice(
                f"this never holds in the {duration} of the run, so it has no effect. Use a longer"
                " duration, or check the condition."
            )


def _idle_events(result: Result[Setup]) -> Iterator[Problem]:
    """Yields advice for each ``when`` that never happens in a lone run."""
    if result.view.vary:
        return
    happened = {event.name for event in result.run.events}
    for when in result.setup.law.statements_of(When):
        if when.name not in happened:
            yield when.line.advice(
                "this never becomes true in the run, so it has no effect. A condition that holds at"
                " the start must first become false. Check it, or use a longer duration."
            )


def _about_constraints(result: Result[Setup], physics: Physics) -> Iterator[Problem]:
    """Yields warnings about a normal that is no force, and about a corner that was passed."""
    if not physics.law.multipliers:
        return
    # Most laws have none, and start sooner without these imports.
    from sphinx_pendulum._systems.dynamics.advice.normals import normal_warnings
    from sphinx_pendulum._systems.dynamics.physics.constrained import diagnosis

    yield from normal_warnings(physics.at(result.moving.times, result.moving.states))
    is_exact = result.spec.timing.integrator == "auto"
    if is_exact and (result.energy_drift or 0) > _DRIFT_AT_A_CORNER:
        for constraint in diagnosis.piecewise_constraints(physics.law):
            yield constraint.line.warning(f"energy goes missing here. {diagnosis.FOR_A_CORNER}")
