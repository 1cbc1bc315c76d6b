"""The outcome of integrating a model: its samples, its events, and how accurate it is."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from sphinx_pendulum._numerics.events import Occurrence
from sphinx_pendulum._numerics.sample_times import held_until
from sphinx_pendulum._numerics.sensitivity import Lyapunov
from sphinx_pendulum._numerics.trajectory import Trajectory


@dataclass(frozen=True)
class AdaptiveSteps:
    """The steps that the adaptive method needs for a run, as the dense solver records them.

    They are recorded even if the run that is shown has a fixed step.
    """

    count: int
    """The number of steps."""
    shortest: float
    """The length of the shortest step, apart from the first and the last."""


@dataclass(frozen=True)
class VerletSteps:
    """Says that the integrator ``auto`` chose velocity Verlet, with steps of this length."""

    length: float


@dataclass(frozen=True)
class ClosedForm:
    """Says that the motion was followed exactly from one collision to the next."""


@dataclass(frozen=True, eq=False)
class Run(Trajectory):
    """The samples of an integration, and what was measured while it was made.

    A run that is shown has a sample at least at every hundredth of its unit of time.
    """

    events: tuple[Occurrence, ...] = ()
    """This is the log of the events, in the order of time."""
    energy_drift: float | None = None
    """The largest relative error of the energy balance. It is None for a model without an
    energy."""
    reliable_until: float | None = None
    """The time up to which the run agrees with a more accurate one, and keeps its energy balance.
    It is None if it does so throughout."""
    fails_by_energy: bool = False
    """Whether it is the energy balance that sets ``reliable_until``."""
    method: AdaptiveSteps | VerletSteps | ClosedForm | None = None
    """How the run was integrated, where the solver records that."""
    lyapunov: Lyapunov | None = None
    """How fast a small change of the start grows. It is None unless the model asks to be tested for
    chaos."""

    @property
    def stop_time(self) -> float | None:
        """The time at which an event has ended the motion, if one has."""
        return next((event.time for event in self.events if event.kind == "stops"), None)

    @property
    def changes(self) -> list[Occurrence]:
        """The events that a reader is told of: changes of contact or friction, and each when."""
        return [event for event in self.events if event.kind not in ("jumps", "snaps", "stops")]

    @property
    def adaptive_steps(self) -> AdaptiveSteps:
        """The steps that the adaptive method needs. If none are recorded, the samples stand in."""
        if isinstance(self.method, AdaptiveSteps):
            return self.method
        return AdaptiveSteps(len(self.times) - 1, float(np.diff(self.times).min(initial=1)))

    def until(self, time: float) -> Run:
        """Returns the run without the samples after ``time``. The first one always stays."""
        count = max(int(np.searchsorted(self.times, time, "right")), 1)
        return replace(self, times=self.times[:count], states=self.states[..., :count])

    def held_until(self, duration: float) -> Run:
        """Returns the run with its last state kept until ``duration``."""
        times, states = held_until(duration, self.times, self.states)
        return replace(self, times=times, states=states)

    def facts(self) -> dict[str, float]:
        """Returns what the JSON's field ``facts`` says of the run."""
        facts: dict[str, float] = {}
        if isinstance(self.method, AdaptiveSteps):
            facts["steps"] = float(self.method.count)
            facts["shortest_step"] = self.method.shortest
        elif isinstance(self.method, VerletSteps):
            facts["verlet_step"] = self.method.length
        elif isinstance(self.method, ClosedForm):
            facts["is_exact"] = 1.0
        if self.lyapunov:
            facts["lyapunov"] = self.lyapunov.exponent
            if self.lyapunov.under_way:
                facts["under_way"], facts["growth_under_way"] = self.lyapunov.under_way
            if self.lyapunov.grows_steadily is not None:
                facts["grows_steadily"] = float(self.lyapunov.grows_steadily)
        if self.fails_by_energy and self.reliable_until is not None:
            facts["energy_fails"] = self.reliable_until
        return facts
