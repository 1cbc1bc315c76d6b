"""Lets a run of any duration be sampled and played as one of everyday length is.

Defaults such as 100 rows for each second suit a run of a *usual* duration. Any other run is treated
as if it lasted ten seconds.
"""

from __future__ import annotations

SHORTEST_USUAL = 0.01
LONGEST_USUAL = 600
_NOMINAL_SECONDS = 10
"""A run of an unusual duration counts as this many seconds."""


def is_usual_duration(duration: float) -> bool:
    """Returns whether a duration, in the figure's unit of time, is of everyday length."""
    return SHORTEST_USUAL <= duration <= LONGEST_USUAL


def time_scale(duration: float) -> float:
    """Returns the time that stands for one second in such a run. It is 1 for a usual duration."""
    return 1.0 if is_usual_duration(duration) else duration / _NOMINAL_SECONDS


def nominal_seconds(duration: float) -> float:
    """Returns how many seconds a run counts as, for its samples and its playback."""
    return duration if is_usual_duration(duration) else _NOMINAL_SECONDS
