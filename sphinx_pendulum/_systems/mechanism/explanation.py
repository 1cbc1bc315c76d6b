"""What is said about a mechanism."""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._errors import FigureWarning
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.statements import too_fast
from sphinx_pendulum._model.summary import Diagram, Lesson, Remark, Summary
from sphinx_pendulum._systems.mechanism.options.assembly import Assembly
from sphinx_pendulum._systems.mechanism.options.presets import PRESETS
from sphinx_pendulum._systems.mechanism.options.setup import Setup
from sphinx_pendulum._systems.mechanism.physics.variables import LOSSES, Samples
from sphinx_pendulum._text.numbers import Value, equals, instant, number, quantity, value
from sphinx_pendulum._text.phrases import Phrase
from sphinx_pendulum._text.prose import Equation

_FARTHEST = 40
"""In sizes of the system. A view that holds more leaves the system a speck."""


def summary(result: Result[Setup]) -> Summary:
    assembly, preset = result.setup.assembly, result.spec.preset
    samples = Samples(assembly, result.run.states)
    travel = float(np.ptp(samples.positions, axis=-1).max())
    moves = travel > 1e-9 * assembly.size
    flows = {name: value(float(result[name][-1]), "J", 3) for name in ("work", *LOSSES)}
    listed = [Phrase(f"mechanism.{name}", energy=one.text) for name, one in flows.items() if one.si]
    values = {name.replace("_", "-"): one for name, one in flows.items()}
    if (first := float(samples.snap_times.min(initial=math.inf))) < math.inf:
        values["first-snap"] = Value(first, instant(first))
    note = Phrase(f"mechanism.{preset if preset in PRESETS else 'custom'}.note")
    counts = {"masses": len(assembly.masses), "links": len(assembly.links)}
    description = Phrase("mechanism.alt", **counts, duration=quantity(result.times[-1], "s"))
    if preset in PRESETS:
        description = Phrase.joined(". ", Phrase(f"mechanism.{preset}"), description)
    balance = Phrase.joined("", Phrase.joined(", ", *listed), ".")
    return Summary(
        note=[note, *_snaps(samples)] if moves else [Phrase("nothing-moves")],
        description=description,
        setup=_setup_items(result.setup),
        findings=[Remark("mechanism.balance", [balance])] if listed else [],
        values=values,
        is_small_swing=moves and travel < assembly.size / 2 and not listed,
        warnings=_warnings(result, samples, travel if moves else 0),
    )


def _warnings(result: Result[Setup], samples: Samples, travel: float) -> list[FigureWarning]:
    assembly, spread = samples.assembly, samples.positions.var(axis=-1).sum()
    typical = math.sqrt(np.square(samples.velocities).mean(axis=-1).sum() / spread) if travel else 0
    found = too_fast(result, max(typical, assembly.points["frequency"].max()))
    if len(assembly.links) and travel > _FARTHEST * assembly.size and not result.view.view_:
        found.append(
            FigureWarning(
                f"a mass travels {travel:.3g} m, so the mechanism is drawn very small. Add a floor"
                " or an anchor, set view, or use a shorter duration."
            )
        )
    return found


def _snaps(samples: Samples) -> list[Phrase | None]:
    times, assembly = samples.snap_times, samples.assembly
    if not (count := int(np.isfinite(times).sum())):
        return []
    a, b = (assembly.names[assembly.links[end][times.argmin()]] for end in "ab")
    return [
        Phrase("mechanism.snaps", a=a, b=b, time=instant(times.min())),
        Phrase("mechanism.more-snaps", count=count) if count > 1 else None,
    ]


def _counts(assembly: Assembly) -> dict[str, int]:
    masses, kinds = len(assembly.masses), assembly.links["kind"].tolist()
    links = {kind: kinds.count(kind) for kind in ("rod", "spring", "string")}
    return {"mass": masses, "anchor": len(assembly.names) - masses} | links


def _setup_items(setup: Setup) -> list[Phrase]:
    counts = _counts(setup.assembly).items()
    items = [Phrase(f"mechanism.count-{kind}", count=count) for kind, count in counts if count]
    if setup.drag:
        items.append(Phrase("mechanism.drag", value=equals("b", quantity(setup.drag, "N·s/m"))))
    if setup.assembly.has_contacts:
        items.append(Phrase("mechanism.bounce", value=equals("e", number(setup.bounce))))
    return items


def lesson(result: Result[Setup]) -> Lesson:
    assembly, counts = result.setup.assembly, _counts(result.setup.assembly)
    springs = ("mechanism.springs", Equation(("T = k (L - L_0) + c u",)))
    contacts = ("mechanism.contacts", Equation((r"F = K \delta^{3/2}",)))
    return Lesson(
        physics=[
            "mechanism.newton",
            Equation((r"m \vec{a} = m \vec{g} - b \vec{v} + \sum \vec{F}",)),
            [Diagram(0, ("names",), Phrase("mechanism.diagram"))],
            *(["mechanism.rods"] if counts["rod"] else []),
            *(springs if counts["spring"] or counts["string"] else ()),
            *(contacts if assembly.has_contacts else ()),
        ],
        questions=["question.drift", "question.differs", "mechanism.real"],
        experiments=[f"mechanism.try-{name}" for name in ("moon", "drag", "depth")],
    )
