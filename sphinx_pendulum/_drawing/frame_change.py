"""Redraws a layer as another frame of reference sees it, by changing the places of its marks.

Most marks are nothing but places. Those that also hold a direction have it turned, and those whose
painter takes the lab's directions for granted, such as a wall, are carried as a whole.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields, replace
from typing import Any, TypeVar

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._drawing.annotation_mark import AnnotationMark
from sphinx_pendulum._drawing.flipbook import is_flipbook
from sphinx_pendulum._drawing.frame_motion import FrameMotion
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.marks.angle import Angle, Side
from sphinx_pendulum._drawing.marks.apparatus import Bend, Bracket, Rail
from sphinx_pendulum._drawing.marks.arc import Arc
from sphinx_pendulum._drawing.marks.arms import Arms, Ceiling
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.marks.axes import Axes
from sphinx_pendulum._drawing.marks.bodies import Body
from sphinx_pendulum._drawing.marks.curve import Curve
from sphinx_pendulum._drawing.marks.guide import Guide
from sphinx_pendulum._drawing.marks.lab_fixed import AnchorWall, MovingFloor, SeenFromFrame
from sphinx_pendulum._drawing.marks.label import Label
from sphinx_pendulum._drawing.marks.link import Link
from sphinx_pendulum._drawing.marks.points import Anchor
from sphinx_pendulum._drawing.marks.polygon import Polygon
from sphinx_pendulum._drawing.marks.segment import Segment
from sphinx_pendulum._drawing.marks.trail import Trail
from sphinx_pendulum._drawing.marks.turn import Turn
from sphinx_pendulum._drawing.marks.walls import Floor
from sphinx_pendulum._drawing.place import ORIGIN, Place
from sphinx_pendulum._options.looks import Look

_AnyMark = TypeVar("_AnyMark", bound=Mark)
_AT_REST = 1e-6
"""A place is at rest in a frame if it moves by less than this share of its way in the lab."""


class FrameChange:
    """Gives the marks of one layer as a frame sees them."""

    def __init__(self, lab: Layer, frame: FrameMotion, is_face_on: bool) -> None:
        """``is_face_on`` says whether the picture shows the x–y plane as it is."""
        self._lab = lab
        self._frame = frame.at_times(lab.times)
        self._is_face_on = is_face_on
        self._is_flipbook = is_flipbook(lab)
        self._places: dict[Place, Place] = {}

    def place(self, in_lab: Place) -> Place:
        """Returns the place in the frame. Marks that shared a place still share one."""
        if self._frame.is_lab:
            return in_lab
        if in_lab not in self._places:
            seen = self._frame.place(in_lab)
            way_in_lab = np.ptp(in_lab.xyz, axis=-1).max()
            if np.ptp(seen.xyz, axis=-1).max() <= _AT_REST * way_in_lab:
                # A picture would magnify the errors of a place that should stand still.
                seen = Place(np.broadcast_to(seen.xyz[..., :1], seen.xyz.shape))
            self._places[in_lab] = seen
        return self._places[in_lab]

    def layer(self, has_ground: bool) -> Layer:
        """Returns the layer in the frame. What stands still there leaves no trail."""
        drawing = self._lab.drawing
        if not self._frame.is_lab:
            marks = [seen for mark in drawing.marks for seen in self._seen(mark)]
            floor = self._floor() if has_ground and not self._lab.is_companion else []
            particles = [replace(each, at=self.place(each.at)) for each in drawing.particles]
            drawing = replace(drawing, marks=[*floor, *marks], floor=None, particles=particles)
        marks = [mark for mark in drawing.marks if not _is_trail_at_rest(mark)]
        return replace(self._lab, drawing=replace(drawing, marks=marks))

    def _seen(self, mark: Mark) -> Iterator[Mark]:
        """Yields the marks that show one mark of the lab."""
        if self._is_face_on and self._is_carried_whole(mark):
            yield self._carried(mark)
        elif isinstance(mark, Anchor):
            if self._is_face_on and not mark.is_pulley and not self._is_flipbook:
                yield self._carried(AnchorWall(mark.at, look=mark.look))
            yield replace(self._with_places(mark), is_pulley=True)
        elif isinstance(mark, Guide):
            look = Look(line="dashed" if mark.kind == "dashed" else "solid").under(mark.look)
            for start, end in mark.lines:
                ends = self.place(start), self.place(end)
                yield Segment(*ends, known_as=mark.known_as, look=replace(look, label=""))
        elif isinstance(mark, Curve):
            yield self._moving_curve(mark)
        else:
            yield self._turned(self._with_places(mark))

    def _is_carried_whole(self, mark: Mark) -> bool:
        """Returns whether the mark's painter needs the lab's directions, or a fixed place."""
        if isinstance(mark, Guide | Rail | Ceiling):
            return True
        if isinstance(mark, Curve):
            return not mark.moves
        if isinstance(mark, Polygon):
            return not np.ptp(mark.corners.xyz, axis=-1).any()
        if not self._frame.rate:
            return False
        if isinstance(mark, Link):
            # A slack string sags towards the lab's ground.
            return mark.kind == "string" and not self._is_flipbook
        if isinstance(mark, Angle):
            return not isinstance(mark.first, Place) or not isinstance(mark.second, Place)
        return isinstance(mark, Arc | Bracket | Bend)

    def _carried(self, mark: Mark) -> Mark:
        return SeenFromFrame(mark, self._lab, self._frame, known_as=mark.known_as, look=mark.look)

    def _with_places(self, mark: _AnyMark) -> _AnyMark:
        """Returns the mark with each of its places in the frame's coordinates."""
        changes: dict[str, Any] = {}
        for field in fields(mark):
            value = getattr(mark, field.name)
            if isinstance(value, Place):
                changes[field.name] = self.place(value)
            elif isinstance(value, Mark):
                changes[field.name] = self._with_places(value)
        if isinstance(mark, AnnotationMark):
            changes["fixed_as"] = None
        return replace(mark, **changes)

    def _turned(self, mark: Mark) -> Mark:
        """Returns the mark with its directions measured from the frame's axes."""
        frame = self._frame
        if not frame.rate:
            return mark
        if isinstance(mark, Body | Axes):
            angle = mark.angle - frame.angle
            is_at_rest = np.ptp(angle) <= _AT_REST * np.ptp(frame.angle)
            return replace(mark, angle=float(angle[0]) if is_at_rest else angle)
        if isinstance(mark, Arms):
            return replace(mark, angles=[angle - frame.angle for angle in mark.angles])
        if isinstance(mark, Arrow):
            components = None if mark.components is None else mark.components - frame.angle
            return replace(mark, direction=mark.direction - frame.angle, components=components)
        if isinstance(mark, Turn) and mark.axis is not None:
            return replace(mark, axis=frame.turned(mark.axis))
        if isinstance(mark, Label) and np.ndim(mark.side):
            return replace(mark, side=mark.side * np.exp(-1j * frame.angle))
        if isinstance(mark, Angle):
            first = self._side(mark, mark.first)
            return replace(mark, first=first, second=self._side(mark, mark.second))
        return mark

    def _side(self, angle: Angle, side: Side) -> Place:
        """Returns a place that a side of an angle points at. A direction of the lab turns."""
        if isinstance(side, Place):
            return side
        ends = (end for end in (angle.first, angle.second) if isinstance(end, Place))
        lengths = (float(np.abs(end.xy - angle.at.xy).mean()) for end in ends)
        reach = max(lengths, default=float(np.abs(angle.at.xy).max())) or 1
        return angle.at.moved_by(reach * side * np.exp(-1j * self._frame.angle))

    def _moving_curve(self, curve: Curve) -> Curve:
        def points(shares: Array, times: Array) -> Place:
            return self._frame.at_times(times).place(curve.points(shares, times))

        return replace(curve, points=points, moves=True)

    def _floor(self) -> list[Mark]:
        """Returns the mark of the lab's floor, if it has one. In space that is a rectangle."""
        lab = self._lab
        height = lab.drawing.floor
        if height is None:
            return []
        named = next(iter(lab.marks_of(Floor)), Floor())
        places = lab.body_places or [ORIGIN]
        if self._is_face_on:
            foot = Place.in_plane(places[0].xyz[0] + 1j * height)
            return [MovingFloor(foot, self._frame, known_as=named.known_as, look=named.look)]
        reached = np.hstack([place.columns for place in places])
        overhang = 0.1 * np.ptp(reached, axis=1).max()
        left, _, back = reached.min(axis=1) - overhang
        right, _, front = reached.max(axis=1) + overhang
        corners = np.array([[left, right, right, left], [height] * 4, [back, back, front, front]])
        look = replace(named.look, label="")
        return [Polygon(self.place(Place(corners[:, :, None])), "none", look=look)]


def _is_trail_at_rest(mark: Mark) -> bool:
    return isinstance(mark, Trail) and not np.ptp(mark.at.xyz, axis=-1).any()
