"""Tells whether a line's first word begins a part, or is one of the author's names in an equation.

An author may declare a name such as ``damper`` or ``line``, and begin an equation with it.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from sphinx_pendulum._body.forms import ANNOTATION_FORMS
from sphinx_pendulum._body.lines import EQUALS, Line, masked, split
from sphinx_pendulum._formulas.names import (
    NAME_WITH_PRIMES,
    WORD,
    canonical,
    name_problem,
    with_primes,
)
from sphinx_pendulum._systems.dynamics.language.parts import FORMS

YIELDING_KINDS = ("damper", *ANNOTATION_FORMS)
"""The kinds of part whose word gives way to any name that the author has declared."""

_HEAD_AND_KEY = re.compile(rf"(?:{WORD},? +)+({WORD}) *")
"""Matches what stands before the first ``=`` of a part, and finds its first key."""
_ALL_KEYS = {key for form in FORMS.values() for key in form.all_keys}


def likely_declared_names(lines: Iterable[Line]) -> set[str]:
    """Returns the names that seem to be parameters, definitions or coordinates."""
    names = set()
    for line in lines:
        text = masked(line.text, brackets=False)
        if re.match(r"(?i)(let|start) ", text):
            typed = re.findall(rf"({NAME_WITH_PRIMES}) *{EQUALS}", text)
        else:
            typed = re.findall(rf"^({WORD}) *(?:\[[^\]]*\] *)?{EQUALS}", text)
        words = re.findall(NAME_WITH_PRIMES, text)
        typed += [word for word in words if with_primes(word).endswith("'")]
        names |= {with_primes(word).rstrip("'") for word in typed}
    return names


def possibly_declared_by(line: Line) -> set[str]:
    """Returns the names that a line which cannot be read may have been meant to declare."""
    text = masked(line.text, brackets=False)
    before_equals = re.findall(rf"({WORD})(?:'*|\(0\)) *(?:\[[^\]]*\] *)?{EQUALS}", text)
    first_word, *later_words = re.findall(WORD, split(text, EQUALS)[0]) or [""]
    in_list = re.findall(rf"[,;] *({WORD})", text) if first_word.lower() == "let" else []
    names = {canonical(word) for word in (*before_equals, *later_words, *in_list)}
    positions = {f"{name}.{key}" for name in names for key in ("x", "y", "z", "angle")}
    return {name for name in names if not name_problem(name)} | positions


def yielding_kind(line: Line, declared: Collection[str]) -> str:
    """Returns which of the ``YIELDING_KINDS`` of part a line is, or "" if it is none of them."""
    word = line.text.split()[0]
    if word.lower() not in YIELDING_KINDS:
        return ""
    if word not in declared or len(split(line.text, EQUALS)) != 2:
        return "" if line.text[len(word) :].lstrip().startswith("=") else word.lower()
    key = _first_key(line)
    return word.lower() if key and key not in declared else ""


def is_unknown_part(line: Line, declared: Collection[str]) -> bool:
    """Returns whether a line has the form of a part, and begins with a word without a meaning."""
    word = line.text.split()[0]
    if len(word) < 3 or name_problem(word) or canonical(word) in declared:
        return False
    key = _first_key(line)
    has_several_keys = len(split(line.text, EQUALS)) > 2
    return bool(key) and key not in declared and (key.lower() in _ALL_KEYS or has_several_keys)


def _first_key(line: Line) -> str:
    """Returns the word before the first ``=``, if nothing but words stand before that."""
    left, *others = split(line.text, EQUALS)
    match = _HEAD_AND_KEY.fullmatch(left)
    return canonical(match[1]) if match and others else ""
