"""What a solver hands to the driver: a run, and the means to check it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.run import Run


@dataclass(frozen=True, eq=False)
class FirstRun:
    """A run that has not yet been compared with a finer, more accurate one."""

    model: Model
    """The model, with the error scales (typical magnitudes) that were found for this run."""
    run: Run
    find_parting: Callable[[], float | None]
    """This makes the finer run, and returns the time at which the two diverge, or None if they
    agree throughout."""
    finer_states: Callable[[], Array] | None = None
    """For a run with the author's fixed step, this returns the finer run's states at its times."""
