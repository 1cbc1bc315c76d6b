"""Sets a formula in TeX, in the part of it that both LaTeX and docutils know."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sphinx_pendulum._formulas.names import GREEK_NAMES
from sphinx_pendulum._formulas.tree import (
    Call,
    Comparison,
    Name,
    Negation,
    Node,
    Number,
    Operation,
    Pi,
    Series,
    is_sum,
)
from sphinx_pendulum._tex.commands import GREEK_LETTERS

_USUAL_DIGITS = 6
"""The significant digits of a number that was computed."""
_MOST_DIGITS = 12
"""A number that this many digits give exactly is taken to have been typed."""
_RELATIONS = {"<=": r"\le", ">=": r"\ge", "==": "=", "!=": r"\ne"}
_FUNCTION_COMMANDS = {"asin": "arcsin", "acos": "arccos", "atan": "arctan", "log": "ln"} | {
    name: name for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "exp", "ln", "min", "max")
}
"""TeX's own command for each function that has one, without the backslash."""
_GREEK = "".join(GREEK_NAMES)


def tex(node: Node) -> str:
    """Returns the TeX of a formula that stands alone, or between brackets."""
    return " ".join(tex_terms(node)) if is_sum(node) else _term(node)


def tex_terms(node: Node) -> list[str]:
    """Returns one side of an equation as its signed terms, between which a line may break."""
    if isinstance(node, Series) and node.general_term:
        first, last = map(tex, node.limits)
        summand = _bracketed_if(_needs_brackets(node.general_term), node.general_term)
        return [rf"\sum_{{{name_tex(node.index)} = {first}}}^{{{last}}} {summand}"]
    if not (isinstance(node, Operation) and is_sum(node)):
        return [_bracketed_if(_is_condition(node), node)]
    terms = tex_terms(node.operands[0])
    for sign, term in zip(node.operators, node.operands[1:], strict=True):
        terms.append(f"{sign} {_bracketed_if(_needs_brackets(term), term)}")
    return terms


def name_tex(name: str, primes: int = 0) -> str:
    """Returns the TeX of a name: ``theta1`` with two primes is θ̈₁, and ``bob.x`` is x_bob."""
    owner, _, own_name = name.rpartition(".")
    match = re.fullmatch(r"([^\W\d_]+)_?(.*)", own_name)
    stem = _word(match[1] if match else own_name)
    own_index = match[2] if match else ""
    index = _word(owner or own_index)
    if primes > 2:
        stem = f"{{{stem}}}^{{({primes})}}"
    elif primes:
        accent = r"\dot" if primes == 1 else r"\ddot"
        stem = f"{accent}{{{stem}}}"
    if not index:
        return stem
    if primes:
        # Without the empty group, docutils would put the dot over the index too.
        stem += "{}"
    return f"{stem}_{{{index}}}"


def _word(word: str) -> str:
    """Returns the TeX of a stem or an index. One letter is italic, and a longer word upright."""
    if word == "ħ":
        return r"\hbar"
    if word in ("phi", "epsilon"):
        # TeX's own phi and epsilon are other forms than those on the axes.
        return rf"\var{word}"
    if word in GREEK_LETTERS:
        return f"\\{word}"
    if re.fullmatch(r"[a-zA-Z]?|[0-9]+", word):
        return word
    pieces = []
    for piece in re.findall(rf"[{_GREEK}]|[^{_GREEK}]+", word.replace("_", ",")):
        if piece in GREEK_NAMES:
            pieces.append(_word(GREEK_NAMES[piece]))
        elif piece.isascii():
            pieces.append(rf"\mathrm{{{piece}}}")
        else:
            pieces.append(rf"\text{{{piece}}}")
    return " ".join(pieces)


def _is_condition(node: Node) -> bool:
    return isinstance(node, Comparison) or _joined_conditions(node) is not None


def _joined_conditions(node: Node) -> tuple[Node, str, Node] | None:
    """Returns the two sides and the sign of an ``if`` that says "and" or "or"."""
    match node:
        case Call("if", (first, second, Number(0))) if _is_condition(second):
            return first, r"\wedge", second
        case Call("if", (first, Number(1), second)) if _is_condition(second):
            return first, r"\vee", second
    return None


def _is_signed(node: Node) -> bool:
    """Returns whether the node is a negation, or a product that begins with one."""
    if isinstance(node, Operation) and node.operators[0] in ("*", "/"):
        return _is_signed(node.operands[0])
    return isinstance(node, Negation)


def _begins_with_function(node: Node) -> bool:
    """Returns whether the node is set with the name of a function in front, as sin² x is."""
    match node:
        case Call(function) | Operation(("^",), (Call(function), Number())):
            return function in _FUNCTION_COMMANDS
    return False


def _needs_brackets(node: Node) -> bool:
    """Returns whether the node would fall apart after a sign, or as a factor."""
    return is_sum(node) or _is_signed(node) or _is_condition(node)


def _bracketed(node: Node) -> str:
    """Returns the node in brackets, which grow if it holds a fraction."""
    text = tex(node)
    return rf"\left( {text} \right)" if r"\frac" in text else f"({text})"


def _bracketed_if(is_needed: bool, node: Node) -> str:
    return _bracketed(node) if is_needed else tex(node)


def _term(node: Node, is_last: bool = True) -> str:
    """Returns the TeX of anything but a sum.

    ``is_last`` says that the node ends its product. Only there may sin θ go without brackets.
    """
    match node:
        case Number(value):
            return _number(value)
        case Pi():
            return r"\pi"
        case Name(name, primes):
            return name_tex(name, primes)
        case Negation(operand):
            return f"-{_bracketed_if(_needs_brackets(operand), operand)}"
        case Comparison():
            return _comparison(node)
        case Call():
            return _call(node, "", is_last)
        case Operation(("*", "/"), (Number() as angle, Pi(), Number(180))):
            degrees = _bracketed_if("^" in tex(angle), angle)
            return rf"{{{degrees}}}^{{\circ}}"
        case Operation(("^",), (Call() as base, Number() as power)) if _begins_with_function(node):
            return _call(base, f"^{{{_term(power)}}}", is_last)
        case Operation(("^",), (base, power)):
            is_plain = isinstance(base, Pi | Name | Number) and "^" not in tex(base)
            has_bars = isinstance(base, Call) and base.function == "abs"
            return f"{_bracketed_if(not (is_plain or has_bars), base)}^{{{_exponent(power)}}}"
        case _:
            return _product(node.operators, node.operands, is_last)


def _exponent(power: Node) -> str:
    """Returns the TeX of an exponent. A fraction of two numbers is set on one line, as 3/2."""
    match power:
        case Operation(("/",), (Number(above), Number(below))):
            return f"{_number(above)}/{_number(below)}"
    return tex(power)


def _number(value: float) -> str:
    """Returns all the digits of a number that was typed, and six of one that was computed."""
    forms = (f"{value:.{count}g}" for count in range(_USUAL_DIGITS, _MOST_DIGITS + 1))
    rounded = f"{value:.{_USUAL_DIGITS}g}"
    text = next((form for form in forms if float(form) == value), rounded)
    digits, _, power = text.partition("e")
    return rf"{digits} \times 10^{{{int(power)}}}" if power else digits


def _comparison(chain: Comparison) -> str:
    """Returns the TeX of a chain such as ``a < b <= c``."""
    text, *sides = (_bracketed_if(_is_condition(side), side) for side in chain.operands)
    for operator, side in zip(chain.operators, sides, strict=True):
        text += f" {_RELATIONS.get(operator, operator)} {side}"
    return text


def _call(call: Call, power: str, is_last: bool) -> str:
    """Returns the TeX of a call. ``power`` is set after the function's name, as in sin² x."""
    if joined := _joined_conditions(call):
        first, sign, second = joined
        return f"{_bracketed(first)} {sign} {_bracketed(second)}"
    name = call.function
    argument = call.operands[0]
    if name == "sqrt":
        return rf"\sqrt{{{tex(argument)}}}"
    if name == "abs":
        return rf"\left| {tex(argument)} \right|"
    if name in _FUNCTION_COMMANDS:
        head = f"\\{_FUNCTION_COMMANDS[name]}{power}"
    else:
        head = rf"\operatorname{{{name}}}"
    if len(call.operands) > 1:
        return f"{head}({', '.join(map(tex, call.operands))})"
    if is_last and isinstance(argument, Name):
        return f"{head} {tex(argument)}"
    return f"{head} {_bracketed(argument)}"


def _product(operators: Sequence[str], operands: Sequence[Node], is_last: bool) -> str:
    """Returns the TeX of a product, with all its divisors under one fraction bar."""
    first = operands[0]
    if isinstance(first, Negation) and not _is_signed(first.operand):
        return f"-{_product(operators, [first.operand, *operands[1:]], is_last)}"
    if "/" not in operators:
        return _factors(operands, is_last)
    divisors = [index for index, operator in enumerate(operators, 1) if operator == "/"]
    # What follows the last divisor stands beside the fraction, as in 1/2 m v^2.
    end = divisors[-1] + 1
    above = [operands[index] for index in range(end) if index not in divisors]
    below = [operands[index] for index in divisors]
    fraction = rf"\frac{{{_half_of_fraction(above)}}}{{{_half_of_fraction(below)}}}"
    return _factors(operands[end:], is_last, fraction)


def _half_of_fraction(factors: Sequence[Node]) -> str:
    """Returns a numerator or a denominator. A lone factor there needs no brackets."""
    return tex(factors[0]) if len(factors) == 1 else _factors(factors, True)


def _factors(operands: Sequence[Node], ends_term: bool, text: str = "") -> str:
    """Returns ``text`` with the factors set side by side after it."""
    for index, operand in enumerate(operands):
        # sin x cos y needs no brackets, since the next function's name ends the argument.
        is_last = ends_term and all(map(_begins_with_function, operands[index + 1 :]))
        factor = _bracketed(operand) if _needs_brackets(operand) else _term(operand, is_last)
        if text:
            text += _gap(text, factor)
        text += factor
    return text


def _gap(left: str, right: str) -> str:
    """Returns what keeps two factors apart: a dot before a number, and room beside a word."""
    if re.match(r"\{?\d|\\frac\{\d", right):
        return r" \cdot "
    if right.startswith(r"\mathrm") or re.search(r"mathrm\{\w*\}$", left):
        return r" \, "
    return " "
