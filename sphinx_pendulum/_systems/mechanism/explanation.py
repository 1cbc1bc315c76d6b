"""What the text says about a mechanism: the summary of a run, its warnings, and the lesson."""

from __future__ import annotations

import math
from functools import partial

import numpy as np

from sphinx_pendulum._analysis.too_fast import swinging, too_fast
from sphinx_pendulum._annotation.forces import ARROW_KINDS
from sphinx_pendulum._annotation.reading import annotation_warnings
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._body.parts import LINK_KINDS
from sphinx_pendulum._drawing.arrow_kinds import VELOCITY, WEIGHT, symbols_sentence
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.run import ClosedForm
from sphinx_pendulum._model.style_and_range import look_of
from sphinx_pendulum._model.summary import Diagram, Lesson, Remark, Summary
from sphinx_pendulum._systems.mechanism.advice import body_advice
from sphinx_pendulum._systems.mechanism.description import MOST_DESCRIBED, alt_text, amounts
from sphinx_pendulum._systems.mechanism.labels import point_label
from sphinx_pendulum._systems.mechanism.language.assembly import STRING_STIFFNESS, Assembly
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.samples import Samples
from sphinx_pendulum._systems.mechanism.physics.variables import LOSSES
from sphinx_pendulum._text.numbers import Value, equals, instant, number, quantity, value
from sphinx_pendulum._text.phrases import Phrase, Words
from sphinx_pendulum._text.prose import Equation

_NOTABLE_STRAIN = 0.1
"""A string that stretches by more than this share of its length gets a remark."""
_FARTHEST_TRAVEL = 40
"""A mass that travels more than this many times the mechanism's size leaves the rest a speck."""
_SHOW_NOTES = {
    "forces": "mechanism.show-forces",
    "velocity": "arrow.lengths",
    "angles": "mechanism.show-angles",
}
"""The message that explains each value of the option ``show``."""


def summary(result: Result[Setup]) -> Summary:
    """Returns what there is to say about one run."""
    if result.setup.is_planar:
        # Other mechanisms start sooner without this import.
        from sphinx_pendulum._systems.mechanism import planar_explanation

        return planar_explanation.summary(result)
    assembly = result.setup.assembly
    preset = result.spec.preset if result.spec.is_preset_shipped else None
    samples = Samples(assembly, result.run.states)
    travel = _travel(samples)

    energies = {name: value(float(result[name][-1]), "J", 3) for name in ("work", *LOSSES)}
    transfers = [
        Phrase(f"mechanism.{name}", energy=energy.text)
        for name, energy in energies.items()
        if energy.si
    ]
    findings = []
    if transfers:
        balance = Phrase.joined("", Phrase.joined(", ", *transfers), ".")
        findings.append(Remark("mechanism.balance", [balance]))

    values = {name.replace("_", "-"): energy for name, energy in energies.items()}
    first_snap = float(samples.snap_times.min(initial=math.inf))
    if first_snap < math.inf:
        values["first-snap"] = Value(first_snap, instant(first_snap))

    return Summary(
        note=_notes(samples, preset) if travel else [Phrase("nothing-moves")],
        description=_description(result, preset),
        setup=_setup_items(result.setup),
        findings=findings,
        brief=[*_steady_forces(result), *_soft_string_remarks(samples)],
        on_motion=_about_drawing(result),
        values=values,
        is_small_swing=0 < travel < assembly.size / 2 and not transfers,
        warnings=[
            *result.setup.warnings,
            *annotation_warnings(result.spec),
            *body_advice(result.spec),
            *_warnings(result, samples, travel),
        ],
    )


def _steady_forces(result: Result[Setup]) -> list[Phrase]:
    """Returns the sentences on the drawn forces that keep their size, as in a conical pendulum."""
    if not result.view.shows_forces:
        return []
    # A figure without forces starts sooner without this import.
    from sphinx_pendulum._analysis.force_report.report import steady_forces

    return steady_forces(result)


def _travel(samples: Samples) -> float:
    """Returns the widest range of any coordinate in metres, or 0 if that is only noise."""
    assembly = samples.assembly
    travel = float(np.ptp(samples.positions, axis=-1).max())
    noise = (1e-7 if assembly.has_contacts else 1e-9) * assembly.size
    if len(assembly.points) == 1 and not assembly.has_contacts:
        # No forces balance on a lone, free mass, so any motion is real.
        noise = 0
    return travel if travel > noise else 0


def _description(result: Result[Setup], preset: str | None) -> Phrase:
    """Returns the text for a reader who cannot see the figure."""
    assembly = result.setup.assembly
    parts = Phrase(
        "mechanism.alt",
        masses=len(assembly.masses),
        links=len(assembly.links),
        duration=quantity(result.times[-1], "s"),
    )
    return alt_text(parts, _sizes(assembly), preset)


def _notes(samples: Samples, preset: str | None) -> list[Phrase]:
    """Returns the preset's own note, and says which link snaps first and how many do."""
    notes = [Phrase(f"mechanism.{preset}.note")] if preset else []
    times = samples.snap_times
    snapped = int(np.isfinite(times).sum())
    if snapped:
        a, b = _labels_of_ends(samples.assembly, int(times.argmin()))
        notes.append(Phrase("mechanism.snaps", a=a, b=b, time=instant(times.min())))
    if snapped > 1:
        notes.append(Phrase("mechanism.more-snaps", count=snapped))
    return notes


def _labels_of_ends(assembly: Assembly, link: int) -> list[Words]:
    """Returns the labels of the two points that a link joins."""
    return [point_label(assembly, assembly.links[end][link]) for end in ("a", "b")]


def _about_drawing(result: Result[Setup]) -> list[Phrase]:
    """Returns the sentences on how to read the arrows and the angles."""
    setup = result.setup
    assembly = setup.assembly
    show = result.view.show
    kinds = []
    if result.view.shows_forces:
        acting = set(assembly.links["kind"].tolist())
        if setup.drag:
            acting.add("drag")
        if assembly.has_contacts:
            acting.add("normal")
        if setup.g:
            kinds.append(WEIGHT)
        kinds += [kind for name, kind in ARROW_KINDS.items() if name in acting]
    if "velocity" in show:
        kinds.append(VELOCITY)
    sentences = symbols_sentence(kinds, partial(look_of, style=result.view.style))
    if kinds and (len(assembly.masses) > 1 or len(assembly.links) > 1):
        sentences.append(Phrase("arrow.indices"))
    sentences += [Phrase(_SHOW_NOTES[name]) for name in show if name in _SHOW_NOTES]
    return [*sentences, Phrase("arrow.free-body")] if result.view.free_body else sentences


def _warnings(result: Result[Setup], samples: Samples, travel: float) -> list[Problem]:
    """Returns warnings about a motion that is too fast or too wide to be seen."""
    assembly = samples.assembly
    typical_frequency = 0.0
    if travel:
        # For a harmonic motion, the mean of v² is ω² times the variance of x.
        mean_square_speed = np.square(samples.velocities).mean(axis=-1).sum()
        variance = samples.positions.var(axis=-1).sum()
        typical_frequency = math.sqrt(mean_square_speed / variance)
    own_frequency = swinging(typical_frequency, result.times[-1])
    warnings = too_fast(result, max(own_frequency, assembly.points["frequency"].max()))
    if len(assembly.links) and travel > _FARTHEST_TRAVEL * assembly.size and not result.view.view_:
        warnings.append(
            Problem(
                f"a mass travels {travel:.3g} m, so the mechanism is drawn very small. Add a floor"
                " or an anchor, set view, or use a shorter duration."
            )
        )
    return warnings


def _soft_string_remarks(samples: Samples) -> list[Phrase]:
    """Returns a remark on the string without a ``k`` that stretches most, if it stretches much.

    An author who gave no stiffness probably had a string in mind that does not stretch.
    """
    assembly = samples.assembly
    links = assembly.links
    strains = {}
    for link in np.flatnonzero((links["kind"] == "string") & (links["length"] > 0)).tolist():
        if not assembly.parts[links["part"][link]].has("k"):
            longest = min(samples.length(link).max(), links["snap"][link])
            strains[link] = longest / links["length"][link] - 1
    if not strains:
        return []
    softest = max(strains, key=lambda link: strains[link])
    if strains[softest] <= _NOTABLE_STRAIN:
        return []
    a, b = _labels_of_ends(assembly, softest)
    share = quantity(100 * strains[softest], "%", 2)
    stiffness = quantity(STRING_STIFFNESS, "N/m")
    return [Phrase("mechanism.soft-string", a=a, b=b, share=share, k=stiffness)]


def _sizes(assembly: Assembly) -> list[Phrase]:
    """Returns the masses, lengths and drives of a small mechanism, and nothing for a large one."""
    points = assembly.points
    links = assembly.links
    if len(assembly.masses) > MOST_DESCRIBED or len(links) > 2 * MOST_DESCRIBED:
        return []
    sizes = [Phrase("mechanism.size-mass", values=_amounts(points["m"][assembly.masses], "kg"))]
    radii = points["radius"][points["radius"] > 0]
    if len(radii):
        sizes.append(Phrase("mechanism.size-radius", values=_amounts(radii, "m")))
    for kind in LINK_KINDS:
        of_kind = links[links["kind"] == kind]
        if len(of_kind) and kind == "damper":
            sizes.append(Phrase("mechanism.size-damper", c=_amounts(of_kind["damping"], "N·s/m")))
        elif len(of_kind):
            lengths = _amounts(of_kind["length"], "m")
            stiffnesses = _amounts(of_kind["k"], "N/m")
            sizes.append(Phrase(f"mechanism.size-{kind}", values=lengths, k=stiffnesses))
    shaken = points[points["shake"].any(axis=1) & (points["frequency"] > 0)]
    if len(shaken):
        amplitudes = _amounts(np.linalg.norm(shaken["shake"], axis=1), "m")
        frequencies = _amounts(shaken["frequency"], "rad/s")
        sizes.append(Phrase("mechanism.size-drive", amplitude=amplitudes, frequency=frequencies))
    return sizes


def _amounts(values: Array, unit: str) -> str:
    return amounts(quantity(each, unit, 4) for each in values.tolist())


def _counts(assembly: Assembly) -> dict[str, int]:
    """Returns how many masses, anchors and links of each kind there are."""
    masses = len(assembly.masses)
    kinds = assembly.links["kind"].tolist()
    links = {kind: kinds.count(kind) for kind in LINK_KINDS}
    return {"mass": masses, "anchor": len(assembly.names) - masses, **links}


def _setup_items(setup: Setup) -> list[Phrase]:
    """Returns the items of the list that describes the setup."""
    counts = _counts(setup.assembly).items()
    items = [Phrase(f"mechanism.count-{kind}", count=count) for kind, count in counts if count]
    items += _sizes(setup.assembly)
    if setup.drag:
        items.append(Phrase("mechanism.drag", value=equals("b", quantity(setup.drag, "N·s/m"))))
    if setup.assembly.has_contacts:
        items.append(Phrase("mechanism.bounce", value=equals("e", number(setup.bounce))))
    return items


def lesson(result: Result[Setup]) -> Lesson:
    """Returns the physics of the parts that the mechanism has, with questions and experiments."""
    if result.setup.is_planar:
        from sphinx_pendulum._systems.mechanism import planar_explanation

        return planar_explanation.lesson(result)
    assembly = result.setup.assembly
    counts = _counts(assembly)
    physics: list[str | Equation | list[Diagram]] = [
        "mechanism.newton",
        Equation((r"m \vec{a} = m \vec{g} - b \vec{v} + \sum \vec{F}",)),
        [Diagram(0, ("names",), Phrase("mechanism.diagram"))],
    ]
    if counts["rod"]:
        physics.append("mechanism.rods")
    if counts["spring"] or counts["string"] or counts["damper"]:
        physics += ["mechanism.springs", Equation(("T = k (L - L_0) + c u",))]
    # A gas of hard balls is followed exactly, with no force of contact.
    if assembly.has_contacts and not isinstance(result.run.method, ClosedForm):
        physics += ["mechanism.contacts", Equation((r"F = K \delta^{3/2}",))]
    return Lesson(
        physics=physics,
        questions=["question.drift", "question.differs", "mechanism.real"],
        experiments=[f"mechanism.try-{name}" for name in ("moon", "drag", "depth")],
    )
