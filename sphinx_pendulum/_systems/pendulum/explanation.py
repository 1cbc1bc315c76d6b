"""Chooses what the text says about a pendulum, and checks each claim against the run.

``summary`` gives the sentences and numbers about this run, and ``lesson`` the physics, questions
and experiments of a full explanation. The words are in the catalogs, mostly under ``simple.``.
"""

from __future__ import annotations

import math
from functools import partial

import numpy as np

from sphinx_pendulum._analysis.too_fast import too_fast
from sphinx_pendulum._drawing.arrow_kinds import VELOCITY, WEIGHT, symbols_sentence
from sphinx_pendulum._model.arm import shape_note
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.style_and_range import look_of
from sphinx_pendulum._model.summary import Diagram, Lesson, Summary
from sphinx_pendulum._model.variables import whole_turns
from sphinx_pendulum._simulation.scales import starts_in_equilibrium
from sphinx_pendulum._systems.pendulum.drawing import pivot_force_kinds
from sphinx_pendulum._systems.pendulum.options import PRESETS, Setup
from sphinx_pendulum._systems.pendulum.period import energy_deficit, free_period, is_on_separatrix
from sphinx_pendulum._text.numbers import Value, degrees, equals, quantity, value
from sphinx_pendulum._text.phrases import Phrase
from sphinx_pendulum._text.prose import Equation

_FAST_SHAKE = 5
"""Kapitza's estimate holds only if the pivot shakes this many times faster than a small swing."""

_PERIODS = Equation(
    (
        r"T_0 = 2 \pi \sqrt{\frac{I}{m g a}}, \quad",
        r"T = \frac{2}{\pi} T_0 K(\sin(\theta_0 / 2))",
    )
)
_ENERGY = Equation((r"E = \frac{1}{2} I \omega^2", r"+ m g a (1 - \cos \theta)"))


def summary(result: Result[Setup]) -> Summary:
    """Returns what there is to say about this run."""
    setup = result.setup
    values = _named_values(result)
    duration = quantity(result.times[-1], "s")
    return Summary(
        note=_what_to_watch(result),
        description=Phrase("simple.alt", theta=degrees(setup.theta, 4), duration=duration),
        brief=[*_about_period(result, values), *_about_kapitza_threshold(setup)],
        on_motion=_about_drawing(result),
        values=values,
        states_modes=True,
        states_settling=_stays_upright(result),
        warnings=too_fast(result, _fastest_frequency(result)),
    )


def _named_values(result: Result[Setup]) -> dict[str, Value]:
    """Returns the exact numbers that the role can print and the JSON lists."""
    setup = result.setup
    if not setup.g:
        return {}
    values = {
        "natural-frequency": value(setup.natural, "rad/s", 4),
        "small-angle-period": value(math.tau / setup.natural, "s", 4),
        "zeta": value(setup.damping / _critical_damping(setup), "", 3),
    }
    moves_freely = not (setup.damping or setup.is_driven or _is_at_rest(result))
    period = free_period(setup) if moves_freely else None
    if period:
        values["period"] = value(period, "s", 4)
    return values


def _what_to_watch(result: Result[Setup]) -> list[Phrase]:
    """Returns the opening sentences, which say what kind of motion the reader sees."""
    setup = result.setup
    if result.spec.preset in PRESETS:
        return [Phrase(f"simple.{result.spec.preset}.note")]
    if _is_at_rest(result):
        is_stable = math.cos(setup.theta) > 0 or not setup.g
        return [Phrase("pendulum.still" if is_stable else "pendulum.balanced")]
    sentences = [Phrase(f"simple.note-{_kind_of_motion(result)}")]
    if setup.damping and not setup.is_driven:
        sentences.append(Phrase("simple.note-damped"))
    return sentences


def _kind_of_motion(result: Result[Setup]) -> str:
    """Returns the word that ends the key of the message about a moving pendulum."""
    setup = result.setup
    if setup.is_driven:
        if _stays_upright(result):
            return "upright"
        return "driven" if setup.drive else "shaken"
    if not setup.g:
        return "weightless"
    if is_on_separatrix(setup) and not setup.damping:
        return "separatrix"
    has_passed_top = np.ptp(whole_turns(result["theta"])) > 0
    will_pass_top = energy_deficit(setup) < 0 and not setup.damping
    return "turns" if has_passed_top or will_pass_top else "swings"


def _about_period(result: Result[Setup], values: dict[str, Value]) -> list[Phrase]:
    """Returns the sentence on the period of an undriven pendulum, if it has one."""
    setup = result.setup
    if not setup.g or setup.is_driven or _is_at_rest(result):
        return []
    formula = "2π√(l/g)" if setup.arm.is_point else "2π√(I/(m\u00a0g\u00a0a))"
    small_angle_period = equals(formula, values["small-angle-period"].text)
    if setup.damping:
        zeta = equals("ζ", values["zeta"].text)
        return [Phrase("simple.small-period", small=small_angle_period, zeta=zeta)]
    if "period" not in values:
        return []
    if energy_deficit(setup) < 0:
        return [Phrase("simple.turn-period", period=values["period"].text)]
    return [Phrase("simple.true-period", period=values["period"].text, small=small_angle_period)]


def _about_kapitza_threshold(setup: Setup) -> list[Phrase]:
    """Returns a sentence on how fast a shaken pivot must move to hold the pendulum upright."""
    is_shaken_fast = setup.shake and 0 < _FAST_SHAKE * setup.natural < setup.drive_frequency
    if not is_shaken_fast:
        return []
    pivot_speed = quantity(abs(setup.shake) * setup.drive_frequency, "m/s", 3)
    threshold = quantity(math.sqrt(2) * setup.g / setup.natural, "m/s", 3)
    return [Phrase("simple.threshold", speed=pivot_speed, least=threshold)]


def _about_drawing(result: Result[Setup]) -> list[Phrase | None]:
    """Returns the sentences on how to read the arrows, the angles and the body's shape."""
    show = result.view.show
    kinds = [WEIGHT, *pivot_force_kinds(result.setup)] if "forces" in show else []
    if "velocity" in show:
        kinds.append(VELOCITY)
    sentences = symbols_sentence(kinds, partial(look_of, style=result.view.style))
    for name in show:
        if name != "energy":
            sentences.append(Phrase(f"simple.show-{'components' if name == 'forces' else name}"))
    if kinds:
        sentences.append(Phrase("arrow.lengths"))
    return [*sentences, shape_note([result.setup.arm], result.setup.shape)]


def _fastest_frequency(result: Result[Setup]) -> float:
    """Returns the highest angular frequency that the reader must follow, in rad/s."""
    setup = result.setup
    if not result["omega"].any():
        return 0
    mean_turning_rate = np.ptp(result["theta"]) / result.times[-1]
    frequencies = [mean_turning_rate]
    if setup.damping < _critical_damping(setup):
        frequencies.append(setup.natural)
    if setup.is_driven:
        frequencies.append(setup.drive_frequency)
    return float(max(frequencies))


def _critical_damping(setup: Setup) -> float:
    """Returns the least damping at which a small swing no longer oscillates."""
    return 2 * setup.natural * setup.arm.joint_inertia


def _is_at_rest(result: Result[Setup]) -> bool:
    return starts_in_equilibrium(result.model, result.duration)


def _stays_upright(result: Result[Setup]) -> bool:
    """Returns whether shaking keeps the pendulum above its pivot for longer than a fall takes."""
    setup = result.setup
    theta = result["theta"]
    lasts_two_periods = setup.natural * result.times[-1] > 2 * math.tau
    # From an exact balance it would not have fallen without the shaking either.
    has_tilted = np.abs(np.sin(theta)).max() > 1e-6
    stays_above_pivot = np.cos(theta).max() < 0
    return bool(setup.shake and lasts_two_periods and has_tilted and stays_above_pivot)


def lesson(result: Result[Setup]) -> Lesson:
    """Returns the physics, the questions and the experiments of a full explanation."""
    physics: list[str | Equation | list[Diagram]] = [
        "simple.state",
        _diagrams(result),
        "simple.equation",
        _equation_of_motion(result.setup),
        "simple.periods",
        _PERIODS,
        "simple.energies",
        _ENERGY,
    ]
    if result.setup.is_driven:
        physics.append("simple.driving")
    return Lesson(
        physics=physics,
        questions=["simple.mass", "simple.chaos", "question.drift", "question.differs"],
        experiments=["simple.try-wide", "simple.try-bar", "simple.try-doubling"],
    )


def _diagrams(result: Result[Setup]) -> list[Diagram]:
    """Returns stills of the angle and the forces, once both components of the weight are large."""
    # The product of the two components is proportional to sin 2θ.
    product = np.abs(np.sin(2 * result["theta"]))
    sample = int(np.argmax(product >= 0.9 * product.max()))
    return [
        Diagram.at(result.times, sample, (name,), f"pendulum.diagram-{name}")
        for name in ("angles", "forces")
    ]


def _equation_of_motion(setup: Setup) -> Equation:
    """Returns the balance of torques, with only the terms that this setup has."""
    if setup.shake:
        terms = [r"I \alpha = -m (g + \ddot{y}) a \sin \theta"]
    else:
        terms = [r"I \alpha = -m g a \sin \theta"]
    if setup.damping:
        terms.append(r"- c \omega")
    if setup.drive:
        terms.append(r"+ A \sin(\Omega t + \varphi_0)")
    return Equation(terms)
