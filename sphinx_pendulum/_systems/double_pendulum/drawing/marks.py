"""Angles and forces, drawn on the moving pendulum."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.layout import PIXEL_ERROR
from sphinx_pendulum._scene.parts import Key, angle_arc, arrow, follow, scale_key
from sphinx_pendulum._scene.shapes import Group, Lines, Shape, Style, Text
from sphinx_pendulum._scene.tracks import fit
from sphinx_pendulum._systems.double_pendulum.options import Setup
from sphinx_pendulum._systems.double_pendulum.physics.model import STATE, rod_forces
from sphinx_pendulum._systems.system import Case
from sphinx_pendulum._text.catalog import Chorus
from sphinx_pendulum._text.numbers import subscript

_LABEL_ERROR = 1.5


def bobs(case: Case[Setup]) -> tuple[Points, Points]:
    values = case.quantities
    return values["x1"] + 1j * values["y1"], values["x2"] + 1j * values["y2"]


def angles(
    case: Case[Setup], origin: complex, upper: Points, lower: Points, radii: Sequence[float]
) -> list[Shape]:
    times, shapes = case.run.times, []

    def label(at: Points, text: str, colour: str = "text") -> Group:
        return follow(times, at, [Text(5j, text, "middle", colour, halo=True)], _LABEL_ERROR)

    joints = [np.full(len(times), origin), upper, lower]
    directions = [np.diff(joints, axis=0)[rod] for rod in (0, 1)]
    lengths = [float(np.abs(direction[0])) for direction in directions]
    along1, along2 = (d / length for d, length in zip(directions, lengths, strict=True))
    for rod, along in enumerate((along1, along2)):
        index, colour, joint = subscript(rod + 1), case.colour(f"bob{rod + 1}"), joints[rod]
        angle, radius = case.quantities[f"theta{rod + 1}"], min(max(0.36 * lengths[rod], 16), 44)
        vertical = Lines([(0, 1j * (radius + 14))], Style("axis", dash=(3, 3)))
        shapes.append(
            follow(times, joint, [vertical, angle_arc(times, angle, radius, colour)], 0.6)
        )
        # +1 or −1 for the side of the rod that faces away from its arc, and smooth between.
        outside = -1j * along * np.tanh(12 * np.sin(angle))
        halfway = (along + 1j) / np.sqrt(np.abs(along + 1j) ** 2 + 0.02)
        narrow = np.exp(-((np.abs(along - 1j) / 0.55) ** 4))
        beside = -16 * narrow * outside
        shapes.append(label(joint + (radius + 14) * halfway + beside, f"θ{index}", colour))
        shapes.append(label(joint + 0.6 * directions[rod] + 14 * outside, f"L{index}"))
    away = along1 - along2 + 0.3j * along1
    shapes.append(label(upper + (radii[0] + 13) * away / np.hypot(np.abs(away), 0.05), "m₁"))
    shapes.append(
        label(lower + (radii[1] + 14) * along2 * np.exp(-0.9j * ("forces" in case.view.show)), "m₂")
    )
    return list(shapes)


def force_scale(cases: Sequence[Case[Setup]]) -> float:
    """Metres per newton. The weights stay readable, even if a brief jerk then leaves the view."""
    reach = max(case.setup.l1 + case.setup.l2 for case in cases)
    pull = max(np.abs(force).max() for case in cases for force in forces_of_rods(case))
    weight = max(case.setup.g * max(case.setup.m1, case.setup.m2) for case in cases)
    if not np.ptp(cases[0].quantities["theta1"]):
        return float(reach / (max(2.2 * pull, 4 * weight) or 1))  # A diagram must hold it all.
    return float(reach / (np.clip(1.1 * pull, 4 * weight, 5.5 * weight) or 1.1 * pull or 1))


def force_tips(case: Case[Setup], metres_per_newton: float) -> list[Points]:
    """Those of the weights."""
    setup, (upper, lower) = case.setup, bobs(case)
    fall = -1j * setup.g * metres_per_newton
    return [upper + setup.m1 * fall, lower + setup.m2 * fall]


def forces(
    case: Case[Setup], upper: Points, lower: Points, scale: float, zoom: float
) -> list[Shape]:
    """``scale`` is in units of the picture per newton."""
    setup, times, error = case.setup, case.run.times, 2 * PIXEL_ERROR / zoom
    first, second = (scale * force for force in forces_of_rods(case))

    def weight(mass: float) -> Group:
        return Group(
            [arrow(times, np.full(len(times), scale * mass * setup.g), "weight", error)], angle=90
        )

    def of_rod(rod: int, force: Points) -> Group:
        parts = [arrow(times, force.real, "tension", error)]
        if setup.damping:
            parts.append(Group([arrow(times, force.imag, "friction", error)], angle=90))
        return Group(parts, angle=fit(times, -90 - np.degrees(case.quantities[f"theta{rod}"]), 0.4))

    return [
        follow(times, upper, [of_rod(1, first), of_rod(2, -second), weight(setup.m1)], error),
        follow(times, lower, [of_rod(2, second), weight(setup.m2)], error),
    ]


def force_keys(cases: Sequence[Case[Setup]], scale: float, say: Chorus) -> list[Key]:
    kinds = ["weight", "tension"] + ["friction"] * any(case.setup.damping for case in cases)
    return [
        *(Key(Style(kind, width=3), say(f"force.{kind}")) for kind in kinds),
        scale_key(scale, "N"),
    ]


def forces_of_rods(case: Case[Setup]) -> tuple[Points, Points]:
    return rod_forces(case.setup, [case.quantities[name] for name in STATE])
