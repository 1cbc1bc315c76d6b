"""Writes the full explanation: the law as it was typed, and what follows from it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache, partial

from sphinx_pendulum._formulas.tex import tex_terms
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._model.study import Study
from sphinx_pendulum._model.summary import Lesson
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics
from sphinx_pendulum._systems.dynamics.physics.symmetries import symmetries_of
from sphinx_pendulum._systems.dynamics.symbolic.records import Textbook, TexTerms
from sphinx_pendulum._systems.dynamics.ways.way import Way

_NamedNumbers = tuple[tuple[str, float], ...]
"""The items of a dictionary, in a form that can be a key of a cache."""


@dataclass(frozen=True)
class PrintedEquations(Study):
    """The equations of a law as a textbook would print them, which are slow to tidy."""

    textbook: Textbook[TexTerms]


def lesson(result: Result[Setup]) -> Lesson:
    """Returns the physics, the questions and the experiments of the full explanation."""
    physics = Physics.of(result)
    cyclic = symmetries_of(physics, (result.moving.times, result.moving.states)).cyclic
    textbook = result.studies[PrintedEquations].textbook
    questions = []
    if result.energy_drift is not None:
        questions.append("question.drift")
    if result.model.chaos.typical_frequency:
        questions.append("question.differs")
    law = list(physics.way.explain(textbook))
    if physics.constrained:
        # Most laws have no constraints, and start sooner without this import.
        from sphinx_pendulum._systems.dynamics.printed_events import explain_events

        law += explain_events(physics)
    if cyclic:
        law += physics.way.explain_cyclic(textbook, cyclic)
    return Lesson(
        physics=law,
        questions=[
            *questions,
            "dynamics.real-contacts" if physics.constrained else "dynamics.real",
        ],
        experiments=["dynamics.try-vary", "dynamics.try-plot"],
    )


def survey(spec: RunSpec) -> tuple[Hashable, Callable[[], PrintedEquations]]:
    """Returns all that the printed equations depend on, and the function that tidies them."""
    setup = spec.setup
    physics = Physics(setup)
    numbers = tuple(physics.way.textbook_numbers(physics.constants).items())
    # The start only tells the sign of a spring's length, which is the root of a square. Without
    # springs it is left out of the key, so that runs with other values share the result.
    has_springs = physics.constants.keys() != setup.law.parameters.keys()
    # The length of a top's axis is such a root too.
    has_roots = has_springs or any(part.is_top for part in setup.law.parts)
    start = tuple(setup.parameters.items()) if has_roots else ()
    depends_on = setup.law.motion_key, setup.units, numbers, start
    return depends_on, partial(_printed_equations, physics.way, numbers, start)


@lru_cache(64)
def _printed_equations(way: Way, numbers: _NamedNumbers, start: _NamedNumbers) -> PrintedEquations:
    return PrintedEquations(way.textbook(dict(numbers), dict(start)).converted(tex_terms))
