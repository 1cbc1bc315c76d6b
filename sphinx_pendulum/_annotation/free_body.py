"""Makes the marks of a free-body diagram: one part alone, its forces, their components and sum.

The part's centre is the origin. Such a diagram has no scale of lengths, so its marks are placed in
units of the picture, with y up.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np

from sphinx_pendulum._annotation.forces import force_arrow, force_unit, offset_of, without_noise
from sphinx_pendulum._drawing.arrow_symbols import component_symbol, weight_components
from sphinx_pendulum._drawing.camera import FRONT, Camera
from sphinx_pendulum._drawing.drawing import Drawing
from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.marks.angle import Angle
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.marks.axes import Axes
from sphinx_pendulum._drawing.marks.bodies import Body
from sphinx_pendulum._drawing.marks.force import NO_NET_FORCE, Dot, ForceArrow, NetForce
from sphinx_pendulum._drawing.marks.trail import TrailOwner
from sphinx_pendulum._drawing.place import ORIGIN, Place
from sphinx_pendulum._model.forces import Force, FreeBody
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.style_and_range import look_of
from sphinx_pendulum._options.looks import Look
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._tex.symbols import with_dollars

_DRAWN_SIZES = {"box": 46, "disc": 64, "hoop": 64, "wedge": 130, "bar": 130}
"""The longer side of each shape, in units of the picture."""
_BOB_SIZE = 18 + 18j
_LONGEST_BLOCK = 3
"""A box of up to this length for its height is a block, whose forces are drawn from its centre."""
_PLANK_SIZE = 120
_LEAST_COMPONENT = 0.08
"""A force is split if both components reach this share of its greatest size at some time."""
_LEAST_SPLIT = 0.25
"""A force that stays below this share of the largest on its part is too short to be split."""
_MOST_SWING = 0.5
"""A force swings round if its direction changes by more radians than this."""
_LEAST_MARKED_ANGLE = 0.17
"""The slope's angle is marked if it reaches this many radians."""


@dataclass(frozen=True, eq=False)
class CutFree:
    """What a free-body diagram shows of one part in one run, before it is arranged."""

    body: FreeBody
    shape: Body
    arrows: Sequence[ForceArrow]
    net_force: NetForce
    """It still lacks its place."""
    camera: Camera
    slope: Angle | None
    """The angle between the weight and its component across the surface, if that has a symbol."""

    @property
    def has_axes(self) -> bool:
        """Whether the diagram lies in the x–y plane and is seen face on."""
        return self.camera is FRONT

    def drawing(self, net_force_at: complex, equation_at: complex, axes_at: complex) -> Drawing:
        """Returns the diagram with its sum and its axes at those points of the picture."""
        net_force = replace(
            self.net_force, at=self._seen_at(net_force_at), equation_at=self._seen_at(equation_at)
        )
        marks: list[Mark] = [self.shape, *self.arrows, Dot(ORIGIN)]
        if self.body.is_complete:
            marks.insert(1, net_force)
        if self.slope:
            marks.append(self.slope)
        if self.has_axes:
            marks.append(Axes(Place.in_plane(axes_at), self.body.axis_angle, known_as=("axes",)))
        return Drawing(marks)

    def _seen_at(self, point: complex) -> Place:
        right, up, _ = self.camera.axes
        return Place((point.real * right + point.imag * up)[:, None])


def cut_free(result: Result[Any], body: FreeBody, scene: Drawing, seen_by: Camera) -> CutFree:
    """Returns a part as it looks in the ``scene`` to that camera, with the forces on it."""
    is_flat = not any(force.vector[2].any() for force in body.forces)
    is_face_on = is_flat and np.allclose(seen_by.axes, FRONT.axes)
    camera = FRONT if is_face_on else Camera(seen_by.axes, np.zeros(3))
    shape, enlargement = _shape(body.name, scene, is_face_on)
    body = _with_pictured_slope(result, body, scene)
    split = _forces_to_split(body) if is_face_on else []
    arrows = []
    slope = None
    for force in body.forces:
        offset = enlargement * offset_of(force, body)
        arrow = force_arrow(result, body, force, Place(offset) if offset.any() else ORIGIN, ORIGIN)
        look = arrow.look.under(look_of(arrow.known_as, result.view.style))
        arrow = replace(arrow, look=look, is_on_particle=not enlargement)
        if force in split:
            symbol = with_dollars(look.label) or force.symbol
            # A label in the look would give the components other indices than the axes have.
            arrow = replace(arrow, symbol=symbol, look=replace(look, label=""))
            symbols = [component_symbol(symbol, axis) for axis in "xy"]
            by_angle = weight_components(symbol, body.slope_symbol)
            if force.kind == "weight" and by_angle:
                symbols = list(reversed(by_angle))
                slope = _slope(body, body.slope_symbol)
            # An arrow and its components begin at one point.
            arrow = replace(arrow, ends_at_point=False, is_along_face=False)
            arrow = replace(arrow, components=body.axis_angle, component_symbols=symbols)
        arrows.append(arrow)
    return CutFree(body, shape, arrows, _net_force(result, body), camera, slope)


def _shape(name: str, scene: Drawing, is_face_on: bool) -> tuple[Body, float]:
    """Returns the part at the origin, and the factor for the points at which its forces act.

    That is 0 for a part that counts as a particle.
    """
    owners = (mark for mark in scene.marks if isinstance(mark, TrailOwner))
    mark = next(owner for owner in owners if owner.known_as[:1] == (name,))
    look = replace(mark.look, label="")
    if not isinstance(mark, Body) or not is_face_on:
        return Body(ORIGIN, 0, "disc", _BOB_SIZE, mark.usual_colour(), look=look), 0
    shorter, longer = sorted([abs(mark.size.real), abs(mark.size.imag)])
    is_plank = mark.shape == "box" and longer > _LONGEST_BLOCK * shorter
    factor = (_PLANK_SIZE if is_plank else _DRAWN_SIZES[mark.shape]) / longer
    shape = replace(mark, at=ORIGIN, size=factor * mark.size, com=factor * mark.com, look=look)
    is_particle = mark.shape == "box" and not is_plank and not np.ptp(mark.angle)
    return shape, 0 if is_particle else factor


def _forces_to_split(body: FreeBody) -> list[Force]:
    """Returns the forces that are ever clearly along neither of the body's axes.

    The components of several forces that swing round would cross all the time, so those stay whole.
    """
    steady = []
    swinging = []
    largest = max((force.magnitudes.max() for force in body.forces), default=0)
    for force in body.forces:
        turned = (force.vector[0] + 1j * force.vector[1]) * np.exp(-1j * body.axis_angle)
        sizes = np.abs(turned)
        if sizes.max() < _LEAST_SPLIT * largest:
            continue
        least = _LEAST_COMPONENT * sizes.max()
        if np.minimum(np.abs(turned.real), np.abs(turned.imag)).max() <= least:
            continue
        swings = np.ptp(np.unwrap(np.angle(turned[sizes > least]), period=np.pi)) > _MOST_SWING
        if swings and force.kind != "weight":
            swinging.append(force)
        else:
            steady.append(force)
    return steady or (swinging if len(swinging) == 1 else [])


def _with_pictured_slope(result: Result[Any], body: FreeBody, scene: Drawing) -> FreeBody:
    """Returns the body with the symbol that the picture has for the tilt of its axes, if any.

    An angle that the author has marked counts if it equals that tilt whenever a surface pushes.
    """
    if body.slope_symbol:
        names = [*(f"{force.source}.angle" for force in body.forces), "angle"]
        label = look_of(names, result.view.style).label
        return replace(body, slope_symbol=label or body.slope_symbol)
    normals = [force.magnitudes > 0 for force in body.forces if force.kind == "normal"]
    is_pushed = reduce(np.logical_or, normals) if normals else np.ones(1, bool)
    for angle in scene.marks:
        if isinstance(angle, Angle) and angle.look.label:
            for tilt in (angle.turns, -angle.turns):
                if np.abs((tilt - body.axis_angle) * is_pushed).max() < 1e-6:
                    return replace(body, axis_angle=tilt, slope_symbol=angle.look.label)
    return body


def _slope(body: FreeBody, symbol: str) -> Angle | None:
    """Returns the mark of the angle between the weight and the y axis, if there is room for it."""
    if np.abs(body.axis_angle).max() < _LEAST_MARKED_ANGLE:
        return None
    down = Place.in_plane(-80j)
    into_surface = Place.in_plane(-80j * np.exp(1j * body.axis_angle))
    return Angle(ORIGIN, down, into_surface, look=Look(symbol))


def _net_force(result: Result[Any], body: FreeBody) -> NetForce:
    """Returns the sum of the forces, still at the origin."""
    vector = np.broadcast_to(without_noise(body.net_force, body), (3, len(result.times)))
    arrow = Arrow.of_vector(ORIGIN, vector, force_unit(result), "acceleration", "")
    known_as = (f"{body.name}.net_force", "net_force")
    look = look_of(known_as, result.view.style)
    mass = body.symbol.strip("$")
    equation = with_dollars(look.label) or rf"$\Sigma F = {mass} a$"
    return NetForce(
        ORIGIN,
        arrow.size,
        arrow.direction,
        arrow.unit,
        arrow.colour,
        rise=arrow.rise,
        equation=equation,
        is_nil=~np.asarray(vector.any(axis=0)),
        equation_at=ORIGIN,
        half_equation=max(text_width(equation), text_width(NO_NET_FORCE)) / 2 + 9j,
        known_as=known_as,
        look=replace(look, label=""),
    )
