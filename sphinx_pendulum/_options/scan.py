"""Reads ``scan``. Whether the option exists is checked later, against the system."""

from __future__ import annotations

import re
from dataclasses import dataclass

from sphinx_pendulum._options.units import Unreadable
from sphinx_pendulum._spelling import tidy


@dataclass(frozen=True)
class ScanRequest:
    """An option and the ends of its range, as typed."""

    option: str
    first: str
    last: str


class ScanRange:
    allowed = "an option and its range, such as drive = 1.06 to 1.087"

    def read(self, text: str) -> ScanRequest:
        match = re.fullmatch(r"([^\s=:]+)(?: ?[=:] ?| from | )(.+)", tidy(text))
        if not match or len(ends := range_ends(match[2])) != 2:
            raise Unreadable("is not an option with a range.")
        return ScanRequest(match[1], *ends)


def range_ends(text: str) -> list[str]:
    """Of ``2 to 10 rad/s``, each with the unit. A single value is its own only end."""
    first, *rest = re.split(r" ?(?:\bto\b|\.\.\.?|…|→) ?", tidy(text), maxsplit=1, flags=re.I)
    if rest and re.search(r"[\d.π]$|pi$", first):
        first += re.sub(r".*(?:\d|π|pi) ?", " ", rest[0])
    return [tidy(first), *rest]
