"""Shows the kinetic, potential and total energy: as a plot over time, and as moving bars."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sphinx_pendulum._analysis.energy_flows import (
    ENERGIES,
    energy_flows,
    friction_feeds_energy,
    has_contacts,
    has_flowed,
    known_energies,
)
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.style_and_range import look_of
from sphinx_pendulum._model.summary import Remark
from sphinx_pendulum._plots.graph import Graph
from sphinx_pendulum._scene.motion_panel import Bar
from sphinx_pendulum._scene.plots import Plot
from sphinx_pendulum._scene.shapes import Label
from sphinx_pendulum._simulation.accuracy import is_visibly_wrong
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase


@dataclass(frozen=True)
class EnergyPlot:
    """Kinetic, potential and total energy over time. Runs that share it show only their totals."""

    note_key: str = ""
    """The key of a sentence on what those energies are in this system."""

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        """Returns a line for each energy that the model has."""
        names = known_energies(result)
        description = Phrase("energy.alt") if len(names) > 1 else None
        if "dissipated" in energy_flows(result) and has_contacts(result):
            names.append(result.variables.energy("dissipated").name)
            description = Phrase("energy.losses-alt") if description else None
        return Graph(names, description=description, compared_line="total").plot(result, say)

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        """Returns what the lines are, and what the total does."""
        if not is_alone:
            return Remark("energy", [Phrase("energy.compared")])
        meaning = Phrase(self.note_key) if self.note_key else None
        if has_contacts(result) and not is_visibly_wrong(result.energy_drift):
            return Remark("energy", [meaning, *_sentences_on_losses(result)])
        return Remark("energy", [meaning, _sentence_on_total(result)])


def _sentences_on_losses(result: Result[Any]) -> list[Phrase]:
    """Returns what changes the total of a run with contacts, and what its line of losses is."""
    flows = energy_flows(result)
    total = _sentence_on_total(result)
    sentences = [Phrase("energy.worked")] if total.key == "energy.driven" else []
    if "dissipated" not in flows:
        return sentences or [total]
    for loss in ("friction", "damping", "collisions"):
        if has_flowed(result, f"lost_to_{loss}"):
            sentences.append(Phrase(f"energy.by-{loss}"))
    sentences.append(Phrase("energy.losses-driven" if "work" in flows else "energy.losses"))
    return sentences


def _sentence_on_total(result: Result[Any]) -> Phrase:
    """Returns the sentence that says whether the total changes in this run, and why."""
    if is_visibly_wrong(result.energy_drift):
        return Phrase("energy.wrong")
    flows = energy_flows(result)
    if "work" in flows:
        return Phrase("energy.driven")
    if "dissipated" in flows:
        return Phrase("energy.driven" if friction_feeds_energy(result) else "energy.falls")
    if len(known_energies(result)) == 1:
        return Phrase("energy.level")
    return Phrase("energy.constant")


def energy_bars(
    shown: Sequence[tuple[Result[Any], str | None]], peers: Sequence[Result[Any]], say: Translators
) -> list[tuple[Label, Sequence[Bar]]]:
    """Returns the label of each energy, and its bar in each of the runs that are shown.

    ``shown`` pairs each run with its colour, or with None for the colours of the energies. All
    bars have one scale, which holds the runs in ``peers``.
    """

    def energy(result: Result[Any], name: str) -> Array:
        return result.variables.energy(name).values

    # A bar cannot be negative, so a potential that is negative counts from its lowest value.
    lowest = min(0, *(energy(peer, "potential").min() for peer in peers))
    zeros = {"kinetic": 0, "potential": lowest, "total": lowest}
    tallest = max(energy(peer, name).max() - zeros[name] for peer in peers for name in ENERGIES)

    columns: list[tuple[Label, Sequence[Bar]]] = []
    for name in ENERGIES:
        look = look_of([name], peers[0].view.style)
        bars = []
        for result, colour in shown:
            heights = (energy(result, name) - zeros[name]) / (tallest or 1)
            bars.append(Bar(result.on_screen(result.times), heights, colour or look.colour or name))
        label = Phrase.authored(look.label) if look.label else Phrase(f"energy.{name}")
        columns.append((say.of(label), bars))
    return columns
