"""The full explanation: the law as it was typed, and what follows from it."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from sphinx_pendulum._formulas.names import symbol
from sphinx_pendulum._formulas.tex import name_tex, tex_terms
from sphinx_pendulum._formulas.tree import Name, Node
from sphinx_pendulum._model.derivations import derived
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Lesson
from sphinx_pendulum._systems.dynamics.language.law import Law
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.evaluation import Physics
from sphinx_pendulum._systems.dynamics.physics.symmetries import Symmetries
from sphinx_pendulum._text.phrases import Phrase, Words
from sphinx_pendulum._text.prose import Equation

_L = r"\mathcal{L}"
_EULER_LAGRANGE = (
    r"\frac{d}{dt} \frac{\partial \mathcal{L}}{\partial \dot{q}}"
    r" - \frac{\partial \mathcal{L}}{\partial q}"
)
Numbers = tuple[tuple[str, float], ...]
Items = Iterator[Words | Equation]


def lesson(result: Result[Setup]) -> Lesson:
    law, physics = result.setup.law, Physics(result.setup)
    has_energy = result.energy_drift is not None
    items = {"equations": _equations, "time": _motion}.get(law.way, _lagrange)(physics)
    questions = ["question.drift"] if has_energy else []
    questions += ["question.differs"] if result.spec.model.pace else []
    return Lesson(
        physics=[*items],
        questions=[*questions, "dynamics.real"],
        experiments=["dynamics.try-vary", "dynamics.try-plot"],
    )


def _equation(left: Sequence[str], right: Sequence[str]) -> Equation:
    return Equation((*left[:-1], f"{left[-1]} = {right[0]}", *right[1:]))


def _definitions(law: Law, trees: Sequence[Node], skipped: str = "") -> Items:
    """The named formulas that those trees use."""
    used = [name for name in law.definitions if name in law.used_by(*trees) and name != skipped]
    if used:
        yield "dynamics.where"
    for name in used:
        yield _equation([name_tex(name)], tex_terms(law.definitions[name].tree))


def _equations(physics: Physics) -> Items:
    law = physics.law
    yield Phrase("dynamics.equations", state=", ".join(map(symbol, law.state)))
    yield from (_equation(tex_terms(one.left), tex_terms(one.right)) for one in law.equations)
    yield from _definitions(law, [side for one in law.equations for side in (one.left, one.right)])


def _motion(physics: Physics) -> Items:
    law = physics.law
    trees = [tree for part in law.parts for tree in part.keys.get("at", ())]
    yield "dynamics.given"
    for part in law.of_kind("mass", "body", "anchor", "curve"):
        for axis, tree in zip("xyz", part.keys["at"], strict=False):
            if law.depends_on(tree) and tree != Name(axis):
                yield _equation([name_tex(".".join([*part.names, axis]))], tex_terms(tree))
    if law.parts:
        yield from _definitions(law, trees)
    else:
        yield from [*_definitions(law, [*map(Name, law.definitions)])][1:]


def _lagrange(physics: Physics) -> Items:
    law, setup, constants = physics.law, physics.setup, tuple(physics.of_springs.items())
    constants += (("g", 0.0),) if physics.constants.get("g") == 0 and law.way == "parts" else ()
    # The numbers are needed only for the sign of a spring's length, the root of a square.
    values = tuple(setup.parameters.items()) if physics.of_springs else ()
    key = "textbook", setup.lines, setup.units, constants, values
    tidy: dict[str, Any] = json.loads(derived(key, lambda: _textbook(law, constants, values)))
    coordinates = ", ".join(map(symbol, law.coordinates))
    yield Phrase(f"dynamics.lagrangian-{law.way}", coordinates=coordinates)
    if own := law.special("lagrangian"):
        yield _equation([_L], tex_terms(law.definitions[own.name].tree))
        yield from _definitions(law, [own], skipped=own.name)
    elif "lagrangian" in tidy:
        yield _equation([_L], tidy["lagrangian"])
        yield from _definitions(law, [Name(name) for name in tidy["roots"]])
    if law.way == "parts" and any(
        "m" not in p.keys for p in law.of_kind("mass", "body") if law.depends_on(*p.keys["at"])
    ):
        yield "dynamics.unit-mass"
    yield "dynamics.euler-lagrange"
    yield _equation([_EULER_LAGRANGE], ["Q" if law.forces else "0"])
    if "equations" in tidy:
        yield Phrase("dynamics.derived", count=len(law.coordinates), coordinates=coordinates)
        yield from (_equation(left, right) for left, right in tidy["equations"])
    else:
        yield "dynamics.too-long"
    if cyclic := Symmetries(physics).cyclic:
        yield Phrase("dynamics.cyclic", count=len(cyclic), names=", ".join(map(symbol, cyclic)))
    for name in cyclic:
        momentum = (
            rf"p_{{{name_tex(name)}}} = \frac{{\partial {_L}}}{{\partial {name_tex(name, 1)}}}"
        )
        terms = tidy.get("momenta", {}).get(name)
        yield _equation([momentum], terms) if terms else Equation((momentum,))


@lru_cache(64)
def _textbook(law: Law, constants: Numbers, values: Numbers) -> str:
    from sphinx_pendulum._systems.dynamics.symbolic.textbook import textbook

    return json.dumps(textbook(law, dict(constants), dict(values)))
