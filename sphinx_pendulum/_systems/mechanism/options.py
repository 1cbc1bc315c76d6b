"""What an author can say about a mechanism, and how options and lines make its ``Setup``."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from sphinx_pendulum._body.annotation import Annotation, check_count, mentioned_names, typed_texts
from sphinx_pendulum._body.keys import KeyFormula, Scope
from sphinx_pendulum._body.lines import EQUALS, Line, body_lines, head_and_keys, piece, split
from sphinx_pendulum._body.parameter_kind import ParameterKind
from sphinx_pendulum._body.parameters import (
    Assigned,
    Changes,
    Formula,
    assign,
    changed,
    changes_in,
    degrees_warnings,
    evaluated,
    measure_of,
    read_assigned,
)
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._errors import Problem, SetupError, collect_errors
from sphinx_pendulum._formulas.names import WORD, canonical, symbol
from sphinx_pendulum._formulas.namespace import Namespace, OwnFunction, as_namespace, is_latex
from sphinx_pendulum._formulas.own_functions import TypedFunction, read_signature, with_functions
from sphinx_pendulum._formulas.tree import names_in
from sphinx_pendulum._options import shared
from sphinx_pendulum._options.base_units import SI
from sphinx_pendulum._options.dimensions import DAMPING, RATIO
from sphinx_pendulum._options.fields import Option, Values, fill, never, option
from sphinx_pendulum._options.kinds import GREATEST_SIZE, Quantity
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._systems.mechanism.language.assembly import Assembly
from sphinx_pendulum._systems.mechanism.language.builder import assemble
from sphinx_pendulum._systems.mechanism.language.grammar import DIALECT, as_annotation, read_parts
from sphinx_pendulum._systems.mechanism.language.limits import MOST_PARAMETERS, MOST_PROBLEMS
from sphinx_pendulum._systems.mechanism.language.planar_grammar import is_planar, read_planar_parts
from sphinx_pendulum._systems.mechanism.language.polar import with_places

if TYPE_CHECKING:
    from sphinx_pendulum._systems.mechanism.planar.layout import Layout


@dataclass(frozen=True)
class Setup:
    """The parts of a mechanism, and the numbers that act on all of them."""

    parts: tuple[Part, ...] = ()
    g: float = option(shared.GRAVITY, "9.81", "Gravity, towards −y.", "g")
    drag: float = option(
        Quantity(DAMPING, 0, GREATEST_SIZE),
        "0",
        "The b of the force −b v on each mass.",
        "b",
        stated=never,
    )
    bounce: float = option(
        Quantity(RATIO, 0, 1),
        "1",
        "The coefficient of restitution; 1 is elastic. It is 0 with blocks, ropes and the like.",
        "e",
        stated=never,
    )
    is_planar: bool = field(default=False, repr=False)
    """Whether it has blocks, ropes or the like. It then has a ``layout``, and no ``assembly``."""
    may_go_far: bool = field(default=True, compare=False)
    """Whether a run goes on when a part has left the scene, as it does if its duration is given.
    The picture would shrink to a speck."""
    parameters: Mapping[str, float] = field(default_factory=dict, compare=False, repr=False)
    """The value of each name that ``let`` declares. The parts already have them built in."""
    declared: Mapping[str, Formula] = field(default_factory=dict, compare=False, repr=False)
    """The formula of each parameter, as the body has it."""
    formulas: Mapping[str, Formula] = field(default_factory=dict, compare=False, repr=False)
    """The formula of each parameter, after the options have changed it."""
    key_formulas: Sequence[KeyFormula] = field(default=(), compare=False, repr=False)
    """The formulas that gave the parts their values."""
    warnings: Sequence[Problem] = field(default=(), compare=False, repr=False)
    """The warnings that came up while the lines were read."""
    annotation_lines: tuple[Line, ...] = field(default=(), compare=False, repr=False)
    """The lines that are only drawn, on which a run does not depend."""
    functions: Mapping[str, OwnFunction] = field(default_factory=dict, compare=False, repr=False)
    """The functions that the body defines. The parts already have them built in."""

    @cached_property
    def assembly(self) -> Assembly:
        """The points and links that the parts make."""
        return assemble(self.parts)

    @cached_property
    def layout(self) -> Layout:
        """The placed parts of a planar mechanism."""
        from sphinx_pendulum._systems.mechanism.planar.language.builder import lay_out

        return lay_out(self.parts)

    @property
    def annotation(self) -> Annotation:
        """The lines that are only drawn, with the names that they may use."""
        points = dict.fromkeys(self.layout.bodies if self.is_planar else self.assembly.names)
        return Annotation(
            self.annotation_lines, DIALECT, points, self.parameters, SI, self.functions
        )

    def __getstate__(self) -> dict[str, object]:
        """Returns the attributes for pickling, without the layout, whose tracks hold functions."""
        return {name: value for name, value in vars(self).items() if name != "layout"}

    def as_json(self) -> dict[str, object]:
        """Returns the setup for the JSON output. A ``point`` only gives a label, and is omitted."""
        parts = [
            {"kind": part.kind, "names": part.names, **part.constants, **_typed_formulas(part)}
            for part in self.parts
            if part.kind != "point"
        ]
        return {
            "g": self.g,
            "drag": self.drag,
            "bounce": self.bounce,
            "parts": parts,
            "parameters": self.parameters,
        }


def _typed_formulas(part: Part) -> dict[str, str]:
    """Returns the text of each key that is kept as a formula, such as the ``at`` of a track."""
    if not part.trees:
        return {}
    kept = {*part.trees, part.words.get("along")}
    _, keys = head_and_keys(part.line.text)
    return {key: text.strip() for key, text in keys if key in kept or key.lower() in kept}


def parameters(values: Values, source: Source) -> dict[str, Option]:
    """Returns an option for each parameter of the body, so that ``set`` and ``vary`` reach it."""
    declared, _ = _declarations(body_lines(values, source))
    names = (*declared, "g")
    return {
        name: Option(
            ParameterKind(name, measure_of(formula, declared), names, names, SI),
            default="",
            help="",
            symbol=symbol(name),
            place=formula.line.place,
        )
        for name, formula in declared.items()
    }


def make_setup(values: Values, given: Collection[str], source: Source) -> Setup:
    """Returns the setup of one run. ``given`` names the options that are not from a preset."""
    lines = body_lines(values, source)
    if all(map(_is_declaration, lines)):
        raise SetupError("body: there are no parts. List them, or name a preset or a file.")
    if all(_is_declaration(line) or as_annotation(line) for line in lines):
        raise SetupError(
            "body: there is nothing to move. Add a mass, or use the directive dynamics, which"
            " draws a sketch of annotation alone."
        )
    # A preset's g gives way to the author's let.
    changes = tuple(
        (name, value) for name, value in changes_in(values) if name != "g" or "g" in given
    )
    gravity = values.get("g", Setup.g)
    # Lines compare equal without their places, and amounts without the units they were typed in.
    places = tuple(line.place for line in lines)
    measures = tuple(getattr(value, "measure", None) for _, value in changes)
    fields = _read_body(
        lines, changes, gravity if isinstance(gravity, float) else Setup.g, (places, measures)
    )
    usual = {"bounce": 0.0, "may-go-far": "duration" in values} if fields["is-planar"] else {}
    return fill(Setup, usual | values | fields)


def usual_plots(setup: Setup) -> str:
    """Returns the default plots: the energy, or the speed of a planar mechanism's first part."""
    moving = [part for part in setup.parts if part.kind in ("block", "wheel", "mass")]
    return f"{moving[0].name}.speed" if setup.is_planar and moving else "energy"


def usual_duration(setup: Setup) -> float:
    """Returns the default duration. Blocks and wheels soon come to rest, or go far."""
    return 3.0 if setup.is_planar else shared.Timing.duration


def labels(setup: Setup) -> list[str]:
    """Returns the labels that the author has written, which are offered for translation."""
    of_parts = [part.label for part in setup.parts if part.label and not part.line.is_of_preset]
    annotation = [line for line in setup.annotation_lines if not line.is_of_preset]
    return [*of_parts, *typed_texts(annotation)]


def _is_let(line: Line) -> bool:
    return line.text.lower().startswith("let ")


def _as_function(line: Line) -> TypedFunction | None:
    """Returns the function that a line such as ``f(u) = u^2`` defines, if it is such a line."""
    sides = split(line.text, EQUALS)
    signature = read_signature(sides[0]) if len(sides) == 2 else None
    return TypedFunction(signature, sides[1], is_latex(line.text)) if signature else None


def _is_declaration(line: Line) -> bool:
    return _is_let(line) or _as_function(line) is not None


def _part_lines(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if not (_is_declaration(line) or as_annotation(line))]


def _declarations(lines: Sequence[Line]) -> tuple[dict[str, Formula], Mapping[str, OwnFunction]]:
    """Returns the formula of each name that a ``let`` declares, and the author's functions."""
    typed: Assigned = {}
    problems: list[Problem] = []
    for line in filter(_is_let, lines):
        with line.collect_errors(problems):
            assign(line, piece(line.text, len("let")), typed)
    names = {*typed, "g"}
    functions = _read_functions(lines, names, problems)
    declared = read_assigned(typed, Namespace(names, functions), SI, problems)
    if len(typed) > MOST_PARAMETERS:
        problems.append(
            Problem(f"body: there are {len(typed)} parameters, and the limit is {MOST_PARAMETERS}.")
        )
    if problems:
        _check_parts_without_names(lines, problems)
        raise SetupError(*problems[:MOST_PROBLEMS])
    return declared, functions


def _read_functions(
    lines: Sequence[Line], names: Collection[str], problems: list[Problem]
) -> Mapping[str, OwnFunction]:
    """Returns the author's functions. They may use ``t``, for the sake of annotation."""
    typed: dict[str, TypedFunction] = {}
    line_of = {}
    for line in lines:
        if function := _as_function(line):
            name = function.signature.name
            with line.collect_errors(problems):
                function.signature.check()
                if name in typed or name in names:
                    raise SetupError(f"{name} has a meaning already. Choose another name.")
                typed[name] = function
                line_of[name] = line
    namespace, errors = with_functions(Namespace({*names, "t"}), typed)
    for name, error in errors.items():
        with line_of[name].collect_errors(problems):
            raise error
    return namespace.functions


def _check_parts_without_names(lines: Sequence[Line], problems: list[Problem]) -> None:
    """Adds the mistakes of those parts that can be read though the declarations are faulty."""
    declarations = " ".join(line.text for line in lines if _is_declaration(line))
    declared = set(map(canonical, re.findall(rf"({WORD})(?:\([^()]*\))? *{EQUALS}", declarations)))

    def uses_declared(line: Line) -> bool:
        values = re.sub(rf"{WORD} *{EQUALS}", " ", line.text)
        return is_latex(values) or not declared.isdisjoint(map(canonical, re.findall(WORD, values)))

    gravity = {"g": Setup.g}
    with collect_errors(problems):
        independent = [line for line in _part_lines(lines) if not uses_declared(line)]
        read = read_planar_parts if is_planar(_part_lines(lines)) else read_parts
        read(independent, Scope(names=gravity, values=gravity))


@lru_cache(64)
def _read_body(lines: tuple[Line, ...], changes: Changes, g: float, cache_key: object) -> Values:
    """Returns the fields of the setup that the lines decide.

    ``cache_key`` only tells apart calls whose other arguments compare equal.
    """
    declared, functions = _declarations(lines)
    formulas = changed(declared, changes)
    values = evaluated(formulas, {"g": g})
    if not 0 <= values["g"] <= shared.GRAVITY.high:
        raise formulas["g"].line.mistake(
            f"g is {values['g']:g}. Allowed: {shared.GRAVITY.allowed}."
        )
    # A changed value keeps the unit that was declared, which tells Hz from rad/s.
    with_declared_units = {
        name: replace(formula, measure=declared[name].measure or formula.measure)
        for name, formula in formulas.items()
    }
    scope = Scope(names=Namespace(values, functions), values=values, declared=with_declared_units)
    annotation = tuple(filter(None, map(as_annotation, lines)))
    check_count(annotation)
    part_lines = _part_lines(lines)
    has_planar_parts = is_planar(part_lines)
    if has_planar_parts:
        parts = read_planar_parts(part_lines, scope)
    else:
        parts = with_places(read_parts(part_lines, scope))
    return {
        "parts": parts,
        "is-planar": has_planar_parts,
        "g": values["g"],
        "parameters": {name: values[name] for name in declared},
        "declared": declared,
        "formulas": formulas,
        "key-formulas": tuple(scope.key_formulas),
        "warnings": _warnings(formulas, changes, scope, annotation),
        "annotation-lines": annotation,
        "functions": functions,
    }


def _warnings(
    formulas: Mapping[str, Formula], changes: Changes, scope: Scope, annotation: Sequence[Line]
) -> tuple[Problem, ...]:
    """Returns warnings about angles that look like degrees, and changes that have no effect."""
    trees = [key.formula.tree for key in scope.key_formulas]
    trees += [formula.tree for formula in formulas.values()]
    angles = [key.formula.tree for key in scope.key_formulas if key.name == "angle"]
    used = {name.name for tree in trees for name in names_in(tree)} | {"g"}
    used |= {name for name, _ in mentioned_names(annotation)}
    for function in as_namespace(scope.names).functions.values():
        used |= {name.name for name in names_in(function.body)}
    about_unused = [
        formulas[name].line.warning(f"no part uses {name}, so changing it has no effect.")
        for name, _ in changes
        if name in formulas and name not in used
    ]
    about_degrees = degrees_warnings(formulas, trees, angles)
    return (*scope.warnings, *about_degrees, *about_unused)
