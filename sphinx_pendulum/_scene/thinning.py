"""Leaves out the points that a line of straight pieces does not need."""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._arrays import Flags, Points


def needed_points(points: Points, tolerance: float) -> Flags:
    """Returns which points a line needs to stay that close to all, by Douglas and Peucker."""
    is_kept = np.full(len(points), False)
    is_kept[[0, -1]] = True
    pending = [(0, len(points) - 1)]
    while pending:
        first, last = pending.pop()
        if last - first < 2:
            continue
        offsets = points[first + 1 : last] - points[first]
        chord = points[last] - points[first]
        along = (offsets / chord).real.clip(0, 1) if chord else 0
        distances = np.abs(offsets - along * chord)
        if distances.max() > tolerance:
            farthest = first + 1 + int(distances.argmax())
            is_kept[farthest] = True
            pending += [(first, farthest), (farthest, last)]
    return is_kept


def needed_in_all_forms(forms: Points, tolerance: float) -> list[int]:
    """Returns the indices of the points that a changing line needs to stay that close to all.

    ``forms`` holds the line at some times, indexed by point and time.
    """
    needed = [0]
    pending = [(0, len(forms) - 1)]
    while pending:
        first, last = pending.pop()
        along = np.linspace(0, 1, last - first + 1)[:, None]
        off_chord = forms[first : last + 1] - forms[first] - along * (forms[last] - forms[first])
        if np.abs(off_chord).max() > tolerance:
            middle = (first + last) // 2
            pending += [(middle, last), (first, middle)]
        else:
            needed.append(last)
    return needed


def simplified(points: Points, tolerance: float) -> Points:
    """Returns some points of a line, with its ends, so that it strays by about the tolerance.

    It takes more points than ``needed_points``, but is quick enough for every picture of a flip
    book. An arc of the length s that turns by the angle a strays from its chord by s a/8.
    """
    points = points[np.append(True, np.diff(points) != 0)]
    if len(points) < 3:
        return np.asarray(points)
    steps = np.diff(points)
    turns = np.abs(np.angle(steps[1:] / steps[:-1]))
    lengths = (np.abs(steps[1:]) + np.abs(steps[:-1])) / 2
    chords = np.floor(np.cumsum(np.sqrt(turns * lengths / (8 * tolerance))))
    is_kept = np.concatenate([[True], (np.diff(chords, prepend=0) > 0) | (turns > 0.6), [True]])
    # That estimate misses a sharp bend between straight stretches, so the worst points are added.
    for _ in range(8):
        kept = np.flatnonzero(is_kept)
        chord = np.minimum(np.cumsum(is_kept) - 1, len(kept) - 2)
        first = points[kept[chord]]
        span = points[kept[chord + 1]] - first
        share = ((points - first) / np.where(span == 0, 1, span)).real.clip(0, 1)
        errors = np.abs(points - first - share * span)
        is_worst = (errors > 1.5 * tolerance) & (
            errors == np.maximum.reduceat(errors, kept[:-1])[chord]
        )
        if not is_worst.any():
            break
        is_kept |= is_worst
    return np.asarray(points[is_kept])
