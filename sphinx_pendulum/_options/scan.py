"""Reads ``scan``. Whether the option exists is checked later, against the system."""

from __future__ import annotations

import re
from dataclasses import dataclass

from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._spelling import tidy
from sphinx_pendulum._units.parser import find_unit


@dataclass(frozen=True)
class ScanRequest:
    """An option and the ends of its range, as typed."""

    option: str
    first: str
    last: str


class ScanRange:
    """Reads the option ``scan``."""

    allowed = "an option and its range, such as drive = 1.06 to 1.087"

    def read(self, text: str) -> ScanRequest:
        parts = name_and_range(tidy(text))
        if not parts:
            raise Unreadable("is not an option with a range.")
        return ScanRequest(*parts)


def name_and_range(text: str) -> tuple[str, str, str] | None:
    """Returns the name and the two ends in ``x = 1 to 2``, or None if it has no such form."""
    match = re.fullmatch(r"([^\s=:]+)(?: ?[=:] ?| from | )(.+)", text)
    ends = range_ends(match[2]) if match else []
    return (match[1], ends[0], ends[1]) if match and len(ends) == 2 else None


def range_ends(text: str) -> list[str]:
    """Returns the ends of a range, each with its unit: ``2 to 10 Hz`` gives ``2 Hz`` and ``10 Hz``.

    A single value is its own only end.
    """
    first, *rest = re.split(r"(?i) ?(?:\bto\b|\.\.\.?|…|→) ?", tidy(text), maxsplit=1)
    has_no_unit = re.search(r"[\d.π]$|pi$", first)
    if rest and has_no_unit:
        first += f" {_unit_after_number(rest[0])}"
    return [tidy(first), *rest]


def _unit_after_number(text: str) -> str:
    """Returns what follows the last number in a text. The 2 of m/s^2 is not such a number."""
    after_first_number = re.fullmatch(r"[-+.,/\d ]*\d(?:[eE][-+]?\d+)? ?(.+)", text)
    if after_first_number and find_unit(after_first_number[1]):
        return after_first_number[1]
    return re.sub(r".*(?:\d|π|pi) ?", "", text)
