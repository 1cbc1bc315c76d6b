"""Fits the drawings of a figure into a panel: one camera, one scale, one size for each mass."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._drawing.camera import FRONT, Camera, aim
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import ArrowQuantity, BobSize, Mark, kind_and_factor
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._scene.geometry import bounding_corners, is_in_box
from sphinx_pendulum._scene.layout import NARROW, Box
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.viewport import Viewport, viewport_around

Corners = tuple[complex, complex]
"""The lower left and the upper right corner of a rectangle, as x + iy in metres."""

# These lengths are in units of the picture.
_SMALLEST_BOB_RADIUS = 2
_SMALLEST_BALL_RADIUS = 3
_LARGEST_MARKER_RADIUS = 3
"""The radius of a point without mass, which only marks a place."""
_LARGEST_USUAL_BOB_RADIUS = 10
_NAMED_BOB_RADIUS = 13
_LOWEST_PICTURE = 90
_LANE_MARGIN = 18
_WIDEST_MARGIN = 85

_ARROW_SHARE = 0.36
"""The length of the longest arrow, as a share of the size of all that the picture holds.

With the margins, that is about a quarter of the panel.
"""
_SECOND_KIND_SHARE = 0.8
"""Velocities beside forces are this much shorter, so that their tips are seldom at one place."""
_MOST_SHORTENING = 0.6
"""The least factor for arrows that would otherwise leave much of the picture empty."""
_MOST_WEIGHTS = 2.4
"""The longest arrow stands for at most this many weights, unless it is longer most of the time."""
_MOST_ROOM_FOR_LEVEL = 1.15
"""Pictures side by side share their bounds, if those are at most this many times their own."""
_UNSCALED = Viewport(1, 0)
"""The viewport of a framing that has no panel yet."""


@dataclass(frozen=True, eq=False)
class Framing:
    """How metres, kilograms and newtons become units of the picture.

    ``frame_layers`` makes one, and ``in_box`` gives it the size of a panel.
    """

    camera: Camera
    usual_radius: float
    """The radius of a bob of ``usual_mass``, in units of the picture."""
    usual_mass: float
    """The mass with which the others are compared."""
    room_for_arrow: float = math.inf
    """The length in metres of the longest arrow for which the picture makes room."""
    arrow_scales: Mapping[Hashable, float] = field(default_factory=dict)
    """The length in metres of an arrow of one SI unit, by its kind."""
    region: Corners | None = None
    """The part of the plane that the author chose to show, if any."""
    bounds: Corners = (0, 0)
    """The rectangle that must fit into the picture."""
    margin: float = 0
    """The room around that rectangle, in units of the picture."""
    side_room: float = 0
    """The further room on its left and on its right, for wide labels."""
    viewport: Viewport = _UNSCALED
    """The map from projected metres to units of the picture."""
    width: float = NARROW
    height: float = 0
    text_scale: float = 1
    """How much the narrow form of the panel enlarges text, relative to the picture."""

    @property
    def aspect(self) -> float:
        """The height of the bounds over their width."""
        size = self.bounds[1] - self.bounds[0]
        return size.imag / size.real if size.real > 1e-12 * abs(size) else math.inf

    def arrow_scale(self, unit: str) -> float:
        """Returns the length in metres of an arrow of size 1 in that unit."""
        kind, factor = kind_and_factor(unit)
        return self.arrow_scales[kind] * factor

    def bob_radius(self, size: BobSize) -> float:
        """Returns the radius with which a round mass is drawn, in units of the picture."""
        if size.radius:
            return max(self.viewport.scale * size.radius, _SMALLEST_BALL_RADIUS * self.text_scale)
        radius = self.usual_radius * math.sqrt(size.mass / self.usual_mass)
        if not size.mass:
            radius = min(self.usual_radius / 2, _LARGEST_MARKER_RADIUS)
        return max(radius, _SMALLEST_BOB_RADIUS) * math.pow(self.text_scale, 0.7)

    def in_box(self, box: Box, lanes: int = 0) -> Framing:
        """Returns the framing with the largest scale that fits. ``lanes`` share the height."""
        margin = self.margin
        if box.is_wide and not self.region and not lanes:
            margin += 6
        if lanes > 1:
            # Labels stand beside the tips of level arrows, and the lanes have little height.
            margin = min(margin, _LANE_MARGIN)
        height = self._height(box, margin, lanes)

        width = box.width
        text_scale = 1.0
        if box.is_wide:
            needed_width = (height - 2 * margin) / max(self.aspect, 1e-9) + 2 * margin
            needed_width += 2 * self.side_room
            if needed_width <= 0.95 * width:
                width = max(round(needed_width), NARROW)
            text_scale = width / NARROW
        inner = viewport_around(np.array(self.bounds), width - 2 * self.side_room, height, margin)
        viewport = replace(inner, origin=inner.origin + self.side_room)
        return replace(self, viewport=viewport, width=width, height=height, text_scale=text_scale)

    def _height(self, box: Box, margin: float, lanes: int) -> int:
        """Returns the height of the picture, or of one lane, in units of the picture."""
        highest = max(box.highest / (lanes or 1), 2 * margin + 24)
        at_full_width = self.aspect * (box.width - 2 * (margin + self.side_room)) + 2 * margin
        height = round(min(at_full_width, highest))
        if not lanes:
            height = max(height, round(box.lowest), 0 if self.region else _LOWEST_PICTURE)
        return max(height, math.ceil(2 * margin) + 1)


def frame_layers(layers: Sequence[Layer], region: Corners | None) -> Framing:
    """Returns a framing, still without a size, that holds ``region`` or else all of the layers."""
    camera = camera_for(layers)
    usual_radius, usual_mass = _usual_bob(layers)
    framing = Framing(camera, usual_radius, usual_mass)
    if region:
        _check_region(region, layers, camera)
        framing = _with_arrows(framing, layers, _size(np.array(region)))
        return replace(framing, region=region, bounds=region, margin=1)

    bounds = _corners_of_all(_extents(layers, camera))
    if any(layer.arrow_quantities for layer in layers):
        framing, bounds = _fitted_arrows(framing, layers, bounds)
    low, high = bounds.tolist()
    if abs(high - low) <= 1e-9 * abs(high):
        # A lone point has no size of its own.
        low -= (1 + 1j) * (abs(low) or 1)
        high += (1 + 1j) * (abs(high) or 1)
    margin = _margin(layers, framing)
    side_margins = (_least_margin(mark).real for layer in layers for mark in layer.marks)
    side_room = max([margin, *side_margins]) - margin
    return replace(framing, bounds=(low, high), margin=margin, side_room=side_room)


def frame_side_by_side(panels: Sequence[Sequence[Layer]], region: Corners | None) -> list[Framing]:
    """Returns a framing for the layers of each panel. All have the same size and the same scales.

    Each is centred on its own layers, which may lie far from those of the others.
    """
    framings = [frame_layers(layers, region) for layers in panels]
    longest = max((each.room_for_arrow for each in framings if each.arrow_scales), default=math.inf)
    scales: dict[Hashable, float] = {}
    for framing, layers in zip(framings, panels, strict=True):
        for quantity in (quantity for layer in layers for quantity in layer.arrow_quantities):
            if np.any(quantity.size):
                scale = framing.arrow_scales[quantity.kind] * longest / framing.room_for_arrow
                scales[quantity.kind] = min(scale, scales.get(quantity.kind, math.inf))
    framings = [
        replace(each, arrow_scales={**each.arrow_scales, **scales}, room_for_arrow=longest)
        for each in framings
    ]
    if region:
        return framings

    all_bounds = []
    for framing, layers in zip(framings, panels, strict=True):
        outlines = [*_extents(layers, framing.camera), *_arrow_tips(layers, framing)]
        all_bounds.append(_corners_of_all(outlines))
    x_middles, width = _shared_span(np.real(all_bounds))
    y_middles, height = _shared_span(np.imag(all_bounds))
    half = complex(width, height) / 2 or 1 + 1j
    margin = max(each.margin for each in framings)
    side_room = max(each.margin + each.side_room for each in framings) - margin
    middles = (x_middles + 1j * y_middles).tolist()
    return [
        replace(framing, bounds=(middle - half, middle + half), margin=margin, side_room=side_room)
        for framing, middle in zip(framings, middles, strict=True)
    ]


def _shared_span(ends: Array) -> tuple[Array, float]:
    """Returns the middle of each of some intervals, and a length that holds any of them.

    They get one middle if that costs little room, so that what they have in common is level.
    """
    longest = float(np.ptp(ends, axis=1).max())
    whole = float(np.ptp(ends))
    if whole <= _MOST_ROOM_FOR_LEVEL * longest:
        return np.full(len(ends), ends.min() + whole / 2), whole
    return ends.mean(axis=1), longest


def camera_for(layers: Sequence[Layer]) -> Camera:
    """Returns the camera that suits the motion of all the layers."""
    places = [
        place for layer in layers for mark in layer.marks for place in mark.places_to_aim_at(layer)
    ]
    if not places:
        return FRONT
    floors = [layer.drawing.floor for layer in layers if layer.drawing.floor is not None]
    radii = [size.radius for layer in layers for size in layer.bob_sizes]
    marks = (mark for layer in layers for mark in layer.marks)
    return aim(
        places,
        angles=layers[0].drawing.camera,
        floor=min(floors, default=None),
        radius=max(radii, default=0),
        has_perspective=not any(mark.rules_out_perspective() for mark in marks),
    )


def _usual_bob(layers: Sequence[Layer]) -> tuple[float, float]:
    """Returns the radius and the mass of the bob with which the others are compared.

    Areas are in the ratio of the masses, as far as the lightest bob stays visible.
    """
    runs = [layer for layer in layers if layer.bob_sizes and not layer.is_companion]
    masses_by_run = [[size.mass for size in run.bob_sizes if size.mass] for run in runs]
    masses_by_run = [masses for masses in masses_by_run if masses] or [[1.0]]
    most_bobs = max(len(masses) for masses in masses_by_run)
    has_names = any(mark.names_a_bob() for run in runs for mark in run.marks)
    largest = _NAMED_BOB_RADIUS if has_names else _LARGEST_USUAL_BOB_RADIUS
    radius = float(np.clip(24 / math.sqrt(most_bobs), 2.5, largest))
    if any(layer.is_in_fan or layer.strobe_times for layer in layers):
        # At full size they would hide each other.
        radius *= 0.6
    usual_mass = max(max(sum(masses) / len(masses), max(masses) / 2) for masses in masses_by_run)
    lightest_mass = min(min(masses) for masses in masses_by_run)
    lightest_radius = radius * math.sqrt(lightest_mass / usual_mass)
    enlargement = min(max(1, _SMALLEST_BOB_RADIUS / lightest_radius), 1.5)
    return radius * enlargement, usual_mass


def _margin(layers: Sequence[Layer], framing: Framing) -> float:
    """Returns the room for things whose size is in units of the picture, and so in no extent."""
    sizes = (size for layer in layers if not layer.is_companion for size in layer.bob_sizes)
    margin = 4 + max((framing.bob_radius(size) for size in sizes if not size.radius), default=8)
    marks = [mark for layer in layers for mark in layer.marks]
    margins = [margin, *(_least_margin(mark).imag for mark in marks)]
    if any(mark.needs_room_for_text for mark in marks):
        margins.append(30)
    has_floor = any(layer.drawing.floor is not None for layer in layers)
    if has_floor or any(mark.needs_room_for_wall for mark in marks):
        margins.append(24)
    return max(margins)


def _least_margin(mark: Mark) -> complex:
    """Returns the room that a mark needs beside and above the extents, as x + iy."""
    margin = mark.least_margin()
    if margin.imag or not margin:
        return margin
    for_label = min(text_width(mark.look.label) + 14, _WIDEST_MARGIN)
    return complex(max(margin.real, for_label), margin.real)


def _extents(layers: Sequence[Layer], camera: Camera) -> Iterator[Points]:
    """Yields points that outline all but the arrows, in projected metres."""
    if not camera.is_flat:
        yield camera.grid()
    for layer in layers:
        x = 0.0
        for mark in layer.marks:
            for points in mark.extent(layer, camera):
                x = points.flat[0].real
                yield points
        if camera.is_flat and layer.drawing.floor is not None:
            # The floor has no ends, so one point of it is enough: that under a body's start.
            if layer.body_places:
                x = camera.project(layer.body_places[0])[0].real
            yield np.array([complex(x, layer.drawing.floor)])


def _corners_of_all(outlines: Iterable[Points]) -> Points:
    """Returns the lower left and the upper right corner of the rectangle around all the points."""
    return bounding_corners(np.concatenate([bounding_corners(points) for points in outlines]))


def _arrow_tips(layers: Sequence[Layer], framing: Framing) -> list[Points]:
    """Returns the points that arrows add to the extents, in projected metres."""
    marks = ((mark, layer) for layer in layers for mark in layer.marks)
    return [points for mark, layer in marks for points in mark.arrow_tips(layer, framing)]


def _check_region(region: Corners, layers: Sequence[Layer], camera: Camera) -> None:
    """Raises ``SetupError`` if the picture has no such region, or nothing ever enters it."""
    low, high = region
    typed = f"view: {low.real:g} to {high.real:g}; {low.imag:g} to {high.imag:g}"
    if any(layer.drawing.is_lane for layer in layers) or not camera.is_flat:
        raise SetupError(
            f"{typed} has no meaning here, because this picture is not a plane drawn to scale."
            " Remove view."
        )
    reached = np.concatenate([points.ravel() for points in _extents(layers, camera)])
    if not is_in_box(reached, low, high).any():
        low, high = bounding_corners(reached)
        raise SetupError(
            f"{typed} would show nothing. The motion stays within {low.real:.3g} to"
            f" {high.real:.3g}; {low.imag:.3g} to {high.imag:.3g}. Choose a part of that."
        )


def _size(corners: Points) -> float:
    """Returns a mean of the sides of the rectangle around the points, nearer to the longer one."""
    short_side, long_side = sorted([np.ptp(corners.real), np.ptp(corners.imag)])
    return float(0.75 * long_side + 0.25 * short_side)


def _fitted_arrows(
    framing: Framing, layers: Sequence[Layer], bare: Points
) -> tuple[Framing, Points]:
    """Returns the framing with scales for arrows, and the corners that hold them and ``bare``."""

    def attempt(size: float) -> tuple[Framing, list[Points], Points]:
        scaled = _with_arrows(framing, layers, size)
        tips = _arrow_tips(layers, scaled)
        return scaled, tips, _corners_of_all([bare, *tips])

    # The arrows enlarge the picture of which they take a share, so a first attempt finds its size.
    least_sizes = (mark.least_picture_size(layer) for layer in layers for mark in layer.marks)
    bare_size = max([_size(bare), *least_sizes]) or 1
    _, tips, bounds = attempt(bare_size)
    size = float(np.clip(_size(bounds), bare_size, 1.35 * bare_size))
    # Height that is needed only briefly, as under a landing ball, is empty for most of the run.
    usual = _corners_of_all([bare, *map(_usual_corners, tips)])
    if factor := layers[-1].drawing.arrow_factor:
        size *= factor
    elif usual_height := np.ptp(usual.imag):
        waste = np.ptp(bounds.imag) / usual_height
        size *= float(np.interp(waste, (1.12, 1.35), (1, _MOST_SHORTENING)))
    scaled, _, bounds = attempt(size)
    return scaled, bounds


def _usual_corners(points: Points) -> Points:
    """Returns the corners of a rectangle that a path passes on each side for a fifth of the run."""
    ranks = [points.size // 5, -1 - points.size // 5]
    return np.sort(points.real, axis=None)[ranks] + 1j * np.sort(points.imag, axis=None)[ranks]


def _with_arrows(framing: Framing, layers: Sequence[Layer], side: float) -> Framing:
    """Returns the framing with scales for arrows that suit a picture of that size."""
    by_kind: dict[Hashable, list[ArrowQuantity]] = {}
    for layer in layers:
        for quantity in layer.arrow_quantities:
            by_kind.setdefault(quantity.kind, []).append(quantity)
    # Among many masses, long arrows would reach across their neighbours.
    places = max(len({quantity.at for quantity in layer.arrow_quantities}) for layer in layers)
    longest = _ARROW_SHARE * side * math.sqrt(min(4 / (places or 1), 1))
    if stride := max(_longest_stride(layer, framing.camera) for layer in layers):
        # The arrows of a strobe's copy should end before the next copy.
        longest = float(np.clip(0.75 * stride, longest / 2, longest))
    scales = {}
    for number, (kind, quantities) in enumerate(by_kind.items()):
        length = longest * _SECOND_KIND_SHARE if number else longest
        scales[kind] = length / (amount_of_longest(quantities, _MOST_WEIGHTS) or 1)
    return replace(framing, arrow_scales=scales, room_for_arrow=longest)


def _longest_stride(layer: Layer, camera: Camera) -> float:
    """Returns the furthest that a body moves between two copies of a strobe, or 0 without one."""
    if len(layer.strobe_times) < 2:
        return 0
    paths = (np.broadcast_to(camera.project(at), layer.times.shape) for at in layer.body_places)
    copies = (np.interp(layer.strobe_times, layer.times, path) for path in paths)
    return max((float(np.abs(np.diff(points)).max()) for points in copies), default=0)


def amount_of_longest(quantities: Sequence[ArrowQuantity], most_weights: float) -> float:
    """Returns the amount that the longest arrow of one kind stands for.

    It is the largest of all, unless a brief jerk would then make the weights too short to read.
    """
    largest = max(float(quantity.magnitudes.max()) for quantity in quantities)
    weights = [float(quantity.magnitudes) for quantity in quantities if quantity.is_steady]
    if not any(weights):
        return largest
    # A sort costs less here than the first call of a percentile, which imports much.
    ranked = (np.sort(quantity.magnitudes, axis=None) for quantity in quantities)
    seldom_exceeded = max(float(values[len(values) * 3 // 4]) for values in ranked)
    return min(max(most_weights * max(weights), seldom_exceeded), largest)
