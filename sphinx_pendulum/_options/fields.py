"""Declares options, and reads a directive's options against those declarations.

An option is declared once, as a field of a dataclass such as a system's ``Setup``. Its validation,
the command's help and the manual's tables all come from that field.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any, TypeVar

from sphinx_pendulum._errors import Problem, ProblemKind, allowed_words, quoted
from sphinx_pendulum._formulas.names import with_primes
from sphinx_pendulum._options.dimensions import Dimension
from sphinx_pendulum._options.errors import OutOfRange, Unreadable
from sphinx_pendulum._options.kinds import Kind
from sphinx_pendulum._spelling import as_typed, keyword

Values = dict[str, Any]
"""Option values that have been read, by the names that authors type."""

_Record = TypeVar("_Record")


@dataclasses.dataclass(frozen=True)
class Option:
    """The declaration of one thing that an author can set."""

    kind: Kind
    """What reads the author's text."""
    default: str
    """The default as an author would type it. It is empty if there is none."""
    help: str
    """What the manual and the command's help say about it."""
    symbol: str = ""
    """What stands for it in labels. Without a symbol, the catalogs name the option."""
    replaces: tuple[str, ...] = ()
    """The options of an underlying preset that give way to this one."""
    stated: Callable[[Any], object] | None = None
    """Tells from a setup whether the explanation lists this number. By default it is listed if it
    has a symbol."""
    place: str = "body"
    """For a parameter of a body, where the author declared it."""

    @property
    def dimension(self) -> Dimension | None:
        """What its value measures, or each value of its list. None if it is no quantity."""
        single_kind = getattr(self.kind, "item", self.kind)
        return getattr(single_kind, "dimension", None)


def option(kind: Kind, default: str, help: str, symbol: str = "", **more: Any) -> Any:
    """Returns a dataclass field that declares an ``Option`` with these arguments."""
    declaration = Option(kind, default, help, symbol, **more)
    value = kind.read(default) if default else None
    return dataclasses.field(default=value, metadata={"option": declaration})


def never(setup: object) -> bool:
    """Returns False. It serves as ``stated`` for a number that a system words by itself."""
    return False


def _typed_name(field: dataclasses.Field[Any]) -> str:
    """Returns the name that authors type for a field: ``class_`` is ``class``."""
    return field.name.rstrip("_").replace("_", "-")


def declared(record: type) -> dict[str, Option]:
    """Returns the options that a dataclass declares, by the names that authors type."""
    return {
        _typed_name(field): field.metadata["option"]
        for field in dataclasses.fields(record)
        if "option" in field.metadata
    }


def fill(record: type[_Record], values: Values) -> _Record:
    """Returns an instance of a dataclass, with those of ``values`` that it has fields for."""
    fields = dataclasses.fields(record)  # type: ignore[arg-type]
    typed_names = {field.name: _typed_name(field) for field in fields}
    return record(**{name: values[typed] for name, typed in typed_names.items() if typed in values})


def known_name(typed: str, known: Container[str]) -> str:
    """Returns the name that a typed one stands for. It need not be among the ``known`` ones."""
    # An author's own parameter may have capitals, so the exact name comes first.
    for name in (typed, with_primes(typed)):
        if name in known:
            return name
    return keyword(typed)


def laid_over(
    base: Mapping[str, Any], own: Mapping[str, Any], known: Mapping[str, Option]
) -> Values:
    """Returns the ``own`` options, and those of ``base`` that they do not replace."""
    replaced = {other for name in own if name in known for other in known[name].replaces}
    return {name: value for name, value in base.items() if name not in replaced} | dict(own)


def contradictions(names: Container[str], known: Mapping[str, Option]) -> list[Problem]:
    """Returns a problem for each two of the options ``names`` that replace each other."""
    return [
        Problem(f"{name} and {other} set the same thing. Keep one of the two.")
        for name, option in known.items()
        for other in option.replaces
        if name < other and name in names and other in names and name in known[other].replaces
    ]


def read_options(
    typed: Iterable[tuple[str, object]], known: Mapping[str, Option], noun: str = "an option"
) -> tuple[Values, list[Problem]]:
    """Returns the values that could be read, and a problem for each one that could not.

    ``typed`` are pairs of a name and a value. ``noun`` is what an unknown name is said not to be.
    """
    values: Values = {}
    problems: list[Problem] = []
    seen = set()
    for typed_name, value in typed:
        name = known_name(str(typed_name), known)
        text = as_typed(value)
        if name not in known:
            problems.append(
                Problem(
                    f"{quoted(str(typed_name))} (set to {quoted(text)}) is not {noun}."
                    f"{allowed_words(name, known)}"
                )
            )
        elif name in seen:
            problems.append(Problem(f"{name} is given twice, again as {quoted(text)}. Keep one."))
        else:
            seen.add(name)
            try:
                values[name] = known[name].kind.read(text)
            except Unreadable as reason:
                problems.append(_bad_value(name, known[name], text, reason))
    return values, problems


def _bad_value(name: str, option: Option, text: str, reason: Unreadable) -> Problem:
    """Returns the problem with an option whose text could not be read."""
    fault = f"{quoted(text)} {reason}" if text.strip() else "the value is missing."
    kind: ProblemKind = "range" if isinstance(reason, OutOfRange) else "input"
    return Problem(f"{name}: {fault} Allowed: {option.kind.allowed}.", kind, option=name)
