"""How names are spelled, declared, found and shown."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from sphinx_pendulum._errors import quoted
from sphinx_pendulum._formulas.functions import RESERVED_FUNCTIONS
from sphinx_pendulum._tex.commands import GREEK_LETTERS
from sphinx_pendulum._tex.symbols import with_dollars

LONGEST_NAME = 40
"""The most characters that a declared name may have."""

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
FRACTIONS = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒"
MOST_PRIMES = 4
"""The highest derivative that a formula may use."""
PRIMES = dict.fromkeys("'’‘′´ʹʼ", 1) | dict.fromkeys('"”″ʺ', 2) | {"‴": 3}
"""The signs that people type for primes, each with the number of primes that it stands for."""

# Unicode counts most of those signs, and the º typed for degrees, as letters. They end a name.
_LETTER = rf"[^\W\dº{SUPERSCRIPTS}{FRACTIONS}{''.join(PRIMES)}]"
WORD = rf"{_LETTER}(?:{_LETTER}|[\d\u0300-\u036f\u20db])*"
"""The pattern of a name: a letter or _, and then more of those, digits or combining accents."""
DOTTED_WORD = rf"{WORD}(?:\.{WORD})*"
"""The pattern of a name that may have an owner, such as ``bob.x``."""
NAME_WITH_PRIMES = rf"{DOTTED_WORD}[{''.join(PRIMES)}]*"
"""The pattern of a name that may also be a rate, such as ``bob.x''``."""

GREEK_NAMES = {letter: name for name, letter in GREEK_LETTERS.items()}
"""The name of each Greek letter, such as ``theta`` for θ."""
_SUBSCRIPT_DIGITS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

_DOTS = {"\u0307": 1, "\u0308": 2, "\u20db": 3}
"""The combining dots above a letter, each with the number of primes that it stands for."""
# Only a lone letter takes dots (ẋ, θ̈1, bob.v̇x): the ä of "bär" is no acceleration.
_DOTTED = re.compile(rf"(.+\.)?(\w[\d₀-₉]*)([{''.join(_DOTS)}])([xyz]?(?:[\d_₀-₉ₐ-ₜ]\w*)?)")


@lru_cache(4096)
def canonical(name: str) -> str:
    """Returns the one spelling of a name: ``θ₁`` is ``theta1``, and ``vₓ`` is ``v_x``.

    Letter case is kept.
    """
    with_underscores = re.sub(r"_?([ₐ-ₜᵢ-ᵥⱼ]+)", r"_\1", name.strip())
    plain = unicodedata.normalize("NFKC", with_underscores)
    # A Greek letter within a word or under an accent stays, so that Δx is not "Deltax".
    run_of_letters = r"(?:[^\W\d_]|[\u0300-\u036f])+"
    return re.sub(run_of_letters, lambda run: GREEK_NAMES.get(run[0], run[0]), plain)


@lru_cache(4096)
def with_primes(typed: str) -> str:
    """Returns the one spelling of a name that may be a rate: ``θ′`` and ``θ̇`` are ``theta'``."""
    typed = typed.strip()
    stem = typed.rstrip("".join(PRIMES))
    primes = sum(PRIMES[sign] for sign in typed[len(stem) :])
    word, dots = without_dots(stem)
    return canonical(word) + "'" * (dots + primes)


def symbol(name: str) -> str:
    """Returns a name as prose shows it: ``theta1`` is ``θ₁``, and ``omega_d'`` is ``ω_d′``."""
    match = re.fullmatch(r"([^\W\d_]+)(?:_?([0-9]+)|(_\w+))?('*)", name)
    if not match:
        return name
    stem, digits, ending, primes = match.groups("")
    letter = GREEK_LETTERS.get(stem, stem)
    if len(letter) > 1:
        return name
    if stem == "p" and ending[1:] in GREEK_LETTERS:
        # This is the momentum of an angle.
        ending = f"_{GREEK_LETTERS[ending[1:]]}"
    true_primes = primes.replace("''", "″").replace("'", "′")
    return letter + digits.translate(_SUBSCRIPT_DIGITS) + ending + true_primes


def math_symbol(name: str) -> str:
    """Returns a name as a picture shows it: ``theta1`` is ``$θ₁$``, and a word stays a word."""
    return with_dollars(symbol(name))


def name_problem(name: str) -> str:
    """Returns a sentence on why an author may not declare this name, or "" if they may."""
    name = name.strip()
    if not name:
        return "the name is missing."
    spelling = canonical(name)
    _, dots = without_dots(name)
    if len(spelling) > LONGEST_NAME:
        reason = f"is longer than {LONGEST_NAME} characters. Choose a shorter name."
    elif name[-1] in PRIMES or dots:
        reason = "is read as a rate. Choose a name with no prime, and no dots on a lone letter."
    elif not all(re.fullmatch(WORD, form) and form[0].isalpha() for form in (name, spelling)):
        reason = "is not a name. Use a letter, then letters, digits or _."
    elif spelling in RESERVED_FUNCTIONS:
        reason = "is a function. Choose another name."
    elif spelling == "t":
        reason = "is the time. Choose another name."
    elif spelling == "pi":
        reason = "is the number π. Choose another name."
    else:
        return ""
    return f"{quoted(name)} {reason}"


def without_dots(word: str) -> tuple[str, int]:
    """Returns the word without the dots above its letter, and how many dots there were."""
    match = _DOTTED.fullmatch(unicodedata.normalize("NFD", word))
    if not match:
        return word, 0
    owner, letter, dots, ending = match.groups("")
    return unicodedata.normalize("NFC", owner + letter + ending), _DOTS[dots]
