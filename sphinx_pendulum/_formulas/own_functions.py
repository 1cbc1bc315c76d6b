"""Reads the functions that an author defines, as in ``f(u) = u^2``."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter

from sphinx_pendulum._errors import SetupError, first_few, quoted
from sphinx_pendulum._formulas.expansion import OWN
from sphinx_pendulum._formulas.functions import RESERVED_FUNCTIONS
from sphinx_pendulum._formulas.names import PRIMES, WORD, name_problem, with_primes
from sphinx_pendulum._formulas.namespace import Namespace, OwnFunction, is_latex
from sphinx_pendulum._formulas.parser import in_plain_notation, parse_unexpanded
from sphinx_pendulum._formulas.tree import Call, Number, walk

_MOST_ARGUMENTS = 8
_MOST_NAMES_OF_A_CIRCLE = 9
_ARGUMENT = rf" *{WORD}[{''.join(PRIMES)}]* *"
_SIGNATURE = re.compile(rf" *({WORD})\(({_ARGUMENT}(?:,{_ARGUMENT})*)\) *")


@dataclass(frozen=True)
class Signature:
    """The left side of a function's definition."""

    name: str
    arguments: tuple[str, ...]
    """The names in the brackets, with any primes."""

    def check(self) -> None:
        """Raises ``SetupError`` unless the name and the arguments may be declared."""
        for name in (self.name, *(name for name in self.arguments if name != "t")):
            if problem := name_problem(name):
                raise SetupError(problem)
        if len(self.arguments) > _MOST_ARGUMENTS:
            raise SetupError(
                f"{self.name} has {len(self.arguments)} arguments, and the limit is"
                f" {_MOST_ARGUMENTS}. Use fewer."
            )
        names = [self.name, *self.arguments]
        for name in self.arguments:
            if names.count(name) > 1:
                raise SetupError(f"{quoted(name)} stands twice before the =. Rename one.")


@dataclass(frozen=True)
class TypedFunction:
    """A function's definition whose formula is still text."""

    signature: Signature
    formula: str
    is_latex: bool = False
    """Whether the left side or the surroundings of the formula show that it is LaTeX."""


def read_signature(left: str, known: Collection[str] = ()) -> Signature | None:
    """Returns the signature, if the left side of an equation has the form ``f(u, v)``.

    The ``known`` names decide how LaTeX is spelled. ``sin(x)`` is no signature, and neither is
    the product ``g (x)``.
    """
    plain = in_plain_notation(left, known)
    match = _SIGNATURE.fullmatch(plain.replace(" (", "(") if is_latex(left) else plain)
    if not match:
        return None
    name = with_primes(match[1])
    if name in (*RESERVED_FUNCTIONS, "t", "pi") or name.endswith("'"):
        return None
    return Signature(name, tuple(map(with_primes, match[2].split(","))))


def with_functions(
    namespace: Namespace, typed: Mapping[str, TypedFunction]
) -> tuple[Namespace, dict[str, SetupError]]:
    """Returns the namespace with those functions, and the error of each that is faulty.

    A faulty function is 0, so that the formulas that call it can still be checked.
    """
    zeros = {
        name: OwnFunction(function.signature.arguments, Number(0.0))
        for name, function in typed.items()
    }
    declared = replace(namespace, functions={**namespace.functions, **zeros})
    functions = dict(zeros)
    errors = {}
    for name, function in typed.items():
        arguments = function.signature.arguments
        # Within the formula, an argument hides anything else of its name.
        visible = {key: value for key, value in declared.functions.items() if key not in arguments}
        inner = replace(
            declared.with_names(arguments), functions=visible, is_latex=function.is_latex
        )
        try:
            functions[name] = OwnFunction(arguments, parse_unexpanded(function.formula, inner))
        except SetupError as error:
            errors[name] = error
    while circle := _circle_in(functions):
        name = circle[0]
        functions[name] = zeros[name]
        errors[name] = SetupError(
            f"the function {name} calls itself ({first_few(circle, _MOST_NAMES_OF_A_CIRCLE)}), so"
            " it would never end. Write it without that, as with sum(term, n, 1, 20)."
        )
    return replace(namespace, functions={**namespace.functions, **functions}), errors


def _circle_in(functions: Mapping[str, OwnFunction]) -> list[str]:
    """Returns functions of which each calls the next and the last is the first, if any do."""
    called = {
        name: [
            node.function.removeprefix(OWN)
            for node in walk(function.body)
            if isinstance(node, Call) and node.function.startswith(OWN)
        ]
        for name, function in functions.items()
    }
    try:
        TopologicalSorter(called).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []
