"""What is said about a run of the double pendulum. Each claim is checked against the run."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._numerics.sensitivity import verdict
from sphinx_pendulum._systems.accounts import account, title
from sphinx_pendulum._systems.double_pendulum.options import LINEAR_BEND, PRESETS, Setup
from sphinx_pendulum._systems.double_pendulum.physics.model import at_equilibrium, pace
from sphinx_pendulum._systems.energy import energy_reading
from sphinx_pendulum._systems.system import Account, Case
from sphinx_pendulum._text.catalog import Voice
from sphinx_pendulum._text.numbers import (
    Value,
    degrees,
    equals,
    instant,
    quantity,
    subscript,
    value,
)
from sphinx_pendulum._text.prose import Paragraph, sentences

_SMALL = math.radians(25)


def explain(case: Case[Setup], say: Voice) -> Account:
    setup = case.setup
    scale = "(m₁\u00a0+\u00a0m₂)\u00a0g\u00a0(L₁\u00a0+\u00a0L₂)"
    finding = _verdict(case, say)
    method = say("pendulum.lyapunov-method", time=quantity(case.timing.duration, "s"))
    return account(
        case,
        say,
        title=title(case, say, "pendulum", PRESETS),
        note=_note(case, say),
        setup=_setup_items(setup, say),
        findings=[Paragraph(sentences(finding, method), say("pendulum.lyapunov"))]
        if finding
        else [],
        finding_in_brief=finding,
        scale=scale if setup.g else say("pendulum.kinetic-scale"),
        balance=setup.damping > 0,
        apart=say("pendulum.apart"),
    )


def numbers(case: Case[Setup]) -> dict[str, Value]:
    return {"lyapunov": value(case.run.facts["lyapunov"], "s⁻¹", 2)}


def _verdict(case: Case[Setup], say: Voice) -> str:
    setup, duration = case.setup, case.timing.duration
    if at_equilibrium(setup):
        return ""
    kind = verdict(case.run.facts, duration, pace(setup))
    kind = "fading" if setup.damping else kind if setup.g else "integrable"
    key = "no-chaos-seen" if kind == "regular" else kind
    rate, time = numbers(case)["lyapunov"].text, quantity(duration, "s")
    return say(f"pendulum.verdict-{key}", rate=rate, time=time)


def _note(case: Case[Setup], say: Voice) -> str:
    setup = case.setup
    if case.preset in PRESETS:
        note = say(f"pendulum.{case.preset}.note")
    elif at_equilibrium(setup):
        hanging = math.cos(setup.theta1) > 0 and math.cos(setup.theta2) > 0
        note = say("pendulum.still" if hanging or not setup.g else "pendulum.balanced")
    else:
        note = sentences(_kind_of_swing(case, say), say("pendulum.damped") if setup.damping else "")
    return sentences(note, _fan(case, say) if setup.fan > 1 else _somersaults(case, say))


def _fan(case: Case[Setup], say: Voice) -> str:
    if "fan_parts" not in case.run.facts:
        return say("pendulum.fan-together")
    if not case.run.facts["fan_parts"]:
        return ""
    return say("pendulum.fan-parts", time=instant(case.run.facts["fan_parts"]))


def _kind_of_swing(case: Case[Setup], say: Voice) -> str:
    setup = case.setup
    if not setup.g:
        return say("pendulum.weightless")
    widest = max(np.abs(case.quantities[name]).max() for name in ("theta1", "theta2"))
    if widest < _SMALL:
        bend = np.abs(case.quantities["theta1"] - case.quantities["theta2"]).max()
        if bend * math.sqrt(setup.m2 / setup.m1) > 1.05 * LINEAR_BEND:
            return say("pendulum.narrow", angle=degrees(widest, 2))
        for mode in ("slow", "fast"):
            if _follows_mode(case, *setup.normal_mode(mode)):
                period = quantity(math.tau / setup.normal_mode(mode)[0], "s", 2)
                return say(f"pendulum.{mode}-mode", period=period)
        return say("pendulum.small", angle=degrees(widest, 2))
    lowest_flip = 2 * setup.g * min(setup.m2 * setup.l2, (setup.m1 + setup.m2) * setup.l1)
    if case.quantities["total"][0] < lowest_flip * (1 - 1e-9):
        return say("pendulum.cannot-flip")
    return say("pendulum.wide")


def _follows_mode(case: Case[Setup], frequency: float, ratio: float) -> bool:
    """Whether the rods keep the mode's shape, and its pace for the first period."""
    setup, theta1, theta2 = case.setup, case.quantities["theta1"], case.quantities["theta2"]
    stray = np.abs(theta2 - ratio * theta1).max() / max(np.abs(theta1).max(), np.abs(theta2).max())
    phase = np.minimum(frequency * case.run.times, math.tau)
    linear = setup.theta1 * np.cos(phase) + setup.omega1 / frequency * np.sin(phase)
    late = np.abs(theta1 - linear)[phase < math.tau].max()
    return bool(stray < 0.1 and late < 0.3 * np.abs(linear).max())


def _crossings(angle: Array) -> list[int]:
    """The samples after which a rod passes the top. Starting there does not count."""
    turns = np.floor((angle + math.pi) / math.tau)
    passing = np.diff(turns) != 0
    has_moved = np.abs(angle[:-1] - angle[0]).cumsum() > 1e-6
    return [int(index) for index in np.flatnonzero(passing & has_moved)]


def _somersaults(case: Case[Setup], say: Voice) -> str:
    crossings = _crossings(case.quantities["theta2"])
    if not crossings or not case.setup.g:
        return ""
    around = slice(crossings[0], crossings[0] + 2)
    sine, (before, after) = np.sin(case.quantities["theta2"][around]), case.run.times[around]
    time = before + (after - before) * sine[0] / (sine[0] - sine[1])
    if time > (case.run.reliable_until or math.inf):
        return ""
    return say("pendulum.flips", time=instant(time))


def _setup_items(setup: Setup, say: Voice) -> list[str]:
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
    if setup.fan > 1:
        rig.append(say("pendulum.fan", count=setup.fan, spread=quantity(setup.spread, "rad", 3)))
    return release + rig


def readings(case: Case[Setup], plots: Sequence[str], say: Voice) -> list[Paragraph]:
    shown = [say(f"pendulum.show-{name}") for name in case.view.show if name != "energy"]
    if "forces" in case.view.show and case.setup.damping:
        shown.append(say("pendulum.show-friction"))
    if "energy" in case.view.show:
        shown.append(say("energy.bars"))
    on_motion = [Paragraph(sentences(*shown), say("show"))] if shown else []
    return on_motion + [_reading(name, case, say) for name in plots]


def _reading(plot: str, case: Case[Setup], say: Voice) -> Paragraph:
    facts, alone = case.run.facts, not case.style
    if plot == "energy":
        return energy_reading(
            case, say, say("pendulum.energy.reading"), losses=case.setup.damping > 0
        )
    if plot == "angles":
        return Paragraph(say("pendulum.angles.reading"), say("pendulum.angles"))
    if plot == "divergence":
        spread = quantity(case.setup.spread, "rad", 3)
        fit = say("pendulum.divergence.no-fit")
        if "growth_rate" in facts:
            doubling = quantity(math.log(2) / facts["growth_rate"], "s", 2)
            fit = say("pendulum.divergence.fit", time=doubling)
        text = sentences(say("pendulum.divergence.reading", spread=spread), fit if alone else "")
        return Paragraph(text, say("pendulum.divergence"))
    if plot == "poincare":
        count = len(case.run.series["section_theta2"])
        time = quantity(facts["section_time"], "s", 3)
        size = say("pendulum.poincare.size", count=count, time=time)
        size = (size if count else say("pendulum.poincare.empty")) if alone else ""
        return Paragraph(
            sentences(say("pendulum.poincare.reading"), size), say("pendulum.poincare")
        )
    rod = 2 if plot == "phase2" else 1
    reading = say(
        f"pendulum.{plot}.reading", theta=f"θ{subscript(rod)}", omega=f"ω{subscript(rod)}"
    )
    wraps = say("pendulum.phase.wraps") if _crossings(case.quantities[f"theta{rod}"]) else ""
    return Paragraph(sentences(reading, say("phase.colours") if alone else "", wraps), say("phase"))
