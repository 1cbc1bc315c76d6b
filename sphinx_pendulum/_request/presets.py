"""Recognises a preset by its numbers, so that a figure gets its title however it was typed."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Mapping
from contextlib import suppress

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.system import System
from sphinx_pendulum._options.fields import Values
from sphinx_pendulum._options.source import Source


def recognise_preset(
    system: System, setup: object, presets: Mapping[str, Values], asked_for: str | None
) -> str | None:
    """Returns the name of a preset that has this setup, if any. ``asked_for`` is tried first."""
    for name in sorted(presets, key=lambda name: name != asked_for):
        # A site's own preset may be incomplete without the options of a directive.
        with suppress(SetupError):
            if _are_same(setup, system.setup_from(presets[name], (), Source(system.name))):
                return name
    return None


def _are_same(first: object, second: object) -> bool:
    """Returns whether two setups, or two parts of setups, are equal apart from rounding."""
    if dataclasses.is_dataclass(first) and type(first) is type(second):
        names = [field.name for field in dataclasses.fields(first) if field.compare]
        return all(_are_same(getattr(first, name), getattr(second, name)) for name in names)
    if isinstance(first, tuple) and isinstance(second, tuple):
        return len(first) == len(second) and all(map(_are_same, first, second))
    if isinstance(first, float) and isinstance(second, float):
        return math.isclose(first, second, rel_tol=1e-10)
    return bool(first == second)
