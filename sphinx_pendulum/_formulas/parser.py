"""Reads the text of a formula into a tree.

    condition  = comparison {"and" comparison} | comparison {"or" comparison}
    comparison = sum {("<" | "<=" | ">" | ">=" | "==" | "!=") sum}
    sum        = product {("+" | "-") product}
    product    = factor {["*" | "/"] factor}
    factor     = ("+" | "-") factor | atom [exponent]
    exponent   = "^" factor | superscript
    atom       = number ["°"] | fraction | name | "pi" | "(" condition ")" | "√" atom
               | function [exponent] "(" condition {"," condition} ")"

``ambiguity.py`` then refuses what fits this grammar but may have been meant otherwise. LaTeX
is translated into this notation first, and sums and own functions are written out last.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence

from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._formulas.ambiguity import refuse_ambiguity, refuse_decimal_comma
from sphinx_pendulum._formulas.expansion import OWN, SUM, expanded
from sphinx_pendulum._formulas.functions import FUNCTIONS
from sphinx_pendulum._formulas.hints import FOR_UNIT
from sphinx_pendulum._formulas.names import canonical, name_problem
from sphinx_pendulum._formulas.namespace import Namespace, as_namespace, is_latex
from sphinx_pendulum._formulas.tokens import Token, mistake, tokenize, two_readings, typed
from sphinx_pendulum._formulas.tree import (
    Call,
    Comparison,
    Name,
    Negation,
    Node,
    Number,
    Operation,
    Pi,
    walk,
)

LONGEST_FORMULA = 1000
"""The most characters that a formula may have."""
DEEPEST_NESTING = 20
"""How deep brackets, calls, exponents, roots and signs may lie within each other."""

_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_CLOSERS = {"(": ")", "[": "]"}
_ATOM_STARTS = ("number", "fraction", "name", "pi", "e", "function", "√", *_CLOSERS)
_EXPONENT_STARTS = ("^", "superscript")
_ARGUMENTS_OF_SUM = ("term", "n", "1", "20")


def parse(text: str, names: Collection[str]) -> Node:
    """Returns the tree of a formula. Raises ``SetupError`` for its unknown names or first mistake.

    ``names`` are those that the formula may use. If there are many, pass a set or a dict. A
    ``Namespace`` also gives the author's functions.
    """
    namespace = as_namespace(names)
    tree = parse_unexpanded(text, namespace)
    calls = (node.function for node in walk(tree) if isinstance(node, Call))
    return tree if all(name in FUNCTIONS for name in calls) else expanded(tree, namespace)


def parse_unexpanded(text: str, namespace: Namespace) -> Node:
    """Returns the tree of a formula in which sums and the author's functions are still calls."""
    if len(text) > LONGEST_FORMULA:
        raise SetupError(
            f"the formula has {len(text)} characters, and the limit is {LONGEST_FORMULA}."
            " Give parts of it names."
        )
    if namespace.is_latex or is_latex(text):
        tokens = _tokens_of_latex(text, namespace)
    else:
        tokens = tokenize(text, namespace)
    if tokens[0].kind == "end":
        raise SetupError('the formula is empty. Write one, such as "2 t".')
    parser = _Parser(tokens, namespace)
    node = parser.condition()
    if parser.next.kind != "end":
        raise parser.unexpected()
    refuse_ambiguity(tokens, parser.factor_ends, namespace)
    return node


def in_plain_notation(text: str, known: Collection[str] = ()) -> str:
    """Returns a name or a formula in the plain notation, without checking it.

    The ``known`` names decide how LaTeX is spelled. Text that cannot be translated stays as it is.
    """
    if not is_latex(text) or len(text) > LONGEST_FORMULA:
        return text
    # Most figures have no LaTeX, and start sooner without this import.
    from sphinx_pendulum._formulas.latex.translation import to_plain

    try:
        return to_plain(text, as_namespace(known)).text
    except SetupError:
        return text


def _tokens_of_latex(text: str, namespace: Namespace) -> list[Token]:
    from sphinx_pendulum._formulas.latex.translation import to_plain

    plain = to_plain(text, namespace)
    return tokenize(plain.text, namespace, plain.columns)


class _Parser:
    """A recursive-descent parser, with a method that reads each rule of the grammar."""

    def __init__(self, tokens: list[Token], names: Namespace) -> None:
        self.tokens = tokens
        self.names = names
        self.index = 0
        """The index of the next token."""
        self.depth = 0
        """How deeply the next token is nested."""
        self.factor_ends: dict[int, int] = {}
        """By the index of each factor's first token, the index of the token after the factor."""

    @property
    def next(self) -> Token:
        """The first token that has not been taken."""
        return self.tokens[self.index]

    def take(self) -> Token:
        """Returns the next token, and moves past it."""
        self.index += 1
        return self.tokens[self.index - 1]

    def nested(self, read: Callable[[], Node]) -> Node:
        """Reads a rule one level deeper, unless that is too deep."""
        if self.depth == DEEPEST_NESTING:
            raise mistake(
                [self.tokens[self.index - 1]],
                f"is nested more than {DEEPEST_NESTING} deep.",
                "Give an inner part a name.",
            )
        self.depth += 1
        node = read()
        self.depth -= 1
        return node

    def condition(self) -> Node:
        """Reads comparisons that are joined by ``and`` or by ``or``, or a single comparison."""
        starts = [self.index]
        operands = [self.comparison()]
        word = self.next.kind
        while self.next.kind in ("and", "or"):
            if self.take().kind != word:
                raise two_readings(
                    [self.tokens[self.index - 1]],
                    (f"(a {word} b) {self.tokens[self.index - 1].text} c", "for one order"),
                    (f"a {word} (b {self.tokens[self.index - 1].text} c)", "for the other"),
                )
            starts.append(self.index)
            operands.append(self.comparison())
        if len(operands) == 1:
            return operands[0]
        self.refuse_shared_comparison(starts, operands)
        return _joined(word, operands)

    def refuse_shared_comparison(self, starts: list[int], operands: list[Node]) -> None:
        """Refuses ``x and y > 0`` and ``x == 1 or 2``, where one comparison may serve two values.

        ``starts`` has the index of each operand's first token.
        """
        ends = [*(start - 1 for start in starts[1:]), self.index]
        if not any(isinstance(operand, Comparison) for operand in operands):
            return
        for start, end, operand in zip(starts, ends, operands, strict=True):
            if self.tokens[start].kind not in _CLOSERS and not isinstance(operand, Comparison):
                value = typed(self.tokens[start:end])
                raise mistake(
                    self.tokens[start:end],
                    "is not compared with anything.",
                    'Write each comparison in full, as in "x > 0 and y > 0", or'
                    f" {quoted(f'({value})')} if it is a condition itself.",
                )

    def comparison(self) -> Node:
        """Reads sums with comparison signs between them, or a single sum."""
        operators = []
        operands = [self.sum()]
        while self.next.kind in _COMPARISONS:
            operators.append(self.take().kind)
            operands.append(self.sum())
        return Comparison(tuple(operators), tuple(operands)) if operators else operands[0]

    def sum(self) -> Node:
        """Reads products that are added or subtracted, or a single product."""
        operators = []
        operands = [self.product()]
        while self.next.kind in ("+", "-"):
            operators.append(self.take().kind)
            operands.append(self.product())
        return Operation(tuple(operators), tuple(operands)) if operators else operands[0]

    def product(self) -> Node:
        """Reads one or more factors. Those that stand side by side are multiplied."""
        operators = []
        operands = [self.factor()]
        while self.next.kind in ("*", "/", *_ATOM_STARTS):
            operators.append("*" if self.next.kind in _ATOM_STARTS else self.take().kind)
            operands.append(self.factor())
        return Operation(tuple(operators), tuple(operands)) if operators else operands[0]

    def factor(self) -> Node:
        """Reads an atom with its signs and its exponent."""
        first = self.index
        if self.next.kind in ("+", "-"):
            sign = self.take()
            node = self.nested(self.factor)
            if sign.kind == "-":
                node = Negation(node)
        elif self.next.kind == "e" and self.tokens[first + 1].kind in _EXPONENT_STARTS:
            self.take()
            node = Call("exp", (self.exponent(),))
        else:
            node = self.atom()
            if self.next.kind in _EXPONENT_STARTS:
                node = Operation(("^",), (node, self.exponent()))
        self.factor_ends[first] = self.index
        return node

    def exponent(self) -> Node:
        """Reads a superscript, or a ``^`` and the factor after it."""
        superscript = self.take().node
        return superscript or self.nested(self.factor)

    def atom(self) -> Node:
        """Reads a number, a name, a call, a root, or a formula in brackets."""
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
                'is Euler\'s number only before "^".',
                'Write "exp(1)" for that number, or declare "e" for a quantity of your own.'
                ' A power of ten has no spaces: "2e-3".',
            )
        if token.kind == "function":
            return self.call(canonical(token.text))
        if token.kind == "√":
            return Call("sqrt", (self.nested(self.atom),))
        node = self.nested(self.condition)
        self.close(token)
        return node

    def call(self, name: str) -> Node:
        """Reads the rest of a call, after the function's name has been taken."""
        first = self.index - 1
        power = self.power_of_function(name) if self.next.kind in _EXPONENT_STARTS else None
        if self.next.kind not in _CLOSERS:
            head = self.tokens[first : self.index]
            if name == "min" and self.tokens[first - 1].kind == "number":
                raise mistake(head, "looks like a unit.", FOR_UNIT)
            raise mistake(head, f"needs brackets, as in {quoted(self.likely_call(name, head))}.")
        opener = self.take()
        commas = []
        operands = [self.nested(self.condition)]
        while self.next.kind == ",":
            commas.append(self.index)
            self.take()
            operands.append(self.nested(self.condition))
        self.close(opener)
        self.check_arguments(name, first, commas)
        if name in self.names.functions:
            node = Call(OWN + name, tuple(operands))
        elif name == "sum":
            self.check_index(operands[1], self.tokens[commas[0] + 1 : commas[1]])
            node = Call(SUM, tuple(operands))
        else:
            node = Call(name, tuple(operands))
        return Operation(("^",), (node, power)) if power else node

    def arguments_of(self, name: str) -> Sequence[str]:
        """Returns the names that messages give the arguments of a function."""
        if name in self.names.functions:
            return self.names.functions[name].arguments
        return _ARGUMENTS_OF_SUM if name == "sum" else FUNCTIONS[name].arguments

    def usage(self, name: str) -> str:
        """Returns how a call is written, such as ``atan2(y, x)``."""
        return f"{name}({', '.join(self.arguments_of(name))})"

    def check_index(self, index: Node, tokens: Sequence[Token]) -> None:
        """Refuses an index of a sum that is no name, or that has a meaning already."""
        if not isinstance(index, Name) or index.primes or name_problem(index.name):
            raise mistake(tokens, "cannot be the index of a sum.", 'Write "sum(term, n, 1, 20)".')
        if index.name in self.names:
            fault = "has another meaning here, so it cannot be the index of a sum."
            raise mistake(tokens, fault, "Use a free letter.")

    def check_arguments(self, name: str, first: int, commas: list[int]) -> None:
        """Refuses a decimal comma or a wrong number of arguments in the call just read.

        ``first`` is the index of the function's name, and ``commas`` are those of its commas.
        """
        takes_more = name in FUNCTIONS and FUNCTIONS[name].takes_more
        needed = len(self.arguments_of(name))
        given = len(commas) + 1
        # In if(x>0,1,0) the count of arguments shows that no comma is a decimal one.
        is_unspaced = all(self.tokens[at].end == self.tokens[at + 1].start for at in commas)
        has_clear_commas = is_unspaced or name == "sum"
        if takes_more or given != needed or not has_clear_commas:
            for comma in commas:
                refuse_decimal_comma(self.tokens, comma, may_separate=needed > 1)
        if given < needed:
            fault = "has too few arguments."
        elif given > needed and not takes_more:
            fault = "has too many arguments."
        else:
            return
        other_base = ', or "ln(x)/ln(10)" for base 10' if name == "log" else ""
        remedy = f"Write {quoted(self.usage(name))}{other_base}."
        raise mistake(self.tokens[first : self.index], fault, remedy)

    def power_of_function(self, name: str) -> Node:
        """Reads the 2 of ``sin^2(x)``. Only a number without a sign may stand there."""
        first = self.index - 1
        superscript = self.take().node
        power = superscript or self.signed_number()
        if isinstance(power, Number):
            return power
        head = self.tokens[first : self.index]
        if power == Negation(Number(1.0)) and f"a{name}" in FUNCTIONS:
            raise two_readings(
                head, (f"a{name}(x)", "for the inverse"), (f"1/{name}(x)", "for the reciprocal")
            )
        with_power = quoted(f"{self.usage(name)}^n")
        raise mistake(head, f"needs its power after the brackets: {with_power}.")

    def signed_number(self) -> Node | None:
        """Reads a number that may have a minus sign. Returns None if no number follows."""
        is_negative = self.next.kind == "-"
        if is_negative:
            self.take()
        number = self.take().node if self.next.kind == "number" else None
        return Negation(number) if number and is_negative else number

    def likely_call(self, name: str, head: list[Token]) -> str:
        """Returns the call that ``sin 2 x`` was probably meant to be. ``head`` is its ``sin``."""
        end = self.index
        while self.tokens[end].node:
            end += 1
        if end == self.index or len(self.arguments_of(name)) > 1:
            return self.usage(name)
        return f"{typed(head)}({typed(self.tokens[self.index : end])})"

    def close(self, opener: Token) -> None:
        """Takes the bracket that closes ``opener``, which must come next."""
        closer = _CLOSERS[opener.kind]
        if self.next.kind == "end":
            raise mistake([opener], "is never closed.", f'Add "{closer}".')
        if self.next.kind not in _CLOSERS.values():
            raise self.unexpected()
        if self.next.kind != closer:
            raise mistake(
                [self.next],
                f'does not close the "{opener.text}" at character {opener.position}.',
                f'Write "{closer}".',
            )
        self.take()

    def missing_value(self) -> SetupError:
        """Returns the error for a next token that should begin a value, and does not."""
        if self.index == 0:
            return mistake([self.next], "has nothing before it.", "Begin with a number or a name.")
        before = self.tokens[self.index - 1]
        if self.next.kind == "end":
            return mistake([before], "has nothing after it.", "Add a value, or remove it.")
        if before.kind in _COMPARISONS and self.next.kind in ("=", *_COMPARISONS):
            remedy = "Compare with < <= > >= == or !=."
        else:
            remedy = "Add one, or remove what is extra."
        return mistake([before, self.next], "has no value in between.", remedy)

    def unexpected(self) -> SetupError:
        """Returns the error for a next token that cannot follow a whole value."""
        kind = self.next.kind
        if kind == ",":
            refuse_decimal_comma(self.tokens, self.index, may_separate=False)
            fault = "is outside a function's brackets."
            remedy = "A formula has one value."
        elif kind == "=":
            fault = "cannot stand in a formula."
            remedy = 'Compare with "==", "<=" or ">=".'
        elif kind == "°":
            fault = 'belongs after a number, as in "30°".'
            remedy = 'Else multiply by "pi/180".'
        elif kind in _EXPONENT_STARTS:
            fault = "is a second exponent."
            remedy = 'Write "(a^b)^c" or "a^(b^c)".'
        else:
            fault = "closes no bracket."
            remedy = "Remove it, or open one."
        return mistake([self.next], fault, remedy)


def _joined(word: str, conditions: Sequence[Node]) -> Node:
    """Returns the formula that is 1 if all or any of the conditions hold, and otherwise 0.

    It is an ``if``, so a condition may be undefined where an earlier one decides.
    """
    if len(conditions) == 1:
        (only,) = conditions
        return only if isinstance(only, Comparison) else Comparison(("!=",), (only, Number(0.0)))
    # Halving keeps a long chain shallow.
    middle = len(conditions) // 2
    first = _joined(word, conditions[:middle])
    second = _joined(word, conditions[middle:])
    branches = (second, Number(0.0)) if word == "and" else (Number(1.0), second)
    return Call("if", (first, *branches))
