"""One run of a figure: what was asked for, and what came of it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from sphinx_pendulum._formulas.names import symbol
from sphinx_pendulum._model.definitions import Formulas, read_formulas, unit_named, with_definitions
from sphinx_pendulum._model.measurements import Estimate, FitRequest, Measurements
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.variables import Variable, Variables
from sphinx_pendulum._numerics.run import Array, Run, shown_until
from sphinx_pendulum._options.base_units import BaseUnits
from sphinx_pendulum._options.fields import Option
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._scene.shapes import Label
from sphinx_pendulum._text.numbers import quantity
from sphinx_pendulum._text.phrases import Phrase, Words

if TYPE_CHECKING:
    from sphinx_pendulum._model.system import System

AnySetup = TypeVar("AnySetup")


@dataclass(frozen=True)
class Scan:
    """A run's setup with one option changed to each of many values."""

    option: str
    values: tuple[float, ...]
    setups: tuple[Any, ...]
    own_value: float | None
    """That of the run itself, if it has one."""


@dataclass(frozen=True, eq=False)
class RunSpec:
    """A run that an author asked for, read and checked."""

    system: System
    setup: Any
    """The system's own record of the physical setup."""
    timing: Timing
    view: Any
    """A ``View``, or the system's own kind of it."""
    preset: str | None = None
    """The preset that has the same numbers, however they were given."""
    label: Label = ""
    """Tells it from the other runs of ``vary``."""
    picks: tuple[int, ...] = ()
    """Its place among the values of each varied option."""
    parameters: Mapping[str, Option] = field(default_factory=dict)
    """The options that the author's text declares."""
    scan: Scan | None = None
    is_preset_shipped: bool = False
    """Whether ``preset`` is one of ours, about which the catalogs have words."""
    end: float | None = None
    """When the model's ``stop`` ends the motion, once that is known."""
    measured: Measurements | None = None
    fit: FitRequest | None = None
    estimates: Mapping[str, Estimate] = field(default_factory=dict)
    """What the fit has found, once it is made. The setup then has those values."""

    @cached_property
    def model(self) -> Model:
        return self.system.model(self.setup, self.timing.duration)

    @cached_property
    def numbers(self) -> dict[str, tuple[Option, Any]]:
        """Each option of the setup and each parameter, with its value."""
        own = {
            name: (option, getattr(self.setup, name.replace("-", "_")))
            for name, option in self.system.setup_options.items()
        }
        return own | {n: (one, self.setup.parameters[n]) for n, one in self.parameters.items()}

    @property
    def number_options(self) -> dict[str, Option]:
        """The options that a scan or a fit can change by any amount."""
        known = {**self.system.setup_options, **self.system.shortcuts, **self.parameters}
        return {name: option for name, option in known.items() if option.dimension}

    @cached_property
    def starting_variables(self) -> Variables:
        """The model's variables at t = 0, which tell their names before anything is integrated."""
        states = self.model.start_as_sample()
        return self.model.variables_at(np.zeros(1), states)

    @cached_property
    def formulas(self) -> Formulas:
        if not self.view.define:
            return []
        known = {*self.starting_variables, *self.constants}
        return read_formulas(self.view.define, known, {*self.system.plots, "spectrum", "none"})

    @property
    def known_variables(self) -> Variables:
        """The model's variables and those of ``define``, for their names and units only."""
        defined = (
            Variable(one.name, symbol(one.name), unit_named(one.unit), np.zeros(1))
            for one in self.view.define or ()
        )
        return Variables([*self.starting_variables.values(), *defined])

    def variables_at(self, times: Array, states: Array) -> Variables:
        own = self.model.variables_at(times, states)
        return with_definitions(own, self.formulas, self.constants) if self.formulas else own

    @property
    def wanted(self) -> set[str]:
        """The named plots, and the things shown on the motion."""
        return {*self.view.show, *(plot.name for plot in self.view.plots)}

    @property
    def constants(self) -> dict[str, float]:
        """What a formula may use besides variables."""
        single = {n: v for n, (_, v) in self.numbers.items() if isinstance(v, int | float)}
        return single | {"duration": self.timing.duration}

    def with_model(self, model: Model, **changes: Any) -> RunSpec:
        """A copy that need not make its model anew."""
        spec = replace(self, **changes)
        vars(spec)["model"] = model
        return spec

    def __getstate__(self) -> dict[str, Any]:
        """Without what is computed on demand, since a model holds functions."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__}


@dataclass(frozen=True, eq=False)
class Result(Generic[AnySetup]):
    """A run with the request for it. ``result["x"]`` is the array of that variable."""

    spec: RunSpec
    run: Run
    studies: Mapping[str, Run] = field(default_factory=dict)
    """The further runs that the figure needs, by the names of their studies or surveys."""

    @property
    def setup(self) -> AnySetup:
        setup: AnySetup = self.spec.setup
        return setup

    @property
    def view(self) -> Any:
        return self.spec.view

    @property
    def times(self) -> Array:
        return self.run.times

    @cached_property
    def variables(self) -> Variables:
        spec, moving = self.spec, self.moving
        own = spec.variables_at(moving.times, moving.states)
        return own.held(self.times, (spec.end, Phrase("plot.stop"))) if spec.end else own

    @property
    def moving(self) -> Run:
        """The run without the time after its ``stop``."""
        if not self.spec.end:
            return self.run
        count = np.searchsorted(self.times, self.spec.end, "right")
        return replace(self.run, times=self.times[:count], states=self.run.states[:, :count])

    @property
    def units(self) -> BaseUnits:
        return self.spec.model.units

    def span(self, time: float, digits: int = 6, *, down: bool = False) -> Words:
        """A time for a sentence, which needs a noun where the figure has no unit."""
        text = quantity(time, self.units.time, digits, down=down)
        return text if self.units.time else Phrase("time-units", amount=text)

    def __getitem__(self, name: str) -> Array:
        return self.variables[name].values

    def columns(self) -> dict[str, Array]:
        """The columns of the CSV. They are not kept, since a fan has a thousand such tables."""
        columns, end = replace(self).variables.columns(), self.spec.end
        if not end:
            return columns
        count = np.searchsorted(self.times, shown_until(end) * (1 + 1e-12), "right")
        return {name: values[:count] for name, values in columns.items()}

    @cached_property
    def facts(self) -> dict[str, float]:
        """The facts of the run and of its studies."""
        return {k: v for run in (self.run, *self.studies.values()) for k, v in run.facts.items()}

    @property
    def energy_drift(self) -> float | None:
        drifts = (run.energy_drift for run in (self.run, *self.studies.values()))
        return max((drift for drift in drifts if drift is not None), default=None)

    def of_study(self, name: str) -> Result[AnySetup]:
        spec, run = self.spec, self.studies[name]
        if name != "small-angle":
            spec = spec.with_model(spec.model.for_batches())
        return Result(spec, replace(run, states=run.states[: len(spec.model.start)]))

    def fan_members(self) -> list[Result[AnySetup]]:
        """The runs of a fan, without the first, which is this run."""
        fan = self.studies.get("fan")
        members = fan.states.swapaxes(0, 1)[1:] if fan else ()
        return [Result(self.spec, Run(fan.times, states)) for states in members if fan]

    def viewed(self, **options: object) -> Result[AnySetup]:
        """The same run with other options of its view."""
        view = replace(self.view, **options)
        return replace(self, spec=self.spec.with_model(self.spec.model, view=view))
