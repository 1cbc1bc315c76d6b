"""The parts of a planar mechanism and their keys, and how their lines are read.

Every figure of ``mechanism`` reads all presets to see whether it is one of them. So this module
stands outside the package ``planar``, which only planar mechanisms load.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from sphinx_pendulum._body.constant_keys import Constant
from sphinx_pendulum._body.forms import Form, KeyType
from sphinx_pendulum._body.keys import Formulas, KeyFormula, Range, Scope
from sphinx_pendulum._body.lines import Line, head_and_keys
from sphinx_pendulum._body.parameters import Formula
from sphinx_pendulum._body.part_reader import read_part
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._body.vectors import Vector
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.angles import angle_warnings
from sphinx_pendulum._formulas.namespace import as_namespace
from sphinx_pendulum._formulas.tree import Name, Node, names_in, substituted
from sphinx_pendulum._options.body_values import number_node
from sphinx_pendulum._options.dimensions import ANGLE, ANGULAR_SPEED, INERTIA, MASS, RATIO
from sphinx_pendulum._options.kinds import GREATEST_SIZE, LEAST_SIZE, Choice, Quantity
from sphinx_pendulum._spelling import tidy
from sphinx_pendulum._systems.mechanism.language.grammar import (
    COORDINATE,
    DIALECT,
    FORMS,
    MASS_KEY,
    PLACE_KEY,
    PLANAR_KINDS,
    POLAR_KEYS,
    POSITIVE_LENGTH,
    SIGNED_SPEED,
    SIZE_KEY,
    PartName,
    read_parts,
)

FRICTION_KEYS = ("mu", "static", "kinetic")
"""The keys that give a part its friction."""

_FRICTION = dict.fromkeys(FRICTION_KEYS, Constant(Quantity(RATIO, 0, 100)))
_BELOW = {
    "below": Constant(PartName("the name of a pulley")),
    "drop": Constant(POSITIVE_LENGTH, read_as="length"),
}
_PLACING: dict[str, KeyType] = {
    "at": PLACE_KEY,
    "on": Constant(PartName("floor, or the name of an incline, a track or a block")),
    "along": Constant(COORDINATE, read_as="at"),
    **_BELOW,
}
_MOVING = {
    **_PLACING,
    "m": MASS_KEY,
    "speed": Constant(SIGNED_SPEED),
    "v": Constant(Vector(SIGNED_SPEED)),
}


def _named(keys: Mapping[str, KeyType], required: tuple[str, ...] = ()) -> Form:
    return Form(("NAME",), keys, required, is_named=True)


_FORMS = {
    "incline": _named(
        {
            "angle": Constant(Quantity(ANGLE, -89, 89)),
            "length": SIZE_KEY,
            "at": PLACE_KEY,
            "m": MASS_KEY,
            "speed": Constant(SIGNED_SPEED),
            **_FRICTION,
        }
    ),
    "track": _named({"at": Formulas("m", sizes=(2,)), "s": Range()}, required=("at", "s")),
    "block": _named({**_MOVING, "size": Constant(Vector(POSITIVE_LENGTH, (1, 2))), **_FRICTION}),
    "wheel": _named(
        {
            **_MOVING,
            "radius": SIZE_KEY,
            "shape": Constant(Choice(("disc", "hoop", "ball"))),
            "inertia": Constant(Quantity(INERTIA, LEAST_SIZE, GREATEST_SIZE)),
            "omega": Constant(Quantity(ANGULAR_SPEED, -GREATEST_SIZE, GREATEST_SIZE)),
            **_FRICTION,
        }
    ),
    "pulley": _named(
        {
            "at": PLACE_KEY,
            "on": Constant(PartName("the name of an incline")),
            **_BELOW,
            "radius": SIZE_KEY,
            "m": Constant(Quantity(MASS, 0, GREATEST_SIZE)),
            "hanging": Constant(Choice(("yes", "no"))),
        }
    ),
    "rope": Form(
        ("A", "B"), {}, takes_more_names=True, why_no_keys="It starts taut, and does not stretch."
    ),
    "push": Form(("NAME",), {"force": Formulas("N", (2,), read_as="F")}, required=("force",)),
    "anchor": _named({**FORMS["anchor"].keys, **_PLACING}),
    "mass": _named({**_MOVING, "radius": SIZE_KEY, **_FRICTION, **POLAR_KEYS}),
}
_DIALECT = replace(DIALECT, forms={**FORMS, **_FORMS}, statements=("let",))
_DIALECT_ON_TRACKS = replace(
    _DIALECT,
    forms={
        kind: replace(form, keys={**form.keys, "along": Formulas(read_as="at")})
        if "along" in form.keys
        else form
        for kind, form in _DIALECT.forms.items()
    },
)
"""The dialect for a part on a track, whose ``along`` may be a length, an angle or a number."""

_PLANAR_KEYS = {"on", "along", "below", "drop", *FRICTION_KEYS}
"""The keys with which a mass or an anchor makes a mechanism planar."""


def is_planar(lines: Sequence[Line]) -> bool:
    """Returns whether any of those lines of parts needs the solver for exact contacts."""
    for line in lines:
        words, keys = _words_and_keys(line)
        kind = words[0] if words else ""
        if kind in PLANAR_KINDS or (kind in ("mass", "anchor") and _PLANAR_KEYS & keys.keys()):
            return True
    return False


def read_planar_parts(lines: Sequence[Line], scope: Scope) -> tuple[Part, ...]:
    """Returns the part in each line. Their formulas have the parameters' values built in."""
    heads = [_words_and_keys(line)[0] for line in lines]
    tracks = {words[1] for words in heads if words[1:] and words[0] == "track"}
    return read_parts(lines, scope, partial(_read_part, tracks))


def _words_and_keys(line: Line) -> tuple[list[str], dict[str, str]]:
    """Returns the words before a line's keys, and the value of each key, all in lower case."""
    head, keys = head_and_keys(line.text)
    words = tidy(head).lower().replace(",", " ").split()
    return words, {key.lower(): text.lower() for key, text in keys}


def _read_part(tracks: Collection[str], line: Line, scope: Scope) -> Part:
    """Returns one part, and notes its formulas in the scope."""
    words, keys = _words_and_keys(line)
    if words[:1] == ["push"]:
        scope = replace(scope, names=as_namespace(scope.names).with_names(["t"]))
    dialect = _DIALECT_ON_TRACKS if tidy(keys.get("on", "")) in tracks else _DIALECT
    part = read_part(line, dialect, scope)
    for key, trees in part.trees.items():
        for tree in trees:
            _note_formula(part, key, tree, scope)
    numbers: dict[Node, Node] = {
        Name(name): number_node(value) for name, value in scope.values.items()
    }
    trees_with_values = {
        key: tuple(substituted(tree, numbers) for tree in trees)
        for key, trees in part.trees.items()
    }
    # The name is in the log of events, so a cached run must depend on it.
    name = {"name": part.words["name"].lower()} if "name" in part.words else {}
    return replace(part, trees=trees_with_values, constants={**part.constants, **name})


def _note_formula(part: Part, key: str, tree: Node, scope: Scope) -> None:
    """Adds a formula to those that are checked for dimensions and for unused parameters."""
    if any(name.primes for name in names_in(tree)):
        raise SetupError(f"{key}: this formula cannot have a rate. Remove the prime.")
    scope.warnings.extend(part.line.warning(warning.text) for warning in angle_warnings(tree))
    unit = {"force": "N", "at": "m"}.get(key, "")
    scope.key_formulas.append(KeyFormula(key, Formula(tree, part.line), unit))
