"""One run of a figure with all that came of it: its samples, its variables and its studies.

A study is a further computation, such as a Poincaré section. The setup holds the physical
parameters.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.run import Run
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._model.study import Studies
from sphinx_pendulum._model.style_and_range import look_of
from sphinx_pendulum._model.variables import Variables
from sphinx_pendulum._numerics.sample_times import row_rate
from sphinx_pendulum._numerics.trajectory import Trajectory, jump_gaps
from sphinx_pendulum._options.base_units import BaseUnits
from sphinx_pendulum._text.numbers import quantity
from sphinx_pendulum._text.phrases import Phrase, Words
from sphinx_pendulum._units.time_scale import is_usual_duration

if TYPE_CHECKING:
    from sphinx_pendulum._model.forces import FreeBody
    from sphinx_pendulum._model.measurements import Fit, Measurements

AnySetup = TypeVar("AnySetup")


@dataclass(frozen=True, eq=False)
class Result(Generic[AnySetup]):
    """A run with the request for it. ``result["x"]`` is the array of that variable."""

    spec: RunSpec
    """The run as it was asked for, with its setup and its options."""
    model: Model
    """The spec's model, updated with the typical magnitudes, angles and drive that the run has
    shown."""
    run: Run
    """If the motion stops before the figure ends, its last state is kept until then."""
    duration: float
    """The figure lasts this long, which is less than was asked for if all of its runs stop."""
    studies: Studies = field(default_factory=Studies)
    fit: Fit | None = None
    """If a fit was made, the spec's setup has the values that it found."""
    whole: Result[AnySetup] | None = None
    """If this is only the part after ``skip``, it is the result of the whole run."""

    @property
    def setup(self) -> AnySetup:
        """The system's own record of the physical setup."""
        setup: AnySetup = self.spec.setup
        return setup

    @property
    def view(self) -> Any:
        """The options that change only the picture, in the system's own kind of ``View``."""
        return self.spec.view

    @property
    def times(self) -> Array:
        return self.run.times

    @property
    def start(self) -> float:
        """The time of the first sample, which is 0 unless a transient is left out."""
        return float(self.times[0]) if self.spec.timing.skip else 0

    @property
    def end(self) -> float:
        """The time at which the figure ends."""
        return self.start + self.duration

    def on_screen(self, times: Array) -> Array:
        """Returns times of the run as a scene counts them, which is from the figure's beginning."""
        if not self.start:
            return times
        shifted = (times - self.start).clip(max=self.duration)
        jumps = np.flatnonzero(jump_gaps(times))
        shifted[jumps + 1] = np.nextafter(shifted[jumps], np.inf)
        return shifted

    @property
    def units(self) -> BaseUnits:
        return self.model.units

    @property
    def speed(self) -> float:
        """How much of the run one second on the screen shows."""
        speed: float = self.view.speed_for(self.duration if self.start else self._shown_length)
        return speed

    @property
    def _shown_length(self) -> float:
        """How much of a whole run the figure shows."""
        return replace(self.spec.timing, duration=self.duration).shown

    @property
    def measured(self) -> Measurements | None:
        """The author's measurements, with any zero and scale that a fit has found applied."""
        return self.fit.measured if self.fit else self.spec.measured

    @property
    def moving(self) -> Run:
        """The run without the time after its stop."""
        return self.run.until(self.run.stop_time) if self.run.stop_time else self.run

    @cached_property
    def variables(self) -> Variables:
        """The model's variables and those of ``define``, at each sample."""
        if self.whole:
            # A variable may depend on the whole run, as an integral over time does.
            return replace(self.whole, spec=self.spec).variables.last(self.times)
        variables = self.variables_along(self.moving)
        if not self.run.stop_time:
            return variables
        return variables.held(self.times, (self.run.stop_time, Phrase("plot.stop")))

    @cached_property
    def free_bodies(self) -> list[FreeBody]:
        """The parts with the forces on them and their symbols, if the system works those out."""
        # Most figures show no forces, and need not load this.
        from sphinx_pendulum._model.forces import with_symbols

        find_forces = self.spec.system.forces
        bodies = [
            replace(body, label=look_of([body.name], self.view.style).label or body.label)
            for body in (find_forces(self) if find_forces else ())
        ]
        return with_symbols(bodies)

    def __getitem__(self, name: str) -> Array:
        return self.variables[name].values

    def variables_along(self, trajectory: Trajectory) -> Variables:
        """Returns the same variables for other states of this run's model."""
        return self.spec.variables_at(self.model, trajectory, self.end)

    @property
    def energy_drift(self) -> float | None:
        """The largest drift of the energy in anything that the figure shows as its own run."""
        drifts = [self.run.energy_drift, *(study.energy_drift_shown() for study in self.studies)]
        return max((drift for drift in drifts if drift is not None), default=None)

    def span(self, time: float, digits: int = 6, *, down: bool = False) -> Words:
        """Returns the words for a length of time, such as "2 s".

        If the figure's time has no unit, the number gets a noun that means "units of time".
        """
        text = quantity(time, self.units.time, digits, down=down)
        if self.units.time:
            return text
        # A plural rule takes whole numbers, and most languages treat a fraction as they treat 2.
        amount = text.strip()
        return Phrase("time-units", count=int(amount) if amount.isdecimal() else 2, amount=amount)

    def columns(self) -> dict[str, Array]:
        """Returns the CSV's columns.

        There is a row at each hundredth of the unit of time, and one where the motion stops. A
        very short or very long motion has a row at each thousandth of its length instead.
        """
        # A copy computes the variables without caching them, since a figure may have a thousand
        # runs.
        columns = replace(self).variables.columns()
        elapsed = self.moving.times - self.start
        end = float(elapsed[-1])
        rate = row_rate(end)
        row_numbers = elapsed * rate
        rows = np.flatnonzero(np.abs(row_numbers - np.round(row_numbers)) < 1e-7)
        # A discontinuity at a round time has two samples there, and the row shows the state after
        # it.
        rows = rows[np.append(np.diff(np.round(row_numbers[rows])) > 0, True)]
        times = self.start + np.round(row_numbers[rows]) / rate
        if self.start or not is_usual_duration(end):
            # The sum, or a rate that is no whole number, leaves an error in the last digit.
            times = np.array([float(f"{time:.15g}") for time in times])
        last = len(row_numbers) - 1
        if self.run.stop_time and rows[-1] != last:
            rows = np.append(rows, last)
            times = np.append(times, self.run.stop_time)
        return {name: values[rows] for name, values in columns.items()} | {"t": times}

    def along(self, trajectory: Trajectory, model: Model | None = None) -> Result[AnySetup]:
        """Returns the result of the same request for another motion, such as a nearby run.

        ``model`` is the one whose states the trajectory has, if that is not this run's own.
        """
        run = Run(trajectory.times, trajectory.states, self.run.events)
        return replace(self, model=model or self.model, run=run, studies=Studies(), whole=None)

    def viewed(self, **options: object) -> Result[AnySetup]:
        """Returns the same run with other options of its view."""
        return replace(self, spec=replace(self.spec, view=replace(self.view, **options)))
