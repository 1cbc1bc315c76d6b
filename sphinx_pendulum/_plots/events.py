"""Says which events a plot against time marks, and with what words."""

from __future__ import annotations

from typing import Any

import numpy as np

from sphinx_pendulum._model.result import Result
from sphinx_pendulum._numerics.events import Occurrence
from sphinx_pendulum._scene.event_marks import EventMark
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase


def event_marks(result: Result[Any], factor: float, say: Translators) -> list[EventMark]:
    """Returns a mark for each instant with an event. ``factor`` converts times for the axis."""
    by_time: dict[float, list[Occurrence]] = {}
    for event in result.run.changes:
        by_time.setdefault(event.time, []).append(event)
    marks = []
    for time, events in by_time.items():
        event = min(events, key=_rank)
        label = say(f"event.{_word(event, result)}")
        releases = event.kind in ("leaves", "slips")
        is_minor = event.is_bounce or event.kind == "reverses"
        marks.append(EventMark(time * factor, label, releases, is_minor))
    return marks


def events_note(result: Result[Any]) -> Phrase | None:
    """Returns the sentence on what the marks mean, if there are any."""
    return Phrase("event.reading") if result.run.changes else None


def _rank(event: Occurrence) -> int:
    """Returns a number that is least for the cause among events at one instant."""
    return ("when", "lands", "leaves", "slips", "sticks", "reverses").index(event.kind)


def _word(event: Occurrence, result: Result[Any]) -> str:
    part = event.name.partition(".")[0].partition("-")[0]
    if event.kind == "sticks" and f"{part}.omega" in result.variables:
        spins = np.abs(result[f"{part}.omega"])
        is_turning = np.interp(event.time, result.times, spins) > 1e-7 * spins.max()
        return "rolls" if is_turning else "sticks"
    if event.name.endswith(".tension"):
        return "taut" if event.kind == "lands" else "slack"
    return "bounces" if event.is_bounce else event.kind
