"""The plots that a request names."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.result import Result, RunSpec
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._model.system import NamedPlot
from sphinx_pendulum._options.plots import PlotRequest
from sphinx_pendulum._plots.residuals import ResidualPlot
from sphinx_pendulum._plots.spectrum import SpectrumPlot
from sphinx_pendulum._plots.variables import Graph
from sphinx_pendulum._scene.layout import NARROW_ZOOM
from sphinx_pendulum._scene.parts import Key
from sphinx_pendulum._scene.plots import Plot, compare, plot_panel, share_backdrop
from sphinx_pendulum._scene.shapes import Scene
from sphinx_pendulum._text.catalog import Translators

Results = Sequence[Result[Any]]


@dataclass(frozen=True)
class SharedPlot:
    """A plot of the runs on show."""

    plot: Plot
    peers: Sequence[Plot]
    """The same plot of other runs, which its axes also hold."""

    def panel(self, size: tuple[float, float], duration: float, zoom: float) -> Scene:
        scene = plot_panel(self.plot, *size, duration, self.peers)
        narrow = scene.narrow and replace(scene.narrow, zoom=NARROW_ZOOM)
        return replace(scene, zoom=zoom, narrow=narrow)


def shared_plots(
    shown: Results, keys: Sequence[Key], peers: Results, say: Translators
) -> Iterator[SharedPlot]:
    """Where a picker shows all runs at once, it leaves out a plot that they cannot share."""
    for one in _in_common([result.spec for result in shown]):
        plots = [one.plot(result, say) for result in shown]
        if plots[0].needs_backdrop and not share_backdrop(plots):
            if shown[0].view.layout == "picker":
                continue
            raise SetupError(
                "plots: these runs would each need a map or a diagram of their own. Use the"
                " layout picker, or vary only what lies along that plot's axes."
            )
        plot = compare(plots, keys) if plots[1:] else plots[0]
        yield SharedPlot(plot, [one.plot(result, say) for result in peers])


def plot_notes(shown: Results) -> list[Remark]:
    return [one.note(shown[0], len(shown) == 1) for one in _in_common([r.spec for r in shown])]


def _in_common(specs: Sequence[RunSpec]) -> list[NamedPlot]:
    """Runs of different presets may ask for different plots."""
    wanted = [one for one in specs[0].view.plots if all(one in spec.view.plots for spec in specs)]
    return [_plot(specs[0], one) for one in wanted]


def _plot(spec: RunSpec, wanted: PlotRequest) -> NamedPlot:
    if wanted.name == "spectrum":
        return SpectrumPlot(wanted.lines)
    if wanted.name == "residuals":
        return ResidualPlot(wanted.lines)
    if wanted.name:
        return spec.system.plots[wanted.name]
    # "vs T" means the time, unless the figure has a variable of that name.
    only = wanted.against[0] if len(wanted.against) == 1 else ""
    is_time = only.lower() in ("t", "time") and only not in spec.known_variables
    return Graph(wanted.lines, () if is_time else wanted.against)
