"""Reads the names in the option ``plots``, once the run's variables are known."""

from __future__ import annotations

from dataclasses import replace

from sphinx_pendulum._errors import Problem, SetupError, collect_errors
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._options.plots import PlotRequest
from sphinx_pendulum._spelling import keyword

_MISPLACED_WORDS = {
    "residuals": "residuals is a whole plot, and needs the option data.",
    "contours": "contours needs a formula of two coordinates: contours of U.",
    "well": "well is a whole plot. Put a comma before and after it.",
    "response": "response is a whole plot. Put a comma before and after it.",
}
"""The message for each word that names a plot, but stands in the place of a variable."""


def with_plot_words(spec: RunSpec) -> RunSpec:
    """Returns the run with ``well`` and ``response`` as those plots, unless they name variables."""

    def resolved(plot: PlotRequest) -> PlotRequest:
        if plot.name or plot.against or len(plot.lines) != 1:
            return plot
        word = keyword(plot.lines[0])
        if word in ("well", "response") and word not in map(keyword, spec.known_variables):
            return PlotRequest(word)
        return plot

    plots = tuple(map(resolved, spec.view.plots))
    return spec if plots == spec.view.plots else replace(spec, view=replace(spec.view, plots=plots))


def plot_problems(spec: RunSpec) -> list[Problem]:
    """Returns a problem for each name in the option ``plots`` that the run cannot plot."""
    if not spec.view.data and any(plot.name == "residuals" for plot in spec.view.plots):
        return [Problem("plots: residuals needs the option data. Add it, or remove the plot.")]
    names = [name for plot in spec.view.plots for name in (*plot.lines, *plot.against)]
    if not names:
        return []
    words = list(spec.system.plots)
    if spec.system.potential and "well" not in words:
        words.append("well")
    if spec.system.driving:
        words.append("response")
    variables = spec.known_variables
    problems: list[Problem] = []
    for name in dict.fromkeys(names):
        with collect_errors(problems, "plots"):
            if name not in variables and keyword(name) in _MISPLACED_WORDS:
                raise SetupError(_MISPLACED_WORDS[keyword(name)])
            variables.find(name, [*words, "spectrum"])
    return problems


def well_problems(spec: RunSpec) -> list[Problem]:
    """Returns a problem if ``well`` is asked of a system that never has one free coordinate."""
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
