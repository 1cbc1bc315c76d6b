"""The parts of ``mechanism`` and their keys.

Every value is a constant within limits: a number with its unit, or a formula of the parameters.
Only annotation has formulas of the run's variables. Letter case does not matter in the name of a
part.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sphinx_pendulum._body.constant_keys import Constant
from sphinx_pendulum._body.forms import ANNOTATION_FORMS, Dialect, Form, shared_forms
from sphinx_pendulum._body.keys import Scope
from sphinx_pendulum._body.lines import PLAIN_NAME, Line
from sphinx_pendulum._body.part_reader import read_part
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._body.vectors import Vector
from sphinx_pendulum._errors import Problem, SetupError
from sphinx_pendulum._options.dimensions import (
    ANGLE,
    DAMPING,
    LENGTH,
    MASS,
    RATIO,
    SPEED,
    STIFFNESS,
)
from sphinx_pendulum._options.kinds import (
    GREATEST_SIZE,
    LEAST_SIZE,
    Choice,
    Frequency,
    Quantity,
    Whole,
)
from sphinx_pendulum._spelling import tidy
from sphinx_pendulum._systems.mechanism.language.limits import MOST_PROBLEMS


@dataclass(frozen=True)
class PartName:
    """The kind of value that names another part. Whether that exists is checked later."""

    allowed: str = "the name of a mass or an anchor"

    def read(self, text: str) -> str:
        """Returns the name in lower case."""
        return tidy(text).lower()


COORDINATE = Quantity(LENGTH, -GREATEST_SIZE, GREATEST_SIZE)
POSITIVE_LENGTH = Quantity(LENGTH, LEAST_SIZE, GREATEST_SIZE)
SIGNED_SPEED = Quantity(SPEED, -GREATEST_SIZE, GREATEST_SIZE)

PLACE_KEY = Constant(Vector(COORDINATE))
SIZE_KEY = Constant(POSITIVE_LENGTH)
MASS_KEY = Constant(Quantity(MASS, LEAST_SIZE, GREATEST_SIZE))
_COUNT = Constant(Whole(1, 10_000))
_AMPLITUDE = Constant(Vector(COORDINATE, (1, 2, 3)))

ELASTIC_KEYS = {
    "k": Constant(Quantity(STIFFNESS, LEAST_SIZE, GREATEST_SIZE)),
    "length": Constant(Quantity(LENGTH, 0, GREATEST_SIZE)),
    "damping": Constant(Quantity(DAMPING, 0, GREATEST_SIZE)),
    "snap": SIZE_KEY,
}
"""The keys of a link that can stretch."""
POLAR_KEYS = {
    "from": Constant(PartName()),
    "length": SIZE_KEY,
    "angle": Constant(Quantity(ANGLE, -3600, 3600)),
}
"""The keys that place a point relative to another one, instead of ``at``."""

FORMS = {
    "anchor": Form(
        ("NAME",),
        {"at": PLACE_KEY, "shake": PLACE_KEY, "frequency": Constant(Frequency()), **POLAR_KEYS},
        required=("at",),
        is_named=True,
        substitutes={"at": "from"},
    ),
    "mass": Form(
        ("NAME",),
        {
            "at": PLACE_KEY,
            "v": Constant(Vector(SIGNED_SPEED)),
            "m": MASS_KEY,
            "radius": SIZE_KEY,
            **POLAR_KEYS,
        },
        required=("at",),
        is_named=True,
        substitutes={"at": "from"},
    ),
    "rod": Form(("A", "B"), {}, why_no_keys="It is as long as its ends are apart."),
    "spring": Form(("A", "B"), ELASTIC_KEYS, required=("k",)),
    "string": Form(("A", "B"), ELASTIC_KEYS),
    "damper": Form(("A", "B"), {"damping": ELASTIC_KEYS["damping"]}, required=("damping",)),
    "chain": Form(
        ("NAME", "A", "B"),
        {
            "count": _COUNT,
            "m": MASS_KEY,
            "radius": SIZE_KEY,
            "link": Constant(Choice(("rod", "spring", "string"))),
            **ELASTIC_KEYS,
            "harmonic": _COUNT,
            "pluck": Constant(Quantity(RATIO, 0.001, 10_000)),
            "amplitude": _AMPLITUDE,
        },
        required=("count",),
        is_named=True,
    ),
    "mesh": Form(
        ("NAME",),
        {
            "at": PLACE_KEY,
            "size": Constant(Vector(Quantity(LENGTH, 0, GREATEST_SIZE), (1, 2, 3))),
            "count": Constant(Vector(Whole(2, 10_000), (1, 2))),
            "m": MASS_KEY,
            "radius": SIZE_KEY,
            "link": Constant(Choice(("spring", "string"))),
            **ELASTIC_KEYS,
            "fixed": Constant(Choice(("edges", "corners", "top", "none"))),
            "harmonic": Constant(Vector(Whole(1, 10_000), (1, 2))),
            "pluck": Constant(Vector(Quantity(RATIO, 0, 1), (1, 2))),
            "amplitude": _AMPLITUDE,
        },
        required=("size", "count", "k"),
        is_named=True,
    ),
    "gas": Form(
        ("NAME",),
        {
            "count": _COUNT,
            "radius": SIZE_KEY,
            "speed": Constant(Quantity(SPEED, 0, GREATEST_SIZE)),
            "size": Constant(Vector(POSITIVE_LENGTH, (1, 2))),
            "at": Constant(Vector(COORDINATE, (2,))),
            "m": MASS_KEY,
        },
        required=("count", "radius", "size"),
        is_named=True,
    ),
    "point": Form(("NAME",), {}, required=("label",), is_named=True),
    **shared_forms(coordinate=Constant(COORDINATE)),
    **ANNOTATION_FORMS,
}
"""The form of each kind of part, by the word that begins its line."""

PLANAR_KINDS = ("incline", "track", "block", "wheel", "pulley", "rope", "push")
"""The kinds of part that make a mechanism planar. ``planar_grammar`` has their forms."""

DIALECT = Dialect(
    FORMS,
    name_pattern=PLAIN_NAME,
    spell_name=str.lower,
    statements=(*PLANAR_KINDS, "let"),
    repeatable_keys=("label",),
)


def _read_part(line: Line, scope: Scope) -> Part:
    return read_part(line, DIALECT, scope)


def read_parts(
    lines: Sequence[Line], scope: Scope, read: Callable[[Line, Scope], Part] = _read_part
) -> tuple[Part, ...]:
    """Returns the part in each line, or raises ``SetupError`` with the mistakes of all."""
    parts = []
    problems: list[Problem] = []
    for line in lines:
        with line.collect_errors(problems):
            parts.append(read(_without_outer_quotes(line), scope))
        if len(problems) >= MOST_PROBLEMS:
            break
    if problems:
        raise SetupError(*problems)
    return tuple(parts)


def as_annotation(line: Line) -> Line | None:
    """Returns the line, ready to be read, if it is annotation."""
    bare = tidy(line.text)
    if bare.replace(",", " ").partition(" ")[0].lower() not in ANNOTATION_FORMS:
        return None
    # A quote at the end alone is a prime, as in value=a-b.omega'.
    return line if line.text[0].isalpha() else replace(line, text=bare)


def _without_outer_quotes(line: Line) -> Line:
    """Returns the line without quotes at its ends, unless they may belong to a label."""
    if "label" in line.text.lower():
        return line
    return replace(line, text=tidy(line.text))
