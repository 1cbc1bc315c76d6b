"""The physics of one setup, as a system states it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from sphinx_pendulum._model.variables import Variable, Variables, shorter_way, time_variable
from sphinx_pendulum._numerics import budget
from sphinx_pendulum._numerics.loops import Steps
from sphinx_pendulum._numerics.problem import EVALUATIONS_PER_STEP, Problem
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._options.base_units import SI, BaseUnits


class MakeVariables(Protocol):
    def __call__(self, times: Array, states: Array) -> Iterable[Variable]:
        """``states`` has a row for each component, and its last index is time."""


@dataclass(frozen=True)
class Stop:
    """Ends a motion before its duration is over."""

    holds: Callable[..., Any]
    """``holds(t, *state)``, for one state or a batch."""
    place: str
    """Where the author asked for it."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Model(Problem):
    """A law of motion and its variables, with what the core needs to know to measure it."""

    variables: MakeVariables
    """With a variable ``total``, the core also checks the energy."""
    units: BaseUnits = SI
    is_integrated: bool = True
    """False for a motion that is given as a function of time."""
    stop: Stop | None = None
    shown: Callable[[Array, Array], Array] | None = None
    """From times and states, rows that the samples must follow. Default: the coordinates."""
    angles: Sequence[int] = ()
    """The components that are angles."""
    points: Callable[[Array], Array] | None = None
    """From states, the places by which two runs are compared, indexed by axis, point and time.
    Default: each coordinate."""
    size: float = 0
    """What the distance between those places is relative to. Default: how far they move."""
    energy_scale: float | Callable[[Array, Array], float] = 0
    """What the energy's drift is relative to, or what gives that from times and states.
    Default: the largest energy in the run."""
    drive_period: float = 0
    """0 if nothing drives the system, and infinite for a drive that does not repeat."""
    rest: Sequence[float] | None = None
    """The coordinates of the resting position. Default: sought downhill from the start."""
    free: Sequence[int] | None = None
    """The coordinates that take part in normal modes. Default: all."""
    pace: float = 0
    """A typical angular frequency. If it is set, the core tests the motion for chaos."""
    settles: bool = False
    """Whether friction lets a driven motion settle, so that it is tested even with no ``pace``."""
    fan: int = 1
    """The number of runs, each one ``spread`` further than the one before."""
    spread: float = 1e-5
    nudge: Sequence[float] = (1,)
    """How the first components change, for each unit of ``spread``."""
    portrait: Sequence[str] = ()
    """The variables across and up in a Poincaré section. For a bifurcation diagram, the one
    across must be the first component."""
    section: Callable[[Array], Array] | None = None
    """From states, a whole number that goes up at each point of the Poincaré section."""
    section_level: tuple[int, float] | None = None
    """Where the core chose that section: the component, and the value that it rises through."""

    def variables_at(self, times: Array, states: Array) -> Variables:
        return Variables([time_variable(times, self.units.time), *self.variables(times, states)])

    def start_as_sample(self) -> Array:
        """The states of a run that has only its first sample."""
        return np.array(self.start, dtype=float)[:, None]

    def nudged_starts(self, spreads: Array) -> Array:
        """A starting state for each multiple of ``spread``, as columns."""
        starts = np.array(self.start, dtype=float)[:, None].repeat(len(spreads), axis=1)
        starts[: len(self.nudge)] += np.outer(self.nudge, self.spread * spreads)
        return starts

    def for_batches(self) -> Model:
        """The same motion with rates that take a batch. Raises ``SetupError`` if there is none."""
        return self

    def places(self, states: Array) -> Array:
        if self.points:
            return self.points(states)
        return states[None, : self.coordinates or self.dimension]

    def difference(self, first: Array, second: Array) -> Array:
        """Between states, with angles taken the shorter way round."""
        apart = first[: self.dimension] - second[: self.dimension]
        apart[[*self.angles]] = shorter_way(apart[[*self.angles]])
        return apart


@dataclass(frozen=True)
class Quick:
    """The motion of a large model as a problem of single numbers, where that is faster."""

    problem: Problem
    whole: Callable[[float, Sequence[float]], Array]
    """From a time and its state, the large model's state."""
    sample: Callable[[float, Sequence[float]], Array]
    """Likewise, the large model's ``sample``."""


@dataclass(frozen=True, kw_only=True, eq=False)
class LargeModel(Model):
    """A model whose rates take one state at a time. It is sampled while it is integrated."""

    is_vector: bool = True
    fastest: float
    """An upper bound on the angular frequencies that a step must follow."""
    verlet_step: float = 0
    """If set, ``auto`` is velocity Verlet with steps up to this long."""
    collision_time: float = math.inf
    """How long the shortest collision lasts."""
    least_energy: float = 0
    """Below this, an energy is rounding and no measure for drift."""
    observe: Callable[[float, Array], Array] | None = None
    """From a time and a state, further rows of that sample. It may raise ``Breakdown``."""
    quick: Callable[[], Quick] | None = None
    """For the integrator ``auto``."""
    exact: Callable[[Array, bool], Steps] | None = None
    """For ``auto``, where the motion has a closed form: its states at least at those times. The
    flag asks for the run that checks the first."""
    reduced: Callable[[], Model]
    """Makes the model that ``for_batches`` returns. Its state may differ from this model's."""

    @property
    def step_limit(self) -> int:
        return int(budget.WORK / (EVALUATIONS_PER_STEP * self.cost))

    def for_batches(self) -> Model:
        return self.reduced()

    def sample(self, t: float, state: Array) -> Array:
        return np.append(state, self.observe(t, state)) if self.observe else state

    def start_as_sample(self) -> Array:
        return self.sample(0, np.array(self.start))[:, None]
