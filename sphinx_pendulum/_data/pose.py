"""Finds the coordinates of a model from measured places and angles."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.variables import Variable, shorter_way
from sphinx_pendulum._numerics.run import Array

_MOST_COORDINATES, _MOST_SOUGHT = 150, 12
_NUDGE, _ITERATIONS = 1e-7, 25


def pose(result: Result[Any], tracks: Mapping[str, Array]) -> tuple[Array, list[str]] | None:
    """States with the measured pose, and the variables that fix it. None if they do not.

    ``tracks`` are the measurements at the run's times. Speeds stay the model's.
    """
    model, states = result.spec.model, result.run.states.copy()
    if not model.is_integrated or (model.coordinates or model.dimension) > _MOST_COORDINATES:
        return None
    try:
        needed = _needed(result, tracks)
        if needed and all(name in tracks for name in needed.values()):
            states[[*needed]] = [tracks[name] for name in needed.values()]
            return states, [*needed.values()]
        return _sought(result, tracks, [*needed]) if 0 < len(needed) <= _MOST_SOUGHT else None
    except (SetupError, np.linalg.LinAlgError):
        return None  # The law has no value at the measured pose.


def _is_place(variable: Variable) -> bool:
    return variable.wraps or variable.unit.quantity in ("position", "angle")


def _moves(values: Array, size: float) -> bool:
    return bool(np.ptp(values) > 1e-7 * size)


def _needed(result: Result[Any], tracks: Mapping[str, Array]) -> dict[int, str]:
    """The coordinates that move something in the picture, each with the name of its variable."""
    model = result.spec.model
    count = model.coordinates or model.dimension
    # Column n + 1 has coordinate n nudged. No two coordinates are equal, so each can be found.
    probe = result.run.states[:, [len(result.times) // 3] * (count + 1)]
    probe[:count] += (
        _NUDGE
        * model.sizes[:count, None]
        * (np.sqrt(np.arange(2, count + 2))[:, None] + np.eye(count, count + 1, 1))
    )
    variables = model.variables_at(np.full(count + 1, result.times[len(result.times) // 3]), probe)
    places = np.array([one.values for one in variables.values() if _is_place(one)] or probe[:1])
    stored = [one for one in variables.values() if not callable(one.source)]
    found = {}
    for index in np.flatnonzero((places[:, 1:] != places[:, :1]).any(axis=0)).tolist():
        own = next((one for one in stored if np.array_equal(one.values, probe[index])), None)
        name, size = own.name if own else "", model.sizes[index]
        # An anchor's place is given, and is no column of the CSV.
        is_free = (not own or own.is_column) and _moves(result.run.states[index], size)
        if is_free or name in tracks:
            found[index] = name
    return found


def _sought(
    result: Result[Any], tracks: Mapping[str, Array], needed: Sequence[int]
) -> tuple[Array, list[str]] | None:
    """Solves for coordinates, such as an angle from x and y. A constant length counts as known."""
    model, times = result.spec.model, result.times
    places = {n: v for n, v in result.spec.starting_variables.items() if _is_place(v)}
    used = [name for name in places if name in tracks]
    reach = max((float(np.ptp(tracks[name])) for name in used), default=0)
    targets = {name: result[name] for name in places if not _moves(result[name], reach)}
    targets |= {name: tracks[name] for name in used}
    if not reach or len(targets) < len(needed):
        return None
    wraps = np.array([places[name].wraps for name in targets])

    def misses(states: Array) -> Array:
        variables = model.variables_at(times, states)
        off = np.array([variables[name].values - wanted for name, wanted in targets.items()])
        off[wraps] = shorter_way(off[wraps])
        return np.asarray(off.T)

    # A pose that other coordinates give as well is not fixed: searches from elsewhere would differ.
    states, *others = (
        _nearest(model, misses, result.run.states, needed, shift) for shift in (0, 2, -2)
    )
    moved = np.ptp(states[needed], axis=1).max()
    for other in others:
        apart = np.abs(model.difference(states, other)[needed]).max(axis=0)
        is_as_good = (
            np.abs(misses(other)).max(axis=1) < np.abs(misses(states)).max(axis=1) + 1e-6 * reach
        )
        if np.mean(is_as_good & (apart > 0.02 * moved)) > 0.1:
            return None
    angles = [index for index in needed if index in model.angles]
    states[angles] = np.unwrap(states[angles])
    return (states, used) if np.isfinite(states).all() else None


def _nearest(
    model: Model,
    misses: Callable[[Array], Array],
    start: Array,
    needed: Sequence[int],
    shift: float,
) -> Array:
    """Gauss and Newton's method, at all times at once."""
    states, sizes = start.copy(), model.sizes[needed].copy()
    sizes[[index in model.angles for index in needed]] = 1
    states[needed] += shift * sizes[:, None]
    for _ in range(_ITERATIONS):
        here, slopes = misses(states), []
        for index, size in zip(needed, sizes, strict=True):
            nudged = states.copy()
            nudged[index] += _NUDGE * size
            slopes.append((misses(nudged) - here) / _NUDGE)
        steps = (np.linalg.pinv(np.stack(slopes, axis=-1), 1e-5) @ here[..., None])[..., 0].T
        states[needed] -= sizes[:, None] * steps / np.abs(2 * steps).max(axis=0).clip(1)
        if np.abs(steps).max() < 1e-6:
            break
    return states
