"""Finds options that do not suit a law, and parts that do not suit its motion."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from sphinx_pendulum._annotation.reading import check_annotation
from sphinx_pendulum._errors import Problem, SetupError, collect_errors
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._systems.dynamics.drawing.bodies import places_of, trailed
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.diagnosis import at_time
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics

_RIGID_WITHIN = 1e-3
"""The share of its length by which a rod may change."""


def check(spec: RunSpec) -> None:
    """Raises ``SetupError`` if the options ask to show something that the law does not have."""
    problems = [Problem(text) for text in (*_missing_variables(spec), *_missing_parts(spec))]
    with collect_errors(problems):
        # This raises if the option trail names an unknown point.
        trailed(spec.setup.law, spec.view.trail)
    with collect_errors(problems):
        check_annotation(spec)
    if problems:
        raise SetupError(*problems)


def _missing_variables(spec: RunSpec) -> Iterator[str]:
    """Yields a message for each plot or bar whose variables the law does not give."""
    variables = set(spec.starting_variables)
    plots = {plot.name for plot in spec.view.plots}
    if "phase" in plots and not spec.setup.law.coordinates:
        yield "plots: phase needs a coordinate. Name a variable, such as y vs x."
    if spec.setup.law.momenta and ("forces" in spec.view.show or spec.view.free_body):
        yield (
            "show: a Hamiltonian does not say which mass each part has, so the forces are not"
            " known. Give a Lagrangian, or draw them with arrow."
        )
    if "energy" in plots and "total" not in variables:
        yield "plots: energy needs a Lagrangian, parts, or a line energy = … Add one."
    if "energy" in spec.view.show and not {"kinetic", "potential", "total"} <= variables:
        yield "show: energy needs a Lagrangian, or a law from parts. Use plots instead."


def _missing_parts(spec: RunSpec) -> Iterator[str]:
    """Yields a message for each option that needs a picture, if the law has no parts to draw."""
    if spec.setup.law.has_picture:
        return
    view = spec.view
    options = {"show": view.show, "view": view.view_, "camera": view.camera}
    for name, given in (options | {"free-body": view.free_body}).items():
        if given:
            yield f"{name} has no effect without parts. Add a mass, or remove it."
    if not view.plots:
        yield "plots: with no parts and no plots there is nothing to show. Add one."


def check_rods(result: Result[Setup], physics: Physics) -> None:
    """Raises ``SetupError`` if a rod changes its length, unless a fixed step may be the cause."""
    if result.spec.timing.integrator != "auto":
        return
    for rod in physics.law.of_kind("rod"):
        first, second = (places_of(result, name) for name in rod.names)
        lengths = np.linalg.norm(second - first, axis=0)
        if np.ptp(lengths) > _RIGID_WITHIN * lengths.max():
            worst = np.abs(lengths - lengths[0]).argmax()
            raise rod.line.mistake(
                f"the rod's length changes from {lengths[0]:.4g} to {lengths[worst]:.4g}"
                f" {at_time(physics, result.times[worst])}. A rod is only drawn: check where its"
                " ends are, or use a string or a spring."
            )
