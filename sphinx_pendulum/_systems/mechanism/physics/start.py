"""Finds what is impossible about the state in which a mechanism starts."""

from __future__ import annotations

import numpy as np

from sphinx_pendulum._errors import SetupError, located
from sphinx_pendulum._systems.mechanism.physics.dynamics import Dynamics
from sphinx_pendulum._systems.mechanism.physics.pairs import dot


def check_start(dynamics: Dynamics) -> None:
    if problems := [*_overlaps(dynamics), *_rod_problems(dynamics)]:
        raise SetupError(*problems)


def _overlaps(dynamics: Dynamics) -> list[str]:
    assembly, contacts = dynamics.assembly, dynamics.contacts
    positions, names, found = assembly.points["at"].T, assembly.names, []
    apart = contacts.pairs.across(positions)
    distance = np.sqrt(dot(apart, apart))
    for pair in np.flatnonzero(distance < contacts.reach * (1 - 1e-9))[:5]:
        a, b = sorted((contacts.pairs.a[pair], contacts.pairs.b[pair]))
        text = (
            f"the balls {names[a]} and {names[b]} overlap: they are {distance[pair]:.6g} m apart"
            f" and need {contacts.reach[pair]:.6g} m. Move one, or use a smaller radius."
        )
        found.append((b, text))
    inside = contacts.barrier_overlaps(positions) > 1e-9 * contacts.smallest
    for barrier, point in np.argwhere(inside)[:5]:
        place = contacts.sides[barrier, point] * contacts.limits[barrier, point]
        text = f"starts in the floor. Raise it to y = {place:.6g} m, or lower the floor."
        if barrier < len(assembly.walls):
            axis = "xy"[contacts.axes[barrier]]
            text = f"starts in a wall. Move it to {axis} = {place:.6g} m, or move the wall."
        found.append((point, f"{names[point]} {text}"))
    return [
        located(assembly.parts[assembly.points["part"][point]].place, text) for point, text in found
    ]


def _rod_problems(dynamics: Dynamics) -> list[str]:
    assembly, rods = dynamics.assembly, dynamics.rods
    if not rods.count:
        return []
    links, given = assembly.links[rods.indices], assembly.points["v"].T
    along = rods.pairs.across(assembly.points["at"].T) / rods.length
    # Either reading will do: with the anchors at rest, or already shaking.
    readings = (given, given + dynamics.shake * dynamics.frequency)
    stretching = min(
        (dot(along, rods.pairs.across(v)) for v in readings), key=lambda s: np.abs(s).max()
    )
    start = dynamics.start()
    velocities = dynamics.split(start)[1]
    problems: list[str] = []
    for rod in np.flatnonzero(np.abs(stretching) > 1e-3 * np.abs(given).max())[:5]:
        a, b = links["a"][rod], links["b"][rod]
        mover = b if given[:, b].any() else a
        allowed = ", ".join(
            f"{component:.6g}" for component in np.round(velocities[:, mover], 9) + 0.0
        )
        text = (
            f"v of {assembly.names[mover]} would change the length of the rod {assembly.names[a]}"
            f" {assembly.names[b]} at {stretching[rod]:.3g} m/s. Make it act across the rod; the"
            f" nearest allowed is v=({allowed})."
        )
        problems.append(located(assembly.parts[assembly.points["part"][mover]].place, text))
    for motion in (velocities, dynamics.accelerate(0, start)[0]):
        # Rods pulled straight can start to move sideways, but only with an infinite tension.
        swing = rods.pairs.across(motion)
        demand = np.abs(dot(swing, swing) @ rods.self_stresses)
        jammed = demand > 1e-6 * (dot(swing, swing) @ np.abs(rods.self_stresses)) + 1e-18
        if jammed.any() and not problems:
            rod = np.abs(rods.self_stresses[:, jammed.argmax()]).argmax()
            text = (
                "these rods are pulled straight, so their tension would be infinite. Let them sag"
                " (for a chain: harmonic=1 amplitude=-0.3), brace them, or use springs."
            )
            problems.append(located(assembly.parts[links["part"][rod]].place, text))
    return problems
