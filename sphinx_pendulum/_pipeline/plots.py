"""The plots that a request names."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from sphinx_pendulum._model.result import Result, RunSpec
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._model.system import NamedPlot, System
from sphinx_pendulum._options.plots import PlotRequest
from sphinx_pendulum._plots.spectrum import SpectrumPlot
from sphinx_pendulum._plots.variables import Graph
from sphinx_pendulum._scene.parts import Key
from sphinx_pendulum._scene.plots import compare, plot_panel
from sphinx_pendulum._scene.shapes import Scene
from sphinx_pendulum._text.catalog import Translators

Results = Sequence[Result[Any]]


def plot_panels(
    shown: Results, keys: Sequence[Key], peers: Results, say: Translators
) -> list[Scene]:
    """The axes also hold the runs of ``peers``."""
    panels, duration = [], shown[0].spec.timing.duration
    for one in _in_common([result.spec for result in shown]):
        plots = [one.plot(result, say) for result in shown]
        scale_of = [one.plot(result, say) for result in peers]
        panels.append(
            plot_panel(compare(plots, keys) if plots[1:] else plots[0], duration, scale_of)
        )
    return panels


def plot_notes(shown: Results) -> list[Remark]:
    return [one.note(shown[0], len(shown) == 1) for one in _in_common([r.spec for r in shown])]


def _in_common(specs: Sequence[RunSpec]) -> list[NamedPlot]:
    """Runs of different presets may ask for different plots."""
    wanted = [one for one in specs[0].view.plots if all(one in spec.view.plots for spec in specs)]
    return [_plot(specs[0].system, one) for one in wanted]


def _plot(system: System, wanted: PlotRequest) -> NamedPlot:
    if wanted.name == "spectrum":
        return SpectrumPlot(wanted.lines)
    return system.plots[wanted.name] if wanted.name else Graph(wanted.lines, wanted.against)
