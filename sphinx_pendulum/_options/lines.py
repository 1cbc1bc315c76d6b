"""Cuts a body into lines, and lines into pieces.

A piece is padded with spaces in front, so that a place in it is that place in its line.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache

from sphinx_pendulum._errors import FigureWarning, Located, SetupError, located, quoted
from sphinx_pendulum._options.fields import Values
from sphinx_pendulum._options.source import LONGEST_BODY, Source
from sphinx_pendulum._spelling import tidy

LONGEST_LINE, _LONGEST_LABEL = 1000, 40
_QUOTED = re.compile(
    r"""(?i)\b((?:label|unit) *= *)("[^"]*"|'[^']*'|“[^”]*”|„[^“”]*[“”]|«[^»]*»)"""
)


@dataclass(frozen=True)
class Line:
    """Two lines with the same text are equal, wherever they stand."""

    text: str
    place: str = field(default="", compare=False, repr=False)
    is_of_preset: bool = field(default=False, compare=False, repr=False)

    def mistake(self, text: str) -> SetupError:
        return SetupError(located(self.place, text))

    def warning(self, text: str) -> FigureWarning:
        return FigureWarning(f"{self.place}: {text}")

    @contextmanager
    def noting(self, problems: list[str]) -> Iterator[None]:
        """Adds a ``SetupError`` to ``problems``, with the place of this line."""
        try:
            yield
        except SetupError as error:
            for one in error.problems:
                text = one.replace(" of the formula ", " of the line ", 1)
                problems.append(one if isinstance(one, Located) else located(self.place, text))


def read_lines(body: str, file: str = "", first: int = 1, is_of_preset: bool = False) -> list[Line]:
    """Without comments and blank lines, and with plain spaces and minus signs."""
    if len(body) > LONGEST_BODY:
        raise SetupError(f"body: it has {len(body)} characters, and the limit is {LONGEST_BODY}.")
    lines = []
    for number, text in enumerate(re.split(r"\r\n?|\n", body), first):
        place = f"{file}:{number}" if file else f"line {number}{' of the preset' * is_of_preset}"
        comment = masked(text[: 2 * LONGEST_LINE], brackets=False).find("#")
        text = (text if comment < 0 else text[:comment]).replace("\x1a", "").strip()
        if len(text) > LONGEST_LINE:
            raise Line(text, place).mistake(
                f"the line is longer than {LONGEST_LINE} characters. Break it up."
            )
        # In brackets, or tidy() would take a prime for a quote.
        text = re.sub(r"\S+", lambda word: tidy(f"({word[0]})")[1:-1], re.sub(r"\s", " ", text))
        if text := text.strip():
            lines.append(Line(text, place, is_of_preset))
    return lines


def body_lines(values: Values, source: Source) -> tuple[Line, ...]:
    """The author's lines are added to those of the preset."""
    if "file" in values and not source.varied_files:
        raise SetupError("file: a preset cannot name one. Put the lines into its key body.")
    return _joined(values.get("body", ""), source.body, source.body_file, source.body_line)


@lru_cache(64)
def _joined(preset: str, body: str, file: str, first: int) -> tuple[Line, ...]:
    return (*read_lines(preset, is_of_preset=True), *read_lines(body, file, first))


def label_text(key: str, typed: str) -> str:
    """The checked text of a label, without its quotes."""
    text = typed.strip()
    text = text[1:-1].strip() if text[:1] in "\"'“„«" and text[-1:] in "\"'“”»" else text
    if not 0 < len(text) <= _LONGEST_LABEL or not text.isprintable():
        raise SetupError(f"{key}: {quoted(text)} is not a text of 1 to {_LONGEST_LABEL} letters.")
    return text


def masked(text: str, brackets: bool = True) -> str:
    """With what stands in quotes and brackets blotted out, so that a search skips it."""
    text = _QUOTED.sub(lambda match: match[1] + "?" * len(match[2]), text)
    if not brackets:
        return text
    depth, kept = 0, []
    for character in text:
        depth = max(depth - (character in ")]"), 0)
        kept.append("?" if depth else character)
        depth += character in "(["
    return "".join(kept)


def piece(text: str, start: int, end: int | None = None) -> str:
    return " " * start + text[start:end].rstrip()


def split(text: str, separator: str) -> list[str]:
    """At each match of a pattern outside brackets."""
    cuts = [match.span() for match in re.finditer(separator, masked(text))]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), None]
    return [piece(text, start, end) for start, end in zip(starts, ends, strict=True)]


EQUALS = r"(?<![<>=!])=(?!=)"


def head_and_keys(text: str) -> tuple[str, list[tuple[str, str]]]:
    """A value runs to the next ``key=`` outside brackets."""
    keys = [*re.finditer(rf"(?<![\w.])([^\W\d]\w*) *{EQUALS}", masked(text))]
    ends = [*(key.start() for key in keys), len(text)]
    pairs = zip(keys, ends[1:], strict=True)
    values = [(key[1], piece(text, key.end(), end).rstrip(",; ")) for key, end in pairs]
    return text[: ends[0]].rstrip(",; "), values
