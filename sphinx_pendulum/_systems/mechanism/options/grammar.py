"""Reads the lines of a mechanism into parts."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sphinx_pendulum._errors import SetupError, did_you_mean, located, quoted
from sphinx_pendulum._options.fields import Option, read_options
from sphinx_pendulum._options.kinds import Choice, Frequency, Kind, Quantity, Whole
from sphinx_pendulum._options.points import NAME, Vector
from sphinx_pendulum._options.source import LONGEST_BODY
from sphinx_pendulum._options.units import DAMPING, LENGTH, MASS, RATIO, SPEED, STIFFNESS
from sphinx_pendulum._spelling import tidy

MOST_PROBLEMS = 20
_LONGEST_LINE = 1000
_COORDINATE = Quantity(LENGTH, -1e4, 1e4)
_SIZE = Quantity(LENGTH, 1e-4, 1e4)
_MASS = Quantity(MASS, 1e-6, 1e6)
_ELASTIC: dict[str, Kind] = {
    "k": Quantity(STIFFNESS, 1e-6, 1e9),
    "length": Quantity(LENGTH, 0, 1e4),
    "damping": Quantity(DAMPING, 0, 1e6),
    "snap": _SIZE,
}
_AMPLITUDE = Vector(_COORDINATE, (1, 2, 3))


@dataclass(frozen=True)
class Form:
    """How one kind of part is written."""

    names: tuple[str, ...]
    keys: Mapping[str, Kind]
    required: tuple[str, ...] = ()


FORMS = {
    "anchor": Form(
        ("NAME",),
        {"at": Vector(_COORDINATE), "shake": Vector(_COORDINATE), "frequency": Frequency()},
        ("at",),
    ),
    "mass": Form(
        ("NAME",),
        {
            "at": Vector(_COORDINATE),
            "v": Vector(Quantity(SPEED, -1e4, 1e4)),
            "m": _MASS,
            "radius": _SIZE,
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
    ),
    "floor": Form((), {"y": _COORDINATE}),
}


@dataclass(frozen=True)
class Part:
    kind: str
    names: tuple[str, ...]
    keys: tuple[tuple[str, Any], ...]
    place: str = field(default="", compare=False, repr=False)

    def get(self, key: str, default: Any = None) -> Any:
        return dict(self.keys).get(key, default)


def read_parts(body: str, file: str = "", first_line: int = 1) -> tuple[Part, ...]:
    if len(body) > LONGEST_BODY:
        raise SetupError(f"the body has {len(body)} characters, and the limit is {LONGEST_BODY}.")
    parts, problems = [], list[str]()
    for number, line in enumerate(re.split(r"\r\n?|\n", body), first_line):
        place = f"{file}:{number}" if file else f"line {number}"
        if text := tidy(line.partition("#")[0].replace("\x1a", "")):
            try:
                parts.append(_read_line(text, place))
            except SetupError as error:
                problems += [located(place, problem) for problem in error.problems]
        if len(problems) >= MOST_PROBLEMS:
            break
    if problems:
        raise SetupError(*problems)
    return tuple(parts)


def _read_line(text: str, place: str) -> Part:
    if len(text) > _LONGEST_LINE:
        raise SetupError(
            f"the line is longer than {_LONGEST_LINE} characters. Put one part on each."
        )
    head, *pairs = re.split(r"[ ,;]*(?<![\w.])([^\W\d]\w*) ?=", text)
    kind, *names = head.lower().replace(",", " ").split() or [""]
    if kind not in FORMS:
        raise SetupError(
            f"{quoted(kind or text)} is not a part.{did_you_mean(kind, FORMS)} Allowed:"
            f" {', '.join(FORMS)}. A caption goes into the option caption."
        )
    form = FORMS[kind]
    typed = [(k.lower(), v.strip()) for k, v in zip(pairs[::2], pairs[1::2], strict=True)]
    usage = " ".join([kind, *form.names, *(f"{key}=…" for key in form.required)])
    problems = []
    if len(names) != len(form.names):
        problems.append(f"{quoted(head)} does not fit. Write: {usage}")
    elif bad := [name for name in names if not re.fullmatch(NAME, name)]:
        problems.append(
            f"{quoted(bad[0])} is not a name. Use a letter, then up to 23 letters, digits or _."
        )
    if typed and not form.keys:
        raise SetupError(
            *problems, f"a rod takes no {typed[0][0]}: it is as long as its ends are apart."
        )
    values, faults = read_options(typed, {key: Option(k, "", "") for key, k in form.keys.items()})
    problems += faults
    problems += [
        f"{key} is missing. Write: {usage}" for key in form.required if key not in dict(typed)
    ]
    if problems:
        raise SetupError(*problems)
    return Part(kind, tuple(names), tuple(sorted(values.items())), place)
