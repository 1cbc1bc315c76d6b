"""Fits a model to measurements, over a window that grows step by step.

An oscillation that is off in frequency is soon off by whole swings, and each of those is a false
minimum. Over half a swing there is only one, and what is found there holds for some swings more.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress

import numpy as np

from sphinx_pendulum._data.comparison import Comparison
from sphinx_pendulum._data.least_squares import Search, Unknowns
from sphinx_pendulum._data.trials import WORK, TooMuchWork, Trials
from sphinx_pendulum._errors import SetupError, listed, roughly
from sphinx_pendulum._model.spectrum import spectrum
from sphinx_pendulum._numerics.run import Array

_FIRST_WINDOWS = 0.6, 1.5, 0.25
"""In periods of the data. The later ones are tried if the first leads nowhere."""
_LEAST_GROWTH, _MOST_GROWTH = 1.4, 4
_WORST_MISFIT, _WORST_STRETCH = 0.5, 1.2
"""Beyond the scatter, as shares of the data's spread: over all rows, and over a twentieth."""
_MOST_WEIGHINGS = 4
_LEAST_TRIALS = 8
"""The budget must allow this many trials of full length for each fitted number."""


class NoFit(Exception):
    """The model does not follow the data, or only until ``followed``."""

    def __init__(self, followed: float, worst: Comparison) -> None:
        self.followed, self.worst = followed, worst


def fit(trials: Trials, unknowns: Unknowns, names: Sequence[str]) -> tuple[Array, Array]:
    """The numbers and their standard errors."""
    rows = sum(len(column.times) for column in trials.whole.values())
    if rows < len(names) + 3:
        raise SetupError(
            f"fit: the data have {rows} values that change, too few for {len(names)} numbers."
            " Use more rows, or fit fewer numbers."
        )
    try:
        guessed = trials.compare(unknowns.guess)
        if trials.work * _LEAST_TRIALS * (len(names) + 1) > WORK:
            raise TooMuchWork
        spreads = {name: one.spread for name, one in guessed.items()}
        numbers = _rough_fit(trials, unknowns, spreads, _first_windows(guessed, len(names)))
        return _precise_fit(trials, unknowns, numbers, spreads, names)
    except TooMuchWork:
        raise SetupError(
            f"fit: fitting {listed(names)} to {roughly(trials.whole_end, 3)} s of data would take"
            " too long. Use a shorter window, fewer numbers or better starting values."
        ) from None


def _first_windows(guessed: Mapping[str, Comparison], count: int) -> list[float]:
    data = max(guessed.values(), key=lambda one: len(one.times))
    peaks = spectrum(data.times, data.values).peaks if len(data.times) > 8 else []
    period = math.tau / max(peaks, key=lambda peak: peak[1])[0] if peaks else data.times[-1] / 2
    least = float(data.times[min(2 * count + 4, len(data.times) - 1)])
    return [*dict.fromkeys(max(share * period, least) for share in _FIRST_WINDOWS)]


def _rough_fit(
    trials: Trials, unknowns: Unknowns, spreads: Mapping[str, float], windows: Iterable[float]
) -> Array:
    failures = []
    for first in windows:
        try:
            return _fit_growing_window(trials, unknowns, spreads, first)
        except NoFit as failure:
            failures.append(failure)
        except TooMuchWork:
            if not failures:
                raise
    raise max(failures, key=lambda failure: failure.followed)


def _fit_growing_window(
    trials: Trials, unknowns: Unknowns, spreads: Mapping[str, float], end: float
) -> Array:
    numbers, followed, steps = unknowns.guess, 0.0, 0
    while followed < trials.whole_end:
        end = trials.whole_end if end > 0.85 * trials.whole_end else end
        trials.look_until(end, is_rough=True)
        numbers = Search(trials, unknowns, numbers, spreads).best(is_rough=True)
        found = trials.compare(numbers)
        has_many_rows = min(len(one.times) for one in found.values()) > 40
        if worst := _not_followed(found, spreads) or (
            has_many_rows and _explains_nothing(found, spreads)
        ):
            # Almost any model can follow the first window or two.
            raise NoFit(followed if steps > 1 else 0, worst)
        followed, steps = end, steps + 1
        if end < trials.whole_end:
            trials.look_until(min(_MOST_GROWTH * end, trials.whole_end), is_rough=True)
            end = max(_strays_at(trials.compare(numbers), spreads, end), _LEAST_GROWTH * end)
    return numbers


def _strays_at(
    found: Mapping[str, Comparison], spreads: Mapping[str, float], after: float
) -> float:
    """Until then, the numbers found so far are a good enough start."""
    ends = [_MOST_GROWTH * after]
    for name, one in found.items():
        is_off = np.abs(one.residuals) > 0.7 * spreads[name] + 3 * one.scatter
        ends += one.times[is_off & (one.times > after)][2:3].tolist()
    return min(ends)


def _not_followed(
    found: Mapping[str, Comparison], spreads: Mapping[str, float]
) -> Comparison | None:
    """A variable that the model does not follow."""
    for name, one in found.items():
        # A tracker's few wild rows are no reason to give up.
        squares = np.minimum(one.residuals**2, (3 * spreads[name]) ** 2)
        noise = min(one.scatter, spreads[name]) ** 2
        stretches = np.array_split(squares, min(len(squares) // 20 + 1, 20))
        if (
            squares.mean() > 1.2 * noise + (_WORST_MISFIT * spreads[name]) ** 2
            or max(map(np.mean, stretches)) > 2 * noise + (_WORST_STRETCH * spreads[name]) ** 2
        ):
            return one
    return None


def _precise_fit(
    trials: Trials,
    unknowns: Unknowns,
    numbers: Array,
    spreads: Mapping[str, float],
    names: Sequence[str],
) -> tuple[Array, Array]:
    """Over all rows. Of several variables, each is weighed by its own scatter."""
    trials.look_until(trials.whole_end)
    search = Search(trials, unknowns, numbers, spreads)
    if idle := [name for name, step in zip(names, search.steps, strict=True) if not step]:
        raise SetupError(
            f"fit: {listed(idle)} cannot be found, because it has no effect on"
            f" {listed(trials.columns)} here. Leave it out."
        )
    for _ in range(_MOST_WEIGHINGS):
        numbers = search.best(is_rough=False)
        found = trials.compare(numbers)
        shares = {name: max(one.rms / spreads[name], 1e-9) for name, one in found.items()}
        least = max(min(shares.values()), 1e-3 * max(shares.values()))
        sizes = {name: spreads[name] * max(share / least, 1) for name, share in shares.items()}
        if all(math.isclose(sizes[name], search.sizes[name], rel_tol=0.05) for name in sizes):
            break
        search = Search(trials, unknowns, numbers, sizes)
    quality = search.quality(numbers)
    if worst := _not_followed(found, spreads) or _explains_nothing(found, spreads):
        raise NoFit(0, worst)
    if alike := [*compress(names, quality.are_alike)]:
        raise SetupError(
            f"fit: these data cannot tell {listed(alike)} apart, because a change of one can be"
            " made up for by the rest. Measure one of them in another way, and leave it out."
        )
    if not quality.is_minimum:
        raise SetupError(
            f"fit: the search for {listed(names)} does not come to rest. Fit fewer numbers, or"
            " give better starting values."
        )
    return numbers, quality.errors


def _explains_nothing(
    found: Mapping[str, Comparison], spreads: Mapping[str, float]
) -> Comparison | None:
    """As with pure noise, where a level line would do as well."""
    shares = {name: one.rms / spreads[name] for name, one in found.items()}
    best = min(shares, key=shares.__getitem__)
    return found[best] if shares[best] > 0.85 else None
