"""The values of a run that prose can quote."""

from __future__ import annotations

from typing import Any

from sphinx_pendulum._options.fields import declared
from sphinx_pendulum._options.kinds import Quantity, Whole
from sphinx_pendulum._systems.system import Case, System
from sphinx_pendulum._text.numbers import number, quantity


def numbers(system: System, case: Case[Any]) -> dict[str, str]:
    duration, until = quantity(case.timing.duration, "s"), case.run.reliable_until
    found = {
        "duration": duration,
        "energy-drift": number(case.run.energy_drift, 2),
        "reliable-until": f"≥\u00a0{duration}"
        if until is None
        else quantity(until, "s", 3, down=True),
    }
    for name, option in declared(system.setup).items():
        value, kind = getattr(case.setup, name.replace("-", "_")), option.kind
        if isinstance(kind, Quantity) and isinstance(value, float):
            found[name] = quantity(kind.dimension.to_bare(value), kind.dimension.unit)
        elif isinstance(kind, Whole):
            found[name] = str(value)
    return found | dict(system.numbers(case))
