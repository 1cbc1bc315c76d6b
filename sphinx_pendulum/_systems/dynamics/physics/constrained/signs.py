"""Tells whether a law's ``sign`` sticks in a run.

A law whose signs never stick is integrated as it stands, which is many times faster.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._numerics.initial_value_problem import (
    InitialValueProblem,
    StepControl,
    UnknownScales,
)
from sphinx_pendulum._numerics.loops import adaptive_steps
from sphinx_pendulum._numerics.step_end import Sample
from sphinx_pendulum._systems.dynamics.physics.constrained.terms import LawTerms

if TYPE_CHECKING:
    from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics

_TOLERANCE = 1e-9
"""The tolerance of the trial run."""
_MARGIN = 1.001
"""A sign counts as sticking if this many times its limit would hold, since the trial is rough."""
_STILL = 1e-6
"""The trial may stall just short of a slip of 0, so this share of its peak counts as 0."""
_FEWEST_STEPS = 400
_STEPS_AT_A_TIME = 200


def ever_sticks(physics: Physics) -> bool:
    """Returns whether a slip reaches 0 while its sign can hold it there, in a trial run."""
    terms = LawTerms(physics)
    before = terms.at(0.0, np.array(physics.start)).speeds[:, None]
    peaks = np.abs(before)
    with np.errstate(all="ignore"):
        for times, states in _trial_run(physics):
            speeds = terms.at(times, states).speeds
            peaks = np.maximum(peaks, np.abs(speeds).max(axis=1, keepdims=True))
            previous = np.hstack([before, speeds[:, :-1]])
            before = speeds[:, -1:]
            is_still = (speeds * previous < 0) | (np.abs(speeds) <= _STILL * peaks)
            for column in np.flatnonzero(is_still.any(axis=0)):
                if _can_hold(terms, times[column], states[:, column], is_still[:, column]):
                    return True
    return False


def _trial_run(physics: Physics) -> Iterator[tuple[Array, Array]]:
    """Yields the times and states of a run with plain signs, a few at a time, until it fails."""
    program = physics.programs.motion
    problem = InitialValueProblem(
        start=physics.start,
        rates=program.on_arrays(physics.constants),
        float_rates=program.on_floats(physics.constants),
        unknown_scales=UnknownScales(partial(program.rounding_errors, physics.constants)),
        control=StepControl(
            longest_step=physics.duration / _FEWEST_STEPS,
            cost=program.cost,
            is_rough=True,
            diagnose=lambda *_: "",
        ),
    )
    run = adaptive_steps(problem, physics.duration, _TOLERANCE)
    # The start comes alone, since a body that sticks there may never get any further.
    count = 1
    while True:
        steps: list[Sample] = []
        # If the law fails for another reason, the run that is shown will say why.
        with suppress(SetupError):
            steps.extend(islice(run, count))
        if not steps:
            return
        yield np.array([time for time, _ in steps]), np.transpose([state for _, state in steps])
        count = _STEPS_AT_A_TIME


def _can_hold(law_terms: LawTerms, time: float, state: Array, is_still: Array) -> bool:
    """Returns whether the signs whose slips are at 0 could keep one of those slips there."""
    terms = law_terms.at(time, state)
    limits = np.asarray(terms.normals)[:, 0]
    directions = np.asarray(terms.directions)
    slipping = np.where(is_still, 0, -limits * np.sign(terms.speeds))
    try:
        mobilities = np.linalg.solve(law_terms.mass_matrix(terms), terms.jacobian.T).T
    except np.linalg.LinAlgError:
        return False
    unchecked = mobilities @ (terms.forcing + slipping @ directions) + terms.biases
    most = np.abs(mobilities @ directions.T) @ (limits * is_still)
    return bool((is_still & (np.abs(unchecked) < _MARGIN * most)).any())
