"""Says which studies a figure needs, and refuses plots whose study the model cannot have.

A study is a computation beyond the run that is shown, such as a Poincaré section.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Protocol

from sphinx_pendulum._analysis.linearised import linearised_motion
from sphinx_pendulum._analysis.neighbours import integrate_twin, lasting_chaos, looks_chaotic
from sphinx_pendulum._analysis.settling import settling
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.run import Run
from sphinx_pendulum._model.study import Study
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._simulation.fan import integrate_fan

CHAOS_PLOTS = ("divergence", "poincare", "bifurcation")
"""The plots that need further runs to examine the motion for chaos."""


class MakeStudy(Protocol):
    """A function that makes a study beside the run that is shown."""

    __name__: str

    def __call__(self, model: Model, timing: Timing, run: Run) -> Study | None:
        """Returns the study, or None if it has come to no result."""


def needed(model: Model, run: Run, wanted: Collection[str]) -> Iterator[MakeStudy]:
    """Yields the studies for the ``wanted`` plots and marks, and any that the model always gets."""
    if model.chaos.fan > 1:
        yield integrate_fan
    if "divergence" in wanted:
        yield integrate_twin
    if "poincare" in wanted:
        from sphinx_pendulum._analysis.poincare import poincare_section

        yield poincare_section
    if "small-angle" in wanted:
        yield linearised_motion
    has_chaos_plot = any(name in wanted for name in CHAOS_PLOTS)
    is_examined = model.chaos.typical_frequency or model.chaos.settles or has_chaos_plot
    if is_examined and not model.law.ending:
        if model.repeating_drive_period:
            yield settling
        elif looks_chaotic(model, run):
            yield lasting_chaos


def check_further_runs(model: Model, plot: str) -> None:
    """Raises ``SetupError`` unless the model allows the further runs that this plot compares."""
    if not model.is_integrated:
        raise SetupError(f"plots: {plot} needs a law of motion. Remove the plot.")
    if model.switching:
        raise SetupError(
            f"plots: {plot} needs a smooth law, since nearby runs cannot be compared across"
            f" {model.switching.cause}. Remove the plot, or smooth the force, as with tanh."
        )
    if model.law.ending and plot != "divergence":
        raise SetupError(f"plots: {plot} needs long runs. Remove it, or remove stop when.")
    try:
        model.for_batches()
    except SetupError as error:
        raise SetupError(f"plots: {plot} {error}") from None


def check(model: Model, wanted: Collection[str]) -> None:
    """Raises ``SetupError`` for a plot that this model cannot have."""
    for name in CHAOS_PLOTS:
        if name in wanted:
            check_further_runs(model, name)
    # For an author's undriven law, the section is chosen once the run is known.
    gets_section = (
        model.law.unknown_scales and model.chaos.typical_frequency and not model.drive_period
    )
    has_section = model.chaos.section or gets_section or model.repeating_drive_period
    if "poincare" in wanted and not has_section:
        raise SetupError(
            "plots: poincare needs a drive with a frequency that stays the same. Add one, or"
            " remove the plot."
        )
