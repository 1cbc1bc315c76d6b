"""What is said about a pendulum. Each claim is checked against the run."""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._model.arm import shape_note
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.simulate import starts_in_equilibrium
from sphinx_pendulum._model.summary import Diagram, Lesson, Summary
from sphinx_pendulum._model.too_fast import too_fast
from sphinx_pendulum._systems.pendulum.options import PRESETS, Setup
from sphinx_pendulum._systems.pendulum.period import energy_deficit, free_period
from sphinx_pendulum._text.numbers import Value, degrees, equals, quantity, value
from sphinx_pendulum._text.phrases import Phrase
from sphinx_pendulum._text.prose import Equation

_FAST_SHAKE = 5
"""Kapitza's average needs a shaking that many times faster than the swing."""


def summary(result: Result[Setup]) -> Summary:
    setup, values = result.setup, _values(result)
    duration = quantity(result.times[-1], "s")
    shown = [name for name in result.view.show if name != "energy"]
    return Summary(
        note=_note(result),
        description=Phrase("simple.alt", theta=degrees(setup.theta, 4), duration=duration),
        brief=[*_periods(result, values), *_kapitza(setup)],
        on_motion=[
            *(Phrase(f"simple.show-{name}") for name in shown),
            Phrase("arrow.short") if {"forces", "velocity"} & {*shown} else None,
            shape_note([setup.arm], setup.shape),
        ],
        values=values,
        states_modes=True,
        states_settling=_stays_upright(result),
        warnings=too_fast(result, _fastest(result)),
    )


def _fastest(result: Result[Setup]) -> float:
    setup, turning = result.setup, np.ptp(result["theta"]) / result.times[-1]
    swinging = setup.natural * (setup.damping < 2 * setup.natural * setup.arm.joint_inertia)
    fastest = max(swinging, turning, setup.drive_frequency * setup.is_driven)
    return float(fastest) if result["omega"].any() else 0


def _is_still(result: Result[Setup]) -> bool:
    return starts_in_equilibrium(result.spec.model, result.spec.timing.duration)


def _values(result: Result[Setup]) -> dict[str, Value]:
    setup, found = result.setup, dict[str, Value]()
    if not setup.g:
        return found
    found["natural-frequency"] = value(setup.natural, "rad/s", 4)
    found["small-angle-period"] = value(math.tau / setup.natural, "s", 4)
    found["zeta"] = value(setup.damping / (2 * setup.natural * setup.arm.joint_inertia), "", 3)
    is_free = not (setup.damping or setup.is_driven or _is_still(result))
    if is_free and (period := free_period(setup)):
        found["period"] = value(period, "s", 4)
    return found


def _periods(result: Result[Setup], values: dict[str, Value]) -> list[Phrase]:
    setup = result.setup
    if not setup.g or setup.is_driven or _is_still(result):
        return []
    formula = "2π√(l/g)" if setup.arm.is_point else "2π√(I/(m\u00a0g\u00a0a))"
    small = equals(formula, values["small-angle-period"].text)
    if setup.damping:
        return [Phrase("simple.small-period", small=small, zeta=equals("ζ", values["zeta"].text))]
    if "period" not in values:
        return []
    if energy_deficit(setup) < 0:
        return [Phrase("simple.turn-period", period=values["period"].text)]
    return [Phrase("simple.true-period", period=values["period"].text, small=small)]


def _kapitza(setup: Setup) -> list[Phrase]:
    if not setup.shake or not 0 < _FAST_SHAKE * setup.natural < setup.drive_frequency:
        return []
    speed, least = abs(setup.shake) * setup.drive_frequency, math.sqrt(2) * setup.g / setup.natural
    return [
        Phrase("simple.threshold", speed=quantity(speed, "m/s", 3), least=quantity(least, "m/s", 3))
    ]


def _stays_upright(result: Result[Setup]) -> bool:
    """For long enough that it would have fallen."""
    setup = result.setup
    is_long = setup.natural * result.times[-1] > 2 * math.tau
    return bool(setup.shake and is_long and np.cos(result["theta"]).max() < 0)


def _note(result: Result[Setup]) -> list[Phrase | None]:
    setup, preset = result.setup, result.spec.preset
    if preset in PRESETS:
        return [Phrase(f"simple.{preset}.note")]
    if _is_still(result):
        is_stable = math.cos(setup.theta) > 0 or not setup.g
        return [Phrase("pendulum.still" if is_stable else "pendulum.balanced")]
    if setup.is_driven:
        kind = "upright" if _stays_upright(result) else "driven" if setup.drive else "shaken"
    elif not setup.g:
        kind = "weightless"
    elif abs(energy_deficit(setup)) < 1e-14 and not setup.damping:
        kind = "separatrix"
    else:
        passes = np.ptp(np.floor(result["theta"] / math.tau + 0.5))
        kind = "turns" if passes or (energy_deficit(setup) < 0 and not setup.damping) else "swings"
    drains = Phrase("simple.note-damped") if setup.damping and not setup.is_driven else None
    return [Phrase(f"simple.note-{kind}"), drains]


def lesson(result: Result[Setup]) -> Lesson:
    setup = result.setup
    # The first instant at which both components of the weight are large.
    tilt = np.abs(np.sin(2 * result["theta"]))
    sample = int(np.argmax(tilt >= 0.9 * tilt.max()))
    time = equals("t", quantity(result.times[sample], "s", 3))
    diagrams = [
        Diagram(sample, (name,), Phrase(f"pendulum.diagram-{name}", time=time))
        for name in ("angles", "forces")
    ]
    torques = [
        r"I \alpha = -m (g + \ddot{y}) a \sin \theta"
        if setup.shake
        else r"I \alpha = -m g a \sin \theta"
    ]
    torques += [r"- c \omega"] * bool(setup.damping)
    torques += [r"+ A \sin(\Omega t + \varphi_0)"] * bool(setup.drive)
    return Lesson(
        physics=[
            "simple.state",
            diagrams,
            "simple.equation",
            Equation(torques),
            "simple.periods",
            Equation(
                (
                    r"T_0 = 2 \pi \sqrt{\frac{I}{m g a}}, \quad",
                    r"T = \frac{2}{\pi} T_0 K(\sin \frac{\theta_0}{2})",
                )
            ),
            "simple.energies",
            Equation((r"E = \frac{1}{2} I \omega^2", r"+ m g a (1 - \cos \theta)")),
            *(["simple.driving"] if setup.is_driven else []),
        ],
        questions=["simple.mass", "simple.chaos", "question.drift", "question.differs"],
        experiments=[f"simple.try-{name}" for name in ("wide", "bar", "doubling")],
    )
