"""Normal modes: the small, undamped swings about a model's resting position."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from sphinx_pendulum._model.model import LargeModel, Model
from sphinx_pendulum._numerics.problem import Breakdown
from sphinx_pendulum._numerics.run import Array

_NUDGE = 1e-6
"""Relative to a component's scale."""
_LONGEST_MOVE = 0.15
_MOST_MOVES = 60
_NO_STIFFNESS = 1e-7
"""Below this share of the largest, a squared frequency is taken for zero."""


def mode_frequencies(model: Model) -> list[float]:
    """In rad/s, rising. Empty if there is no stable resting position."""
    free = list(range(model.coordinates) if model.free is None else model.free)
    if model.finds_scales and free:
        # The resting position may lie far beyond all that a short run reaches.
        sizes = model.sizes.copy()
        sizes[free] = sizes[free].clip(np.abs([model.start[n] for n in free]).max())
        sizes[[*model.angles]] = 1
        model = replace(model, scales=sizes.tolist())
    state = _resting_state(model, free) if free else None
    if state is None:
        return []
    if model.finds_scales and not _only_friction_depends_on_speed(model, state, free):
        return []
    squares = np.sort(np.linalg.eigvals(_stiffness(model, state, free)).real)
    noise = _NO_STIFFNESS * np.abs(squares).max()
    if squares[0] < -noise or not noise:
        return []
    # About a position that was sought, zeros are directions that rods forbid or nothing holds.
    kept = squares if model.rest is not None else squares[squares > noise]
    return [float(square) ** 0.5 if square > 1e-5 * noise else 0.0 for square in kept]


def _only_friction_depends_on_speed(model: Model, state: Array, free: list[int]) -> bool:
    """A magnetic or Coriolis force would shift the frequencies, and one that drives too."""
    rates = np.add(free, model.coordinates)
    by_speed, stiffness = jacobian(model, state, rates)[rates], _stiffness(model, state, free)
    if not np.isfinite([by_speed, stiffness]).all():
        return False
    decays, squares = np.linalg.eigvals(by_speed), np.linalg.eigvals(stiffness)
    fastest, typical = np.abs(squares).max() ** 0.5, (model.sizes[rates] / model.sizes[free]).min()
    is_plain = max(decays.real.max(), np.abs(decays.imag).max()) <= 1e-6 * fastest
    return bool(
        is_plain and np.abs(squares.imag).max() <= 1e-6 * fastest**2 and fastest > 1e-4 * typical
    )


def jacobian(model: Model, state: Array, components: Iterable[int]) -> Array:
    """How the rates at t = 0 change with each of ``components``, by central differences."""
    chosen = list(components)
    nudges = np.zeros((len(state), len(chosen)))
    nudges[chosen, range(len(chosen))] = steps = _NUDGE * model.sizes[chosen]
    nudged = state[:, None] + np.hstack([nudges, -nudges])
    if isinstance(model, LargeModel):
        rates = np.transpose([model.rates_at(0, one) for one in nudged.T.copy()])
    else:
        rates = model.rates_at(0, nudged)
    with np.errstate(all="ignore"):
        return np.asarray(np.subtract(*np.hsplit(rates, 2)) / (2 * steps))


def _stiffness(model: Model, state: Array, free: list[int]) -> Array:
    """The matrix K of the accelerations −K q."""
    return np.asarray(-jacobian(model, state, free)[np.add(free, model.coordinates)])


def _resting_state(model: Model, free: list[int]) -> Array | None:
    """Goes downhill from the start, in moves that become Newton's as the bottom nears."""
    count, state = model.coordinates, np.zeros(len(model.start))
    state[:count] = model.start[:count] if model.rest is None else model.rest
    if model.rest is not None:
        return state
    sizes = model.sizes[free]
    for _ in range(_MOST_MOVES):
        pull = model.rates_at(0, state)[np.add(free, count)]
        stiffness = _stiffness(model, state, free)
        if not np.isfinite([*stiffness, pull]).all() or not stiffness.any():
            return None
        squares = np.linalg.eigvals(stiffness).real
        strength, stiffest = np.abs(pull / sizes).max(), np.abs(squares).max()
        if strength <= 1e-11 * stiffest:
            return state
        # Stiffening every direction keeps the move short, and downhill also from a hilltop.
        extra = strength / _LONGEST_MOVE + 1.5 * max(-squares.min(), 0)
        state[free] += np.linalg.solve(stiffness + extra * np.eye(len(free)), pull)
        try:
            if model.correct:
                model.correct(0, state)
        except Breakdown:
            return None
        state[count:] = 0
    return None
