"""The picture of the double pendulum."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.layout import PANEL, PIXEL_ERROR, Frame, frame_around
from sphinx_pendulum._scene.motion import Motion, diagram
from sphinx_pendulum._scene.parts import Key, bob, ghost_step, pivot, trail
from sphinx_pendulum._scene.shapes import HUES, Circle, Group, Lines, Scene, Shape, Style
from sphinx_pendulum._scene.tracks import Array, fit_jointed
from sphinx_pendulum._systems.double_pendulum.drawing import marks
from sphinx_pendulum._systems.double_pendulum.options import Setup
from sphinx_pendulum._systems.double_pendulum.physics.model import positions
from sphinx_pendulum._systems.energy import energy_bars
from sphinx_pendulum._systems.system import Case
from sphinx_pendulum._text.catalog import Chorus
from sphinx_pendulum._text.numbers import degrees, equals, quantity

Cases = Sequence[Case[Setup]]

_HEIGHT = marks.CORNER.imag
_EQUAL_BOBS = 10
_SMALLEST_BOB = 2
_FAN_ERROR = 1.0
"""In pixels. Half a pixel for each of a hundred pendulums would make the page too large."""
_COMPANIONS = {"linear": Style("ghost", width=2, dash=(4, 3)), "twin": Style("weight", width=2)}


def draw(shown: Cases, everyone: Cases, say: Chorus, zoom: float) -> Motion:
    first, show = shown[0], shown[0].view.show
    unit = max((case.setup.m1 + case.setup.m2) / 2 for case in everyone)
    metres_per_newton = marks.force_scale(everyone) if "forces" in show else 0
    reached = [part for case in everyone for part in _reached(case, metres_per_newton)]
    margin = max(max(_radii(case, unit)) for case in everyone) + (26 if "angles" in show else 4)
    frame = frame_around(np.concatenate(reached), PANEL, _HEIGHT, margin)

    trails, bodies, notes = [], [], []
    for case in shown:
        upper, lower = map(frame, marks.bobs(case))
        if case.view.trail and case.setup.fan == 1:
            trails.append(trail(case.run.times, lower, case.view.trail, case.style))
        bodies += _pendulums(case, frame, unit, zoom, alone=len(shown) == 1)
        if "angles" in show:
            notes += marks.angles(case, frame.origin, upper, lower, _radii(case, unit))
        if "forces" in show:
            notes += marks.forces(case, upper, lower, metres_per_newton * frame.scale, zoom)

    keys = [
        Key(style, say(f"pendulum.{n}"))
        for n, style in _COMPANIONS.items()
        if n in _companions(first)
    ]
    if "forces" in show:
        keys += marks.force_keys(shown, metres_per_newton * frame.scale, say)
    setup, times = first.setup, first.run.times
    description = say(
        "pendulum.fan.alt" if setup.fan > 1 else "pendulum.alt",
        count=setup.fan,
        theta1=degrees(setup.theta1, 4),
        theta2=degrees(setup.theta2, 4),
        duration=quantity(first.timing.duration, "s"),
    )
    motion = Motion(
        [*trails, *bodies, *notes], _HEIGHT, description, keys, energy_bars(shown, everyone, say)
    )
    if setup.fan > 1:
        return replace(
            motion, poster_time=min(first.run.facts.get("fan_parts", math.inf) + 2.5, times[-1])
        )
    if len(shown) > 1 or _companions(first):
        return replace(motion, poster_time=float(times[-1]))
    return (
        motion
        if show
        else replace(motion, ghost_step=ghost_step(times, frame(marks.bobs(first)[1])))
    )


def diagrams(case: Case[Setup], say: Chorus) -> list[Scene]:
    """At the first instant when both rods are clearly tilted and the forces of like size."""
    values, times = case.quantities, case.run.times
    tilt = np.minimum(np.abs(np.sin(values["theta1"])), np.abs(np.sin(values["theta2"])))
    tilted = tilt >= min(0.25, 0.9 * tilt.max())
    weight = np.full(len(times), case.setup.m2 * case.setup.g)
    sizes = np.array([weight, *(force.real for force in marks.forces_of_rods(case))])
    evenness = tilted * sizes.min(axis=0) / (np.abs(sizes).max(axis=0) + 1e-300)
    scenes = []
    for name, suitable in (("angles", tilted), ("forces", evenness >= 0.8 * evenness.max())):
        index = int(np.argmax(suitable))
        time = equals("t", quantity(times[index], "s", 3))
        frozen = replace(case, setup=replace(case.setup, fan=1)).frozen_at(
            index, show=(name,), trail=0
        )
        label = say(f"pendulum.diagram-{name}", time=time)
        scenes.append(diagram(draw([frozen], [frozen], say, 1), label))
    return scenes


def _companions(case: Case[Setup]) -> dict[str, Array]:
    """The angles of the pendulums that swing beside the run. Among many, a twin would be lost."""
    names = ("linear",) if case.setup.fan > 1 or case.style else _COMPANIONS
    return {name: case.run.series[name] for name in names if name in case.run.series}


def _reached(case: Case[Setup], metres_per_newton: float) -> list[Points]:
    points = [np.zeros(1, complex), *marks.bobs(case)]
    others = [*_companions(case).values()]
    if case.setup.fan > 1:
        others.append(case.run.series["fan"][:2].reshape(2, -1))
    for angles in others:
        x1, y1, x2, y2 = positions(case.setup, *angles)
        points += [x1 + 1j * y1, x2 + 1j * y2]
    if "angles" in case.view.show:
        points += marks.arc_extremes(case)
    return points + (marks.force_tips(case, metres_per_newton) if metres_per_newton else [])


def _radii(case: Case[Setup], unit: float) -> tuple[float, float]:
    """Areas are in the ratio of the masses, as far as the lighter bob stays visible."""
    setup = case.setup
    # Smaller where they would hide arrows or each other.
    size = _EQUAL_BOBS * (0.6 if setup.fan > 1 or "forces" in case.view.show else 1)
    radius1, radius2 = (size * math.sqrt(mass / unit) for mass in (setup.m1, setup.m2))
    grown = min(max(1, _SMALLEST_BOB / min(radius1, radius2)), 1.5)
    return max(grown * radius1, _SMALLEST_BOB), max(grown * radius2, _SMALLEST_BOB)


def _pendulums(
    case: Case[Setup], frame: Frame, unit: float, zoom: float, alone: bool
) -> list[Shape]:
    setup, times = case.setup, case.run.times
    rod1, rod2 = 1j * setup.l1 * frame.scale, 1j * setup.l2 * frame.scale
    radius1, radius2 = _radii(case, unit)

    def jointed(
        times: Array,
        angles: Sequence[Array],
        upper: list[Shape],
        lower: list[Shape],
        fan: bool = False,
    ) -> Group:
        """Rods turn as nested groups, so they stay rigid between keyframes."""
        turn1, turn2 = fit_jointed(
            times,
            [-np.degrees(angle) for angle in angles],
            [rod1.imag, rod2.imag],
            (_FAN_ERROR if fan else PIXEL_ERROR) / zoom,
            grain=2 if fan else 1,
        )
        bend = replace(turn2, values=turn2.values - turn1.values)
        return Group([*upper, Group(lower, y=rod1.imag, angle=bend)], angle=turn1)

    def plain(style: Style) -> tuple[list[Shape], list[Shape]]:
        tip = Circle(rod2, radius2 * 0.65, Style(fill=style.stroke))
        return [Lines([(0, rod1)], style)], [Lines([(0, rod2)], style), tip]

    shapes: list[Shape] = []
    for name, angles in _companions(case).items():
        shapes.append(jointed(times, list(angles), *plain(_COMPANIONS[name])))
    for member in reversed(range(1, setup.fan)):
        style = Style(case.colour(f"hue{round(member * (HUES - 1) / (setup.fan - 1))}"))
        angles = case.run.series["fan"][:2, member]
        shapes.append(jointed(case.run.series["fan_times"], list(angles), *plain(style), fan=True))
    own = "hue0" if setup.fan > 1 else ""
    # A thin rod lets the arrows along it stand out, also without colour.
    width = 1 if "forces" in case.view.show else 2.5
    rod = Style("rod" if alone else case.colour("rod"), width=width)
    upper: list[Shape] = [
        Lines([(0, rod1)], rod),
        pivot(0),
        bob(rod1, radius1, case.colour(own or "bob1")),
    ]
    lower: list[Shape] = [
        Lines([(min(radius1, rod2.imag) * 1j, rod2)], rod),
        bob(rod2, radius2, case.colour(own or "bob2")),
    ]
    main = jointed(times, [case.quantities["theta1"], case.quantities["theta2"]], upper, lower)
    shapes.append(replace(main, ghosts=True))
    return [Group(shapes, x=frame.origin.real, y=frame.origin.imag)]
