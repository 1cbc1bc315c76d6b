"""The blocks that an explanation is made of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Paragraph:
    text: str
    lead: str = ""
    """A few words in bold before the text."""


@dataclass(frozen=True)
class Explanation:
    summary: Sequence[Paragraph] = ()


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)
