"""Finds the names that the lines of a body declare, which is the second pass of reading a law."""

from __future__ import annotations

import re
from collections.abc import Collection
from difflib import get_close_matches

from sphinx_pendulum._body.annotation import check_count
from sphinx_pendulum._body.lines import Line, masked, split
from sphinx_pendulum._body.parameters import Assigned
from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._formulas.hints import as_product
from sphinx_pendulum._formulas.names import (
    NAME_WITH_PRIMES,
    WORD,
    canonical,
    name_problem,
    with_primes,
)
from sphinx_pendulum._formulas.namespace import is_latex
from sphinx_pendulum._formulas.own_functions import Signature, TypedFunction, read_signature
from sphinx_pendulum._formulas.parser import in_plain_notation
from sphinx_pendulum._systems.dynamics.language import limits
from sphinx_pendulum._systems.dynamics.language.constraints import (
    Constraint,
    Friction,
    words_in_constraints,
)
from sphinx_pendulum._systems.dynamics.language.sorted_lines import (
    SEVERAL_EQUALS,
    Equality,
    SortedLines,
)
from sphinx_pendulum._systems.dynamics.language.statements import STATEMENTS

_NAME_WITH_UNIT = rf" *({WORD}) *\[([^\[\]'’′]{{1,24}})\]"
"""Matches the left side of ``p [kg m/s] = m v``."""
_ENERGY_NAMES = ("total", "work", "dissipated")
_NAMES_OF_LAWS = ("lagrangian", "potential", "energy")


class Declarations:
    """The definitions, functions, equations, coordinates and multipliers of a body, as text."""

    def __init__(self, body: SortedLines) -> None:
        self.body = body
        self.definitions: Assigned = {}
        self.unit_of_definition: dict[str, str] = {}
        self.functions: dict[str, TypedFunction] = {}
        self.line_of_function: dict[str, Line] = {}
        self.equations: list[Equality] = []
        self.coordinates: dict[str, Line] = {}
        self.multipliers: dict[str, Line] = {}
        self.hamiltonian = ""
        self.momenta: dict[str, str] = {}
        self._declare_names()
        self._refuse_taken_names()
        limits.check_counts(self.coordinates, body.part_lines)
        check_count(body.annotation)

    def _declare_names(self) -> None:
        """Fills in the definitions, functions and equations, and then finds the coordinates."""
        started = {name.rstrip("'"): line for name, (line, _) in self.body.starts.items()}
        for name, line in started.items():
            if name in self.body.lets:
                self.body.add_problem(
                    line, f"{name} is a parameter, so it has no start. Keep one of the two."
                )
        for equality in self.body.equalities:
            with equality.line.collect_errors(self.body.problems):
                self._define_or_add_equation(equality, started)
        self._declare_multipliers(started)
        primed = self._names_with_rates(started)
        # If start names all coordinates, or leaves some to constraints, it gives their order.
        is_in_order = primed.keys() <= started.keys() or self.multipliers
        order = [*started, *primed] if is_in_order else [*primed, *started]
        self.coordinates = {name: started.get(name) or primed[name] for name in order}
        self.coordinates |= self._constrained_places()
        self._declare_hamiltonian()

    def _refuse_taken_names(self) -> None:
        """Notes each variable that is named like an energy, and each function like a variable."""
        defined = {name: line for name, (line, _) in self.definitions.items()}
        for name, line in (self.coordinates | defined | self.multipliers).items():
            if name in _ENERGY_NAMES:
                self.body.add_problem(
                    line, f"{name} is the name of an energy of every figure. Choose another."
                )
        for name, line in self.line_of_function.items():
            if name in self.coordinates or name in defined:
                self.body.add_problem(
                    line, f"{name} is a variable too. Give the function another name."
                )
                del self.functions[name]

    def _declare_hamiltonian(self) -> None:
        """Takes a formula called ``hamiltonian`` or ``H`` as the law, if there is no other."""
        texts = {name: function.formula for name, function in self.functions.items()}
        texts |= {name: text for name, (_, text) in self.definitions.items()}
        name = next((name for name in texts if name.lower() == "hamiltonian"), "H")
        has_lagrangian = any(other.lower() == "lagrangian" for other in self.definitions)
        if name not in texts or self.equations or has_lagrangian:
            return
        # Most laws have no Hamiltonian, and start sooner without these imports.
        from sphinx_pendulum._systems.dynamics.language.hamiltonian_line import (
            BodyWords,
            is_the_law,
        )
        from sphinx_pendulum._systems.dynamics.language.momenta import momenta_by_coordinate

        arguments = {key: each.signature.arguments for key, each in self.functions.items()}
        taken = {"g", *self.body.lets, *texts, *self.multipliers} - self.coordinates.keys()
        body = BodyWords(texts, arguments, {*taken, *self.coordinates})
        words = body.of(texts[name])
        if name in self.functions and self._is_called(name):
            return
        poses = self.body.values_of_masses("at", "angle")
        moved = {word for pose in poses for word in body.of(pose)} | body.velocities_in("L")
        if not is_the_law(name, words, self.coordinates, taken, moved):
            return
        if name in self.functions:
            # In H(q, p), the brackets only say what it depends on.
            self.definitions[name] = self.line_of_function.pop(name), texts[name]
            del self.functions[name]
            self.unit_of_definition[name] = ""
        line = self.definitions[name][0]
        unprimed = [word.rstrip("'") for word in words]
        with line.collect_errors(self.body.problems):
            self.momenta = momenta_by_coordinate(list(self.coordinates), unprimed, taken)
            self.hamiltonian = name
            state = [*self.momenta, *self.momenta.values()]
            self.coordinates = {each: self.coordinates.get(each, line) for each in state}
        if not self.hamiltonian:
            self.body.doubtful_names.update(unprimed)

    def _is_called(self, function: str) -> bool:
        """Returns whether another line than its own calls one of the author's functions."""
        others = [line for line in self.body.lines if line is not self.line_of_function[function]]
        return any(re.search(rf"\b{function} *(\(|\\left)", line.text) for line in others)

    def _declare_multipliers(self, started: Collection[str]) -> None:
        """Takes the name of each constraint and friction, unless it has a meaning already."""
        for word, statement in STATEMENTS.items():
            if statement.needs_colon:
                limits.check_statements(self.body.statement_lines[word], word)
        taken = {"g", *self.body.lets, *started, *self.definitions, *self.functions}
        for kind in (Constraint, Friction):
            for line in self.body.statement_lines[kind.word]:
                name = kind.pieces(line).name
                if name in taken or name in self.multipliers:
                    self.body.add_problem(
                        line, f"the name {quoted(name)} is taken. Give this force another."
                    )
                else:
                    self.multipliers[name] = line

    def _constrained_places(self) -> dict[str, Line]:
        """Returns the undeclared names in constraints that are a part's x, y, z or angle.

        They are coordinates whose starts are left to the constraints.
        """
        words = words_in_constraints(self.body.statement_lines[Constraint.word])
        if not words:
            return {}
        declared = {"g", *self.body.lets, *self.definitions, *self.coordinates, *self.multipliers}
        declared |= {*self.functions, *self.body.doubtful_names}
        names = {}
        for value in self.body.values_of_masses("at", "angle", "spin"):
            for component in split(re.sub(r"^\((.*)\)$", r"\1", value.strip()), ","):
                name = canonical(component.strip(" -"))
                if name in words and name not in declared and not name_problem(name):
                    names[name] = words[name]
        return names

    def _define_or_add_equation(self, equality: Equality, started: Collection[str]) -> None:
        """Takes a line with a new name on its left as a definition, and others as equations."""
        line = equality.line
        declared = {*self.body.lets, *started}
        with_unit = re.fullmatch(_NAME_WITH_UNIT, equality.left)
        left = with_unit[1] if with_unit else in_plain_notation(equality.left, declared)
        signature = read_signature(equality.left, declared)
        name = signature.name if signature else with_primes(left)
        if not re.fullmatch(WORD, name) or name in declared:
            if equality.skipped:
                raise SetupError(SEVERAL_EQUALS)
            self.equations.append(equality)
            return
        earlier = self.definitions[name][0] if name in self.definitions else None
        if earlier := earlier or self.line_of_function.get(name):
            raise SetupError(f"{name} is defined already, in {earlier.place}. Keep one.")
        if problem := name_problem(name):
            raise SetupError(problem)
        if signature and self._is_function(signature, line):
            self.body.doubtful_names.add(name)
            signature.check()
            self.body.doubtful_names.remove(name)
            self.functions[name] = TypedFunction(signature, equality.right, is_latex(line.text))
            self.line_of_function[name] = line
        else:
            self.definitions[name] = line, equality.right
            self.unit_of_definition[name] = with_unit[2].strip() if with_unit else ""

    def _is_function(self, signature: Signature, line: Line) -> bool:
        """Returns whether a left side with brackets defines a function, rather than a variable.

        In ``L(x, x')``, ``potential(x)`` and an ``x(t)`` that no other line calls, the brackets
        only say what the variable depends on.
        """
        has_rates = any(argument.endswith("'") for argument in signature.arguments)
        if has_rates or signature.name.lower() in _NAMES_OF_LAWS:
            return False
        if signature.arguments != ("t",):
            return True
        known = {"t", "g", *self.body.lets, signature.name}
        texts = [other.text for other in self.body.lines if other is not line]
        for equality in self.body.equalities:
            texts.append(in_plain_notation(equality.right, known))
            if equality.line is not line:
                texts.append(in_plain_notation(equality.left, known))
        called = re.findall(rf"({WORD}) *\(", "; ".join(texts))
        return signature.name in map(canonical, called)

    def _plain_text(self, line: Line, known: Collection[str]) -> str:
        """Returns a line with its rates written as primes, and without a function's arguments."""
        text = masked(line.text, brackets=False)
        if is_latex(text):
            equalities = [equality for equality in self.body.equalities if equality.line is line]
            sides = [side for equality in equalities for side in (equality.left, equality.right)]
            translated = " = ".join(in_plain_notation(side, known) for side in sides)
            text = re.sub(r"\\[a-zA-Z]+", " ", translated or text)
        for name, function in self.functions.items():
            if self.line_of_function[name] is line:
                for argument in function.signature.arguments:
                    text = re.sub(rf"\b{argument}\b", " ", text)
        return text

    def _names_with_rates(self, started: Collection[str]) -> dict[str, Line]:
        """Returns the names that occur with a prime and have no definition, with their lines.

        Those on the left of an equation come first.
        """
        known_so_far = {"t", "g", *self.body.lets, *self.definitions, *started, *self.functions}
        texts = [
            (equation.line, in_plain_notation(equation.left, known_so_far))
            for equation in self.equations
        ]
        texts += [(line, self._plain_text(line, known_so_far)) for line in self.body.lines]
        words = [
            (with_primes(word), line)
            for line, text in texts
            for word in re.findall(NAME_WITH_PRIMES, text)
        ]
        # Of all annotation, only an arrow can make a coordinate of a name that the law uses.
        in_law = {word.rstrip("'") for word, line in words if line not in self.body.annotation}
        words = [
            (word, line)
            for word, line in words
            if line not in self.body.annotation
            or (line.text.lower().startswith("arrow") and word.rstrip("'") in in_law)
        ]
        spellings = {word for word, _ in words}
        primed = [(word.rstrip("'"), line) for word, line in words if word.endswith("'")]
        declared = {*self.body.lets, *self.definitions, *self.multipliers}
        known = {*declared, *started, *(name for name, _ in primed)}
        lines: dict[str, Line] = {}
        for name, line in primed:
            if name in declared or name in lines or name_problem(name):
                continue
            is_confirmed = name in started or name in spellings
            if is_confirmed or not _is_likely_a_slip(name, known - {name}, started):
                lines[name] = line
        return lines


def _is_likely_a_slip(name: str, others: Collection[str], started: Collection[str]) -> bool:
    """Returns whether a primed name is rather a product, as ``mx''``, or a typo, as ``thetta'``."""
    is_long_word = name.isalpha() and len(name) > 4
    is_typo = is_long_word and get_close_matches(name, started, n=1, cutoff=0.9)
    return bool(as_product(name, others) or is_typo)
