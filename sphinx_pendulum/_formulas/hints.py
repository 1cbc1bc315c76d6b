"""What to tell an author about a word or a sign that formulas do not know."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Collection

from sphinx_pendulum._errors import did_you_mean, quoted
from sphinx_pendulum._formulas.functions import FUNCTIONS, RESERVED_FUNCTIONS
from sphinx_pendulum._formulas.names import LONGEST_NAME, canonical
from sphinx_pendulum._formulas.namespace import find

_MOST_COMPARED = 400
"""The most names that an unknown word is compared with."""
_MOST_LISTED = 12
"""The most names that a hint lists."""

FOR_UNIT = "A formula has no units: write its numbers in SI."
"""The hint for a unit after a number."""
FOR_DERIVATIVE = (
    "Only a rate in time can be written, as in x'. Work out any other derivative, or give the law"
    ' as "lagrangian = …".'
)
"""The hint for a partial derivative, or one by another variable than the time."""

_UNITS = "sec secs min ms μs h hr s kg cm mm km Hz N J W".split()  # noqa: SIM905
"""The words that are most likely units if they follow a number."""
_SIGN_HINTS = {
    "|": 'Write "abs(x)" for an absolute value, and "a < b or c < d" for either condition.',
    "{}": 'Use round brackets, as in "2 (a + b)".',
    "`“„«": "Leave out the marks around the formula.",
    "%": 'Write "0.05" for 5 %, and "mod(a, b)" for a remainder.',
    "&": 'Write "a < b and c < d" if both must hold.',
    "!": 'Write "!=" for "is not equal". There is no factorial.',
    "?:": 'Write "a/b" to divide, and "if(condition, a, b)" to choose.',
    ";": "Separate the arguments of a function with commas.",
    ".": 'Write "*" to multiply, and no space in a name such as "bob.x".',
    "±∓": 'Write one formula with "+" and one with "-".',
    "∂∇": FOR_DERIVATIVE,
    "∑": 'Write "sum(term, n, 1, 20)".',
    "˙": "Write a rate with a prime, as in x'.",
    "∆": 'In a name, write the Greek letter Δ, or "Delta".',
}
"""The hint for each of the signs in a key."""
_WORD_HINTS = {
    "arcsin arccos arctan arctan2": "The inverse functions are asin, acos, atan and atan2.",
    "cot sec csc cosec": 'Write "1/tan(x)", "1/cos(x)" or "1/sin(x)".',
    "log10 log2 log_10 log_2 lg": 'Write "ln(x)/ln(10)" for base 10, and likewise for others.',
    "sgn": 'Did you mean "sign"?',
    "pow": 'Write "a^b".',
    "hypot": 'Write "sqrt(x^2 + y^2)".',
    "not": 'Write the opposite comparison, as in "x >= 0".',
    "floor": 'Write "x - mod(x, 1)".',
    "then else": 'Write "if(condition, a, b)".',
    "deg degree degrees rad": 'Angles are in radians, or written as "30°".',
    "kg cm mm km ms Hz": FOR_UNIT,
    "dt": "Write a rate with a prime, as in x'.",
    "time": 'Did you mean "t"?',
}
"""The hint for each of the words in a key."""


def for_sign(sign: str) -> str:
    """Returns the hint for a character that has no meaning in a formula."""
    for signs, hint in _SIGN_HINTS.items():
        if sign in signs:
            return hint
    return "Use numbers, names, functions, brackets and + - * / ^."


def for_derivative(of: str | None, by: str, is_second: bool) -> str:
    """Returns the hint for a derivative such as ``dx/dt`` or ``dH/dp``."""
    if by not in ("t", "t2"):
        return FOR_DERIVATIVE
    if not of:
        return "Write a rate with a prime, as in x'. Give anything longer a name first."
    primes = "''" if is_second else "'"
    return f"Did you mean {quoted(of + primes)}?"


def for_word(word: str, names: Collection[str], is_called: bool, follows_number: bool) -> str:
    """Returns the hint for a word that is none of the ``names``. The surest guess comes first.

    ``is_called`` says that a bracket or a power follows it.
    """
    spelling = canonical(word)
    if follows_number and not is_called and word in _UNITS:
        if len(word) > 1:
            return FOR_UNIT
        return f"{for_word(word, names, False, False)} If it is a unit, give the bare number in SI."
    neighbours = _neighbours(spelling, names)
    for known in (*neighbours, *FUNCTIONS, "pi"):
        if known.lower() == spelling.lower():
            return f"Letter case matters. Did you mean {quoted(known)}?"
    for words, hint in _WORD_HINTS.items():
        if spelling in words.split() and (is_called or spelling != "sec"):
            return hint
    meant = _as_rate(word, names) or as_product(word, names) or _without_module(spelling)
    if meant:
        return f"Did you mean {quoted(meant)}?"
    # A word of one or two letters is near many functions, and is meant as none of them.
    candidates = [*neighbours, *FUNCTIONS] if len(spelling) > 2 else neighbours
    if nearest := did_you_mean(spelling, candidates).strip():
        return nearest
    some_names = _some_names(neighbours, len(names))
    return f'{some_names} Or define a function, as in "f(u) = u^2".' if is_called else some_names


def for_hyphenated(words: str, names: Collection[str]) -> str:
    """Returns a hint with the nearest hyphenated name, or "" if none is near."""
    # A link may have been named from its other end.
    swapped = re.sub(r"(\w+)-(\w+)", r"\2-\1", words)
    if swapped in names:
        return f"Did you mean {quoted(swapped)}?"
    hyphenated = (name for name in _neighbours(words, names) if "-" in name)
    return did_you_mean(words, hyphenated).strip()


def as_product(word: str, names: Collection[str]) -> str:
    """Returns the word cut into the fewest known ones, or "" if it cannot be cut.

    ``mgsinθ`` gives ``m g sin(θ)``.
    """
    if len(word) > LONGEST_NAME:
        return ""
    # For each position, this holds the fewest factors that the word from there on is made of.
    factors_from: dict[int, list[str]] = {len(word): []}
    for start in reversed(range(len(word))):
        cuts = []
        for end, later_factors in factors_from.items():
            piece = word[start:end].removeprefix(".")
            if piece in RESERVED_FUNCTIONS and later_factors:
                cuts.append([f"{piece}({' '.join(later_factors)})"])
            elif piece in RESERVED_FUNCTIONS or canonical(piece) == "pi" or find(piece, names):
                cuts.append([piece, *later_factors])
        if cuts:
            factors_from[start] = min(cuts, key=len)
    return " ".join(factors_from.get(0, []))


def _neighbours(word: str, names: Collection[str]) -> list[str]:
    """Returns the names around the word in the alphabet. Comparing it with all would be slow."""
    ordered = sorted(sorted(names), key=str.lower)
    middle = bisect(ordered, word.lower(), key=str.lower)
    first = max(0, min(middle - _MOST_COMPARED // 2, len(ordered) - _MOST_COMPARED))
    return ordered[first : first + _MOST_COMPARED]


def _as_rate(word: str, names: Collection[str]) -> str:
    """Returns ``x'`` for ``xdot``, and ``x''`` for ``xddot``. Other words give ""."""
    for pattern, primes in (("(.+?)_?ddot", "''"), ("(.+?)_?dot", "'")):
        match = re.fullmatch(pattern, word)
        if match and match[1] != "t" and find(match[1], names):
            return match[1] + primes
    return ""


def _without_module(word: str) -> str:
    """Returns ``cos`` for Python's ``np.cos`` or ``math.cos``. Other words give ""."""
    bare = re.sub(r"^(np|numpy|math)\.", "", word)
    return bare if bare in (*FUNCTIONS, "pi") else ""


def _some_names(names: Collection[str], total: int) -> str:
    """Returns a hint that lists the shortest of those names, and counts the rest of the total."""
    shortest = sorted(names, key=len)[:_MOST_LISTED]
    if not shortest:
        return "Write a number."
    more = f" and {total - len(shortest)} more" if total > len(shortest) else ""
    return f"Use one of {', '.join(shortest)}{more}."
