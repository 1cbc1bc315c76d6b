"""Writes what there is to say about the bodies with an axis in one run."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._drawing.marks.top import MOST_TURNS_SHOWN, is_blurred
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Summary
from sphinx_pendulum._systems.dynamics.free_bodies import balance
from sphinx_pendulum._systems.dynamics.labels import point_name
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics
from sphinx_pendulum._systems.dynamics.physics.tops import TopMotion
from sphinx_pendulum._text.numbers import quantity, value
from sphinx_pendulum._text.phrases import Phrase

_LEAST_LEAN = math.radians(0.5)
"""An axis that comes closer than this to the vertical has no clear rate of precession."""
_LEAST_NOD = math.radians(0.05)
_UNEXPLAINED_SHARE = 0.02
"""The arrows explain a top's turning if they leave less than this share of their torque open."""


def with_tops(summary: Summary, result: Result[Setup], physics: Physics) -> Summary:
    """Returns the summary with how the tops are drawn, and how a lone one precesses and nods."""
    values = physics.at(result.moving.times, result.moving.states)
    tops = [TopMotion(values, part) for part in physics.law.of_kind("body") if part.is_top]
    on_motion = [*summary.on_motion, *_on_markings(tops, result)]
    summary = replace(summary, on_motion=on_motion, warnings=[*summary.warnings, *_advice(tops)])
    if result.view.shows_forces:
        turned = [top for top in tops if _has_undrawn_torque(top, result)]
        notes = [Phrase("top.torque", name=point_name(top.part)) for top in turned]
        summary = replace(summary, brief=[*summary.brief, *notes])
    return _with_precession(summary, tops[0], result) if len(tops) == 1 else summary


def _on_markings(tops: list[TopMotion], result: Result[Setup]) -> Iterator[Phrase]:
    """Yields the sentences on the markings that show a spin."""
    spinning = [top for top in tops if top.axial_rate.any()]
    blurs = [is_blurred(top.axial_rate, result.speed) for top in spinning]
    if not all(blur.all() for blur in blurs):
        yield Phrase("top.markings")
    if any(blur.any() for blur in blurs):
        yield Phrase("top.blurred", turns=str(MOST_TURNS_SHOWN))


def _advice(tops: list[TopMotion]) -> Iterator[Problem]:
    """Yields advice on moments of inertia that no real body has."""
    for top in tops:
        across, along = (float(inertia[0]) for inertia in top.inertias)
        if across and along > 2.02 * across:
            yield top.part.line.advice(
                f"inertia: I3 is {along:.4g}, but no body has more than twice its I1, which is"
                f" {across:.4g}. The order is inertia=(I1, I3): across the axis, then along it."
            )


def _with_precession(summary: Summary, top: TopMotion, result: Result[Setup]) -> Summary:
    """Returns the summary with the range of the tilt, and the mean rate of the azimuth."""
    x, y, z = top.direction
    tilts = np.arctan2(np.hypot(x, z), y)
    azimuths = np.unwrap(np.arctan2(x, z))
    times = result.moving.times
    if np.sin(tilts).min() < _LEAST_LEAN or abs(azimuths[-1] - azimuths[0]) < _LEAST_LEAN:
        return summary
    # An axis that swings through the vertical between two samples does not go round it.
    if np.abs(np.diff(azimuths)).max() > math.pi / 2:
        return summary
    first, last = _ends_of_whole_nods(tilts)
    rate = float((azimuths[last] - azimuths[first]) / (times[last] - times[first]))
    unit = result.units.per_time("rad")
    least, most = (quantity(math.degrees(tilt), "°", 3) for tilt in (tilts.min(), tilts.max()))
    sentence = Phrase(
        "top.nods" if np.ptp(tilts) > _LEAST_NOD and least != most else "top.precesses",
        rate=quantity(abs(rate), unit, 3),
        least=least,
        most=most,
    )
    values = {"precession": value(rate, unit, 4), **summary.values}
    return replace(summary, brief=[*summary.brief, sentence], values=values)


def _ends_of_whole_nods(tilts: Array) -> tuple[int, int]:
    """Returns the first and the last sample at which the axis stands highest, or the run's ends.

    The rate of precession changes during a nod, so part of one would bias its mean.
    """
    inner = tilts[1:-1]
    highest = 1 + np.flatnonzero((inner < tilts[:-2]) & (inner <= tilts[2:]))
    if len(highest) < 2 or np.ptp(tilts) <= _LEAST_NOD:
        return 0, len(tilts) - 1
    return int(highest[0]), int(highest[-1])


def _has_undrawn_torque(top: TopMotion, result: Result[Setup]) -> bool:
    """Returns whether the drawn forces fail to give the change of a top's own angular momentum."""
    found = balance(result)
    if not found:
        return False
    point = found.kinematics.points[top.part.name]
    if point not in found.inertias:
        return False
    torques: Array = np.zeros_like(point.place)
    for load in found.loads_on(point):
        torques = torques + np.cross(load.at.T - point.place, load.vector.T)
    impulses = np.diff(result.moving.times)[:, None] * (torques[1:] + torques[:-1]) / 2
    momentum = top.angular_momentum.T
    unexplained = np.abs(np.diff(momentum, axis=0) - impulses).sum()
    allowed = _UNEXPLAINED_SHARE * np.abs(impulses).sum() + 1e-4 * np.abs(momentum).max()
    return bool(unexplained > allowed)
