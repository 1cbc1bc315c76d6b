"""Finds our fenced blocks in a page of Markdown, also in lists, admonitions and quotations."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from sphinx_pendulum._spelling import keyword
from sphinx_pendulum._systems import SYSTEMS

_OPENING = re.compile(
    r"(?P<prefix>[\s>]*(?:(?:[-*+]|\d+\.)\s+)?)"
    r"(?P<fence>`{3,}(?!.*`)|~{3,}|:{3,}(?= *\{)) *(?P<brace>\{?)(?P<name>[\w-]*)"
)
_LEAST_LIKENESS = 0.85
"""A name in braces that is this like a directive's is taken for a slip, and gets an error."""


@dataclass(frozen=True)
class FencedBlock:
    """One directive in a page."""

    start: int
    """The index of the line with the opening fence."""
    end: int
    """The index after the last line. A block that is never closed has only its first line."""
    prefix: str
    """The indentation, signs of quotation and bullet before the opening fence."""
    text: str
    """The directive with its fences, without the prefix."""


def fenced_blocks(lines: Sequence[str]) -> Iterator[FencedBlock]:
    """Yields each of our blocks, but none that another fenced block shows as an example."""
    end = 0
    for start, line in enumerate(lines):
        opening = _OPENING.match(line) if start >= end else None
        if not opening:
            continue
        is_ours = _names_a_system(opening)
        if is_ours or not opening["fence"].startswith(":"):
            prefix = opening["prefix"]
            inside = _lines_to_closing_fence(lines[start + 1 :], opening, is_ours)
            end = start + 1 + len(inside)
            if is_ours:
                yield FencedBlock(start, end, prefix, "\n".join([line[len(prefix) :], *inside]))


def _names_a_system(opening: re.Match[str]) -> bool:
    """Returns whether the author meant one of our directives, even if the line has a slip."""
    name = keyword(opening["name"])
    cutoff = _LEAST_LIKENESS if opening["brace"] else 1
    return bool(get_close_matches(name, list(SYSTEMS), cutoff=cutoff))


def _lines_to_closing_fence(
    lines: Sequence[str], opening: re.Match[str], is_ours: bool
) -> list[str]:
    """Returns a block's lines after the first, without their prefix, or none if it is unclosed."""
    fence = opening["fence"]
    prefix = re.sub(r"[^\s>]", " ", opening["prefix"]).expandtabs(4)
    inside = []
    for line in lines:
        line = line.expandtabs(4).rstrip()
        if not line.startswith(prefix) and not prefix.startswith(line):
            break
        inside.append(line[len(prefix) :])
        if re.fullmatch(rf" {{0,3}}{fence}{fence[0]}*", inside[-1]):
            return inside
        if is_ours and inside[-1].startswith(fence):
            break  # The next block begins, and the text before it is not this one's.
    return []


def line_of_block(page: str, texts: Sequence[str]) -> int:
    """Returns the line of a page's file on which the last of the ``texts`` of its blocks begins.

    A parser sees a page without its front matter, and with what other plugins have put into it.
    A block that is not in the file, because it was included or generated, gets line 1.
    """
    blocks = fenced_blocks(page.split("\n"))
    starts = [block.start for block in blocks if block.text.split() == texts[-1].split()]
    repeats = texts[:-1].count(texts[-1])
    return starts[min(repeats, len(starts) - 1)] + 1 if starts else 1
