"""Turns the multipliers of ``constraint`` and ``friction`` into forces on parts."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._formulas.names import math_symbol
from sphinx_pendulum._formulas.tree import Name
from sphinx_pendulum._model.forces import ForceKind
from sphinx_pendulum._systems.dynamics.language.constraints import (
    Constraint,
    Friction,
    Multiplier,
    multipliers_of,
)
from sphinx_pendulum._systems.dynamics.physics.forces import applied
from sphinx_pendulum._systems.dynamics.physics.forces.kinematics import Kinematics, agree, sizes
from sphinx_pendulum._systems.dynamics.physics.forces.loads import Load, UnitLoad


def multiplier_loads(kinematics: Kinematics) -> Iterator[Load]:
    """Yields the force of each multiplier on each part that it plainly acts on."""
    values = kinematics.values
    for number, statement in enumerate(multipliers_of(kinematics.law)):
        amount = values.over_time(Name(statement.name))
        symbol = math_symbol(statement.name)
        is_shared = values.history.is_shared[number]
        for share in _shares(kinematics, statement, values.jacobian()[number].T):
            yield share.load(
                statement.name, _kind(statement), amount, symbol=symbol, is_shared=is_shared
            )


def _kind(statement: Multiplier) -> ForceKind:
    if isinstance(statement, Friction):
        return "friction"
    if isinstance(statement, Constraint) and statement.is_one_sided:
        return "normal"
    return "reaction"


def _shares(kinematics: Kinematics, statement: Multiplier, row: Array) -> list[UnitLoad]:
    """Returns what one unit of the multiplier does to the parts, or nothing if that is unclear."""
    primes = int(kinematics.law.has_rates(statement.relation))
    at = kinematics.vector(statement.at) if statement.at else None
    found = applied.shares_by_places(kinematics, statement.relation, primes)
    if found and statement.on in ("", *(share.on.name for share in found)):
        return [
            _placed(share, at) if _is_meant(share, statement, found) else share for share in found
        ]
    touched = applied.coordinates_in(kinematics, statement.relation, primes)
    found = applied.shares(kinematics, row, touched, statement.on, at)
    # A guide hides the part of a force that lies across it. Nothing is hidden if the force along it
    # is the whole multiplier, or if the constraint is on the coordinate itself.
    is_plain = (
        isinstance(statement, Friction)
        or agree(row, np.broadcast_to(row[:1], row.shape))
        or all(
            applied.is_free(kinematics, share.on) or agree(sizes(share.force), np.ones(len(row)))
            for share in found
        )
    )
    return found if is_plain else []


def _is_meant(share: UnitLoad, statement: Multiplier, found: list[UnitLoad]) -> bool:
    """Returns whether the statement's key ``at`` is about that share's part."""
    return share.on.name == (statement.on or found[0].on.name)


def _placed(share: UnitLoad, at: Array | None) -> UnitLoad:
    """Returns the share with its force at that place, and a couple for any torque that is left."""
    if at is None:
        return share
    moved = UnitLoad(share.on, share.force, at)
    return moved._replace(couple=(share.wrench - moved.wrench)[:, 3])
