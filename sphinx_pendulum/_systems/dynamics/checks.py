"""Finds options that do not suit a law, and parts that do not suit its motion."""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.result import Result, RunSpec
from sphinx_pendulum._systems.dynamics.drawing import places_of, trailed
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.diagnosis import when
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics

_RIGID_WITHIN = 1e-3
"""Relative to a rod's length."""


def check(spec: RunSpec) -> None:
    law, view, variables, problems = spec.setup.law, spec.view, spec.starting_variables, []
    plots = {plot.name for plot in view.plots}
    if "phase" in plots and not law.coordinates:
        problems.append("plots: phase needs a coordinate. Name a variable, such as y vs x.")
    if "energy" in plots and "total" not in variables:
        problems.append("plots: energy needs a Lagrangian, parts, or a line energy = … Add one.")
    if "energy" in view.show and not {"kinetic", "potential", "total"} <= {*variables}:
        problems.append("show: energy needs a Lagrangian, or a law from parts. Use plots instead.")
    if not law.parts:
        idle = {"show": view.show, "view": view.view_, "camera": view.camera}
        problems += [
            f"{name} has no effect without parts. Add a mass, or remove it."
            for name in idle
            if idle[name]
        ]
        if not view.plots:
            problems.append("plots: with no parts and no plots there is nothing to show. Add one.")
    trailed(law, view.trail)
    if problems:
        raise SetupError(*problems)


def check_rods(result: Result[Setup], physics: Physics) -> None:
    """Raises ``SetupError`` if a rod changes its length, unless a fixed step may be the cause."""
    for rod in result.setup.law.of_kind("rod") if result.spec.timing.integrator == "auto" else ():
        first, second = (places_of(result, name) for name in rod.names)
        lengths = np.linalg.norm(second - first, axis=0)
        if np.ptp(lengths) > _RIGID_WITHIN * lengths.max():
            worst = np.abs(lengths - lengths[0]).argmax()
            raise rod.line.mistake(
                f"the rod's length changes from {lengths[0]:.4g} to {lengths[worst]:.4g}"
                f" {when(physics, result.times[worst])}. A rod is only drawn: check where its ends"
                " are, or use a string or a spring."
            )
