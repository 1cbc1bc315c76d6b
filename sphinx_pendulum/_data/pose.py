"""Finds the pose of a model, which is its coordinates, from measured positions and angles.

Throughout, ``measured`` holds the measurements at the run's times, by the names of their variables.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.variables import Variable, shorter_way

_MOST_COORDINATES = 150
"""A model with more coordinates than this gets no measured pose."""
_MOST_UNKNOWNS = 12
"""The most coordinates that are solved for, where they were not measured themselves."""
_NUDGE = 1e-7
"""The step of a finite difference, as a share of a coordinate's typical size."""
_MOST_ITERATIONS = 25
"""The Gauss-Newton search takes at most this many iterations."""


@dataclass(frozen=True, eq=False)
class Pose:
    """Where the measurements put a model at each of a run's times."""

    states: Array
    """The run's states with the measured coordinates. The velocities stay the model's."""
    fixed_by: Sequence[str]
    """The names of the measured variables from which the coordinates follow."""


def measured_pose(result: Result[Any], measured: Mapping[str, Array]) -> Pose | None:
    """Returns the pose that the measurements fix, or None if they fix none."""
    model = result.model
    if not model.is_integrated or _count_coordinates(model) > _MOST_COORDINATES:
        return None
    try:
        needed = _visible_coordinates(result, measured)
        if not needed:
            return None
        names = list(needed.values())
        if all(name in measured for name in names):
            states = result.run.states.copy()
            states[list(needed)] = [measured[name] for name in names]
            return Pose(states, names)
        if len(needed) > _MOST_UNKNOWNS:
            return None
        return _solved_pose(result, measured, list(needed))
    except (SetupError, np.linalg.LinAlgError):
        # The law has no value at the measured pose.
        return None


def _count_coordinates(model: Model) -> int:
    """Returns how many of the first components of the state may be coordinates."""
    return model.law.coordinates or model.law.dimension


def _is_position_or_angle(variable: Variable) -> bool:
    return variable.wraps or variable.unit.quantity in ("position", "angle")


def _moves(values: Array, size: float) -> bool:
    """Returns whether the values change by more than noise, for a motion of that size."""
    return bool(np.ptp(values) > 1e-7 * size)


def _visible_coordinates(result: Result[Any], measured: Mapping[str, Array]) -> dict[int, str]:
    """Returns the coordinates that move something in the picture, by their index in the state.

    Each comes with the name of the variable that equals it, or with "" if there is none.
    """
    model = result.model
    count = _count_coordinates(model)
    sample = len(result.times) // 3
    # Column n + 1 has coordinate n nudged. All are also shifted by unlike amounts, so that no two
    # are equal and each can be recognised among the variables.
    probe = result.run.states[:, [sample] * (count + 1)]
    shifts = np.sqrt(np.arange(2, count + 2))[:, None]
    probe[:count] += _NUDGE * model.law.sizes[:count, None] * (shifts + np.eye(count, count + 1, 1))
    variables = model.variables_at(np.full(count + 1, result.times[sample]), probe).values()

    visible = [variable.values for variable in variables if _is_position_or_angle(variable)]
    responses = np.array(visible or probe[:1])
    has_effect = (responses[:, 1:] != responses[:, :1]).any(axis=0)
    stored = [variable for variable in variables if not callable(variable.source)]
    coordinates = {}
    for index in np.flatnonzero(has_effect).tolist():
        equal = (variable for variable in stored if np.array_equal(variable.values, probe[index]))
        own = next(equal, None)
        name = own.name if own else ""
        # A coordinate that is prescribed, such as an anchor's, is marked by not being a CSV column.
        is_given = own is not None and not own.is_column
        is_free = not is_given and _moves(result.run.states[index], model.law.sizes[index])
        if is_free or name in measured:
            coordinates[index] = name
    return coordinates


def _solved_pose(
    result: Result[Any], measured: Mapping[str, Array], unknowns: Sequence[int]
) -> Pose | None:
    """Solves for the coordinates with those indices, such as an angle from x and y.

    A position or an angle that is constant in the model counts as known. Returns None unless
    there is just one solution.
    """
    model = result.model
    variables = result.spec.starting_variables
    visible = [name for name, variable in variables.items() if _is_position_or_angle(variable)]
    used = [name for name in visible if name in measured]
    reach = max((float(np.ptp(measured[name])) for name in used), default=0)
    targets = {name: result[name] for name in visible if not _moves(result[name], reach)}
    targets |= {name: measured[name] for name in used}
    if not reach or len(targets) < len(unknowns):
        return None
    wraps = np.array([variables[name].wraps for name in targets])

    def residuals(states: Array) -> Array:
        """Returns how far the states are from the targets, indexed by time and target."""
        reached = model.variables_at(result.times, states)
        differences = np.array([reached[name].values - target for name, target in targets.items()])
        differences[wraps] = shorter_way(differences[wraps])
        return np.asarray(differences.T)

    states = _gauss_newton(model, residuals, result.run.states, unknowns, shift=0)
    worst_residuals = np.abs(residuals(states)).max(axis=1)
    travel = np.ptp(states[unknowns], axis=1).max()
    # If other coordinates fit as well, then searches that begin elsewhere find them.
    for shift in (2, -2):
        rival = _gauss_newton(model, residuals, result.run.states, unknowns, shift)
        differs = np.abs(model.difference(states, rival)[unknowns]).max(axis=0) > 0.02 * travel
        is_as_good = np.abs(residuals(rival)).max(axis=1) < worst_residuals + 1e-6 * reach
        if np.mean(is_as_good & differs) > 0.1:
            return None

    angles = [index for index in unknowns if index in model.angles]
    states[angles] = np.unwrap(states[angles])
    return Pose(states, used) if np.isfinite(states).all() else None


def _gauss_newton(
    model: Model,
    residuals: Callable[[Array], Array],
    start: Array,
    unknowns: Sequence[int],
    shift: float,
) -> Array:
    """Returns the states with the least residuals, found at all times at once.

    The search begins at ``start``, with each unknown moved by ``shift`` times its typical size.
    """
    sizes = model.law.sizes[unknowns].copy()
    sizes[[index in model.angles for index in unknowns]] = 1
    states = start.copy()
    states[unknowns] += shift * sizes[:, None]
    for _ in range(_MOST_ITERATIONS):
        current = residuals(states)
        slopes = []
        for index, size in zip(unknowns, sizes, strict=True):
            nudged = states.copy()
            nudged[index] += _NUDGE * size
            slopes.append((residuals(nudged) - current) / _NUDGE)
        jacobians = np.stack(slopes, axis=-1)
        steps = (np.linalg.pinv(jacobians, 1e-5) @ current[..., None])[..., 0].T
        # No step is longer than half a typical size.
        states[unknowns] -= sizes[:, None] * steps / np.abs(2 * steps).max(axis=0).clip(1)
        if np.abs(steps).max() < 1e-6:
            break
    return states
