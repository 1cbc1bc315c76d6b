"""One run of a figure as the author asked for it. Nothing that is found later is written here."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.names import symbol
from sphinx_pendulum._model.angular_momentum import variables_of
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.style_and_range import labelled
from sphinx_pendulum._model.variables import Variable, Variables
from sphinx_pendulum._numerics.trajectory import Trajectory
from sphinx_pendulum._options.fields import Option
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._scene.shapes import Label
from sphinx_pendulum._spelling import keyword
from sphinx_pendulum._units.unit import Unit

if TYPE_CHECKING:
    from sphinx_pendulum._model.definitions import Formulas
    from sphinx_pendulum._model.measurements import FitRequest, Measurements
    from sphinx_pendulum._model.system import System


@dataclass(frozen=True)
class Scan:
    """A run's setup with one option changed to each of many values."""

    option: str
    """The name of the option that is scanned."""
    values: tuple[float, ...]
    """The option's values in SI, in rising order."""
    setups: tuple[Any, ...]
    """The setup for each of those values."""
    own_value: float | None
    """The option's value in the run itself, if that is a single number."""


@dataclass(frozen=True, eq=False)
class RunSpec:
    """A run that an author asked for, read and checked."""

    system: System
    setup: Any
    """The system's own record of the physical setup."""
    timing: Timing
    """The duration, the integrator and its step."""
    view: Any
    """The options that change only the picture, as a ``View`` or the system's subclass of it."""
    preset: str | None = None
    """The preset that has the same numbers, however they were given."""
    label: Label = ""
    """The label that tells this run from the other runs of ``vary``."""
    picks: tuple[int, ...] = ()
    """The index of this run's value of each varied option."""
    parameters: Mapping[str, Option] = field(default_factory=dict)
    """The options that the author's text declares."""
    scan: Scan | None = None
    """The setups for a bifurcation diagram or a response curve, if the figure has one."""
    is_preset_shipped: bool = False
    """Whether ``preset`` is one of ours, about which the catalogs have words."""
    measured: Measurements | None = None
    """The measurements that the option ``data`` names, as the file has them."""
    fit: FitRequest | None = None
    """The numbers that the option ``fit`` asks to adjust to those measurements."""

    @cached_property
    def model(self) -> Model:
        """The system's model of this setup."""
        return self.system.model(self.setup, self.timing.duration)

    @cached_property
    def numbers(self) -> dict[str, tuple[Option, Any]]:
        """Each option of the setup and each parameter, with its value."""
        of_setup = {
            name: (option, getattr(self.setup, name.replace("-", "_")))
            for name, option in self.system.setup_options.items()
        }
        of_body = {
            name: (option, self.setup.parameters[name]) for name, option in self.parameters.items()
        }
        return of_setup | of_body

    @property
    def number_options(self) -> dict[str, Option]:
        """The options that a scan or a fit can change by any amount."""
        known = {**self.system.setup_options, **self.system.shortcuts, **self.parameters}
        return {name: option for name, option in known.items() if option.dimension}

    @cached_property
    def starting_variables(self) -> Variables:
        """The model's variables at t = 0, which tell their names before anything is integrated."""
        states = self.model.start_as_sample()
        return self._own_variables(self.model, np.zeros(1), states)

    def _own_variables(self, model: Model, times: Array, states: Array) -> Variables:
        """Returns the model's variables, and those of the angular momentum that have free names."""
        variables = model.variables_at(times, states)
        if not self.system.angular_momentum:
            return variables
        compute = partial(self.system.angular_momentum, self, variables, states)
        declared = [*self.parameters, *(each.name for each in self.view.define or ())]
        taken = {keyword(name) for name in declared}
        added = [
            variable
            for variable in variables_of(compute, model.units)
            if variable.name not in variables and keyword(variable.name) not in taken
        ]
        return Variables([*variables.values(), *added])

    @cached_property
    def formulas(self) -> Formulas:
        """The parsed formulas of ``define``. A mistake in one raises ``SetupError``."""
        if not self.view.define:
            return []
        # Most figures define nothing, and the command should not load the code for it.
        from sphinx_pendulum._formulas.namespace import Namespace
        from sphinx_pendulum._model.definitions import read_formulas

        variables = set(self.starting_variables)
        constants = {name: value for name, value in self.constants.items() if name not in variables}
        # Only the setup of a directive with a body has functions.
        functions = getattr(self.setup, "functions", {})
        known = Namespace({*variables, *constants}, functions, constants, variables)
        return read_formulas(self.view.define, known, {*self.system.plots, "spectrum", "none"})

    @cached_property
    def defined_variables(self) -> dict[str, Variable]:
        """The variables of ``define`` without values, or none if a formula cannot be read."""
        if not self.view.define:
            return {}
        from sphinx_pendulum._model.carried_units import defined_variables

        try:
            return defined_variables(self)
        except SetupError:
            return {}

    @property
    def known_variables(self) -> Variables:
        """The model's variables and those of ``define``, for their names and units only."""
        names = [each.name for each in self.view.define or () if not each.arguments]
        defined = (
            self.defined_variables.get(name) or Variable(name, symbol(name), Unit(), np.zeros(1))
            for name in names
        )
        return Variables([*self.starting_variables.values(), *defined])

    def variables_at(self, model: Model, trajectory: Trajectory, duration: float) -> Variables:
        """Returns the model's variables and those of ``define``, in a figure that ends then."""
        variables = self._own_variables(model, trajectory.times, trajectory.states)
        if self.formulas:
            from sphinx_pendulum._model.definitions import with_definitions

            constants = self.constants | {"duration": duration - self.timing.skip}
            variables = with_definitions(
                variables, self.formulas, constants, self.defined_variables
            )
        if not self.view.style:
            return variables
        return Variables(labelled(variable, self.view.style) for variable in variables.values())

    @property
    def wanted(self) -> set[str]:
        """The words of ``show`` and the names of the plots, which decide on the studies."""
        return {*self.view.show, *(plot.name for plot in self.view.plots)}

    @property
    def has_formulas(self) -> bool:
        """Whether the author can have typed formulas, which is in ``define`` or in a body."""
        return bool(self.view.define) or self.system.takes_body

    @property
    def has_response(self) -> bool:
        """Whether one of the plots is ``response``."""
        return any(plot.name == "response" for plot in self.view.plots)

    @property
    def constants(self) -> dict[str, float]:
        """The numbers that a formula may use besides variables, by their names."""
        scalars = {
            name: value
            for name, (_, value) in self.numbers.items()
            if isinstance(value, int | float)
        }
        return scalars | {"duration": self.timing.shown}

    @property
    def has_potentials(self) -> bool:
        """Whether one of the plots is ``well`` or ``contours``."""
        return bool(self.wanted & {"well", "contours"})

    def __getstate__(self) -> dict[str, Any]:
        """Returns the fields alone for pickling, since the cached model holds functions."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__}
