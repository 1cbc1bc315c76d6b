"""The contours of a formula of two coordinates, with its stationary points and the run's path."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.potentials.contours import ContourMap, ContourMaps
from sphinx_pendulum._analysis.potentials.studies import is_one_plane, shown_value
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._plots.axis_ranges import reaches_past_half_turn
from sphinx_pendulum._plots.graph import Graph
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.clipping import wrap_angles
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase

_MARKS = {
    "minimum": Style("run2", "run2", 1.5),
    "saddle": Style("rod", "ground", 1.5),
    "maximum": Style("run2", "paper", 1.5),
}
"""The style of each kind of stationary point: filled, shaded or hollow."""
_LINE = Style("ground", width=1)
_SADDLE_LINE = Style("axis", width=1.1)
_MOST_LISTED = 6
"""The note gives the places of at most this many points of one kind."""


@dataclass(frozen=True)
class ContourPlot:
    """The plot of one of a run's ``ContourMaps``."""

    names: Sequence[str]
    """The name of the variable as it was typed, and no other."""

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        """Returns the path over the map."""
        variable, contour_map = self._map(result)
        x, y = map(result.variables.find, contour_map.coordinates)
        path = Graph([y.name], [x.name]).plot(result, say)
        lines = _lines(contour_map, x, y)
        across = _over(path.x, contour_map.box.x, x)
        series = path.series
        if y.wraps and not reaches_past_half_turn(result, [y]):
            series = [_wrapped(line, across, math.tau * y.unit.per_si) for line in series]
            across = replace(across, kind="degrees" if x.unit.text == "°" else "linear")
        return replace(
            path,
            series=series,
            x=across,
            y=_over(path.y, contour_map.box.y, y),
            description=say("contours.alt", name=variable.symbol, x=x.symbol, y=y.symbol),
            backdrop=[*lines, *_marks(contour_map, x, y, say)],
            needs_backdrop=True,
            equal_lengths=(x.unit.per_si, y.unit.per_si) if is_one_plane(x, y) else None,
            has_grid=False,
        )

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        """Returns how to read the lines, and where the stationary points are."""
        variable, contour_map = self._map(result)
        x, y = map(result.variables.find, contour_map.coordinates)
        sentences = [Phrase("contours.reading", name=variable.symbol)]
        if any(contour.is_through_saddle for contour in contour_map.contours):
            sentences.append(Phrase("contours.saddle-lines"))
        for kind in _MARKS:
            places = [
                f"({shown_value(point.x, x).text},\u00a0{shown_value(point.y, y).text})"
                for point in contour_map.points
                if point.kind == kind
            ]
            if 0 < len(places) <= _MOST_LISTED:
                values = {"x": x.symbol, "y": y.symbol, "places": "; ".join(places)}
                sentences.append(Phrase(f"contours.{kind}-at", count=len(places), **values))
        if not contour_map.points:
            sentences.append(Phrase("contours.no-points"))
        of_path = Graph([y.name], [x.name]).note(result, is_alone)
        return Remark("contours", [*sentences, *of_path.sentences])

    def _map(self, result: Result[Any]) -> tuple[Variable, ContourMap]:
        variable = result.variables.find(self.names[0])
        return variable, result.studies[ContourMaps].by_name[variable.name]


def _over(scale: Scale, ends: tuple[float, float], variable: Variable) -> Scale:
    """Returns the scale with the map's ends, so that the map fills the plot."""
    low, high = (float(f"{end * variable.unit.per_si:.14g}") for end in ends)
    return replace(scale, limits=scale.limits or (low, high))


def _wrapped(line: Series, across: Scale, turn: float) -> Series:
    """Returns a path whose y is kept within half a turn of 0, and so is its x if that wraps."""
    mirrored = wrap_angles(replace(line, x=line.y, y=line.x), turn)
    line = replace(mirrored, x=mirrored.y, y=mirrored.x)
    if across.kind != "turn":
        return line
    line = wrap_angles(line, across.turn)
    is_jump = (abs(np.diff(line.x)) > 0.99 * across.turn) | (abs(np.diff(line.y)) > 0.99 * turn)
    return replace(line, jumps=(np.flatnonzero(is_jump) + 1).tolist())


def _lines(contour_map: ContourMap, x: Variable, y: Variable) -> list[Series]:
    """Returns the contours. Those at the level of a saddle are darker."""
    lines = []
    for contour in contour_map.contours:
        style = _SADDLE_LINE if contour.is_through_saddle else _LINE
        across = x.unit.per_si * contour.x
        lines.append(Series(across, y.unit.per_si * contour.y, style, known_as=("contours",)))
    return lines


def _marks(contour_map: ContourMap, x: Variable, y: Variable, say: Translators) -> list[Series]:
    """Returns dots for each kind of stationary point that the map has."""
    marks = []
    for kind, style in _MARKS.items():
        if places := [(point.x, point.y) for point in contour_map.points if point.kind == kind]:
            across, up = (np.array(places) * [x.unit.per_si, y.unit.per_si]).T
            label = say(f"contours.{kind}")
            marks.append(Series(across, up, style, label, dots=4, known_as=(kind,)))
    return marks
