"""Adds a run's cloud to any plot whose axes are the cloud's two variables."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.cloud.study import Cloud
from sphinx_pendulum._arrays import Array, Points
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.instants import strobe_times
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.style_and_range import look_of
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._model.system import NamedPlot
from sphinx_pendulum._plots.shared_axis import axis_for
from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.plots import MovingRegion, Plot
from sphinx_pendulum._scene.shapes import Label
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.numbers import time_in_run
from sphinx_pendulum._text.phrases import Phrase


@dataclass(frozen=True)
class WithCloud:
    """A plot of two variables against each other, with the cloud in it if they are its own."""

    plain: NamedPlot
    say: Translators

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        """Returns the plot, with axes that hold the cloud at all times."""
        plot = self.plain.plot(result, say)
        cloud = result.studies.get(Cloud)
        if not cloud or not _has_axes(plot, cloud):
            return plot
        variables = [result.variables[name] for name in (*plot.x.variables, *plot.y.variables)]
        across, up = (axis_for([variable], say).factor(variable) for variable in variables)
        is_swapped = plot.x.variables[0] != cloud.region.names[0]

        def on_axes(points: Points) -> Points:
            x, y = (points.imag, points.real) if is_swapped else (points.real, points.imag)
            return np.asarray(across * x + 1j * up * y)

        def clock(time: float) -> Label:
            text = time_in_run(result.start + time, result.units.time, result.duration)
            return say("cloud.instant", time=text)

        look = look_of(["cloud"], result.view.style)
        region = MovingRegion(
            rim_at=lambda time: on_axes(cloud.rim_at(result.start + time)),
            colour=look.colour or "bob1",
            label=say.of(Phrase.authored(look.label)) if look.label else "",
            seconds=0 if result.view.still else result.duration / result.speed,
            strobe_times=strobe_times(result),
            clock=clock,
        )
        first = int(np.searchsorted(cloud.times, result.start, "right")) - 1
        everywhere = on_axes(cloud.rims[first:])
        return replace(
            plot,
            x=_holding(plot.x, everywhere.real),
            y=_holding(plot.y, everywhere.imag),
            regions=[region],
        )

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        """Returns how to read the plot and its cloud."""
        note = self.plain.note(result, is_alone)
        cloud = result.studies.get(Cloud)
        if not cloud or not _has_axes(self.plain.plot(result, self.say), cloud):
            return note
        reading = Phrase("cloud.reading-skipped" if result.start else "cloud.reading")
        return replace(note, sentences=[*note.sentences, reading])


def check_shown(result: Result[Any], plots: list[Plot]) -> None:
    """Raises ``SetupError`` if a run has a cloud, but none of its plots has that one's axes."""
    cloud = result.studies.get(Cloud)
    if cloud and not any(plot.regions for plot in plots):
        x, y = cloud.region.names
        raise SetupError(
            f"cloud: no plot has the axes {x} and {y}. Name those of the phase portrait, or add"
            f" {y} vs {x} to plots."
        )


def _has_axes(plot: Plot, cloud: Cloud) -> bool:
    """Returns whether the cloud's variables, and no others, stand on the two axes."""
    return sorted([*plot.x.variables, *plot.y.variables]) == sorted(cloud.region.names)


def _holding(scale: Scale, values: Array) -> Scale:
    return replace(scale, holds=(*scale.holds, float(values.min()), float(values.max())))
