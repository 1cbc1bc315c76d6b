"""What a system provides, and what it is given."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np

from sphinx_pendulum._errors import Caution
from sphinx_pendulum._numerics.run import Array, Run
from sphinx_pendulum._options.fields import Option, Values, declared
from sphinx_pendulum._options.shared import Timing, View
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._scene.motion import Motion
from sphinx_pendulum._scene.plots import Plot
from sphinx_pendulum._scene.shapes import Label, Scene, Style
from sphinx_pendulum._text.catalog import Chorus, Voice
from sphinx_pendulum._text.numbers import Value
from sphinx_pendulum._text.prose import Block, Paragraph

AnySetup = TypeVar("AnySetup")


@dataclass(frozen=True, eq=False)
class Case(Generic[AnySetup]):
    """A setup and what became of it."""

    setup: AnySetup
    timing: Timing
    view: Any
    run: Run
    quantities: Mapping[str, Array]
    preset: str | None
    """The preset that has the same numbers, however they were given."""
    label: Label
    style: Style | None = None
    """Set where the run shares a picture with others."""

    def frozen_at(self, index: int, **looks: object) -> Case[AnySetup]:
        """One sample as a run in which nothing moves, for a diagram."""
        return replace(
            self,
            view=replace(self.view, **looks),
            run=replace(self.run, times=np.array([0.0, 1.0]), series={}),
            quantities={name: values[[index, index]] for name, values in self.quantities.items()},
            style=None,
        )

    def colour(self, own: str) -> str:
        return self.style.stroke or own if self.style else own


@dataclass(frozen=True)
class Account:
    """What is said about one run."""

    title: str
    note: str
    setup: Sequence[str]
    findings: Sequence[Paragraph]
    accuracy: str
    in_brief: str
    """Findings and accuracy, for a comparison."""
    terms: str
    """What the numbers of ``in_brief`` mean."""


@dataclass(frozen=True)
class Lesson:
    """The rest of the full explanation."""

    physics: Sequence[Block]
    questions: Sequence[Block]
    experiments: Sequence[Block]


def _one_table(case: Case[Any]) -> list[Mapping[str, Array]]:
    return [{"t": case.run.times, **case.quantities}]


@dataclass(frozen=True, eq=False)
class System:
    name: str
    topic: str
    """The prefix of its messages."""
    setup: type
    shortcuts: type
    view: type[View]
    presets: Mapping[str, Mapping[str, str]]
    make_setup: Callable[[Values, Values, Source], Any]
    """From a preset's values and the author's."""
    workload: Callable[[Any, Timing], float]
    """The share of the budget that a run will take, by a brief trial. It refuses more than all."""
    simulate: Callable[[Any, Timing, Sequence[str]], Run]
    quantities: Callable[[Any, Run], Mapping[str, Array]]
    draw: Callable[[Sequence[Case[Any]], Sequence[Case[Any]], Chorus, float], Motion]
    """Draws the first cases together, to the scale of the second, true at the given zoom."""
    plot: Callable[[str, Case[Any], Chorus], Plot]
    diagrams: Callable[[Case[Any], Chorus], Sequence[Scene]]
    explain: Callable[[Case[Any], Voice], Account]
    readings: Callable[[Case[Any], Sequence[str], Voice], Sequence[Paragraph]]
    """How to read what is shown on the motion, and the named plots."""
    lesson: Callable[[Case[Any], Voice], Lesson]
    numbers: Callable[[Case[Any]], Mapping[str, Value]] = lambda case: {}
    """Results that the role can print, besides those of every system."""
    timing: type[Timing] = Timing
    describe_setup: Callable[[Any], Mapping[str, object]] = asdict
    """For JSON."""
    takes_body: bool = False
    """Whether the directive's body describes the setup, rather than being its caption."""
    check: Callable[[Any, Timing, Any], None] = lambda setup, timing, view: None
    """Refuses, before any work, what only setup, timing and view together rule out."""
    extras: Sequence[str] = ()
    """The plots and things shown that need more than the run. ``simulate`` is told of them."""
    tables: Callable[[Case[Any]], Sequence[Mapping[str, Array]]] = _one_table
    cautions: Callable[[Case[Any]], Sequence[Caution]] = lambda case: ()

    @cached_property
    def options(self) -> dict[str, Option]:
        records = (self.setup, self.shortcuts, self.timing, self.view)
        return {name: option for record in records for name, option in declared(record).items()}
