"""Angles and forces, drawn on the moving pendulum."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.layout import FOOTER, PANEL, PIXEL_ERROR, room_ahead
from sphinx_pendulum._scene.parts import Key, angle_arc, arrow, follow, scale_key
from sphinx_pendulum._scene.shapes import Group, Lines, Shape, Style, Text
from sphinx_pendulum._scene.tracks import Array, fit
from sphinx_pendulum._systems.double_pendulum.options import Setup
from sphinx_pendulum._systems.double_pendulum.physics.model import STATE, rod_forces
from sphinx_pendulum._systems.system import Case
from sphinx_pendulum._text.catalog import Chorus
from sphinx_pendulum._text.numbers import subscript

CORNER = complex(PANEL, PANEL - FOOTER)
"""The far corner of the picture."""
_ARC_SHARE = 0.36
"""The radius of an arc, relative to its rod."""
_LABEL_ERROR = 1.5
_ARROW_MARGIN = 6


def bobs(case: Case[Setup]) -> tuple[Points, Points]:
    values = case.quantities
    return values["x1"] + 1j * values["y1"], values["x2"] + 1j * values["y2"]


def arc_extremes(case: Case[Setup]) -> list[Points]:
    """The lowest and the outermost points of the arcs, in metres."""
    points = []
    for rod, joint, length in ((1, 0, case.setup.l1), (2, bobs(case)[0], case.setup.l2)):
        angle = case.quantities[f"theta{rod}"]
        sideways = np.where(np.cos(angle) < 0, np.sign(np.sin(angle)), np.sin(angle))
        points.append(joint + _ARC_SHARE * length * (sideways - 1j))
    return points


def angles(
    case: Case[Setup], origin: complex, upper: Points, lower: Points, radii: Sequence[float]
) -> list[Shape]:
    times, shapes = case.run.times, []

    def label(at: Points, text: str, colour: str = "text") -> Group:
        inside = at.real.clip(12, CORNER.real - 12) + 1j * at.imag.clip(10, CORNER.imag - 10)
        return follow(times, inside, [Text(5j, text, "middle", colour, halo=True)], _LABEL_ERROR)

    joints = [np.full(len(times), origin), upper, lower]
    directions = [np.diff(joints, axis=0)[rod] for rod in (0, 1)]
    lengths = [float(np.abs(direction[0])) for direction in directions]
    along1, along2 = (d / length for d, length in zip(directions, lengths, strict=True))
    for rod, along in enumerate((along1, along2)):
        index, colour, joint = subscript(rod + 1), case.colour(f"bob{rod + 1}"), joints[rod]
        angle = case.quantities[f"theta{rod + 1}"]
        radius = min(max(_ARC_SHARE * lengths[rod], 16), 44)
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
    # It changes sides only for a sharp bend, which a small swing never has.
    bend = np.angle(along2 / along1)
    away = 1j * along1 * np.exp(0.5j * bend) * np.tanh(25 * (0.9 - bend))
    shapes.append(label(upper + (radii[0] + 14) * away, "m₁"))
    shapes.append(
        label(lower + (radii[1] + 14) * along2 * np.exp(-0.9j * ("forces" in case.view.show)), "m₂")
    )
    return list(shapes)


def force_scale(cases: Sequence[Case[Setup]]) -> float:
    """Metres per newton. The weights stay readable, even if a brief jerk is then cut short."""
    reach = max(case.setup.l1 + case.setup.l2 for case in cases)
    pull = max(np.abs(force).max() for case in cases for force in forces_of_rods(case))
    weight = max(case.setup.g * max(case.setup.m1, case.setup.m2) for case in cases)
    if not np.ptp(cases[0].quantities["theta1"]):
        # A diagram must hold it all, and the two arrows on the lower rod must not meet.
        apart = 2.5 * np.abs(forces_of_rods(cases[0])[1]).max() * reach / cases[0].setup.l2
        return float(reach / (max(2.2 * pull, 4 * weight, min(apart, 8 * weight)) or 1))
    return float(reach / (np.clip(1.1 * pull, 4 * weight, 5.5 * weight) or 1.1 * pull or 1))


def force_tips(case: Case[Setup], metres_per_newton: float) -> list[Points]:
    """Those that the picture makes room for: the weights', and the upper rod's up to a limit."""
    setup, (upper, lower) = case.setup, bobs(case)
    fall = -1j * setup.g * metres_per_newton
    pull = (metres_per_newton * forces_of_rods(case)[0].real).clip(0, 2 * setup.l1)
    return [upper + setup.m1 * fall, lower + setup.m2 * fall, upper * (1 - pull / setup.l1)]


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

    def of_rod(rod: int, force: Points, bob: Points) -> Group:
        angle = -90 - np.degrees(case.quantities[f"theta{rod}"])

        def part(lengths: Array, colour: str, turn: float) -> Group:
            heading = np.exp(1j * np.radians(angle + turn)) * np.where(lengths < 0, -1, 1)
            room = room_ahead(bob, heading, CORNER, _ARROW_MARGIN)
            return Group([arrow(times, lengths, colour, error, room)], angle=turn)

        friction = [part(force.imag, "friction", 90)] if setup.damping else []
        return Group([part(force.real, "tension", 0), *friction], angle=fit(times, angle, 0.4))

    on_upper = [of_rod(1, first, upper), of_rod(2, -second, upper), weight(setup.m1)]
    return [
        follow(times, upper, on_upper, error),
        follow(times, lower, [of_rod(2, second, lower), weight(setup.m2)], error),
    ]


def force_keys(cases: Sequence[Case[Setup]], scale: float, say: Chorus) -> list[Key]:
    kinds = ["weight", "tension"] + ["friction"] * any(case.setup.damping for case in cases)
    return [
        *(Key(Style(kind, width=3), say(f"force.{kind}")) for kind in kinds),
        scale_key(scale, "N"),
    ]


def forces_of_rods(case: Case[Setup]) -> tuple[Points, Points]:
    return rod_forces(case.setup, [case.quantities[name] for name in STATE])
