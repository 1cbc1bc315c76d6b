"""Finds what is impossible about the state in which a mechanism starts."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import Problem, SetupError
from sphinx_pendulum._systems.mechanism.language.assembly import Assembly
from sphinx_pendulum._systems.mechanism.physics.array_law import ArrayLaw
from sphinx_pendulum._systems.mechanism.physics.pairs import dot

_MOST_REPORTED = 5
"""No more problems of one kind are reported than this."""


def check_start(law: ArrayLaw) -> None:
    """Raises ``SetupError`` if masses overlap, or if the rods cannot allow the start."""
    problems = [*_overlapping_balls(law), *_masses_in_barriers(law)]
    if law.rods.count:
        start = law.start()
        problems += list(_stretched_rods(law, start)) or _rods_pulled_straight(law, start)
    if problems:
        raise SetupError(*problems)


def _problem_at(assembly: Assembly, point: int, text: str) -> Problem:
    """Returns a problem that is placed on the line that made the point."""
    return Problem(text, place=assembly.parts[assembly.points["part"][point]].line.place)


def _overlapping_balls(law: ArrayLaw) -> Iterator[Problem]:
    """Yields a problem for each two balls that start inside each other."""
    assembly = law.assembly
    pairs = law.contacts.pairs
    needed = law.contacts.touching_distance
    separations = pairs.differences(assembly.points["at"].T)
    distances = np.sqrt(dot(separations, separations))
    for pair in np.flatnonzero(distances < needed * (1 - 1e-9))[:_MOST_REPORTED]:
        a, b = sorted((pairs.a[pair], pairs.b[pair]))
        text = (
            f"the balls {assembly.names[a]} and {assembly.names[b]} overlap: they are"
            f" {distances[pair]:.6g} m apart and need {needed[pair]:.6g} m. Move one, or use a"
            " smaller radius."
        )
        yield _problem_at(assembly, b, text)


def _masses_in_barriers(law: ArrayLaw) -> Iterator[Problem]:
    """Yields a problem for each mass that starts in the floor or in a wall."""
    assembly = law.assembly
    contacts = law.contacts
    overlaps = contacts.barrier_overlaps(assembly.points["at"].T)
    for barrier, point in np.argwhere(overlaps > 1e-9 * contacts.smallest_radius)[:_MOST_REPORTED]:
        name = assembly.names[point]
        limit = contacts.sides[barrier, point] * contacts.limits[barrier, point] + 0.0  # Not −0.
        if barrier < len(assembly.walls):
            axis = "xy"[contacts.barrier_axes[barrier]]
            text = f"{name} starts in a wall. Move it to {axis} = {limit:.6g} m, or move the wall."
        else:
            text = f"{name} starts in the floor. Raise it to y = {limit:.6g} m, or lower the floor."
        yield _problem_at(assembly, point, text)


def _stretched_rods(law: ArrayLaw, start: Array) -> Iterator[Problem]:
    """Yields a problem for each rod whose length the author's velocities would change."""
    assembly = law.assembly
    names = assembly.names
    pairs = law.rods.pairs
    given = assembly.points["v"].T
    directions = pairs.differences(assembly.points["at"].T) / law.rods.length
    # The author may think of the anchors as at rest or as already shaking, and either will do.
    if_at_rest = dot(directions, pairs.differences(given))
    if_shaking = dot(directions, pairs.differences(given + law.shake * law.frequency))
    stretch_rates = min(if_at_rest, if_shaking, key=lambda rates: np.abs(rates).max())
    _, allowed = law.split(start)
    for rod in np.flatnonzero(np.abs(stretch_rates) > 1e-3 * np.abs(given).max())[:_MOST_REPORTED]:
        a = pairs.a[rod]
        b = pairs.b[rod]
        moving = b if given[:, b].any() else a
        # Adding zero turns −0 into 0.
        nearest = ", ".join(f"{value:.6g}" for value in np.round(allowed[:, moving], 9) + 0.0)
        text = (
            f"v of {names[moving]} would change the length of the rod {names[a]} {names[b]} at"
            f" {stretch_rates[rod]:.3g} m/s. Make it act across the rod; the nearest allowed is"
            f" v=({nearest})."
        )
        yield _problem_at(assembly, moving, text)


def _rods_pulled_straight(law: ArrayLaw, start: Array) -> list[Problem]:
    """Returns a problem if taut rods would move sideways, which takes an infinite tension."""
    rods = law.rods
    _, velocities = law.split(start)
    for motion in (velocities, law.accelerations(0, start)):
        turning = rods.pairs.differences(motion)
        squares = dot(turning, turning)
        # No tensions can meet the part of the constraints that lies along a self-stress.
        unmet = np.abs(squares @ rods.self_stresses)
        is_jammed = unmet > 1e-6 * (squares @ np.abs(rods.self_stresses)) + 1e-18
        if is_jammed.any():
            most_stressed = np.abs(rods.self_stresses[:, is_jammed.argmax()]).argmax()
            part = law.assembly.links["part"][rods.indices[most_stressed]]
            text = (
                "these rods are pulled straight, so their tension would be infinite. Let them sag"
                " (for a chain: harmonic=1 amplitude=-0.3), brace them, or use springs."
            )
            return [Problem(text, place=law.assembly.parts[part].line.place)]
    return []
