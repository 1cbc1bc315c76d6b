"""Gives the accelerations and the forces in each stage, which is the time between two events."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sphinx_pendulum._analysis.force_report.arrows import kind_name, shown_symbol
from sphinx_pendulum._analysis.force_report.records import (
    NOISE,
    Case,
    Quantity,
    in_a_row,
    listed,
    value_in,
)
from sphinx_pendulum._annotation.forces import force_unit
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._numerics.events import Occurrence
from sphinx_pendulum._numerics.trajectory import jump_gaps
from sphinx_pendulum._text.numbers import Value
from sphinx_pendulum._text.phrases import Phrase, Words
from sphinx_pendulum._units.unit import Unit

_MOST_ACCELERATIONS = 6
_MOST_FORCES = 8
_KINDS = {
    "normal": "normal-force",
    "friction": "friction",
    "string": "tension",
    "rod": "tension",
    "reaction": "reaction",
}
"""The forces that the motion decides, each with its name in the role."""


@dataclass(frozen=True)
class Stage:
    """The time between two events."""

    begin: float
    end: float
    samples: slice
    opening: frozenset[tuple[str, str]]
    """The name and the kind of each event with which it begins."""


def stages_of(case: Case) -> list[Stage]:
    """Returns the stages of a run, without the flights between bounces."""
    last = float(case.result.moving.times[-1])
    openings: dict[float, list[Occurrence]] = {0.0: []}
    for event in case.result.run.changes:
        openings.setdefault(event.time, []).append(event)
    stages = []
    for begin, end in pairwise(sorted({*openings, last})):
        # The sample at an event is the first of the next stage.
        samples = slice(case.sample_after(begin), case.sample_after(end) + (end == last))
        if samples.stop - samples.start > 2 and not any(each.is_bounce for each in openings[begin]):
            opening = frozenset((event.name, event.kind) for event in openings[begin])
            stages.append(Stage(begin, end, samples, opening))
    return stages


class Amounts:
    """The accelerations of a run, and the forces that its motion decides."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self._accelerations = _accelerations(case)
        self._all_forces = list(_named_forces(case))
        acting = {symbol: force for symbol, force in self._all_forces if force.values.any()}
        self._forces = list(acting.values()) if len(acting) <= _MOST_FORCES else []

    def sentences(self, stage: Stage) -> Phrase | None:
        """Returns what is constant in a stage. For the first, also how the motion sets out."""
        first = stage.samples.start
        constant = self.constant_forces(stage)
        equations = [force.equation_at(first) for force in constant]
        forces = Phrase("stage.forces", count=len(constant), forces=listed(equations))
        if self._accelerations and all(_is_constant(each, stage) for each in self._accelerations):
            acceleration = self._during(stage, self._acceleration_words("constant", first))
            return in_a_row(
                acceleration, Phrase("stage.meanwhile", what=forces) if constant else ""
            )
        at_start = None
        if not stage.begin and any(each.amount_at(0) for each in self._accelerations):
            at_start = Phrase("stage.at-start", what=self._acceleration_words("instant", 0))
        if not constant:
            return at_start
        return in_a_row(at_start, self._during(stage, forces))

    def ranges(self, stages: Sequence[Stage]) -> list[Phrase]:
        """Returns a sentence on the range of each force that changes within a stage."""
        times = self._case.result.moving.times
        events = self._case.result.run.changes
        has_impacts = any(event.kind in ("lands", "when") for event in events)
        sentences = []
        for force in self._forces:
            if np.any(force.is_shared) or all(_is_constant(force, stage) for stage in stages):
                continue
            values = force.values[: len(times)]
            least = 0 if force.passes_zero else -_peak(times, -values)
            ends = [least, _peak(times, values)]
            texts = [
                value_in(end if abs(end) > 1e-5 * np.ptp(ends) else 0, force.unit).text
                for end in ends
            ]
            key = "stage.range-between" if has_impacts else "stage.range"
            sentences.append(
                Phrase(key, force=force.explained(force.symbol), least=texts[0], most=texts[1])
            )
        return sentences

    def values(self) -> dict[str, Value]:
        """Returns the acceleration and each force at the start, if it is alone of its kind."""
        values = {}
        amounts = self._distinct_accelerations(0)
        if len(amounts) == 1:
            values["acceleration"] = value_in(amounts[0], self._accelerations[0].unit)
        for kind in dict.fromkeys(_KINDS.values()):
            alike = [force for force in self._forces if force.kind == kind]
            if len(alike) > 1:
                alike = [force for force in alike if force.amount_at(0)]
            if len(alike) == 1 and not np.atleast_1d(alike[0].is_shared)[0]:
                values[kind] = value_in(alike[0].amount_at(0), alike[0].unit)
        return values

    def constant_forces(self, stage: Stage) -> list[Quantity]:
        """Returns the forces that have one definite size, other than 0, throughout a stage."""
        return [
            force
            for force in self._forces
            if force.amount_at(stage.samples.start)
            and _is_constant(force, stage)
            and not np.broadcast_to(force.is_shared, force.values.shape)[stage.samples].any()
        ]

    def shared_load(self) -> Phrase | None:
        """Returns the sentence on forces whose shares of a load the motion does not decide."""
        shared = {symbol: force for symbol, force in self._all_forces if np.any(force.is_shared)}
        if not any((force.values * force.is_shared).any() for force in shared.values()):
            return None
        symbols = [force.explained(force.symbol) for force in shared.values()]
        return Phrase("stage.shared", forces=listed(symbols[:_MOST_FORCES]))

    def _distinct_accelerations(self, sample: int) -> list[float]:
        """Returns the accelerations at a sample, or just one if all have the same size."""
        amounts = [each.amount_at(sample) for each in self._accelerations]
        is_of_bodies = all(each.values.ndim > 1 for each in self._accelerations)
        if amounts and is_of_bodies and np.ptp(amounts) <= NOISE * max(amounts):
            return amounts[:1]
        return amounts

    def _acceleration_words(self, key: str, sample: int) -> Phrase:
        amounts = self._distinct_accelerations(sample)
        if not any(amounts):
            return Phrase("stage.no-acceleration")
        items: list[Words] = []
        for each, amount in zip(self._accelerations, amounts, strict=False):
            text = value_in(amount, each.unit).text
            if each.values.ndim == 1:
                items.append(each.equation_at(sample))
            else:
                item = Phrase("stage.for-part", value=text, part=each.symbol)
                items.append(item if len(amounts) > 1 else text)
        return Phrase(f"stage.{key}-acceleration", count=len(items), values=listed(items))

    def _during(self, stage: Stage, what: Phrase) -> Phrase:
        case = self._case
        is_last = stage.end == case.result.moving.times[-1]
        if stage.begin:
            key = "stage.from" if is_last else "stage.between"
        else:
            key = "stage.throughout" if is_last else "stage.until"
        return Phrase(key, what=what, begin=case.time(stage.begin), end=case.time(stage.end))


def _peak(times: Array, values: Array) -> float:
    """Returns the greatest value, which on a smooth crest lies between two samples."""
    top = int(values.argmax())
    if not 2 <= top < len(values) - 2 or jump_gaps(times)[top - 2 : top + 2].any():
        return float(values[top])
    crests = []
    for first in (top - 2, top - 1, top):
        three = slice(first, first + 3)
        offsets = (times[three] - times[top]) / (times[top + 1] - times[top])
        crests.append(np.linalg.solve(np.vander(offsets), values[three]))
    bends = [crest[0] for crest in crests]
    if not 2 * max(bends) < min(bends):
        return float(values[top])
    bend, slope, level = crests[1]
    return float(level - slope**2 / (4 * bend))


def _is_constant(quantity: Quantity, stage: Stage) -> bool:
    within = quantity.values[..., stage.samples]
    return bool(np.ptp(within, axis=-1).max() <= 10 * NOISE * quantity.size)


def _accelerations(case: Case) -> list[Quantity]:
    """Returns the acceleration of each part that moves, unless those are too many to name."""
    result = case.result
    bodies = [body for body in result.free_bodies if body.mass]
    if not bodies:
        return list(case.accelerations) if len(case.accelerations) <= _MOST_ACCELERATIONS else []
    unit = Unit(result.units.per_time(result.units.length, 2))
    extent = max(np.abs(body.centre).max() for body in bodies)
    quantities = []
    for body in bodies:
        felt = max((force.magnitudes.max() for force in body.forces), default=0) / body.mass
        if np.ptp(body.centre, axis=1).max() > 1e-10 * extent:
            symbol = case.names.get(body.name, body.symbol)
            quantities.append(Quantity(symbol, _cleaned(body.acceleration, felt, case), unit))
    return quantities if len(quantities) <= _MOST_ACCELERATIONS else []


def _cleaned(values: Array, size: float, case: Case) -> Array:
    """Returns a value for each sample, with 0 where it is only noise beside that size."""
    filled = values + np.zeros(len(case.result.times))
    return np.where(np.abs(filled) > NOISE * size, filled, 0)


def _named_forces(case: Case) -> Iterator[tuple[str, Quantity]]:
    """Yields each force with a text that is the same only for forces that are the same."""
    result = case.result
    yield from case.multipliers.items()
    for body in result.free_bodies:
        largest = max((force.magnitudes.max() for force in body.forces), default=0)
        for force in body.forces:
            if force.kind not in _KINDS or force.name in case.multipliers:
                continue
            vector = _cleaned(force.vector, largest, case)
            quantity = Quantity(
                shown_symbol(force, result),
                np.linalg.norm(vector, axis=0),
                Unit(force_unit(result)),
                _KINDS[force.kind],
                meaning="" if result.view.shows_forces else kind_name(force),
                is_shared=force.is_shared,
                passes_zero=_reverses(vector, result.times),
            )
            yield force.symbol, quantity


def _reverses(vector: Array, times: Array) -> bool:
    """Returns whether a vector points the other way at the next sample, without a jump."""
    return bool(((np.sum(vector[:, 1:] * vector[:, :-1], axis=0) < 0) & ~jump_gaps(times)).any())


def places_of_forces(case: Case) -> Phrase | None:
    """Returns the sentence that says between which parts each force acts, if several are alike."""
    meanings = case.contacts.meanings if case.contacts else {}
    forces = {
        force.symbol: force
        for body in case.result.free_bodies
        for force in body.forces
        if force.name in meanings and meanings[force.name].pair[0] and force.vector.any()
    }
    counts = Counter(force.kind for force in forces.values())
    items = [
        Phrase.joined(" ", shown_symbol(force, case.result), meanings[force.name].words("where"))
        for force in forces.values()
        if counts[force.kind] > 1
    ]
    if not 0 < len(items) <= _MOST_FORCES:
        return None
    return Phrase("stage.places", forces=Phrase.joined(", ", *items))
