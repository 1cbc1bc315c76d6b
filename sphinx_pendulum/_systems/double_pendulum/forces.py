"""Draws the forces on the double pendulum as arrows."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from sphinx_pendulum._drawing.arrow_kinds import FRICTION, JOINT, TENSION, WEIGHT, ArrowKind
from sphinx_pendulum._drawing.marks.arms import Arms
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._systems.double_pendulum.model import rod_forces
from sphinx_pendulum._systems.double_pendulum.options import Setup

_DOWN = -math.pi / 2
"""The direction of a weight's arrow."""


def force_arrows(result: Result[Setup], arms: Arms) -> list[Arrow]:
    """Returns an arrow for each force on the two masses or rigid arms."""
    if result.setup.is_rigid:
        return _forces_on_arms(result, arms)
    return _forces_on_bobs(result, arms)


def force_kinds(setup: Setup) -> list[ArrowKind]:
    """Returns the kinds of arrow that show the forces."""
    if setup.is_rigid:
        return [WEIGHT, JOINT]
    return [WEIGHT, TENSION, FRICTION] if setup.has_friction else [WEIGHT, TENSION]


def _forces_on_bobs(result: Result[Setup], arms: Arms) -> list[Arrow]:
    """Returns what each rod exerts on the point masses at its ends, and their weights."""
    setup = result.setup
    _, *bobs = arms.joints()
    # The real part of each is along its rod, and the imaginary part across it.
    forces = rod_forces(setup, result.run.states)
    arrows = []
    for bob, rod, sign in ((0, 0, 1), (0, 1, -1), (1, 1, 1)):
        force = sign * forces[rod]
        angle = arms.angles[rod]
        index = str(rod + 1)
        inwards = angle + math.pi / 2
        arrows.append(TENSION.arrow(bobs[bob], force.real, inwards, index, [f"tension{index}"]))
        if setup.has_friction:
            arrows.append(FRICTION.arrow(bobs[bob], force.imag, angle, index, [f"friction{index}"]))
    # Arrows that follow each other at one place share its keyframes.
    return sorted([*arrows, *_weights(setup, bobs)], key=lambda arrow: bobs.index(arrow.at))


def _forces_on_arms(result: Result[Setup], arms: Arms) -> list[Arrow]:
    """Returns the weight of each rigid arm, and what its joint exerts on it."""
    joints = arms.joints()
    arrows = _weights(result.setup, arms.centres_of_mass())
    for arm, force in enumerate(rod_forces(result.setup, result.run.states)):
        direction = np.unwrap(arms.angles[arm] + math.pi / 2 - np.angle(force))
        index = str(arm + 1)
        arrows.append(
            JOINT.arrow(joints[arm], abs(force), direction, index, [f"joint_force{index}"])
        )
    return arrows


def _weights(setup: Setup, centres: Sequence[Place]) -> list[Arrow]:
    """Returns the weight of each arm, at its centre of mass."""
    return [
        WEIGHT.arrow(centre, arm.mass * setup.g, _DOWN, index, [f"weight{index}"])
        for index, arm, centre in zip("12", setup.arms, centres, strict=True)
    ]
