"""Says why a motion cannot start or cannot go on, and which line is likely to blame."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._body.parameters import Formula
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._errors import Problem, SetupError
from sphinx_pendulum._numerics.initial_value_problem import HUGE
from sphinx_pendulum._systems.dynamics.language.constraints import Constraint
from sphinx_pendulum._systems.dynamics.language.statements import When
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation, Physics
from sphinx_pendulum._systems.dynamics.physics.hazards import HazardKind, reached_hazard
from sphinx_pendulum._systems.dynamics.physics.symmetries import trial_states
from sphinx_pendulum._systems.dynamics.ways.by_parts import moment_of_inertia

_LARGE_GROWTH = 1e4
"""A state that has grown by more than this factor is taken to blow up."""
_OVERFLOWING_GROWTH = 1e30
"""Beyond this factor, the values of the formulas say nothing about the cause."""

_OR_STOP = 'or end the motion before that with "stop when".'
_LOOK_FOR_UNDEFINED = "Look for a division by zero, or a root or logarithm of a negative number."
_HAZARD_MESSAGES = {
    HazardKind.POLE: "the motion meets a singularity: a divisor here goes to 0. Change the start, "
    + _OR_STOP,
    HazardKind.DOMAIN_EDGE: "the motion leaves the domain of {culprit}. Keep its argument within"
    " it, " + _OR_STOP,
    HazardKind.JUMP: "the motion chatters: {culprit} here keeps switching back and forth. Write dry"
    " friction as a force times sign(v), which sticks unless there is a plot of chaos. Or use a"
    " smooth law, such as tanh(v / 0.001).",
}

_LARGEST_GAP = 0.01
"""The share of its size by which the ends of a closed curve may miss each other."""
_POSITIVE_KEYS = ("radius", "size")
_NOT_NEGATIVE_KEYS = ("m", "inertia", "length", "damping")


def at_time(physics: Physics, time: float) -> str:
    """Returns the words for an instant in a message, as in "at t = 1.5 s"."""
    return f"at t = {time:.4g} {physics.setup.units.time}".strip()


def check_start(physics: Physics) -> None:
    """Raises ``SetupError`` if the law, or one of its parts, makes no sense at the start."""
    law = physics.law
    way = physics.way
    # A formula with a highest derivative fails with the law, whose own checks below say more.
    of_state = [formula for formula in law.formulas if not physics.needs_solver(formula.tree)]
    check_finite(physics.at(np.zeros(1), np.reshape(physics.start, (-1, 1))), of_state)
    values = physics.at_start
    for part in law.parts:
        _check_sizes(part, values)
        _check_centre_of_mass(part, values)
        _check_fill(part, values)
        _check_axis(part, values)
    if not law.coordinates:
        return
    # The solver itself checks whether the constraints make up for a lack of inertia.
    is_tied = any(constraint.always_holds for constraint in law.statements_of(Constraint))
    if not is_tied and (coordinate := _undetermined_coordinate(values, tolerance=1e-12)):
        raise SetupError(_singular(physics, coordinate, "at the start"))
    if not _has_finite_rates(values):
        hazard = reached_hazard(values)
        line = hazard.line if hazard else way.law_formulas[0].line
        raise line.mistake(f"the law has no finite value at the start. {_LOOK_FOR_UNDEFINED}")


def _has_finite_rates(values: Evaluation) -> bool:
    """Returns whether the highest derivatives have values, or all the terms that give them."""
    physics = values.physics
    if not physics.constrained:
        return bool(np.isfinite([*map(values.of, physics.way.highest_derivatives)]).all())
    compute = physics.constrained.terms.program.on_arrays(physics.constants)
    state = np.array([*physics.start, *physics.starting_extras])
    return bool(np.isfinite(compute(0.0, *state)).all())


def _check_sizes(part: Part, values: Evaluation) -> None:
    """Raises ``SetupError`` if a part has a negative mass, say, or a radius of 0."""
    for key, trees in part.trees.items():
        if key not in (*_POSITIVE_KEYS, *_NOT_NEGATIVE_KEYS):
            continue
        may_be_zero = key in _NOT_NEGATIVE_KEYS
        for index, tree in enumerate(trees):
            size = float(values.of(tree))
            if key == "size" and index < len(trees) - 1 and part.words.get("shape") == "wedge":
                # A negative base mirrors the wedge.
                size = abs(size)
            if not (0 < size < HUGE or (size == 0 and may_be_zero)):
                allowed = "0 or more" if may_be_zero else "more than 0"
                raise part.line.mistake(f"{key} is {size:g}. Allowed: {allowed}.")


def _check_centre_of_mass(body: Part, values: Evaluation) -> None:
    """Raises ``SetupError`` if a body's ``com`` leaves it no moment of inertia by default."""
    law = values.physics.law
    needs_default = values.physics.way.parts_act and "inertia" not in body.trees
    if "com" not in body.trees or not needs_default or not law.depends_on(body.tree("angle")):
        return
    if values.of(moment_of_inertia(body)) < 0:
        raise body.line.mistake(
            "com is too far from the middle for the inertia of a uniform shape. Give inertia,"
            " about the centre of mass."
        )


def _check_axis(body: Part, values: Evaluation) -> None:
    """Raises ``SetupError`` if a top's axis starts with no direction, or where φ has no rate."""
    if not body.is_top:
        return
    x, y, z = (float(values.of(tree)) for tree in body.trees["axis"])
    if not (x or y or z):
        raise body.line.mistake("axis is (0, 0, 0) at the start. Give it a direction.")
    physics = values.physics
    if x or z or not (physics.way.parts_act and physics.law.depends_on(*body.trees["axis"])):
        return
    is_finite = np.isfinite(values.mass_matrix()).all()
    if not is_finite or (not physics.constrained and _undetermined_coordinate(values, 1e-12)):
        raise body.line.mistake(
            "axis is exactly vertical at the start, where Euler's angles φ and ψ cannot be told"
            " apart. Start with a slight tilt, such as 1°."
        )


def _check_fill(curve: Part, values: Evaluation) -> None:
    """Raises ``SetupError`` if a curve has a fill, but does not end where it begins."""
    if curve.words.get("fill", "none") == "none":
        return
    xyz = values.curve_places(curve, np.linspace(0, 1, 50))[..., 0]
    gap = float(np.linalg.norm(xyz[:, -1] - xyz[:, 0]))
    if gap > _LARGEST_GAP * np.ptp(xyz, axis=1).max():
        raise curve.line.mistake(
            f"fill needs a closed curve, but the ends of this one are {gap:.3g} apart. Change its"
            " range, or remove fill."
        )


def check_finite(values: Evaluation, formulas: Iterable[Formula]) -> None:
    """Raises ``SetupError`` for the one of those formulas that first has no finite value."""
    law = values.physics.law
    # The formulas of a curve have no value without the name that runs along it.
    skipped = {curve.line for curve in law.of_kind("curve")}
    # Those of an event need a value only when it happens.
    skipped |= {when.line for when in law.statements_of(When)}
    failures = []
    for formula in formulas:
        if formula.line not in skipped:
            is_finite = np.abs(values.over_time(formula.tree)) < HUGE
            if not is_finite.all():
                failures.append((values.times[is_finite.argmin()], formula))
    if not failures:
        return
    time = min(failed_at for failed_at, _ in failures)
    earliest = [formula for failed_at, formula in failures if failed_at == time]
    # A formula also fails if one that it uses does, so the cause is the one that uses the fewest.
    cause = min(earliest, key=lambda formula: len(law.definitions_used_by(formula.tree)))
    moment = at_time(values.physics, time)
    raise cause.line.mistake(f"{moment} this has no finite value. {_LOOK_FOR_UNDEFINED}")


def diagnose(physics: Physics, time: float, *state: float) -> Problem:
    """Returns the likely reason why the integrator cannot get beyond that time and state."""
    way = physics.way
    values = physics.at(time, np.array(state))
    moment = at_time(physics, time)
    growths = _growths(physics, time, np.array(state))
    growth = growths.max()
    if growth < _OVERFLOWING_GROWTH:
        hazard = reached_hazard(values)
        # A motion that blows up may pass a switch on its way, which is then not the cause.
        if hazard and (hazard.kind is not HazardKind.JUMP or growth < _LARGE_GROWTH):
            reason = _HAZARD_MESSAGES[hazard.kind].format(culprit=hazard.culprit)
            return Problem(f"{moment} {reason}", place=hazard.line.place)
        if coordinate := _undetermined_coordinate(values, tolerance=1e-6):
            return _singular(physics, coordinate, moment)
    if growth > _LARGE_GROWTH:
        name = way.state[int(growths.argmax())].rstrip("'")
        reason = f"the motion blows up: {name} grows without bound. Check the signs, {_OR_STOP}"
    else:
        rates = [float(values.of(highest)) for highest in way.highest_derivatives]
        name = way.highest_derivatives[int(np.argmax(np.abs(rates)))].name
        reason = f"{name} changes too fast to follow. Use a much shorter duration."
    return Problem(f"{moment} {reason}", place=way.line_to_blame(name).place)


def _growths(physics: Physics, time: float, state: Array) -> Array:
    """Returns by which factor each component of the state has grown since the start."""
    usual_sizes = np.abs(trial_states(physics.start)).max(axis=1)
    growths: Array = np.abs(state[: len(physics.start)]) / usual_sizes
    # A fast swing has large rates too, so those must be larger still to count as growth.
    growths[len(physics.law.coordinates) :] *= 1e-4 * time
    return growths


def _singular(physics: Physics, coordinate: str, moment: str) -> Problem:
    """Returns the problem that the law does not determine how a coordinate moves."""
    return Problem(
        f"{moment} {physics.way.why_singular(coordinate)}, so the law is singular there. Check the"
        " masses, start elsewhere, or use other coordinates.",
        place=physics.way.line_to_blame(coordinate).place,
    )


def _undetermined_coordinate(values: Evaluation, tolerance: float) -> str | None:
    """Returns the coordinate that the mass matrix leaves most open, if that matrix is singular.

    It counts as singular if, once scaled, it has a singular value below the tolerance.
    """
    physics = values.physics
    mass_matrix = values.mass_matrix()
    if not np.isfinite(mass_matrix).all():
        return None
    trials = trial_states(physics.start)
    trial_times = np.full(trials.shape[1], 1.1 * values.times or 0.1)
    sizes = np.abs(physics.at(trial_times, trials).mass_matrix())
    usual_sizes = np.median(np.where(np.isfinite(sizes), sizes, 0), axis=2)
    usual_sizes = np.maximum(usual_sizes, np.abs(mass_matrix))
    # Each row and column is divided by its usual size, since coordinates differ in their units.
    row_sizes = usual_sizes.max(axis=1, keepdims=True).clip(1e-300)
    column_sizes = (usual_sizes / row_sizes).max(axis=0).clip(1e-300)
    _, singular_values, directions = np.linalg.svd(mass_matrix / row_sizes / column_sizes)
    if singular_values[-1] >= tolerance:
        return None
    return list(physics.law.coordinates)[int(np.abs(directions[-1]).argmax())]
