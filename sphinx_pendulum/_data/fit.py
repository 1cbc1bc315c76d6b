"""Fits a model to measurements, over a window that grows step by step.

A swing is one full oscillation. A model with the wrong frequency is soon off by whole swings, and
each such offset is a local minimum of the residuals. Over half a swing there is only one minimum,
and its parameters are a good start for a longer window. But half a swing may say too little, as
with a drive near resonance. So if the residuals are large or not random, the result is compared
with rivals: searches that begin with other windows. It must also beat the starting values.

Throughout, ``numbers`` are values of the unknown parameters, and a window is the data from t = 0 to
its end. A row is one measurement. ``spreads`` has the standard deviation of each measured variable,
by which its residuals are judged. The scatter is the random part of the residuals. A trial is one
run of the model, and a rough trial or search trades accuracy for speed.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._data.comparison import Comparison, first_to_part, misfit
from sphinx_pendulum._data.least_squares import Search, Unknowns
from sphinx_pendulum._data.swings import measured_period
from sphinx_pendulum._data.trials import WORK, TooMuchWork, Trials
from sphinx_pendulum._errors import TIME_UNIT, SetupError, listed, roughly

_FIRST_WINDOWS = 0.6, 1.5, 0.25
"""The first window is this many periods long. The later ones are tried if one leads nowhere."""
_LEAST_GROWTH = 1.4
"""Each window is at least this many times as long as the one before."""
_MOST_GROWTH = 4
"""Each window is at most this many times as long as the one before."""
_WORST_MISFIT = 0.5
"""The rms residual of all rows may exceed the scatter by this share of the data's spread."""
_WORST_STRETCH = 1.2
"""The rms residual of any one stretch of the rows may exceed the scatter by this share of the
spread. The rows are cut into at most twenty stretches."""
_CLOSE = 0.1
"""No rival is tried if the residuals look random, and their rms is below this share of the
spread."""
_CHANCE = 9
"""Two answers whose χ² differ by less than this fit equally well."""
_MOST_WEIGHINGS = 4
"""The last search is made at most this often, each time with better weights for the variables."""
_LEAST_TRIALS = 16
"""The budget must allow this many trials of full length for each fitted number."""


class NoFit(Exception):
    """The model follows the data only until the time ``followed``, which may be 0.

    ``worst`` is the comparison of a variable that it does not follow.
    """

    def __init__(self, followed: float, worst: Comparison) -> None:
        self.followed = followed
        self.worst = worst


def fit(trials: Trials, unknowns: Unknowns, names: Sequence[str]) -> tuple[Array, Array]:
    """Returns the best numbers and their standard errors. ``names`` has a name for each.

    Raises ``NoFit`` if the model does not follow the data, and ``SetupError`` for other failures.
    """
    rows = sum(len(column.times) for column in trials.whole.values())
    if rows < len(names) + 3:
        raise SetupError(
            f"fit: the data have {rows} values that change, too few for {len(names)} numbers."
            " Use more rows, or fit fewer numbers."
        )
    try:
        work_before = trials.work
        guessed = trials.compare(unknowns.guess)
        work_of_one_trial = trials.work - work_before
        if work_of_one_trial * _LEAST_TRIALS * (len(names) + 1) > WORK:
            raise TooMuchWork
        spreads = {name: comparison.spread for name, comparison in guessed.items()}
        windows = _first_windows(guessed, len(names))
        numbers = _rough_fit(trials, unknowns, spreads, windows)
        numbers = _best_of_rivals(trials, unknowns, spreads, numbers, windows)
        return _precise_fit(trials, unknowns, numbers, spreads, names)
    except TooMuchWork:
        raise SetupError(
            f"fit: fitting {listed(names)} to {roughly(trials.whole_end, 3)}{TIME_UNIT} of data"
            " would take too long. Use a shorter window, fewer numbers or better starting values."
        ) from None


def _first_windows(guessed: Mapping[str, Comparison], unknown_count: int) -> list[float]:
    """Returns the ends of the windows to begin with. Each has rows enough for the unknowns."""
    fullest = max(guessed.values(), key=lambda comparison: len(comparison.times))
    period = measured_period(fullest)
    last_needed_row = min(2 * unknown_count + 4, len(fullest.times) - 1)
    shortest = float(fullest.times[last_needed_row])
    return list(dict.fromkeys(max(periods * period, shortest) for periods in _FIRST_WINDOWS))


def _rough_fit(
    trials: Trials, unknowns: Unknowns, spreads: Mapping[str, float], windows: Sequence[float]
) -> Array:
    """Returns the numbers from the first window that leads to a fit, or raises the best failure."""
    failures = []
    for first_end in dict.fromkeys([*windows, trials.whole_end]):
        try:
            return _fit_growing_window(trials, unknowns, spreads, first_end)
        except NoFit as failure:
            failures.append(failure)
        except TooMuchWork:
            if not failures:
                raise
    raise max(failures, key=lambda failure: failure.followed)


def _best_of_rivals(
    trials: Trials,
    unknowns: Unknowns,
    spreads: Mapping[str, float],
    numbers: Array,
    windows: Sequence[float],
) -> Array:
    """Returns ``numbers``, or others that fit all rows better."""
    trials.look_until(trials.whole_end, is_rough=True)
    best = trials.compare(numbers)
    guessed = trials.compare(unknowns.guess)
    if misfit(guessed) < misfit(best):
        numbers = unknowns.guess
        best = guessed
    other_windows = [trials.whole_end, max(trials.whole_end / 4, windows[0]), *windows[1:]]
    # An improvement that is not significant is no reason to give up the first answer.
    rows = sum(len(comparison.times) for comparison in best.values())
    chance = float(np.clip(_CHANCE / (2 * rows), 0.01, 0.3))
    with trials.on_the_side():
        for first_end in dict.fromkeys(other_windows):
            if not any(_needs_rival(comparison) for comparison in best.values()):
                break
            try:
                rival_numbers = _fit_growing_window(trials, unknowns, spreads, first_end)
            except (NoFit, SetupError):
                continue
            rival = trials.compare(rival_numbers)
            if math.isclose(misfit(rival), misfit(best), rel_tol=chance):
                break  # Two searches agree.
            if misfit(rival) < misfit(best):
                numbers = rival_numbers
                best = rival
    return numbers


def _needs_rival(comparison: Comparison) -> bool:
    """Returns whether the residuals leave room for a better answer."""
    return comparison.has_pattern or comparison.rms > _CLOSE * comparison.spread


def _fit_growing_window(
    trials: Trials, unknowns: Unknowns, spreads: Mapping[str, float], end: float
) -> Array:
    """Returns rough numbers for all rows, by fitting up to ``end`` and then ever further."""
    numbers = unknowns.guess
    followed_until = 0.0
    windows_followed = 0
    while followed_until < trials.whole_end:
        if end > 0.85 * trials.whole_end:
            end = trials.whole_end
        trials.look_until(end, is_rough=True)
        numbers = Search(trials, unknowns, numbers, spreads).best(is_rough=True)
        compared = trials.compare(numbers)
        has_many_rows = min(len(comparison.times) for comparison in compared.values()) > 40
        worst = _not_followed(compared, spreads)
        if not worst and has_many_rows:
            worst = _unexplained(compared, spreads)
        if worst:
            # Almost any model can follow the first window or two.
            raise NoFit(followed_until if windows_followed > 1 else 0, worst)
        followed_until = end
        windows_followed += 1
        if end < trials.whole_end:
            trials.look_until(min(_MOST_GROWTH * end, trials.whole_end), is_rough=True)
            end = max(_strays_at(trials.compare(numbers), spreads, end), _LEAST_GROWTH * end)
    return numbers


def _strays_at(
    compared: Mapping[str, Comparison], spreads: Mapping[str, float], after: float
) -> float:
    """Returns the time up to which the numbers that were fitted until ``after`` are a good start.

    That is the third later row that is far off, since one or two may be outliers.
    """
    ends = [_MOST_GROWTH * after]
    for name, comparison in compared.items():
        is_off = np.abs(comparison.residuals) > 0.7 * spreads[name] + 3 * comparison.scatter
        times_off = comparison.times[is_off & (comparison.times > after)]
        if len(times_off) >= 3:
            ends.append(float(times_off[2]))
    return min(ends)


def _not_followed(
    compared: Mapping[str, Comparison], spreads: Mapping[str, float]
) -> Comparison | None:
    """Returns the comparison of a variable that the model does not follow, if there is one."""
    for name, comparison in compared.items():
        spread = spreads[name]
        # The residuals are capped, so that a few outliers, as from video tracking, do not fail the
        # fit.
        squares = np.minimum(comparison.residuals**2, (3 * spread) ** 2)
        noise_variance = min(comparison.scatter, spread) ** 2
        stretches = np.array_split(squares, min(len(squares) // 20 + 1, 20))
        worst_stretch = max(stretch.mean() for stretch in stretches)
        is_off_overall = squares.mean() > 1.2 * noise_variance + (_WORST_MISFIT * spread) ** 2
        is_off_in_part = worst_stretch > 2 * noise_variance + (_WORST_STRETCH * spread) ** 2
        if is_off_overall or is_off_in_part:
            return comparison
    return None


def _precise_fit(
    trials: Trials,
    unknowns: Unknowns,
    numbers: Array,
    spreads: Mapping[str, float],
    names: Sequence[str],
) -> tuple[Array, Array]:
    """Returns the numbers refined over all rows, and their standard errors."""
    trials.look_until(trials.whole_end)
    search = Search(trials, unknowns, numbers, spreads)
    without_effect = [name for name, step in zip(names, search.steps, strict=True) if not step]
    if without_effect:
        raise SetupError(
            f"fit: {listed(without_effect)} cannot be found, because it has no effect on"
            f" {listed(trials.columns)} here. Leave it out."
        )
    for _ in range(_MOST_WEIGHINGS):
        numbers = search.best(is_rough=False)
        compared = trials.compare(numbers)
        sizes = _residual_sizes(compared, spreads)
        if all(math.isclose(sizes[name], search.sizes[name], rel_tol=0.05) for name in sizes):
            break
        search = Search(trials, unknowns, numbers, sizes)
    quality = search.quality(numbers)
    _check_follows(compared, spreads)
    _check_distinct(names, list(compress(names, quality.are_alike)))
    if not quality.is_minimum:
        raise SetupError(
            f"fit: the search for {listed(names)} does not come to rest. Fit fewer numbers, or"
            " give better starting values."
        )
    return numbers, quality.errors


def _residual_sizes(
    compared: Mapping[str, Comparison], spreads: Mapping[str, float]
) -> dict[str, float]:
    """Returns what to divide each variable's residuals by, so that a noisy one counts for less."""
    shares = {
        name: max(comparison.rms / spreads[name], 1e-9) for name, comparison in compared.items()
    }
    # A variable that fits almost exactly must not drown out the others.
    least = max(min(shares.values()), 1e-3 * max(shares.values()))
    return {name: spreads[name] * max(share / least, 1) for name, share in shares.items()}


def _check_follows(compared: Mapping[str, Comparison], spreads: Mapping[str, float]) -> None:
    """Raises ``NoFit`` unless the model with its final numbers follows the data."""
    worst = _not_followed(compared, spreads) or _unexplained(compared, spreads)
    if worst:
        raise NoFit(0, worst)
    parted = first_to_part(compared)
    if parted and _is_never_together(parted):
        raise NoFit(0, parted)


def _check_distinct(names: Sequence[str], undetermined: Sequence[str]) -> None:
    """Raises ``SetupError`` if the data leave any parameters undetermined.

    The entries of a parameter that is a list all have the same name.
    """
    alike = list(dict.fromkeys(undetermined))
    if len(alike) == 1 and names.count(alike[0]) == 1:
        raise SetupError(
            f"fit: {alike[0]} cannot be found, because these rows say too little about it. Give it"
            " a value, and leave it out."
        )
    if alike:
        raise SetupError(
            f"fit: these data cannot tell {listed(alike)} apart, because a change of one can be"
            " made up for by the rest. Measure one of them in another way, and leave it out."
        )


def parts_at_once(parted: Comparison) -> bool:
    """Returns whether the model leaves the data within their first swing and first quarter."""
    soon = min(measured_period(parted), parted.times[-1] / 4)
    return parted.parts_at is not None and parted.parts_at <= parted.times[0] + soon


def _is_never_together(parted: Comparison) -> bool:
    """Returns whether the model leaves the data at once, and most rows are far off.

    A constant offset is taken out first, since a wrong zero alone leaves most parameters right.
    """
    apart = np.abs(parted.residuals - np.median(parted.residuals))
    return parts_at_once(parted) and bool(np.median(apart) > parted.allowed)


def _unexplained(
    compared: Mapping[str, Comparison], spreads: Mapping[str, float]
) -> Comparison | None:
    """Returns the variable that fits best, if even there a constant would do about as well."""
    shares = {name: comparison.rms / spreads[name] for name, comparison in compared.items()}
    best = min(shares, key=lambda name: shares[name])
    return compared[best] if shares[best] > 0.85 else None
