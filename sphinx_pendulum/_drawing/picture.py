"""Has the marks of some layers paint themselves, and stacks their shapes into a panel's picture."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import groupby

import numpy as np

from sphinx_pendulum._drawing import carriers
from sphinx_pendulum._drawing.flipbook import flipbook, is_flipbook
from sphinx_pendulum._drawing.framing import Corners, Framing
from sphinx_pendulum._drawing.label_shapes import placed_labels
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import Level, Mark
from sphinx_pendulum._drawing.marks.points import beads_beside_links, bobs_in_front
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._drawing.scale_keys import legend_keys, ruler
from sphinx_pendulum._options.shared import View
from sphinx_pendulum._scene.coinciding_paths import count_covers
from sphinx_pendulum._scene.legend import Key
from sphinx_pendulum._scene.motion_panel import Picture, Strip
from sphinx_pendulum._scene.shapes import Group, Lines, Shape, Style
from sphinx_pendulum._scene.tracks import Track, switched
from sphinx_pendulum._text.catalog import Translators

_PLAIN_VIEW = View()
_LANE_OVERLAP = 10
"""How far lanes overlap. They need less room between them than the margins of two pictures."""


def picture(
    runs: Sequence[Sequence[Layer]],
    framing: Framing,
    zoom: float,
    speed: float,
    say: Translators,
    view: View = _PLAIN_VIEW,
) -> Picture:
    """Returns the picture of the runs that share a panel.

    Each run has its companions first and its own layer last. ``view`` says what to add or hide.
    """
    is_shared = len(runs) > 1
    contexts_by_run = [
        [PaintContext(layer, framing, zoom, speed, say, is_shared) for layer in run] for run in runs
    ]
    first = contexts_by_run[0][-1]
    if first.layer.drawing.is_lane:
        strips = [_lane(run, view, is_last=run is contexts_by_run[-1]) for run in contexts_by_run]
    else:
        layers = [layer for run in runs for layer in run]
        contexts = [
            replace(context, panel_layers=layers) for run in contexts_by_run for context in run
        ]
        strips = [_plane(_with_covers(contexts), view)]

    own_layers = [run[-1] for run in runs]
    has_ruler = "scale" not in view.hide or view.has_coordinates
    return Picture(
        strips,
        framing.width,
        partial(_keys, own_layers, first, view),
        partial(ruler, own_layers, first) if has_ruler else lambda _shrink: Strip([], 0),
    )


def _keys(layers: Sequence[Layer], context: PaintContext, view: View, shrink: float) -> list[Key]:
    """Returns the picture's entries in the legend, without those that the author hides."""
    if view.has_coordinates:
        # The ticks tell lengths better than a bar does.
        drawing = replace(context.layer.drawing, has_scale=False)
        context = replace(context, layer=replace(context.layer, drawing=drawing))
    keys = legend_keys(layers, context, shrink)
    return [key for key in keys if ("scale" if key.is_scale else "legend") not in view.hide]


def _lane(run: Sequence[PaintContext], view: View, is_last: bool) -> Strip:
    """Returns the strip of one run whose motion is along a line."""
    own = run[-1]
    framing = own.framing
    shapes = _paint_layers(run)
    if "grid" in view.aids:
        from sphinx_pendulum._drawing.coordinates import lane_grid

        shapes = [*lane_grid(own), *shapes]
    shapes += placed_labels([own])
    height = framing.height if is_last else framing.height - _LANE_OVERLAP
    return Strip(shapes, height)


def _plane(contexts: Sequence[PaintContext], view: View) -> Strip:
    """Returns the one strip in which all the layers lie over each other."""
    framing = contexts[0].framing
    shapes = [] if "ground" in view.hide else _ground(contexts[-1])
    shapes += _paint_layers(contexts, has_shadows="ground" not in view.hide)
    shapes += placed_labels([context for context in contexts if _has_labels(context.layer)])
    if framing.region:
        shapes = [_clipped(shapes, framing.region, framing)]
    if view.has_coordinates:
        from sphinx_pendulum._drawing.coordinates import coordinate_shapes

        shapes = [*coordinate_shapes(contexts[-1], view.aids), *shapes]
    return Strip(shapes, framing.height)


def _paint_layers(contexts: Sequence[PaintContext], has_shadows: bool = False) -> list[Shape]:
    """Returns the shapes of all the layers, level by level, with what they leave behind."""
    shapes: list[Shape] = []
    for level in Level:
        for context in contexts:
            if level is Level.PLATES and has_shadows:
                shapes += _shadows(context)
            if context.layer.step_times or context.layer.strobe_times:
                from sphinx_pendulum._drawing.strobe import left_behind

                shapes += left_behind(context, level)
        for context in contexts:
            shapes += _paint_level(context, level)
    return shapes


def _shadows(context: PaintContext) -> list[Shape]:
    """Returns what a run's bodies cast on the ground, in a picture with perspective."""
    layer = context.layer
    if context.camera.is_flat or layer.is_companion or is_flipbook(layer):
        return []
    return [shape for mark in layer.marks for shape in mark.shadow(context)]


def _has_labels(layer: Layer) -> bool:
    return not layer.is_companion and not is_flipbook(layer)


def _clipped(shapes: Sequence[Shape], region: Corners, framing: Framing) -> Group:
    """Returns the shapes cut off at the edge of the region, with a line along that edge."""
    lower_left, upper_right = framing.viewport(np.array(region))
    upper_left = complex(lower_left.real, upper_right.imag)
    size = (upper_right - lower_left).conjugate()
    view = Group([Group(shapes, x=-upper_left.real, y=-upper_left.imag)], clip=size)
    edge = Lines([(0, size.real, size, 1j * size.imag, 0)], Style("ground"))
    return Group([edge, view], x=upper_left.real, y=upper_left.imag)


def _with_covers(contexts: Sequence[PaintContext]) -> Sequence[PaintContext]:
    """Returns the contexts, each told how many later layers would hide its last body."""
    layers = [context.layer for context in contexts]
    # The members of a fan are meant to overlap.
    if len(layers) == 1 or any(layer.is_in_fan for layer in layers):
        return contexts
    if not all(layer.body_places for layer in layers):
        return contexts
    paths = [(context.times, context.path(context.layer.body_places[-1])) for context in contexts]
    return [
        context if context.layer.is_measured else replace(context, covers=count)
        for context, count in zip(contexts, count_covers(paths), strict=True)
    ]


def _ground(context: PaintContext) -> list[Shape]:
    """Returns the grid under a motion in space, or else the floor if there is one."""
    framing = context.framing
    if not context.camera.is_flat:
        return [Lines(list(framing.viewport(context.camera.grid())), Style("ground"))]
    if context.layer.drawing.floor is None:
        return []
    from sphinx_pendulum._drawing.marks.walls import floor_shapes

    return floor_shapes(context)


def _paint_level(context: PaintContext, level: Level) -> list[Shape]:
    """Returns the shapes that one layer has on one level."""
    layer = context.layer
    if layer.is_companion:
        return _paint_companion(context, level)
    marks = [mark for mark in layer.marks if mark.level is level]
    if level in (Level.BODIES, Level.ANNOTATIONS) and is_flipbook(layer):
        if level is not Level.BODIES:
            return []
        others = [mark for mark in marks if not mark.is_in_flipbook]
        return [*_paint_marks(others, context), flipbook(context)]
    if context.camera.is_flat or is_flipbook(layer):
        return _paint_marks(beads_beside_links(marks), context)
    shapes = _paint_marks([mark for mark in marks if not mark.volume()], context)
    if level is Level.BODIES:
        return [*shapes, *bobs_in_front(context), *_solids(context)]
    return shapes


def _solids(context: PaintContext) -> list[Shape]:
    """Returns the solid bodies of a picture in space, with whatever is in front of them."""
    if not any(mark.volume() for mark in context.layer.marks):
        return []
    # Most pictures have none, and start sooner without this import.
    from sphinx_pendulum._drawing.depth import solids_by_depth

    return solids_by_depth(context, cache(lambda mark: _paint_marks([mark], context)))


def _paint_companion(context: PaintContext, level: Level) -> list[Shape]:
    """Returns a companion's apparatus on one level, hidden at the times when that is not there."""
    layer = context.layer
    marks = [mark for mark in layer.marks if mark.is_apparatus and mark.level is level]
    shapes = _paint_marks(marks, context)
    if layer.is_shown is None or not shapes:
        return shapes
    return [Group(shapes, opacity=switched(context.times, layer.is_shown))]


def _paint_marks(marks: Sequence[Mark], context: PaintContext) -> list[Shape]:
    """Returns the marks' shapes, in order. Neighbours with one carrier share its keyframes."""
    shapes: list[Shape] = []
    for carrier, group in groupby(marks, lambda mark: mark.carrier(context)):
        neighbours = list(group)
        painted = [shape for mark in neighbours for shape in mark.paint(context)]
        if carrier is None:
            shapes += painted
        else:
            shapes.append(_carried(painted, carrier, neighbours[0], context))
    return shapes


def _carried(shapes: Sequence[Shape], carrier: Place, first: Mark, context: PaintContext) -> Group:
    """Returns the shapes moving with ``carrier``, as the first of their marks wants it."""
    tolerance = context.tolerance * first.carrier_tolerance
    group = carriers.follow(context, context.path(carrier), shapes, tolerance)
    moves = isinstance(group.x, Track) or isinstance(group.y, Track)
    return replace(group, ghosts=first.has_ghosts(moves))
