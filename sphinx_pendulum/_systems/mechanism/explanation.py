"""What is said about a mechanism."""

from __future__ import annotations

import math

import numpy as np

from sphinx_pendulum._errors import FigureWarning
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Diagram, Lesson, Remark, Summary
from sphinx_pendulum._model.too_fast import swinging, too_fast
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._systems.mechanism.labels import point_label
from sphinx_pendulum._systems.mechanism.language.assembly import STRING_STIFFNESS, Assembly
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.variables import LOSSES, Samples
from sphinx_pendulum._text.numbers import Value, equals, instant, number, quantity, value
from sphinx_pendulum._text.phrases import Phrase, Words
from sphinx_pendulum._text.prose import Equation

_SOFT, _MOST_DESCRIBED = 0.1, 6
_SHOWN = {
    "forces": "mechanism.show-forces",
    "velocity": "arrow.short",
    "angles": "mechanism.show-angles",
}
_FARTHEST = 40
"""In sizes of the system. A view that holds more leaves the system a speck."""


def summary(result: Result[Setup]) -> Summary:
    assembly = result.setup.assembly
    preset = result.spec.preset if result.spec.is_preset_shipped else None
    samples = Samples(assembly, result.run.states)
    travel = float(np.ptp(samples.positions, axis=-1).max())
    moves = travel > (1e-7 if assembly.has_contacts else 1e-9) * assembly.size
    flows = {name: value(float(result[name][-1]), "J", 3) for name in ("work", *LOSSES)}
    listed = [Phrase(f"mechanism.{name}", energy=one.text) for name, one in flows.items() if one.si]
    values = {name.replace("_", "-"): one for name, one in flows.items()}
    if (first := float(samples.snap_times.min(initial=math.inf))) < math.inf:
        values["first-snap"] = Value(first, instant(first))
    note = Phrase(f"mechanism.{preset or 'custom'}.note")
    counts = {"masses": len(assembly.masses), "links": len(assembly.links)}
    description = Phrase("mechanism.alt", **counts, duration=quantity(result.times[-1], "s"))
    if sizes := _sizes(assembly):
        description = Phrase.joined(
            " ", description, Phrase("mechanism.alt-sizes", sizes=Phrase.joined("; ", *sizes))
        )
    if preset:
        description = Phrase.joined(". ", Phrase(f"mechanism.{preset}"), description)
    balance = Phrase.joined("", Phrase.joined(", ", *listed), ".")
    return Summary(
        note=[note, *_snaps(samples)] if moves else [Phrase("nothing-moves")],
        description=description,
        setup=_setup_items(result.setup),
        findings=[Remark("mechanism.balance", [balance])] if listed else [],
        brief=_soft_strings(samples),
        on_motion=[Phrase(_SHOWN[name]) for name in result.view.show if name in _SHOWN],
        values=values,
        is_small_swing=moves and travel < assembly.size / 2 and not listed,
        warnings=[*result.setup.warnings, *_warnings(result, samples, travel if moves else 0)],
    )


def _warnings(result: Result[Setup], samples: Samples, travel: float) -> list[FigureWarning]:
    assembly, spread = samples.assembly, samples.positions.var(axis=-1).sum()
    typical = math.sqrt(np.square(samples.velocities).mean(axis=-1).sum() / spread) if travel else 0
    found = too_fast(
        result, max(swinging(typical, result.times[-1]), assembly.points["frequency"].max())
    )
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
    a, b = (point_label(assembly, assembly.links[end][times.argmin()]) for end in "ab")
    return [
        Phrase("mechanism.snaps", a=a, b=b, time=instant(times.min())),
        Phrase("mechanism.more-snaps", count=count) if count > 1 else None,
    ]


def _soft_strings(samples: Samples) -> list[Phrase]:
    """An author who gave no stiffness probably had a string in mind that does not stretch."""
    assembly, stretches = samples.assembly, {}
    for link in np.flatnonzero(
        (assembly.links["kind"] == "string") & (assembly.links["length"] > 0)
    ).tolist():
        if assembly.parts[assembly.links["part"][link]].get("k") is None:
            longest = min(samples.length(link).max(), assembly.links["snap"][link])
            stretches[link] = longest / assembly.links["length"][link] - 1
    if not stretches or stretches[link := max(stretches, key=stretches.__getitem__)] <= _SOFT:
        return []
    a, b = (point_label(assembly, assembly.links[end][link]) for end in "ab")
    share, k = quantity(100 * stretches[link], "%", 2), quantity(STRING_STIFFNESS, "N/m")
    return [Phrase("mechanism.soft-string", a=a, b=b, share=share, k=k)]


def _sizes(assembly: Assembly) -> list[Phrase]:
    """The masses, lengths and drives of a small mechanism. Equal values are given once."""
    if len(assembly.masses) > _MOST_DESCRIBED or len(assembly.links) > 2 * _MOST_DESCRIBED:
        return []

    def listed(amounts: Array, unit: str) -> Words:
        texts = [quantity(amount, unit, 4) for amount in amounts.tolist()]
        return texts[0] if len({*texts}) == 1 else Phrase.joined(" / ", *texts)

    points, links = assembly.points, assembly.links
    items = [Phrase("mechanism.size-mass", values=listed(points["m"][assembly.masses], "kg"))]
    if (radii := points["radius"][points["radius"] > 0]).size:
        items.append(Phrase("mechanism.size-radius", values=listed(radii, "m")))
    for kind in ("rod", "spring", "string"):
        if len(own := links[links["kind"] == kind]):
            stiffness = listed(own["k"], "N/m")
            items.append(
                Phrase(f"mechanism.size-{kind}", values=listed(own["length"], "m"), k=stiffness)
            )
    if len(shaken := points[points["shake"].any(axis=1) & (points["frequency"] > 0)]):
        amplitude = listed(np.linalg.norm(shaken["shake"], axis=1), "m")
        items.append(
            Phrase(
                "mechanism.size-drive",
                amplitude=amplitude,
                frequency=listed(shaken["frequency"], "rad/s"),
            )
        )
    return items


def _counts(assembly: Assembly) -> dict[str, int]:
    masses, kinds = len(assembly.masses), assembly.links["kind"].tolist()
    links = {kind: kinds.count(kind) for kind in ("rod", "spring", "string")}
    return {"mass": masses, "anchor": len(assembly.names) - masses} | links


def _setup_items(setup: Setup) -> list[Phrase]:
    counts = _counts(setup.assembly).items()
    items = [Phrase(f"mechanism.count-{kind}", count=count) for kind, count in counts if count]
    items += _sizes(setup.assembly)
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
            *(contacts if assembly.has_contacts and "is_exact" not in result.facts else ()),
        ],
        questions=["question.drift", "question.differs", "mechanism.real"],
        experiments=[f"mechanism.try-{name}" for name in ("moon", "drag", "depth")],
    )
