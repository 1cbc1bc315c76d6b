"""Makes the plots that a request names, and their notes, for runs that are shown together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._model.system import NamedPlot
from sphinx_pendulum._options.plots import PlotRequest
from sphinx_pendulum._plots.graph import Graph
from sphinx_pendulum._plots.registry import plot_of_variables
from sphinx_pendulum._plots.view_options import with_view_options
from sphinx_pendulum._scene.layout import NARROW_ZOOM
from sphinx_pendulum._scene.legend import Key
from sphinx_pendulum._scene.overlay import overlay_plots, share_backdrop
from sphinx_pendulum._scene.plot_panel import plot_panel
from sphinx_pendulum._scene.plots import Plot
from sphinx_pendulum._scene.shapes import Label, Scene
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase, Words

Results = Sequence[Result[Any]]
"""The results of some runs of a figure."""


@dataclass(frozen=True)
class SharedPlot:
    """One plot of all the runs that are on show."""

    plot: Plot
    peers: Sequence[Plot]
    """The same plot of other runs, which are not drawn but which its axes also hold."""

    def panel(self, size: tuple[float, float], duration: float, zoom: float) -> Scene:
        """Returns the plot drawn at that width and height, to be shown at up to that zoom."""
        width, height = size
        scene = plot_panel(self.plot, width, height, duration, self.peers)
        narrow = replace(scene.narrow, zoom=NARROW_ZOOM) if scene.narrow else None
        return replace(scene, zoom=zoom, narrow=narrow)


def shared_plots(
    shown: Results, keys: Sequence[Key], peers: Results, say: Translators
) -> list[SharedPlot]:
    """Returns each plot that all the ``shown`` runs ask for, with all of them in it.

    ``keys`` has each run's entry in the legend. The axes also hold the runs in ``peers``.

    Runs cannot share a map or a diagram that differs between them. That is an error, except for a
    picker: it shows all its runs at once only on paper, and leaves the plot out there.
    """
    shared = []
    for named_plot in _plots_in_common(shown, say):
        plots = [with_view_options(named_plot.plot(result, say), result, say) for result in shown]
        if plots[0].needs_backdrop and not share_backdrop(plots):
            if shown[0].view.layout == "picker":
                continue
            raise SetupError(
                "plots: these runs would each need a map or a diagram of their own. Use the"
                " layout picker, or vary only what lies along that plot's axes."
            )
        joined = overlay_plots(plots, keys) if len(plots) > 1 else plots[0]
        if any(plot.remark != joined.remark for plot in plots):
            joined = replace(joined, remark=say("plot.separate-runs"))
        shared.append(SharedPlot(joined, [named_plot.plot(peer, say) for peer in peers]))
    return shared


def separate_plots(shown: Results, say: Translators) -> list[SharedPlot]:
    """Returns the plots of each run by itself, with the run's label and on common axes."""
    return [
        replace(shared, plot=replace(shared.plot, remark=result.spec.label))
        for result in shown
        for shared in shared_plots([result], [], shown, say)
    ]


def plots_of(result: Result[Any], say: Translators) -> list[Plot]:
    """Returns the plots of one run by itself, before the option ``style`` reaches their lines."""
    return [named_plot.plot(result, say) for named_plot in _plots_in_common([result], say)]


def plot_notes(shown: Results, say: Translators) -> list[Remark]:
    """Returns a paragraph on how to read each plot that all those runs ask for."""
    return [_joined_note(named_plot, shown, say) for named_plot in _plots_in_common(shown, say)]


def _joined_note(named_plot: NamedPlot, shown: Results, say: Translators) -> Remark:
    """Returns the runs' notes as one. A sentence that holds only for some begins with their labels.

    Two sentences count as the same if they read the same in the figure's first language.
    """
    notes = [named_plot.note(result, len(shown) == 1) for result in shown]
    sentence_by_text: dict[str, Words] = {}
    runs_by_text: dict[str, dict[int, Label]] = {}
    for number, note in enumerate(notes):
        for sentence in filter(None, note.sentences):
            text = say.members[0].of(sentence)
            sentence_by_text.setdefault(text, sentence)
            runs_by_text.setdefault(text, {})[number] = shown[number].spec.label

    for_all_runs: list[Words] = []
    for_some_runs: list[Words] = []
    for text, sentence in sentence_by_text.items():
        labels = runs_by_text[text].values()
        if len(labels) == len(shown):
            for_all_runs.append(sentence)
        else:
            for_some_runs.append(Phrase.joined(": ", Phrase.joined(", ", *labels), sentence))
    return Remark(notes[0].lead, [*for_all_runs, *for_some_runs])


def _plots_in_common(shown: Results, say: Translators) -> list[NamedPlot]:
    """Returns the plots that all the runs ask for. Those of different presets may not agree."""
    first = shown[0].spec
    return [
        _with_cloud(_find_plot(first, request), request, shown, say)
        for request in first.view.plots
        if all(request in result.spec.view.plots for result in shown)
    ]


def _with_cloud(
    plot: NamedPlot, request: PlotRequest, shown: Results, say: Translators
) -> NamedPlot:
    """Returns a plot that also shows the runs' clouds, if there are any and it is a portrait."""
    is_portrait = request.name.startswith("phase") or request.against
    if not is_portrait or not any(result.view.cloud for result in shown):
        return plot
    from sphinx_pendulum._plots.cloud import WithCloud

    return WithCloud(plot, say)


def _find_plot(spec: RunSpec, request: PlotRequest) -> NamedPlot:
    """Returns the plot that one item of the option ``plots`` asks for."""
    if request.name in spec.system.plots:
        return spec.system.plots[request.name]()
    if request.name:
        return plot_of_variables(request.name, request.lines)
    if len(request.against) == 1:
        # "vs T" means the time, unless the figure has a variable of that name.
        (name,) = request.against
        if name.lower() in ("t", "time") and name not in spec.known_variables:
            return Graph(request.lines)
        if spec.view.range:
            from sphinx_pendulum._plots.formula_graph import FormulaGraph

            return FormulaGraph(Graph(request.lines, request.against))
    return Graph(request.lines, request.against)
