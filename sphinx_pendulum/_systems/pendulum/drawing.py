"""Draws the single pendulum, with its symbols, its forces and its velocity."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sphinx_pendulum._drawing.arrow_kinds import ACROSS, JOINT, TENSION, VELOCITY, WEIGHT, ArrowKind
from sphinx_pendulum._drawing.arrow_symbols import weight_components, weight_symbol
from sphinx_pendulum._drawing.drawing import Drawing
from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.marks.arms import Arms
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.marks.guide import Guide
from sphinx_pendulum._drawing.place import ORIGIN, Place
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.style_and_range import look_of
from sphinx_pendulum._systems.pendulum.model import pivot_force, pivot_motion
from sphinx_pendulum._systems.pendulum.options import Setup


def draw(result: Result[Setup], peers: Sequence[Result[Setup]]) -> Drawing:
    """Returns the picture of one run. It does not depend on the figure's other runs."""
    setup = result.setup
    show = result.view.show
    marks: list[Mark] = []
    pivot = ORIGIN
    if setup.shake:
        pivot = Place.in_plane(1j * pivot_motion(setup, result.times))
        rail = (Place.in_plane(-1j * setup.shake), Place.in_plane(1j * setup.shake))
        marks.append(Guide([rail], "dashed"))
    arms = Arms([setup.arm], [result["theta"]], pivot, are_bars=setup.shape == "bar")
    marks += [arms, *arms.parts()]
    if "angles" in show:
        marks += arms.symbols([""], avoid_arrows="forces" in show)
    elif result.view.style:
        marks += arms.blank_labels()
    if "forces" in show:
        marks += _forces(result, arms)
    if "velocity" in show:
        marks.append(_velocity(result, arms))
    return Drawing(marks, particles=arms.particles())


def pivot_force_kinds(setup: Setup) -> list[ArrowKind]:
    """Returns the kinds of arrow that show the pivot's force: as a whole, or by its components."""
    if not setup.arm.is_point:
        return [JOINT]
    return [TENSION, ACROSS] if setup.damping or setup.drive else [TENSION]


def _forces(result: Result[Setup], arms: Arms) -> list[Arrow]:
    """Returns the weight with its two components, and the pivot's force."""
    setup = result.setup
    theta = result["theta"]
    (centre,) = arms.centres_of_mass()
    symbol = weight_symbol(look_of(["m", "bob"], result.view.style).label, "")
    angle = look_of(["theta"], result.view.style).label or r"$\theta$"
    weight = replace(
        WEIGHT.arrow(centre, setup.m * setup.g, -math.pi / 2),
        components=theta - math.pi / 2,
        symbol=symbol,
        component_symbols=weight_components(symbol, angle),
        component_colour="weight-component",
    )

    along, across = pivot_force(setup, result.times, result.run.states)
    kinds = pivot_force_kinds(setup)
    if JOINT in kinds:
        force = (across + 1j * along) * np.exp(1j * theta)
        vector = np.array([force.real, force.imag, np.zeros_like(theta)])
        return [weight, JOINT.of_vector(arms.pivot, vector)]
    # A massless rod hands the pivot's force on to its bob.
    arrows = [weight, TENSION.arrow(centre, along, theta + math.pi / 2)]
    if ACROSS in kinds:
        arrows.append(ACROSS.arrow(centre, across, theta))
    return arrows


def _velocity(result: Result[Setup], arms: Arms) -> Arrow:
    """Returns the velocity of the centre of mass, with that of a shaken pivot included."""
    setup = result.setup
    (centre,) = arms.centres_of_mass()
    size = setup.com * result["omega"]
    direction = result["theta"]
    if setup.shake:
        velocity = size * np.exp(1j * direction) + 1j * pivot_motion(setup, result.times, 1)
        vector = np.array([velocity.real, velocity.imag, np.zeros_like(size)])
        return VELOCITY.of_vector(centre, vector)
    return VELOCITY.arrow(centre, size, direction)
