"""Adds wells and contour maps to the results of a figure, and gives their numbers to the role."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.potentials.contours import (
    ContourMap,
    ContourMaps,
    Extent,
    contour_map,
)
from sphinx_pendulum._analysis.potentials.relations import Relations
from sphinx_pendulum._analysis.potentials.well import Well, examined
from sphinx_pendulum._errors import SetupError, first_few
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.study import Cache, Studies, Study
from sphinx_pendulum._model.style_and_range import range_of
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._text.numbers import Value, value

Results = Sequence[Result[Any]]


def with_potentials(result: Result[Any], peers: Results, cache: Cache) -> Result[Any]:
    """Returns the result with the well and the maps that it plots. A map holds all ``peers``."""
    spec = result.spec
    studies: list[Study] = []
    if "well" in spec.wanted and spec.system.potential:
        try:
            with np.errstate(all="ignore"):
                potential = spec.system.potential(result)
                studies.append(examined(potential, has_obstacles=bool(result.model.switching)))
        except SetupError as error:
            raise SetupError(f"plots: well {error}") from None
    typed = [plot.lines[0] for plot in spec.view.plots if plot.name == "contours"]
    maps = {}
    for name in (result.variables.find(each).name for each in typed):
        try:
            maps[name] = _map_of(name, result, peers, cache)
        except SetupError as error:
            raise SetupError(f"plots: contours of {name}: {error}") from None
    if maps:
        studies.append(ContourMaps(maps))
    return replace(result, studies=Studies([*result.studies, *studies]))


def _map_of(name: str, result: Result[Any], peers: Results, cache: Cache) -> ContourMap:
    """Returns the map of a variable, or raises ``SetupError`` if it is no formula of two."""
    relations = Relations(result)
    inputs = relations.inputs_of(name)
    named = relations.named_inputs_of(name)
    if len(inputs) != 2 or "t" in inputs:
        # The two may be formulas themselves, as in a motion that is given over time.
        if len(named) != 2 or "t" in named or (len(inputs) < 2 and inputs != ["t"]):
            raise SetupError(_why_no_map(name, inputs))
        inputs = named
    x, y = (result.variables.find(each) for each in inputs)
    extents = (_extent(x, result, peers), _extent(y, result, peers))
    is_plane = is_one_plane(x, y)
    spec = result.spec
    key = (spec.system.name, "contours", name, spec.setup, spec.view.define, result.duration)
    compute = partial(contour_map, relations.function(name, inputs), *extents, is_plane)
    return cache((*key, extents, is_plane), compute)


def is_one_plane(x: Variable, y: Variable) -> bool:
    """Returns whether two variables are of one kind, so that a map has one scale for both."""
    return x.unit.text == y.unit.text and x.name.count("'") == y.name.count("'")


def _why_no_map(name: str, inputs: Sequence[str]) -> str:
    """Returns the message for a variable that depends on those others."""
    if inputs == [name]:
        return "it is no formula of coordinates. Name one, such as U = x^2 + y^2, with define."
    needs = "A map needs a formula of exactly two coordinates, without t."
    if not inputs:
        return f"it is a constant. {needs}"
    if len(inputs) == 1 and inputs != ["t"]:
        return f"it depends only on {inputs[0]}. Plot {name} vs {inputs[0]}, with a range."
    return f"it depends on {first_few([*inputs], 8)}. {needs}"


def _extent(variable: Variable, result: Result[Any], peers: Results) -> Extent:
    """Returns what decides the range of a variable's axis."""
    runs = [peer[variable.name] for peer in peers if variable.name in peer.variables]
    values = np.concatenate([variable.values, *runs])
    visited = (float(values.min()), float(values.max()))
    return Extent(variable.name, visited, range_of(variable, result.view.range), variable.wraps)


def shown_value(amounts: float | Sequence[float], variable: Variable) -> Value:
    """Returns values of a variable for the JSON, with their text in the unit of its axis."""
    shown = np.atleast_1d(amounts) * (1 if variable.unit.text[:1] == "°" else variable.unit.per_si)
    # Mirror images differ by rounding, which must not tip a last digit one way for only one.
    tidy = [float(f"{amount:.9g}") for amount in shown]
    return replace(value(tidy, variable.unit.text, 4), si=amounts)


def potential_values(result: Result[Any]) -> dict[str, Value]:
    """Returns the numbers of the well, and those of the first contour map."""
    values = {}
    if well := result.studies.get(Well):
        potential = well.potential
        if well.turning_points:
            values["turning-points"] = shown_value([*well.turning_points], potential.coordinate)
        if potential.is_conserved and not potential.averaged:
            level = float(potential.energy.values[0])
            values["energy-level"] = shown_value(level, potential.energy)
    if maps := result.studies.get(ContourMaps):
        name, first = next(iter(maps.by_name.items()))
        x, y = map(result.variables.find, first.coordinates)
        if points := first.points:
            heights = [point.height for point in points]
            values["stationary-x"] = shown_value([point.x for point in points], x)
            values["stationary-y"] = shown_value([point.y for point in points], y)
            values["stationary-values"] = shown_value(heights, result.variables[name])
    return values
