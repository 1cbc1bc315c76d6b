"""Turns the parts of a run's annotation into marks."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from sphinx_pendulum._annotation.evaluation import RunValues
from sphinx_pendulum._annotation.reading import annotation_parts, constant_values, intervals_of
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._body.lines import head_and_keys
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._body.place_keys import DIRECTIONS
from sphinx_pendulum._drawing.annotation_mark import AnnotationMark
from sphinx_pendulum._drawing.authored_arrow import authored_arrow
from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.marks.angle import Angle, Side
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.marks.axes import Axes
from sphinx_pendulum._drawing.marks.dimension import Dimension
from sphinx_pendulum._drawing.marks.note import Note
from sphinx_pendulum._drawing.marks.polygon import Polygon
from sphinx_pendulum._drawing.marks.sector import Sector
from sphinx_pendulum._drawing.marks.segment import Segment
from sphinx_pendulum._drawing.marks.spot import Spot
from sphinx_pendulum._drawing.marks.turn import Turn
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._formulas.tree import Name, names_in, without_sign
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.variables import Variables
from sphinx_pendulum._scene.stock_shapes import Fill

_LONGEST_ARROW_NAME = 40


def annotation_marks(
    result: Result[Any],
    peers: Sequence[Result[Any]],
    places: Mapping[str, Place],
    exact_rates: Mapping[Name, Array] | None = None,
) -> list[Mark]:
    """Returns the marks of a run's annotation, in the order of its lines.

    ``places`` has the place of each point. A companion, which is not among the ``peers``, has no
    annotation, and neither has a run of one sample, which only tests the size of a drawing.
    """
    if len(result.times) == 1 or not any(result is peer for peer in peers):
        return []
    parts = annotation_parts(result.spec)
    if not parts:
        return []
    maker = _MarkMaker(result, RunValues(result.spec, _held(result), exact_rates), places)
    marks = [maker.mark(part) for part in parts]
    # Arrows and turns count on a body to keep their place in the picture.
    tails = [mark.at for mark in marks if isinstance(mark, Arrow | Turn)]
    return [*marks, *(Spot(tail) for tail in tails if tail not in places.values())]


def shown_forces(
    result: Result[Any], places: Mapping[str, Place], bobs: Collection[str]
) -> list[Arrow]:
    """Returns the arrows of ``show: forces``, if it is asked for. ``bobs`` are round masses."""
    if "forces" not in result.view.show:
        return []
    # Most figures show no forces, and the command should not load the code for them.
    from sphinx_pendulum._annotation.forces import force_arrows

    return force_arrows(result, places, bobs)


def with_areas_first(marks: Sequence[Mark]) -> list[Mark]:
    """Returns the marks with the polygons and the sectors at the back, where they hide no line."""
    return sorted(marks, key=lambda mark: not isinstance(mark, Polygon | Sector))


def end_of_sweeps(marks: Sequence[Mark]) -> float | None:
    """Returns the time at which the last sector is complete, if there is any."""
    sectors = [mark for mark in marks if isinstance(mark, Sector)]
    return max((end for sector in sectors for _, end in sector.intervals), default=None)


def _held(result: Result[Any]) -> Variables:
    """Returns the run's variables, with a time that stands still once the motion has stopped."""
    variables = result.variables
    if not result.run.stop_time:
        return variables
    held_time = np.minimum(result.times, result.run.stop_time)
    return Variables([*variables.values(), replace(variables["t"], source=held_time)])


class _MarkMaker:
    """Makes the marks of one run, with a method for each kind of part."""

    def __init__(self, result: Result[Any], values: RunValues, places: Mapping[str, Place]) -> None:
        self.result = result
        self.values = values
        self.places = places

    def mark(self, part: Part) -> Mark:
        """Returns the mark of any part."""
        makers: dict[str, Callable[[Part], Mark]] = {
            "text": self._text,
            "line": self._line,
            "dimension": self._dimension,
            "angle": self._angle,
            "polygon": self._polygon,
            "axes": self._axes,
            "arrow": self._arrow,
            "turn": self._turn,
            "sector": self._sector,
        }
        mark = makers[part.kind](part)
        if isinstance(mark, AnnotationMark):
            mark = replace(mark, fixed_as=self._fixed_as(part))
        known_as = tuple(dict.fromkeys([*part.known_as, *mark.known_as]))
        return replace(mark, known_as=known_as, look=part.look)

    def _fixed_as(self, part: Part) -> Hashable:
        """Returns the part's line with the values of its formulas, or None if it moves."""
        rows = [self.values.of(formula.tree) for formula in part.formulas]
        if part.names or any(np.ptp(row) for row in rows):
            return None
        return part.line, *(float(row[0]) for row in rows)

    def _place(self, part: Part, key: str) -> Place:
        """Returns the place that a key gives. That of a point is the one that its own mark has."""
        if part.words.get(key) in self.places:
            return self.places[part.words[key]]
        return Place(self.values.of_key(part, key, default=(0, 0, 0)))

    def _own_place(self, part: Part, key: str) -> Place:
        """Returns the place of the point that a part names, or else that of the key."""
        return self.places[part.names[0]] if part.names else self._place(part, key)

    def _number(self, part: Part, key: str, default: float = 0) -> Array:
        return np.asarray(self.values.of_key(part, key, (default,))[0])

    def _text(self, part: Part) -> Mark:
        at = self._place(part, "at")
        return Note(at, side=1j if "at" in part.words else 0)

    def _line(self, part: Part) -> Mark:
        return Segment(self._place(part, "from"), self._place(part, "to"))

    def _dimension(self, part: Part) -> Mark:
        offset = self._number(part, "offset")
        return Dimension(self._place(part, "from"), self._place(part, "to"), offset)

    def _angle(self, part: Part) -> Mark:
        at = self._place(part, "at")
        return Angle(at, self._side(part, "from", at), self._side(part, "to", at))

    def _side(self, angle: Part, key: str, vertex: Place) -> Side:
        """Returns one side of an angle, or raises ``SetupError`` if it never has a direction."""
        if key not in angle.trees:
            return DIRECTIONS[angle.words[key]]
        place = self._place(angle, key)
        if np.all(place.xyz == vertex.xyz):
            raise angle.line.mistake(
                f"{key} is the same place as at, so it has no direction. Give another place."
            )
        return place

    def _polygon(self, part: Part) -> Mark:
        by_corner = self.values.of_key(part, "at").reshape(-1, 3, len(self.values.times))
        return Polygon(Place(by_corner.swapaxes(0, 1)), cast(Fill, part.words.get("fill", "solid")))

    def _axes(self, part: Part) -> Mark:
        return Axes(self._place(part, "at"), self._number(part, "angle"))

    def _arrow(self, part: Part) -> Mark:
        typed_rows = self.values.of_key(part, "vector")
        vector = np.zeros((3, len(self.values.times)))
        vector[: len(typed_rows)] = typed_rows
        (scale,) = constant_values(part, "scale", self.result.spec) or [1]
        return authored_arrow(
            self._own_place(part, "from"),
            vector,
            typed=_vector_as_typed(part),
            unit=part.words.get("unit") or self._guessed_unit(part),
            look=part.look,
            scale=scale,
            components=self._number(part, "components") if part.has("components") else None,
        )

    def _guessed_unit(self, arrow: Part) -> str:
        """Returns the unit of an arrow that is plainly a velocity, an acceleration or a force."""
        units = set()
        for component in map(without_sign, arrow.trees["vector"]):
            if any(used.name not in self.values.constants for used in names_in(component)):
                units.add(self._unit_of_name(component) if isinstance(component, Name) else "")
        return units.pop() if len(units) == 1 else ""

    def _unit_of_name(self, used: Name) -> str:
        """Returns the unit of a name that is a rate of a position or a force, or else ""."""
        unit = self.values.variables[used.name].unit
        if unit.quantity == "force":
            return "" if used.primes else "N"
        order = used.primes + (unit.quantity == "velocity" or ".v" in used.name)
        units = self.result.units
        return units.per_time(units.length, order) if order in (1, 2) else ""

    def _turn(self, part: Part) -> Mark:
        axis = self.values.of_key(part, "axis") if part.has("axis") else None
        if axis is not None and not axis.any():
            raise part.line.mistake("axis is 0, so it has no direction. Write, say: axis=(0, 1, 0)")
        return Turn(self._own_place(part, "at"), self._number(part, "value", default=1), axis)

    def _sector(self, part: Part) -> Mark:
        last = float(self.values.times[-1])
        intervals = intervals_of(part, self.result.spec)
        if max(start for start, _ in intervals) >= last and not self.result.view.vary:
            raise part.line.mistake(
                f"times: the motion stops at t = {last:.4g}, before the last range begins. Use"
                " earlier times."
            )
        start, end = (self.places[name] for name in part.names)
        reached = [(min(first, last), min(second, last)) for first, second in intervals]
        return Sector(start, end, reached, part.line.place)


def _vector_as_typed(arrow: Part) -> str:
    """Returns the author's text of an arrow's vector, to name an arrow that has no label."""
    _, keys = head_and_keys(arrow.line.text)
    typed = next(text for key, text in keys if key.lower() == "vector")
    return typed.strip()[:_LONGEST_ARROW_NAME]
