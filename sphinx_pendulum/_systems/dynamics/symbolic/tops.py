"""Writes the turning of a symmetric body in the coordinates of its law.

With the unit vector n along its axis, its kinetic energy about its centre of mass is

    ½ I₁ n′² + ½ I₃ ω₃²,    where    ω₃ = ψ′ + φ′ cos θ,    cos θ = n_y,    tan φ = n_x / n_z
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import sympy

from sphinx_pendulum._systems.dynamics.symbolic.expressions import Expr, Expressions
from sphinx_pendulum._systems.dynamics.symbolic.records import Top
from sphinx_pendulum._systems.dynamics.symbolic.tidying import Tidier, TooLong


@dataclass(frozen=True)
class Turning:
    """The terms of a top's kinetic energy."""

    transverse_inertia: Expr
    direction: list[Expr]
    """The three components of n."""
    axial_inertia: Expr
    axial_rate: Expr
    """The angular velocity along the axis, ω₃."""


def turning_of(top: Top, expressions: Expressions, start: Mapping[str, float]) -> Turning:
    """Returns the terms of one top. The values at the ``start``, if any, tell the sign of √(l²)."""

    def tidied(expr: Expr) -> Expr:
        # This cancels the sin² θ in φ′, which would be 0/0 whenever the axis is upright.
        try:
            return sympy.factor_terms(Tidier(expressions, start).tidy(expr))
        except TooLong:
            return expr

    x, y, z = map(expressions.convert, top.axis)
    per_length = tidied(1 / sympy.sqrt(x**2 + y**2 + z**2))
    sweep = tidied(z * expressions.time_derivative(x) - x * expressions.time_derivative(z))
    precession = sweep / tidied(x**2 + z**2) if sweep != 0 else sweep
    spin_rate = expressions.time_derivative(expressions.convert(top.spin))
    return Turning(
        expressions.convert(top.transverse_inertia),
        [component * per_length for component in (x, y, z)],
        expressions.convert(top.axial_inertia),
        spin_rate + precession * y * per_length,
    )
