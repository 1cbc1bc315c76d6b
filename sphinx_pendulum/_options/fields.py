"""Options are declared once, as dataclass fields. Validation and the manual read them here."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from sphinx_pendulum._errors import did_you_mean, quoted
from sphinx_pendulum._options.kinds import Kind
from sphinx_pendulum._options.spelling import as_typed, keyword
from sphinx_pendulum._options.units import Unreadable

Values = dict[str, Any]
"""Option values that have been read, by the names that authors type."""

_Record = TypeVar("_Record")


@dataclasses.dataclass(frozen=True)
class Option:
    kind: Kind
    default: str
    """As an author would type it; empty if there is none."""
    help: str
    symbol: str = ""
    """For labels. Without one, the catalogs name the option."""
    replaces: tuple[str, ...] = ()
    """Options of an underlying preset that give way to this one."""


def option(
    kind: Kind, default: str, help: str, symbol: str = "", replaces: tuple[str, ...] = ()
) -> Any:
    value = kind.read(default) if default else None
    return dataclasses.field(
        default=value, metadata={"option": Option(kind, default, help, symbol, replaces)}
    )


def _typed_name(field: dataclasses.Field[Any]) -> str:
    return field.name.rstrip("_").replace("_", "-")


def declared(record: type) -> dict[str, Option]:
    return {
        _typed_name(field): field.metadata["option"]
        for field in dataclasses.fields(record)
        if "option" in field.metadata
    }


def fill(record: type[_Record], values: Values) -> _Record:
    """A record with those of ``values`` that it has fields for."""
    fields = dataclasses.fields(record)  # type: ignore[arg-type]
    return record(**{f.name: values[_typed_name(f)] for f in fields if _typed_name(f) in values})


def read_options(
    typed: Iterable[tuple[str, object]], known: Mapping[str, Option]
) -> tuple[Values, list[str]]:
    """The values that could be read, and a problem for each one that could not."""
    values: Values = {}
    problems: list[str] = []
    seen = set()
    for typed_name, value in typed:
        name, text = keyword(str(typed_name)), as_typed(value)
        if name not in known:
            problems.append(
                f"{quoted(str(typed_name))} (set to {quoted(text)}) is not an option."
                f"{did_you_mean(name, known)} Allowed: {', '.join(known)}."
            )
        elif name in seen:
            problems.append(f"{name} is given twice, again as {quoted(text)}. Keep one.")
        else:
            seen.add(name)
            try:
                values[name] = known[name].kind.read(text)
            except Unreadable as reason:
                fault = f"{quoted(text)} {reason}" if text.strip() else "the value is missing."
                problems.append(f"{name}: {fault} Allowed: {known[name].kind.allowed}.")
    return values, problems
