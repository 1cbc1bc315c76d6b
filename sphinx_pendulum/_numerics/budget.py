"""Refuses runs that would take too long, before much time has gone into them.

A run is one integration, and its budget is the number of steps that it may take. Work is counted in
steps and never read from a clock, so that every machine decides alike.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import accumulate

from sphinx_pendulum._errors import TIME_UNIT, SetupError, roughly

ADAPTIVE_STEPS = 150_000
"""A run may take this many adaptive steps."""
VECTOR_STEPS = 15_000
"""This limit applies instead to a state that is one array, whose steps cost ten times as much."""
FIXED_STEPS = 200_000
"""A run may take this many fixed steps."""
SAMPLES = 600_000
"""A run may store this many samples."""
ROWS_OF_ALL_RUNS = 120_000
"""The tables of all runs of a figure may have this many rows together."""
FULL_RUNS = 2
"""All runs of a figure together may take the work of this many runs at the limit."""
TRIAL_SHARE = 1 / 40
"""The cost of a run is estimated from a trial, which is its first part. The trial covers this
fraction of the duration, or of the allowed steps."""
WORK = 20e6
"""A run may take about this many microseconds, by the estimated cost of its steps. This lowers the
step limit for equations that are expensive to evaluate."""
_FEWEST_STEPS_TO_JUDGE = 32
"""Fewer steps than this say too little about the rest of a run."""


def affordable(most: int, cost: float, work: float = WORK) -> int:
    """Returns how many steps of that ``cost`` fit into ``work``, but no more than ``most``.

    Both are in microseconds. A cost of 0 means that it is negligible.
    """
    if not cost:
        return most
    return min(most, int(work / cost))


def check_steps(duration: float, needed: float, allowed: float, counted: str = "steps") -> None:
    """Raises ``SetupError`` if a run needs more of what is ``counted`` than is allowed."""
    if needed > allowed:
        raise _too_much_work_error(duration, needed, allowed, counted)


def check_projected_steps(steps: int, reached: float, duration: float, allowed: int) -> None:
    """Raises ``SetupError`` if a run that is under way is heading for too many steps.

    It has taken ``steps`` up to the time ``reached``, and is assumed to go on at that rate.
    """
    trial_steps = max(TRIAL_SHARE * allowed, _FEWEST_STEPS_TO_JUDGE)
    if steps < trial_steps:
        return
    needed = steps * duration / reached if reached else math.inf
    # The point of the estimate is to refuse early. Once a run is well past its trial, it is stopped
    # only if it is heading for more than twice the limit.
    has_passed_trial = steps > 2 * trial_steps
    tolerated = 2 * allowed if has_passed_trial else allowed
    if needed > tolerated:
        raise _too_much_work_error(duration, needed, allowed, "steps")


def share_needed(steps: int, reached: float, duration: float, allowed: int) -> float:
    """Returns the share of its budget that a run will need, or raises ``SetupError``.

    Its trial took ``steps`` up to the time ``reached``.
    """
    needed = steps * duration / reached
    if steps >= _FEWEST_STEPS_TO_JUDGE:
        check_steps(duration, needed, allowed)
    return min(needed / allowed, 1)


def check_together(shares: Iterable[float]) -> None:
    """Raises ``SetupError`` if the runs of one figure would take too long together.

    ``shares`` has, for each run, the fraction of its own step limit that it needs.
    """
    for count, total in enumerate(accumulate(shares), 1):
        if total > FULL_RUNS:
            raise SetupError(
                "vary: these runs would take too long together. Allowed at this duration: the"
                f" first {count - 1}. Use fewer values or a shorter duration."
            )


def check_fixed_steps(duration: float, step: float, allowed: int = FIXED_STEPS) -> None:
    """Raises ``SetupError`` if the duration holds more than ``allowed`` steps of that length."""
    if duration / step > allowed:
        raise SetupError(
            f"step: {step:g}{TIME_UNIT} for a duration of {duration:g}{TIME_UNIT} would take too"
            f" long: it needs {roughly(round(duration / step), 9)} steps, and the limit is"
            f" {allowed}. Use a step of {roughly(1.05 * duration / allowed)}{TIME_UNIT} or more,"
            " or a shorter duration."
        )


def blow_up_error(step: float, time: float) -> SetupError:
    """Returns the error for a run whose fixed step makes it grow without bound by that time."""
    return SetupError(
        f"step: with a fixed step of {step:g}{TIME_UNIT} this run blows up after"
        f" {time:.3g}{TIME_UNIT}. Use a smaller step, a shorter duration or the integrator auto."
    )


def _too_much_work_error(
    duration: float, needed: float, allowed: float, counted: str
) -> SetupError:
    """Returns the error for a run over its budget, which suggests a duration that would fit."""
    fitting_duration = 0.9 * duration * allowed / needed
    if fitting_duration > 0:
        remedy = (
            f"Use a duration of {roughly(fitting_duration)}{TIME_UNIT} or less, or a slower setup."
        )
    else:
        remedy = "Use a slower setup."
    return SetupError(
        f"duration: {duration:g}{TIME_UNIT} of this motion would take too long: it needs about"
        f" {roughly(needed)} {counted}, and the limit is {allowed:.0f}. {remedy}"
    )
