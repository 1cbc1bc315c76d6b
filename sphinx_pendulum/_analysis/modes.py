"""Finds a model's normal modes: the small, undamped oscillations about its equilibrium.

Near that position the accelerations are −K q, for displacements q and a stiffness matrix K. The
eigenvalues of K are the squared angular frequencies. In this file, ``free`` lists the coordinates
that take part in the modes, and a "rest" is an equilibrium. A component's scale is its typical
magnitude, and a nudge is the step of a finite difference. ``unknown_scales`` marks equations that
an author wrote, whose scales are estimated from a run.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._numerics.initial_value_problem import Breakdown

_NUDGE = 1e-6
"""Derivatives are taken over this share of a component's scale."""
_CENTRAL_NUDGES = (_NUDGE, _NUDGE)
"""A central difference reaches equally far up and down."""
_NUDGES_THAT_SHOW_A_KINK = ((_NUDGE, 0.0), (0.0, _NUDGE), (_NUDGE / 4, _NUDGE / 4))
"""At a kink, the stiffness depends on the side or on the size of the nudge."""
_LONGEST_MOVE = 0.15
"""One move downhill covers at most about this share of a coordinate's scale."""
_MOST_MOVES = 60
"""The search for the equilibrium gives up after this many moves."""
_NO_STIFFNESS = 1e-7
"""A squared frequency below this fraction of the largest may be only numerical error."""
_AGREE_WITHIN = 2e-3
"""Estimates of a squared frequency agree if they differ by less than this share."""


def mode_frequencies(model: Model) -> list[float]:
    """Returns the modes' angular frequencies in rising order.

    The list is empty if there is no stable rest with a linear law around it.
    """
    if model.equilibrium.free is None:
        free = list(range(model.law.coordinates))
    else:
        free = list(model.equilibrium.free)
    if not free:
        return []
    for scaled_model in _with_widening_scales(model, free):
        state = _resting_state(scaled_model, free)
        if state is not None:
            return _frequencies_about(scaled_model, state, free)
    return []


def jacobian(
    model: Model,
    state: Array,
    components: Iterable[int],
    nudges: tuple[float, float] = _CENTRAL_NUDGES,
) -> Array:
    """Returns how the rates at t = 0 change with each of ``components``, by differences.

    ``nudges`` are how far these reach up and down, relative to each component's scale.
    """
    chosen = list(components)
    scales = model.law.sizes[chosen]
    up, down = nudges
    moves = np.zeros((len(state), len(chosen)))
    moves[chosen, range(len(chosen))] = scales
    nudged_states = state[:, None] + np.hstack([up * moves, -down * moves])
    if model.streaming:
        # The rates of a streamed model take only one state at a time.
        rates = np.transpose([model.law.rates_at(0, nudged) for nudged in nudged_states.T.copy()])
    else:
        rates = model.law.rates_at(0, nudged_states)
    above, below = np.hsplit(rates, 2)
    with np.errstate(all="ignore"):
        return np.asarray((above - below) / ((up + down) * scales))


def _with_widening_scales(model: Model, free: list[int]) -> Iterator[Model]:
    """Yields the model itself or, if its scales come from a run, with ever wider scales.

    The wider ones let the search reach a rest that lies far beyond all of a short run.
    """
    if not model.law.unknown_scales:
        yield model
        return
    starts = np.abs([model.law.start[coordinate] for coordinate in free])
    for least in (1e-3 * starts, starts, starts.max()):
        sizes = model.law.sizes.copy()
        sizes[free] = sizes[free].clip(least)
        sizes[[*model.angles]] = 1
        yield model.with_law(scales=sizes.tolist())


def _frequencies_about(model: Model, state: Array, free: list[int]) -> list[float]:
    """Returns the frequencies about a resting state, or none if it is unstable or not linear."""
    if model.law.unknown_scales and not _only_friction_depends_on_speed(model, state, free):
        return []
    squares = _squared_frequencies(model, state, free)
    noise = _NO_STIFFNESS * np.abs(squares).max()
    if model.equilibrium.position is None:
        # If the equilibrium was found by search, zero eigenvalues are dropped. They belong to
        # directions that a rod forbids, or in which no force acts.
        squares = _confirmed_squares(model, state, free, squares, noise)
        is_unstable = (squares < 0).any()
    else:
        is_unstable = (squares < -noise).any()
    if is_unstable or not noise:
        return []
    return [float(square) ** 0.5 if square > 1e-8 * noise else 0.0 for square in squares]


def _confirmed_squares(
    model: Model, state: Array, free: list[int], squares: Array, noise: float
) -> Array:
    """Returns those squared frequencies that are not 0, and that other estimates confirm.

    It returns none if the estimates disagree about a large one, since the law is then not linear.
    """
    # If the restoring force has no linear term, the search stops short of the equilibrium, and one
    # more move changes the eigenvalues.
    moved, _has_arrived = _move_downhill(model, state, free)
    estimates = [_squared_frequencies(model, moved, free)]
    threshold = noise
    if model.law.unknown_scales or model.law.control.is_rough:
        for nudges in _NUDGES_THAT_SHOW_A_KINK:
            estimates.append(_squared_frequencies(model, state, free, nudges))
        threshold = 1e-7 * noise
    agrees = (np.abs(estimates - squares) < _AGREE_WITHIN * np.abs(squares)).all(axis=0)
    if (np.abs(estimates)[:, ~agrees] > 100 * noise).any():
        return np.empty(0)
    return np.asarray(squares[agrees & (np.abs(squares) > threshold)])


def _squared_frequencies(
    model: Model, state: Array, free: list[int], nudges: tuple[float, float] = _CENTRAL_NUDGES
) -> Array:
    """Returns the eigenvalues of the stiffness matrix, in rising order."""
    stiffness = np.nan_to_num(_stiffness(model, state, free, nudges))
    return np.sort(np.linalg.eigvals(stiffness).real)


def _only_friction_depends_on_speed(model: Model, state: Array, free: list[int]) -> bool:
    """Returns whether the law near the state is a true stiffness, with at most friction besides.

    A magnetic or Coriolis force would shift the frequencies, and so would a force that drives.
    """
    velocities = _velocities_of(model, free)
    by_velocity = jacobian(model, state, velocities)[velocities]
    stiffness = _stiffness(model, state, free)
    if not np.isfinite([by_velocity, stiffness]).all():
        return False
    growth_rates = np.linalg.eigvals(by_velocity)
    squares = np.linalg.eigvals(stiffness)
    highest_frequency = np.abs(squares).max() ** 0.5
    typical_frequency = (model.law.sizes[velocities] / model.law.sizes[free]).min()
    driving_or_turning = max(growth_rates.real.max(), np.abs(growth_rates.imag).max())
    only_damps = driving_or_turning <= 1e-6 * highest_frequency
    has_real_squares = np.abs(squares.imag).max() <= 1e-6 * highest_frequency**2
    has_stiffness = highest_frequency > 1e-4 * typical_frequency
    return bool(only_damps and has_real_squares and has_stiffness)


def _velocities_of(model: Model, free: list[int]) -> NDArray[np.intp]:
    """Returns where the state has these coordinates' velocities, whose rates are accelerations."""
    return np.asarray(np.add(free, model.law.coordinates))


def _stiffness(
    model: Model, state: Array, free: list[int], nudges: tuple[float, float] = _CENTRAL_NUDGES
) -> Array:
    """Returns the matrix K of the accelerations −K q."""
    return np.asarray(-jacobian(model, state, free, nudges)[_velocities_of(model, free)])


def _resting_state(model: Model, free: list[int]) -> Array | None:
    """Returns the rest that the model states, or else the one downhill from its start, if any."""
    count = model.law.coordinates
    state: Array = np.zeros(len(model.law.start))
    if model.equilibrium.position is not None:
        state[:count] = model.equilibrium.position
        return state
    state[:count] = model.law.start[:count]
    for _ in range(_MOST_MOVES):
        moved, has_arrived = _move_downhill(model, state, free)
        if has_arrived:
            return state
        if not np.isfinite(moved).all():
            return None
        state = moved
    return None


def _move_downhill(model: Model, state: Array, free: list[int]) -> tuple[Array, bool]:
    """Returns the state after one move towards a stable equilibrium, and whether it was there.

    The move is a damped Newton step, whose damping vanishes near the equilibrium. If no move can be
    computed, the state is nan.
    """
    accelerations = model.law.rates_at(0, state)[_velocities_of(model, free)]
    stiffness = _stiffness(model, state, free)
    if not np.isfinite([*stiffness, accelerations]).all() or not stiffness.any():
        return state * np.nan, False
    squares = np.linalg.eigvals(stiffness).real
    strongest_pull = np.abs(accelerations / model.law.sizes[free]).max()
    stiffest = np.abs(squares).max()
    # Adding to the diagonal keeps the move short, and makes it go downhill even near a maximum.
    added_stiffness = strongest_pull / _LONGEST_MOVE + 1.5 * max(-squares.min(), 0)
    has_arrived = bool(strongest_pull <= 1e-11 * stiffest)
    if has_arrived:
        # Rounding must not push the state along a direction that has no restoring force.
        added_stiffness = max(added_stiffness, 1e-9 * stiffest)
    stiffened = stiffness + added_stiffness * np.eye(len(free))
    moved = state.copy()
    # In units of their scales, an angle and a length of any size are alike to the solver.
    scales = model.law.sizes[free]
    scaled = stiffened * scales / scales[:, None]
    moved[free] += scales * np.linalg.lstsq(scaled, accelerations / scales, rcond=0)[0]
    if model.law.correct:
        try:
            model.law.correct(0, moved)
        except Breakdown:
            return state * np.nan, False
    moved[model.law.coordinates :] = 0
    return moved, has_arrived
