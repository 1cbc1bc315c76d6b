"""Adds up the angular momentum of a mechanism about its first anchor, or else about the origin."""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.angular_momentum import AngularMomentum, about_point, total_of
from sphinx_pendulum._model.variables import Variables
from sphinx_pendulum._systems.mechanism.labels import point_label
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._text.phrases import Words


def of_mechanism(setup: Setup, variables: Variables) -> AngularMomentum:
    """Returns the total of all masses, blocks and wheels."""
    zeros = np.zeros_like(variables["t"].values)

    def vector(name: str, rate: str) -> Array:
        names = (f"{name}.{rate}{axis}" for axis in "xyz")
        return np.array([variables[each].values if each in variables else zeros for each in names])

    anchors: dict[str, Words]
    spins = []
    if setup.is_planar:
        # Most mechanisms are of the other kind, and start sooner without this import.
        from sphinx_pendulum._systems.mechanism.planar.labels import part_label

        layout = setup.layout
        bodies = layout.bodies.items()
        masses = {name: body.mass for name, body in bodies}
        anchors = {name: part_label(layout, name) for name, body in bodies if body.kind == "anchor"}
        for name, body in bodies:
            if body.inertia:
                spins.append(np.outer([0, 0, body.inertia], variables[f"{name}.omega"].values))
    else:
        assembly = setup.assembly
        masses = dict(zip(assembly.names, assembly.points["m"].tolist(), strict=True))
        in_order = np.argsort(assembly.points["part"], kind="stable").tolist()
        fixed = [point for point in in_order if not assembly.points["m"][point]]
        anchors = {assembly.names[point]: point_label(assembly, point) for point in fixed[:1]}

    anchor = next(iter(anchors), "")
    centre = vector(anchor, "")
    drift = vector(anchor, "v")
    terms = (
        (mass, vector(name, "") - centre, vector(name, "v") - drift)
        for name, mass in masses.items()
        if mass
    )
    total = total_of(terms, spins, len(zeros))
    return AngularMomentum(total, centre, about_point(anchors.get(anchor)))
