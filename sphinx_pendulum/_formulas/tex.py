"""Sets a formula in TeX, in the part of it that both LaTeX and docutils know."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sphinx_pendulum._formulas.names import GREEK_LETTERS
from sphinx_pendulum._formulas.tree import (
    Call,
    Comparison,
    Name,
    Negation,
    Node,
    Number,
    Operation,
    Pi,
)

_RELATIONS = {"<=": r"\le", ">=": r"\ge", "==": "=", "!=": r"\ne"}
_OPERATORS = {"asin": "arcsin", "acos": "arccos", "atan": "arctan", "log": "ln"} | {
    name: name for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "exp", "ln", "min", "max")
}


def tex(node: Node) -> str:
    return " ".join(tex_terms(node))


def tex_terms(node: Node) -> list[str]:
    """The terms of a sum with their signs, between which a line may break."""
    if not _is_sum(node):
        return [_term(node)]
    assert isinstance(node, Operation)
    signed = zip(node.operators, node.operands[1:], strict=True)
    later = (f"{sign} {_grouped(one, _is_sum(one) or _is_signed(one))}" for sign, one in signed)
    return [tex(node.operands[0]), *later]


def name_tex(name: str, primes: int = 0) -> str:
    """``theta1`` with two primes is θ̈₁, and ``bob.x`` is x with the subscript bob."""
    owner, _, name = name.rpartition(".")
    match = re.fullmatch(r"([^\W\d_]+)_?(.*)", name)
    stem, index = (match[1], match[2]) if match else (name, "")
    stem, index = _word(stem), _word(owner or index)
    if primes:
        stem = rf"\{'d' * primes}ot{{{stem}}}" if primes < 3 else f"{{{stem}}}^{{({primes})}}"
    # Without the empty group, docutils would put the dot over the index too.
    return f"{stem}{'{}' * bool(primes)}_{{{index}}}" if index else stem


def _word(word: str) -> str:
    if word in GREEK_LETTERS:
        # TeX's own phi and epsilon are other forms than those on the axes.
        return f"\\{'var' * (word in ('phi', 'epsilon'))}{word}"
    if re.fullmatch(r"[a-zA-Z]?|[0-9]+", word):
        return word
    letters = {letter: name for name, letter in GREEK_LETTERS.items()}
    pieces = re.findall(rf"[{''.join(letters)}]|[^_{''.join(letters)}]+", word.replace("_", ","))
    return " ".join(
        _word(letters[one])
        if one in letters
        else rf"\{'mathrm' if one.isascii() else 'text'}{{{one}}}"
        for one in pieces
    )


def _is_sum(node: Node) -> bool:
    return isinstance(node, Operation) and node.operators[0] in ("+", "-")


def _is_product(node: Node) -> bool:
    return isinstance(node, Operation) and node.operators[0] in ("*", "/")


def _is_signed(node: Node) -> bool:
    if isinstance(node, Operation) and _is_product(node):
        return _is_signed(node.operands[0])
    return isinstance(node, Negation | Comparison)


def _grouped(node: Node, is_needed: bool = True) -> str:
    text = tex(node)
    if not is_needed:
        return text
    return rf"\left( {text} \right)" if r"\frac" in text else f"({text})"


def _term(node: Node, is_last: bool = True) -> str:
    """Only at the end of a product may sin θ go without brackets."""
    match node:
        case Number(value):
            digits, _, power = f"{value:.6g}".partition("e")
            return rf"{digits} \times 10^{{{int(power)}}}" if power else digits
        case Pi():
            return r"\pi"
        case Name(name, primes):
            return name_tex(name, primes)
        case Negation(operand):
            return f"-{_grouped(operand, _is_sum(operand) or _is_signed(operand))}"
        case Comparison(operators, operands):
            sides = [_grouped(one, isinstance(one, Comparison)) for one in operands]
            later = zip(operators, sides[1:], strict=True)
            return sides[0] + "".join(f" {_RELATIONS.get(op, op)} {side}" for op, side in later)
        case Call():
            return _call(node, "", is_last)
        case Operation(("*", "/"), (Number() as angle, Pi(), Number(180))):
            return rf"{{{_term(angle)}}}^{{\circ}}"
        case Operation(("^",), (Call() as base, Number() as power)) if base.function in _OPERATORS:
            return _call(base, f"^{{{_term(power)}}}", is_last)
        case Operation(("^",), (base, power)):
            is_plain = isinstance(base, Pi | Name | Number) and "^" not in tex(base)
            return f"{_grouped(base, not is_plain)}^{{{tex(power)}}}"
        case _:
            return _product(node.operators, node.operands)


def _call(call: Call, power: str, is_last: bool) -> str:
    first, name = call.operands[0], call.function
    if name == "sqrt":
        return rf"\sqrt{{{tex(first)}}}"
    if name == "abs":
        return rf"\left| {tex(first)} \right|"
    head = f"\\{_OPERATORS[name]}{power}" if name in _OPERATORS else rf"\operatorname{{{name}}}"
    if len(call.operands) > 1:
        return f"{head}({', '.join(map(tex, call.operands))})"
    return f"{head} {_grouped(first, not (is_last and isinstance(first, Name)))}"


def _product(operators: Sequence[str], operands: Sequence[Node]) -> str:
    first = operands[0]
    if isinstance(first, Negation) and not _is_signed(first.operand):
        return f"-{_product(operators, [first.operand, *operands[1:]])}"
    if "/" not in operators:
        return _factors(operands)
    # What follows the last divisor stands beside the fraction, as in 1/2 m v^2.
    end = len(operators) - operators[::-1].index("/") + 1
    signed = [*zip(["*", *operators], operands[:end], strict=False)]
    above, below = ([one for sign, one in signed if sign == wanted] for wanted in "*/")
    tiers = (tex(tier[0]) if len(tier) == 1 else _factors(tier) for tier in (above, below))
    return _factors(operands[end:], r"\frac{{{}}}{{{}}}".format(*tiers))


def _factors(operands: Sequence[Node], text: str = "") -> str:
    for place, one in enumerate(operands):
        is_last = all(map(_is_call, operands[place + 1 :]))
        is_loose = (
            _is_sum(one) or _is_signed(one) or (_is_product(one) and not is_last and _has_call(one))
        )
        factor = _grouped(one) if is_loose else _term(one, is_last)
        is_number = bool(re.match(r"\{?\d|\\frac\{\d", factor))
        gap = (
            r" \cdot "
            if is_number
            else r" \, "
            if "mathrm" in factor[:7] or re.search(r"mathrm\{\w*\}$", text)
            else " "
        )
        text += gap + factor if text else factor
    return text


def _is_call(node: Node) -> bool:
    base = node.operands[0] if isinstance(node, Operation) and node.operators == ("^",) else node
    return isinstance(base, Call) and base.function in _OPERATORS


def _has_call(node: Node) -> bool:
    return isinstance(node, Operation) and _is_call(node.operands[-1])
