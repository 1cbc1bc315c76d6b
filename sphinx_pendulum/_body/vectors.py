"""Splits a vector such as ``(30 cm, 0)`` into its components, for options and parts alike."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from sphinx_pendulum._body.lines import masked, piece, split
from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._options.kinds import Kind
from sphinx_pendulum._spelling import tidy

_BRACKETED = re.compile(r" *[(\[](?P<inner>\?*)[)\]](?P<suffix>.*)")
"""A masked text that begins with a pair of brackets."""
_PLAIN_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]][^\d()]*|[^()\[\]]*")
"""A text with one pair of brackets and perhaps a unit after them, or with no brackets at all."""


class WrongLength(Unreadable):
    """Says that a vector has too many components, or too few."""

    def __init__(self, count: int) -> None:
        super().__init__("has 1 value." if count == 1 else f"has {count} values.")


def split_vector(text: str, sizes: tuple[int, ...], *, has_formulas: bool) -> tuple[list[str], str]:
    """Returns the components of a vector, and the suffix after its brackets.

    The suffix belongs to each component, as the unit in ``(30, 0) cm`` does. ``sizes`` are the
    numbers of components that are allowed. Plain numbers may have decimal commas and go without
    brackets, but formulas may not. Raises ``Unreadable``.
    """
    brackets = _BRACKETED.fullmatch(masked(text))
    inner = piece(text, *brackets.span("inner")) if brackets else text
    suffix = text[brackets.start("suffix") :] if brackets else ""
    if has_formulas:
        components = _between_formulas(inner) if brackets else [text]
        if len(components) == 1:
            # These brackets belong to the formula, as in (a + b)/2.
            components = [text]
            suffix = ""
    else:
        components = _between_numbers(inner.strip(), sizes, is_bracketed=bool(brackets))
    if len(components) not in sizes:
        raise WrongLength(len(components))
    return components, suffix


def _between_formulas(text: str) -> list[str]:
    """Splits at semicolons, or else at commas. Each formula keeps its columns."""
    outside_brackets = masked(text)
    if ";" in outside_brackets:
        return split(text, ";")
    if re.search(r"\d,\d", outside_brackets) and ", " in outside_brackets:
        raise Unreadable(
            "may hold a decimal comma. Write decimals with a point, and a space after each comma"
            " between values."
        )
    return split(text, ",")


def _between_numbers(text: str, sizes: tuple[int, ...], is_bracketed: bool) -> list[str]:
    """Splits at semicolons, or else at the commas that are not decimal, or else at spaces or ×."""
    if ";" in text:
        return text.split(";")
    if "," not in text:
        return re.split(r"(?<=\d) ?[x×] ?(?=\d)| (?=[-+.\d])", text)
    at_spaced_commas = text.split(", ")
    at_all_commas = text.split(",")
    # Nobody puts one number in brackets, so (2,1) is a pair.
    if len(at_spaced_commas) not in sizes or (is_bracketed and len(at_spaced_commas) == 1):
        return at_all_commas
    if 1 < len(at_spaced_commas) < len(at_all_commas) and len(at_all_commas) in sizes:
        raise Unreadable(
            f"can mean {_spelled_out(at_spaced_commas)} or {_spelled_out(at_all_commas)}."
            " Write the one you mean."
        )
    return at_spaced_commas


def _spelled_out(numbers: list[str]) -> str:
    """Returns the vector of those numbers, written so that it has only one reading."""
    with_points = (number.strip().replace(",", ".") for number in numbers)
    return f"({'; '.join(with_points)})"


@dataclass(frozen=True)
class Vector:
    """The kind of value for plain numbers such as ``(1, 0)``, ``(30 cm; 0)`` or ``(30, 5) cm``."""

    item: Kind
    """The kind of each component."""
    sizes: tuple[int, ...] = (2, 3)
    """The numbers of components that are allowed."""

    @property
    def allowed(self) -> str:
        """What a message says that the value may be."""
        return f"{' or '.join(map(str, self.sizes))} values in brackets, each {self.item.allowed}"

    def read(self, text: str) -> tuple[Any, ...]:
        """Returns the value of each component."""
        text = tidy(text)
        if not _PLAIN_BRACKETS.fullmatch(text):
            raise Unreadable("has brackets that do not match.")
        components, unit = split_vector(text, self.sizes, has_formulas=False)
        return tuple(self.item.read(f"{component} {unit.strip()}") for component in components)
