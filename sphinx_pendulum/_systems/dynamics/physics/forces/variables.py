"""Makes the variables of the forces, such as ``bob.weight`` and ``top-bob.tension``."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial
from typing import TYPE_CHECKING

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._body.parts import LINK_KINDS
from sphinx_pendulum._errors import SetupError, listed
from sphinx_pendulum._model.variables import NEWTONS, Variable
from sphinx_pendulum._options.base_units import SI
from sphinx_pendulum._systems.dynamics.labels import point_name
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation, Physics
from sphinx_pendulum._text.phrases import Phrase, Words
from sphinx_pendulum._units.unit import Unit

if TYPE_CHECKING:
    from sphinx_pendulum._systems.dynamics.physics.forces.balance import Balance

_KINDS = ("weight", "normal", "friction", "reaction", "push", "drag")
_KINDS_OF_A_BODY = (*_KINDS, "normal2", "reaction2")
MOST_PARTS = 24
"""Forces are worked out for up to this many masses and bodies."""
MASSES_UNKNOWN = (
    "the law does not tell the masses of the parts. Give each mass its key m, which a Lagrangian"
    " must agree with, or state the law by the parts alone."
)


def why_no_forces(physics: Physics) -> str:
    """Returns why the forces of a law cannot be worked out, or "" if they can."""
    law = physics.law
    parts = law.of_kind("mass", "body")
    places = [tree for part in law.points.values() for tree in part.trees["at"]]
    if not parts:
        return "there is no mass or body for them to act on. Add one."
    if len(parts) > MOST_PARTS:
        return f"there are {len(parts)} masses and bodies, and the limit is {MOST_PARTS}."
    if set(physics.way.orders.values()) - {2} or law.has_rates(*places):
        return "they need equations of second order, and places that depend on no velocity."
    return ""


def force_unit(physics: Physics) -> Unit:
    """Returns the unit of a force, which has no name in a figure with units of its own."""
    return NEWTONS if physics.setup.units == SI else Unit("", "force")


def balance_of(values: Evaluation) -> Balance:
    """Returns the forces on the parts at the samples of an evaluation."""
    # Most figures ask for no force, and need not load this.
    from sphinx_pendulum._systems.dynamics.physics.forces.balance import Balance

    with np.errstate(all="ignore"):
        return Balance(values)


def force_variables(values: Evaluation) -> Iterator[Variable]:
    """Yields the variables of all forces that the parts may feel. Each is computed when read."""
    physics = values.physics
    if why_no_forces(physics):
        return
    balance = cache(partial(balance_of, values))
    unit = force_unit(physics)

    def variable(name: str, owner: Words, kind: str, parts: tuple[str, ...]) -> Variable:
        symbol = Phrase.joined(": ", owner, Phrase(f"force.of-{kind.removesuffix('2')}"))
        return Variable(
            name, symbol, unit, lambda: _amount(balance(), name, parts), is_column=False
        )

    law = physics.law
    for part in law.of_kind("mass", "body"):
        for kind in _KINDS_OF_A_BODY if part.kind == "body" else _KINDS:
            yield variable(f"{part.name}.{kind}", point_name(part), kind, (part.name,))
    for link in law.of_kind(*LINK_KINDS):
        for ends in (link.names, link.names[::-1]):
            owner = Phrase.joined("–", *(point_name(law.points[end]) for end in ends))
            yield variable(f"{'-'.join(ends)}.tension", owner, "tension", ends)


def _amount(balance: Balance, name: str, parts: tuple[str, ...]) -> Array:
    """Returns the values of a force's variable, or raises ``SetupError`` if they are not known."""
    if name in balance.amounts:
        amount = balance.amounts[name]
        return amount if np.abs(amount).max() > balance.noise else 0 * amount
    if not balance.inertias:
        raise SetupError(f"{name} is not known, since {MASSES_UNKNOWN}")
    loads = [load for load in balance.loads if load.on.name in parts]
    others = listed([load.name for load in loads] or ["none"])
    if set(parts) & set(balance.open_parts):
        raise SetupError(
            f"{name} is not known, since the motion gives only the sum of some forces on"
            f" {listed(sorted(set(parts) & set(balance.open_parts)))}. Known there: {others}."
        )
    if not loads:
        raise SetupError(f"{name} is not known, since it acts on nothing that moves.")
    if any(load.symbol for load in loads) and not name.endswith(".weight"):
        raise SetupError(f"{name} is not a force of its own here. Known there: {others}.")
    return np.zeros(balance.kinematics.count)
