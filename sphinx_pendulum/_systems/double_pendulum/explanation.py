"""Chooses what the text says about a double pendulum, and checks each claim against the run.

``summary`` gives the sentences about this run, and ``lesson`` the physics, questions and
experiments of a full explanation. The words are in the catalogs, under ``pendulum.``.
"""

from __future__ import annotations

import math
from functools import partial

import numpy as np

from sphinx_pendulum._analysis.verdicts import chaos_verdict
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.arm import shape_note
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.style_and_range import look_of
from sphinx_pendulum._model.summary import Diagram, Lesson, Remark, Summary
from sphinx_pendulum._model.variables import whole_turns
from sphinx_pendulum._simulation.fan import Fan
from sphinx_pendulum._simulation.scales import starts_in_equilibrium
from sphinx_pendulum._systems.double_pendulum.model import rod_forces
from sphinx_pendulum._systems.double_pendulum.options import LINEAR_BEND, PRESETS, Setup
from sphinx_pendulum._text.numbers import degrees, instant, quantity
from sphinx_pendulum._text.phrases import Phrase
from sphinx_pendulum._text.prose import Equation

_SMALL_ANGLE = math.radians(25)
"""A swing is called small while both rods stay within this angle of hanging straight down."""
_ENERGY_SCALE = "(m₁ + m₂) g (L₁ + L₂)".replace(" ", "\u00a0")
"""The drift of the energy is given as a share of this."""
_NOTES_WITH_A_PERIOD = ("pendulum.gentle-swing.note", "pendulum.slow-mode", "pendulum.fast-mode")
"""The messages with these keys state the period, so it need not be said again."""

# The equations of the lesson are in TeX. A line may break between the strings of one.
UPPER = (
    r"(m_1 + m_2) L_1 \alpha_1",
    r"+ m_2 L_2 \alpha_2 \cos \Delta",
    r"+ m_2 L_2 \omega_2^2 \sin \Delta",
    r"+ (m_1 + m_2) g \sin \theta_1",
)
"""The left side of the equation of motion of the upper point mass."""
LOWER = (
    r"m_2 L_2 \alpha_2",
    r"+ m_2 L_1 \alpha_1 \cos \Delta",
    r"- m_2 L_1 \omega_1^2 \sin \Delta",
    r"+ m_2 g \sin \theta_2",
)
"""The left side of the equation of motion of the lower point mass."""
FRICTION = (r"= \frac{c (\omega_2 - 2 \omega_1)}{L_1}", r"= \frac{c (\omega_1 - \omega_2)}{L_2}")
"""The right sides of those two equations, if both joints have the friction c."""
KINETIC = (
    r"K = \frac{1}{2} (m_1 + m_2) L_1^2 \omega_1^2",
    r"+ \frac{1}{2} m_2 L_2^2 \omega_2^2",
    r"+ m_2 L_1 L_2 \omega_1 \omega_2 \cos \Delta",
)
"""The kinetic energy of the two point masses."""
POTENTIAL = (
    r"U = (m_1 + m_2) g L_1 (1 - \cos \theta_1)",
    r"+ m_2 g L_2 (1 - \cos \theta_2)",
)
"""Their potential energy, which is zero when both hang straight down."""

# These are the laws of two arms of any shape, each joint with a friction of its own.
_RIGID_INERTIAS = (
    r"A = J_1 + m_1 a_1^2 + m_2 L_1^2, \quad",
    r"B = m_2 L_1 a_2, \quad",
    "C = J_2 + m_2 a_2^2",
)
_RIGID_UPPER = (
    r"A \alpha_1 + B \alpha_2 \cos \Delta",
    r"+ B \omega_2^2 \sin \Delta",
    r"+ (m_1 a_1 + m_2 L_1) g \sin \theta_1",
    r"= c_2 (\omega_2 - \omega_1) - c_1 \omega_1",
)
_RIGID_LOWER = (
    r"C \alpha_2 + B \alpha_1 \cos \Delta",
    r"- B \omega_1^2 \sin \Delta",
    r"+ m_2 a_2 g \sin \theta_2",
    r"= c_2 (\omega_1 - \omega_2)",
)


def summary(result: Result[Setup]) -> Summary:
    """Returns what there is to say about this run."""
    setup = result.setup
    is_fan = setup.fan > 1
    is_at_rest = _is_at_rest(result)
    is_linear = _is_nearly_linear(result)
    # Chaos is no question for a small swing, nor for a picture that does not move.
    could_be_chaotic = not (is_linear or is_at_rest or result.view.still)
    verdict = chaos_verdict(result, is_integrable=not setup.g) if could_be_chaotic else []
    opening = _what_to_watch(result)
    fan = Phrase("pendulum.fan", count=setup.fan, spread=quantity(setup.spread, "rad", 3))
    return Summary(
        note=[*opening, _about_fan(result) if is_fan else _about_first_flip(result)],
        description=Phrase(
            "pendulum.fan.alt" if is_fan else "pendulum.alt",
            count=setup.fan,
            theta1=degrees(setup.theta1, 4),
            theta2=degrees(setup.theta2, 4),
            duration=quantity(result.times[-1], "s"),
        ),
        setup=[fan] if is_fan else [],
        findings=[Remark("pendulum.lyapunov", verdict)],
        brief=[phrase for phrase in verdict[:1] if phrase.key == "pendulum.verdict-chaotic"],
        is_small_swing=is_linear and not (is_at_rest or setup.has_friction),
        states_period=any(phrase.key in _NOTES_WITH_A_PERIOD for phrase in opening),
        on_motion=_about_drawing(result),
        energy_scale=_ENERGY_SCALE if setup.g else Phrase("pendulum.kinetic-scale"),
    )


def _what_to_watch(result: Result[Setup]) -> list[Phrase]:
    """Returns the opening sentences, which say what kind of motion the reader sees."""
    setup = result.setup
    if result.spec.preset in PRESETS:
        return [Phrase(f"pendulum.{result.spec.preset}.note")]
    if _is_at_rest(result):
        is_hanging = math.cos(setup.theta1) > 0 and math.cos(setup.theta2) > 0
        return [Phrase("pendulum.still" if is_hanging or not setup.g else "pendulum.balanced")]
    sentences = [_about_kind_of_swing(result)]
    if setup.has_friction:
        sentences.append(Phrase("pendulum.damped"))
    return sentences


def _about_kind_of_swing(result: Result[Setup]) -> Phrase:
    """Returns the sentence that calls a motion weightless, wide, small or a normal mode."""
    setup = result.setup
    if not setup.g:
        return Phrase("pendulum.weightless")
    widest_angle = np.abs(_angles(result)).max()
    if widest_angle >= _SMALL_ANGLE:
        least_energy_to_flip = 2 * setup.g * min(setup.moments)
        can_flip = result["total"][0] >= least_energy_to_flip * (1 - 1e-9)
        return Phrase("pendulum.wide" if can_flip else "pendulum.cannot-flip")
    if not _is_nearly_linear(result):
        return Phrase("pendulum.narrow", angle=degrees(widest_angle, 2))
    for mode in ("slow", "fast"):
        frequency, ratio = setup.normal_mode(mode)
        if _follows_mode(result, frequency, ratio):
            return Phrase(f"pendulum.{mode}-mode", period=quantity(math.tau / frequency, "s", 2))
    return Phrase("pendulum.small", angle=degrees(widest_angle, 2))


def _about_fan(result: Result[Setup]) -> Phrase | None:
    """Returns the sentence on when a fan of nearby starts spreads, unless it starts spread."""
    parting_time = result.studies[Fan].parts_at
    if parting_time is None:
        return Phrase("pendulum.fan-together")
    return Phrase("pendulum.fan-parts", time=instant(parting_time)) if parting_time else None


def _about_first_flip(result: Result[Setup]) -> Phrase | None:
    """Returns the sentence on when the lower rod first passes the top, if it reliably does."""
    theta2 = result["theta2"]
    # Leaving the top, where it started, is no flip.
    has_moved = np.abs(theta2[:-1] - theta2[0]).cumsum() > 1e-6
    samples_before_flips = np.flatnonzero((np.diff(whole_turns(theta2)) != 0) & has_moved)
    if not len(samples_before_flips) or not result.setup.g:
        return None
    # The sine is zero at the top, so it is interpolated between the samples on either side.
    around_flip = slice(samples_before_flips[0], samples_before_flips[0] + 2)
    sine_before, sine_after = np.sin(theta2[around_flip])
    time_before, time_after = result.times[around_flip]
    time = time_before + (time_after - time_before) * sine_before / (sine_before - sine_after)
    is_reliable = time <= (result.run.reliable_until or math.inf)
    return Phrase("pendulum.flips", time=instant(time)) if is_reliable else None


def _about_drawing(result: Result[Setup]) -> list[Phrase | None]:
    """Returns the sentences on how to read the arrows, the angles and the arms' shapes."""
    setup = result.setup
    drawn = [name for name in result.view.show if name != "energy"]
    sentences = []
    if "forces" in drawn:
        from sphinx_pendulum._drawing.arrow_kinds import symbols_sentence
        from sphinx_pendulum._systems.double_pendulum.forces import force_kinds

        sentences = symbols_sentence(force_kinds(setup), partial(look_of, style=result.view.style))
    if "forces" in drawn and setup.is_rigid:
        drawn = [name for name in drawn if name != "forces"]
        drawn.append("joint-forces")
    elif "forces" in drawn and setup.has_friction:
        drawn.append("friction")
    sentences += [Phrase(f"pendulum.show-{name}") for name in drawn]
    return [*sentences, shape_note(setup.arms, setup.shape)]


def _angles(result: Result[Setup]) -> Array:
    """Returns θ₁ and θ₂ over time, as two rows."""
    return result.run.states[:2]


def _is_at_rest(result: Result[Setup]) -> bool:
    return starts_in_equilibrium(result.model, result.duration)


def _is_nearly_linear(result: Result[Setup]) -> bool:
    """Returns whether the rods swing and bend so little that the small-angle equations hold."""
    setup = result.setup
    if not setup.g or np.abs(_angles(result)).max() >= _SMALL_ANGLE:
        return False
    largest_bend = np.abs(result["theta1"] - result["theta2"]).max()
    return bool(largest_bend * setup.whip <= 1.05 * LINEAR_BEND)


def _follows_mode(result: Result[Setup], frequency: float, ratio: float) -> bool:
    """Returns whether θ₂/θ₁ keeps a mode's ratio, and θ₁ its frequency for the first period."""
    setup = result.setup
    theta1 = result["theta1"]
    theta2 = result["theta2"]
    shape_error = np.abs(theta2 - ratio * theta1).max() / (np.abs([theta1, theta2]).max() or 1)
    phase = np.minimum(frequency * result.times, math.tau)
    theta1_of_mode = setup.theta1 * np.cos(phase) + setup.omega1 / frequency * np.sin(phase)
    timing_error = np.abs(theta1 - theta1_of_mode)[phase < math.tau].max()
    return bool(shape_error < 0.1 and timing_error < 0.3 * np.abs(theta1_of_mode).max())


def lesson(result: Result[Setup]) -> Lesson:
    """Returns the physics, the questions and the experiments of a full explanation."""
    return Lesson(
        physics=[
            "pendulum.state",
            _diagrams(result),
            "pendulum.coupling",
            *_laws(result.setup),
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


def _laws(setup: Setup) -> list[str | Equation]:
    """Returns the simplest equations that fit this setup, and the keys of the texts before them."""
    if setup.is_rigid or setup.has_own_frictions:
        return [
            "pendulum.rigid",
            Equation(_RIGID_INERTIAS),
            Equation(_RIGID_UPPER),
            Equation(_RIGID_LOWER),
        ]
    upper_right, lower_right = FRICTION if setup.has_friction else ("= 0", "= 0")
    return [
        "pendulum.equations",
        Equation((*UPPER, upper_right)),
        Equation((*LOWER, lower_right)),
        "pendulum.energies",
        Equation(KINETIC),
        Equation(POTENTIAL),
    ]


def _diagrams(result: Result[Setup]) -> list[Diagram]:
    """Returns stills of the angles and of the forces, each at the first instant that suits it.

    Angles show well when both rods are clearly tilted. Forces must also be of like size.
    """
    setup = result.setup
    lesser_tilt = np.abs(np.sin(_angles(result))).min(axis=0)
    is_tilted = lesser_tilt >= min(0.25, 0.9 * lesser_tilt.max())
    weight = np.full(len(lesser_tilt), setup.m2 * setup.g)
    tensions = np.real(rod_forces(setup, result.run.states))
    forces = np.array([weight, *tensions])
    evenness = np.where(is_tilted, forces.min(axis=0), 0) / (np.abs(forces).max(axis=0) + 1e-300)
    has_even_forces = evenness >= 0.8 * evenness.max()
    return [
        Diagram.at(result.times, int(np.argmax(is_suitable)), (name,), f"pendulum.diagram-{name}")
        for name, is_suitable in (("angles", is_tilted), ("forces", has_even_forces))
    ]
