"""Reads the plot ``well``, whose word gives way to a variable of that name."""

from __future__ import annotations

from dataclasses import replace

from sphinx_pendulum._errors import Problem
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._options.plots import PlotRequest
from sphinx_pendulum._spelling import keyword


def with_well_named(spec: RunSpec) -> RunSpec:
    """Returns the run with the word ``well`` as that plot, unless a variable has the name."""

    def is_the_word(plot: PlotRequest) -> bool:
        return not (plot.name or plot.against) and [*map(keyword, plot.lines)] == ["well"]

    if not any(map(is_the_word, spec.view.plots)) or "well" in map(keyword, spec.known_variables):
        return spec
    plots = (PlotRequest("well") if is_the_word(plot) else plot for plot in spec.view.plots)
    return replace(spec, view=replace(spec.view, plots=tuple(plots)))


def well_problems(spec: RunSpec) -> list[Problem]:
    """Returns a problem if the plot is asked of a system that never has one free coordinate."""
    if "well" not in spec.wanted or spec.system.potential:
        return []
    if spec.system.takes_body:
        reason = (
            f"a {spec.system.name} names no coordinates. Use dynamics, or plot potential against"
            " a variable of a part, as in potential vs bob.x."
        )
    else:
        reason = f"{spec.system.name} has more. Plot contours of potential, or energy."
    return [Problem(f"plots: well needs one free coordinate, and {reason}")]
