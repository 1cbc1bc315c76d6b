"""What is said about masses on springs. The numbers come from the setup."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence

import numpy as np

from sphinx_pendulum._errors import Caution
from sphinx_pendulum._systems.accounts import account, how_integrated, title, titled, too_fast
from sphinx_pendulum._systems.energy import energy_reading
from sphinx_pendulum._systems.spring_mass.options import PRESETS, Setup
from sphinx_pendulum._systems.spring_mass.physics import envelope, response
from sphinx_pendulum._systems.system import Account, Case, Lesson
from sphinx_pendulum._text.catalog import Voice
from sphinx_pendulum._text.numbers import Value, equals, number, quantity, value
from sphinx_pendulum._text.prose import Block, Diagrams, Equation, Paragraph, sentences


def explain(case: Case[Setup], say: Voice) -> Account:
    setup, values = case.setup, _texts(case)
    frequency = equals("ω₀", values["natural-frequency"])
    return account(
        case,
        say,
        title=title(case, say, "spring", PRESETS),
        note=_note(case, say),
        setup=_setup_items(setup, say),
        findings=[Paragraph(_properties(setup, values, say), say("spring.properties"))],
        finding_in_brief=f"{frequency}, {equals('ζ', values['zeta'])}.",
        scale=say("largest-energy"),
        balance=bool(setup.damping or setup.drive),
        apart=say("spring.apart"),
    )


def numbers(case: Case[Setup]) -> dict[str, Value]:
    setup, modes = case.setup, case.setup.modes()[0]
    natural = float(modes[0]) or math.sqrt(setup.k / setup.m)
    # As many digits as it takes to show on which side of 1 the damping ratio lies.
    digits = 4 if _regime(setup) != "critical" and number(setup.zeta, 3) == "1" else 3
    found = {
        "natural-frequency": value(natural, "rad/s", 3),
        "period": value(math.tau / natural, "s", 3),
        "zeta": value(setup.zeta, "", digits),
        "modes": value(modes.tolist(), "rad/s", 4),
    }
    if setup.count == 1 and setup.damping:
        found["q"] = value(1 / (2 * setup.zeta), "", digits)
    if setup.count == 1 and _regime(setup) in ("undamped", "underdamped"):
        found["damped-period"] = value(math.tau / natural / math.sqrt(1 - setup.zeta**2), "s", 3)
    if setup.count == 1 and 2 * setup.zeta**2 < 1:
        found["peak-frequency"] = value(natural * math.sqrt(1 - 2 * setup.zeta**2), "rad/s", 3)
    steady = complex(response(setup, np.array(setup.sweep[:1]))[0])
    if setup.drive and setup.damping and len(set(setup.sweep)) == 1 and cmath.isfinite(steady):
        found["amplitude"] = value(abs(setup.drive * steady), "m", 3)
        found["phase-lag"] = value(abs(cmath.phase(steady)), "°", 3)
    return found


def _texts(case: Case[Setup]) -> dict[str, str]:
    return {name: one.text for name, one in numbers(case).items()}


def cautions(case: Case[Setup]) -> list[Caution]:
    setup = case.setup
    ringing = setup.modes()[0][-1] ** 2 - (setup.damping / (2 * setup.m)) ** 2
    fastest = max(math.sqrt(max(ringing, 0)), *(setup.sweep if setup.drive else (0,)))
    return too_fast(case, fastest) if case.quantities["total"].any() else []


def _regime(setup: Setup) -> str:
    # Critical damping is irrational, so a damping typed to four digits counts.
    if abs(setup.zeta - 1) <= 5e-4:
        return "critical"
    return "undamped" if not setup.damping else "underdamped" if setup.zeta < 1 else "overdamped"


def _note(case: Case[Setup], say: Voice) -> str:
    setup, (start, end) = case.setup, case.setup.sweep
    if not case.quantities["total"].any():
        return say("nothing-moves")
    if not setup.drive:
        if setup.count == 1:
            return say(f"spring.note-{_regime(setup)}")
        if period := _beat_period(setup):
            return say("spring.note-beats", period=quantity(period, "s", 3))
        return say("spring.note-row")
    if start != end:
        return say("spring.note-sweep")
    if not start:
        return say("spring.note-no-drive")
    if np.isinf(response(setup, np.array([start]))).any():
        return say("spring.note-runaway")
    values = _texts(case)
    if not setup.damping:
        return say("spring.note-undamped-drive")
    steady = say("spring.note-driven", amplitude=values["amplitude"], lag=values["phase-lag"])
    return sentences(say("spring.note-resonance") if case.preset == "resonance" else "", steady)


def _beat_period(setup: Setup) -> float | None:
    """Of two lightly damped masses that start in a like share of two close modes."""
    if setup.count != 2 or setup.zeta >= 0.02:
        return None
    (slow, fast), shapes = setup.modes()
    shares = np.abs(shapes.T @ (np.array(setup.x0) + 1j * np.array(setup.v0) / fast))
    beats = 0 < fast - slow < 0.25 * slow and shares.min() > 0.5 * shares.max()
    return math.tau / (fast - slow) if beats else None


def _properties(setup: Setup, values: dict[str, str], say: Voice) -> str:
    if setup.count > 1:
        return say("spring.modes", count=setup.count, modes=values["modes"])
    hertz = quantity(math.sqrt(setup.k / setup.m) / math.tau, "Hz", 3)
    peak = values.get("peak-frequency")
    key = {"undamped": "natural", "underdamped": "natural-damped"}.get(
        _regime(setup), "natural-only"
    )
    periods = {"period": values["period"], "damped": values.get("damped-period")}
    return sentences(
        say(f"spring.{key}", omega=values["natural-frequency"], hertz=hertz, **periods),
        say(f"spring.is-{_regime(setup)}", zeta=values["zeta"], q=values.get("q")),
        say("spring.peak", omega=peak) if peak else say("spring.no-peak"),
    )


def _setup_items(setup: Setup, say: Voice) -> list[str]:
    def each(values: float | tuple[float, ...], unit: str) -> str:
        if isinstance(values, tuple):
            return f"({value(values, unit).text})"
        return quantity(values, unit)

    items = [equals("m", quantity(setup.m, "kg")), equals("k", quantity(setup.k, "N/m"))]
    if setup.count > 1:
        items += [equals("N", str(setup.count)), equals("κ", quantity(setup.coupling, "N/m"))]
    items.append(equals("x₀", each(setup.x0, "m")))
    items.append(equals("v₀", each(setup.v0, "m/s")) if np.any(setup.v0) else say("from-rest"))
    if setup.damping:
        items.append(equals("c", quantity(setup.damping, "N·s/m")))
    if setup.drive:
        start, end = (quantity(frequency, "rad/s") for frequency in setup.sweep)
        omega = start if start == end else say("spring.from-to", start=start, end=end)
        items += [equals("A", quantity(setup.drive, "N")), equals("Ω", omega)]
    return items


def readings(case: Case[Setup], plots: Sequence[str], say: Voice) -> list[Paragraph]:
    setup, show = case.setup, case.view.show
    arrows = bool({"forces", "velocity"} & set(show))
    shown = sentences(
        say("spring.show-arrows") if arrows else "",
        say("energy.bars") if "energy" in show else "",
        say("spring.first-mass")
        if setup.count > 1 and (arrows or {"phase", "resonance"} & set(plots))
        else "",
    )
    found = [Paragraph(shown, say("show"))] if shown else []
    for plot in plots:
        if plot == "energy":
            kinds = say("spring.energy.reading")
            found.append(
                energy_reading(case, say, kinds, losses=setup.damping > 0, drive=bool(setup.drive))
            )
            continue
        remark = "" if case.style else _remark(plot, case)
        endless = (
            say("spring.resonance.endless") if plot == "resonance" and not setup.damping else ""
        )
        text = sentences(say(f"spring.{plot}.reading"), endless, remark and say(remark))
        found.append(Paragraph(text, say("phase" if plot == "phase" else f"spring.plot-{plot}")))
    return found


def _remark(plot: str, case: Case[Setup]) -> str:
    setup = case.setup
    if plot == "phase":
        return "phase.colours"
    if plot == "position" and "envelope" in case.view.show:
        return "spring.envelope" if envelope(setup) else "spring.no-envelope"
    if plot == "resonance" and setup.drive:
        return "spring.resonance.point" if len(set(setup.sweep)) == 1 else "spring.resonance.sweep"
    return ""


def lesson(case: Case[Setup], say: Voice) -> Lesson:
    physics: list[Block] = [
        *titled(say, "spring.hooke"),
        Diagrams(),
        *titled(say, "spring.equation"),
        Equation(("m a = −k x − c v", "+ A sin(Ω t)")),
        Paragraph(say("spring.constants")),
        Equation(("ω₀² = k / m,", "ζ = c / (2 m ω₀),", "Q = 1 / (2 ζ)")),
        Paragraph(say("spring.steady")),
        Equation(("X² = A² / ((k − m Ω²)² + c² Ω²),", "tan φ = c Ω / (k − m Ω²)")),
        Paragraph(say("spring.energies")),
        Equation(("E = ½ m v² + ½ k x²",)),
    ]
    if case.setup.count > 1:
        physics += [
            *titled(say, "spring.neighbours"),
            Equation(("Fᵢ = κ (xᵢ₊₁ − xᵢ)", "+ κ (xᵢ₋₁ − xᵢ)")),
        ]
    questions = ("spring.amplitude", "spring.why-peak", "question.drift", "spring.real")
    experiments = (f"spring.try-{name}" for name in ("mass", "critical", "sweep", "beats"))
    return Lesson(
        [*physics, *how_integrated(case, say)], titled(say, *questions), titled(say, *experiments)
    )
