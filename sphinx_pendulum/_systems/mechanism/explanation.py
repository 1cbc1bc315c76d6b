"""What is said about a mechanism."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from sphinx_pendulum._errors import Caution
from sphinx_pendulum._systems.accounts import account, how_integrated, title, titled, too_fast
from sphinx_pendulum._systems.energy import energy_reading
from sphinx_pendulum._systems.mechanism.options.presets import PRESETS
from sphinx_pendulum._systems.mechanism.options.setup import Setup
from sphinx_pendulum._systems.mechanism.physics.readouts import first_snap
from sphinx_pendulum._systems.mechanism.physics.simulation import LOSSES
from sphinx_pendulum._systems.system import Account, Case, Lesson
from sphinx_pendulum._text.catalog import Voice
from sphinx_pendulum._text.numbers import Value, equals, instant, number, quantity, value
from sphinx_pendulum._text.prose import Block, Diagrams, Equation, Paragraph, sentences

_FARTHEST = 40
"""In sizes of the system. A view that holds more leaves the system a speck."""


def explain(case: Case[Setup], say: Voice) -> Account:
    flows = _flows(case)
    listed = ", ".join(
        say(f"mechanism.{name}", energy=quantity(joules, "J", 3)) for name, joules in flows.items()
    )
    note = say(f"mechanism.{case.preset if case.preset in PRESETS else 'custom'}.note")
    return account(
        case,
        say,
        title=title(case, say, "mechanism", PRESETS),
        note=sentences(note, _snaps(case, say)) if _moves(case) else say("nothing-moves"),
        setup=_setup_items(case.setup, say),
        findings=[Paragraph(f"{listed}.", say("mechanism.balance"))] if flows else [],
        scale=say("largest-energy"),
        balance=bool(flows),
        apart=say("mechanism.apart"),
    )


def numbers(case: Case[Setup]) -> dict[str, Value]:
    found = {
        n.replace("_", "-"): value(float(case.quantities[n][-1]), "J", 3) for n in ("work", *LOSSES)
    }
    first = float(case.run.series["snap_times"].min(initial=math.inf))
    return found | ({"first-snap": Value(first, instant(first))} if first < math.inf else {})


def cautions(case: Case[Setup]) -> list[Caution]:
    assembly, positions = case.setup.assembly, case.run.series["positions"]
    spread = positions.var(axis=0).sum()
    speed = np.square(case.run.series["velocities"]).mean(axis=0).sum()
    typical = math.sqrt(speed / spread) if _moves(case) else 0
    found = too_fast(case, max(typical, assembly.points["frequency"].max()))
    if (
        len(assembly.links)
        and (travel := np.ptp(positions, axis=0).max()) > _FARTHEST * assembly.size
    ):
        found.append(
            Caution(
                f"a mass travels {travel:.3g} m, so the mechanism is drawn very small. Add a floor"
                " or an anchor, or use a shorter duration."
            )
        )
    return found


def _moves(case: Case[Setup]) -> bool:
    return bool(
        np.ptp(case.run.series["positions"], axis=0).max() > 1e-9 * case.setup.assembly.size
    )


def _flows(case: Case[Setup]) -> dict[str, float]:
    return {
        name: joules for name in ("work", *LOSSES) if (joules := float(case.quantities[name][-1]))
    }


def _snaps(case: Case[Setup], say: Voice) -> str:
    times, assembly = case.run.series["snap_times"], case.setup.assembly
    if not (count := int(np.isfinite(times).sum())):
        return ""
    a, b = (assembly.names[assembly.links[end][times.argmin()]] for end in "ab")
    first = say("mechanism.snaps", a=a, b=b, time=instant(times.min()))
    return sentences(first, say("mechanism.more-snaps", count=count) if count > 1 else "")


def _setup_items(setup: Setup, say: Voice) -> list[str]:
    assembly = setup.assembly
    counts = {"mass": len(assembly.masses), "anchor": len(assembly.names) - len(assembly.masses)}
    counts |= {
        kind: int((assembly.links["kind"] == kind).sum()) for kind in ("rod", "spring", "string")
    }
    items = [say(f"mechanism.count-{kind}", count=count) for kind, count in counts.items() if count]
    items.append(equals("g", quantity(setup.g, "m/s²")))
    if setup.drag:
        items.append(say("mechanism.drag", value=equals("b", quantity(setup.drag, "N·s/m"))))
    if assembly.has_contacts:
        items.append(say("mechanism.bounce", value=equals("e", number(setup.bounce))))
    return items


def readings(case: Case[Setup], plots: Sequence[str], say: Voice) -> list[Paragraph]:
    found = [Paragraph(say("energy.bars"), say("show"))] if "energy" in case.view.show else []
    if "energy" in plots:
        flows, kinds = _flows(case), say("mechanism.energy.reading")
        found.append(energy_reading(case, say, kinds, losses=bool(flows), drive="work" in flows))
    if others := [plot for plot in plots if plot != "energy"]:
        snaps = any(first_snap(case.setup, case.run, plot) < math.inf for plot in others)
        text = sentences(
            say("mechanism.plots.reading"),
            say("mechanism.tension.reading") if any("tension" in plot for plot in others) else "",
            say("mechanism.snap.reading") if snaps else "",
            say("phase.colours")
            if any(" vs " in plot for plot in others) and not case.style
            else "",
        )
        found.append(Paragraph(text, say("mechanism.plots")))
    return found


def lesson(case: Case[Setup], say: Voice) -> Lesson:
    kinds = set(case.setup.assembly.links["kind"])
    physics: list[Block] = [
        *titled(say, "mechanism.newton"),
        Equation(("m a = m g − b v + ∑ F",)),
        Diagrams(),
    ]
    if "rod" in kinds:
        physics += titled(say, "mechanism.rods")
    if kinds - {"rod"}:
        physics += [*titled(say, "mechanism.springs"), Equation(("T = k (L − L₀) + c u",))]
    if case.setup.assembly.has_contacts:
        physics += [*titled(say, "mechanism.contacts"), Equation(("F² = K² δ³",))]
    step = case.run.facts.get("verlet_step")
    method = say("method.verlet", step=quantity(1000 * step, "ms", 3)) if step else ""
    questions = titled(say, "question.drift", "question.differs", "mechanism.real")
    experiments = titled(say, *(f"mechanism.try-{name}" for name in ("moon", "drag", "depth")))
    return Lesson([*physics, *how_integrated(case, say, method)], questions, experiments)
