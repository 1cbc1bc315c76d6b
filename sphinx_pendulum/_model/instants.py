"""The instants that a figure marks: those of its strobe, and the steps of its integrator.

They count from the figure's beginning, as the times of a scene do.
"""

from __future__ import annotations

import math
from typing import Any

from sphinx_pendulum._errors import TIME_UNIT, Problem, roughly
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.run_spec import RunSpec

MOST_STROBE_INTERVALS = 100
MOST_STEPS_SHOWN = 400


def strobe_times(result: Result[Any]) -> list[float]:
    """Returns the times at which the run leaves a copy behind. There are none after a stop."""
    return _multiples(result.view.strobe, result) if result.view.strobe else []


def step_times(result: Result[Any]) -> list[float]:
    """Returns the start and the end of each fixed step, if the figure is to show them."""
    if not _shows_steps(result.spec):
        return []
    step = result.spec.timing.step
    first = max(math.ceil(result.start / step - 1e-6) * step - result.start, 0)
    return _multiples(step, result, first)


def moving_time(result: Result[Any]) -> float:
    """Returns for how long the figure shows the run in motion."""
    return result.run.stop_time - result.start if result.run.stop_time else result.duration


def too_many_instants(spec: RunSpec, duration: float) -> list[Problem]:
    """Returns a problem for a strobe, and one for steps, that pass their limit in that time."""
    texts = []
    interval = spec.view.strobe
    if interval and _count(interval, duration) > MOST_STROBE_INTERVALS:
        texts.append(
            f"strobe: {interval:g}{TIME_UNIT} fits {_count(interval, duration)} times into"
            f" {duration:g}{TIME_UNIT}, and the limit is {MOST_STROBE_INTERVALS}. Use at least"
            f" {roughly(duration / MOST_STROBE_INTERVALS, 5)}{TIME_UNIT}, or a shorter duration."
        )
    if _shows_steps(spec) and _count(spec.timing.step, duration) > MOST_STEPS_SHOWN:
        texts.append(
            f"show: steps would draw {_count(spec.timing.step, duration)} steps, and the limit is"
            f" {MOST_STEPS_SHOWN}. Use a step of at least"
            f" {roughly(duration / MOST_STEPS_SHOWN, 5)}{TIME_UNIT}, or a shorter duration."
        )
    return [Problem(text) for text in texts]


def _shows_steps(spec: RunSpec) -> bool:
    return "steps" in spec.view.aids and spec.timing.integrator != "auto"


def _count(interval: float, duration: float) -> int:
    """Returns how many whole intervals fit into the duration, whatever the rounding."""
    return math.floor(duration / interval + 1e-6)


def _multiples(interval: float, result: Result[Any], first: float = 0) -> list[float]:
    """Returns the time ``first``, and one after each interval until the motion ends."""
    end = moving_time(result)
    count = _count(interval, end - first)
    return [min(first + number * interval, end) for number in range(count + 1)]
