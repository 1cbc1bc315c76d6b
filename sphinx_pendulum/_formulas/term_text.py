"""Writes a formula's tree on one line, so that a message or a sentence can quote it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from sphinx_pendulum._errors import quoted
from sphinx_pendulum._formulas.tree import (
    Call,
    Comparison,
    Name,
    Negation,
    Node,
    Number,
    Operation,
    Pi,
    spelled,
    terms,
)

_COMPARISON, _SUM, _PRODUCT, _POWER, _ATOM = range(5)
"""How tightly each kind of node binds its operands."""


def quoted_term(tree: Node) -> str:
    """Returns a term in quotes and without its sign. A whole sum keeps its signs."""
    first, *others = terms(tree)
    return quoted(term_text(tree) if others else term_text(first).lstrip("-"))


def term_text(tree: Node) -> str:
    """Returns the formula as an author could type it, even if it was typed in LaTeX."""
    return Notation().text(tree)


@dataclass(frozen=True)
class Notation:
    """How numbers, names and signs are written. The defaults are those that the parser reads."""

    number: Callable[[float], str] = "{:.12g}".format
    name: Callable[[Name], str] = spelled
    pi: str = "pi"
    minus: str = "-"
    times: str = "*"
    space: str = " "
    """What stands between two factors that need no sign."""

    def text(self, tree: Node) -> str:
        """Returns a formula with only the brackets that it needs."""
        match tree:
            case Number(value):
                return self.number(value)
            case Pi():
                return self.pi
            case Name():
                return self.name(tree)
            case Negation(operand):
                return self.minus + self._bracketed(operand, _PRODUCT)
            case Call(function, operands):
                return f"{function}({', '.join(map(self.text, operands))})"
            case Operation(("^",), (base, exponent)):
                return f"{self._bracketed(base, _ATOM)}^{self._bracketed(exponent, _ATOM)}"
            case Operation(("*", "/"), (Number(degrees), Pi(), Number(180))):
                return f"{self.number(degrees)}°"
            case Operation(("*" | "/", *_)):
                return self._product(tree)
        pieces = [self._bracketed(tree.operands[0], _SUM)]
        for operator, operand in zip(tree.operators, tree.operands[1:], strict=True):
            sign = self.minus if operator == "-" else operator
            pieces += [sign, self._bracketed(operand, _binding(tree) + 1)]
        return " ".join(pieces)

    def _product(self, product: Operation) -> str:
        """Returns a product or a quotient, with the signs of its first factor in front."""
        first, *others = product.operands
        signs = ""
        while isinstance(first, Negation):
            signs += self.minus
            first = first.operand
        follows_division = _is_fraction(first)
        text = self.text(first) if follows_division else self._bracketed(first, _POWER)
        for operator, operand in zip(product.operators, others, strict=True):
            factor = self._bracketed(operand, _POWER)
            if operator == "/":
                text += f"/{factor}"
            elif factor[0].isdecimal() or (follows_division and text != "1/2"):
                # Before a digit or after a division, a space alone could be read in two ways.
                text += f" {self.times} {factor}"
            else:
                text += self.space + factor
            follows_division = operator == "/"
        return signs + text

    def _bracketed(self, tree: Node, least: int) -> str:
        """Returns the text, in brackets if the formula binds less tightly than ``least``."""
        return self.text(tree) if _binding(tree) >= least else f"({self.text(tree)})"


def _is_fraction(tree: Node) -> bool:
    match tree:
        case Operation(("/",), (Number(), Number())):
            return True
    return False


def _binding(tree: Node) -> int:
    match tree:
        case Comparison():
            return _COMPARISON
        case Negation() | Operation(("+" | "-", *_)):
            return _SUM
        case Operation(operators):
            return _POWER if operators == ("^",) else _PRODUCT
    return _ATOM
