"""Chooses what the text says about masses on springs.

``summary`` gives the sentences and numbers about this run, and ``lesson`` the physics, questions
and experiments of a full explanation. The system is linear, so the numbers are worked out exactly
from the setup. The words are in the catalogs, under ``spring.``.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Mapping
from functools import partial
from typing import Literal

import numpy as np

from sphinx_pendulum._analysis.too_fast import too_fast
from sphinx_pendulum._drawing.arrow_kinds import symbols_sentence
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.style_and_range import look_of
from sphinx_pendulum._model.summary import MOST_MODES_NAMED, Diagram, Lesson, Remark, Summary
from sphinx_pendulum._systems.spring_mass.drawing import arrow_kinds
from sphinx_pendulum._systems.spring_mass.model import column, response
from sphinx_pendulum._systems.spring_mass.options import Setup
from sphinx_pendulum._text.numbers import Value, equals, number, quantity, value
from sphinx_pendulum._text.phrases import Phrase, Words
from sphinx_pendulum._text.prose import Equation

# The equations of the lesson are in TeX. A line may break between the strings of one.
MOTION = ("m a = -k x - c v", r"+ A \sin(\Omega t + \varphi_0)")
"""The equation of motion of one mass: its free part, and then the drive."""
CONSTANTS = (
    r"\omega_0 = \sqrt{\frac{k}{m}}, \quad",
    r"\zeta = \frac{c}{2 m \omega_0}, \quad",
    r"Q = \frac{1}{2 \zeta}",
)
"""The natural frequency, the damping ratio and the quality factor."""
STEADY = (
    r"X = \frac{A}{\sqrt{(k - m \Omega^2)^2 + c^2 \Omega^2}}, \quad",
    r"\tan \varphi = \frac{c \Omega}{k - m \Omega^2}",
)
"""The amplitude and the phase lag of the steady state."""
ENERGY = (r"E = \frac{1}{2} m v^2 + \frac{1}{2} k x^2",)
"""The energy of one mass and its spring."""
_FORCE_OF_NEIGHBOURS = (r"F_i = \kappa (x_{i+1} - x_i)", r"+ \kappa (x_{i-1} - x_i)")


def summary(result: Result[Setup]) -> Summary:
    """Returns what there is to say about this run."""
    setup = result.setup
    values = _named_values(setup)
    texts = {name: named_value.text for name, named_value in values.items()}
    return Summary(
        note=_what_to_watch(result, texts),
        description=Phrase(
            "spring.row.alt" if setup.count > 1 else "spring.alt",
            count=setup.count,
            duration=quantity(result.times[-1], "s"),
        ),
        setup=[_about_sweep(setup)] if setup.drive and setup.is_sweep else [],
        findings=[Remark("spring.properties", _about_frequencies(setup, texts))],
        states_modes=True,
        brief=_key_numbers(setup, texts),
        on_motion=_about_drawing(result),
        values=values,
        warnings=too_fast(result, _fastest_frequency(setup)) if _moves(result) else [],
    )


def _named_values(setup: Setup) -> dict[str, Value]:
    """Returns the exact numbers that the text quotes, the role can print and the JSON lists."""
    frequencies, _ = setup.modes()
    natural = float(frequencies[0]) or math.sqrt(setup.k / setup.m)
    regime = _damping_regime(setup)
    # The digits must show on which side of 1 the damping ratio lies.
    zeta_digits = 4 if regime != "critical" and number(setup.zeta, 3) == "1" else 3
    values = {
        "natural-frequency": value(natural, "rad/s", 3),
        "period": value(math.tau / natural, "s", 3),
        "zeta": value(setup.zeta, "", zeta_digits),
    }
    if setup.count == 1:
        if setup.damping:
            values["q"] = value(1 / (2 * setup.zeta), "", zeta_digits)
        if regime in ("undamped", "underdamped"):
            damped_period = math.tau / natural / math.sqrt(1 - setup.zeta**2)
            values["damped-period"] = value(damped_period, "s", 3)
        if 2 * setup.zeta**2 < 1:
            peak_frequency = natural * math.sqrt(1 - 2 * setup.zeta**2)
            values["peak-frequency"] = value(peak_frequency, "rad/s", 3)
    if setup.drive and setup.damping and not setup.is_sweep:
        steady_response = _steady_response(setup)
        if cmath.isfinite(steady_response):
            values["amplitude"] = value(abs(setup.drive * steady_response), "m", 3)
            values["phase-lag"] = value(abs(cmath.phase(steady_response)), "°", 3)
    return values


def _what_to_watch(result: Result[Setup], texts: Mapping[str, str]) -> list[Phrase]:
    """Returns the opening sentences, which say what kind of motion the reader sees."""
    setup = result.setup
    if not _moves(result):
        return [Phrase("nothing-moves")]
    if setup.drive:
        return _about_driven_motion(result, texts)
    beat_period = _beat_period(setup)
    if beat_period:
        return [Phrase("spring.note-beats", period=quantity(beat_period, "s", 3))]
    if setup.count > 1:
        return [Phrase("spring.note-row")]
    return [Phrase(f"spring.note-{_damping_regime(setup)}")]


def _about_driven_motion(result: Result[Setup], texts: Mapping[str, str]) -> list[Phrase]:
    """Returns the sentences on what the drive does to the masses."""
    setup = result.setup
    if setup.is_sweep:
        return [Phrase("spring.note-sweep")]
    drive_frequency = setup.sweep[0]
    if not drive_frequency:
        # The force is then the constant A sin φ₀.
        has_force = abs(math.sin(setup.drive_phase)) > 1e-12
        return [Phrase("spring.note-steady-force" if has_force else "spring.note-no-drive")]
    if cmath.isinf(_steady_response(setup)):
        return [Phrase("spring.note-runaway")]
    if not setup.damping:
        return [Phrase("spring.note-undamped-drive")]
    steady = Phrase("spring.note-driven", amplitude=texts["amplitude"], lag=texts["phase-lag"])
    if result.spec.preset == "resonance":
        return [Phrase("spring.note-resonance"), steady]
    return [steady]


def _about_sweep(setup: Setup) -> Phrase:
    """Returns the range of a drive's changing frequency, as an item of the setup."""
    start, end = (quantity(frequency, "rad/s") for frequency in setup.sweep)
    return Phrase.joined("\u00a0=\u00a0", "Ω", Phrase("spring.from-to", start=start, end=end))


def _key_numbers(setup: Setup, texts: Mapping[str, str]) -> list[Words]:
    """Returns the sentence with the numbers that a teacher would name first."""
    if setup.count > MOST_MODES_NAMED:
        return [Phrase("spring.slowest", period=texts["period"])]
    if setup.count > 1:
        return [*_about_frequencies(setup, texts)]
    equations = [equals("ω₀", texts["natural-frequency"])]
    if setup.damping:
        equations += [equals("ζ", texts["zeta"]), equals("Q", texts["q"])]
    numbers = ", ".join(equations)
    if "damped-period" not in texts or setup.drive:
        return [f"{numbers}."]
    return [Phrase("spring.period", period=texts["damped-period"], numbers=numbers)]


def _about_frequencies(setup: Setup, texts: Mapping[str, str]) -> list[Phrase]:
    """Returns the sentences on a row's modes, or on one mass's frequency, damping and resonance."""
    if setup.count > 1:
        frequencies, _ = setup.modes()
        modes = value(frequencies.tolist(), "rad/s", 4).text
        return [Phrase("spring.modes", count=setup.count, modes=modes)]
    regime = _damping_regime(setup)
    keys_by_regime = {"undamped": "spring.natural", "underdamped": "spring.natural-damped"}
    peak_frequency = texts.get("peak-frequency")
    return [
        Phrase(
            keys_by_regime.get(regime, "spring.natural-only"),
            omega=texts["natural-frequency"],
            hertz=quantity(math.sqrt(setup.k / setup.m) / math.tau, "Hz", 3),
            period=texts["period"],
            damped=texts.get("damped-period"),
        ),
        Phrase(f"spring.is-{regime}", zeta=texts["zeta"], q=texts.get("q")),
        Phrase("spring.peak", omega=peak_frequency) if peak_frequency else Phrase("spring.no-peak"),
    ]


def _about_drawing(result: Result[Setup]) -> list[Phrase]:
    """Returns the sentences on how to read the arrows, and on which mass of a row is meant."""
    view = result.view
    has_arrows = "forces" in view.show or "velocity" in view.show
    has_plot_of_one_mass = any(plot.name in ("phase", "resonance") for plot in view.plots)
    sentences = []
    if has_arrows:
        sentences += symbols_sentence(arrow_kinds(result), partial(look_of, style=view.style))
        sentences += [Phrase("spring.show-arrows"), Phrase("arrow.lengths")]
    if result.setup.count > 1 and (has_arrows or has_plot_of_one_mass):
        sentences.append(Phrase("spring.first-mass"))
    return sentences


def _moves(result: Result[Setup]) -> bool:
    """Returns whether the masses have any energy at any time."""
    return bool(result["total"].any())


def _damping_regime(setup: Setup) -> Literal["undamped", "underdamped", "critical", "overdamped"]:
    # Critical damping is irrational, so a damping typed to four digits counts.
    if abs(setup.zeta - 1) <= 5e-4:
        return "critical"
    if not setup.damping:
        return "undamped"
    return "underdamped" if setup.zeta < 1 else "overdamped"


def _steady_response(setup: Setup) -> complex:
    """Returns the first mass's complex amplitude per newton, at the drive's starting frequency."""
    return complex(response(setup, np.array(setup.sweep[:1]))[0])


def _fastest_frequency(setup: Setup) -> float:
    """Returns the highest angular frequency of the drive and the damped modes, in rad/s."""
    frequencies, _ = setup.modes()
    decay_rate = setup.damping / (2 * setup.m)
    fastest_mode = math.sqrt(max(frequencies[-1] ** 2 - decay_rate**2, 0))
    return max(fastest_mode, *setup.sweep) if setup.drive else fastest_mode


def _beat_period(setup: Setup) -> float | None:
    """Returns the period of the beats, or None if there are no clear ones.

    Beats need two lightly damped masses that start with like amplitudes in two close modes.
    """
    if setup.count != 2 or setup.zeta >= 0.02:
        return None
    (slow, fast), shapes = setup.modes()
    amplitudes = np.abs(shapes.T @ (np.array(setup.x0) + 1j * np.array(setup.v0) / fast))
    has_beats = 0 < fast - slow < 0.25 * slow and amplitudes.min() > 0.5 * amplitudes.max()
    return math.tau / (fast - slow) if has_beats else None


def lesson(result: Result[Setup]) -> Lesson:
    """Returns the physics, the questions and the experiments of a full explanation."""
    setup = result.setup
    free_part, drive = MOTION
    if not setup.drive_phase:
        drive = r"+ A \sin(\Omega t)"
    physics: list[str | Equation | list[Diagram]] = [
        "spring.hooke",
        [
            Diagram.at(
                result.times, _typical_sample(result), ("forces", "velocity"), "spring.diagram"
            )
        ],
        "spring.equation",
        Equation((free_part, drive)),
        "spring.constants",
        Equation(CONSTANTS),
        "spring.steady",
        Equation(STEADY),
        "spring.energies",
        Equation(ENERGY),
    ]
    if setup.count > 1:
        physics += ["spring.neighbours", Equation(_FORCE_OF_NEIGHBOURS)]
    return Lesson(
        physics=physics,
        questions=["spring.amplitude", "spring.why-peak", "question.drift", "spring.real"],
        experiments=[f"spring.try-{name}" for name in ("mass", "critical", "sweep", "beats")],
    )


def _typical_sample(result: Result[Setup]) -> int:
    """Returns the first sample at which the mass is displaced and moving about as much as ever."""
    product = np.abs(result[column(result.setup, "x")] * result[column(result.setup, "v")])
    return int(np.argmax(product >= 0.9 * product.max()))
