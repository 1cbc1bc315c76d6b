"""Chooses the instant at which a still teaches most, and the faint copies that go with it.

Each instant gets several *merits*, such as how large its arrows are. A merit is an array with a
value for each instant, and only its share of its own best value counts. Their product decides.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._drawing.framing import Framing
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.marks.arc import Arc
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.marks.curve import Curve
from sphinx_pendulum._drawing.place import Number
from sphinx_pendulum._scene.geometry import is_in_box
from sphinx_pendulum._scene.shapes import Poster
from sphinx_pendulum._scene.ticks import round_step_up_to

_FEWEST_INSTANTS = 100
_MOST_BODIES = 40
"""Of more bodies than this, an even choice stands for all."""
_MOST_COMPARED = 12
"""Only this many bodies or arrows are compared in pairs."""
_POINTS_OF_A_CURVE = 41
_GOOD_ENOUGH = 0.85
"""The earliest instant that has this share of the best score is taken."""
_VISIBLE = 0.01
"""A distance shows if it is over this share of the picture's diagonal."""
_CLEAR_ANGLE = math.radians(35)
"""Two directions that differ by this much are as easy to tell apart as any."""
_ROUND_STEPS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)
_GHOST_COUNTS = (5, 6, 4, 7)
"""The numbers of faint copies that a still may have, the best first."""


def round_instants(end: float, unit: float = 1) -> Array:
    """Returns 100 to 250 even instants from 0 to ``end``, each with few digits in that unit."""
    if end <= 0:
        return np.zeros(1)
    if unit != 1:
        return np.asarray(np.minimum(unit * round_instants(end / unit), end))
    step = round_step_up_to(end / _FEWEST_INSTANTS)
    decimals = -math.floor(math.log10(step))
    instants = np.round(step * np.arange(math.floor(end / step + 1e-9) + 1), decimals)
    return np.asarray(np.minimum(instants, end))


def poses(layer: Layer, framing: Framing, instants: Array) -> Points:
    """Returns where the bodies and the moving curves are, indexed by point and instant.

    The unit is the diagonal of the picture.
    """
    rows = [*_bodies(layer, framing, instants)]
    for curve in _curves(layer, framing, instants):
        rows += list(curve)
    return np.array(rows).reshape(-1, len(instants))


def telling_instant(
    runs: Sequence[tuple[Sequence[Layer], Framing]], instants: Array, diagrams: Sequence[Layer] = ()
) -> float:
    """Returns the best of the instants for runs that are shown together.

    Each run comes with its framing, and has its companions first and its own layer last. The
    arrows of the free-body ``diagrams`` count too.
    """
    # Runs are shown together so that they can be compared, which then counts most.
    weight = 1 if len(runs) == 1 else 0.3 / len(runs)
    score = np.ones(len(instants))
    for layers, framing in runs:
        for merit in _merits(layers[-1], framing, instants):
            score *= _share_of_best(merit) ** weight
    for diagram in diagrams:
        for merit in _merits_of_arrows(diagram, instants):
            score *= _share_of_best(merit) ** (weight / len(diagrams))
    all_poses = [
        poses(layer, framing, instants)
        for layers, framing in runs
        for layer in layers
        if not (layer.is_companion and (layer.is_in_fan or layer.is_measured))
    ]
    score *= _share_of_best(_separation(all_poses, len(instants))) ** 2
    return float(instants[np.argmax(score >= _GOOD_ENOUGH * score.max())])


def ghost_poster(
    layer: Layer, framing: Framing, end: float, is_flight: bool, unit: float = 1
) -> Poster | None:
    """Returns a pose with faint copies over half a swing, or over the whole of a flight.

    Returns None unless the layer has a lone body that moves, and nothing that would crowd it.
    No copy is later than ``end``. The times are round multiples of ``unit``.
    """
    if len(layer.body_places) != 1 or layer.step_times or layer.drawing.is_lane:
        return None
    times = layer.times[layer.times <= end]
    (path,) = _bodies(layer, framing, times)
    distances = np.abs(path - path[0])
    crowding = [mark for mark in layer.marks if mark.rules_out_ghosts()]
    if is_flight and np.interp(end / 5, times, distances) >= distances.max() / 10:
        # A throw soon leaves the arrows of its start behind, as a start from rest does not.
        crowding = [mark for mark in crowding if not _is_clear_at_start(mark)]
    if crowding or distances.max() < 5 * _VISIBLE:
        return None
    first, last = (0, len(times) - 1) if is_flight else _first_wide_swing(path)
    span = float(times[last] - times[first]) / unit
    if span <= 0:
        return None
    # The start gets no more digits than a twentieth of the swing needs.
    start = round(float(times[first]) / unit, -math.floor(math.log10(span / 20)))
    poster = _spread_over(start, span, end / unit)
    if poster is None:
        return None
    return Poster(poster.time * unit, poster.ghost_step * unit, poster.ghost_count)


def _is_clear_at_start(mark: Mark) -> bool:
    """Returns whether the mark is an arrow that starts with a good part of its greatest length."""
    if not isinstance(mark, Arrow):
        return False
    sizes = np.abs(np.atleast_1d(mark.size))
    return bool(sizes[0] >= 0.3 * sizes.max())


def _first_wide_swing(path: Points) -> tuple[int, int]:
    """Returns the samples between which the body first sweeps much of its range without turning.

    If it drifts away or creeps to rest and never comes back, that is all of its way.
    """
    distances = np.abs(path - path[0])
    is_turning = np.append(np.diff(distances) < 0, True)
    last = int(np.argmax(is_turning & (distances >= 0.5 * distances.max())))
    stays_away = distances[last:].min() >= 0.25 * distances[last]
    if stays_away and distances[-1] >= 0.9 * distances.max():
        return 0, int(np.argmax(distances >= 0.98 * distances.max()))
    if np.abs(np.diff(path[: last + 1])).sum() <= 2 * distances[last]:
        return 0, last
    # The body has swung to and fro on its way, so only the last of those swings counts.
    from_end = np.abs(path[: last + 1] - path[last])
    is_receding = np.diff(from_end) > 0
    turning_points = np.flatnonzero(is_receding & (from_end[1:] >= 0.7 * from_end.max())) + 1
    return int(turning_points.max(initial=0)), last


def _spread_over(start: float, span: float, end: float) -> Poster | None:
    """Returns the copies at a round interval that cover ``span`` best, and none after ``end``."""
    power = 10.0 ** math.floor(math.log10(span / max(_GHOST_COUNTS)))
    steps = [float(f"{factor * power:.2g}") for factor in _ROUND_STEPS]
    choices = [
        Poster(start, step, count)
        for count in _GHOST_COUNTS
        for step in steps
        if start + count * step <= min(start + 1.03 * span, end * (1 + 1e-9))
    ]

    def shortfall(poster: Poster) -> float:
        """Returns the share of the span that is left out. The last few percent do not count."""
        return max(1 - poster.ghost_count * poster.ghost_step / span, 0.07)

    return min(choices, key=shortfall, default=None)


def _merits(layer: Layer, framing: Framing, instants: Array) -> Iterator[Array]:
    """Yields the merits of one run."""
    bodies = _bodies(layer, framing, instants)
    lines = [*_curves(layer, framing, instants), bodies]
    yield from (_bend(line) for line in lines if len(line) > 2)
    points = np.concatenate(lines)
    if len(points):
        centres = points.mean(axis=1)
        if layer.drawing.is_best_midway:
            x, y = ((way.min(axis=1) + way.max(axis=1)) / 2 for way in (points.real, points.imag))
            centres = x + 1j * y
        offsets = np.abs(points - centres[:, None])
        distances = np.sqrt((offsets**2).mean(axis=0))
        if layer.drawing.is_best_midway:
            yield np.exp(-3 * (distances / max(distances.max(), _VISIBLE)) ** 2)
        else:
            yield np.sqrt(_VISIBLE + distances)
    if 1 < len(bodies) <= _MOST_COMPARED:
        gaps = [np.abs(first - second) for first, second in combinations(bodies, 2)]
        yield np.min(gaps, axis=0).clip(_VISIBLE, 10 * _VISIBLE)
    if framing.region and len(points):
        low, high = np.array(framing.region) / _diagonal(framing)
        yield is_in_box(points, low, high).mean(axis=0) ** 2
    for arc in layer.marks_of(Arc):
        yield _clearness(_at(arc.angle, layer, instants), period=math.pi)
    for quantity in layer.arrow_quantities:
        length = np.abs(_at(quantity.size, layer, instants)) * framing.arrow_scale(quantity.unit)
        # A much longer arrow than the picture makes room for ends at the edge, without a head.
        yield np.where(length * min(quantity.scale, 1) > 1.05 * framing.room_for_arrow, 0.05, 1)
    yield from _merits_of_arrows(layer, instants)


def _merits_of_arrows(layer: Layer, instants: Array) -> Iterator[Array]:
    """Yields how large the arrows are, and how well those at one place are told apart."""
    arrows = layer.marks_of(Arrow)
    sizes = [np.abs(_at(quantity.size, layer, instants)) for quantity in layer.arrow_quantities]
    sizes = [size for size in sizes if size.any()]
    for size in sizes:
        share = size / (np.percentile(size, 90) or size.max())
        # A brief jerk is no good either, since its arrow is cut.
        usual_share = np.minimum(share.clip(0.05, 1), 1.5 / share.clip(1.5))
        yield usual_share ** min(1, 4 / len(sizes))

    arrows = arrows[:_MOST_COMPARED]
    directions = [
        _at(arrow.direction, layer, instants) + np.pi * (_at(arrow.size, layer, instants) < 0)
        for arrow in arrows
    ]
    for first, second in combinations(range(len(arrows)), 2):
        if arrows[first].at is arrows[second].at:
            yield np.sqrt(_clearness(directions[first] - directions[second], period=math.tau))
    for arrow, direction in zip(arrows, directions, strict=True):
        if arrow.components is not None:
            from_axis = direction - _at(arrow.components, layer, instants)
            yield _clearness(from_axis, period=math.pi / 2)


def _clearness(angle: Array, period: float) -> Array:
    """Returns how far the angle is from a multiple of the period, up to ``_CLEAR_ANGLE``."""
    distance = np.abs((angle + period / 2) % period - period / 2)
    return np.asarray(distance.clip(0.02, _CLEAR_ANGLE))


def _bend(points: Points) -> Array:
    """Returns how far the points are from lying on one straight line, at each instant."""
    offsets = points - points.mean(axis=0)
    # This is the variance across the line that fits best.
    variance = ((np.abs(offsets) ** 2).mean(axis=0) - np.abs((offsets**2).mean(axis=0))) / 2
    return np.asarray(_VISIBLE / 10 + np.sqrt(variance.clip(0)))


def _separation(all_poses: Sequence[Points], count: int) -> Array:
    """Returns how well each layer is told from the next, as far as both have the same points."""
    distances = [
        np.abs(first - second).max(axis=0).clip(_VISIBLE, 25 * _VISIBLE)
        for first, second in pairwise(all_poses)
        if len(first) and first.shape == second.shape
    ]
    return np.exp(np.log(distances).mean(axis=0)) if distances else np.ones(count)


def _share_of_best(merit: Array) -> Array:
    """Returns the merit as a share of its best value, or 1 throughout if it is always 0."""
    return merit / merit.max() if merit.any() else np.ones(len(merit))


def _bodies(layer: Layer, framing: Framing, instants: Array) -> Points:
    """Returns where the bodies are in diagonals of the picture, indexed by body and instant."""
    places = layer.body_places[:: 1 + len(layer.body_places) // _MOST_BODIES]
    paths = [
        np.interp(instants, layer.times, np.broadcast_to(path, layer.times.shape))
        for path in map(framing.camera.project, places)
    ]
    return np.asarray(np.array(paths, complex).reshape(-1, len(instants)) / _diagonal(framing))


def _curves(layer: Layer, framing: Framing, instants: Array) -> list[Points]:
    """Returns the same for the points along each moving curve."""
    # The shares are uneven, so that they do not all meet the nodes of a wave.
    shares = np.linspace(0, 1, _POINTS_OF_A_CURVE) ** 1.1
    return [
        framing.camera.project(curve.points(shares, instants)) / _diagonal(framing)
        for curve in layer.marks_of(Curve)
        if curve.moves
    ]


def _diagonal(framing: Framing) -> float:
    low, high = framing.bounds
    return abs(high - low)


def _at(number: Number, layer: Layer, instants: Array) -> Array:
    """Returns a number of one of the layer's marks at each instant."""
    return np.asarray(np.interp(instants, layer.times, np.broadcast_to(number, layer.times.shape)))
