"""What is said about a run of the double pendulum. Each claim is checked against the run."""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._systems.accuracy import accuracy, visibly_wrong
from sphinx_pendulum._systems.double_pendulum.options import PRESETS, Setup, View
from sphinx_pendulum._systems.system import Case
from sphinx_pendulum._text.catalog import Voice
from sphinx_pendulum._text.numbers import degrees, equals, quantity, subscript
from sphinx_pendulum._text.prose import Paragraph, sentences

_SMALL = math.radians(25)


def explain(case: Case[Setup], view: View, say: Voice) -> list[Paragraph]:
    setup = case.setup
    scale = "(m₁\u00a0+\u00a0m₂)\u00a0g\u00a0(L₁\u00a0+\u00a0L₂)"
    return [
        Paragraph(_note(case, say), f"{_title(case, say)}."),
        Paragraph(_setup_line(setup, say), say("setup")),
        accuracy(
            case,
            say,
            scale=scale if setup.g else say("pendulum.kinetic-scale"),
            balance=setup.damping > 0,
            apart=say("pendulum.apart"),
        ),
        *(_reading(name, case, say) for name in view.plots),
    ]


def _title(case: Case[Setup], say: Voice) -> str:
    if case.preset in PRESETS:
        return say(f"pendulum.{case.preset}")
    return case.preset or say("pendulum.custom")


def _note(case: Case[Setup], say: Voice) -> str:
    if visibly_wrong(case):
        return say("accuracy.artefact")
    if case.preset in PRESETS:
        return sentences(say(f"pendulum.{case.preset}.note"), _somersaults(case, say))
    setup = case.setup
    at_rest = not (setup.omega1 or setup.omega2)
    upright_or_hanging = abs(math.sin(setup.theta1)) + abs(math.sin(setup.theta2)) < 1e-14
    hanging = math.cos(setup.theta1) > 0 and math.cos(setup.theta2) > 0
    if at_rest and (not setup.g or (upright_or_hanging and hanging)):
        return say("pendulum.still")
    if at_rest and upright_or_hanging:
        return say("pendulum.balanced")
    friction = say("pendulum.damped") if setup.damping else ""
    return sentences(_kind_of_swing(case, say), _somersaults(case, say), friction)


def _kind_of_swing(case: Case[Setup], say: Voice) -> str:
    setup = case.setup
    if not setup.g:
        return say("pendulum.weightless")
    widest = max(np.abs(case.quantities[name]).max() for name in ("theta1", "theta2"))
    if widest < _SMALL:
        for mode in ("slow", "fast"):
            frequency, ratio = setup.normal_mode(mode)
            stray = np.abs(case.quantities["theta2"] - ratio * case.quantities["theta1"]).max()
            if stray < 0.1 * widest and case.timing.duration * frequency > 1:
                period = quantity(2 * math.pi / frequency, "s", 2)
                return say(f"pendulum.{mode}-mode", period=period)
        return say("pendulum.small", angle=degrees(widest, 2))
    lowest_flip = 2 * setup.g * min(setup.m2 * setup.l2, (setup.m1 + setup.m2) * setup.l1)
    if case.quantities["total"][0] < lowest_flip * (1 - 1e-9):
        return say("pendulum.cannot-flip")
    return say("pendulum.wide")


def _crossings(angle: Array) -> list[int]:
    """The samples after which a rod passes the top. Starting there does not count."""
    turns = np.floor((angle + math.pi) / math.tau)
    passing = np.diff(turns) != 0
    has_moved = np.abs(angle[:-1] - angle[0]).cumsum() > 1e-6
    return [int(index) for index in np.flatnonzero(passing & has_moved)]


def _somersaults(case: Case[Setup], say: Voice) -> str:
    crossings = _crossings(case.quantities["theta2"])
    if not crossings:
        return ""
    time = case.run.times[crossings[0]]
    if time > (case.run.reliable_until or math.inf):
        return ""
    return say("pendulum.flips", time=quantity(time, "s", 2))


def _setup_line(setup: Setup, say: Voice) -> str:
    release = [equals("θ₁", degrees(setup.theta1)), equals("θ₂", degrees(setup.theta2))]
    if setup.omega1 or setup.omega2:
        release.append(equals("ω₁", degrees(setup.omega1, per="/s")))
        release.append(equals("ω₂", degrees(setup.omega2, per="/s")))
    else:
        release.append(say("from-rest"))
    rig = [
        equals("L₁", quantity(setup.l1, "m")),
        equals("L₂", quantity(setup.l2, "m")),
        equals("m₁", quantity(setup.m1, "kg")),
        equals("m₂", quantity(setup.m2, "kg")),
        equals("g", quantity(setup.g, "m/s²")),
    ]
    if setup.damping:
        rig.append(equals("c", quantity(setup.damping, "N·m·s")))
    return f"{', '.join(release)}; {', '.join(rig)}."


def _reading(plot: str, case: Case[Setup], say: Voice) -> Paragraph:
    if plot == "angles":
        return Paragraph(say("pendulum.angles.reading"), say("pendulum.angles"))
    if plot == "energy":
        total = "energy.falls" if case.setup.damping else "energy.constant"
        total = "energy.wrong" if visibly_wrong(case) else total
        return Paragraph(sentences(say("pendulum.energy.reading"), say(total)), say("energy"))
    rod = 2 if plot == "phase2" else 1
    reading = say(
        f"pendulum.{plot}.reading", theta=f"θ{subscript(rod)}", omega=f"ω{subscript(rod)}"
    )
    wraps = say("pendulum.phase.wraps") if _crossings(case.quantities[f"theta{rod}"]) else ""
    return Paragraph(sentences(reading, say("phase.colours"), wraps), say("phase"))
