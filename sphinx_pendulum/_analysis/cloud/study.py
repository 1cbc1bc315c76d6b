"""Follows the rim of a cloud through the run, finely enough to draw it and to measure its area."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.cloud import rim
from sphinx_pendulum._analysis.cloud.flow import Flow, OutOfWork
from sphinx_pendulum._analysis.cloud.region import Region, region_of
from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._errors import TIME_UNIT, SetupError, roughly
from sphinx_pendulum._model.instants import MOST_STROBE_INTERVALS
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.study import Cache, Study
from sphinx_pendulum._options.shared import Timing

AREA_WITHIN = 2e-3
"""The relative error of an area that is stated."""
_AIM = AREA_WITHIN / 4
"""The sum of the estimated errors must be below this share of the area."""
_INSTANTS = 240
"""The rim is kept at this many even instants after the start."""
_STRAY = 6e-4
"""The drawn rim may stray from the true one by this share of the plot."""
_MOST_DRAWN = 4000
_MOST_MEASURED = 16_000
"""The most starts for the picture, and for the area."""
_MOST_TURNS = 24
"""A cloud may wind round an angle at most this many times."""
_ROUNDING = 1e-13
"""The relative error that rounding leaves in a state."""


@dataclass(frozen=True, eq=False)
class Cloud(Study):
    """The rim of a region of starts over time. Its points are x + iy, in SI."""

    region: Region
    times: Array
    rims: Points
    """A row of points for each time. The last point repeats the first."""
    velocities: Points
    """The rate of each of those points."""
    area: float
    """The area inside the rim at the end."""
    area_error: float
    """An estimate of its error, on the safe side."""
    has_no_divergence: bool
    """Whether the plane is the whole state, and the flow had no divergence where it was tried."""

    @property
    def is_measured(self) -> bool:
        """Whether the area at the end is known well enough to be stated."""
        return self.area_error <= AREA_WITHIN * self.area

    def rim_at(self, time: float) -> Points:
        """Returns the rim at any time of the run, by Hermite's cubic between two instants."""
        later = int(np.searchsorted(self.times, time).clip(1, len(self.times) - 1))
        gap = self.times[later] - self.times[later - 1]
        share = (time - self.times[later - 1]) / gap
        before, after = self.rims[later - 1 : later + 1]
        leaving, arriving = gap * self.velocities[later - 1 : later + 1] - (after - before)
        bulge = share * (1 - share) * ((1 - share) * leaving - share * arriving)
        return np.asarray(before + share * (after - before) + bulge)


def cloud_of(result: Result[Any], cache: Cache) -> Cloud | None:
    """Returns the cloud that the option ``cloud`` asks for, from the cache if that has it."""
    spec = result.spec
    region = region_of(spec)
    if not region:
        return None
    times = _instants(result)
    key = spec.system.name, spec.setup, spec.timing, region, times.tolist()
    return cache(key, partial(_follow, result.model, spec.timing, region, times))


def _instants(result: Result[Any]) -> Array:
    """Returns even instants that follow the run closely, and those of the stills and the strobe."""
    view = result.view
    duration = result.duration
    skip = result.spec.timing.skip
    seconds = 0 if view.still else duration / result.speed
    marked = list(view.still or ())
    if view.strobe and (duration - skip) / view.strobe <= MOST_STROBE_INTERVALS + 1:
        marked += np.arange(skip, duration, view.strobe).tolist()
    even = np.linspace(0, duration, max(_INSTANTS, math.ceil(12 * seconds)) + 1)
    others = [time for time in marked if np.abs(even - time).min() > 1e-6 * duration]
    return np.union1d(even, [time for time in others if time < duration])


def _follow(model: Model, timing: Timing, region: Region, times: Array) -> Cloud:
    """Returns the cloud. Raises ``SetupError`` if its rim cannot be followed to the end."""
    follower = _Follower(model, Flow(model.law, timing), region, times)
    with np.errstate(all="ignore"):
        return follower.cloud()


class _Follower:
    """Adds starts to the rim until it is smooth at all times, and then until its area is sure."""

    def __init__(self, model: Model, flow: Flow, region: Region, times: Array) -> None:
        self._model = model
        self._flow = flow
        self._region = region
        self._times = times
        self._smooth_until = 0.0
        """The time up to which some choice of starts has given a smooth rim."""

    def cloud(self) -> Cloud:
        """Returns the study."""
        try:
            places, batches = self._smooth_rim()
        except OutOfWork:
            raise self._refusal() from None
        law = self._model.law
        rims = np.array([self._in_plane(states) for states in batches])
        pairs = list(zip(self._times.tolist(), batches, strict=True))
        velocities = [self._in_plane(law.rates_at(time, states)) for time, states in pairs]
        area, error = self._final_area(places, rims[-1])
        has_no_divergence = law.dimension == 2 and self._has_no_divergence(pairs[::10], rims)
        return Cloud(
            self._region, self._times, rims, np.array(velocities), area, error, has_no_divergence
        )

    def _in_plane(self, states: Array) -> Points:
        x, y = self._region.components
        return np.asarray(states[x] + 1j * states[y])

    def _smooth_rim(self) -> tuple[Array, list[Array]]:
        """Returns places that make the rim smooth, and their states at each time."""
        places = rim.first_places(8)
        while len(places) <= _MOST_DRAWN:
            starts = self._region.starts(self._model, places)
            batches = list(self._flow.states_at(self._times, starts))
            rims = self._in_shares(np.array([self._in_plane(states) for states in batches]))
            excess = np.array([rim.bends(points) for points in rims]) / _STRAY
            if excess.max() <= 1:
                return places, batches
            # An even rim strays by the square of its step, which tells how long so many could do.
            worst_so_far = np.maximum.accumulate(excess)
            needed = 4 * np.ceil(1.5 * np.sqrt(worst_so_far)).clip(1).sum(axis=1)
            is_safe = (needed < _MOST_DRAWN / 2) & (worst_so_far.max(axis=1) < 30)
            self._smooth_until = max(self._smooth_until, self._times[is_safe].max(initial=0))
            worst = worst_so_far[-1]
            # Panels that are nearly too coarse are split too, which spares a further pass.
            places = rim.refined(places, np.where(worst > 0.5, 1.5 * np.sqrt(worst), 1))
        raise OutOfWork

    def _in_shares(self, rims: Points) -> Points:
        """Returns the rims in shares of the least plot that holds them, where an angle wraps."""
        shares = []
        for values, component in zip((rims.real, rims.imag), self._region.components, strict=True):
            extent = float(np.ptp(values))
            if component in self._model.angles:
                is_wound_up = np.ptp(values, axis=1) > _MOST_TURNS * math.tau
                if is_wound_up.any():
                    self._smooth_until = 0.9 * self._times[is_wound_up.argmax()]
                    raise OutOfWork
                extent = min(extent, math.tau)
            shares.append(values / extent)
        return np.asarray(shares[0] + 1j * shares[1])

    def _final_area(self, places: Array, points: Points) -> tuple[float, float]:
        """Returns the area at the end and its error, with more starts if those are affordable."""
        ends = self._times[[0, -1]]
        area, errors = rim.enclosed_area(points)
        with suppress(OutOfWork):
            while errors.sum() > _AIM * abs(area) > self._rounding_of_area(points):
                # A panel's error falls with the fourth power of the number of its pieces.
                places = rim.refined(places, (4 * errors * len(errors) / _AIM / abs(area)) ** 0.25)
                if len(places) > _MOST_MEASURED:
                    break
                _, final = self._flow.states_at(ends, self._region.starts(self._model, places))
                points = self._in_plane(final)
                area, errors = rim.enclosed_area(points)
        return abs(area), float(errors.sum()) + self._rounding_of_area(points)

    @staticmethod
    def _rounding_of_area(points: Points) -> float:
        """Returns how much the area could change if each point were off by its rounding."""
        steps = np.diff(points)
        of_x = np.abs(points.real).max() * np.abs(steps.imag).sum()
        of_y = np.abs(points.imag).max() * np.abs(steps.real).sum()
        return float(_ROUNDING * (of_x + of_y))

    def _has_no_divergence(self, batches: Sequence[tuple[float, Array]], rims: Points) -> bool:
        """Returns whether ∂x′/∂x + ∂y′/∂y is too small on the rim to change an area in the run."""
        law = self._model.law
        extents = np.ptp(rims.real), np.ptp(rims.imag)
        for time, states in batches:
            divergence = np.zeros(states.shape[1])
            for component, extent in zip(self._region.components, extents, strict=True):
                shift = np.zeros((len(states), 1))
                shift[component] = 1e-6 * extent
                change = law.rates_at(time, states + shift) - law.rates_at(time, states - shift)
                divergence += change[component] / (2 * shift[component])
            if not np.abs(divergence).max() * self._times[-1] < 1e-6:
                return False
        return True

    def _refusal(self) -> SetupError:
        """Returns the error for a cloud that could not be followed, with a duration that may do."""
        if self._flow.has_blown_up:
            return SetupError(
                "cloud: some of its starts blow up, or meet a state at which the law has no value,"
                f" after about {roughly(self._flow.reached)}{TIME_UNIT}. Choose another region, or"
                " a shorter duration."
            )
        if self._model.law.control.is_rough and self._flow.reached < self._times[-1]:
            return SetupError(
                "cloud: each of its starts meets the law's jump or kink at another time, and"
                " following all would take too long. Smooth it, as with tanh, or use a shorter"
                " duration."
            )
        if self._smooth_until:
            shorter = min(self._smooth_until, 0.7 * self._times[-1])
            return SetupError(
                "cloud: it is drawn out into threads too long to follow. Use a smaller region, or a"
                f" shorter duration such as {roughly(float(shorter))}{TIME_UNIT}."
            )
        return SetupError(
            "cloud: moving all its starts would take too long. Use a shorter duration, a smaller"
            " region, or a longer step if that is fixed."
        )
