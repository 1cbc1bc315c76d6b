"""The values of a run that prose can quote."""

from __future__ import annotations

from typing import Any

from sphinx_pendulum._options.fields import declared
from sphinx_pendulum._systems.system import Case, System
from sphinx_pendulum._text.numbers import Value, quantity, value


def numbers(system: System, case: Case[Any]) -> dict[str, Value]:
    duration, until = value(case.timing.duration, "s"), case.run.reliable_until
    found = {
        "duration": duration,
        "energy-drift": value(case.run.energy_drift, "", 2),
        "reliable-until": Value(None, f"≥\u00a0{duration.text}")
        if until is None
        else Value(until, quantity(until, "s", 3, down=True)),
    }
    for name, option in declared(system.setup).items():
        amount = getattr(case.setup, name.replace("-", "_"))
        dimension = getattr(getattr(option.kind, "item", option.kind), "dimension", None)
        found[name] = value(amount, dimension.unit if dimension else "")
    return found | dict(system.numbers(case))
