"""Tells the author why a mechanism's motion cannot be followed any further."""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._arrays import Array, Indices
from sphinx_pendulum._numerics.initial_value_problem import Breakdown
from sphinx_pendulum._systems.mechanism.language.assembly import Assembly
from sphinx_pendulum._systems.mechanism.physics.array_law import ArrayLaw

_MAX_ROD_ERROR = 1e-9
"""Rods are jammed if a projection cannot bring the relative error of their lengths below this."""
_NEARLY_SINGULAR = 1e-4
"""A collapse of the step is blamed on the rods if their pose is this near to a singular one."""
_MOST_LINKS_NAMED = 4


def hold_rods(law: ArrayLaw, t: float, state: Array) -> None:
    """Puts a state back on its rods, in place, or raises ``Breakdown`` if they are jammed."""
    error = law.rods.project(*law.split(state))
    if not error < _MAX_ROD_ERROR:  # This also holds for an error that is not a number.
        raise Breakdown(_jam_message(law, state))


def diagnose(law: ArrayLaw, t: float, state: Array) -> str:
    """Returns the message that says why the adaptive step has collapsed at this state."""
    if law.rods.count:
        positions, _ = law.split(state)
        distance, _ = law.rods.nearest_singularity(positions)
        if distance < _NEARLY_SINGULAR:
            return f"after {t:.3g} s {_jam_message(law, state)}"
    with np.errstate(all="ignore"):
        magnitudes = np.nan_to_num(np.abs(law.accelerations(t, state)), nan=np.inf)
    point = int(magnitudes.max(axis=0).argmax())
    links = law.assembly.links
    attached = np.flatnonzero((links["a"] == point) | (links["b"] == point))
    subject = f"the mass {law.assembly.names[point]}"
    if len(attached):
        subject += f", on {_link_names(law.assembly, attached)},"
    return (
        f"after {t:.3g} s {subject} moves too abruptly to follow. Use masses that differ less, or"
        " softer links."
    )


def _jam_message(law: ArrayLaw, state: Array) -> str:
    """Returns the message that names the rods that are nearest to a singular pose."""
    positions, _ = law.split(state)
    _, jammed = law.rods.nearest_singularity(positions)
    names = _link_names(law.assembly, law.rods.indices[jammed])
    return (
        f"the rods {names} cannot keep their lengths: they jam or are pulled straight. Change the"
        " geometry, or replace a rod by a stiff spring."
    )


def _link_names(assembly: Assembly, links: Indices) -> str:
    """Returns the first few of these links as a list such as "a-b, b-c"."""
    ends = assembly.links[["a", "b"]][links].tolist()
    names = [f"{assembly.names[a]}-{assembly.names[b]}" for a, b in ends[:_MOST_LINKS_NAMED]]
    if len(ends) > _MOST_LINKS_NAMED:
        names.append("…")
    return ", ".join(names)
