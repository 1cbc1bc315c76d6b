"""Moves through the text of a formula in LaTeX. All positions are indices into that whole text."""

from __future__ import annotations

import re
from dataclasses import dataclass

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.tokens import Token, mistake, two_readings

_BAR = r"\s*(?:\||\\[lr]?vert(?![a-zA-Z]))"
_ITEM = re.compile(rf"\\(?:left|right){_BAR}|\\[a-zA-Z]+|\\.|\*\*|[<>=!]=|\S[\u0300-\u036f\u20db]*")
_ENVIRONMENTS = "equation|align|aligned|eqnarray|gather|gathered|split|multline|displaymath|math"
_DECORATION = re.compile(
    r"\\\\"
    rf"|\\(?:begin|end)\{{(?:{_ENVIRONMENTS})\*?\}}"
    r"|\\(?:label|tag|hspace)\*?\{[^{}]*\}"
    r"|\\(?:left|right)\s*\."
    rf"|\\(?:left|right)(?![a-zA-Z]|{_BAR})"
    r"|\\(?:[bB]igg?[lr]?|q?quad|(?:thin|en)?space|(?:display|text)style|nonumber|notag|limits)"
    r"(?![a-zA-Z])"
    r"|\\[,;:! ()\[\]]|[$&~]"
)
"""Matches what changes only how a formula looks, or marks where it begins and ends."""
_LEADING_ARROW = re.compile(r"^ *\\(?:(?:Long)?[Rr]ightarrow|implies|iff|therefore)(?![a-zA-Z])")


def undecorated(text: str) -> str:
    """Returns the text with spaces in place of its decoration, and without closing punctuation."""
    blanked = _DECORATION.sub(lambda match: " " * len(match[0]), text)
    blanked = _LEADING_ARROW.sub(lambda match: " " * len(match[0]), blanked)
    return blanked.rstrip(" ,.;\\")


@dataclass
class Cursor:
    """A position within one stretch of a formula, such as the inside of a pair of braces."""

    text: str
    """The whole formula without its decoration."""
    typed: str
    """The whole formula as it was typed, which messages quote."""
    at: int
    end: int

    @property
    def start(self) -> int:
        """The position of the next item, after any spaces."""
        match = _ITEM.search(self.text, self.at, self.end)
        return match.start() if match else self.end

    @property
    def next(self) -> str:
        """The next command or character, or "" at the end."""
        match = _ITEM.search(self.text, self.at, self.end)
        return match[0].replace(" ", "") if match else ""

    @property
    def rest(self) -> str:
        """All that has not been taken, without spaces around it."""
        return self.text[self.at : self.end].strip()

    def take(self) -> str:
        """Returns the next item, and moves past it."""
        item = self.next
        match = _ITEM.search(self.text, self.at, self.end)
        self.at = match.end() if match else self.end
        return item

    def match(self, pattern: str) -> re.Match[str] | None:
        """Returns the match of a pattern at the next item, without moving."""
        return re.compile(pattern).match(self.text, self.start, self.end)

    def take_match(self, pattern: str) -> re.Match[str] | None:
        """Returns the match of a pattern at the next item, and moves past it if there is one."""
        match = self.match(pattern)
        if match:
            self.at = match.end()
        return match

    def within(self, start: int, end: int) -> Cursor:
        """Returns a cursor at the start of another stretch of the same formula."""
        return Cursor(self.text, self.typed, start, end)

    def argument(self, command_start: int) -> Cursor:
        """Takes the argument of a command, which is a group in braces or else a single item."""
        start = self.start
        if self.next in ("", "}", ")", "^", "_"):
            raise self.mistake(command_start, "lacks an argument.", "Add one in braces.")
        if self.take() != "{":
            return self.within(start, self.at)
        depth = 1
        while depth:
            item = self.take()
            if not item:
                self.at = start + 1
                raise self.mistake(start, "is never closed.", 'Add "}".')
            depth += {"{": 1, "}": -1}.get(item, 0)
        return self.within(start + 1, self.at - 1)

    def since(self, start: int) -> str:
        """Returns what has been taken from that position on, with single spaces."""
        return " ".join(self.text[start : self.at].split())

    def mistake(self, start: int, fault: str, remedy: str = "") -> SetupError:
        """Returns the error that quotes the text from that position up to the cursor."""
        return mistake([self._excerpt(start)], fault, remedy)

    def two_readings(self, start: int, *readings: tuple[str, str]) -> SetupError:
        """Returns the error for ambiguous text from that position up to the cursor."""
        return two_readings([self._excerpt(start)], *readings)

    def _excerpt(self, start: int) -> Token:
        return Token("excerpt", self.typed[start : self.at].rstrip(), start)
