"""A figure as its author wrote it."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Source:
    system: str
    options: tuple[tuple[str, object], ...] = ()
    body: str = ""
    place: str = ""
    """Tells this figure from others, so that each rolls its own release."""
