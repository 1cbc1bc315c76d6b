"""What an author can say about a mechanism."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from sphinx_pendulum._errors import FigureWarning, SetupError
from sphinx_pendulum._formulas.names import symbol
from sphinx_pendulum._formulas.tree import names_in
from sphinx_pendulum._options import shared
from sphinx_pendulum._options.base_units import SI
from sphinx_pendulum._options.fields import Option, Values, fill, never, option
from sphinx_pendulum._options.kinds import Quantity
from sphinx_pendulum._options.lines import Line, body_lines, piece
from sphinx_pendulum._options.parameters import (
    Assigned,
    Changes,
    Formula,
    ParameterKind,
    assign,
    changed,
    changes_in,
    degrees_warnings,
    evaluated,
    measure_of,
    read_assigned,
)
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._options.units import DAMPING, RATIO
from sphinx_pendulum._systems.mechanism.language.assembly import Assembly, assemble
from sphinx_pendulum._systems.mechanism.language.formulas import Scope
from sphinx_pendulum._systems.mechanism.language.grammar import MOST_PROBLEMS, Part, read_parts
from sphinx_pendulum._systems.mechanism.language.polar import with_places

MOST_PARAMETERS = 200


@dataclass(frozen=True)
class Setup:
    parts: tuple[Part, ...] = ()
    g: float = option(shared.GRAVITY, "9.81", "Gravity, towards −y.", "g")
    drag: float = option(
        Quantity(DAMPING, 0, 1e6), "0", "The b of the force −b v on each mass.", "b", stated=never
    )
    bounce: float = option(
        Quantity(RATIO, 0, 1),
        "1",
        "The coefficient of restitution; 1 is elastic.",
        "e",
        stated=never,
    )
    parameters: Mapping[str, float] = field(default_factory=dict, compare=False, repr=False)
    warnings: Sequence[FigureWarning] = field(default=(), compare=False, repr=False)

    @cached_property
    def assembly(self) -> Assembly:
        return assemble(self.parts)

    def as_json(self) -> dict[str, object]:
        parts = [
            {"kind": part.kind, "names": part.names, **dict(part.keys)}
            for part in self.parts
            if part.kind != "point"
        ]
        own = {"g": self.g, "drag": self.drag, "bounce": self.bounce}
        return {**own, "parts": parts, "parameters": self.parameters}


def _declared(lines: Sequence[Line]) -> dict[str, Formula]:
    typed: Assigned = {}
    problems: list[str] = []
    for line in filter(_is_let, lines):
        with line.noting(problems):
            assign(line, piece(line.text, 3), typed)
    declared = read_assigned(typed, {*typed, "g"}, SI, problems)
    if len(typed) > MOST_PARAMETERS:
        problems.append(
            f"body: there are {len(typed)} parameters, and the limit is {MOST_PARAMETERS}."
        )
    if problems:
        raise SetupError(*problems[:MOST_PROBLEMS])
    return declared


def _is_let(line: Line) -> bool:
    return line.text[:4].lower() == "let "


def parameters(values: Values, source: Source) -> dict[str, Option]:
    declared = _declared(body_lines(values, source))
    names = (*declared, "g")
    return {
        name: Option(
            ParameterKind(name, measure_of(one, declared), names, names, SI),
            "",
            "",
            symbol(name),
            place=one.line.place,
        )
        for name, one in declared.items()
    }


def make_setup(values: Values, given: Collection[str], source: Source) -> Setup:
    lines = body_lines(values, source)
    if all(map(_is_let, lines)):
        raise SetupError("body: there are no parts. List them, or name a preset or a file.")
    # A preset's g gives way to the author's let.
    changes = tuple((name, one) for name, one in changes_in(values) if name != "g" or "g" in given)
    gravity = values.get("g", Setup.g)
    read = _read(
        tuple((line, line.place) for line in lines),
        changes,
        gravity if isinstance(gravity, float) else Setup.g,
        tuple(getattr(one, "measure", None) for _, one in changes),
    )
    return fill(Setup, values | read)


@lru_cache(64)
def _read(
    placed: tuple[tuple[Line, str], ...], changes: Changes, g: float, measures: object
) -> Values:
    """The fields of the setup that the lines decide. ``measures`` is part of the cache's key."""
    lines = [line for line, _ in placed]
    declared = _declared(lines)
    formulas = changed(declared, changes)
    values = evaluated(formulas, {"g": g})
    if not 0 <= values["g"] <= shared.GRAVITY.high:
        raise formulas["g"].line.mistake(
            f"g is {values['g']:g}. Allowed: {shared.GRAVITY.allowed}."
        )
    # A changed value keeps the unit that was declared, which tells Hz from rad/s.
    scope = Scope(
        values,
        {n: replace(f, measure=declared[n].measure or f.measure) for n, f in formulas.items()},
    )
    parts = with_places(read_parts([line for line in lines if not _is_let(line)], scope))
    trees = [*scope.trees, *(one.tree for one in formulas.values())]
    used = {one.name for tree in trees for one in names_in(tree)} | {"g"}
    idle = (
        formulas[name].line.warning(f"no part uses {name}, so changing it has no effect.")
        for name, _ in changes
        if name in formulas and name not in used
    )
    return {
        "parts": parts,
        "g": values["g"],
        "parameters": {name: values[name] for name in declared},
        "warnings": (*scope.warnings, *degrees_warnings(formulas, trees, scope.angles), *idle),
    }


def labels(setup: Setup) -> list[str]:
    return [part.label for part in setup.parts if part.label and not part.line.is_of_preset]
