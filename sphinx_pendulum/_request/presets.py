"""Reads presets, and recognises one by its numbers, so that a figure gets its title anyway.

Every figure needs all presets of its system, so each is read only once in a process.
"""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Mapping
from functools import cache

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.system import System, Typed
from sphinx_pendulum._options.fields import Values, read_options
from sphinx_pendulum._options.source import Source

_Options = tuple[tuple[str, str], ...]
"""The name and the text of each option of a preset."""


@cache
def preset_values(system: System, options: _Options) -> Values:
    """Returns the values of a preset's options. They are shared, and must not be changed."""
    values, _ = read_options(options, system.options)
    return values


def recognise_preset(
    system: System, setup: object, presets: Mapping[str, Typed], asked_for: str | None
) -> str | None:
    """Returns the name of a preset that has this setup, if any. ``asked_for`` is tried first."""
    for name in sorted(presets, key=lambda name: name != asked_for):
        if _are_same(setup, _preset_setup(system, tuple(presets[name].items()))):
            return name
    return None


@cache
def _preset_setup(system: System, options: _Options) -> object:
    """Returns a preset's setup, or None for a site's own that needs a directive to complete it."""
    try:
        return system.setup_from(preset_values(system, options), (), Source(system.name))
    except SetupError:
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
