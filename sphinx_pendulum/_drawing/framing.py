"""Fits the drawings of a figure into a panel: one camera, one scale, one size for each mass."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

import numpy as np

from sphinx_pendulum._drawing import marks
from sphinx_pendulum._drawing.camera import FRONT, Camera, aim
from sphinx_pendulum._drawing.layers import Layer, marks_in
from sphinx_pendulum._drawing.marks import Anchor, Arms, Arrow, Bob, Number, Place, place_of
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.frame import Frame, frame_around
from sphinx_pendulum._scene.layout import NARROW, Box
from sphinx_pendulum._scene.tracks import Array

ARC_SHARE = 0.36
"""The radius of an arc, relative to its rod."""
_SMALLEST_BOB, _LARGEST_USUAL_BOB = 2, 10
_METRES = Frame(1, 0)
_SMALLEST_BALL = 3
_RAISED_ARROW = 64
"""The length of the longest, in units of the picture."""
_ROOM_FOR_ARROWS = 3
"""The picture makes room for arrows up to that many typical lengths. Longer ones are cut."""


@dataclass(frozen=True, eq=False)
class Framing:
    """How metres, kilograms and newtons become units of the picture."""

    camera: Camera
    usual_bob: float
    """The radius of a bob of ``usual_mass``."""
    usual_mass: float
    metres_per: Mapping[str, float]
    """The length of an arrow of size 1, by its unit."""
    raised_rows: int
    """The most raised arrows that a run has, so that the choices of a picker keep their size."""
    region: tuple[complex, complex] | None = None
    """The corners of the view that the author chose."""
    seen: tuple[complex, complex] = (0, 0)
    """The corners of what must fit."""
    margin: float = 0
    frame: Frame = _METRES
    width: float = NARROW
    height: float = 0
    ink: float = 1
    """How much the narrow form of the panel enlarges text, relative to the picture."""

    @property
    def aspect(self) -> float:
        size = self.seen[1] - self.seen[0]
        return size.imag / size.real if size.real > 1e-12 else math.inf

    def flat(self, at: Place) -> Points:
        """A place as x + iy in metres, however it was given."""
        at = np.asarray(at)
        return self.camera.project(at) if at.ndim == 2 else np.atleast_1d(at).astype(complex)

    def arrow(self, mark: Arrow) -> tuple[Number, Number]:
        """Its size and direction as the camera sees them."""
        if self.camera is FRONT or np.ndim(mark.at) < 2:
            return mark.size, mark.direction
        level = np.atleast_1d(np.cos(mark.rise) * np.exp(1j * mark.direction))
        seen = self.camera.direction(
            np.array([level.real, level.imag, np.sin(mark.rise) + 0 * level.real])
        )
        return mark.size * np.abs(seen), np.unwrap(np.angle(seen))

    def radius(self, bob: Bob) -> float:
        if bob.radius:
            return max(self.frame.scale * bob.radius, _SMALLEST_BALL * self.ink)
        usual = self.usual_bob * math.sqrt(bob.mass / self.usual_mass)
        return max(usual, _SMALLEST_BOB) * math.pow(self.ink, 0.7)

    def in_box(self, box: Box, layers: Sequence[Layer], lanes: int = 0) -> Framing:
        """With the largest scale that fits. That many ``lanes`` share the height."""
        margin = self.margin + 6 * (box.is_wide and self.margin > 1 and not lanes)
        highest = max(box.highest / (lanes or 1), 2 * margin + 24)
        height = round(min(self.aspect * (box.width - 2 * margin) + 2 * margin, highest))
        height = height if lanes else max(height, round(box.lowest), 90 * (not self.region))
        width, ink = box.width, 1.0
        if box.is_wide:
            needed = (height - 2 * margin) / max(self.aspect, 1e-9) + 2 * margin
            width = width if needed > 0.95 * width else max(round(needed), NARROW)
            ink = width / NARROW
        frame = frame_around(np.array(self.seen), width, height, margin)
        # Raised arrows stand apart from the picture, and are as long in every panel.
        scales = dict(self.metres_per)
        for unit in {arrow.unit for arrow in marks_in(layers, Arrow) if arrow.is_raised}:
            sizes = (arrow.size for arrow in marks_in(layers, Arrow) if arrow.unit == unit)
            longest = max(float(np.abs(size).max()) for size in sizes) or 1
            scales[unit] = _RAISED_ARROW / frame.scale / longest
        return replace(self, frame=frame, width=width, height=height, ink=ink, metres_per=scales)


def frame_layers(layers: Sequence[Layer], region: tuple[complex, complex] | None) -> Framing:
    """A framing, still without a size, that holds ``region``, or all ``layers`` at all times."""
    bobs = [_bobs(layer) for layer in layers if not layer.is_companion]
    rows = max(sum(arrow.is_raised for arrow in marks_in([layer], Arrow)) for layer in layers)
    framing = Framing(_camera(layers), *_bob_sizes(layers, bobs), {}, rows)
    if region:
        _check_region(region, layers, framing)
        scales = _arrow_scales(layers, np.array(region))
        return replace(framing, metres_per=scales, region=region, seen=region, margin=1)
    seen = np.concatenate([_corners(points) for points in _reached(layers, framing)])
    framing = replace(framing, metres_per=_arrow_scales(layers, seen))
    seen = np.concatenate([seen, *map(_corners, _arrow_tips(layers, framing))])

    margin = 4 + max((framing.radius(b) for of in bobs for b in of if not b.radius), default=8)
    if any(marks_in(layers, marks.Label)) or any(marks_in(layers, marks.Arc)):
        margin = min(margin + 22, 36)
    elif any(marks_in(layers, Anchor)) or any(layer.drawing.floor is not None for layer in layers):
        margin = 24
    low, high = _corners(seen).tolist()
    if abs(high - low) <= 1e-9 * abs(high):
        # A lone point has no size of its own.
        low, high = low - (1 + 1j) * (abs(low) or 1), high + (1 + 1j) * (abs(high) or 1)
    return replace(framing, seen=(low, high), margin=margin)


def _check_region(region: Sequence[complex], layers: Sequence[Layer], framing: Framing) -> None:
    low, high = region
    typed = f"view: {low.real:g} to {high.real:g}; {low.imag:g} to {high.imag:g}"
    if any(layer.drawing.is_lane for layer in layers) or not framing.camera.is_flat:
        raise SetupError(
            f"{typed} has no meaning here, because this picture is not a plane drawn to scale."
            " Remove view."
        )
    at = np.concatenate([*_reached(layers, framing)])
    across, up = at.real.clip(low.real, high.real), at.imag.clip(low.imag, high.imag)
    if not (at == across + 1j * up).any():
        low, high = _corners(at)
        raise SetupError(
            f"{typed} would show nothing. The motion stays within {low.real:.3g} to"
            f" {high.real:.3g}; {low.imag:.3g} to {high.imag:.3g}. Choose a part of that."
        )


def _bobs(layer: Layer) -> list[Bob]:
    of_arms = (Bob(0, mass) for arms in marks_in([layer], Arms) for mass in arms.masses)
    return [*marks_in([layer], Bob), *of_arms]


def _camera(layers: Sequence[Layer]) -> Camera:
    points: list[Bob | Anchor] = [*marks_in(layers, Bob), *marks_in(layers, Anchor)]
    paths = [point.at for point in points if np.ndim(point.at) == 2]
    if not (paths := paths + [path for layer in layers for path in _outlines(layer)]):
        return FRONT
    floors = [layer.drawing.floor for layer in layers if layer.drawing.floor is not None]
    radius = max((bob.radius for bob in marks_in(layers, Bob)), default=0)
    # Without perspective, a turning hoop stays one shape that is stretched and turned.
    is_far = any(curve.moves for curve in marks_in(layers, marks.Curve))
    is_far = is_far or any(marks_in(layers, marks.Body))
    return aim(paths, layers[0].drawing.camera, min(floors, default=None), radius, is_far)


def _outlines(layer: Layer) -> Iterator[Array]:
    """Places that the bodies and curves reach, with a row for each axis."""
    for body in marks_in([layer], marks.Body):
        yield body.outline().reshape(3, -1)
    for curve in marks_in([layer], marks.Curve):
        times = layer.times[:: len(layer.times) // 400 + 1] if curve.moves else layer.times[:1]
        yield curve.places(np.linspace(0, 1, 241), times).reshape(3, -1)


def _bob_sizes(layers: Sequence[Layer], bobs: Sequence[Sequence[Bob]]) -> tuple[float, float]:
    """Areas are in the ratio of the masses, as far as the lightest bob stays visible."""
    masses = [[bob.mass for bob in of_run] for of_run in bobs if of_run] or [[1.0]]
    size = float(np.clip(24 / math.sqrt(max(map(len, masses))), 2.5, _LARGEST_USUAL_BOB))
    # Smaller where they would hide arrows or each other.
    if any(marks_in(layers, Arrow)) or any(layer.is_in_fan for layer in layers):
        size *= 0.6
    usual = max(max(sum(of_run) / len(of_run), max(of_run) / 2) for of_run in masses)
    lightest = size * math.sqrt(min(map(min, masses)) / usual)
    return size * min(max(1, _SMALLEST_BOB / lightest), 1.5), usual


def _corners(points: Points) -> Points:
    x, y = points.real, points.imag
    return np.array([complex(x.min(), y.min()), complex(x.max(), y.max())])


def _reached(layers: Sequence[Layer], framing: Framing) -> Iterator[Points]:
    """Points that outline all but the arrows."""
    camera = framing.camera
    if not camera.is_flat:
        yield camera.grid()
    for layer in layers:
        reached = [*map(framing.flat, _outlines(layer))]
        yield from reached
        for mark in layer.drawing.marks:
            match mark:
                case Bob(at, radius=radius) if radius:
                    reach = (1 + 1j) * radius * (1 if camera.is_flat else camera.nearness(at))
                    yield from (framing.flat(at) + reach, framing.flat(at) - reach)
                case Bob(at) | Anchor(at):
                    yield framing.flat(at)
                case Arms():
                    yield from map(framing.flat, mark.joints())
                    for at, disc in zip_longest(mark.centres_of_mass(), mark.discs, fillvalue=0.0):
                        yield from (framing.flat(at) + sign * disc * (1 + 1j) for sign in (1, -1))
                case marks.Block(at, size):
                    yield from (framing.flat(at) + size / 2, framing.flat(at) - size / 2)
                case marks.Guide(lines):
                    yield np.array(lines, complex)
                case marks.Arc(at, angle, length):
                    sideways = np.sign(np.sin(angle)) * np.maximum(
                        abs(np.sin(angle)), np.cos(angle) < 0
                    )
                    yield framing.flat(at) + ARC_SHARE * length * (sideways - 1j)
                case marks.Link(_, start, end) if not isinstance(start, Bob | Anchor):
                    yield from (framing.flat(start), framing.flat(place_of(end)))
        if camera.is_flat and layer.drawing.floor is not None:
            points: list[Bob | Anchor] = [*marks_in([layer], Bob), *marks_in([layer], Anchor)]
            first = [*(framing.flat(point.at) for point in points[:1]), *reached][0]
            yield framing.flat(complex(first[0].real, layer.drawing.floor))


def _arrow_scales(layers: Sequence[Layer], seen: Points) -> dict[str, float]:
    """A steady arrow, such as a weight, stays readable even if a brief jerk is then cut short."""
    short, long = sorted([np.ptp(seen.real), np.ptp(seen.imag)])
    length = _arrow_length(layers) or np.clip(short / 2, long / 14, long / 5) or 1
    scales = {}
    for unit in dict.fromkeys(arrow.unit for arrow in marks_in(layers, Arrow)):
        sizes = [arrow.size for arrow in marks_in(layers, Arrow) if arrow.unit == unit]
        largest = max(float(np.abs(size).max()) for size in sizes)
        steady = max((abs(size) for size in sizes if not np.ndim(size)), default=0)
        typical = float(np.clip(largest / 3.6, steady, 1.375 * steady)) or largest
        # A diagram must hold it all, and two arrows along one rod must not meet.
        is_diagram = len(layers[0].times) == 1
        scales[unit] = float(length / ((1.1 * largest if is_diagram else typical) or 1))
    return scales


def _arrow_length(layers: Sequence[Layer]) -> float:
    return max(layer.drawing.arrow_length for layer in layers)


def _arrow_tips(layers: Sequence[Layer], framing: Framing) -> Iterator[Points]:
    longest = _ROOM_FOR_ARROWS * _arrow_length(layers) or math.inf
    for arrow in (arrow for arrow in marks_in(layers, Arrow) if not arrow.is_raised):
        size, direction = framing.arrow(arrow)
        length = np.clip(size * framing.metres_per[arrow.unit], -longest, longest)
        yield framing.flat(arrow.at) + length * np.exp(1j * direction)
