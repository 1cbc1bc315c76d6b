"""The physics of one system: its equations of motion, and optional settings for analysing them.

The law is the initial value problem, and its rates are the time derivatives of the state's
components. A batch is many states at once, with an array for each component. "The core" is the code
that simulates and analyses any model, as opposed to the code of one system.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.variables import Variable, Variables, shorter_way, time_variable
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem
from sphinx_pendulum._numerics.loops import Steps
from sphinx_pendulum._options.base_units import SI, BaseUnits


class MakeVariables(Protocol):
    def __call__(self, times: Array, states: Array) -> Iterable[Variable]:
        """Returns the variables, from states that have a row for each component."""


@dataclass(frozen=True, kw_only=True, eq=False)
class ErrorScales:
    """The magnitudes to which a run's errors are relative. Each default is taken from the run."""

    points: Callable[[Array], Array] | None = None
    """From states, this returns the places by which two runs are compared, indexed by axis, point
    and time. The default is each coordinate."""
    size: float | None = None
    """The distance between those places is relative to this. The default is how far they move."""
    energy: Callable[[Array, Array], float] | None = None
    """From times and states, this returns what the energy's drift is relative to. The default is
    the largest energy in the run."""
    least_energy: float = 0
    """The energy's drift is relative to at least this, since a smaller energy is only rounding."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Equilibrium:
    """The resting position about which the normal modes swing."""

    position: Sequence[float] | None = None
    """These are its coordinates. By default it is sought downhill from the start."""
    free: Sequence[int] | None = None
    """These coordinates take part in the modes. By default all do."""


@dataclass(frozen=True, eq=False)
class Section:
    """The surface of a Poincaré section."""

    crossings: Callable[[Array], Array]
    """From states, this returns a whole number that goes up each time the surface is crossed."""
    level: tuple[int, float] | None = None
    """If the core chose the surface, this is a component and the value that it rises through."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Chaos:
    """How a motion is examined for chaos, and how runs with nearby starts are made."""

    typical_frequency: float | None = None
    """If this angular frequency is given, the core always tests the motion for chaos."""
    settles: bool = False
    """Whether friction lets a driven motion settle, so that the core says into what."""
    section: Section | None = None
    """By default, a driven motion is seen once in each period of its drive."""
    nudge: Sequence[float] = (1,)
    """The direction in which a nearby run's start is moved. Its first components differ from the
    model's start by these numbers times ``spread``."""
    spread: float = 1e-5
    """The size of that displacement."""
    fan: int = 1
    """The figure shows this many runs, each displaced once more than the one before."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Switching:
    """Marks a law whose rates also depend on what events have set, such as which contacts hold."""

    has_memory: bool = False
    """Whether the motion may go on differently from the same positions and velocities."""
    free_law: InitialValueProblem | None = None
    """This gives the rates from those alone wherever nothing sticks. There is such a law if only a
    ``sign`` switches."""

    @property
    def cause(self) -> str:
        """What makes the law switch, as words for a message to the author."""
        if self.free_law:
            return "a sign that sticks like dry friction"
        return "a constraint, a contact, a friction or a when"


@dataclass(frozen=True, eq=False)
class ScalarLaw:
    """The law of a ``Streaming`` model on plain floats, which is faster for a few masses."""

    law: InitialValueProblem
    whole_state: Callable[[float, Sequence[float]], Array]
    """From a time and a state of this law, this returns the state of the model."""
    sample: Callable[[float, Sequence[float]], Array]
    """This returns the same with the rows that the model observes, as ``Model.sample`` does."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Streaming:
    """What the solver needs for a law whose rates take only one state at a time.

    Such a model is sampled while it is integrated, and its steps are not kept.
    """

    highest_frequency: float
    """The highest angular frequency in the motion that the steps must resolve."""
    reduced: Callable[[], Model]
    """This makes the model that ``Model.for_batches`` returns, whose state may differ."""
    verlet_step: float | None = None
    """If this is given, the integrator ``auto`` is velocity Verlet with steps up to so long."""
    collision_time: float = math.inf
    """The shortest collision lasts this long."""
    observe: Callable[[float, Array], Array] | None = None
    """From a time and a state, this returns further rows of a sample, or raises ``Breakdown``."""
    scalar_law: Callable[[], ScalarLaw] | None = None
    """This makes a faster form of the law for the integrator ``auto``."""
    exact: Callable[[Array, bool], Steps] | None = None
    """If the motion has a closed form, this yields its times and states, at least at the given
    times. The flag is true for the second run, which checks the accuracy of the first."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Model:
    """A law of motion and its variables. Only those two fields are required."""

    law: InitialValueProblem
    variables: MakeVariables
    """If there is a variable ``total``, the core also checks the energy."""
    units: BaseUnits = SI
    angles: Sequence[int] = ()
    """These components of the state mean the same after a full turn."""
    drive_period: float | None = None
    """It is None if nothing drives the system, and infinite for a drive that does not repeat."""
    is_integrated: bool = True
    """It is false for a motion that is given as a function of time."""
    portrait: Sequence[str] = ()
    """These variables go across and up in a phase portrait or a Poincaré section. For a
    bifurcation diagram, the one across must be the first component."""
    sampled_rows: Callable[[Array, Array], Array] | None = None
    """From times and states, this returns a row of values for each quantity that straight lines
    between the samples must follow closely. The default is the coordinates."""
    confirmed_on: Callable[[Model, Array, Array], Model] | None = None
    """Which components of an author's law are angles, and what its drive is, are at first judged
    only near the start. From this model and a run's times and states, this returns a model in which
    both hold for that whole run."""
    error_scales: ErrorScales = ErrorScales()
    equilibrium: Equilibrium = Equilibrium()
    chaos: Chaos = Chaos()
    switching: Switching | None = None
    streaming: Streaming | None = None
    """It is given if the rates take only one state at a time."""

    @property
    def repeating_drive_period(self) -> float | None:
        """The period of the drive, if there is one and it repeats."""
        return None if self.drive_period == math.inf else self.drive_period

    def with_law(self, **changes: Any) -> Model:
        """Returns the model with other values for some fields of its law."""
        return replace(self, law=replace(self.law, **changes))

    def for_batches(self) -> Model:
        """Returns the same motion with rates that take a batch, or raises ``SetupError``."""
        return self.streaming.reduced() if self.streaming else self

    def variables_at(self, times: Array, states: Array) -> Variables:
        """Returns the time and the model's own variables."""
        return Variables([time_variable(times, self.units.time), *self.variables(times, states)])

    def sample(self, t: float, state: Array) -> Array:
        """Returns what a run stores of a state: the state, and any rows that are observed."""
        if self.streaming and self.streaming.observe:
            return np.append(state, self.streaming.observe(t, state))
        return state

    def start_as_sample(self) -> Array:
        """Returns the states of a run that has only its first sample."""
        return self.sample(0, np.array(self.law.start, dtype=float))[:, None]

    def nudged_starts(self, multiples: Array) -> Array:
        """Returns a starting state for each multiple of the nudge, as columns."""
        starts = np.array(self.law.start, dtype=float)[:, None].repeat(len(multiples), axis=1)
        nudge = self.chaos.nudge
        starts[: len(nudge)] += np.outer(nudge, self.chaos.spread * multiples)
        return starts

    def places(self, states: Array) -> Array:
        """Returns the places by which runs are compared, indexed by axis, point and time."""
        if self.error_scales.points:
            return self.error_scales.points(states)
        return states[None, : self.law.coordinates or self.law.dimension]

    def difference(self, first: Array, second: Array) -> Array:
        """Returns ``first`` minus ``second``, with angles taken the shorter way round."""
        apart = first[: self.law.dimension] - second[: self.law.dimension]
        apart[[*self.angles]] = shorter_way(apart[[*self.angles]])
        return apart
