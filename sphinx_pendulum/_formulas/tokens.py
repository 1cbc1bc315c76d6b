"""Cuts a formula into tokens, and looks up its names."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from sphinx_pendulum._errors import Problem, SetupError, quoted
from sphinx_pendulum._formulas import hints
from sphinx_pendulum._formulas.functions import FUNCTIONS, RESERVED_FUNCTIONS
from sphinx_pendulum._formulas.mistakes import COUNTED_IN, FormulaProblem
from sphinx_pendulum._formulas.names import (
    DOTTED_WORD,
    FRACTIONS,
    MOST_PRIMES,
    PRIMES,
    SUPERSCRIPTS,
    WORD,
    canonical,
)
from sphinx_pendulum._formulas.namespace import Namespace, find
from sphinx_pendulum._formulas.tree import Name, Negation, Node, Number, Operation, Pi
from sphinx_pendulum._spelling import tidy

_MOST_HYPHENS = 3
"""The most hyphens that a name such as ``top-bob.tension`` may have."""

NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
"""The pattern of a number without a sign."""
_MOST_UNKNOWN_WORDS = 5

_PLAIN_SIGNS = (
    {sign: sign for sign in ("<=", ">=", "==", "!=", *"+-*/^()[],<>=√°")}
    | dict.fromkeys("·×∙•∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("≤⩽", "<=")
    | dict.fromkeys("≥⩾", ">=")
    | {"**": "^", "≠": "!="}
)
"""The plain spelling of each sign that a formula may contain."""
_DERIVATIVE = re.compile(
    rf"d(?P<order>\^?2 ?|² ?)?(?P<of>{DOTTED_WORD})? ?/ ?d(?P<by>{WORD})(?:\^2|²)?"
)
_TOKEN = re.compile(
    rf"(?P<number>{NUMBER})"
    rf"|(?P<fraction>[{FRACTIONS}])"
    rf"|(?P<superscript>[{SUPERSCRIPTS}]+)"
    rf"|(?P<words>{DOTTED_WORD}(?:-{DOTTED_WORD}){{0,{_MOST_HYPHENS}}})"
    r"|\*\*|[<>=!]=|\S"
)


@dataclass(frozen=True)
class Token:
    """One number, name or sign of a formula."""

    kind: str
    """A sign in plain spelling, or one of number, fraction, superscript, name, function, pi, e,
    and, or, and end."""
    text: str
    """The token as it was typed."""
    start: int
    """The index of its first character in the formula."""
    node: Node | None = None
    """The value of a number, fraction, superscript, name or pi. Other tokens have none."""
    column: int | None = None
    """If the formula was translated from LaTeX, the index there of what the token stands for."""

    @property
    def position(self) -> int:
        """Where a message says that it stands. The first character is 1."""
        return (self.start if self.column is None else self.column) + 1

    @property
    def end(self) -> int:
        """The index after its last character."""
        return self.start + len(self.text)


def typed(tokens: Sequence[Token]) -> str:
    """Returns consecutive tokens as the author wrote them, with the spaces between them."""
    text = ""
    for token in tokens:
        text = text.ljust(token.start - tokens[0].start) + token.text
    return text


def mistake(tokens: Sequence[Token], fault: str, remedy: str = "") -> SetupError:
    """Returns the error that quotes those tokens, gives their position, and says what is wrong."""
    position = f"at character {tokens[0].position} of the {COUNTED_IN}"
    text = f"{quoted(typed(tokens))} {position} {fault} {remedy}"
    return SetupError(FormulaProblem(text.rstrip()))


def two_readings(tokens: Sequence[Token], *readings: tuple[str, str]) -> SetupError:
    """Returns the error for ambiguous tokens. A reading is how to write it, and what it means."""
    choices = ", or ".join(f"{quoted(written)} {meaning}" for written, meaning in readings)
    return mistake(tokens, "can be read in two ways.", f"Write {choices}.")


def with_plain_signs(text: str) -> str:
    """Returns the text with plain minus and degree signs. Its spaces and primes are kept."""
    # Word by word and in brackets, or tidy() would move positions and strip primes as quotes.
    return re.sub(r"\S+", lambda word: tidy(f"({word[0]})")[1:-1], text)


def tokenize(text: str, names: Namespace, columns: Sequence[int] = ()) -> list[Token]:
    """Returns the tokens of a formula that may use those names. The last has the kind ``end``.

    If the text was translated from LaTeX, ``columns`` says where each character came from.
    """
    text = with_plain_signs(text)
    names = names.with_names(indices_of_sums(text, names))
    tokens: list[Token] = []
    unknown: dict[str, Problem] = {}
    position = 0
    while (match := _TOKEN.search(text, position)) and len(unknown) < _MOST_UNKNOWN_WORDS:
        kind = match.lastgroup or _PLAIN_SIGNS.get(match[0], "unknown")
        column = columns[match.start()] if columns else None
        token = Token(kind, match[0], match.start(), column=column)
        if kind == "words":
            token = _first_word(token, names)
            if token.kind == "unknown":
                token, error = _unknown_word(token, text, names)
                unknown.setdefault(token.text, error.records[0])
        elif unknown:
            # What follows an unknown word is searched only for more of those, up to a quotation.
            if token.text in PRIMES and tokens[-1].kind not in ("name", "unknown"):
                break
        elif token.text in PRIMES:
            token = _primed(tokens.pop() if tokens else None, token)
        elif kind in ("number", "fraction", "superscript"):
            token = replace(token, node=_numeric_value(token))
        elif kind == "unknown":
            raise _unknown_sign(token)
        tokens.append(token)
        position = token.end
    if unknown:
        raise SetupError(*unknown.values())
    return [*tokens, Token("end", "", len(text))]


def indices_of_sums(text: str, names: Namespace) -> set[str]:
    """Returns the n of each ``sum(term, n, 1, 20)``, which is used before it is declared."""
    if "sum" in names or "sum" in names.functions:
        return set()
    indices = set()
    for call in re.finditer(r"sum *[(\[]", text):
        depth = 0
        for position, character in enumerate(text[call.end() :], call.end() + 1):
            depth += (character in "([") - (character in ")]")
            if depth < 0 or (character == "," and not depth):
                index = re.match(rf" *({WORD}) *,", text[position:])
                indices |= {canonical(index[1])} if index else set()
                break
    return indices


def _numeric_value(token: Token) -> Node:
    """Returns the value of a number, a fraction or a superscript."""
    plain = unicodedata.normalize("NFKC", token.text).replace("−", "-").replace("⁄", "/")
    if token.kind == "fraction":
        numerator, denominator = Fraction(plain).as_integer_ratio()
        return Operation(("/",), (Number(float(numerator)), Number(float(denominator))))
    if token.kind == "superscript" and not re.fullmatch(r"[+-]?[0-9]+", plain):
        raise mistake([token], "is not a whole number.", f"Write {quoted(f'^({plain})')}.")
    value = abs(float(plain))
    has_underflowed = value == 0 and re.match(r"[0.]*[1-9]", plain)
    if math.isinf(value) or has_underflowed:
        raise mistake([token], "is out of range.", "Keep numbers between 1e-300 and 1e300.")
    return Negation(Number(value)) if plain.startswith("-") else Number(value)


def _first_word(token: Token, names: Namespace) -> Token:
    """Returns the token that begins a run of words with hyphens between them.

    It takes as many words as make a declared name, or else only the first.
    """
    words = token.text.split("-")
    for count in range(len(words), 1, -1):
        joined = "-".join(words[:count])
        if name := find(joined, names):
            token = replace(token, kind="name", text=joined, node=name)
            if all(find(word, names) for word in words[:count]):
                raise two_readings(
                    [token],
                    (joined.replace("-", "_"), "for the one name"),
                    (joined.replace("-", " - "), "to subtract"),
                )
            return token
    token = replace(token, text=words[0])
    spelling = canonical(token.text)
    if spelling in RESERVED_FUNCTIONS or spelling in names.functions:
        return replace(token, kind="function")
    if spelling == "pi":
        return replace(token, kind="pi", node=Pi())
    if name := find(token.text, names):
        return replace(token, kind="name", node=name)
    # The author's own names come before the remaining words.
    if spelling in (*FUNCTIONS, "sum"):
        return replace(token, kind="function")
    return replace(token, kind=spelling if spelling in ("e", "and", "or") else "unknown")


def _unknown_word(word: Token, text: str, names: Namespace) -> tuple[Token, SetupError]:
    """Returns an unknown word and its error. The word may be half of ``a-b`` or of ``dx/dt``."""
    for pair in re.finditer(rf"({DOTTED_WORD})(?:-({DOTTED_WORD}))?", text):
        if pair[2] and word.start in (pair.start(1), pair.start(2)):
            if hint := hints.for_hyphenated(pair[0], names):
                both_halves = replace(word, text=pair[0], start=pair.start())
                return both_halves, mistake([both_halves], "is not a known name.", hint)
            break
    if derivative := _DERIVATIVE.match(text, word.start):
        whole = replace(word, text=derivative[0])
        hint = hints.for_derivative(derivative["of"], derivative["by"], bool(derivative["order"]))
        return whole, mistake([whole], "cannot be read.", hint)
    hint = hints.for_word(
        word.text,
        {*names, *names.functions},
        is_called=text[word.end :].lstrip().startswith(("(", "^", "²")),
        follows_number=text[: word.start].rstrip()[-1:].isdecimal(),
    )
    return word, mistake([word], "is not a known name.", hint)


def _unknown_sign(token: Token) -> SetupError:
    """Returns the error for a stray character, with its code point if it may be hard to see."""
    sign = token.text
    fault = "has no meaning here."
    if not (sign.isascii() and sign.isprintable()):
        fault = f"(U+{ord(sign):04X}) {fault}"
    return mistake([token], fault, hints.for_sign(sign))


def _primed(before: Token | None, prime: Token) -> Token:
    """Returns one token for a name and the prime that follows it."""
    if not before:
        raise mistake([prime], "has no variable before it.", "Write the formula without quotes.")
    if not isinstance(before.node, Name) or before.end != prime.start:
        raise mistake(
            [prime],
            "is a prime, which belongs directly after a variable, as in x'.",
            "For the rate of anything longer, give that a name first.",
        )
    name = Name(before.node.name, before.node.primes + PRIMES[prime.text])
    token = replace(before, text=before.text + prime.text, node=name)
    if name.primes > MOST_PRIMES:
        raise mistake([token], f"has more than {MOST_PRIMES} primes.", "Give a lower rate a name.")
    return token
