"""Tells the events of a run in order. What happens again and again is told once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sphinx_pendulum._analysis.force_report.friction import Grip
from sphinx_pendulum._analysis.force_report.records import Case, Meaning, in_a_row, listed
from sphinx_pendulum._numerics.events import PILE_UP, Occurrence
from sphinx_pendulum._text.phrases import Phrase

_MOST_REPEATS_TOLD = 2
"""An event that happens more often than this is told once, with its count."""
_BRIEFEST_SERIES = 1e-3
"""Bounces that come to rest within this share of the run are told as one landing."""


class Told(NamedTuple):
    """The sentences about an event."""

    time: float
    words: Phrase


class Narrator:
    """Puts the events of one run into words."""

    def __init__(self, case: Case, grips: Mapping[str, Grip]) -> None:
        self._case = case
        self._grips = grips
        self._meanings = case.contacts.meanings if case.contacts else {}
        self._log = case.result.run.changes

    def told(self) -> list[Told]:
        """Returns the sentences in the order of time, with those of one instant joined."""
        series = _series_of_bounces(self._log)
        in_series = {event for each in series for event in each}
        told = [Told(each[0].time, self._bounces(each)) for each in series]
        jolts = {event.time for event in self._log if event.kind in ("lands", "leaves", "when")}
        # Friction sets in or ends with each contact, which needs no words.
        events = [
            event
            for event in self._log
            if event not in in_series
            and not (event.kind in ("sticks", "slips", "reverses") and event.time in jolts)
        ]
        told += self._single_events(events)
        return sorted(told, key=lambda each: each.time)

    def _single_events(self, events: Sequence[Occurrence]) -> list[Told]:
        keys = [(event.name, event.kind) for event in events]
        counts = Counter(keys)
        seen: set[tuple[str, str]] = set()
        told: list[Told] = []
        for event, key in zip(events, keys, strict=True):
            is_frequent = counts[key] > _MOST_REPEATS_TOLD
            if is_frequent and key in seen:
                continue
            seen.add(key)
            follows = bool(told) and told[-1].time == event.time
            sentences = [told.pop().words] if follows else []
            sentences += self._sentences(event, follows, is_frequent)
            if is_frequent and not (event.kind == "when" and _piles_up(self._case)):
                sentences.append(Phrase("event.repeats", count=counts[key]))
            told.append(Told(event.time, in_a_row(*sentences)))
        return told

    def _sentences(self, event: Occurrence, follows: bool, is_frequent: bool) -> Iterator[Phrase]:
        case = self._case
        verb = event.kind
        time = case.time(event.time)
        frame = "event.also" if follows else "event.after"
        if verb == "when":
            yield Phrase(frame, time=time, what=Phrase("event.condition", condition=event.name))
            return
        meaning = self._meanings[event.name]
        sample = case.sample_after(event.time)
        if (meaning.kind, verb) == ("wheel", "sticks") and not meaning.place[-1].amount_at(sample):
            # A wheel that comes to rest does not roll.
            meaning = replace(meaning, kind="surface")
        what = meaning.words(verb)
        # The place of an impact is no result, and a speed has two values there.
        is_impact = any(each.kind == "lands" for each in self._log if each.time == event.time)
        if not is_impact and (place := _place(meaning, verb, sample)):
            what = Phrase("event.at-place", what=what, place=listed(place))
        yield Phrase(frame, time=time, what=what)
        grip = self._grips.get(event.name)
        reason = None
        if grip and verb == "slips":
            reason = grip.gives_way_at(sample)
        elif grip and verb == "sticks" and not is_frequent and grip.sticks[sample:].all():
            reason = grip.against_limit(slice(sample, len(case.result.moving.times)))
        if reason:
            yield reason

    def _bounces(self, series: Sequence[Occurrence]) -> Phrase:
        """Returns the one sentence about a series of bounces, which may end in rest."""
        case = self._case
        values = {
            "where": self._meanings[series[0].name].words("where"),
            "first": case.time(series[0].time),
            "last": case.time(series[-1].time),
        }
        if series[-1].is_bounce:
            return Phrase("event.bounce-count", count=len(series), **values)
        if series[-1].time - series[0].time < _BRIEFEST_SERIES * case.result.moving.times[-1]:
            lands = self._meanings[series[0].name].words("lands")
            return Phrase("event.after", time=values["first"], what=lands)
        gaps = np.diff([event.time for event in series])
        if len(gaps) > 2 and gaps[-2] < gaps[0] / 10:
            return Phrase("event.bounces-pile-up", **values)
        return Phrase("event.bounces-end", count=len(series) - 1, **values)


def _series_of_bounces(log: Sequence[Occurrence]) -> list[list[Occurrence]]:
    """Returns each contact's bounces in a row, with the landing that ends them if there is one."""
    series: list[list[Occurrence]] = []
    going_on: dict[str, list[Occurrence]] = {}
    for event in log:
        if event.is_bounce:
            if event.name not in going_on:
                going_on[event.name] = []
                series.append(going_on[event.name])
            going_on[event.name].append(event)
        elif event.kind == "lands" and event.name in going_on:
            going_on.pop(event.name).append(event)
    return series


def _place(meaning: Meaning, verb: str, sample: int) -> list[Phrase]:
    """Returns where and how fast a part is when it leaves, or how fast when it begins to roll."""
    if verb == "leaves":
        quantities = meaning.place
    else:
        quantities = meaning.place[-1:] if (meaning.kind, verb) == ("wheel", "sticks") else ()
    return [quantity.equation_at(sample) for quantity in quantities]


def _piles_up(case: Case) -> bool:
    """Returns whether the run ends because its events come ever faster."""
    return any(event.name == PILE_UP for event in case.result.run.events)


def ending(case: Case) -> Phrase | None:
    """Returns the sentence on why the run has ended early, unless the author's condition did it."""
    stop = case.result.run.stop_time
    if stop and _piles_up(case):
        return Phrase("event.pile-up", time=case.result.span(stop, 4))
    if stop and case.ending:
        return Phrase("event.ends", time=case.result.span(stop, 4), what=case.ending)
    return None
