"""Pictures of the double pendulum."""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._scene import plots
from sphinx_pendulum._scene.axes import axis_between, axis_for
from sphinx_pendulum._scene.layout import FOOTER, PANEL, PIXEL_ERROR, frame_around, zoom_for
from sphinx_pendulum._scene.parts import bob, ghost_step, pivot, progress_line, trail
from sphinx_pendulum._scene.shapes import Group, Lines, Scene, Shape, Style
from sphinx_pendulum._scene.tracks import Track, fit_together
from sphinx_pendulum._systems.double_pendulum.options import Setup, View
from sphinx_pendulum._systems.system import Case
from sphinx_pendulum._text.catalog import Chorus
from sphinx_pendulum._text.numbers import degrees, quantity, subscript

_ROD = Style("rod", width=2.5)
_EQUAL_BOBS = 10
_SMALLEST_BOB = 2


def draw(case: Case[Setup], view: View, say: Chorus) -> list[Scene]:
    zoom = zoom_for(1 + len(view.plots), view.pixel_width)
    return [_motion(case, view, say, zoom), *(_plot(name, case, say) for name in view.plots)]


def _motion(case: Case[Setup], view: View, say: Chorus, zoom: float) -> Scene:
    setup, times, values = case.setup, case.run.times, case.quantities
    upper, lower = values["x1"] + 1j * values["y1"], values["x2"] + 1j * values["y2"]
    radius1, radius2 = _radii(setup)
    margin = max(radius1, radius2) + 4
    frame = frame_around(np.concatenate([[0], upper, lower]), PANEL, PANEL - FOOTER, margin)
    rod1, rod2 = setup.l1 * frame.scale, setup.l2 * frame.scale

    # Rods turn as nested groups, so they stay rigid between keyframes.
    turn1, turn2 = fit_together(
        times,
        [-np.degrees(values["theta1"]), -np.degrees(values["theta2"])],
        [math.radians(rod1), math.radians(rod2)],
        PIXEL_ERROR / zoom,
    )
    bend = Track(turn2.values - turn1.values, turn1.decimals)
    lower_arm = Group(
        [Lines([(min(radius1, rod2) * 1j, rod2 * 1j)], _ROD), bob(rod2 * 1j, radius2, "bob2")],
        y=rod1,
        angle=bend,
    )
    upper_arm: list[Shape] = [
        Lines([(0, rod1 * 1j)], _ROD),
        pivot(0),
        bob(rod1 * 1j, radius1, "bob1"),
    ]
    origin = frame.origin
    shapes: list[Shape] = [
        Group([*upper_arm, lower_arm], x=origin.real, y=origin.imag, angle=turn1, ghosts=True),
        progress_line(case.timing.duration, case.run.reliable_until, PANEL),
    ]
    if view.trail:
        shapes.insert(0, trail(times, frame(lower), view.trail))
    description = say(
        "pendulum.alt",
        theta1=degrees(setup.theta1, 4),
        theta2=degrees(setup.theta2, 4),
        duration=quantity(case.timing.duration, "s"),
    )
    return Scene(
        PANEL,
        PANEL,
        shapes,
        case.timing.duration,
        description,
        zoom,
        0,
        ghost_step(times, frame(lower)),
    )


def _radii(setup: Setup) -> tuple[float, float]:
    """The two bobs share a fixed area in the ratio of their masses."""
    mean = (setup.m1 + setup.m2) / 2
    radius1, radius2 = (_EQUAL_BOBS * math.sqrt(mass / mean) for mass in (setup.m1, setup.m2))
    grown = min(max(1, _SMALLEST_BOB / min(radius1, radius2)), 1.5)
    return max(grown * radius1, _SMALLEST_BOB), max(grown * radius2, _SMALLEST_BOB)


def _plot(name: str, case: Case[Setup], say: Chorus) -> Scene:
    times, values = case.run.times, case.quantities
    if name == "angles":
        series = [
            plots.Series(
                times, times, np.degrees(values["theta1"]), Style("bob1", width=1.5), "θ₁"
            ),
            plots.Series(
                times,
                times,
                np.degrees(values["theta2"]),
                Style("bob2", width=1.5, still_dash=(4, 2)),
                "θ₂",
            ),
        ]
        title, description = say("axis.angle"), say("pendulum.angles.alt")
        return plots.time_plot(say("axis.time"), title, series, description, degrees=True)
    if name == "energy":
        styles = {
            "kinetic": Style("kinetic", width=1.3, still_dash=(4, 2)),
            "potential": Style("potential", width=1.3),
            "total": Style("total", width=2),
        }
        series = [
            plots.Series(times, times, values[kind], style, say(f"energy.{kind}"))
            for kind, style in styles.items()
        ]
        return plots.time_plot(say("axis.time"), say("axis.energy"), series, say("energy.alt"))
    return _phase_portrait(case, 2 if name == "phase2" else 1, say)


def _phase_portrait(case: Case[Setup], rod: int, say: Chorus) -> Scene:
    angle, speed = (np.degrees(case.quantities[f"{name}{rod}"]) for name in ("theta", "omega"))
    symbols = {"theta": f"θ{subscript(rod)}", "omega": f"ω{subscript(rod)}"}
    series = plots.wrapped(plots.Series(case.run.times, angle, speed, Style("time", width=1.1)))
    title = say("axis.theta", **symbols)
    if series.jumps:
        x = axis_between(title, -180, 180, degrees=True)
    else:
        x = axis_for(title, series.x, degrees=True)
    y = axis_for(say("axis.omega", **symbols), speed, most=7)
    return plots.plot(x, y, [series], say("pendulum.phase.alt", **symbols))
