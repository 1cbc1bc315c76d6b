r"""Rewrites a formula in LaTeX in the plain notation: ``\frac{1}{2}mv^2`` is ``(1/2) m v^2``.

The result keeps the place that each of its characters came from, so that the parser's messages
point into what the author typed. Only the ambiguities that LaTeX adds are refused here.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from sphinx_pendulum._errors import quoted
from sphinx_pendulum._formulas import hints
from sphinx_pendulum._formulas.latex import derivatives
from sphinx_pendulum._formulas.latex.commands import (
    ALL_FUNCTIONS,
    BARS,
    CLOSERS,
    CLOSING_BARS,
    DEGREES,
    FRACTION_COMMANDS,
    FUNCTION_NAMES,
    OPENERS,
    OPENING_BARS,
    RECIPROCALS,
    SIGNS,
    TRIGONOMETRIC,
    unknown_command,
)
from sphinx_pendulum._formulas.latex.cursor import Cursor, undecorated
from sphinx_pendulum._formulas.latex.plain import Element, Kind, Plain, joined, spaced
from sphinx_pendulum._formulas.latex.symbols import UPRIGHT, Symbol, read_symbol, whole_symbol
from sphinx_pendulum._formulas.names import DOTTED_WORD, FRACTIONS, SUPERSCRIPTS
from sphinx_pendulum._formulas.namespace import Namespace, find
from sphinx_pendulum._formulas.tokens import NUMBER, indices_of_sums, with_plain_signs

_DEEPEST = 40
"""How deeply factors may lie within each other. The parser's own limit is lower."""
_MOST_LOOKS_AHEAD = 1000
"""Looking ahead reads text twice, and within itself twice again, so it needs a limit."""


def to_plain(text: str, namespace: Namespace) -> Plain:
    """Returns a formula in the plain notation. Unknown names are left for the parser to report."""
    typed = with_plain_signs(text)
    bare = undecorated(typed)
    cursor = Cursor(bare, typed, 0, len(bare))
    return _Translator(namespace, bare).whole(cursor) if cursor.next else Plain()


class _Translator:
    """A recursive-descent reader. Each method takes what it translates from the cursor."""

    def __init__(self, namespace: Namespace, text: str) -> None:
        self.namespace = namespace
        self.known = {*namespace, *namespace.functions, *indices_of_sums(text, namespace)}
        self.stems_of_name: dict[str, tuple[str, ...]] = {}
        """How each name has been written so far."""
        self.depth = 0
        self.looks_ahead = 0

    def whole(self, cursor: Cursor) -> Plain:
        """Translates all that is left of a stretch."""
        if not cursor.next:
            braces = cursor.within(cursor.end + 1, cursor.end + 1)
            raise braces.mistake(max(cursor.at - 1, 0), "is empty.", "Put a value into it.")
        return spaced(self.elements(cursor, ()))

    def elements(self, cursor: Cursor, enders: Iterable[str]) -> list[Element]:
        """Translates elements up to one of the ``enders``. A bar or a sign ends only a factor."""
        elements: list[Element] = []
        while cursor.next:
            item = SIGNS.get(cursor.next, cursor.next)
            follows_factor = bool(elements) and elements[-1].kind != "sign"
            if item in enders and (follows_factor or item in (*CLOSERS, *CLOSING_BARS)):
                break
            element = self.element(cursor)
            if elements:
                element = self.after(elements[-1], element, cursor)
            elements.append(element)
        return elements

    def after(self, before: Element, element: Element, cursor: Cursor) -> Element:
        """Returns an element that touches the one before if the parser should judge the pair."""
        start = element.start
        is_adjacent = not cursor.text[start - 1].isspace()
        if before.kind == "number":
            self.refuse_unit_or_mixed_number(before, element, cursor)
            return replace(element, touches=is_adjacent and element.kind != "sign")
        if element.kind == "number":
            is_after_comma = before.plain.text == ","
            return replace(
                element, touches=is_adjacent and (before.kind != "sign" or is_after_comma)
            )
        if before.kind in ("name", "rate") and element.kind == "brackets":
            holds_one_name = re.fullmatch(rf"\({DOTTED_WORD}\)", element.plain.text)
            may_take_argument = before.plain.text.rstrip("'") in self.namespace.varying
            return replace(element, touches=bool(holds_one_name) or may_take_argument)
        return element

    def refuse_unit_or_mixed_number(
        self, number: Element, element: Element, cursor: Cursor
    ) -> None:
        """Refuses an upright m after a number, which is a metre, and a number such as 1½."""
        rest = cursor.since(element.start)
        if element.kind == "name" and rest.startswith(UPRIGHT):
            name = element.plain.text
            if len(name) == 1 or not find(name, self.known):
                raise cursor.mistake(element.start, "looks like a unit.", hints.FOR_UNIT)
        if rest.startswith(FRACTION_COMMANDS) and re.fullmatch(r"\(\d+/\d+\)", element.plain.text):
            whole = number.plain.text
            raise cursor.two_readings(
                number.start,
                (rf"{whole} \cdot {rest}", "for a product"),
                (f"({whole} + {rest})", "for a mixed number"),
            )

    def element(self, cursor: Cursor) -> Element:
        """Translates a sign, or a factor with its exponent."""
        start = cursor.start
        self.depth += 1
        if self.depth > _DEEPEST:
            cursor.take()
            raise cursor.mistake(start, "is nested too deeply.", "Give an inner part a name.")
        kind, plain = self.base(cursor)
        if kind != "sign":
            with_power = self.with_exponent(plain, cursor)
            if with_power != plain and kind in ("number", "name"):
                kind = "other"
            plain = with_power
        self.depth -= 1
        return Element(kind, plain, start)

    def base(self, cursor: Cursor) -> tuple[Kind, Plain]:
        """Translates a sign, or a factor without its exponent."""
        start = cursor.start
        item = cursor.next
        if number := cursor.take_match(rf"{NUMBER}|[{FRACTIONS}]"):
            return "number", joined(start, number[0])
        if cursor.take_match(r"(?:\\(?:mathrm|text)\s*\{\s*e\s*\}|\{\s*\\rm\s+e\s*\})\s*\^"):
            return "call", joined(start, "exp", self.exponent(cursor, cursor.at - 1).bracketed)
        symbol = derivatives.read_with_slash(cursor, self.known) or read_symbol(cursor, self.known)
        if symbol:
            return self.word(symbol, cursor, start)
        if item == "{":
            return "other", self.group(cursor)
        if item in OPENERS:
            return "brackets", self.brackets(cursor)
        cursor.take()
        if item in (*BARS, *OPENING_BARS):
            return "other", self.absolute_value(cursor, start)
        if item in FRACTION_COMMANDS:
            return self.fraction(cursor, start)
        if item in (r"\sqrt", "√"):
            return "other", self.root(cursor, start)
        if item == r"\sum":
            return "call", self.sum(cursor, start)
        if item[0] == "\\" and item[1:] in ALL_FUNCTIONS:
            return "call", self.call(item[1:], cursor, start)
        if item[0] == "\\" and item not in (*SIGNS, *CLOSERS):
            raise unknown_command(item, cursor, start)
        if item in ("_", "}"):
            fault = "is an index without a name." if item == "_" else "closes no brace."
            raise cursor.mistake(start, fault, "Remove it, or add what is missing.")
        return "sign", joined(start, SIGNS.get(item) or CLOSERS.get(item, item))

    def word(self, symbol: Symbol, cursor: Cursor, start: int) -> tuple[Kind, Plain]:
        """Translates a symbol that has been taken, and the argument if it names a function."""
        name = symbol.spelling(self.known)
        if symbol.is_plain and not symbol.known_spelling(self.known):
            if name in ("and", "or"):
                return "sign", joined(start, name)
            if name in ALL_FUNCTIONS:
                return "call", self.call(name, cursor, start)
            if name == "e":
                return "call", joined(start, name)
        earlier_stems = self.stems_of_name.setdefault(name, symbol.stems)
        if len(earlier_stems) != len(symbol.stems):
            own_name = max(earlier_stems, symbol.stems, key=len)[-1]
            raise cursor.mistake(
                start,
                f"and another form of that letter would both be {name}.",
                f"Use one form, or declare {quoted(own_name)} as well.",
            )
        is_of_time = symbol.primes or name in self.namespace.varying
        if is_of_time and name not in self.namespace.functions:
            cursor.take_match(r"\(\s*t\s*\)")
        plain = joined(start, name + "'" * symbol.primes)
        if symbol.power:
            plain = joined(start, plain, "^", self.whole(replace(symbol.power)).bracketed)
        return "rate" if symbol.primes else "name", plain

    def with_exponent(self, base: Plain, cursor: Cursor) -> Plain:
        """Returns a factor with the exponent or the degree sign that follows it, if one does."""
        start = cursor.start
        if cursor.take_match(DEGREES):
            return joined(start, base, "°")
        if superscript := cursor.take_match(f"[{SUPERSCRIPTS}]+"):
            return joined(start, base, superscript[0])
        if not cursor.take_match(r"\^|\*\*"):
            return base
        order = cursor.match(r"\{\s*\(([34])\)\s*\}")
        if order and base.text in self.namespace.varying:
            cursor.at = order.end()
            raise cursor.two_readings(
                base.columns[0],
                (base.text + "'" * int(order[1]), "for the derivative"),
                (f"{base.text}^{order[1]}", "for the power"),
            )
        return joined(start, base, "^", self.exponent(cursor, start))

    def exponent(self, cursor: Cursor, start: int) -> Plain:
        """Translates what follows the ``^`` at ``start``. Without braces, TeX raises one item."""
        if cursor.next == "{":
            return self.whole(cursor.argument(start)).bracketed
        if cursor.next in OPENERS or cursor.next in FRACTION_COMMANDS:
            return self.base(cursor)[1]
        if long_power := cursor.take_match(r"[-+]\s*(?:\\[a-zA-Z]+|[\w.]+)?|\d\.?\d[\d.]*"):
            raise cursor.mistake(
                start,
                "needs braces, since LaTeX raises only one character.",
                f"Put the whole exponent into them, as in {quoted('^{' + long_power[0] + '}')}.",
            )
        return self.whole(cursor.argument(start)).as_factor

    def brackets(self, cursor: Cursor) -> Plain:
        """Translates a formula in brackets. The parser finds those that do not match."""
        start = cursor.start
        opener = OPENERS[cursor.take()]
        inner = spaced(self.elements(cursor, CLOSERS))
        closer = joined(cursor.start, CLOSERS.get(cursor.take(), ""))
        return joined(start, opener, inner, closer)

    def group(self, cursor: Cursor) -> Plain:
        """Translates braces that belong to no command. A reader does not see them."""
        start = cursor.start
        inner = cursor.argument(start)
        below = replace(inner)
        while below.next:
            above = inner.within(inner.at, below.at)
            if below.next == "{":
                below.argument(start)
            elif below.take() == r"\over":
                return self.quotient(cursor, start, above, below)[1]
        typed = inner.rest
        elements = self.elements(inner, ())
        if not elements:
            raise cursor.mistake(start, "is empty.", "Remove it.")
        if len(elements) == 1:
            return elements[0].plain
        has_power = cursor.next == "^"
        is_sum = any(element.plain.text in ("+", "-") for element in elements[1:])
        is_alone = not cursor.next and cursor.text[:start].rstrip()[-1:] in ("", "{")
        if has_power or (is_sum and not is_alone):
            raise cursor.two_readings(
                start, (f"({typed})", "to group it"), (typed, "for what LaTeX shows")
            )
        return spaced(elements).bracketed

    def absolute_value(self, cursor: Cursor, start: int) -> Plain:
        """Translates what follows an opening bar, and takes the closing one."""
        after_bar = cursor.at
        inner = spaced(self.elements(cursor, (*BARS, *CLOSING_BARS, *CLOSERS)))
        if cursor.take() not in (*BARS, *CLOSING_BARS):
            cursor.at = after_bar
            raise cursor.mistake(start, "is never closed.", 'Add "|".')
        return joined(start, "abs(", inner, ")")

    def fraction(self, cursor: Cursor, start: int) -> tuple[Kind, Plain]:
        """Translates the two arguments of a fraction."""
        above = cursor.argument(start)
        below = cursor.argument(start)
        return self.quotient(cursor, start, above, below)

    def quotient(
        self, cursor: Cursor, start: int, above: Cursor, below: Cursor
    ) -> tuple[Kind, Plain]:
        """Translates a numerator and a denominator, which may make a derivative."""
        if rate := derivatives.read_fraction(cursor, start, above, below, self.known):
            return self.word(rate, cursor, start)
        numerator = self.whole(above).as_factor
        denominator = self.whole(below).as_factor
        return "other", joined(start, "(", numerator, "/", denominator, ")")

    def root(self, cursor: Cursor, start: int) -> Plain:
        """Translates the arguments of a root."""
        degree = self.brackets(cursor) if cursor.next == "[" else None
        if cursor.next in OPENERS:
            radicand = self.brackets(cursor)
        elif cursor.match(r"\w\w"):
            cursor.take_match(r"\w+")
            raise cursor.mistake(
                start, "needs braces.", "Put all that is under the root into them."
            )
        else:
            radicand = self.whole(cursor.argument(start)).bracketed
        if degree:
            return joined(start, "(", radicand, "^(1/", degree, "))")
        return joined(start, "sqrt", radicand)

    def sum(self, cursor: Cursor, start: int) -> Plain:
        """Translates the limits of a Σ, and its term, which ends at the next plus or minus."""
        limits = {}
        while cursor.next in ("_", "^"):
            script = cursor.take()
            if script == "^" and cursor.match(r"\d\d"):
                self.exponent(cursor, cursor.at - 1)
            limits[script] = cursor.argument(start)
        lower = limits.get("_")
        equals = lower.text.find("=", lower.at, lower.end) if lower else -1
        index = whole_symbol(lower.within(lower.at, equals), ()) if lower and equals > 0 else None
        if not lower or not index or "^" not in limits or not cursor.next:
            raise cursor.mistake(start, "is not a whole sum.", r'Write "\sum_{n=1}^{20} 1/n^2".')
        letter = joined(lower.start, index.spelling(()))
        first = self.whole(lower.within(equals + 1, lower.end))
        last = self.whole(limits["^"])
        self.known.add(letter.text)
        enders = ("+", "-", ",", "<", ">", "<=", ">=", "==", "!=", "and", "or")
        term = spaced(self.elements(cursor, (*enders, *CLOSERS, *CLOSING_BARS)))
        return joined(start, "sum(", term, ", ", letter, ", ", first, ", ", last, ")")

    def call(self, name: str, cursor: Cursor, start: int) -> Plain:
        """Translates the power and the argument of a function whose name has been taken."""
        function = FUNCTION_NAMES.get(name) or RECIPROCALS.get(name, name)
        if cursor.next == "_":
            cursor.take()
            cursor.argument(start)
            raise cursor.mistake(start, "has an index.", r'For base 10, write "\ln(x)/\ln(10)".')
        head = self.with_exponent(joined(start, function), cursor)
        # The parser takes only a bare number as the power of a function's name.
        head = joined(start, re.sub(r"\^\((-? ?[\d.]+)\)$", r"^\1", head.text))
        if cursor.next in OPENERS:
            argument = self.brackets(cursor)
        elif cursor.next:
            argument = self.bare_argument(function, cursor, start)
        else:
            argument = Plain()
        call = joined(start, head, argument)
        return joined(start, "(1/", call, ")") if name in RECIPROCALS else call

    def bare_argument(self, function: str, cursor: Cursor, start: int) -> Plain:
        """Translates an argument without brackets, as in sin θ and sin 2θ, unless it may go on."""
        head = cursor.since(start)
        argument_start = cursor.start
        is_braced = cursor.next == "{"
        kind: Kind = "other"
        self.depth += 1
        if is_braced:
            argument = self.whole(cursor.argument(start))
        elif self.depth > _DEEPEST:
            raise cursor.mistake(start, "is nested too deeply.", "Give an inner part a name.")
        else:
            kind, argument = self.base(cursor)
        self.depth -= 1
        if kind == "sign":
            raise cursor.mistake(start, "needs brackets.", f"Write {quoted(head + '(…)')}.")
        if kind == "number" and cursor.take_match(DEGREES):
            argument = joined(start, argument, "°")
        elif kind == "number" and function in TRIGONOMETRIC:
            after_number = replace(cursor)
            if self.next_element(after_number).kind == "name":
                argument = joined(start, argument, " ", self.element(cursor).plain)
                kind = "name"
        is_enclosed = is_braced and re.fullmatch(r"\([^()]*\)", argument.text)
        typed = cursor.since(argument_start)
        argument_end = cursor.at
        if not is_enclosed and self.may_argument_go_on(cursor, kind, is_braced):
            rest = cursor.text[argument_end : cursor.at].rstrip()
            raise cursor.two_readings(
                start,
                (f"{head}({typed}{rest})", "for the long argument"),
                (f"{head}({typed}){rest}", "for the short one"),
            )
        return argument.bracketed

    def may_argument_go_on(self, cursor: Cursor, kind: Kind, is_braced: bool) -> bool:
        """Returns whether what comes next may belong to a bare argument, and takes it if so.

        Nobody multiplies an angle by a function or a rate, so sin θ cos φ and sin θ φ′ are clear.
        """
        ahead = replace(cursor)
        if ahead.match(rf"\^|[{SUPERSCRIPTS}]"):
            self.with_exponent(joined(ahead.start, "1"), ahead)
            goes_on = True
        else:
            following = self.next_element(ahead)
            text = following.plain.text
            if text in ("*", "/"):
                second = self.next_element(ahead)
                is_open = text == "/" or kind == "number"
                goes_on = second.plain.text == "t" or (is_open and not is_braced)
                goes_on = goes_on and second.kind != "call"
            elif is_braced:
                goes_on = text == "t"
            elif following.kind == "brackets":
                goes_on = not re.search(r"'|\b(?:sin|cos|tan)\b", text)
            else:
                goes_on = following.kind not in ("sign", "call", "rate")
        if goes_on:
            cursor.at = ahead.at
        return goes_on

    def next_element(self, cursor: Cursor) -> Element:
        """Takes the next element to look ahead. Of a call it takes nothing, to keep that quick."""
        if not cursor.next or cursor.next in (*BARS, *CLOSING_BARS):
            return Element("sign", Plain(), cursor.start)
        if cursor.match(rf"\\(?:{'|'.join(ALL_FUNCTIONS)}|sum)(?![a-zA-Z])"):
            return Element("call", Plain(), cursor.start)
        self.looks_ahead += 1
        if self.looks_ahead > _MOST_LOOKS_AHEAD:
            start = cursor.start
            cursor.take()
            raise cursor.mistake(start, "is nested too deeply.", "Put arguments into brackets.")
        return self.element(cursor)
