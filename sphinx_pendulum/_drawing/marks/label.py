"""The mark for a name that stands in or beside something."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._arrays import Points
from sphinx_pendulum._drawing.label_shapes import beside, body_at, half_text_size
from sphinx_pendulum._drawing.mark import LabelRequest, Mark
from sphinx_pendulum._drawing.marks.bodies import Body
from sphinx_pendulum._drawing.marks.points import Bob, Point
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Place, PlaneVector
from sphinx_pendulum._scene.obstacles import MovingBody
from sphinx_pendulum._scene.shapes import in_every_language
from sphinx_pendulum._text.phrases import Phrase, Words

_TURNS_AROUND_A_POINT = np.exp(0.25j * np.pi * np.array([0, 1, -1, 2, -2, 4, 3, -3]))
"""The turns away from its ``side`` that the label of a body or an anchor may take, best first."""
_GAPS_FROM_A_LINE = (3, 10, 18)
"""How far any other label may stand off, on either side of its line."""
_MARGIN = 30 + 30j


@dataclass(frozen=True, eq=False)
class Label(Mark):
    """A few letters at a place. They stand inside a body that has room, and else beside it."""

    at: Place
    text: Words = ""
    """What it shows, unless its ``look`` has a label. With neither, it shows nothing."""
    side: PlaneVector = -1j
    """The direction in which it prefers to stand off."""
    until: float = math.inf
    """The time after which it is hidden."""
    point: Point | None = None
    """The bob or the anchor at that place, of which it keeps clear."""

    @staticmethod
    def beside(point: Point, text: Words, side: PlaneVector) -> Label:
        """Returns the label of a bob or an anchor."""
        return Label(point.at, text, side, point=point)

    def least_margin(self) -> complex:
        return _MARGIN if self._words else 0

    def names_a_bob(self) -> bool:
        return bool(self._words) and isinstance(self.point, Bob)

    def labels(self, context: PaintContext) -> Iterable[LabelRequest]:
        if not self._words:
            return []
        text = context.say.of(self._words)
        half = half_text_size(text, context)
        centre = context.path(self.at)
        side = self._steady_side(context)
        body = body_at(self.at, context)
        inside = _paths_inside(body, half, _is_symbol(text)) if body else []
        rigid = [mark for mark in context.layer.marks_of(Body) if mark.at is self.at]
        has_weight = any(
            arrow.is_steady and arrow.at is self.at for arrow in context.layer.arrow_quantities
        )
        if any(mark.has_centre_mark or has_weight for mark in rigid):
            inside = inside[1:]

        if body or self.point:
            outside = []
            for turn in _TURNS_AROUND_A_POINT:
                if body:
                    edge = centre + side * turn * body.distance_to_edge(centre, side * turn)
                elif self.point:
                    edge = centre + side * turn * self.point.label_clearance(context)
                outside.append(beside(edge, side * turn, half, 3))
            if rigid:
                # The symbols of the forces on it may take all the nearest places.
                ways = np.exp(1j * np.angle(np.array(outside) - centre))
                outside += [*(outside + half.imag * ways), *(outside + 2 * half.imag * ways)]
        else:
            reach = half.real * np.abs(side.real) + half.imag * np.abs(side.imag) + 2
            outside = [
                centre + sign * side * (reach + gap)
                for gap in _GAPS_FROM_A_LINE
                for sign in (1, -1)
            ]
            along_line = 1j * side * (half.imag + half.real)
            outside += [path + shift * along_line for shift in (1, -1) for path in outside[:2]]
        return [
            LabelRequest(
                text,
                [*inside, *outside],
                self.look.colour or "text",
                self.until,
                named_points=centre,
                paths_on_body=len(inside),
                is_under_links=bool(rigid),
            )
        ]

    @property
    def _words(self) -> Words:
        return Phrase.authored(self.look.label) if self.look.label else self.text

    def _steady_side(self, context: PaintContext) -> Points:
        """Returns the preferred side in the picture as unit vectors, which never flip over."""
        sides = np.broadcast_to(np.conj(self.side), context.times.shape)
        return np.asarray(np.exp(1j * np.unwrap(np.angle(sides), period=np.pi)))


def _is_symbol(text: str | Mapping[str, str]) -> bool:
    """Returns whether a text begins as mathematics in every language, and so is no plain word."""
    texts = in_every_language(text)
    return all(words.startswith("$") for words in texts)


def _paths_inside(body: MovingBody, half: complex, is_symbol: bool) -> list[Points]:
    """Returns the paths on which a text of that half size lies wholly inside the body.

    Those off the centre come after it, for a body from whose centre arrows start.
    """
    step = half + 4 + 3j
    offsets = (0, -step.real, step.real, -step, -step.conjugate(), step.conjugate(), step)
    paths = []
    for offset in offsets:
        # A symbol does not fill the corners of its box, so it may sit snugly in a round bob.
        corner = complex(half.real, 0.6 * half.imag) if is_symbol and not offset else half + 1 + 1j
        corners = np.array([[corner], [-corner], [corner.conjugate()], [-corner.conjugate()]])
        path = body.centres + offset
        if body.depth(path + corners).min() > 0.5:
            paths.append(path)
        elif not offset:
            return []
    # The ends of a long box are further from the arrows at its middle.
    to_end = abs(body.half.real) - half.real - 5
    if to_end > 2 * step.real and abs(body.half.imag) > half.imag + 2:
        paths += [body.centres + sign * to_end * body.own_x for sign in (-1, 1)]
    return paths
