"""The plots that belong to no single system, by the words that ask for them in ``plots``."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from sphinx_pendulum._model.system import NamedPlot
from sphinx_pendulum._plots.chaos import BifurcationPlot, DivergencePlot, SectionPlot
from sphinx_pendulum._plots.residuals import ResidualPlot
from sphinx_pendulum._plots.spectrum import SpectrumPlot

COMMON_PLOTS: Mapping[str, NamedPlot] = {
    "divergence": DivergencePlot(),
    "poincare": SectionPlot(),
    "bifurcation": BifurcationPlot(),
}
"""The plots that work for any model. Each system merges these into its own table of plots."""

PLOTS_OF_VARIABLES: Mapping[str, Callable[[Sequence[str]], NamedPlot]] = {
    "spectrum": SpectrumPlot,
    "residuals": ResidualPlot,
}
"""The plots that are made from names of variables, as in ``spectrum of x``."""
