"""Recognises a preset by its numbers."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.system import System
from sphinx_pendulum._options.fields import Values
from sphinx_pendulum._options.source import Source


def recognise(
    system: System, setup: Any, presets: Mapping[str, Values], asked_for: str | None
) -> str | None:
    """Of several presets with these numbers, the one that was asked for."""
    for name in sorted(presets, key=lambda name: name != asked_for):
        with suppress(SetupError):
            if _same(setup, system.setup_from(presets[name], (), Source(system.name))):
                return name
    return None


def _same(a: Any, b: Any) -> bool:
    if dataclasses.is_dataclass(a) and type(a) is type(b):
        names = [field.name for field in dataclasses.fields(a) if field.compare]
        return all(_same(getattr(a, name), getattr(b, name)) for name in names)
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(_same, a, b))
    if isinstance(a, float) and isinstance(b, float):
        return math.isclose(a, b, rel_tol=1e-10)
    return bool(a == b)
