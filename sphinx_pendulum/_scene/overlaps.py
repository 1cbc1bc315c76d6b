"""Keeps things that move over each other apart: labels, and paths that coincide."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.tracks import Array

_SAMPLES = 240
_SHORTEST_SHOWING = 0.25
"""In seconds. A label that would show for less would only flicker."""
_COINCIDE_WITHIN, _COINCIDE_FOR = 2.5, 0.4
"""In units of the picture, and as a share of the path."""
_MOST_COVERS = 3


@dataclass(frozen=True, eq=False)
class MovingBox:
    centres: Points
    """One for each sample."""
    half: complex
    """Half its width and height."""

    def meets(self, other: MovingBox, samples: slice = slice(None)) -> NDArray[np.bool_]:
        apart, reach = self.centres[samples] - other.centres[samples], self.half + other.half
        return np.asarray((abs(apart.real) < reach.real) & (abs(apart.imag) < reach.imag))

    def meets_on_the_way(self, other: MovingBox) -> NDArray[np.bool_]:
        """At a sample, or well inside the step after it."""
        apart, met = self.centres - other.centres, self.meets(other)
        origin = MovingBox(0 * apart, 0.94 * other.half)
        for share in (0.25, 0.5, 0.75):
            between = apart + share * np.diff(apart, append=apart[-1])
            met |= MovingBox(between, 0.94 * self.half).meets(origin)
        return met

    def pushed_off(self, other: MovingBox) -> MovingBox:
        """Straight away from the other's centre, just far enough."""
        apart, reach = self.centres - other.centres + 1e-6j, 1.01 * (self.half + other.half)
        share = np.maximum(abs(apart.real) / reach.real, abs(apart.imag) / reach.imag)
        return MovingBox(other.centres + apart / share.clip(max=1), self.half)


def kept_apart(
    times: Array,
    choices: Sequence[Sequence[MovingBox]],
    obstacles: Sequence[MovingBox],
    inside: Callable[[MovingBox], MovingBox],
) -> list[tuple[MovingBox, NDArray[np.bool_]]]:
    """For each label the best of its ``choices`` of path, and the samples at which it shows.

    Earlier labels and earlier choices come first. A label gives way to an earlier one, and hides
    while there is no room for it ``inside`` the picture.
    """
    placed: list[tuple[MovingBox, NDArray[np.bool_]]] = []
    some = slice(None, None, 1 + len(times) // _SAMPLES)

    def crowding(box: MovingBox, others: Sequence[MovingBox]) -> float:
        """The start counts most, since a paused figure and a page show it."""
        met = np.any([box.meets(other, some) for other in others] or [np.zeros(1, bool)], axis=0)
        return float(met.mean() + met[0] / 2)

    for number, boxes in enumerate(choices):
        earlier = [box for box, _ in placed]
        later = [others[0] for others in choices[number + 1 :]]
        costs = []
        for rank, box in enumerate(boxes):
            hides = crowding(box, earlier) + crowding(box, later) / 4
            costs.append(hides + crowding(box, obstacles) / 3 + 0.08 * (rank > 0) + 0.01 * rank)
            if costs[-1] < 0.09:
                break
        best, hidden = boxes[int(np.argmin(costs))], np.zeros(len(times), bool)
        for other in earlier * 2:
            best = inside(best.pushed_off(other)) if best.meets(other).any() else best
        for other, shown in placed:
            hidden |= best.meets_on_the_way(other) & shown
        placed.append((best, _steady(times, ~_widened(hidden))))
    return placed


def covers(paths: Sequence[tuple[Array, Points]]) -> list[int]:
    """For each path with its times, how many later ones would hide it along much of its way."""
    end = min((times[-1] for times, _ in paths), default=0)
    sampled = [np.interp(np.linspace(0, end, _SAMPLES), *path) for path in paths]

    def hides(a: Points, b: Points) -> bool:
        """From the start, since runs that come to rest at one place are easily told apart."""
        steps, together = abs(np.diff(a)), np.logical_and.accumulate(abs(a - b) < _COINCIDE_WITHIN)
        return bool(steps[together[1:]].sum() > _COINCIDE_FOR * steps.sum())

    counts = (sum(hides(a, b) for b in sampled[n + 1 :]) for n, a in enumerate(sampled))
    return [min(count, _MOST_COVERS) for count in counts]


def _widened(on: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """By a sample each way, since a label changes between two samples."""
    return np.asarray(on | np.append(on[1:], False) | np.append(False, on[:-1]))


def _steady(times: Array, shown: NDArray[np.bool_]) -> NDArray[np.bool_]:
    edges = np.flatnonzero(np.diff(shown, prepend=False, append=False)).reshape(-1, 2)
    for first, after in edges:
        if first > 0 and after < len(times) and times[after] - times[first] < _SHORTEST_SHOWING:
            shown[first:after] = False
    return shown
