"""Puts layers together into the moving picture of one panel."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, groupby

import numpy as np

from sphinx_pendulum._drawing import annotations as notes
from sphinx_pendulum._drawing import bodies, marks
from sphinx_pendulum._drawing.canvas import Canvas
from sphinx_pendulum._drawing.curves import body_in_space, curve
from sphinx_pendulum._drawing.flipbook import flipbook, is_flipbook
from sphinx_pendulum._drawing.framing import Framing
from sphinx_pendulum._drawing.labels import labels
from sphinx_pendulum._drawing.layers import Layer, marks_in
from sphinx_pendulum._drawing.links import link
from sphinx_pendulum._drawing.marks import Anchor, Arms, Arrow, Block, Bob, Body, Link, Mark, Trail
from sphinx_pendulum._scene import parts
from sphinx_pendulum._scene.motion import Picture, Strip
from sphinx_pendulum._scene.overlaps import covers
from sphinx_pendulum._scene.parts import Key
from sphinx_pendulum._scene.shapes import Group, Lines, Shape, Style
from sphinx_pendulum._scene.tracks import Track, switched
from sphinx_pendulum._text.catalog import Translators

_Solid = Bob | Anchor | Link | Arms | Block | Body
_LANE_OVERLAP = 10
"""Lanes need less room between them than the margins of two pictures."""


def picture(
    runs: Sequence[Sequence[Layer]], framing: Framing, zoom: float, speed: float, say: Translators
) -> Picture:
    """Each run has its companions first and its own layer last."""
    canvases = [[Canvas(one, framing, zoom, say, len(runs) > 1) for one in run] for run in runs]
    first, own = canvases[0][-1], [run[-1] for run in runs]
    if first.layer.drawing.is_lane:
        strips = [_lane(run, speed, is_last=run is canvases[-1]) for run in canvases]
    else:
        strips = [_plane(_with_covers([*chain(*canvases)]), speed)]
    reach = min(layer.drawing.ruler for layer in own)
    has_scale = first.layer.drawing.has_scale and framing.camera.is_flat and not reach

    def keys(scale: float) -> list[Key]:
        length = (
            [parts.scale_key(scale * first.scale, first.layer.drawing.length_unit)]
            if has_scale
            else []
        )
        return [*_arrow_keys(own, first, scale), *length]

    def ruler(scale: float) -> Strip:
        return notes.ruler(reach, first, scale) if reach else Strip([], 0)

    is_alone = len(runs) == len(runs[0]) == 1
    return Picture(strips, framing.width, keys, ruler, _ghost_step(first) if is_alone else 0)


def _lane(run: Sequence[Canvas], speed: float, is_last: bool) -> Strip:
    framing = run[-1].framing
    rows = framing.raised_rows * notes.row_height(run[-1])
    shapes = [shape for canvas in run for part in _shapes(canvas, speed) for shape in part]
    return Strip(shapes, framing.height - (0 if is_last else _LANE_OVERLAP), max(rows - 4, 0))


def _plane(canvases: Sequence[Canvas], speed: float) -> Strip:
    framing, shapes = canvases[0].framing, _ground(canvases[-1])
    for level in zip(*(_shapes(canvas, speed) for canvas in canvases), strict=True):
        shapes += chain(*level)
    shapes += labels([canvas for canvas in canvases if _is_labelled(canvas.layer)])
    if not framing.region:
        return Strip(shapes, framing.height)
    low, high = framing.frame(np.array(framing.region))
    corner, size = complex(low.real, high.imag), (high - low).conjugate()
    view = Group([Group(shapes, x=-corner.real, y=-corner.imag)], clip=size)
    edge = Lines([(0, size.real, size, 1j * size.imag, 0)], Style("ground"))
    return Strip([Group([edge, view], x=corner.real, y=corner.imag)], framing.height)


def _is_labelled(layer: Layer) -> bool:
    return not layer.is_companion and not is_flipbook(layer)


def _with_covers(canvases: Sequence[Canvas]) -> list[Canvas]:
    """Counts the runs that would hide each one, by their last masses. A fan may overlap."""
    if len(canvases) == 1 or any(one.layer.is_in_fan for one in canvases):
        return list(canvases)
    ends = [(canvas, _movers(canvas.layer)) for canvas in canvases]
    if not all(movers for _, movers in ends):
        return list(canvases)
    counts = covers([(canvas.times, canvas.place(movers[-1])) for canvas, movers in ends])
    pairs = zip(canvases, counts, strict=True)
    return [one if one.layer.is_measured else replace(one, covers=n) for one, n in pairs]


def _movers(layer: Layer) -> list[marks.Place]:
    """The place of each bob, and of the free end of each set of arms."""
    some = (mark for mark in layer.drawing.marks if isinstance(mark, Bob | Arms | Body))
    return [mark.joints()[-1] if isinstance(mark, Arms) else mark.at for mark in some]


def _ground(canvas: Canvas) -> list[Shape]:
    framing, floor = canvas.framing, canvas.layer.drawing.floor
    if not framing.camera.is_flat:
        return [Lines(list(framing.frame(framing.camera.grid())), Style("ground"))]
    if floor is None:
        return []
    y = framing.frame(1j * floor).imag
    return [parts.hatching(complex(8, y), complex(framing.width - 4, y))]


def _shapes(canvas: Canvas, speed: float) -> tuple[list[Shape], list[Shape], list[Shape]]:
    """The trails, the bodies and the annotations, so that no run's trail covers another's mass."""
    layer = canvas.layer
    if layer.is_companion:
        moving = _moving([m for m in layer.drawing.marks if isinstance(m, _Solid)], canvas)
        if layer.is_shown is not None:
            moving = [Group(moving, opacity=switched(canvas.times, layer.is_shown))]
        return [], moving, []
    trails: list[Shape] = [
        parts.trail(canvas.times, canvas.place(mark.at), mark.fade, layer.style, canvas.rim)
        for mark in marks_in([layer], Trail)
        if len(canvas.times) > 1
    ]
    trails[:0] = [curve(mark, canvas, speed) for mark in marks_in([layer], marks.Curve)]
    if is_flipbook(layer):
        guides = _moving([*marks_in([layer], marks.Guide)], canvas)
        return trails, [*guides, flipbook(canvas, speed)], []
    solid, loose = list[Mark](), list[Mark]()
    for mark in layer.drawing.marks:
        is_solid = isinstance(mark, _Solid | marks.Guide) or getattr(mark, "is_raised", False)
        (solid if is_solid else loose).append(mark)
    moving = _moving(solid, canvas)
    if not canvas.framing.camera.is_flat:
        bobs = [*marks_in([layer], Bob)]
        moving = [*bodies.shadows(bobs, canvas), *moving, *bodies.bobs_in_front(bobs, canvas)]
    return (
        trails,
        moving,
        _moving([m for m in loose if not isinstance(m, Trail | marks.Label | marks.Curve)], canvas),
    )


def _moving(some: Sequence[Mark], canvas: Canvas) -> list[Shape]:
    """Marks that follow each other at the very same place share its keyframes."""
    shapes: list[Shape] = []
    for _, group in groupby(some, lambda mark: id(_carrier(mark))):
        first, *others = riders = list(group)
        match first:
            case Link():
                shapes.append(replace(link(first, canvas), ghosts=True))
            case marks.Guide():
                shapes += _guide(first, canvas)
            case Body() if not canvas.framing.camera.is_flat:
                shapes += [body_in_space(first, canvas), *_moving(others, canvas)]
            case marks.Arc():
                shapes.append(notes.arc(first, canvas))
            case _:
                content = [shape for mark in riders for shape in _around_origin(mark, canvas)]
                if raised := [one for one in others if isinstance(one, Arrow) and one.is_raised]:
                    top = first.size.imag / 2 * canvas.scale if isinstance(first, Block) else 10
                    content += notes.raised_arrows(raised, -top, canvas)
                error = canvas.error * (2 if isinstance(first, Arrow) else 1)
                carried = parts.follow(canvas.times, canvas.place(_carrier(first)), content, error)
                is_moving = isinstance(carried.x, Track) or isinstance(carried.y, Track)
                ghosts = isinstance(first, Bob | Arms | Body) or (
                    isinstance(first, Anchor) and is_moving
                )
                shapes.append(replace(carried, ghosts=ghosts))
    return shapes


def _carrier(mark: Mark) -> object:
    """The place that carries a rigid mark along, or else the mark itself."""
    if isinstance(mark, Bob | Anchor | Block | Body | Arrow):
        return mark.at
    return mark.pivot if isinstance(mark, Arms) else mark


def _around_origin(mark: Mark, canvas: Canvas) -> list[Shape]:
    match mark:
        case Bob():
            return bodies.bob(mark, canvas)
        case Anchor():
            return bodies.anchor(mark, canvas)
        case Block():
            return bodies.block(mark, canvas)
        case Body():
            return bodies.body(mark, canvas)
        case Arms():
            return bodies.arms(mark, canvas)
        case Arrow() if not mark.is_raised:
            return notes.arrow(mark, canvas)
    return []


def _guide(mark: marks.Guide, canvas: Canvas) -> list[Shape]:
    lines = canvas.framing.frame(np.array(mark.lines, complex))
    if mark.kind == "wall":
        return [parts.hatching(*line) for line in lines]
    return [Lines(list(lines), Style("axis", dash=(3, 3) * (mark.kind == "dashed")))]


def _arrow_keys(layers: Sequence[Layer], canvas: Canvas, scale: float) -> list[Key]:
    """The name of each kind of arrow that does not carry it, and the scale of each unit."""
    by_colour = {mark.colour: mark for mark in marks_in(layers, Arrow)}
    keys = [
        Key(Style(colour, width=3), canvas.say.of(mark.name))
        for colour, mark in by_colour.items()
        if canvas.is_shared or not mark.is_raised
    ]
    for unit, metres in canvas.framing.metres_per.items():
        colours = [colour for colour, mark in by_colour.items() if mark.unit == unit]
        colour = colours[0] if len(colours) == 1 else "rod"
        is_raised = any(mark.is_raised for mark in by_colour.values() if mark.unit == unit)
        length = metres * canvas.scale * (1 if is_raised else scale)
        keys.append(parts.scale_key(length, unit, colour))
    return keys


def _ghost_step(canvas: Canvas) -> float:
    """The time between a still's faint copies. Only a lone body without arrows gets them."""
    some, movers = canvas.layer.drawing.marks, _movers(canvas.layer)
    is_busy = any(isinstance(m, Arrow | marks.Arc) or getattr(m, "moves", False) for m in some)
    if len(movers) != 1 or is_busy:
        return 0
    return parts.ghost_step(canvas.times, canvas.place(movers[0]))
