"""Refuses oversized runs early, by counting steps, so that every machine decides alike."""

from __future__ import annotations

import math

from sphinx_pendulum._errors import SetupError

ADAPTIVE_STEPS = 150_000
VECTOR_STEPS = 15_000
"""For a state that is an array, whose steps cost ten times as much."""
FIXED_STEPS = 200_000
SAMPLES = 600_000
SIMULATED_SECONDS = 1200
"""Over all runs of a figure."""


def too_much_work(duration: float, needed: float, allowed: float, what: str) -> SetupError:
    fits = 0.9 * duration * allowed / needed
    remedy = f"Use a duration of {fits:.2g} s or less, or" if fits >= 0.01 else "Use"
    return SetupError(
        f"duration: {duration:g} s of this motion would take too long: it needs about"
        f" {needed:.2g} {what}, and the limit is {allowed:.0f}. {remedy} a slower setup."
    )


def check_pace(steps: int, reached: float, duration: float, allowed: int) -> None:
    """Judges a run by its pace early on, so that a refusal never comes after a long wait."""
    needed = steps * duration / reached if reached else math.inf
    if steps > 2 * allowed or (allowed / 20 <= steps <= allowed / 5 and needed > allowed):
        raise too_much_work(duration, needed, allowed, "steps")


def check_fixed_steps(duration: float, step: float, allowed: int = FIXED_STEPS) -> None:
    if duration / step > allowed:
        raise SetupError(
            f"step: {step:g} s for a duration of {duration:g} s would take too long: it needs"
            f" {duration / step:.0f} steps, and the limit is {allowed}. Use a step of"
            f" {1.05 * duration / allowed:.2g} s or more, or a shorter duration."
        )


def blown_up(step: float, time: float) -> SetupError:
    return SetupError(
        f"step: with a fixed step of {step:g} s this run blows up after {time:.3g} s. Use a"
        " smaller step, a shorter duration or the integrator auto."
    )
