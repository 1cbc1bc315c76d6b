"""How names are spelled, declared, found and shown."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection

from sphinx_pendulum._errors import quoted
from sphinx_pendulum._formulas.functions import FUNCTIONS
from sphinx_pendulum._formulas.tree import Name

LONGEST_NAME = 40

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
FRACTIONS = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒"
PRIMES = dict.fromkeys("'’‘′´ʹʼ", 1) | dict.fromkeys('"”″ʺ', 2) | {"‴": 3}
# Unicode counts most of those, and the º typed for degrees, as letters. They end a name.
_LETTER = rf"[^\W\dº{SUPERSCRIPTS}{FRACTIONS}{''.join(PRIMES)}]"
WORD = rf"{_LETTER}(?:{_LETTER}|[\d\u0300-\u036f\u20db])*"

_GREEK = {
    # Unicode's own spelling is "lamda". Letters that look Latin are left out.
    letter: unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
}
_GREEK |= {letter: _GREEK[letter.lower()].capitalize() for letter in "ΓΔΘΛΞΠΣΦΨΩ"}
GREEK_LETTERS = {name: letter for letter, name in _GREEK.items()}
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

_DOTS = {"\u0307": 1, "\u0308": 2, "\u20db": 3}
# Only a lone letter takes dots (ẋ, θ̈1, bob.v̇x): the ä of "bär" is no acceleration.
_DOTTED = re.compile(rf"(.+\.)?(\w[\d₀-₉]*)([{''.join(_DOTS)}])([xyz]?(?:[\d_₀-₉ₐ-ₜ]\w*)?)")


def canonical(name: str) -> str:
    """The one spelling of a name: ``θ₁`` is ``theta1``, and ``vₓ`` is ``v_x``. Case matters."""
    name = re.sub(r"_?([ₐ-ₜᵢ-ᵥⱼ]+)", r"_\1", name.strip())
    plain = unicodedata.normalize("NFKC", name)
    # A Greek letter within a word or under an accent stays, so that Δx is not "Deltax".
    letters = r"(?:[^\W\d_]|[\u0300-\u036f])+"
    return re.sub(letters, lambda run: _GREEK.get(run[0], run[0]), plain)


def with_primes(typed: str) -> str:
    """The one spelling of a name that may be a rate: ``θ′`` and ``θ̇`` are ``theta'``."""
    stem = typed.strip().rstrip("".join(PRIMES))
    word, dots = _without_dots(stem)
    return canonical(word) + "'" * (dots + sum(PRIMES[sign] for sign in typed.strip()[len(stem) :]))


def symbol(name: str) -> str:
    """A name as an axis shows it: ``theta1`` is ``θ₁``, and ``omega_d'`` is ``ω_d′``."""
    match = re.fullmatch(r"([^\W\d_]+)(?:_?([0-9]+)|(_\w+))?('*)", name)
    if not match:
        return name
    stem, digits, ending, primes = match.groups("")
    stem = GREEK_LETTERS.get(stem, stem)
    if len(stem) > 1:
        return name
    return stem + digits.translate(_LOWERED) + ending + primes.replace("''", "″").replace("'", "′")


def name_problem(name: str) -> str:
    """A sentence on why an author may not declare this name, or nothing if they may."""
    name = name.strip()
    spelled = canonical(name)
    if not name:
        return "the name is missing."
    if len(spelled) > LONGEST_NAME:
        why = f"is longer than {LONGEST_NAME} characters. Choose a shorter name."
    elif name[-1] in PRIMES or _without_dots(name)[1]:
        why = "is read as a rate. Choose a name with no prime, and no dots on a lone letter."
    elif not all(re.fullmatch(WORD, form) and form[0].isalpha() for form in (name, spelled)):
        why = "is not a name. Use a letter, then letters, digits or _."
    elif spelled in FUNCTIONS:
        why = "is a function. Choose another name."
    elif spelled in ("pi", "t"):
        why = f"is {'the time' if spelled == 't' else 'the number π'}. Choose another name."
    else:
        return ""
    return f"{quoted(name)} {why}"


def find(typed: str, names: Collection[str]) -> Name | None:
    """The declared name that a word spells, with the primes that its dots stand for."""
    for word, primes in ((typed, 0), _without_dots(typed)):
        for spelled in (word, canonical(word)):
            # The link m1_1-m1_2 has underscores of its own, so each is also tried alone.
            hyphenated = [
                f"{spelled[:at]}-{spelled[at + 1 :]}" for at, c in enumerate(spelled) if c == "_"
            ]
            for candidate in (spelled, spelled.replace("_", "-"), *hyphenated):
                if candidate in names:
                    return Name(candidate, primes)
    return None


def _without_dots(word: str) -> tuple[str, int]:
    match = _DOTTED.fullmatch(unicodedata.normalize("NFD", word))
    if not match:
        return word, 0
    owner, letter, dots, ending = match.groups("")
    return unicodedata.normalize("NFC", owner + letter + ending), _DOTS[dots]
