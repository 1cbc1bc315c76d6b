"""The picture of a pendulum."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from sphinx_pendulum._drawing.marks import Arms, Arrow, Drawing, Guide, Mark, arm_labels
from sphinx_pendulum._model.arm import arms_mark
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._systems.pendulum.model import pivot_force, pivot_motion
from sphinx_pendulum._systems.pendulum.options import Setup
from sphinx_pendulum._text.phrases import Phrase


def draw(result: Result[Setup], peers: Sequence[Result[Setup]]) -> Drawing:
    setup, show = result.setup, result.view.show
    pivot = 1j * pivot_motion(setup, result.times) if setup.shake else 0j
    arms = arms_mark([setup.arm], setup.shape, [result["theta"]], pivot)
    rail = [Guide([(-1j * setup.shake, 1j * setup.shake)], "dashed")] if setup.shake else []
    marks: list[Mark] = [*rail, arms]
    if "angles" in show:
        marks += arm_labels(arms, ("",), beside_arrows="forces" in show)
    if "forces" in show:
        marks += _forces(result, arms)
    if "velocity" in show:
        marks.append(_velocity(result, arms))
    return Drawing(marks, arrow_length=0.4 * setup.l)


def _forces(result: Result[Setup], arms: Arms) -> list[Mark]:
    """A massless rod hands the pivot's force on to its bob."""
    setup, theta, (centre,) = result.setup, result["theta"], arms.centres_of_mass()
    along, across = pivot_force(setup, result.times, result.run.states)
    weight, inwards = setup.m * setup.g, theta + math.pi / 2
    at, name = (centre, "force.tension") if setup.arm.is_point else (arms.pivot, "force.joint")
    arrows: list[Mark] = [
        Arrow(centre, weight, -math.pi / 2, "N", "weight", Phrase("force.weight")),
        Arrow(centre, -weight * np.cos(theta), inwards, "N", "ghost", Phrase("force.components")),
        Arrow(centre, -weight * np.sin(theta), theta, "N", "ghost", Phrase("force.components")),
        Arrow(at, along, inwards, "N", "tension", Phrase(name)),
    ]
    if setup.damping or setup.drive or setup.inertia:
        arrows.append(Arrow(at, across, theta, "N", "friction", Phrase("force.across")))
    return arrows


def _velocity(result: Result[Setup], arms: Arms) -> Arrow:
    setup, (centre,) = result.setup, arms.centres_of_mass()
    size, direction = setup.com * result["omega"], result["theta"]
    if setup.shake:
        velocity = size * np.exp(1j * direction) + 1j * pivot_motion(setup, result.times, 1)
        size, direction = abs(velocity), np.unwrap(np.angle(velocity))
    return Arrow(centre, size, direction, "m/s", "velocity", Phrase("spring.arrow-v"))
