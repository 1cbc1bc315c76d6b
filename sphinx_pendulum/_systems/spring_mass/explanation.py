"""What is said about masses on springs. The numbers come from the setup."""

from __future__ import annotations

import cmath
import math

import numpy as np

from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import MOST_MODES_NAMED, Diagram, Lesson, Remark, Summary
from sphinx_pendulum._model.too_fast import too_fast
from sphinx_pendulum._systems.spring_mass.drawing import typical_sample
from sphinx_pendulum._systems.spring_mass.model import response
from sphinx_pendulum._systems.spring_mass.options import Setup
from sphinx_pendulum._text.numbers import Value, equals, number, quantity, value
from sphinx_pendulum._text.phrases import Phrase, Words
from sphinx_pendulum._text.prose import Equation

MOTION = ("m a = -k x - c v", r"+ A \sin(\Omega t + \varphi_0)")
CONSTANTS = (
    r"\omega_0 = \sqrt{\frac{k}{m}}, \quad",
    r"\zeta = \frac{c}{2 m \omega_0}, \quad",
    r"Q = \frac{1}{2 \zeta}",
)
STEADY = (
    r"X = \frac{A}{\sqrt{(k - m \Omega^2)^2 + c^2 \Omega^2}}, \quad",
    r"\tan \varphi = \frac{c \Omega}{k - m \Omega^2}",
)
ENERGY = (r"E = \frac{1}{2} m v^2 + \frac{1}{2} k x^2",)
NEIGHBOURS = (r"F_i = \kappa (x_{i+1} - x_i)", r"+ \kappa (x_{i-1} - x_i)")


def summary(result: Result[Setup]) -> Summary:
    setup, values = result.setup, _values(result.setup)
    texts = {name: one.text for name, one in values.items()}
    start, end = (quantity(frequency, "rad/s") for frequency in setup.sweep)
    sweep = Phrase.joined("\u00a0=\u00a0", "Ω", Phrase("spring.from-to", start=start, end=end))
    arrows = bool({"forces", "velocity"} & set(result.view.show))
    of_first = arrows or any(plot.name in ("phase", "resonance") for plot in result.view.plots)
    ringing = setup.modes()[0][-1] ** 2 - (setup.damping / (2 * setup.m)) ** 2
    fastest = max(math.sqrt(max(ringing, 0)), *(setup.sweep if setup.drive else (0,)))
    return Summary(
        note=_note(result, texts),
        description=Phrase(
            "spring.row.alt" if setup.count > 1 else "spring.alt",
            count=setup.count,
            duration=quantity(result.times[-1], "s"),
        ),
        setup=[sweep] if setup.drive and setup.is_sweep else [],
        findings=[Remark("spring.properties", _properties(setup, texts))],
        states_modes=True,
        brief=_brief(setup, texts),
        on_motion=[
            *(map(Phrase, ("spring.show-arrows", "arrow.short")) if arrows else ()),
            Phrase("spring.first-mass") if setup.count > 1 and of_first else None,
        ],
        values=values,
        warnings=too_fast(result, fastest) if result["total"].any() else [],
    )


def _values(setup: Setup) -> dict[str, Value]:
    natural = float(setup.modes()[0][0]) or math.sqrt(setup.k / setup.m)
    # As many digits as it takes to show on which side of 1 the damping ratio lies.
    digits = 4 if _regime(setup) != "critical" and number(setup.zeta, 3) == "1" else 3
    found = {
        "natural-frequency": value(natural, "rad/s", 3),
        "period": value(math.tau / natural, "s", 3),
        "zeta": value(setup.zeta, "", digits),
    }
    if setup.count == 1 and setup.damping:
        found["q"] = value(1 / (2 * setup.zeta), "", digits)
    if setup.count == 1 and _regime(setup) in ("undamped", "underdamped"):
        found["damped-period"] = value(math.tau / natural / math.sqrt(1 - setup.zeta**2), "s", 3)
    if setup.count == 1 and 2 * setup.zeta**2 < 1:
        found["peak-frequency"] = value(natural * math.sqrt(1 - 2 * setup.zeta**2), "rad/s", 3)
    steady = complex(response(setup, np.array(setup.sweep[:1]))[0])
    if setup.drive and setup.damping and not setup.is_sweep and cmath.isfinite(steady):
        found["amplitude"] = value(abs(setup.drive * steady), "m", 3)
        found["phase-lag"] = value(abs(cmath.phase(steady)), "°", 3)
    return found


def _regime(setup: Setup) -> str:
    # Critical damping is irrational, so a damping typed to four digits counts.
    if abs(setup.zeta - 1) <= 5e-4:
        return "critical"
    return "undamped" if not setup.damping else "underdamped" if setup.zeta < 1 else "overdamped"


def _note(result: Result[Setup], texts: dict[str, str]) -> list[Phrase]:
    setup = result.setup
    if not result["total"].any():
        return [Phrase("nothing-moves")]
    if not setup.drive and (period := _beat_period(setup)):
        return [Phrase("spring.note-beats", period=quantity(period, "s", 3))]
    if not setup.drive:
        kind = _regime(setup) if setup.count == 1 else "row"
    elif setup.is_sweep:
        kind = "sweep"
    elif not setup.sweep[0]:
        kind = "steady-force" if abs(math.sin(setup.drive_phase)) > 1e-12 else "no-drive"
    elif np.isinf(response(setup, np.array(setup.sweep[:1]))).any():
        kind = "runaway"
    elif not setup.damping:
        kind = "undamped-drive"
    else:
        steady = Phrase("spring.note-driven", amplitude=texts["amplitude"], lag=texts["phase-lag"])
        return [Phrase("spring.note-resonance")] * (result.spec.preset == "resonance") + [steady]
    return [Phrase(f"spring.note-{kind}")]


def _beat_period(setup: Setup) -> float | None:
    """Of two lightly damped masses that start in a like share of two close modes."""
    if setup.count != 2 or setup.zeta >= 0.02:
        return None
    (slow, fast), shapes = setup.modes()
    shares = np.abs(shapes.T @ (np.array(setup.x0) + 1j * np.array(setup.v0) / fast))
    beats = 0 < fast - slow < 0.25 * slow and shares.min() > 0.5 * shares.max()
    return math.tau / (fast - slow) if beats else None


def _brief(setup: Setup, texts: dict[str, str]) -> list[Words]:
    if setup.count > MOST_MODES_NAMED:
        return [Phrase("spring.slowest", period=texts["period"])]
    if setup.count > 1:
        return [*_properties(setup, texts)]
    named = {"ω₀": "natural-frequency", **({"ζ": "zeta", "Q": "q"} if setup.damping else {})}
    numbers = ", ".join(equals(symbol, texts[name]) for symbol, name in named.items())
    if "damped-period" not in texts or setup.drive:
        return [f"{numbers}."]
    return [Phrase("spring.period", period=texts["damped-period"], numbers=numbers)]


def _properties(setup: Setup, texts: dict[str, str]) -> list[Phrase]:
    if setup.count > 1:
        modes = value(setup.modes()[0].tolist(), "rad/s", 4).text
        return [Phrase("spring.modes", count=setup.count, modes=modes)]
    regime, peak = _regime(setup), texts.get("peak-frequency")
    key = {"undamped": "natural", "underdamped": "natural-damped"}.get(regime, "natural-only")
    return [
        Phrase(
            f"spring.{key}",
            omega=texts["natural-frequency"],
            hertz=quantity(math.sqrt(setup.k / setup.m) / math.tau, "Hz", 3),
            period=texts["period"],
            damped=texts.get("damped-period"),
        ),
        Phrase(f"spring.is-{regime}", zeta=texts["zeta"], q=texts.get("q")),
        Phrase("spring.peak", omega=peak) if peak else Phrase("spring.no-peak"),
    ]


def lesson(result: Result[Setup]) -> Lesson:
    setup, sample = result.setup, typical_sample(result)
    label = Phrase("spring.diagram", time=equals("t", quantity(result.times[sample], "s", 3)))
    drive = MOTION[1] if setup.drive_phase else r"+ A \sin(\Omega t)"
    return Lesson(
        physics=[
            "spring.hooke",
            [Diagram(sample, ("forces", "velocity"), label)],
            "spring.equation",
            Equation((MOTION[0], drive)),
            "spring.constants",
            Equation(CONSTANTS),
            "spring.steady",
            Equation(STEADY),
            "spring.energies",
            Equation(ENERGY),
            *(("spring.neighbours", Equation(NEIGHBOURS)) if setup.count > 1 else ()),
        ],
        questions=["spring.amplitude", "spring.why-peak", "question.drift", "spring.real"],
        experiments=[f"spring.try-{name}" for name in ("mass", "critical", "sweep", "beats")],
    )
