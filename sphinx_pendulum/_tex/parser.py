"""Finds the formulas in a label, and reads each into a list of atoms."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from sphinx_pendulum._tex.commands import (
    ACCENT_NAMES,
    ACCENTS,
    CHARACTERS,
    FUNCTIONS,
    OPERATORS,
    RELATIONS,
    SPACES,
)

_LONGEST_FORMULA = 300
_DEEPEST_NESTING = 12

# No space stands just inside the dollars and no digit follows them, so prices are no formulas.
_FORMULA = re.compile(rf"\$(?!\s)([^$]{{1,{_LONGEST_FORMULA}}})(?<!\s)\$(?![0-9])")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
_PRIMES = {"'": 1, "’": 1, "′": 1, "″": 2, "‴": 3}
_RAISED = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻]+")
_LOWERED = re.compile("[₀-₉₊₋ₐ-ₜᵢ-ᵥⱼ]+")
_RESPELLINGS = {"-": "−", "⋅": "·", "µ": "μ"}

Kind = Literal["letter", "upright", "function", "operator", "relation", "comma", "space"]
"""What an atom is, which decides its font and the gaps beside it. Only a letter is italic."""


@dataclass(frozen=True)
class Atom:
    """A character, a function's name or a group in braces, with all that is attached to it."""

    nucleus: str | Formula
    """Its characters, or the atoms of a group. For a space it is the key in ``SPACES``."""
    kind: Kind = "upright"
    accent: str = ""
    """The combining character of the accent above it, if it has one."""
    index: Formula = ()
    power: Formula = ()
    primes: int = 0


Formula = tuple[Atom, ...]
"""The atoms of a formula, from left to right."""


@dataclass(frozen=True)
class Piece:
    """A stretch of a label that is either plain text or one formula."""

    typed: str
    """Its characters, with the dollars of a formula."""
    atoms: Formula = ()
    """The formula. It is empty for plain text."""


@lru_cache(maxsize=4096)
def split_label(label: str) -> tuple[Piece, ...]:
    """Returns the pieces of a label. What does not parse stays plain text, with its dollars."""
    pieces = []
    end = 0
    for match in _FORMULA.finditer(label):
        try:
            atoms = _Parser(match[1]).formula()
        except _NotTexError:
            continue
        if _shows_something(atoms):
            pieces += [Piece(label[end : match.start()]), Piece(match[0], atoms)]
            end = match.end()
    pieces.append(Piece(label[end:]))
    return tuple(piece for piece in pieces if piece.typed)


def _shows_something(atoms: Formula) -> bool:
    for atom in atoms:
        if atom.primes or _shows_something(atom.index + atom.power):
            return True
        if isinstance(atom.nucleus, tuple):
            if _shows_something(atom.nucleus):
                return True
        elif atom.kind != "space":
            return True
    return False


class _NotTexError(Exception):
    """The text between two dollars is not in the part of TeX that labels know."""


class _Parser:
    """Reads one formula by recursive descent."""

    def __init__(self, source: str) -> None:
        self._tokens = _TOKEN.findall(_with_tex_scripts(source))[::-1]
        """The tokens that are still to be read, with the next one last."""
        self._depth = 0
        self._is_upright = False

    def formula(self, closing: str = "") -> Formula:
        """Returns the atoms up to the closing token, which is "" for the end of the source."""
        atoms: list[Atom] = []
        while (token := self._next()) != closing:
            if token in ("_", "^") or token in _PRIMES or token in ACCENT_NAMES:
                has_base = atoms and atoms[-1].kind != "space"
                base = atoms.pop() if has_base else Atom(())
                atoms.append(self._attach(token, base))
            else:
                atoms.append(self._atom(token))
        return tuple(atoms)

    def _next(self) -> str:
        """Returns the next token that is no white space, or "" at the end."""
        while self._tokens:
            token: str = self._tokens.pop()
            if not token.isspace():
                return token
        return ""

    def _attach(self, token: str, base: Atom) -> Atom:
        """Returns the atom with the prime, accent, index or power that the token begins."""
        if token in _PRIMES:
            return replace(base, primes=base.primes + _PRIMES[token])
        if token == "_" and not base.index:
            return replace(base, index=self._argument())
        if token == "^" and not base.power:
            if self._skip(r"\prime"):
                return replace(base, primes=base.primes + 1)
            if self._skip(r"\circ"):
                return Atom((base, Atom("°")))
            return replace(base, power=self._argument())
        if token in ACCENT_NAMES and not base.accent:
            return replace(base, accent=token)
        raise _NotTexError

    def _skip(self, command: str) -> bool:
        """Skips the command, with or without braces, and returns whether it came next."""
        for tokens in ([command], ["}", command, "{"]):
            if self._tokens[-len(tokens) :] == tokens:
                del self._tokens[-len(tokens) :]
                return True
        return False

    def _argument(self) -> Formula:
        """Returns the atoms of the next group, or the next atom alone."""
        token = self._next()
        atom = self._atom(token)
        return atom.nucleus if token == "{" and isinstance(atom.nucleus, tuple) else (atom,)

    def _atom(self, token: str) -> Atom:
        """Returns the atom that begins with the token."""
        self._depth += 1
        if self._depth > _DEEPEST_NESTING or token in ("", "}", "_", "^", "&", "#"):
            raise _NotTexError
        if token == "{":
            atom = Atom(self.formula("}"))
        elif token == "~":
            atom = Atom(" ", "space")
        elif token.startswith("\\"):
            atom = self._command(token[1:])
        else:
            atom = self._character(_RESPELLINGS.get(token, token))
        self._depth -= 1
        return atom

    def _command(self, name: str) -> Atom:
        if name in CHARACTERS:
            return self._character(CHARACTERS[name])
        if name in FUNCTIONS:
            return Atom(name, "function")
        if name in SPACES:
            return Atom(name, "space")
        if name in ACCENTS:
            atoms = self._argument()
            if len(atoms) == 1 and atoms[0] == Atom(atoms[0].nucleus, atoms[0].kind):
                return replace(atoms[0], accent=ACCENTS[name])
            return Atom(atoms, accent=ACCENTS[name])
        if name == "mathrm":
            was_upright = self._is_upright
            self._is_upright = True
            atoms = self._argument()
            self._is_upright = was_upright
            return Atom(atoms)
        if name == "text":
            return self._words()
        raise _NotTexError

    def _words(self) -> Atom:
        r"""Returns the argument of ``\text``, which keeps its spaces and may hold no command."""
        if self._next() != "{":
            raise _NotTexError
        atoms: list[Atom] = []
        while self._tokens and self._tokens[-1] != "{" and not self._tokens[-1].startswith("\\"):
            token = self._tokens.pop()
            if token == "}":
                return Atom(tuple(atoms))
            atoms.append(Atom(" ", "space") if token.isspace() else Atom(token))
        raise _NotTexError

    def _character(self, character: str) -> Atom:
        if character in OPERATORS:
            return Atom(character, "operator")
        if character in RELATIONS:
            return Atom(character, "relation")
        if character in ",;":
            return Atom(character, "comma")
        # As in TeX, Greek capitals are upright.
        is_italic = character.isalpha() and not "Α" <= character <= "Ω" and not self._is_upright
        return Atom(character, "letter" if is_italic else "upright")


def _with_tex_scripts(source: str) -> str:
    """Returns the source with Unicode's indices and powers as TeX, and ẋ as x and a dot."""
    for sign, pattern in (("^", _RAISED), ("_", _LOWERED)):
        for characters in sorted(pattern.findall(source), key=len, reverse=True):
            plain = unicodedata.normalize("NFKC", characters)
            source = source.replace(characters, f"{sign}{{{plain}}}")
    return "".join(map(_with_accent_apart, unicodedata.normalize("NFC", source)))


def _with_accent_apart(character: str) -> str:
    """Returns a letter and its mathematical accent. The fonts have those of Latin-1 whole."""
    parts = unicodedata.normalize("NFD", character)
    return parts if character > "ÿ" and parts[1:] in ACCENT_NAMES else character
