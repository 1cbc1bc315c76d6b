"""Options are declared once, as dataclass fields. Validation and the manual read them here."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any, TypeVar

from sphinx_pendulum._errors import allowed_words, quoted
from sphinx_pendulum._formulas.names import with_primes
from sphinx_pendulum._options.kinds import Kind
from sphinx_pendulum._options.units import Dimension, Unreadable
from sphinx_pendulum._spelling import as_typed, keyword

Values = dict[str, Any]
"""Option values that have been read, by the names that authors type."""

_Record = TypeVar("_Record")


@dataclasses.dataclass(frozen=True)
class Option:
    """The declaration of one thing that an author can set."""

    kind: Kind
    """Reads the author's text."""
    default: str
    """As an author would type it; empty if there is none."""
    help: str
    """For the manual and the command."""
    symbol: str = ""
    """For labels. Without one, the catalogs name the option."""
    replaces: tuple[str, ...] = ()
    """Options of an underlying preset that give way to this one."""
    stated: Callable[[Any], object] | None = None
    """From a setup, whether the explanation lists this number. Default: if it has a symbol."""
    place: str = "body"
    """Where an author declared it, for a parameter."""

    @property
    def dimension(self) -> Dimension | None:
        """Of its value, or of each value of a list."""
        return getattr(getattr(self.kind, "item", self.kind), "dimension", None)


def option(kind: Kind, default: str, help: str, symbol: str = "", **more: Any) -> Any:
    """A dataclass field that is an ``Option``, with the same arguments."""
    declaration = Option(kind, default, help, symbol, **more)
    value = kind.read(default) if default else None
    return dataclasses.field(default=value, metadata={"option": declaration})


def never(setup: object) -> bool:
    """For ``stated``, where a system's summary puts the number into words of its own."""
    return False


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


def known_name(typed: str, known: Container[str]) -> str:
    """An author's own parameter may have capitals, so the exact name comes first."""
    return next((name for name in (typed, with_primes(typed)) if name in known), keyword(typed))


def laid_over(
    base: Mapping[str, Any], own: Mapping[str, Any], known: Mapping[str, Option]
) -> Values:
    """``own`` options, and those of ``base`` that they do not replace."""
    replaced = {other for name in own if name in known for other in known[name].replaces}
    return {name: value for name, value in base.items() if name not in replaced} | dict(own)


def contradictions(names: Container[str], known: Mapping[str, Option]) -> list[str]:
    return [
        f"{name} and {other} set the same thing. Keep one of the two."
        for name, option in known.items()
        for other in option.replaces
        if name < other and name in names and other in names and name in known[other].replaces
    ]


def read_options(
    typed: Iterable[tuple[str, object]], known: Mapping[str, Option]
) -> tuple[Values, list[str]]:
    """The values that could be read, and a problem for each one that could not."""
    values: Values = {}
    problems: list[str] = []
    seen = set()
    for typed_name, value in typed:
        name, text = known_name(str(typed_name), known), as_typed(value)
        if name not in known:
            problems.append(
                f"{quoted(str(typed_name))} (set to {quoted(text)}) is not an option."
                f"{allowed_words(name, known)}"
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
