"""Writes the data of SVG paths, from points that are complex numbers x + iy.

Steps are relative, since those are short and repeat, and so compress well.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from sphinx_pendulum._arrays import Points
from sphinx_pendulum._render.markup import compact_list
from sphinx_pendulum._scene.bezier import Curve

_COORDINATES_PER_CUBIC = 6


def lines_data(strokes: Sequence[Sequence[complex] | Points], decimals: int, closed: bool) -> str:
    """Returns a path through the points of each stroke, or "" if no stroke has two points."""
    strokes = [stroke for stroke in strokes if len(stroke) > 1]
    if not strokes:
        return ""
    # All points are converted at once, since a mesh has thousands of strokes.
    points = np.asarray(np.concatenate(strokes), dtype=complex).round(decimals)
    lengths = [len(stroke) for stroke in strokes]
    starts = np.cumsum([0, *lengths[:-1]])
    steps = points - np.roll(points, 1)
    steps[0] = points[0]
    if closed:
        # Closing a stroke takes the pen back to its start.
        steps[starts[1:]] = np.diff(points[starts])
    coordinates = _coordinates(steps, decimals)

    ending = "z" if closed else ""
    commands: list[str] = []
    for start, length in zip(starts.tolist(), lengths, strict=True):
        x, y, *rest = coordinates[2 * start : 2 * (start + length)]
        line = _single_step(*rest) if length == 2 else f"l{' '.join(rest)}"
        commands.append(f"{'m' if commands else 'M'}{x} {y}{line}{ending}")
    return _joined(commands)


def dots_data(points: Points) -> str:
    """Returns a path with a very short line at each point, which round ends turn into a dot."""
    coordinates = _coordinates(points, 1)
    pairs = zip(coordinates[::2], coordinates[1::2], strict=True)
    return _joined([f"M{x} {y}h.01" for x, y in pairs])


def curve_data(curve: Curve) -> str:
    """Returns a path of cubic Béziers, with plain lines for those that are straight."""
    x, y, *coordinates = _coordinates(np.append(curve.start, curve.cubics), 1)
    offsets = range(0, len(coordinates), _COORDINATES_PER_CUBIC)
    segments = zip(curve.straight, offsets, strict=True)
    commands = [f"M{x} {y}"]
    # Adjacent segments of one kind share their command's letter.
    for is_straight, adjacent in groupby(segments, lambda segment: segment[0]):
        # A line needs only the end point, and not the two control points before it.
        skipped = 4 if is_straight else 0
        kept: list[str] = []
        for _, offset in adjacent:
            kept += coordinates[offset + skipped : offset + _COORDINATES_PER_CUBIC]
        commands.append(("l" if is_straight else "c") + " ".join(kept))
    return _joined(commands)


def _coordinates(points: Points, decimals: int) -> list[str]:
    """Returns the x and the y of one point after another, as short texts."""
    flat = np.ascontiguousarray(points, dtype=complex).view(float)
    return compact_list(flat, decimals, " ").split()


def _single_step(x: str, y: str) -> str:
    """Returns the shortest command for one straight step."""
    if y == "0":
        return f"h{x}"
    if x == "0":
        return f"v{y}"
    return f"l{x} {y}"


def _joined(commands: Sequence[str]) -> str:
    """Returns the commands as one text. A minus sign needs no space before it."""
    return "".join(commands).replace(" -", "-")
