"""Collects the content of a figure's JSON file."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Summary
from sphinx_pendulum._request.request import Request
from sphinx_pendulum._scene.shapes import in_language
from sphinx_pendulum._tex.plain import plain_text


def figure_record(request: Request, records: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """Returns the figure's JSON: the first run's record and, with ``vary``, a list of them all."""
    if not request.varied:
        return records[0]
    language = request.say.languages[0]
    runs = [
        {"label": plain_text(in_language(spec.label, language))} | record
        for spec, record in zip(request.specs, records, strict=True)
    ]
    return records[0] | {"runs": runs}


def run_record(result: Result[Any], summary: Summary) -> dict[str, Any]:
    """Returns what the JSON says of one run."""
    spec = result.spec
    timing = spec.timing
    record = {
        "system": spec.system.name,
        "setup": spec.system.setup_as_json(spec.setup),
        "preset": spec.preset,
        "duration": replace(timing, duration=result.duration).shown,
        **({"skip": timing.skip} if timing.skip else {}),
        "integrator": timing.integrator,
        "step": None if timing.integrator == "auto" else timing.step,
        "energy_drift": result.energy_drift,
        "reliable_until": result.run.reliable_until,
        "values": {name: amount.si for name, amount in summary.values.items()},
        "events": [
            {"t": float(event.time), "name": event.name, "kind": event.kind}
            for event in result.run.changes
        ],
        "facts": _facts(result),
    }
    if spec.has_response:
        from sphinx_pendulum._plots.response import response_record

        record["response"] = response_record(result)
    if result.measured:
        from sphinx_pendulum._data.comparison_report import data_record

        record |= data_record(result)
    return record


def _facts(result: Result[Any]) -> dict[str, float]:
    """Returns the JSON's field ``facts``: further numbers of the run and of its studies."""
    facts = result.run.facts()
    for study in result.studies:
        facts |= study.facts()
    return facts
