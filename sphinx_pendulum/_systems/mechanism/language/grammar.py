"""The keys of each kind of part, and how a line is read into a ``Part``."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sphinx_pendulum._errors import SetupError, did_you_mean, quoted
from sphinx_pendulum._options.fields import Option, read_options
from sphinx_pendulum._options.kinds import Choice, Frequency, Kind, Quantity, Whole
from sphinx_pendulum._options.lines import Line, head_and_keys, label_text
from sphinx_pendulum._options.parts import NAME, Vector
from sphinx_pendulum._options.units import ANGLE, DAMPING, LENGTH, MASS, RATIO, SPEED, STIFFNESS
from sphinx_pendulum._spelling import tidy
from sphinx_pendulum._systems.mechanism.language.formulas import Scope, WithFormulas

MOST_PROBLEMS = 20


class _PointName:
    allowed = "the name of a mass or an anchor"

    def read(self, text: str) -> str:
        return tidy(text).lower()


_COORDINATE = Quantity(LENGTH, -1e4, 1e4)
_SIZE = Quantity(LENGTH, 1e-4, 1e4)
_MASS = Quantity(MASS, 1e-6, 1e6)
_ELASTIC: dict[str, Kind] = {
    "k": Quantity(STIFFNESS, 1e-6, 1e9),
    "length": Quantity(LENGTH, 0, 1e4),
    "damping": Quantity(DAMPING, 0, 1e6),
    "snap": _SIZE,
}
POLAR_KEYS: dict[str, Kind] = {
    "from": _PointName(),
    "length": _SIZE,
    "angle": Quantity(ANGLE, -3600, 3600),
}
_AMPLITUDE = Vector(_COORDINATE, (1, 2, 3))


@dataclass(frozen=True)
class Form:
    """How one kind of part is written."""

    names: tuple[str, ...]
    keys: Mapping[str, Kind]
    required: tuple[str, ...] = ()
    has_label: bool = True


FORMS = {
    "anchor": Form(
        ("NAME",),
        {
            "at": Vector(_COORDINATE),
            "shake": Vector(_COORDINATE),
            "frequency": Frequency(),
            **POLAR_KEYS,
        },
        ("at",),
    ),
    "mass": Form(
        ("NAME",),
        {
            "at": Vector(_COORDINATE),
            "v": Vector(Quantity(SPEED, -1e4, 1e4)),
            "m": _MASS,
            "radius": _SIZE,
            **POLAR_KEYS,
        },
        ("at",),
    ),
    "rod": Form(("A", "B"), {}),
    "spring": Form(("A", "B"), _ELASTIC, ("k",)),
    "string": Form(("A", "B"), _ELASTIC),
    "chain": Form(
        ("NAME", "A", "B"),
        {
            "count": Whole(1, 10_000),
            "m": _MASS,
            "radius": _SIZE,
            "link": Choice(("rod", "spring", "string")),
            **_ELASTIC,
            "harmonic": Whole(1, 10_000),
            "pluck": Quantity(RATIO, 0.001, 10_000),
            "amplitude": _AMPLITUDE,
        },
        ("count",),
        has_label=False,
    ),
    "mesh": Form(
        ("NAME",),
        {
            "at": Vector(_COORDINATE),
            "size": Vector(Quantity(LENGTH, 0, 1e4), (1, 2, 3)),
            "count": Vector(Whole(2, 10_000), (1, 2)),
            "m": _MASS,
            "radius": _SIZE,
            "link": Choice(("spring", "string")),
            **_ELASTIC,
            "fixed": Choice(("edges", "corners", "top", "none")),
            "harmonic": Vector(Whole(1, 10_000), (1, 2)),
            "pluck": Vector(Quantity(RATIO, 0, 1), (1, 2)),
            "amplitude": _AMPLITUDE,
        },
        ("size", "count", "k"),
        has_label=False,
    ),
    "gas": Form(
        ("NAME",),
        {
            "count": Whole(1, 10_000),
            "radius": _SIZE,
            "speed": Quantity(SPEED, 0, 1e4),
            "size": Vector(_SIZE, (1, 2)),
            "at": Vector(_COORDINATE, (2,)),
            "m": _MASS,
        },
        ("count", "radius", "size"),
        has_label=False,
    ),
    "point": Form(("NAME",), {}, ("label",)),
    "floor": Form((), {"y": _COORDINATE}, has_label=False),
    "wall": Form((), {"x": _COORDINATE, "y": _COORDINATE}, has_label=False),
}


@dataclass(frozen=True)
class Part:
    kind: str
    names: tuple[str, ...]
    keys: tuple[tuple[str, Any], ...]
    line: Line = field(compare=False, repr=False)
    label: str = field(default="", compare=False, repr=False)

    @property
    def place(self) -> str:
        return self.line.place

    def get(self, key: str, default: Any = None) -> Any:
        return dict(self.keys).get(key, default)


def read_parts(lines: Sequence[Line], scope: Scope) -> tuple[Part, ...]:
    parts, problems = [], list[str]()
    for line in lines:
        with line.noting(problems):
            parts.append(_read_line(line, scope))
        if len(problems) >= MOST_PROBLEMS:
            break
    if problems:
        raise SetupError(*problems)
    return tuple(parts)


def _read_line(line: Line, scope: Scope) -> Part:
    text = line.text if "label" in line.text.lower() else tidy(line.text)
    head, pairs = head_and_keys(text)
    kind, *names = head.lower().replace(",", " ").split() or [""]
    if kind not in FORMS:
        raise SetupError(
            f"{quoted(kind or text)} is not a part.{did_you_mean(kind, [*FORMS, 'let'])} Allowed:"
            f" {', '.join(FORMS)}; or let. A caption goes into the option caption."
        )
    form, typed = FORMS[kind], [(key.lower(), value.strip()) for key, value in pairs]
    labels = [label_text(key, value) for key, value in typed if key == "label" and form.has_label]
    typed = [(key, value) for key, value in typed if key != "label" or not labels]
    usage = " ".join([kind, *form.names, *(f"{key}=…" for key in form.required)])
    problems = []
    if len(names) != len(form.names):
        problems.append(f"{quoted(head)} does not fit. Write: {usage}")
    elif bad := [name for name in names if not re.fullmatch(NAME, name)]:
        problems.append(
            f"{quoted(bad[0])} is not a name. Use a letter, then up to 23 letters, digits or _."
        )
    if typed and kind == "rod":
        raise SetupError(
            *problems, f"a rod takes no {typed[0][0]}: it is as long as its ends are apart."
        )
    known = {
        key: Option(WithFormulas(one, key, scope, line), "", "") for key, one in form.keys.items()
    }
    values, faults = read_options(typed, known)
    given = {*dict(typed), *["at"] * ("from" in dict(typed)), *["label"] * bool(labels)}
    problems += faults + [
        f"{key} is missing. Write: {usage}" for key in form.required if key not in given
    ]
    if kind == "wall" and len(typed) != 1:
        problems.append("a wall needs either x or y. Write: wall x=1")
    if problems:
        raise SetupError(*problems)
    return Part(kind, tuple(names), tuple(sorted(values.items())), line, "".join(labels[-1:]))
