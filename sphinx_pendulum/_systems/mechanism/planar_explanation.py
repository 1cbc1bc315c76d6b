"""What the text says about a mechanism with blocks, wheels, ropes or the like."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator

import numpy as np

from sphinx_pendulum._analysis.force_report.records import Case, Contacts, Meaning, Quantity
from sphinx_pendulum._analysis.force_report.report import with_report
from sphinx_pendulum._analysis.too_fast import swinging, too_fast
from sphinx_pendulum._annotation.reading import annotation_warnings
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._drawing.arrow_kinds import VELOCITY, symbols_sentence
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.style_and_range import look_of
from sphinx_pendulum._model.summary import Diagram, Lesson, Summary
from sphinx_pendulum._simulation.scales import typical_frequency
from sphinx_pendulum._systems.mechanism.advice import body_advice
from sphinx_pendulum._systems.mechanism.description import MOST_DESCRIBED, alt_text, amounts
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.planar.labels import part_label
from sphinx_pendulum._systems.mechanism.planar.layout import FLOOR, Layout, Meeting
from sphinx_pendulum._systems.mechanism.planar.physics.law import meetings
from sphinx_pendulum._systems.mechanism.planar.physics.model import samples_of
from sphinx_pendulum._systems.mechanism.planar.physics.samples import Samples
from sphinx_pendulum._text.numbers import degrees, equals, number, quantity
from sphinx_pendulum._text.phrases import Phrase, Words
from sphinx_pendulum._text.prose import Equation
from sphinx_pendulum._units.unit import Unit

_FEWEST_TURNS = 3
"""A part swings if it turns back at least this often."""
_ENDINGS = ("end", "pulley", "hit", "off", "falls", "far")


def summary(result: Result[Setup]) -> Summary:
    """Returns what there is to say about one run."""
    spec = result.spec
    layout = result.setup.layout
    preset = spec.preset if spec.is_preset_shipped else None
    places = np.array([result[f"{name}.{axis}"] for name in layout.bodies for axis in "xy"])
    travels = np.ptp(places, axis=1).max() > 1e-9 * layout.size
    moves = travels or result["kinetic"].max() > 1e-6 * result.model.error_scales.least_energy
    note = Phrase(f"mechanism.{preset}.note") if preset else None
    parameters = [spec.constants[name] for name in spec.parameters if name in spec.constants]
    own = Summary(
        note=[note if moves else Phrase("nothing-moves")],
        description=_description(result, preset),
        setup=[*_counts(layout), *_sizes(result.setup, parameters)],
        on_motion=_about_drawing(result),
        warnings=[
            *result.setup.warnings,
            *annotation_warnings(spec),
            *body_advice(spec),
            *too_fast(result, _frequency(result, places) if travels else 0),
        ],
    )
    return with_report(own, _case(result))


def _frequency(result: Result[Setup], places: Array) -> float:
    """Returns the angular frequency with which the parts swing, or 0 if they do not."""
    times = result.moving.times
    moving = places[:, : len(times)]
    steps = np.diff(moving)
    # One hard impact has a high frequency too, but nothing goes to and fro.
    if (steps[:, 1:] * steps[:, :-1] < 0).sum(axis=1).max() < _FEWEST_TURNS:
        return 0
    return swinging(typical_frequency(times, moving), times[-1])


def _case(result: Result[Setup]) -> Case:
    samples = samples_of(result)
    nouns = _Nouns(result)
    met = meetings(samples.law)
    meanings = {
        name: _meaning(result, _as_it_happens(meeting, samples), nouns)
        for name, meeting in met.items()
        if meeting.kind not in _ENDINGS
    }
    ending: Words = ""
    for event in result.run.events:
        if event.kind == "stops" and (meeting := met.get(event.name)):
            if result.setup.layout.bodies[meeting.part].kind == "anchor":
                # It is the pulley that has moved.
                meeting = Meeting("hit", meeting.other, meeting.part)
            ending = Phrase(
                f"event.ending-{meeting.kind}",
                part=nouns.subject(meeting.part),
                other=nouns.object(meeting.other),
            )
    contacts = Contacts(motion=samples.motion, history=samples.history, meanings=meanings)
    return Case(result=result, contacts=contacts, names=_names_in_picture(result), ending=ending)


def _names_in_picture(result: Result[Setup]) -> dict[str, Words]:
    """Returns each part's label or name, unless the arrows show the symbols of the masses."""
    layout = result.setup.layout
    if result.view.shows_forces:
        return {}
    return {name: part_label(layout, name) for name in layout.bodies}


def _as_it_happens(meeting: Meeting, samples: Samples) -> Meeting:
    """Returns the meeting with a side instead of a surface, if only sides press on the part."""
    pressing = [
        contact
        for contact, forces in zip(samples.law.contacts, samples.history.multipliers, strict=False)
        if (contact.body.name, contact.other) == (meeting.part, meeting.other) and forces.any()
    ]
    if meeting.kind == "surface" and pressing and not any(each.is_support for each in pressing):
        return Meeting("side", meeting.part, meeting.other)
    return meeting


def _place(result: Result[Setup], name: str) -> list[Quantity]:
    """Returns the quantities that say where a part is, and how fast."""
    symbols = {"x": "$x$", "y": "$y$", "speed": "$v$"}
    return [Quantity.of(result.variables[f"{name}.{key}"], symbols[key]) for key in symbols]


def _meaning(result: Result[Setup], meeting: Meeting, nouns: _Nouns) -> Meaning:
    name = meeting.part
    pair = (nouns.object(name), nouns.object(meeting.other))
    if meeting.kind in ("rope", "rod"):
        moving = [end for end in (name, meeting.other) if result.setup.layout.bodies[end].moves]
        place = _place(result, moving[0]) if len(moving) == 1 else []
        return Meaning(kind="rope", pair=pair, place=place)
    if meeting.kind == "side":
        return Meaning(kind="side", part=nouns.subject(name), pair=pair, unit=Unit("N"))
    return Meaning(
        kind="wheel" if result.setup.layout.bodies[name].kind == "wheel" else "surface",
        part=nouns.subject(name),
        pair=pair,
        unit=Unit("N"),
        place=_place(result, name),
    )


class _Nouns:
    """Calls a part by its kind, as in "the block", and by its symbol or name too if it must."""

    def __init__(self, result: Result[Setup]) -> None:
        self._layout = result.setup.layout
        self._kinds = _kinds(self._layout)
        self._counts = Counter(self._kinds.values())
        shown = result.free_bodies if result.view.shows_forces else ()
        self._symbols = {body.name: body.symbol for body in shown}

    def subject(self, name: str) -> Phrase:
        """Returns the words for a part as the subject of a sentence."""
        return self._words("part", name)

    def object(self, name: str) -> Phrase:
        """Returns the words for a part after a preposition, which in German takes the dative."""
        return self._words("with", name)

    def _words(self, case: str, name: str) -> Phrase:
        kind = self._kinds[name]
        noun = Phrase(f"{case}.{kind}")
        if self._counts[kind] == 1:
            return noun
        for wall in self._layout.walls:
            if wall.name == name and not (wall.part and wall.part.label):
                place = equals(f"${'xy'[wall.axis]}$", quantity(wall.position, "m", 4))
                return Phrase.joined(" ", noun, f"({place})")
        body = self._layout.bodies.get(name)
        symbol = self._symbols.get(name) if body and body.kind == "block" else ""
        if body and body.part.label:
            symbol = ""
        return Phrase.joined("\u00a0", noun, symbol or part_label(self._layout, name))


def _kinds(layout: Layout) -> dict[str, str]:
    """Returns what a reader would call each part, by its name."""
    kinds = dict.fromkeys(layout.tracks, "track")
    kinds |= {each.name: FLOOR if each is layout.floor else "wall" for each in layout.barriers}
    for name, body in layout.bodies.items():
        kinds[name] = body.kind
        if body.kind == "incline" and (body.is_free or not body.angle):
            kinds[name] = "wedge" if body.is_free else "table"
        elif body.kind == "wheel" and body.shape == "ball":
            kinds[name] = "ball"
    return kinds


def _counts(layout: Layout) -> list[Phrase]:
    """Returns how many parts of each kind there are."""
    kinds = [kind for kind in _kinds(layout).values() if kind not in (FLOOR, "wall")]
    kinds += ["rope"] * len(layout.ropes) + ["push"] * len(layout.pushes)
    kinds += [link.kind for link in layout.links]
    return [Phrase(f"mechanism.count-{kind}", count=n) for kind, n in Counter(kinds).items()]


def _sizes(setup: Setup, stated: Collection[float] = ()) -> Iterator[Words]:
    """Yields the masses, slopes and coefficients of a small mechanism, unless all are stated."""
    bodies = setup.layout.bodies.values()
    masses = [body.mass for body in bodies if body.mass]
    slopes = [body.angle for body in bodies if body.kind == "incline" and body.angle]
    pairs = [body.friction for body in bodies if body.friction]
    if len(masses) > MOST_DESCRIBED:
        masses = []
        pairs = []
    if not set(masses) <= set(stated):
        texts = (quantity(mass, "kg", 4) for mass in masses)
        yield Phrase("mechanism.size-mass", values=amounts(texts))
    if not set(slopes) <= set(stated):
        yield Phrase("mechanism.size-slope", values=amounts(degrees(each, 4) for each in slopes))
    if not {mu for pair in pairs for mu in pair} <= set(stated):
        static, kinetic = (amounts(number(pair[index], 4) for pair in pairs) for index in (0, 1))
        if static == kinetic:
            yield Phrase("mechanism.size-friction", values=static)
        else:
            yield Phrase("mechanism.size-frictions", static=static, kinetic=kinetic)
    if setup.drag:
        yield Phrase("mechanism.drag", value=equals("b", quantity(setup.drag, "N·s/m")))
    if setup.bounce:
        yield Phrase("mechanism.bounce", value=equals("e", number(setup.bounce)))


def _description(result: Result[Setup], preset: str | None) -> Phrase:
    """Returns the text for a reader who cannot see the figure."""
    parts = Phrase.joined(", ", *_counts(result.setup.layout))
    sentence = Phrase("mechanism.alt-parts", parts=parts, duration=quantity(result.times[-1], "s"))
    return alt_text(sentence, list(_sizes(result.setup)), preset)


def _about_drawing(result: Result[Setup]) -> list[Phrase]:
    """Returns the sentences on the arrows of the velocities."""
    if "velocity" not in result.view.show:
        return []
    sentences = symbols_sentence([VELOCITY], lambda names: look_of(names, result.view.style))
    return [*sentences, Phrase("arrow.lengths")]


def lesson(result: Result[Setup]) -> Lesson:
    """Returns the physics of the parts that the mechanism has, with questions and experiments."""
    layout = result.setup.layout
    bodies = layout.bodies.values()
    has_surface = any(body.surface and body.is_free for body in bodies) or bool(layout.barriers)
    has_friction = any(any(body.friction or ()) for body in bodies)
    has_wheel = any(body.kind == "wheel" for body in bodies)
    has_impacts = any(event.kind == "lands" for event in result.run.changes)
    physics: list[str | Equation | list[Diagram]] = [
        "lesson.newton",
        Equation((r"m \vec{a} = \sum \vec{F}",)),
        [Diagram(0, ("forces",), Phrase("lesson.diagram"))],
    ]
    questions = []
    experiments = ["lesson.try-masses"]
    if has_surface:
        physics.append("lesson.normal")
        questions.append("lesson.ask-normal")
    if has_friction:
        physics += ["lesson.friction", Equation((r"|f| \le \mu_s N, \qquad |f| = \mu_k N",))]
        questions.append("lesson.ask-friction")
        experiments.append("lesson.try-friction")
    if layout.ropes:
        physics.append("lesson.ropes")
        questions.append("lesson.ask-tension")
    if any(body.kind == "pulley" for body in bodies):
        experiments.append("lesson.try-pulley")
    if has_wheel:
        physics += ["lesson.rolling", Equation((r"I \dot{\omega} = \sum \tau",))]
        questions.append("lesson.ask-rolling")
        experiments.append("lesson.try-shape")
    if any(link.kind == "rod" for link in layout.links):
        physics.append("mechanism.rods")
    if any(link.kind != "rod" for link in layout.links):
        physics += ["mechanism.springs", Equation(("T = k (L - L_0) + c u",))]
    if has_impacts:
        physics.append("lesson.impacts")
    if result.setup.g:
        experiments.append("mechanism.try-moon")
    return Lesson(physics=physics, questions=[*questions, "lesson.real"], experiments=experiments)
