"""The energy as a plot and as bars."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sphinx_pendulum._model.accuracy import is_visibly_wrong
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._plots.variables import Graph
from sphinx_pendulum._scene.motion import Bar
from sphinx_pendulum._scene.plots import Plot
from sphinx_pendulum._scene.shapes import Label
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase

_KINDS = ("kinetic", "potential", "total")


@dataclass(frozen=True)
class EnergyPlot:
    """Kinetic, potential and total energy over time."""

    note_key: str = ""
    """The key of a sentence on what those energies are in this system."""

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        kinds = _kinds(result)
        description = Phrase("energy.alt") if kinds[1:] else None
        return Graph(kinds, description=description, compared="total").plot(result, say)

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        if not is_alone:
            return Remark("energy", [Phrase("energy.compared")])
        flows = energy_flows(result)
        total = "driven" if "work" in flows else "falls" if flows else "constant"
        if total == "falls" and np.diff(lost := result["dissipated"]).min() < -1e-6 * np.ptp(lost):
            total = "driven"
        if total == "constant" and len(_kinds(result)) == 1:
            total = "level"
        total = "wrong" if is_visibly_wrong(result.energy_drift) else total
        return Remark(
            "energy", [Phrase(self.note_key) if self.note_key else None, Phrase(f"energy.{total}")]
        )


def _kinds(result: Result[Any]) -> list[str]:
    return [kind for kind in _KINDS if kind in result.variables]


def energy_flows(result: Result[Any]) -> list[str]:
    """Which of ``work`` and ``dissipated`` change the total in this run."""
    return [n for n in ("work", "dissipated") if n in result.variables and result[n].any()]


def energy_bars(
    shown: Sequence[tuple[Result[Any], str | None]], peers: Sequence[Result[Any]], say: Translators
) -> list[tuple[Label, Sequence[Bar]]]:
    """For each kind, a bar of each run that is ``shown``, in that run's colour if it has one."""
    # A bar cannot be negative, so the potential then counts from its lowest value.
    lowest = min(0, *(result["potential"].min() for result in peers))
    bases = {"kinetic": 0, "potential": lowest, "total": lowest}
    tallest = max(result[kind].max() - bases[kind] for result in peers for kind in _KINDS) or 1
    return [
        (
            say(f"energy.{kind}"),
            [
                Bar(result.times, (result[kind] - bases[kind]) / tallest, colour or kind)
                for result, colour in shown
            ],
        )
        for kind in _KINDS
    ]
