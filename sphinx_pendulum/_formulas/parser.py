"""Reads the text of a formula into a tree.

    comparison = sum {("<" | "<=" | ">" | ">=" | "==" | "!=") sum}
    sum        = product {("+" | "-") product}
    product    = factor {["*" | "/"] factor}
    factor     = ("+" | "-") factor | atom [exponent]
    exponent   = "^" factor | superscript
    atom       = number ["°"] | fraction | name | "pi" | "(" comparison ")" | "√" atom
               | function [exponent] "(" comparison {"," comparison} ")"

``ambiguity.py`` then refuses what fits this grammar but may have been meant otherwise.
"""

from __future__ import annotations

from collections.abc import Callable, Collection

from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._formulas.ambiguity import refuse_ambiguity, refuse_decimal_comma
from sphinx_pendulum._formulas.functions import FUNCTIONS, usage
from sphinx_pendulum._formulas.names import canonical
from sphinx_pendulum._formulas.tokens import Token, mistake, tokenize, two_readings, typed
from sphinx_pendulum._formulas.tree import Call, Comparison, Negation, Node, Number, Operation, Pi

LONGEST_FORMULA = 1000
DEEPEST_NESTING = 20
"""Of brackets, calls, exponents, roots and signs within each other."""

_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_CLOSERS = {"(": ")", "[": "]"}
_ATOM_STARTS = ("number", "fraction", "name", "pi", "e", "function", "√", *_CLOSERS)
_EXPONENT_STARTS = ("^", "superscript")


def parse(text: str, names: Collection[str]) -> Node:
    """Raises ``SetupError`` with the first mistake. Many ``names`` should be a set or a dict."""
    if len(text) > LONGEST_FORMULA:
        raise SetupError(
            f"the formula has {len(text)} characters, and the limit is {LONGEST_FORMULA}."
            " Give parts of it names."
        )
    tokens = tokenize(text, names)
    if len(tokens) == 1:
        raise SetupError('the formula is empty. Write one, such as "2 t".')
    parser = _Parser(tokens)
    node = parser.comparison()
    if parser.next.kind != "end":
        raise parser.unexpected()
    refuse_ambiguity(tokens, parser.factors, names)
    return node


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.at = 0
        self.depth = 0
        self.factors: dict[int, int] = {}
        """From the first token of each factor to the token after it."""

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    def take(self) -> Token:
        self.at += 1
        return self.tokens[self.at - 1]

    def nested(self, read: Callable[[], Node]) -> Node:
        if self.depth == DEEPEST_NESTING:
            raise mistake(
                [self.tokens[self.at - 1]],
                f"is nested more than {DEEPEST_NESTING} deep. Give an inner part a name.",
            )
        self.depth += 1
        node = read()
        self.depth -= 1
        return node

    def comparison(self) -> Node:
        operators, operands = [], [self.sum()]
        while self.next.kind in _COMPARISONS:
            operators.append(self.take().kind)
            operands.append(self.sum())
        return Comparison(tuple(operators), tuple(operands)) if operators else operands[0]

    def sum(self) -> Node:
        operators, operands = [], [self.product()]
        while self.next.kind in ("+", "-"):
            operators.append(self.take().kind)
            operands.append(self.product())
        return Operation(tuple(operators), tuple(operands)) if operators else operands[0]

    def product(self) -> Node:
        operators, operands = [], [self.factor()]
        while self.next.kind in ("*", "/", *_ATOM_STARTS):
            operators.append("*" if self.next.kind in _ATOM_STARTS else self.take().kind)
            operands.append(self.factor())
        return Operation(tuple(operators), tuple(operands)) if operators else operands[0]

    def factor(self) -> Node:
        first = self.at
        if self.next.kind in ("+", "-"):
            sign, node = self.take(), self.nested(self.factor)
            if sign.kind == "-":
                node = Negation(node)
        elif self.next.kind == "e" and self.tokens[first + 1].kind in _EXPONENT_STARTS:
            self.take()
            node = Call("exp", (self.exponent(),))
        else:
            node = self.atom()
            if self.next.kind in _EXPONENT_STARTS:
                node = Operation(("^",), (node, self.exponent()))
        self.factors[first] = self.at
        return node

    def exponent(self) -> Node:
        return self.take().node or self.nested(self.factor)

    def atom(self) -> Node:
        if self.next.kind not in _ATOM_STARTS:
            raise self.missing_value()
        token = self.take()
        if token.node:
            if token.kind in ("number", "fraction") and self.next.kind == "°":
                self.take()
                return Operation(("*", "/"), (token.node, Pi(), Number(180.0)))
            return token.node
        if token.kind == "e":
            raise mistake(
                [token],
                'is Euler\'s number only before "^". Write "exp(1)" for that number, or declare'
                ' "e" for a quantity of your own. A power of ten has no spaces: "2e-3".',
            )
        if token.kind == "function":
            return self.call(token)
        if token.kind == "√":
            return Call("sqrt", (self.nested(self.atom),))
        node = self.nested(self.comparison)
        self.close(token)
        return node

    def call(self, token: Token) -> Node:
        first, name = self.at - 1, canonical(token.text)
        power = self.power_of_function(name) if self.next.kind in _EXPONENT_STARTS else None
        if self.next.kind not in _CLOSERS:
            head = self.tokens[first : self.at]
            raise mistake(head, f"needs brackets, as in {quoted(self.example(name, head))}.")
        opener, commas = self.take(), []
        operands = [self.nested(self.comparison)]
        while self.next.kind == ",":
            commas.append(self.at)
            self.take()
            operands.append(self.nested(self.comparison))
        self.close(opener)
        function = FUNCTIONS[name]
        count, more = len(function.arguments), function.takes_more
        # In if(x>0,1,0) the count of arguments shows that no comma is a decimal one.
        unspaced = all(self.tokens[at].end == self.tokens[at + 1].start for at in commas)
        if more or len(operands) != count or not unspaced:
            for at in commas:
                refuse_decimal_comma(self.tokens, at, may_separate=count > 1)
        if len(operands) < count or (len(operands) > count and not more):
            base = ', or "ln(x)/ln(10)" for base 10' if name == "log" else ""
            raise mistake(
                self.tokens[first : self.at],
                f"has too {'few' if len(operands) < count else 'many'} arguments."
                f" Write {quoted(usage(name))}{base}.",
            )
        node = Call(name, tuple(operands))
        return Operation(("^",), (node, power)) if power else node

    def power_of_function(self, name: str) -> Node:
        """The 2 of ``sin^2(x)``."""
        first = self.at - 1
        power = self.take().node
        if not power:
            negative = self.next.kind == "-" and self.take()
            if self.next.kind == "number" and (number := self.take().node):
                power = Negation(number) if negative else number
        if isinstance(power, Number):
            return power
        head = self.tokens[first : self.at]
        if power == Negation(Number(1.0)) and f"a{name}" in FUNCTIONS:
            raise two_readings(
                head, (f"a{name}(x)", "for the inverse"), (f"1/{name}(x)", "for the reciprocal")
            )
        raise mistake(head, f"needs its power after the brackets: {quoted(usage(name) + '^n')}.")

    def example(self, name: str, head: list[Token]) -> str:
        """The call that ``sin 2 x`` was probably meant to be."""
        end = self.at
        while self.tokens[end].node:
            end += 1
        if end == self.at or len(FUNCTIONS[name].arguments) > 1:
            return usage(name)
        return f"{typed(head)}({typed(self.tokens[self.at : end])})"

    def close(self, opener: Token) -> None:
        closer = _CLOSERS[opener.kind]
        if self.next.kind == "end":
            raise mistake([opener], f'is never closed. Add "{closer}".')
        if self.next.kind not in _CLOSERS.values():
            raise self.unexpected()
        if self.next.kind != closer:
            raise mistake(
                [self.next],
                f'does not close the "{opener.text}" at character {opener.start + 1}.'
                f' Write "{closer}".',
            )
        self.take()

    def missing_value(self) -> SetupError:
        if self.at == 0:
            return mistake([self.next], "has nothing before it. Begin with a number or a name.")
        before = self.tokens[self.at - 1]
        if self.next.kind == "end":
            return mistake([before], "has nothing after it. Add a value, or remove it.")
        compares = before.kind in _COMPARISONS and self.next.kind in ("=", *_COMPARISONS)
        remedy = (
            "Compare with < <= > >= == or !=" if compares else "Add one, or remove what is extra"
        )
        return mistake([before, self.next], f"has no value in between. {remedy}.")

    def unexpected(self) -> SetupError:
        """For a token that cannot follow a whole value."""
        kind = self.next.kind
        if kind == ",":
            refuse_decimal_comma(self.tokens, self.at, may_separate=False)
            complaint = "is outside a function's brackets. A formula has one value."
        elif kind == "=":
            complaint = 'cannot stand in a formula. Compare with "==", "<=" or ">=".'
        elif kind == "°":
            complaint = 'belongs after a number, as in "30°". Else multiply by "pi/180".'
        elif kind in _EXPONENT_STARTS:
            complaint = 'is a second exponent. Write "(a^b)^c" or "a^(b^c)".'
        else:
            complaint = "closes no bracket. Remove it, or open one."
        return mistake([self.next], complaint)
