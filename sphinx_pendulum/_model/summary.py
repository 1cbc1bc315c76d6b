"""The records in which a system says what it knows about a run, in no particular language."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._errors import Problem
from sphinx_pendulum._text.numbers import Value, equals, quantity
from sphinx_pendulum._text.phrases import Phrase, Words
from sphinx_pendulum._text.prose import Equation

MOST_MODES_NAMED = 3
"""The most modes that ``brief`` lists. More would not fit in a sentence."""


@dataclass(frozen=True)
class Remark:
    """A paragraph with a few words in bold before it."""

    lead: str
    """The key of those words in the catalogs."""
    sentences: Sequence[Words | None]
    """The sentences of the paragraph. None stands for one that does not apply."""


@dataclass(frozen=True, kw_only=True)
class Summary:
    """What there is to say about one run.

    A system gives only what is special to it. The pipeline adds the title, the numbers of the
    setup, the period, the normal modes and the accuracy.
    """

    note: Sequence[Words | None] = ()
    """The opening sentences, which tell the reader what to watch for."""
    description: Phrase | None = None
    """The text alternative of the motion."""
    setup: Sequence[Words] = ()
    """The items of the setup that its options do not state."""
    findings: Sequence[Remark] = ()
    """The paragraphs that the reader sees on unfolding the details."""
    brief: Sequence[Words] = ()
    """The numbers that a teacher would name. Only these and the note show while the details are
    folded away."""
    ending: Words | None = None
    """The sentence on when and why the motion has stopped early, if the system knows why."""
    on_motion: Sequence[Words | None] = ()
    """The sentences on how to read what is drawn on the motion."""
    values: Mapping[str, Value] = field(default_factory=dict)
    """The numbers for the JSON, and for the role that quotes them in prose. They replace those that
    the pipeline measures."""
    is_small_swing: bool = False
    """Whether this run's amplitude is so small that the frequencies of the normal modes describe
    it."""
    states_modes: bool = False
    """Whether the findings give the frequencies of small swings, so that the pipeline need not."""
    states_period: bool = False
    """Whether the note or the brief gives the period, so that the pipeline need not."""
    states_settling: bool = False
    """Whether the note says what a driven motion comes to, so that the pipeline need not."""
    energy_scale: Words = field(default=Phrase("largest-energy"))
    """The words for the energy that the drift is relative to."""
    warnings: Sequence[Problem] = ()
    """The warnings and advice for the author, which readers do not see."""


@dataclass(frozen=True)
class Diagram:
    """A still drawing in the lesson."""

    sample: int
    """The index of the run's sample that is drawn."""
    show: tuple[str, ...]
    """The words of the option ``show`` that hold for this drawing."""
    label: Phrase
    """The words that say what the drawing shows."""

    @staticmethod
    def at(times: Array, sample: int, show: tuple[str, ...], key: str) -> Diagram:
        """Returns the diagram whose label is the message of that key, with the time in seconds."""
        time = equals("$t$", quantity(times[sample], "s", 3))
        return Diagram(sample, show, Phrase(key, time=time))


@dataclass(frozen=True)
class Lesson:
    """What a full explanation adds. A string is the key of a message, which may have a title."""

    physics: Sequence[Words | Equation | Sequence[Diagram]] = ()
    """The paragraphs, equations and rows of diagrams that explain the physics, in order."""
    questions: Sequence[str] = ()
    """The questions that a reader may have, each with its answer."""
    experiments: Sequence[str] = ()
    """The changes to the directive that a reader is invited to try."""
