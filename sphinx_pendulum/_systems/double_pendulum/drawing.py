"""The picture of the double pendulum."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from sphinx_pendulum._drawing.marks import Arms, Arrow, Drawing, Mark, Trail, arm_labels
from sphinx_pendulum._model.arm import arms_mark
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._systems.double_pendulum.model import rod_forces
from sphinx_pendulum._systems.double_pendulum.options import Setup
from sphinx_pendulum._text.phrases import Phrase


def draw(result: Result[Setup], peers: Sequence[Result[Setup]]) -> Drawing:
    setup, view = result.setup, result.view
    arms = arms_mark(setup.arms, setup.shape, [*result.run.states[:2]])
    marks: list[Mark] = [arms]
    if view.trail and setup.fan == 1:
        marks.append(Trail(arms.joints()[-1], view.trail))
    if "angles" in view.show:
        marks += arm_labels(arms, ("₁", "₂"), beside_arrows="forces" in view.show)
    if "forces" in view.show:
        marks += (_joint_forces if setup.is_rigid else _forces)(result, arms)
    return Drawing(marks, arrow_length=(setup.l1 + setup.l2) / 4)


def _forces(result: Result[Setup], arms: Arms) -> list[Mark]:
    setup, (_, upper, lower) = result.setup, arms.joints()
    first, second = rod_forces(setup, result.run.states)
    arrows: list[Mark] = []
    for bob, mass, forces in (
        (upper, setup.m1, [(0, first), (1, -second)]),
        (lower, setup.m2, [(1, second)]),
    ):
        parts = [("tension", force.real, arms.angles[rod] + math.pi / 2) for rod, force in forces]
        if setup.has_friction:
            parts += [("friction", force.imag, arms.angles[rod]) for rod, force in forces]
        for kind, size, direction in (*parts, ("weight", mass * setup.g, -math.pi / 2)):
            arrows.append(Arrow(bob, size, direction, "N", kind, Phrase(f"force.{kind}")))
    return arrows


def _joint_forces(result: Result[Setup], arms: Arms) -> list[Mark]:
    """Each arm's weight, and what its joint exerts on it."""
    setup, arrows = result.setup, list[Mark]()
    for rod, force in enumerate(rod_forces(setup, result.run.states)):
        direction = np.unwrap(arms.angles[rod] + math.pi / 2 - np.angle(force))
        weight, centre = arms.masses[rod] * setup.g, arms.centres_of_mass()[rod]
        arrows += [
            Arrow(arms.joints()[rod], abs(force), direction, "N", "tension", Phrase("force.joint")),
            Arrow(centre, weight, -math.pi / 2, "N", "weight", Phrase("force.weight")),
        ]
    return arrows
