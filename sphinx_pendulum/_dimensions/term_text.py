"""Writes a formula's tree as an author could type it, so that a message can quote a term."""

from __future__ import annotations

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
    """Returns the formula in plain letters, whether it was typed in those or in LaTeX."""
    match tree:
        case Number(value):
            return f"{value:.12g}"
        case Pi():
            return "pi"
        case Name():
            return spelled(tree)
        case Negation(operand):
            return f"-{_bracketed(operand, _PRODUCT)}"
        case Call(function, operands):
            return f"{function}({', '.join(map(term_text, operands))})"
        case Operation(("^",), (base, exponent)):
            return f"{_bracketed(base, _ATOM)}^{_bracketed(exponent, _ATOM)}"
        case Operation(("*" | "/", *_)):
            return _product_text(tree)
    pieces = [_bracketed(tree.operands[0], _SUM)]
    for operator, operand in zip(tree.operators, tree.operands[1:], strict=True):
        pieces += [operator, _bracketed(operand, _binding(tree) + 1)]
    return " ".join(pieces)


def _product_text(product: Operation) -> str:
    first, *others = product.operands
    text = ""
    while isinstance(first, Negation):
        text += "-"
        first = first.operand
    text += term_text(first) if _is_fraction(first) else _bracketed(first, _POWER)
    follows_division = _is_fraction(first)
    for operator, operand in zip(product.operators, others, strict=True):
        factor = _bracketed(operand, _POWER)
        if operator == "/":
            text += f"/{factor}"
        else:
            # After a division or before a digit, a space alone could be read in two ways.
            needs_star = factor[0].isdecimal() or (follows_division and text.lstrip("-") != "1/2")
            text += f" * {factor}" if needs_star else f" {factor}"
        follows_division = operator == "/"
    return text


def _is_fraction(tree: Node) -> bool:
    match tree:
        case Operation(("/",), (Number(), Number())):
            return True
    return False


def _bracketed(tree: Node, least: int) -> str:
    """Returns the text, in brackets if the formula binds less tightly than ``least``."""
    return term_text(tree) if _binding(tree) >= least else f"({term_text(tree)})"


def _binding(tree: Node) -> int:
    match tree:
        case Comparison():
            return _COMPARISON
        case Negation() | Operation(("+" | "-", *_)):
            return _SUM
        case Operation(operators):
            return _POWER if operators == ("^",) else _PRODUCT
    return _ATOM
