"""Refuses a mechanism that is too large, before any of its points are made."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from sphinx_pendulum._body.parts import LINK_KINDS, Part
from sphinx_pendulum._systems.mechanism.language.patterns import link_kind, mesh_counts

MOST_PROBLEMS = 20
"""After this many problems, the rest of a body is not looked at."""
MOST_PARAMETERS = 200
"""The most names that ``let`` may declare."""

_LIMITS = {"masses and anchors": 4000, "links": 10_000, "rods": 200, "walls": 200}
"""The most that there may be of each thing, by what a message calls it."""


def check_counts(parts: Sequence[Part]) -> None:
    """Raises ``SetupError`` for the first part that takes a count beyond its limit."""
    totals: Counter[str] = Counter()
    for part in parts:
        points, links = _points_and_links(part)
        totals["masses and anchors"] += points
        totals["links"] += links
        if link_kind(part) == "rod":
            totals["rods"] += links
        if part.kind == "wall":
            totals["walls"] += 1
        for things, most in _LIMITS.items():
            if totals[things] > most:
                raise part.line.mistake(
                    f"this makes {totals[things]} {things}, and the limit is {most}. Use fewer."
                )


def _points_and_links(part: Part) -> tuple[int, int]:
    """Returns how many points and how many links a part makes."""
    if part.kind in ("anchor", "mass"):
        return 1, 0
    if part.kind in LINK_KINDS:
        return 0, 1
    if part.kind == "gas":
        return part.constants["count"], 0
    if part.kind == "chain":
        return part.constants["count"], part.constants["count"] + 1
    if part.kind == "mesh":
        columns, rows = mesh_counts(part)
        return columns * rows, (columns - 1) * rows + columns * (rows - 1)
    return 0, 0
