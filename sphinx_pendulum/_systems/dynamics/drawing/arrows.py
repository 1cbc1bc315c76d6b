"""Makes the arrows and the names that stand in the picture."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from sphinx_pendulum._drawing.arrow_kinds import VELOCITY, thinly_labelled
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.marks.label import Label
from sphinx_pendulum._drawing.marks.points import Point
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._systems.dynamics.labels import point_name
from sphinx_pendulum._systems.dynamics.options import Setup


def velocity_arrows(result: Result[Setup], places: Mapping[str, Place]) -> Iterator[Arrow]:
    """Yields the velocity of each mass and body, if the figure shows velocities."""
    if "velocity" not in result.view.show:
        return
    unit = result.units.per_time(result.units.length)
    parts = result.setup.law.of_kind("mass", "body")
    arrows = []
    for number, part in enumerate(parts, 1):
        name = part.names[0]
        vector = np.array([result[f"{name}.v{axis}"] for axis in "xyz"])
        index = str(number) if len(parts) > 1 else ""
        arrow = VELOCITY.of_vector(places[name], vector, index, [f"{name}.velocity"])
        arrows.append(replace(arrow, unit=unit))
    yield from thinly_labelled(arrows)


def name_labels(
    result: Result[Setup], places: Mapping[str, Place], points: Mapping[str, Point]
) -> Iterator[Label]:
    """Yields a label for each point. One that the author left blank shows its name, if wanted."""
    for name, part in result.setup.law.points.items():
        yield Label(
            places[name],
            point_name(part) if "names" in result.view.show else "",
            side=1j if part.kind == "anchor" else -1j,
            point=points.get(name),
            known_as=part.known_as,
            look=part.look,
        )
