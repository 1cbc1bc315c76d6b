"""What a system provides, and what it is given."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from sphinx_pendulum._numerics.run import Array, Run
from sphinx_pendulum._options.fields import Option, Values, declared
from sphinx_pendulum._options.shared import Timing, View
from sphinx_pendulum._scene.shapes import Scene
from sphinx_pendulum._text.catalog import Chorus, Voice
from sphinx_pendulum._text.prose import Paragraph

AnySetup = TypeVar("AnySetup")


@dataclass(frozen=True, eq=False)
class Case(Generic[AnySetup]):
    """A setup and what became of it."""

    setup: AnySetup
    timing: Timing
    run: Run
    quantities: Mapping[str, Array]
    preset: str | None
    """The preset that has the same numbers, however they were given."""


@dataclass(frozen=True, eq=False)
class System:
    name: str
    setup: type
    shortcuts: type
    timing: type[Timing]
    view: type[View]
    presets: Mapping[str, Mapping[str, str]]
    make_setup: Callable[[Values, Values, str], Any]
    simulate: Callable[[Any, Timing], Run]
    quantities: Callable[[Any, Run], Mapping[str, Array]]
    draw: Callable[[Case[Any], Any, Chorus], list[Scene]]
    """The motion, then the plots."""
    explain: Callable[[Case[Any], Any, Voice], list[Paragraph]]

    @cached_property
    def options(self) -> dict[str, Option]:
        records = (self.setup, self.shortcuts, self.timing, self.view)
        return {name: option for record in records for name, option in declared(record).items()}
