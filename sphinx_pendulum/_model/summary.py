"""What a system has to say about a run, in no particular language."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sphinx_pendulum._errors import FigureWarning
from sphinx_pendulum._text.numbers import Value
from sphinx_pendulum._text.phrases import Phrase, Words
from sphinx_pendulum._text.prose import Equation

MOST_MODES_NAMED = 3
"""The most modes that ``brief`` lists. More would not fit in a sentence."""


@dataclass(frozen=True)
class Remark:
    """A paragraph with a few words in bold before it."""

    lead: str
    """The key of those words."""
    sentences: Sequence[Words | None]
    """None stands for one that does not apply."""


@dataclass(frozen=True, kw_only=True)
class Summary:
    """The core adds the title, the setup's numbers, the period, the modes and the accuracy."""

    note: Sequence[Words | None] = ()
    """What to watch for."""
    description: Phrase | None = None
    """The text alternative of the motion."""
    setup: Sequence[Words] = ()
    """Items of the setup that its options do not state."""
    findings: Sequence[Remark] = ()
    brief: Sequence[Words] = ()
    """The numbers that a teacher would name. With the note, they are all that shows unfolded."""
    on_motion: Sequence[Words | None] = ()
    """How to read what is drawn on the motion."""
    values: Mapping[str, Value] = field(default_factory=dict)
    """Numbers for the role and the JSON. They replace those that the core measures."""
    is_small_swing: bool = False
    """Whether the frequencies of small swings describe this very run."""
    states_modes: bool = False
    """Whether the findings give the frequencies of small swings, so that the core need not."""
    states_settling: bool = False
    """Whether the note says what a driven motion comes to, so that the core need not."""
    energy_scale: Words = field(default=Phrase("largest-energy"))
    """What the drift is relative to."""
    warnings: Sequence[FigureWarning] = ()


@dataclass(frozen=True)
class Diagram:
    """A still drawing in the lesson."""

    sample: int
    """The index of the instant."""
    show: tuple[str, ...]
    label: Phrase


@dataclass(frozen=True)
class Lesson:
    """The rest of the full explanation. A text is the key of a message, which may have a title."""

    physics: Sequence[Words | Equation | Sequence[Diagram]] = ()
    questions: Sequence[str] = ()
    experiments: Sequence[str] = ()
