"""What is said about a double pendulum. Each claim is checked against the run."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from sphinx_pendulum._model.arm import shape_note
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.simulate import starts_in_equilibrium
from sphinx_pendulum._model.summary import Diagram, Lesson, Remark, Summary
from sphinx_pendulum._model.verdicts import chaos_verdict
from sphinx_pendulum._systems.double_pendulum.model import rod_forces
from sphinx_pendulum._systems.double_pendulum.options import LINEAR_BEND, PRESETS, Setup
from sphinx_pendulum._text.numbers import degrees, equals, instant, quantity
from sphinx_pendulum._text.phrases import Phrase
from sphinx_pendulum._text.prose import Equation

_SMALL = math.radians(25)
_ENERGY_SCALE = "(m₁ + m₂) g (L₁ + L₂)".replace(" ", "\u00a0")

UPPER = (
    r"(m_1 + m_2) L_1 \alpha_1",
    r"+ m_2 L_2 \alpha_2 \cos \Delta",
    r"+ m_2 L_2 \omega_2^2 \sin \Delta",
    r"+ (m_1 + m_2) g \sin \theta_1",
)
LOWER = (
    r"m_2 L_2 \alpha_2",
    r"+ m_2 L_1 \alpha_1 \cos \Delta",
    r"- m_2 L_1 \omega_1^2 \sin \Delta",
    r"+ m_2 g \sin \theta_2",
)
FRICTION = (r"= \frac{c (\omega_2 - 2 \omega_1)}{L_1}", r"= \frac{c (\omega_1 - \omega_2)}{L_2}")
KINETIC = (
    r"K = \frac{1}{2} (m_1 + m_2) L_1^2 \omega_1^2",
    r"+ \frac{1}{2} m_2 L_2^2 \omega_2^2",
    r"+ m_2 L_1 L_2 \omega_1 \omega_2 \cos \Delta",
)
POTENTIAL = (r"U = (m_1 + m_2) g L_1 (1 - \cos \theta_1)", r"+ m_2 g L_2 (1 - \cos \theta_2)")
GENERAL_LAWS: Sequence[str | Equation] = (
    "pendulum.rigid",
    Equation(
        (
            r"A = J_1 + m_1 a_1^2 + m_2 L_1^2, \quad",
            r"B = m_2 L_1 a_2, \quad",
            "C = J_2 + m_2 a_2^2",
        )
    ),
    Equation(
        (
            r"A \alpha_1 + B \alpha_2 \cos \Delta",
            r"+ B \omega_2^2 \sin \Delta",
            r"+ (m_1 a_1 + m_2 L_1) g \sin \theta_1",
            r"= c_2 (\omega_2 - \omega_1) - c_1 \omega_1",
        )
    ),
    Equation(
        (
            r"C \alpha_2 + B \alpha_1 \cos \Delta",
            r"- B \omega_1^2 \sin \Delta",
            r"+ m_2 a_2 g \sin \theta_2",
            r"= c_2 (\omega_1 - \omega_2)",
        )
    ),
)


def summary(result: Result[Setup]) -> Summary:
    setup, show = result.setup, result.view.show
    is_small = bool(setup.g and np.abs(result.run.states[:2]).max() < _SMALL)
    is_at_rest = starts_in_equilibrium(result.spec.model, result.spec.timing.duration)
    is_linear = is_small and _kind_of_swing(result).key != "pendulum.narrow"
    # Chaos is no question for a small swing, nor for a picture that does not move.
    asks = not (is_linear or is_at_rest or result.view.still)
    verdict = chaos_verdict(result, is_integrable=not setup.g) if asks else []
    drawn = [name for name in show if name != "energy"]
    drawn += ["friction"] if "forces" in show and setup.has_friction else []
    if setup.is_rigid and "forces" in show:
        drawn = [*(name for name in drawn if name not in ("forces", "friction")), "joint-forces"]
    fan = Phrase("pendulum.fan", count=setup.fan, spread=quantity(setup.spread, "rad", 3))
    return Summary(
        note=[*_note(result), _fan(result) if setup.fan > 1 else _first_flip(result)],
        description=Phrase(
            "pendulum.fan.alt" if setup.fan > 1 else "pendulum.alt",
            count=setup.fan,
            theta1=degrees(setup.theta1, 4),
            theta2=degrees(setup.theta2, 4),
            duration=quantity(result.times[-1], "s"),
        ),
        setup=[fan] if setup.fan > 1 else [],
        findings=[Remark("pendulum.lyapunov", verdict)],
        brief=[one for one in verdict[:1] if one.key == "pendulum.verdict-chaotic"],
        is_small_swing=is_linear and not (is_at_rest or setup.has_friction),
        on_motion=[
            *(Phrase(f"pendulum.show-{name}") for name in drawn),
            shape_note(setup.arms, setup.shape),
        ],
        energy_scale=_ENERGY_SCALE if setup.g else Phrase("pendulum.kinetic-scale"),
    )


def _note(result: Result[Setup]) -> list[Phrase | None]:
    setup, spec = result.setup, result.spec
    if spec.preset in PRESETS:
        return [Phrase(f"pendulum.{spec.preset}.note")]
    if starts_in_equilibrium(spec.model, spec.timing.duration):
        hanging = math.cos(setup.theta1) > 0 and math.cos(setup.theta2) > 0
        return [Phrase("pendulum.still" if hanging or not setup.g else "pendulum.balanced")]
    return [_kind_of_swing(result), Phrase("pendulum.damped") if setup.has_friction else None]


def _fan(result: Result[Setup]) -> Phrase | None:
    if (time := result.facts.get("fan_parts")) is None:
        return Phrase("pendulum.fan-together")
    return Phrase("pendulum.fan-parts", time=instant(time)) if time else None


def _kind_of_swing(result: Result[Setup]) -> Phrase:
    setup, widest = result.setup, np.abs(result.run.states[:2]).max()
    if not setup.g:
        return Phrase("pendulum.weightless")
    if widest >= _SMALL:
        lowest_flip = 2 * setup.g * min(setup.moments)
        can_flip = result["total"][0] >= lowest_flip * (1 - 1e-9)
        return Phrase("pendulum.wide" if can_flip else "pendulum.cannot-flip")
    bend = np.abs(result["theta1"] - result["theta2"]).max()
    if bend * setup.whip > 1.05 * LINEAR_BEND:
        return Phrase("pendulum.narrow", angle=degrees(widest, 2))
    for mode in ("slow", "fast"):
        frequency, ratio = setup.normal_mode(mode)
        if _follows_mode(result, frequency, ratio):
            return Phrase(f"pendulum.{mode}-mode", period=quantity(math.tau / frequency, "s", 2))
    return Phrase("pendulum.small", angle=degrees(widest, 2))


def _follows_mode(result: Result[Setup], frequency: float, ratio: float) -> bool:
    """Whether the rods keep the mode's shape, and its pace for the first period."""
    setup, theta1, theta2 = result.setup, result["theta1"], result["theta2"]
    stray = np.abs(theta2 - ratio * theta1).max() / (np.abs([theta1, theta2]).max() or 1)
    phase = np.minimum(frequency * result.times, math.tau)
    linear = setup.theta1 * np.cos(phase) + setup.omega1 / frequency * np.sin(phase)
    late = np.abs(theta1 - linear)[phase < math.tau].max()
    return bool(stray < 0.1 and late < 0.3 * np.abs(linear).max())


def _first_flip(result: Result[Setup]) -> Phrase | None:
    """When the lower rod first passes the top. Starting there does not count."""
    angle = result["theta2"]
    has_moved = np.abs(angle[:-1] - angle[0]).cumsum() > 1e-6
    passes = np.flatnonzero((np.diff(np.floor(angle / math.tau + 0.5)) != 0) & has_moved)
    if not len(passes) or not result.setup.g:
        return None
    around = slice(passes[0], passes[0] + 2)
    sine, (before, after) = np.sin(angle[around]), result.times[around]
    time = before + (after - before) * sine[0] / (sine[0] - sine[1])
    is_reliable = time <= (result.run.reliable_until or math.inf)
    return Phrase("pendulum.flips", time=instant(time)) if is_reliable else None


def lesson(result: Result[Setup]) -> Lesson:
    setup = result.setup
    right = FRICTION if setup.has_friction else ("= 0", "= 0")
    laws: Sequence[str | Equation] = [
        "pendulum.equations",
        Equation((*UPPER, right[0])),
        Equation((*LOWER, right[1])),
        "pendulum.energies",
        Equation(KINETIC),
        Equation(POTENTIAL),
    ]
    return Lesson(
        physics=[
            "pendulum.state",
            _diagrams(result),
            "pendulum.coupling",
            *(GENERAL_LAWS if setup.is_rigid or setup.has_own_frictions else laws),
            "pendulum.exact",
        ],
        questions=[
            "pendulum.random",
            "question.drift",
            "question.differs",
            "pendulum.damping",
            "pendulum.toy",
        ],
        experiments=[f"pendulum.try-{name}" for name in ("nudge", "small", "fan", "euler")],
    )


def _diagrams(result: Result[Setup]) -> list[Diagram]:
    """At the first instant when both rods are clearly tilted and the forces of like size."""
    setup, tilt = result.setup, np.abs(np.sin(result.run.states[:2])).min(axis=0)
    tilted = tilt >= min(0.25, 0.9 * tilt.max())
    weight = np.full(len(tilt), setup.m2 * setup.g)
    sizes = np.array([weight, *np.real(rod_forces(setup, result.run.states))])
    evenness = tilted * sizes.min(axis=0) / (np.abs(sizes).max(axis=0) + 1e-300)
    diagrams = []
    for name, suitable in (("angles", tilted), ("forces", evenness >= 0.8 * evenness.max())):
        sample = int(np.argmax(suitable))
        time = equals("t", quantity(result.times[sample], "s", 3))
        diagrams.append(Diagram(sample, (name,), Phrase(f"pendulum.diagram-{name}", time=time)))
    return diagrams
