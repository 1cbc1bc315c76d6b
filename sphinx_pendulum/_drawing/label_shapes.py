"""Places the texts that the marks of a panel ask for, so that no two of them ever overlap."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sphinx_pendulum._arrays import Array, Flags, Points
from sphinx_pendulum._drawing.carriers import with_a_body
from sphinx_pendulum._drawing.mark import LEVELS_OF_BODIES, LabelRequest
from sphinx_pendulum._drawing.paint_context import PaintContext, once_per_context
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._scene.geometry import nearest_in_box
from sphinx_pendulum._scene.jumps import follow_with_jumps
from sphinx_pendulum._scene.label_placement import LabelChoices, kept_apart
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.obstacles import MovingBody, MovingSegment, Obstacle
from sphinx_pendulum._scene.shapes import Group, Label, Shape, Text, in_every_language
from sphinx_pendulum._scene.tracks import switched

LABEL_GAP = 14
"""The distance from a thing to the centre of a short label, in units of the picture."""
HALF_TEXT_HEIGHT = 8
"""Half the height of a line of text at its usual size, in units of the picture."""
_TOLERANCE = 2
"""How far keyframes may put a label from its true place, in units of the picture."""
_LEEWAY = 1.5 + 1j
"""The room that a label keeps around itself, for the errors of keyframes."""
_ACCENTED_CAPITAL = re.compile(r"\\(vec|hat|bar|tilde|d?dot)[ {]*[A-Z]")
_FEW_PATHS = 6
"""A label with fewer paths than this may also stand a little off its first one."""
_MOST_SYMBOLS = 24
"""Further runs in a panel get no symbols on their arrows once there are this many."""


def half_text_size(text: Label, context: PaintContext) -> complex:
    """Returns half the width and half the height of a text, as x + iy in units of the picture."""
    half_height = HALF_TEXT_HEIGHT + _accent_height(text) / 2
    return context.framing.text_scale * complex(text_width(text) / 2, half_height)


def _accent_height(text: Label) -> float:
    """Returns how far an arrow or a hat over a capital letter rises above the usual line."""
    texts = in_every_language(text)
    return 4 if any(_ACCENTED_CAPITAL.search(words) for words in texts) else 0


def beside(points: Points, directions: Points | complex, half: complex, gap: float) -> Points:
    """Returns the centres of a text that stands ``gap`` from the points, along unit vectors.

    ``half`` is half its size. As the direction turns, it moves smoothly on a rounded rectangle.
    """
    x = np.asarray(directions).real
    y = np.asarray(directions).imag
    x_squared = x * x
    y_squared = y * y
    roundness = np.sqrt(np.sqrt(x_squared * x_squared + y_squared * y_squared))
    room = half + _LEEWAY
    offsets = (room.real * x + 1j * room.imag * y) / roundness
    return np.asarray(points + offsets + gap * directions)


def body_at(place: Place, context: PaintContext, is_centred: bool = True) -> MovingBody | None:
    """Returns the frontmost body that always has its centre at the place, or else just holds it."""
    path = context.path(place)
    for body in reversed(_bodies(context)):
        if not is_centred:
            if body.depth(path).min() > 0:
                return body
        elif abs(body.centres[0] - path[0]) < 0.5 and np.abs(body.centres - path).max() < 0.5:
            return body
    return None


@once_per_context
def _bodies(context: PaintContext) -> list[MovingBody]:
    """Returns the layer's bodies, from the back to the front."""
    marks = (mark for mark in context.layer.marks if mark.level in LEVELS_OF_BODIES)
    # An arrow among the bodies is none of them, and its own place depends on theirs.
    marks = (mark for mark in marks if not mark.arrow_quantities())
    obstacles = (obstacle for mark in marks for obstacle in mark.obstacles(context))
    return [body for body in obstacles if isinstance(body, MovingBody)]


def placed_labels(contexts: Sequence[PaintContext]) -> list[Shape]:
    """Returns the layers' labels. Each keeps to its least crowded paths, and avoids the others."""
    requests = _requests(contexts)
    if not requests:
        return []
    first = contexts[0]
    choices = [_choices(request, context, first) for request, context in requests]
    placements = kept_apart(first.times / first.speed, choices, _obstacles(contexts))

    shapes: list[Shape] = []
    for (request, context), (box, is_shown) in zip(requests, placements, strict=True):
        if not is_shown.any():
            continue
        named_points = _named_points(request, context, first)
        label = _moving_text(request, box.centres, named_points, is_shown, first)
        shapes.append(replace(label, opacity=switched(first.times, is_shown), hook="label"))
    return shapes


def _requests(contexts: Sequence[PaintContext]) -> list[tuple[LabelRequest, PaintContext]]:
    """Returns what the marks ask for, run by run."""
    requests: list[tuple[LabelRequest, PaintContext]] = []
    for context in contexts:
        own = [request for mark in context.layer.marks for request in mark.labels(context)]
        symbols = sum(request.must_be_clear for request, _ in requests)
        if symbols and symbols + sum(request.must_be_clear for request in own) > _MOST_SYMBOLS:
            own = [request for request in own if not request.must_be_clear]
        requests += [(request, context) for request in own]
    return requests


def _choices(request: LabelRequest, context: PaintContext, first: PaintContext) -> LabelChoices:
    """Returns the paths of a label inside the picture, at the times of the panel's first run."""
    half = half_text_size(request.text, context) + _LEEWAY
    paths = [np.broadcast_to(path, context.times.shape) for path in request.paths]
    if len(paths) < _FEW_PATHS:
        steps = (-1j * half.imag, 1j * half.imag, half.real, -half.real)
        paths += [paths[0] + 2.3 * step for step in steps]
    is_wanted = request.is_shown & (context.times <= request.until)
    if context is not first:
        paths = [np.interp(first.times, context.times, path) for path in paths]
        is_wanted = np.interp(first.times, context.times, is_wanted) > 0.5

    points = np.array(paths, complex)
    # In a chosen view a label leaves together with its mass.
    if not context.framing.region:
        # The letters reach to the sides of their box, so keyframes need more room there.
        near = half + _TOLERANCE
        points = nearest_in_box(points, near, context.far_corner - near)
    tips = _named_points(request, context, first) if request.must_be_clear else None
    has_own_place = bool(request.paths_on_body) or len(request.paths) < _FEW_PATHS
    return LabelChoices(
        points,
        half,
        is_wanted,
        request.paths_on_body,
        has_own_place,
        tips,
        request.is_minor,
        request.is_under_links,
        request.is_essential,
        request.text,
    )


def _named_points(
    request: LabelRequest, context: PaintContext, first: PaintContext
) -> Points | None:
    """Returns the points that a label names, at the times of the panel's first run."""
    if request.named_points is None:
        return None
    return np.asarray(np.interp(first.times, context.times, request.named_points))


def _obstacles(contexts: Sequence[PaintContext]) -> list[Obstacle]:
    """Returns the floor, and the obstacles of the runs that are sampled at the first's times."""
    first = contexts[0]
    obstacles = [
        obstacle
        for context in contexts
        if np.array_equal(context.times, first.times)
        for mark in context.layer.marks
        for obstacle in mark.obstacles(context)
    ]
    floor = first.layer.drawing.floor
    if floor is not None and first.camera.is_flat:
        hatching_middle = first.framing.viewport(1j * floor).imag + 3
        left_end = np.full(len(first.times), 1j * hatching_middle)
        obstacles.append(MovingSegment(left_end, left_end + first.framing.width, 3, "floor"))
    return obstacles


def _moving_text(
    request: LabelRequest,
    centres: Points,
    named_points: Points | None,
    is_shown: Flags,
    context: PaintContext,
) -> Group:
    """Returns the text, moving along the centres.

    Room is kept for the narrow form of a panel, where the text is larger beside the picture. In the
    wide form it shrinks towards what it names, and so stays close to that.
    """
    baseline = 1j * (4 + _accent_height(request.text) / 2)
    text = Text(baseline, request.text, "middle", request.colour, halo=not request.paths_on_body)
    # Where it hides, it may be anywhere.
    is_near_showing = np.convolve(is_shown, np.ones(5))[2:-2] > 0
    tolerances = np.where(is_near_showing, _TOLERANCE, 500)
    text_scale = context.framing.text_scale

    def follow(points: Points, shape: Shape, allowed: Array) -> Group:
        shared = with_a_body(context, points, [shape])
        return shared or follow_with_jumps(context.times, points, shape, allowed)

    if text_scale == 1:
        return follow(centres, text, tolerances)
    if named_points is None:
        return follow(centres, Group([text], keeps_size=True), tolerances)
    half = 0.85 * half_text_size(request.text, context)
    offsets = nearest_in_box(centres - named_points, -half, half)
    shifted = follow_with_jumps(
        context.times, offsets / text_scale, text, tolerances / 2 / text_scale
    )
    sized = Group([shifted], keeps_size=True)
    return follow(centres - offsets, sized, 0.7 * tolerances)
