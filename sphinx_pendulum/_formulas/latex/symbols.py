"""Reads a name in LaTeX with its dots, primes and index, and finds how the figure spells it."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from sphinx_pendulum._formulas.functions import FUNCTIONS
from sphinx_pendulum._formulas.latex.cursor import Cursor
from sphinx_pendulum._formulas.names import DOTTED_WORD, PRIMES, WORD, canonical
from sphinx_pendulum._formulas.namespace import find
from sphinx_pendulum._tex.commands import GREEK_LETTERS

UPRIGHT = (r"\mathrm", r"\text", r"\textrm", r"\operatorname")
"""The commands that set their argument in upright letters."""

_DOTS = {r"\dot": 1, r"\ddot": 2, r"\dddot": 3, r"\ddddot": 4}
_SCRIPT = (r"\mathcal", r"\mathscr", r"\mathfrak", r"\cal")
_STEMS = {f"\\{name}": (name,) for name in GREEK_LETTERS} | {
    r"\varphi": ("phi", "varphi"),
    r"\vartheta": ("theta", "vartheta"),
    r"\varepsilon": ("epsilon", "varepsilon"),
    r"\varrho": ("rho", "varrho"),
    r"\ell": ("l", "ell"),
    r"\hbar": ("ħ", "hbar"),
}
"""The names that each command for a letter may stand for, with the usual one first."""
_PRIME = rf"[{''.join(PRIMES)}]|\^\s*\\prime|\^\s*\{{(?:\s*\\prime)+\s*\}}"
_FONT_IN_INDEX = r"\\(?:mathrm|mathit|textrm|text|rm|operatorname)(?![a-zA-Z])|[{}\s]"
_MOST_ENCLOSURES = 6


@dataclass(frozen=True)
class Symbol:
    """One name as LaTeX writes it."""

    stems: tuple[str, ...]
    """The names that its letter or word may stand for, with the usual one first."""
    index: str = ""
    primes: int = 0
    power: Cursor | None = None
    """An exponent that was typed before the index, as in ``x^2_1``."""

    @property
    def is_plain(self) -> bool:
        """Whether it has no index, dot, prime or exponent."""
        return not (self.index or self.primes or self.power)

    def known_spelling(self, known: Collection[str]) -> str:
        """Returns the spelling that is one of those names, or "" if none is."""
        for stem in reversed(self.stems):
            for spelling in self._spellings(stem):
                if find(spelling, known):
                    return spelling
        return ""

    def spelling(self, known: Collection[str]) -> str:
        """Returns the name without primes: the known spelling, or else the usual one."""
        return self.known_spelling(known) or self._spellings(self.stems[0])[0]

    def _spellings(self, stem: str) -> list[str]:
        if not self.index:
            return [stem]
        # The explanation prints bob.x as x with the index bob.
        spellings = [f"{stem}_{self.index}", f"{self.index}.{stem}"]
        # Letters stay apart from their index, since m_g is not the name mg.
        if self.index[0].isdecimal():
            spellings.insert(1, stem + self.index)
        return spellings


def read_symbol(cursor: Cursor, known: Collection[str], depth: int = 0) -> Symbol | None:
    """Takes the name that comes next, if one does. Of a product such as ``mgl`` it takes ``m``."""
    if depth > _MOST_ENCLOSURES:
        return None
    start = cursor.at
    symbol = _read_stem(cursor, known, depth)
    if not symbol:
        cursor.at = start
        return None
    return _with_scripts(symbol, cursor)


def whole_symbol(cursor: Cursor, known: Collection[str], depth: int = 0) -> Symbol | None:
    """Returns the name that fills the cursor's whole stretch, if one does."""
    inner = replace(cursor)
    symbol = read_symbol(inner, known, depth)
    return None if inner.next else symbol


def _read_stem(cursor: Cursor, known: Collection[str], depth: int) -> Symbol | None:
    """Takes a letter or a word, with the dots above it."""
    start = cursor.start
    item = cursor.next
    if item in _STEMS:
        return Symbol(_STEMS[cursor.take()])
    if item == "{":
        return whole_symbol(cursor.argument(start), known, depth + 1)
    if item in _DOTS:
        cursor.take()
        symbol = whole_symbol(cursor.argument(start), known, depth + 1)
        if not symbol or symbol.power:
            raise cursor.mistake(
                start,
                "has its dot above more than a name.",
                r'Write "\dot{x}^2" for the square of a rate. For the rate of anything longer,'
                " give that a name first.",
            )
        return replace(symbol, primes=symbol.primes + _DOTS[item])
    if item in (*UPRIGHT, r"\mathit", *_SCRIPT):
        cursor.take()
        word = cursor.argument(start).rest
        if item in _SCRIPT and word == "L":
            return Symbol(("lagrangian",))
        return Symbol((word,)) if re.fullmatch(DOTTED_WORD, word) else None
    if not item[:1].isalpha() or not re.fullmatch(WORD, item):
        return None
    return Symbol((_take_word(cursor, known),))


def _take_word(cursor: Cursor, known: Collection[str]) -> str:
    """Takes a whole word if that is a name or no product of names, and otherwise one letter."""
    start = cursor.start
    match = cursor.match(DOTTED_WORD)
    word = match[0].rstrip("_") if match else ""
    letters = re.split(r"[\d_.]", word)[0]
    before = cursor.text[:start]
    begins_word = not before[-1:].isalpha() or re.search(r"(?:\\[a-zA-Z]+|[_^].)$", before)
    if begins_word:
        with_index = _with_scripts(Symbol((word,)), cursor.within(start + len(word), cursor.end))
        if _is_word(word, known) or with_index.known_spelling(known):
            cursor.at = start + len(word)
            return word
    function = next((name for name in FUNCTIONS if name == letters), "")
    if function and (begins_word or _unknown_letters(letters, known)):
        cursor.at = start + len(function)
        return function
    # With one unknown letter the word is taken for a product, and the message names that letter.
    ending = "|".join(FUNCTIONS)
    if begins_word and len(_unknown_letters(re.sub(f"(?:{ending})$", "", letters), known)) > 1:
        cursor.at = start + len(word)
        return word
    return cursor.take()


def _is_word(word: str, known: Collection[str]) -> bool:
    return bool(find(word, known)) or word in (*FUNCTIONS, "pi", "sum", "and", "or")


def _unknown_letters(letters: str, known: Collection[str]) -> set[str]:
    """Returns the letters that are no names. The last may be one with its index, as in ``ml_1``."""
    unknown = {letter for letter in letters if letter not in "eπ" and not find(letter, known)}
    last = canonical(letters[-1:])
    if any(re.match(rf"{re.escape(last)}[\d_]", name) for name in known):
        unknown.discard(letters[-1:])
    return unknown


def _with_scripts(symbol: Symbol, cursor: Cursor) -> Symbol:
    """Takes the index and the primes that follow a letter, in any order."""
    while True:
        cursor.take_match(r"\{\s*\}")
        start = cursor.start
        if prime := cursor.take_match(_PRIME):
            count = PRIMES.get(prime[0]) or prime[0].count("prime")
            symbol = replace(symbol, primes=symbol.primes + count)
        elif cursor.next == "_" and not symbol.index:
            cursor.take()
            symbol = replace(symbol, index=_read_index(cursor, start))
        elif not symbol.power and cursor.match(r"\^\s*(?:\w|\{[^{}]*\})\s*_"):
            cursor.take()
            symbol = replace(symbol, power=cursor.argument(start))
        else:
            return symbol


def _read_index(cursor: Cursor, start: int) -> str:
    """Takes what follows an underscore, and returns it as it stands in a plain name."""
    if cursor.next in UPRIGHT:
        cursor.take()
    typed = re.sub(_FONT_IN_INDEX, "", cursor.argument(start).rest)
    index = re.sub(r"\\[a-zA-Z]+", lambda name: _STEMS.get(name[0], (name[0][1:],))[0], typed)
    index = index.replace(",", "_")
    if not re.fullmatch(r"\w+", index):
        raise cursor.mistake(start, "is not the index of a name.", "Use letters and digits.")
    return index
