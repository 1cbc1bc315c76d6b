"""Finds a friction whose normal force is a multiplier that is not in newtons.

A multiplier is the force itself only if its constraint is the distance from the surface.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from sphinx_pendulum._dimensions.familiar import unit_text
from sphinx_pendulum._dimensions.inferred import LENGTH, Certainty
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._formulas.tree import Name, without_sign
from sphinx_pendulum._systems.dynamics.language.constraints import Constraint, Friction
from sphinx_pendulum._systems.dynamics.physics.dimensions import energy_dimension, law_names
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation

_SAME_FORCE = 1e-6
"""A multiplier is the force if the two differ by less than this share."""
_REMEDY = "Write its constraint as a distance, as in sqrt(x^2 + y^2) >= R, or convert it in normal."


def normal_warnings(values: Evaluation) -> Iterator[Problem]:
    """Yields a warning for each such friction. ``values`` are those along the run."""
    law = values.physics.law
    constraints = {constraint.name: constraint for constraint in law.statements_of(Constraint)}
    for friction in law.statements_of(Friction):
        used = law.used_by(friction.normal) & constraints.keys()
        if not used:
            continue
        normal = without_sign(friction.normal)
        is_lone = isinstance(normal, Name) and normal.name in constraints
        name = min(used)
        if unit := _wrong_unit(values, friction, name):
            yield friction.line.warning(f"{name} is in {unit}, so it is no normal force. {_REMEDY}")
        elif is_lone and (factor := _wrong_factor(values, constraints[name])):
            yield friction.line.warning(
                f"{name} is not the normal force, which is {factor:.4g} times as large. {_REMEDY}"
            )


def _wrong_unit(values: Evaluation, friction: Friction, name: str) -> str:
    """Returns the multiplier's unit if neither it nor the whole normal is a force, or else ""."""
    setup = values.physics.setup
    names = law_names(setup)
    energy = energy_dimension(setup, names)
    multiplier = names.of(Name(name))
    normal = names.rule.of(friction.normal)
    if not energy or not multiplier or not normal or multiplier.certainty < Certainty.LIKELY:
        return ""
    is_force = energy.dimension.times(LENGTH, -1) in (multiplier.dimension, normal.dimension)
    return "" if is_force else unit_text(multiplier.dimension)


def _wrong_factor(values: Evaluation, constraint: Constraint) -> float:
    """Returns the force on a part for a multiplier of 1, if that is known and is not 1, or else 0.

    It is known for a part whose x, y and z are coordinates as they stand, or constants.
    """
    law = values.physics.law
    acts = values.over_time(Name(constraint.name)) != 0
    jacobian = values.jacobian()[list(law.multipliers).index(constraint.name)][:, acts]
    gradient = dict(zip(law.coordinates, jacobian, strict=True))
    factors = []
    for part in law.of_kind("mass", "body"):
        moving = [tree for tree in part.trees["at"] if law.depends_on(tree)]
        names = [tree.name for tree in moving if isinstance(tree, Name) and tree.name in gradient]
        if law.depends_on(*moving).keys().isdisjoint(law.depends_on(constraint.gap)):
            continue
        # A guide takes up a part of the force on what it leads, so that one cannot be judged.
        if len(names) < max(len(moving), 2):
            return 0
        factors.append(np.linalg.norm([gradient[name] for name in names], axis=0))
    if not factors or any(np.allclose(each, 1, rtol=0, atol=_SAME_FORCE) for each in factors):
        return 0
    return float(factors[0][np.abs(factors[0] - 1).argmax()])
