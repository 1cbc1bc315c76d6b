"""What to tell an author about a word or a sign that formulas do not know."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Collection

from sphinx_pendulum._errors import did_you_mean, quoted
from sphinx_pendulum._formulas.functions import FUNCTIONS
from sphinx_pendulum._formulas.names import LONGEST_NAME, canonical, find

_MOST_COMPARED = 400
_MOST_LISTED = 12

_CONDITIONS = 'Write "(a < b) (c < d)" if both must hold, and "max(a < b, c < d)" if either may.'
_SIGNS = {
    "|": 'Write "abs(x)" for an absolute value, and "max(a < b, c < d)" for either condition.',
    "{}": 'Use round brackets, as in "e^(-t)", and none in a name, as in "v_max".',
    "\\": 'Formulas are not LaTeX: write "theta", "sin(x)" and "a/b".',
    "$`“„«": "Leave out the marks around the formula.",
    "%": 'Write "0.05" for 5 %. There is no remainder.',
    "&": _CONDITIONS,
    "!": 'Write "!=" for "is not equal". There is no factorial.',
    "?:": 'Write "a/b" to divide, and "if(condition, a, b)" to choose.',
    ";": "Separate the arguments of a function with commas.",
    ".": 'Write "*" to multiply, and no space in a name such as "bob.x".',
    "±∓": 'Write one formula with "+" and one with "-".',
    "∂˙": "Write a rate with a prime, as in x'.",
    "∆": 'In a name, write the Greek letter Δ, or "Delta".',
}
_WORDS = {
    "arcsin arccos arctan arctan2": "The inverse functions are asin, acos, atan and atan2.",
    "cot sec csc cosec": 'Write "1/tan(x)", "1/cos(x)" or "1/sin(x)".',
    "log10 log2 log_10 log_2 lg": 'Write "ln(x)/ln(10)" for base 10, and likewise for others.',
    "sgn": 'Did you mean "sign"?',
    "pow": 'Write "a^b".',
    "hypot": 'Write "sqrt(x^2 + y^2)".',
    "and or": _CONDITIONS,
    "then else": 'Write "if(condition, a, b)".',
    "deg degree degrees rad": 'Angles are in radians, or written as "30°".',
    "kg cm mm km ms Hz": "A formula has no units: write its numbers in SI.",
    "dt": "Write a rate with a prime, as in x'.",
    "time": 'Did you mean "t"?',
}


def for_sign(sign: str) -> str:
    usual = "Use numbers, names, functions, brackets and + - * / ^."
    return next((hint for signs, hint in _SIGNS.items() if sign in signs), usual)


def for_word(word: str, names: Collection[str]) -> str:
    spelled = canonical(word)
    known = _neighbours(spelled, names)
    for other in (*known, *FUNCTIONS, "pi"):
        if other.lower() == spelled.lower():
            return f"Letter case matters. Did you mean {quoted(other)}?"
    for words, hint in _WORDS.items():
        if spelled in words.split():
            return hint
    if meant := _as_rate(word, names) or as_product(word, names):
        return f"Did you mean {quoted(meant)}?"
    if (bare := re.sub(r"^(np|numpy|math)\.", "", spelled)) in (*FUNCTIONS, "pi"):
        return f"Did you mean {quoted(bare)}?"
    if nearest := did_you_mean(spelled, [*known, *FUNCTIONS] if len(spelled) > 2 else known):
        return nearest.strip()
    shortest = sorted(known, key=len)[:_MOST_LISTED]
    more = f" and {len(names) - len(shortest)} more" if len(names) > len(shortest) else ""
    return f"Use one of {', '.join(shortest)}{more}." if shortest else "Write a number."


def for_hyphenated(words: str, names: Collection[str]) -> str:
    """The nearest hyphenated name, where a link may be named from its other end, or nothing."""
    turned = re.sub(r"(\w+)-(\w+)", r"\2-\1", words)
    if turned in names:
        return f"Did you mean {quoted(turned)}?"
    return did_you_mean(words, (name for name in _neighbours(words, names) if "-" in name)).strip()


def _neighbours(word: str, names: Collection[str]) -> list[str]:
    """The names around the word in the alphabet, as comparing it with all would be slow."""
    ordered = sorted(sorted(names), key=str.lower)
    middle = bisect(ordered, word.lower(), key=str.lower)
    first = max(0, min(middle - _MOST_COMPARED // 2, len(ordered) - _MOST_COMPARED))
    return ordered[first : first + _MOST_COMPARED]


def _as_rate(word: str, names: Collection[str]) -> str:
    for pattern, primes in (("(.+?)_?ddot", "''"), ("(.+?)_?dot", "'"), ("d(.+)", "'")):
        match = re.fullmatch(pattern, word)
        if match and match[1] != "t" and find(match[1], names):
            return match[1] + primes
    return ""


def as_product(word: str, names: Collection[str]) -> str:
    """The word cut into the fewest known ones: ``mgsinθ`` is ``m g sin(θ)``."""
    if len(word) > LONGEST_NAME:
        return ""
    cuts: dict[int, list[str]] = {len(word): []}
    for start in reversed(range(len(word))):
        ways = []
        for end, rest in cuts.items():
            piece = word[start:end].removeprefix(".")
            if piece in FUNCTIONS and rest:
                ways.append([f"{piece}({' '.join(rest)})"])
            elif piece in FUNCTIONS or canonical(piece) == "pi" or find(piece, names):
                ways.append([piece, *rest])
        if ways:
            cuts[start] = min(ways, key=len)
    return " ".join(cuts.get(0, []))
