"""Sorts the lines by their kind, finds the names that they declare, and then reads them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import get_close_matches

from sphinx_pendulum._errors import SetupError, did_you_mean, located, quoted
from sphinx_pendulum._formulas.hints import as_product
from sphinx_pendulum._formulas.names import PRIMES, WORD, name_problem, with_primes
from sphinx_pendulum._formulas.parser import parse
from sphinx_pendulum._formulas.tree import Number
from sphinx_pendulum._options.base_units import SI, BaseUnits
from sphinx_pendulum._options.lines import EQUALS, Line, masked, piece, split
from sphinx_pendulum._options.measures import Measure, read_value
from sphinx_pendulum._options.parameters import Assigned, Formula, assign, read_assigned
from sphinx_pendulum._systems.dynamics.language import limits
from sphinx_pendulum._systems.dynamics.language.law import POINTS, Equation, Law, Part
from sphinx_pendulum._systems.dynamics.language.parts import FORMS, part_names, read_part

MOST_PROBLEMS = 10
USUAL_GRAVITY = Line("let g = 9.81", "g")
_NAME = rf"{WORD}(?:\.{WORD})*[{''.join(PRIMES)}]*"
_WORDS = ("let", "start", "force", "stop", *FORMS)
_ENERGIES = ("total", "work", "dissipated")

_COMMON_MISTAKES = {
    r"^:[\w-]+:": "Put options directly under the directive, before the blank line.",
    r"^torque +\w+(?= *=)": 'A torque on an angle is written "force theta = …".',
    r"(?<=^start )\w+'*\(0\)": 'Leave out the (0), as in "start x = 1".',
    r"\bd(\^?2|²)? ?\w+ ?/ ?dt\b(\^?2|²)?": "Write rates with primes, as in x' and x''.",
    r"^stop when [^<>=!]+=(?!=)": 'Use < or >, as in "stop when y < 0".',
}
"""What is often typed, and the remedy."""


def read_statements(lines: Sequence[Line], units: BaseUnits) -> Law:
    limits.check_lines(lines)
    reader = _Reader(lines, units)
    for step in (reader.sort, reader.declare):
        step()
        reader.report()
    law = reader.read()
    reader.report()
    return law


class _Reader:
    def __init__(self, lines: Sequence[Line], units: BaseUnits) -> None:
        self.lines, self.units, self.problems = lines, units, list[str]()
        self.lets: Assigned = {}
        self.starts: Assigned = {}
        self.named: Assigned = {}
        self.points: dict[str, tuple[Line, str]] = {}
        self.labels: dict[str, str] = {}
        self.coordinates: dict[str, Line] = {}
        self.equalities: list[tuple[Line, str, str]] = []
        self.forces: list[tuple[Line, str, str]] = []
        self.stops: list[tuple[Line, str]] = []
        self.parts: list[Line] = []

    def report(self) -> None:
        if self.problems:
            raise SetupError(*[*dict.fromkeys(self.problems)][:MOST_PROBLEMS])

    def sort(self) -> None:
        """``let`` comes first, since a parameter may be called mass or force."""
        for line in sorted(self.lines, key=lambda line: not line.text.lower().startswith("let ")):
            with line.noting(self.problems):
                self._sort(line)

    def _sort(self, line: Line) -> None:
        text, word = line.text, line.text.split()[0].lower()
        rest, sides = piece(text, len(word)), split(text, EQUALS)
        for pattern, remedy in _COMMON_MISTAKES.items():
            if (
                (mistake := re.search(pattern, text))
                and word != "let"
                and not {word, "dt"} & {*self.lets}
            ):
                raise SetupError(f"{quoted(mistake[0])} cannot be read. {remedy}")
        is_name = rest.lstrip().startswith("=") or (
            word in self.lets
            and not re.fullmatch(rf"(?i)\w+( +{WORD})* +at *|force +{WORD}", sides[0])
        )
        if word in ("let", "start") and not is_name:
            assign(line, rest, self.lets if word == "let" else self.starts, word == "start")
        elif word == "stop" and not is_name:
            if not (match := re.match(r"(?i)stop +(?:when|if)\b", text)):
                raise SetupError("stop needs a condition. Write: stop when y < 0")
            self.stops.append((line, piece(text, match.end())))
        elif word == "force" and not is_name:
            if len(sides) != 2 or not re.fullmatch(rf" *{WORD}", sides[0][len(word) :]):
                raise SetupError("force needs a coordinate and a formula. Write: force x = -c x'")
            self.forces.append((line, with_primes(sides[0][len(word) :]), sides[1]))
        elif word in FORMS and not is_name:
            self._add_part(line)
        elif len(sides) == 2 and not self._keyword_hint(word, text):
            self.equalities.append((line, sides[0], sides[1]))
        elif len(sides) > 2 and not self._keyword_hint(word, text):
            raise SetupError('the line has more than one "=". Put each equation on its own line.')
        else:
            raise SetupError(
                f"{quoted(text)} is not a statement.{self._keyword_hint(word, text)} Write an"
                f" equation, or begin with one of {', '.join(_WORDS)}. A caption goes into the"
                " option caption."
            )

    def _keyword_hint(self, word: str, text: str) -> str:
        """A hint for a first word that is nearly one of ours, as in ``strat x = 1``."""
        is_word = re.match(rf"[a-zA-Z]{{3,}} +{WORD}", text) and word not in self.lets
        is_used_again = (
            sum(len(re.findall(rf"\b{re.escape(word)}\b", one.text)) for one in self.lines) > 1
        )
        return did_you_mean(word, _WORDS) if is_word and not is_used_again else ""

    def _add_part(self, line: Line) -> None:
        kind, names = part_names(line)
        self.parts.append(line)
        if kind in POINTS:
            if names[0].lower() in map(str.lower, self.points):
                raise SetupError(f"the name {quoted(names[0])} is used twice. Rename one of them.")
            self.points[names[0]] = line, kind

    def declare(self) -> None:
        started = {name.rstrip("'"): line for name, (line, _) in self.starts.items()}
        for name in started.keys() & self.lets.keys():
            self._note(
                started[name], f"{name} is a parameter, so it has no start. Keep one of the two."
            )
        equations = []
        for line, left, right in self.equalities:
            labelled = re.fullmatch(rf" *({WORD}) *\[([^\[\]'’′]{{1,24}})\]", left)
            name = with_primes(labelled[1] if labelled else left)
            self.labels[name] = labelled[2].strip() if labelled else ""
            if not re.fullmatch(WORD, name) or name in self.lets or name in started:
                equations.append((line, left, right))
            elif name in self.named:
                self._note(
                    line, f"{name} is defined already, in {self.named[name][0].place}. Keep one."
                )
            elif problem := name_problem(name):
                self._note(line, problem)
            else:
                self.named[name] = line, right
        self.equalities = equations
        primed = self._primed(started)
        is_all_started = primed.keys() <= started.keys()
        self.coordinates = started if is_all_started else {**primed, **started}
        defined = {name: line for name, (line, _) in self.named.items()}
        for name, line in (self.coordinates | defined).items():
            if name in _ENERGIES:
                self._note(
                    line, f"{name} is the name of an energy of every figure. Choose another."
                )
        limits.check_counts(self.coordinates, self.parts)

    def _primed(self, started: dict[str, Line]) -> dict[str, Line]:
        """The names that have a rate and no definition; those alone before an ``=`` first."""
        texts = [(line, left) for line, left, _ in self.equalities]
        texts += [(line, masked(line.text, brackets=False)) for line in self.lines]
        words = [
            (with_primes(word), line) for line, text in texts for word in re.findall(_NAME, text)
        ]
        plain, found = {word for word, _ in words}, dict[str, Line]()
        taken = {*self.lets, *self.named}
        rated = {word.rstrip("'") for word, _ in words if word.endswith("'")}
        for word, line in words:
            name = word.rstrip("'")
            if name == word or name in taken or name in found or name_problem(name):
                continue
            # mx'' is far more likely a product than a new coordinate, and thetta' a typo.
            others = {*taken, *started, *rated} - {name}
            is_typo = name.isalpha() and len(name) > 4 and get_close_matches(name, started, 1, 0.9)
            if name in started or name in plain or not (as_product(name, others) or is_typo):
                found[name] = line
        return found

    def _note(self, line: Line, text: str) -> None:
        self.problems.append(located(line.place, text))

    def read(self) -> Law:
        own = {*self.lets, *self.named, *self.coordinates}
        places = {
            f"{name}.{key}"
            for name, (_, kind) in self.points.items()
            for key in (*"xyz", *["angle"] * (kind == "body"))
        }
        names = frozenset({"t", "g", *own, *places})
        parameters = read_assigned(self.lets, names, self.units, self.problems)
        starts = read_assigned(self.starts, names, self.units, self.problems)
        if "g" not in own:
            measure = Measure("m/s²", "m/s²") if self.units == SI else None
            parameters["g"] = Formula(Number(9.81), USUAL_GRAVITY, measure)
        definitions, equations, forces, stops, parts = {}, [], [], [], list[Part]()
        for name, (line, text) in self.named.items():
            with line.noting(self.problems):
                self._refuse_unit(name, text, names)
                definitions[name] = Formula(parse(text, names), line, unit=self.labels[name])
        for line, left, right in self.equalities:
            with line.noting(self.problems):
                equations.append(Equation(parse(left, names), parse(right, names), line))
        for line, name, text in self.forces:
            with line.noting(self.problems):
                forces.append((name, Formula(parse(text, names), line)))
        for line, text in self.stops:
            with line.noting(self.problems):
                stops.append(Formula(parse(text, names), line))
        for line, _ in self.stops[1:2]:
            self._note(line, "there is a stop already. Join them: stop when max(y < 0, x > 5)")
        for line in self.parts:
            with line.noting(self.problems):
                parts.append(read_part(line, names, self.units))
        for part in (part for part in parts if part.kind in POINTS):
            trees = dict(zip("xyz", part.vector("at"), strict=True))
            trees |= {"angle": part.get("angle")} if part.kind == "body" else {}
            definitions |= {f"{part.names[0]}.{k}": Formula(t, part.line) for k, t in trees.items()}
        return Law(
            tuple(self.lines),
            names,
            parameters,
            starts,
            self.coordinates,
            definitions,
            equations,
            forces,
            stops[0] if stops else None,
            parts,
        )

    def _refuse_unit(self, name: str, text: str, names: frozenset[str]) -> None:
        """For ``m = 2 kg``, and for ``M = 500 g``, which as a product makes no sense."""
        try:
            measure = read_value(text, name, names, self.units)[1]
        except SetupError:
            return
        if measure and measure.text != "°":
            raise SetupError(
                f"{quoted(text.strip())} looks like a quantity, but here letters are names. Begin"
                ' the line with let, or write "*" for a product.'
            )
