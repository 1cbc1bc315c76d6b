"""Refuses oversized runs early, by counting steps, so that every machine decides alike."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import accumulate

from sphinx_pendulum._errors import SetupError, roughly

ADAPTIVE_STEPS = 150_000
VECTOR_STEPS = 15_000
"""For a state that is an array, whose steps cost ten times as much."""
FIXED_STEPS = 200_000
SAMPLES = 600_000
SIMULATED_SECONDS = 1200
"""Over all runs of a figure."""
FULL_RUNS = 2
"""All runs of a figure may take the work of that many runs at the limit."""
TRIAL = 1 / 40
"""The share of a run, or of its budget, by which the rest is judged."""
WORK = 20e6
"""What the first run of a costly model may take, in about microseconds."""
_FEWEST_JUDGED = 32


def affordable(most: int, cost: float, work: float = WORK) -> int:
    """How many steps of that ``cost`` fit into ``work``, up to ``most``."""
    return min(most, int(work / cost)) if cost else most


def _too_much_work(duration: float, needed: float, allowed: float, what: str) -> SetupError:
    fits = 0.9 * duration * allowed / needed
    remedy = f"Use a duration of {roughly(fits)} s or less, or" if fits >= 0.01 else "Use"
    return SetupError(
        f"duration: {duration:g} s of this motion would take too long: it needs about"
        f" {roughly(needed)} {what}, and the limit is {allowed:.0f}. {remedy} a slower setup."
    )


def check_steps(duration: float, needed: float, allowed: float, what: str = "steps") -> None:
    if needed > allowed:
        raise _too_much_work(duration, needed, allowed, what)


def check_pace(steps: int, reached: float, duration: float, allowed: int) -> None:
    """Judges a run by its pace early on, so that a refusal never comes after a long wait."""
    needed = steps * duration / reached if reached else math.inf
    judged = max(TRIAL * allowed, _FEWEST_JUDGED)
    # A run that has passed its trial is stopped only if it is heading far over the limit.
    if steps >= judged and needed > (allowed if steps <= 2 * judged else 2 * allowed):
        raise _too_much_work(duration, needed, allowed, "steps")


def share_needed(steps: int, reached: float, duration: float, allowed: int) -> float:
    """The share of the budget that a run will need, if its trial took ``steps``."""
    needed = steps * duration / reached
    if steps >= _FEWEST_JUDGED and needed > allowed:
        raise _too_much_work(duration, needed, allowed, "steps")
    return min(needed / allowed, 1)


def check_together(shares: Iterable[float]) -> None:
    for count, total in enumerate(accumulate(shares), 1):
        if total > FULL_RUNS:
            raise SetupError(
                "vary: these runs would take too long together. Allowed at this duration: the"
                f" first {count - 1}. Use fewer values or a shorter duration."
            )


def check_fixed_steps(duration: float, step: float, allowed: int = FIXED_STEPS) -> None:
    if duration / step > allowed:
        raise SetupError(
            f"step: {step:g} s for a duration of {duration:g} s would take too long: it needs"
            f" {duration / step:.0f} steps, and the limit is {allowed}. Use a step of"
            f" {roughly(1.05 * duration / allowed)} s or more, or a shorter duration."
        )


def blown_up(step: float, time: float) -> SetupError:
    return SetupError(
        f"step: with a fixed step of {step:g} s this run blows up after {time:.3g} s. Use a"
        " smaller step, a shorter duration or the integrator auto."
    )
