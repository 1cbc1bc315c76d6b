"""Cuts a formula into tokens, and looks up its names."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._formulas import hints
from sphinx_pendulum._formulas.functions import FUNCTIONS
from sphinx_pendulum._formulas.names import FRACTIONS, PRIMES, SUPERSCRIPTS, WORD, canonical, find
from sphinx_pendulum._formulas.tree import Name, Negation, Node, Number, Operation, Pi
from sphinx_pendulum._spelling import tidy

MOST_PRIMES = 4
_MOST_HYPHENS = 3

_SIGNS = (
    {sign: sign for sign in ("<=", ">=", "==", "!=", *"+-*/^()[],<>=√°")}
    | dict.fromkeys("·×∙•∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("≤⩽", "<=")
    | dict.fromkeys("≥⩾", ">=")
    | {"**": "^", "≠": "!="}
)
_DOTTED_WORD = rf"{WORD}(?:\.{WORD})*"
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)"
    rf"|(?P<fraction>[{FRACTIONS}])"
    rf"|(?P<superscript>[{SUPERSCRIPTS}]+)"
    rf"|(?P<words>{_DOTTED_WORD}(?:-{_DOTTED_WORD}){{0,{_MOST_HYPHENS}}})"
    r"|\*\*|[<>=!]=|\S"
)


@dataclass(frozen=True)
class Token:
    kind: str
    """A sign in plain spelling, or number, fraction, superscript, name, function, pi, e or end."""
    text: str
    start: int
    node: Node | None = None
    """The value of a number, fraction, superscript, name or pi."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def typed(tokens: Sequence[Token]) -> str:
    """Consecutive tokens, as the author wrote them."""
    text = ""
    for token in tokens:
        text = text.ljust(token.start - tokens[0].start) + token.text
    return text


def mistake(tokens: Sequence[Token], complaint: str) -> SetupError:
    place = f"at character {tokens[0].start + 1} of the formula"
    return SetupError(f"{quoted(typed(tokens))} {place} {complaint}")


def two_readings(tokens: Sequence[Token], *readings: tuple[str, str]) -> SetupError:
    """Each reading is how to write it, and what it means."""
    ways = ", or ".join(f"{quoted(written)} {meaning}" for written, meaning in readings)
    return mistake(tokens, f"can be read in two ways. Write {ways}.")


def tokenize(text: str, names: Collection[str]) -> list[Token]:
    """The last token is of the kind ``end``."""
    # Word by word and in brackets, or tidy() would move positions and strip primes as quotes.
    text = re.sub(r"\S+", lambda word: tidy(f"({word[0]})")[1:-1], text)
    tokens: list[Token] = []
    while match := _TOKEN.search(text, tokens[-1].end if tokens else 0):
        token = Token(match.lastgroup or _SIGNS.get(match[0], ""), match[0], match.start())
        if token.text in PRIMES:
            token = _primed(tokens.pop() if tokens else None, token)
        elif token.kind == "words":
            token = _first_word(token, names)
            if token.kind == "unknown":
                raise _unknown(token, text, names)
        elif token.kind in ("number", "fraction", "superscript"):
            token = replace(token, node=_number(token))
        elif not token.kind:
            sign = token.text
            code = "" if sign.isascii() and sign.isprintable() else f"(U+{ord(sign):04X}) "
            raise mistake([token], f"{code}has no meaning here. {hints.for_sign(sign)}")
        tokens.append(token)
    return [*tokens, Token("end", "", len(text))]


def _number(token: Token) -> Node:
    plain = unicodedata.normalize("NFKC", token.text).replace("−", "-").replace("⁄", "/")
    if token.kind == "fraction":
        above, below = Fraction(plain).as_integer_ratio()
        return Operation(("/",), (Number(float(above)), Number(float(below))))
    if token.kind == "superscript" and not re.fullmatch(r"[+-]?[0-9]+", plain):
        raise mistake([token], f"is not a whole number. Write {quoted(f'^({plain})')}.")
    value = abs(float(plain))
    if math.isinf(value) or (value == 0 and re.match(r"[0.]*[1-9]", plain)):
        raise mistake([token], "is out of range. Keep numbers between 1e-300 and 1e300.")
    return Negation(Number(value)) if plain.startswith("-") else Number(value)


def _first_word(token: Token, names: Collection[str]) -> Token:
    """Of words joined by hyphens, as many as make a declared name, or else the first."""
    words = token.text.split("-")
    for count in range(len(words), 1, -1):
        joined = "-".join(words[:count])
        if name := find(joined, names):
            token = Token("name", joined, token.start, name)
            if all(find(word, names) for word in words[:count]):
                raise two_readings(
                    [token],
                    (joined.replace("-", "_"), "for the one name"),
                    (joined.replace("-", " - "), "to subtract"),
                )
            return token
    word, spelled = words[0], canonical(words[0])
    if spelled in FUNCTIONS:
        return Token("function", word, token.start)
    if spelled == "pi":
        return Token("pi", word, token.start, Pi())
    if name := find(word, names):
        return Token("name", word, token.start, name)
    return Token("e" if spelled == "e" else "unknown", word, token.start)


def _unknown(word: Token, text: str, names: Collection[str]) -> SetupError:
    """The slip may be in either half of a hyphenated name."""
    for pair in re.finditer(rf"({_DOTTED_WORD})(?:-({_DOTTED_WORD}))?", text):
        if pair[2] and word.start in (pair.start(1), pair.start(2)):
            if hint := hints.for_hyphenated(pair[0], names):
                word = Token(word.kind, pair[0], pair.start())
                return mistake([word], f"is not a known name. {hint}")
            break
    return mistake([word], f"is not a known name. {hints.for_word(word.text, names)}")


def _primed(before: Token | None, prime: Token) -> Token:
    if not before:
        raise mistake([prime], "has no variable before it. Write the formula without quotes.")
    if not isinstance(before.node, Name) or before.end != prime.start:
        raise mistake(
            [prime],
            "is a prime, which belongs directly after a variable, as in x'."
            " For the rate of anything longer, give that a name first.",
        )
    name = Name(before.node.name, before.node.primes + PRIMES[prime.text])
    token = Token("name", before.text + prime.text, before.start, name)
    if name.primes > MOST_PRIMES:
        raise mistake([token], f"has more than {MOST_PRIMES} primes. Give a lower rate a name.")
    return token
