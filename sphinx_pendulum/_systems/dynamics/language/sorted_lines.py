"""Sorts the lines of a body by their kind, which is the first pass of reading a law."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sphinx_pendulum._body.forms import ANNOTATION_FORMS
from sphinx_pendulum._body.lines import EQUALS, Line, head_and_keys, masked, piece, split
from sphinx_pendulum._body.parameters import Assigned, assign
from sphinx_pendulum._body.part_reader import read_head, unknown_part
from sphinx_pendulum._errors import Problem, SetupError, did_you_mean, quoted
from sphinx_pendulum._formulas.names import WORD, canonical
from sphinx_pendulum._formulas.namespace import is_latex
from sphinx_pendulum._options.base_units import BaseUnits
from sphinx_pendulum._systems.dynamics.language.first_words import (
    YIELDING_KINDS,
    is_unknown_part,
    likely_declared_names,
    possibly_declared_by,
    yielding_kind,
)
from sphinx_pendulum._systems.dynamics.language.law import COLON, POINTS, Statement
from sphinx_pendulum._systems.dynamics.language.parts import DIALECT, FORMS
from sphinx_pendulum._systems.dynamics.language.statements import STATEMENTS

_START_OF_PART = rf"(?i)\w+( +{WORD})* +at *"
"""Matches what stands before the first ``=`` of ``mass bob at=(x, y)``."""
_FIRST_WORDS = ("let", "start", *STATEMENTS, *FORMS)
SEVERAL_EQUALS = 'the line has more than one "=". Put each equation on its own line.'

_COMMON_MISTAKES = {
    r"^:[\w-]+:": "Put options directly under the directive, before the blank line.",
    r"^torque +\w+(?= *=)": 'A torque on an angle is written "force theta = …".',
    r"(?<=^start )\w+'*\(0\)": 'Leave out the (0), as in "start x = 1".',
    r"\bd(\^?2|²)? ?\w+ ?/ ?dt\b(\^?2|²)?": "Write rates with primes, as in x' and x''.",
    r"^stop when [^<>=!]+=(?!=)": 'Use < or >, as in "stop when y < 0".',
}
"""Patterns that authors often type, each with its remedy."""


class Equality(NamedTuple):
    """A line with one ``=`` and no first word of ours: a definition or an equation of motion."""

    line: Line
    left: str
    right: str
    skipped: str = ""
    """The T - V of ``L = T - V = …``. Only a definition in LaTeX may have such a middle."""


class SortedLines:
    """The lines of a body by their kind, and the problems that any pass has found in them."""

    def __init__(self, lines: Sequence[Line], units: BaseUnits) -> None:
        self.lines = lines
        self.units = units
        self.problems: list[Problem] = []
        self.likely_names = likely_declared_names(lines)
        """The names that the body seems to declare, judged before any line is read."""
        self.lets: Assigned = {}
        self.starts: Assigned = {}
        self.equalities: list[Equality] = []
        self.statement_lines: dict[str, list[Line]] = {word: [] for word in STATEMENTS}
        self.part_lines: list[Line] = []
        self.annotation: list[Line] = []
        self.kind_of_point: dict[str, str] = {}
        self.doubtful_names: set[str] = set()
        """The names that faulty lines may have been meant to declare."""
        self._sort_lines()

    def add_problem(self, line: Line, text: str) -> None:
        """Notes a mistake in a line."""
        self.problems.append(Problem(text, place=line.place))

    def values_of_masses(self, *keys: str) -> Iterator[str]:
        """Yields the text that each mass and each body has at those keys."""
        for line in self.part_lines:
            if line.text.split()[0].lower() in ("mass", "body"):
                _, pairs = head_and_keys(line.text)
                yield from (value for key, value in pairs if key.lower() in keys)

    def _sort_lines(self) -> None:
        # Lines with let come first, since a parameter may be called mass or force.
        for line in sorted(self.lines, key=lambda line: not line.text.lower().startswith("let ")):
            count = len(self.problems)
            with line.collect_errors(self.problems):
                self._sort_line(line)
            if len(self.problems) > count:
                self.doubtful_names |= possibly_declared_by(line)

    def _sort_line(self, line: Line) -> None:
        """Adds a line to those of its kind, or raises ``SetupError`` if it has no known form."""
        word = line.text.split()[0].lower()
        rest = piece(line.text, len(word))
        kind = yielding_kind(line, self.likely_names)
        if kind in ANNOTATION_FORMS:
            self.annotation.append(line)
            return
        self._refuse_common_mistakes(line, word)
        is_assigned_to = rest.lstrip().startswith("=")
        looks_like_part = re.fullmatch(_START_OF_PART, split(line.text, EQUALS)[0])
        may_be_name = is_assigned_to or (word in self.lets and not looks_like_part)
        if word == "let" and not may_be_name:
            assign(line, rest, self.lets)
        elif word == "start" and not may_be_name:
            assign(line, rest, self.starts, takes_rates=True)
        elif statement := self._statement_in(line, word, may_be_name):
            # A line of the wrong form is refused now, before its words are taken for names.
            statement.pieces(line)
            self.statement_lines[statement.word].append(line)
        elif kind or (word in FORMS and word not in YIELDING_KINDS and not may_be_name):
            self._add_part(line)
        elif is_unknown_part(line, self.likely_names):
            raise unknown_part(word, DIALECT)
        else:
            self._add_equality(line, word)

    def _statement_in(self, line: Line, word: str, may_be_name: bool) -> type[Statement] | None:
        """Returns the kind of statement that a line with that first word is, if it is one."""
        if len(split(line.text, COLON)) > 1:
            statement = STATEMENTS.get(re.split(r"\W", word)[0])
            if statement and statement.needs_colon:
                return statement
        statement = STATEMENTS.get(word)
        if statement and statement.needs_colon:
            # Without its colon it is refused, unless the word can be a name of the author's.
            typed = line.text.split()[0]
            is_function = any(
                re.match(rf"{typed} *\([\w, ]+\) *=", each.text) for each in self.lines
            )
            may_be_name = may_be_name or typed in self.likely_names or is_function
        return statement if statement and statement.is_meant(line, may_be_name) else None

    def _refuse_common_mistakes(self, line: Line, word: str) -> None:
        # With a parameter called torque or dt, such a line can be meant as it stands.
        if word == "let" or word in self.lets or "dt" in self.lets or is_latex(line.text):
            return
        for pattern, remedy in _COMMON_MISTAKES.items():
            if mistake := re.search(pattern, masked(line.text, brackets=False)):
                raise SetupError(f"{quoted(mistake[0])} cannot be read. {remedy}")

    def _add_part(self, line: Line) -> None:
        kind, names = read_head(line, DIALECT)
        self.part_lines.append(line)
        if kind in POINTS:
            if names[0].lower() in map(str.lower, self.kind_of_point):
                raise SetupError(f"the name {quoted(names[0])} is used twice. Rename one of them.")
            self.kind_of_point[names[0]] = kind

    def _add_equality(self, line: Line, word: str) -> None:
        """Adds the two sides of a line. One in LaTeX may hold several equations."""
        hint = self._hint_for_first_word(line, word)
        if not is_latex(line.text):
            self._add_sides(line, split(line.text, EQUALS), hint)
            return
        # Most figures have no LaTeX, and start sooner without this import.
        from sphinx_pendulum._systems.dynamics.language.latex_lines import equations_in

        for sides in equations_in(line.text):
            if len(sides) > 2 and not hint:
                self.equalities.append(Equality(line, sides[0], sides[-1], skipped=sides[1]))
            else:
                self._add_sides(line, sides, hint)

    def _add_sides(self, line: Line, sides: Sequence[str], hint: str) -> None:
        if hint or len(sides) < 2:
            raise SetupError(
                f"{quoted(line.text)} is not a statement.{hint} Write an equation, or begin with"
                f" one of {', '.join(_FIRST_WORDS)}. A caption goes into the option caption."
            )
        if len(sides) > 2:
            raise SetupError(SEVERAL_EQUALS)
        self.equalities.append(Equality(line, *sides))

    def _hint_for_first_word(self, line: Line, word: str) -> str:
        """Returns a hint if the first word is nearly one of ours, as in ``strat x = 1``."""
        is_declared = word in self.lets or canonical(line.text.split()[0]) in self.likely_names
        if is_declared or not re.match(rf"[a-zA-Z]{{3,}} +{WORD}", line.text):
            return ""
        uses = sum(len(re.findall(rf"\b{re.escape(word)}\b", other.text)) for other in self.lines)
        return "" if uses > 1 else did_you_mean(word, _FIRST_WORDS)
