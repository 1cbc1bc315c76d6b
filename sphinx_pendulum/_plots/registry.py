"""The plots that belong to no single system, by the words that ask for them in ``plots``.

The code of each is loaded when a figure asks for it.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from sphinx_pendulum._model.system import NamedPlot


def _chaos_plot(word: str) -> NamedPlot:
    from sphinx_pendulum._plots.chaos import BifurcationPlot, DivergencePlot, SectionPlot

    if word == "divergence":
        return DivergencePlot()
    return SectionPlot() if word == "poincare" else BifurcationPlot()


COMMON_PLOTS: Mapping[str, Callable[[], NamedPlot]] = {
    word: partial(_chaos_plot, word) for word in ("divergence", "poincare", "bifurcation")
}
"""The plots that work for any model. Each system merges these into its own table of plots."""


def plot_of_variables(word: str, names: Sequence[str]) -> NamedPlot:
    """Returns a plot that is made from the names of variables, as ``spectrum of x`` is."""
    match word:
        case "spectrum":
            from sphinx_pendulum._plots.spectrum import SpectrumPlot

            return SpectrumPlot(names)
        case "residuals":
            from sphinx_pendulum._plots.residuals import ResidualPlot

            return ResidualPlot(names)
        case "response":
            from sphinx_pendulum._plots.response import ResponsePlot

            return ResponsePlot(names)
        case "contours":
            from sphinx_pendulum._plots.contours import ContourPlot

            return ContourPlot(names)
    from sphinx_pendulum._plots.well import WellPlot

    return WellPlot()
