"""The solver that samples a motion while it integrates, and keeps only the samples.

It is for equations of motion (the model's ``law``) that can be evaluated for only one state at a
time. A law is "rough" if it has kinks, as at a contact. Its ``scalar_law`` is a faster form on
plain floats, which small models have. A jump is a discontinuity of the state.

Each run is checked against a finer run, a more accurate second integration, to find when the two
part. The drift is the relative error of the energy balance. The budget limits a run's work.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import TIME_UNIT, SetupError, roughly
from sphinx_pendulum._model.model import Model, ScalarLaw, Streaming
from sphinx_pendulum._model.run import ClosedForm, Run, VerletSteps
from sphinx_pendulum._numerics import budget
from sphinx_pendulum._numerics.events import Log, just_before, occurrences
from sphinx_pendulum._numerics.initial_value_problem import Breakdown
from sphinx_pendulum._numerics.loops import Steps, adaptive_steps, fixed_steps
from sphinx_pendulum._numerics.sample_times import even_rate, even_times
from sphinx_pendulum._numerics.solution import Solution, sampled
from sphinx_pendulum._numerics.solving import (
    FIXED_STEP_METHODS,
    solve_adaptive,
    solve_check,
    step_times,
    until,
)
from sphinx_pendulum._numerics.step_end import Sample
from sphinx_pendulum._numerics.stepper import Method, State
from sphinx_pendulum._numerics.trajectory import Trajectory
from sphinx_pendulum._options.shared import Timing
from sphinx_pendulum._simulation.accuracy import (
    ENERGY_HOLDS_WITHIN,
    RELIABLE_WITHIN,
    distance,
    energy_drift,
    first_parting,
    system_size,
)
from sphinx_pendulum._simulation.first_run import FirstRun

MOST_POSITIONS = 4_100_000
"""A run may store this many positions, which is its points times its samples."""
_SMOOTH_TOLERANCE = 1e-10
"""The tolerance of adaptive steps that end at every sample, for a smooth law."""
_ROUGH_TOLERANCE = 1e-8
"""The same tolerance for a rough law."""
_FREE_STEP_TOLERANCE = 1e-12
"""This is for steps that need not end at the samples, and so are much longer."""
_COARSE_TOLERANCE = 1e-6
"""The tolerance of the coarse run. If even that run agrees with the first, no finer run is made."""
_COARSE_STRIDE = 8
"""A step of the coarse run spans up to this many samples."""
_REFINING_SHARE = 0.15
"""Verlet's step is shortened to reduce the drift only while the run stays within this fraction of
the budget."""
_COMPARED_AT_ONCE = 16
"""Two runs are compared in blocks of this many samples."""
_BLOWN_UP = 1e30
"""A state has blown up if a component is this many times the largest error scale."""

Convert = Callable[[float, State], Array]
"""Turns a time and a state, as an integration yields them, into one array."""


class StreamingSolver:
    """Integrates one model for one duration, by the integrator that the author has chosen."""

    def __init__(self, model: Model, settings: Streaming, timing: Timing) -> None:
        self.model = model
        self.settings = settings
        self.timing = timing
        self._rate = even_rate(timing.duration)
        """There are this many even samples in a unit of time."""
        self._grid = even_times(timing.duration, self._rate)
        """The evenly spaced times at which every run has a sample."""
        self._cost = model.law.control.cost
        """The estimated microseconds for one evaluation of the law."""
        self._is_rough = model.law.control.is_rough

    def check(self) -> None:
        """Raises ``SetupError`` for a run that is sure to exceed the budget or miss contacts."""
        timing = self.timing
        settings = self.settings
        duration = timing.duration
        positions = len(self._grid) * self._point_count
        budget.check_steps(duration, positions, MOST_POSITIONS, "stored positions")
        if settings.exact and timing.integrator == "auto":
            return
        self._check_steps()
        if timing.integrator == "auto":
            return
        budget.check_fixed_steps(duration, timing.step, int(budget.WORK / (5 * self._cost)))
        if timing.step > settings.collision_time / 4:
            raise SetupError(
                f"step: {timing.step:g}{TIME_UNIT} would jump over collisions. Allowed here: up to"
                f" {settings.collision_time / 5:.1g}{TIME_UNIT}, or the integrator auto."
            )

    def _check_steps(self) -> None:
        """Raises ``SetupError`` if the samples or the fastest vibration need too many steps."""
        duration = self.timing.duration
        frequency = self.settings.highest_frequency
        try:
            if step := self._verlet_step:
                budget.check_steps(duration, duration / step, budget.WORK // self._cost)
            else:
                rate = max(self._rate, frequency * (1 if self._is_rough else 2))
                budget.check_steps(duration, duration * rate, self.model.law.step_limit)
        except SetupError as error:
            if frequency < self._rate:
                raise
            refusal = error.records[0].text
            raise SetupError(
                f"{refusal} The mechanism is stiff: its fastest link or contact acts within"
                f" {roughly(1 / frequency)}{TIME_UNIT}, and the steps must stay that short. Soften"
                " it, or put a rod in place of a stiff spring."
            ) from None

    def workload(self) -> float:
        """Returns the share of the step budget that the run will take, judged by its start.

        Raises ``SetupError`` if the run would exceed the budget.
        """
        duration = self.timing.duration
        trial_end = budget.TRIAL_SHARE * duration
        if self.settings.exact:
            steps = sum(1 for _ in until(self.settings.exact(self._grid, False), trial_end))
            return min(steps / budget.TRIAL_SHARE / budget.ADAPTIVE_STEPS, 1)
        if step := self._verlet_step:
            return duration / step * self._cost / budget.WORK
        trial = until(self._adaptive_steps(self._grid), trial_end)
        times = [t for t, _ in _converted(self.model, trial, _to_state(self._scalar_law))]
        return budget.share_needed(len(times) - 1, times[-1], duration, self.model.law.step_limit)

    def first_run(self) -> FirstRun:
        """Returns the run that is shown, with the means to check it."""
        if self.timing.integrator != "auto":
            return self._with_fixed_step()
        if exact := self.settings.exact:
            run = replace(self._record(exact(self._grid, False)), method=ClosedForm())
            return self._checked_by_finer_run(run)
        if step := self._verlet_step:
            return self._with_verlet(step)
        if self._is_rough or self.model.law.events:
            return self._with_collisions()
        if scalar_law := self._scalar_law:
            return self._with_free_steps(scalar_law)
        return self._with_a_step_to_each_sample()

    def trial_run(self, tolerance: float, samples: int | None) -> tuple[Trajectory, float]:
        """Returns an unchecked run for a fit, and its estimated cost in microseconds.

        Both arguments are ignored: the run has its usual tolerance and samples.
        """
        run = self.first_run().run
        if step := self.settings.verlet_step:
            return run, self.timing.duration / step * self._cost
        if not self.settings.scalar_law:
            evaluations = 13
        elif self._is_rough or self.model.law.events:
            evaluations = 4
        else:
            evaluations = 1
        return run, len(run.times) * self._cost * evaluations

    @property
    def work_of_a_refusal(self) -> float:
        """About how many microseconds it takes to find that a run exceeds the budget."""
        return 2 * budget.TRIAL_SHARE * budget.WORK

    @property
    def _scalar_law(self) -> ScalarLaw | None:
        return self.settings.scalar_law() if self.settings.scalar_law else None

    @property
    def _point_count(self) -> int:
        return len(self.model.places(np.array(self.model.law.start)[:, None])[0])

    @property
    def _verlet_step(self) -> float | None:
        """The longest allowed step of which a whole number lies between two samples."""
        if not self.settings.verlet_step:
            return None
        return 1 / (self._rate * math.ceil(1 / (self._rate * self.settings.verlet_step)))

    def _with_fixed_step(self) -> FirstRun:
        """Returns the run with the method and the fixed step that the author has chosen."""
        log: Log = []
        step = self.timing.step
        steps = self._fixed_steps(FIXED_STEP_METHODS[self.timing.integrator], step, log)
        return self._checked_by_finer_run(self._record(steps, log, authors_step=step))

    def _with_verlet(self, step: float) -> FirstRun:
        """Returns a run by velocity Verlet, with the step shortened until the drift is small.

        Verlet's error falls with the square of the step, so the step is divided by about the square
        root of the factor by which the drift is too large, as far as the budget allows.
        """
        while True:
            log: Log = []
            run = self._record(self._fixed_steps("verlet", step, log), log)
            excess = (run.energy_drift or 0) / ENERGY_HOLDS_WITHIN
            affordable = int(_REFINING_SHARE * budget.WORK / self._cost * step / self._grid[-1])
            if excess <= 1 or (parts := min(math.ceil(1.2 * excess**0.5), 4, affordable)) < 2:
                return self._checked_by_finer_run(replace(run, method=VerletSteps(step)))
            step /= parts

    def _with_collisions(self) -> FirstRun:
        """Returns an adaptive run, repeated with a tighter tolerance if its drift is too large.

        Each collision adds a small error to the energy, and many of them add up.
        """
        run = self._adaptive_run(finer_by=1)
        excess = (run.energy_drift or 0) / ENERGY_HOLDS_WITHIN
        if excess > 1:
            finer_by = min(10 * excess, 1000)
            with suppress(SetupError):
                return self._checked_by_finer_run(self._adaptive_run(finer_by), finer_by)
        return self._checked_by_finer_run(run)

    def _with_free_steps(self, scalar_law: ScalarLaw) -> FirstRun:
        """Returns a run whose steps need not end at the samples, which are computed afterwards."""
        grid = self._grid
        solution = solve_adaptive(scalar_law.law, float(grid[-1]), _FREE_STEP_TOLERANCE)
        times = np.union1d(grid, solution.times[1:][np.diff(solution.times) < grid[1]])
        run = self._record(_samples_of(solution, times), scalar_law=scalar_law)

        def find_parting() -> float | None:
            return self._parting(run, _samples_of(solve_check(solution), grid), scalar_law)

        return FirstRun(self.model, run, find_parting)

    def _with_a_step_to_each_sample(self) -> FirstRun:
        """Returns an adaptive run in which a step ends at every sample."""
        first = self._checked_by_finer_run(self._adaptive_run(finer_by=1))

        def find_parting() -> float | None:
            return None if self._can_skip_check_run(first.run) else first.find_parting()

        return replace(first, find_parting=find_parting)

    def _can_skip_check_run(self, run: Run) -> bool:
        """Returns whether even a much coarser run stays close, so that a finer one would too."""
        grid = self._grid
        landings = np.append(grid[_COARSE_STRIDE:-1:_COARSE_STRIDE], grid[-1]).tolist()
        coarser = adaptive_steps(self.model.law, landings[-1], _COARSE_TOLERANCE, landings=landings)
        with suppress(SetupError):
            return self._parting(run, coarser, None, RELIABLE_WITHIN / 10) is None
        return False

    def _checked_by_finer_run(self, run: Run, finer_by: float = 1) -> FirstRun:
        """Returns the run with the function that checks it.

        ``finer_by`` is the factor by which the run's own tolerance was tighter than usual.
        """

        def find_parting() -> float | None:
            grid = self._grid
            step = run.method.length if isinstance(run.method, VerletSteps) else self._verlet_step
            if self.settings.exact:
                finer = self.settings.exact(grid, True)
            elif step:
                finer = self._fixed_steps("verlet", step / 2)
            else:
                # Three steps for every two make 25 times less error at order 8.
                ends = np.append(grid[:-1:2], grid[-1])
                thirds = ends[:-1, None] + np.outer(np.diff(ends), [0, 1 / 3, 2 / 3])
                finer = self._adaptive_steps(np.append(thirds, ends[-1]), 100 * finer_by)
            return self._parting(run, finer, self._scalar_law)

        return FirstRun(self.model, run, find_parting)

    def _adaptive_run(self, finer_by: float) -> Run:
        log: Log = []
        steps = self._adaptive_steps(self._grid, finer_by, log)
        return self._record(steps, log, scalar_law=self._scalar_law)

    def _adaptive_steps(self, times: Array, finer_by: float = 1, log: Log | None = None) -> Steps:
        """Yields adaptive steps, of which one ends at each of ``times``.

        That costs less than an extra step to each sample. The tolerance is divided by ``finer_by``.
        """
        tolerance = (_ROUGH_TOLERANCE if self._is_rough else _SMOOTH_TOLERANCE) / finer_by
        allowed = self.model.law.step_limit * (8 if finer_by > 1 else 1)
        law = self._scalar_law.law if self._scalar_law else self.model.law
        return adaptive_steps(law, float(times[-1]), tolerance, allowed, times[1:].tolist(), log)

    def _fixed_steps(self, method: Method, step: float, log: Log | None = None) -> Steps:
        law = self.model.law
        steps = fixed_steps(law, method, step_times(self._grid[-1], step), log)
        return sampled(law, method, steps, self._grid)

    def _record(
        self,
        steps: Steps,
        log: Log | None = None,
        authors_step: float | None = None,
        scalar_law: ScalarLaw | None = None,
    ) -> Run:
        """Returns the run of these steps, which are those of the ``scalar_law`` if it is given."""

        def to_sample(t: float, state: State) -> Array:
            return scalar_law.sample(t, state) if scalar_law else self.model.sample(t, state[0])

        with np.errstate(all="ignore"):
            kept = _converted(self.model, self._worth_keeping(steps), to_sample, authors_step)
            sample_times, samples = zip(*kept, strict=True)
        times = np.array(sample_times)
        states = np.stack(samples, axis=1)
        del samples  # They are large, and the energies need memory too.
        return Run(times, states, occurrences(log or []), energy_drift(self.model, times, states))

    def _worth_keeping(self, steps: Steps) -> Steps:
        """Yields the steps at the evenly spaced times, and others while the storage limit allows.

        The others are both sides of each jump, and steps that are not very close to the last one
        kept.
        """
        wanted = set(self._grid.tolist())
        room = MOST_POSITIONS // self._point_count - len(wanted)
        closest = 0.02 * self._grid[1]
        last_kept = 0.0
        skipped: Sample | None = None
        for t, state in steps:
            is_jump = t > 0 and just_before(t) == (skipped[0] if skipped else last_kept)
            if is_jump and skipped and room > 0:
                yield skipped
            if t not in wanted:
                room -= 1
            if t in wanted or (room >= 0 and (is_jump or t - last_kept >= closest)):
                yield t, state
                last_kept = t
                skipped = None
            else:
                skipped = t, state

    def _parting(
        self, run: Run, other: Steps, scalar_law: ScalarLaw | None, within: float = RELIABLE_WITHIN
    ) -> float | None:
        """Returns when the ``other`` run gets further from ``run`` than ``within``, or None.

        The distance is relative to the system's size. The other run is not integrated much further.
        """
        number_at = {time: number for number, time in enumerate(run.times.tolist())}
        size = system_size(self.model, run.states)
        compared: list[int] = []
        distances: list[float] = []
        waiting: list[Array] = []
        at_samples = (step for step in other if step[0] in number_at)
        with np.errstate(all="ignore"):
            for t, state in _converted(self.model, at_samples, _to_state(scalar_law)):
                compared.append(number_at[t])
                waiting.append(state)
                if len(waiting) == _COMPARED_AT_ONCE or t == run.times[-1]:
                    own = run.states[:, compared[-len(waiting) :]]
                    distances += (distance(self.model, own, np.transpose(waiting)) / size).tolist()
                    waiting.clear()
                    if max(distances[-_COMPARED_AT_ONCE:]) > within:
                        break
        return first_parting(run.times[compared], np.array(distances), within)


def _samples_of(solution: Solution, times: Array) -> Steps:
    return zip(times.tolist(), solution.at(times).T.tolist(), strict=True)


def _to_state(scalar_law: ScalarLaw | None) -> Convert:
    """Returns the function that gives the model's state, from a step of that law or its own."""
    return scalar_law.whole_state if scalar_law else lambda t, state: state[0]


def _converted(
    model: Model, steps: Steps, convert: Convert, authors_step: float | None = None
) -> Iterator[tuple[float, Array]]:
    """Yields the converted steps, and turns a ``Breakdown`` into a ``SetupError``.

    If the author has chosen a fixed step, the message names that step as the cause.
    """
    limit = _BLOWN_UP * max(model.law.sizes.max(), 1)
    t = 0.0
    try:
        for t, state in steps:
            if not np.abs(state).max() < limit:
                raise Breakdown(
                    "this run blows up. Use softer links, a gentler start or a shorter duration."
                )
            yield t, convert(t, state)
    except Breakdown as reason:
        if authors_step:
            raise budget.blow_up_error(authors_step, t) from None
        raise SetupError(f"after {t:.3g}{TIME_UNIT} {reason}") from None
