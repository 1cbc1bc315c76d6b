"""Keeps the lines of a body that are only drawn apart from those that decide the motion.

Their formulas may use any variable of the run, so they are parsed only once the model is known.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from sphinx_pendulum._body.forms import Dialect
from sphinx_pendulum._body.keys import Scope, Text
from sphinx_pendulum._body.lines import Line, check_line_count, head_and_keys
from sphinx_pendulum._body.part_reader import read_part
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._errors import Problem, SetupError
from sphinx_pendulum._formulas.names import NAME_WITH_PRIMES, with_primes
from sphinx_pendulum._formulas.namespace import OwnFunction, as_namespace
from sphinx_pendulum._formulas.parser import in_plain_notation
from sphinx_pendulum._options.base_units import BaseUnits

MOST_LINES = 80
"""The most lines of annotation that a body may have."""

_KEYS_WITHOUT_FORMULAS = ("label", "unit", "color", "colour", "line", "name", "fill")


@dataclass(frozen=True, eq=False)
class Annotation:
    """The lines of annotation in a body, with what they may refer to besides a run's variables."""

    lines: tuple[Line, ...]
    dialect: Dialect
    points: Collection[str]
    """The names of the masses, bodies and anchors."""
    parameters: Mapping[str, float]
    """The value of each parameter."""
    units: BaseUnits
    functions: Mapping[str, OwnFunction]
    """The functions that the body defines."""


def check_count(lines: Sequence[Line]) -> None:
    """Raises ``SetupError`` if there are too many lines of annotation."""
    check_line_count(lines, "lines of annotation", MOST_LINES)


def mentioned_names(lines: Iterable[Line]) -> Iterator[tuple[str, Line]]:
    """Yields each word in the formulas of those lines, with its primes, and its line."""
    for line in lines:
        for key, text in head_and_keys(line.text)[1]:
            if key.lower() not in _KEYS_WITHOUT_FORMULAS:
                words = re.findall(NAME_WITH_PRIMES, in_plain_notation(text))
                yield from ((with_primes(word), line) for word in words)


def certain_mistakes(lines: Iterable[Line], dialect: Dialect, scope: Scope) -> list[Problem]:
    """Returns the mistakes of annotation whose run is unknown, because the law is faulty.

    A mistake is certain if it is the same whether or not the line's words are variables.
    """
    certain = []
    for line in lines:
        words = [word.rstrip("'") for word, _ in mentioned_names([line])]
        lenient = replace(scope, names=as_namespace(scope.names).with_names(words))
        strictly: list[Problem] = []
        leniently: list[Problem] = []
        with line.collect_errors(strictly):
            read_part(line, dialect, scope)
        with line.collect_errors(leniently):
            read_part(line, dialect, lenient)
        certain += [problem for problem in strictly if problem in leniently]
    return certain


def typed_texts(lines: Iterable[Line]) -> Iterator[str]:
    """Yields the texts in the labels of those lines, as far as they can be read."""
    for line in lines:
        head, keys = head_and_keys(line.text)
        for key, typed in keys:
            if key.lower() == "label":
                try:
                    label = Text().read(key, typed)
                except SetupError:
                    continue
                kind = head.split()[0].lower()
                yield from filter(None, Part(kind, (), line, words={"label": label}).texts)
