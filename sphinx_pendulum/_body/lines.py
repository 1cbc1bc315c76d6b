"""Cuts a directive's body into lines, and lines into pieces.

A piece is padded with spaces in front, so that each character keeps the column that it has in its
line. A message about a formula can then say where in the line the mistake is.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache

from sphinx_pendulum._errors import Problem, SetupError
from sphinx_pendulum._formulas.mistakes import counted_in
from sphinx_pendulum._formulas.tokens import with_plain_signs
from sphinx_pendulum._options.fields import Values
from sphinx_pendulum._options.source import LONGEST_BODY, Source

LONGEST_LINE = 1000
"""The most characters that a line may have, without its comment."""
LONGEST_PART_NAME = 24
"""The most characters that the name of a part may have."""
PLAIN_NAME = r"[^\W\d]\w*"
"""The pattern of a letter or _, followed by more of those or by digits."""
EQUALS = r"(?<![<>=!])=(?!=)"
"""The pattern of an equals sign that is no part of a comparison such as ``<=``."""

_KEY = re.compile(rf"(?<![\w.])({PLAIN_NAME}) *{EQUALS}")
_QUOTED_VALUE = re.compile(
    r"""(?i)\b((?:label|unit) *= *)("[^"]*"|'[^']*'|“[^”]*”|„[^“”]*[“”]|«[^»]*»)"""
)
"""A key that takes free text, and its value in quotes. Elsewhere ``'`` marks a derivative."""
_LATEX_PUNCTUATION = re.compile(r"(?<=_\{)[^{}]*(?=\})|(?<=\\)[,;]")
"""What looks like a separator in LaTeX and is none: a space, or an index as in ``_{n=1}``."""
_DISPLAY_MARK = r"\$\$|(?<!\\)\\[\[\]]|\\(?:begin|end)\{\w+\*?\}|\\label\{[^{}]*\}"
"""The pattern of what begins, labels or ends a displayed equation in LaTeX."""
_TYPED_COLOUR = re.compile(r"""(?i)(\bcolou?r *= *["'“„«]?)#(?=\w)""")
"""The ``#`` that begins a colour such as ``#ff8800``, which is no comment."""
_END_OF_FILE = "\x1a"
"""The mark that old DOS editors put at the end of a file."""


@dataclass(frozen=True)
class Line:
    """One line of a body. Two lines with the same text are equal, wherever they stand."""

    text: str
    """The line without its comment."""
    place: str = field(default="", compare=False, repr=False)
    """Where a message says that it stands, such as ``file:3`` or ``line 3``."""
    is_of_preset: bool = field(default=False, compare=False, repr=False)
    """Whether it comes from a preset rather than from the author."""

    def mistake(self, text: str) -> SetupError:
        """Returns an error about this line, for the caller to raise."""
        return SetupError(Problem(text, place=self.place))

    def warning(self, text: str) -> Problem:
        """Returns a warning about this line."""
        return Problem(text, place=self.place)

    def advice(self, text: str) -> Problem:
        """Returns advice about this line, which fails only a strict build."""
        return Problem(text, "advice", self.place)

    @contextmanager
    def collect_errors(self, problems: list[Problem]) -> Iterator[None]:
        """Adds the problems of a ``SetupError`` to a list. Those without a place get this line."""
        try:
            yield
        except SetupError as error:
            for problem in error.records:
                if not problem.place:
                    # Its column, if it names one, counts from the start of this line.
                    problem = replace(counted_in("line", problem), place=self.place)
                problems.append(problem)


def body_lines(values: Values, source: Source) -> tuple[Line, ...]:
    """Returns the lines of the figure's preset, followed by the author's own."""
    # The author's own option file is replaced by its content before, unless it is varied.
    if "file" in values and not source.varied_files:
        raise SetupError("file: a preset cannot name one. Put the lines into its key body.")
    return _joined_lines(values.get("body", ""), source.body, source.body_file, source.body_line)


@lru_cache(64)
def _joined_lines(preset: str, body: str, file: str, first: int) -> tuple[Line, ...]:
    """Returns the lines of both texts. They are cached, since each run of a figure asks again."""
    return (*read_lines(preset, is_of_preset=True), *read_lines(body, file, first))


def read_lines(body: str, file: str = "", first: int = 1, is_of_preset: bool = False) -> list[Line]:
    """Returns the lines that hold more than a comment, with plain spaces and minus signs.

    ``first`` is the number that the body's first line has in its ``file``.
    """
    if len(body) > LONGEST_BODY:
        raise SetupError(f"body: it has {len(body)} characters, and the limit is {LONGEST_BODY}.")
    lines: list[Line] = []
    open_displays = 0
    for number, typed in enumerate(re.split(r"\r\n?|\n", body), first):
        place = _place(file, number, is_of_preset)
        text = _without_comment(typed).replace(_END_OF_FILE, "").strip()
        if len(text) > LONGEST_LINE:
            raise Line(text, place).mistake(
                f"the line is longer than {LONGEST_LINE} characters. Break it up."
            )
        text = with_plain_signs(re.sub(r"\s", " ", text)).strip()
        if text and lines and _is_continued(lines[-1].text, text, open_displays > 0):
            lines[-1] = _continued(lines[-1], text)
        elif text:
            lines.append(Line(text, place, is_of_preset))
        open_displays = _open_displays(text, open_displays)
    return lines


def check_line_count(
    lines: Sequence[Line], what: str, most: int, remedy: str = "Use fewer."
) -> None:
    """Raises ``SetupError`` at the first line beyond the limit. ``what`` is a plural noun."""
    if len(lines) > most:
        raise lines[most].mistake(
            f"there are {len(lines)} {what}, and the limit is {most}. {remedy}"
        )


def _open_displays(text: str, before: int) -> int:
    """Returns how many displayed equations of LaTeX have begun and not ended after this line."""
    if not before and not re.match(_DISPLAY_MARK, text):
        return 0
    count = before
    for mark in re.findall(_DISPLAY_MARK, text):
        if mark.startswith((r"\begin", r"\[")) or (mark == "$$" and not count):
            count += 1
        elif not mark.startswith(r"\label"):
            count = max(count - 1, 0)
    return count


def _is_continued(text: str, next_text: str, is_in_display: bool) -> bool:
    """Returns whether a line goes on in the next one.

    It does after one backslash. After two, which end a row in LaTeX, and anywhere within a
    displayed equation, it does unless the next line is a new equation.
    """
    before, after = (re.sub(_DISPLAY_MARK, "", each).strip() for each in (text, next_text))
    goes_on = re.sub(r"^(?:&|\\q?quad| )*", "", after)
    if before.endswith("\\\\"):
        return goes_on.startswith("=") or (goes_on.startswith(("+", "-")) and "=" not in goes_on)
    if is_in_display and before and after:
        return goes_on.startswith(("+", "=")) or "=" not in before or "=" not in after
    return text.endswith("\\")


def _continued(line: Line, more: str) -> Line:
    """Returns the line with the next one in place of the backslashes at its end."""
    text = line.text.rstrip("\\ ") + " " + more
    if len(text) > LONGEST_LINE:
        raise line.mistake(
            f"with its continuation, the line is longer than {LONGEST_LINE} characters. Give parts"
            " of it names."
        )
    return replace(line, text=text)


def _place(file: str, number: int, is_of_preset: bool) -> str:
    """Returns how a message refers to the line with that number."""
    if file:
        return f"{file}:{number}"
    return f"line {number} of the preset" if is_of_preset else f"line {number}"


def _without_comment(text: str) -> str:
    """Returns the text up to its first ``#`` that is neither in quotes nor begins a colour."""
    # The search is cut short, since a much longer line is refused anyway.
    outside_quotes = masked(text[: 2 * LONGEST_LINE], brackets=False)
    start = _TYPED_COLOUR.sub(r"\1?", outside_quotes).find("#")
    return text if start < 0 else text[:start]


def masked(text: str, brackets: bool = True) -> str:
    """Returns the text with a ``?`` for each character in a quoted value or between brackets.

    A search in the result skips those, and finds the same positions as in the text.
    """
    text = _QUOTED_VALUE.sub(lambda match: match[1] + "?" * len(match[2]), text)
    if not brackets:
        return text
    text = _LATEX_PUNCTUATION.sub(lambda match: "?" * len(match[0]), text)
    depth = 0
    characters = []
    for character in text:
        if depth and character in ")]":
            depth -= 1
        characters.append("?" if depth else character)
        if character in "([":
            depth += 1
    return "".join(characters)


def piece(text: str, start: int, end: int | None = None) -> str:
    """Returns ``text[start:end]``, with spaces in front that keep it in its columns."""
    return " " * start + text[start:end].rstrip()


def split(text: str, separator: str) -> list[str]:
    """Returns the pieces between the matches of a pattern, outside brackets and quoted values."""
    pieces = []
    start = 0
    for match in re.finditer(separator, masked(text)):
        pieces.append(piece(text, start, match.start()))
        start = match.end()
    return [*pieces, piece(text, start)]


def head_and_keys(text: str) -> tuple[str, list[tuple[str, str]]]:
    """Returns what stands before the first ``key=``, and each key with its value.

    A value runs up to the next ``key=`` outside brackets, so it may contain spaces.
    """
    keys = list(_KEY.finditer(masked(text)))
    end_of_head, *ends_of_values = [*(key.start() for key in keys), len(text)]
    pairs = [
        (key[1], piece(text, key.end(), end).rstrip(",; "))
        for key, end in zip(keys, ends_of_values, strict=True)
    ]
    return text[:end_of_head].rstrip(",; "), pairs
