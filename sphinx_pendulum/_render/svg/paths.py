"""Writes path data. Relative steps are short and repeat, so they compress."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from sphinx_pendulum._render.markup import compact_list
from sphinx_pendulum._scene.curves import Curve, Points


def lines_data(strokes: Sequence[Sequence[complex] | Points], decimals: int, closed: bool) -> str:
    strokes = [stroke for stroke in strokes if len(stroke) > 1]
    if not strokes:
        return ""
    # All at once, since a mesh has thousands of strokes.
    points = np.asarray(np.concatenate(strokes), dtype=complex).round(decimals)
    sizes = [len(stroke) for stroke in strokes]
    starts = np.cumsum([0, *sizes[:-1]])
    steps = points - np.roll(points, 1)
    steps[starts] = points[starts]
    words, data = _words(steps, decimals), []
    for start, size in zip(starts.tolist(), sizes, strict=True):
        x, y, *rest = words[2 * start : 2 * (start + size)]
        line = _line(*rest) if size == 2 else f"l{' '.join(rest)}"
        data.append(f"M{x} {y}{line}{'z' if closed else ''}")
    return _tight("".join(data))


def dots_data(points: Points) -> str:
    words = _words(points, 1)
    return _tight("".join(f"M{x} {y}h.01" for x, y in zip(words[::2], words[1::2], strict=True)))


def curve_data(curve: Curve) -> str:
    x, y, *words = _words(np.append(curve.start, curve.cubics), 1)
    rows = zip(curve.straight, range(0, len(words), 6), strict=True)
    data = [f"M{x} {y}"]
    for straight, run in groupby(rows, lambda row: row[0]):
        kept = (word for _, at in run for word in words[at + 4 * straight : at + 6])
        data.append(("l" if straight else "c") + " ".join(kept))
    return _tight("".join(data))


def _words(points: Points, decimals: int) -> list[str]:
    flat = np.ascontiguousarray(points, dtype=complex).view(float)
    return compact_list(flat, decimals, " ").split()


def _line(x: str, y: str) -> str:
    return f"h{x}" if y == "0" else f"v{y}" if x == "0" else f"l{x} {y}"


def _tight(data: str) -> str:
    return data.replace(" -", "-")
