"""Reads a line that declares a part, such as ``mass bob at=(0, 1)``.

A dialect is the set of parts that one directive knows.

    part = kind {name} {key "=" value}

The dialect's ``Form`` for the kind says how many names there are, and how each key is read.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from sphinx_pendulum._body.constant_keys import Constant
from sphinx_pendulum._body.forms import Dialect, Form
from sphinx_pendulum._body.keys import Formulas, Range, Scope
from sphinx_pendulum._body.lines import LONGEST_PART_NAME, Line, head_and_keys
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._body.place_keys import Geometry
from sphinx_pendulum._errors import (
    Problem,
    SetupError,
    allowed_words,
    collect_errors,
    did_you_mean,
    quoted,
)
from sphinx_pendulum._formulas.names import canonical, name_problem
from sphinx_pendulum._formulas.namespace import as_namespace
from sphinx_pendulum._formulas.tree import Node
from sphinx_pendulum._options.fields import known_name

_TypedKeys = Sequence[tuple[str, str]]
"""Each key of a line with the text of its value, in the order of the line."""
_OTHER_SPELLINGS = {"colour": "color"}


def read_head(line: Line, dialect: Dialect) -> tuple[str, tuple[str, ...]]:
    """Returns the kind of a part and its names, without reading its keys.

    A directive needs the names of all parts before it can read formulas that use them.
    """
    head, typed_keys = head_and_keys(line.text)
    kind = _read_kind(head, line, dialect)
    return kind, _read_names(head, kind, dialect, typed_keys)


def read_part(line: Line, dialect: Dialect, scope: Scope) -> Part:
    """Returns the part that a line describes, or raises ``SetupError`` with all its mistakes."""
    head, typed_keys = head_and_keys(line.text)
    kind = _read_kind(head, line, dialect)
    reader = _PartReader(kind, line, dialect, scope)
    names: tuple[str, ...] = ()
    with collect_errors(reader.problems):
        names = _read_names(head, kind, dialect, typed_keys)
    reader.read_keys(typed_keys)
    if reader.problems:
        raise SetupError(*dict.fromkeys(reader.problems))
    constants = dict(sorted(reader.constants.items()))
    part = Part(kind, names, line, reader.trees, constants, reader.words)
    if reader.form.check:
        reader.form.check(part)
    return part


def _words_of(head: str) -> list[str]:
    return head.replace(",", " ").split()


def _read_kind(head: str, line: Line, dialect: Dialect) -> str:
    """Returns the first word of a line in lower case, if the dialect has such a part."""
    words = _words_of(head)
    kind = words[0].lower() if words else ""
    if kind not in dialect.forms:
        raise unknown_part(kind or line.text, dialect)
    return kind


def unknown_part(word: str, dialect: Dialect) -> SetupError:
    """Returns the error for a line whose first word is no kind of part."""
    hint = did_you_mean(word, [*dialect.forms, *dialect.statements])
    return SetupError(
        f"{quoted(word)} is not a part.{hint} Allowed: {', '.join(dialect.forms)};"
        f" or {', '.join(dialect.statements)}. A caption goes into the option caption."
    )


def _read_names(head: str, kind: str, dialect: Dialect, typed_keys: _TypedKeys) -> tuple[str, ...]:
    """Returns the names that follow the kind, each in its canonical spelling."""
    form = dialect.forms[kind]
    names = _words_of(head)[1:]
    if not names and any(key.lower() == form.instead_of_names for key, _ in typed_keys):
        return ()
    has_more = form.takes_more_names and len(names) > len(form.names)
    if len(names) != len(form.names) and not has_more:
        raise SetupError(f"{quoted(head)} does not fit. Write: {_usage(kind, form)}")
    for name in names:
        if not re.fullmatch(dialect.name_pattern, name) or len(name) > LONGEST_PART_NAME:
            raise SetupError(
                f"{quoted(name)} is not a name. Use a letter, then up to {LONGEST_PART_NAME - 1}"
                " letters, digits or _."
            )
    return tuple(map(dialect.spell_name, names))


def _usage(kind: str, form: Form) -> str:
    """Returns the shortest line of that kind, such as ``mass NAME at=…``."""
    keys = [
        f"{key}=… to …" if isinstance(form.all_keys[key], Range) else f"{key}=…"
        for key in form.required
    ]
    names = [" … ".join(form.names)] if form.takes_more_names else form.names
    return " ".join([kind, *names, *keys])


class _PartReader:
    """Collects the values of one line's keys, and the problems with them."""

    def __init__(self, kind: str, line: Line, dialect: Dialect, scope: Scope) -> None:
        self.kind = kind
        self.line = line
        self.dialect = dialect
        self.form = dialect.forms[kind]
        self.key_types = self.form.all_keys
        self.scope = scope
        self.trees: dict[str, tuple[Node, ...]] = {}
        self.constants: dict[str, Any] = {}
        self.words: dict[str, str] = {}
        self.problems: list[Problem] = []

    def read_keys(self, typed_keys: _TypedKeys) -> None:
        """Reads each key, and notes those that are unknown, repeated or missing."""
        typed_keys = self._with_range_key(typed_keys)
        aliases = self._aliases(typed_keys)
        given: set[str] = set()
        for typed_key, text in typed_keys:
            spelling = aliases.get(typed_key.lower(), typed_key.lower())
            key = known_name(spelling, self.key_types)
            if key not in self.key_types:
                self.problems.append(self._unknown_key(spelling))
            elif key in given and key not in self.dialect.repeatable_keys:
                again = quoted(text.strip())
                self.problems.append(Problem(f"{key} is given twice, again as {again}. Keep one."))
            else:
                given.add(key)
                with collect_errors(self.problems):
                    self._read_value(key, text)
        for key in self.form.required:
            if key not in given and self.form.substitutes.get(key) not in given:
                usage = _usage(self.kind, self.form)
                self.problems.append(Problem(f"{key} is missing. Write: {usage}"))

    def _with_range_key(self, typed_keys: _TypedKeys) -> _TypedKeys:
        """Returns the keys, with the author's ``u`` of ``u=0 to 1`` renamed to the range key.

        That letter is the key whose value is a range. It is kept as the word ``along``.
        """
        ranges = [key for key, key_type in self.key_types.items() if isinstance(key_type, Range)]
        if not ranges:
            return typed_keys
        (range_key,) = ranges
        other_keys = {*self.key_types, *_OTHER_SPELLINGS} - {range_key}
        free = [pair for pair in typed_keys if pair[0].lower() not in other_keys]
        # A word such as line or name may be the letter too, but only where it has a range.
        shared = [pair for pair in typed_keys if pair not in free and pair[0].lower() != "at"]
        with_ranges = [pair for pair in (*free, *shared) if Range.is_typed_in(pair[1])]
        chosen = next(iter([*with_ranges, *free]), (range_key, ""))
        letter = canonical(chosen[0])
        if letter in self.scope.names or name_problem(letter):
            raise SetupError(
                f"{letter} has another meaning in this figure, so it cannot run along the"
                f" {self.kind}. Use a free letter, as in u=0 to 1."
            )
        self.words["along"] = letter
        renamed = [chosen, *(pair for pair in free if canonical(pair[0]) == letter)]
        return [(range_key, pair[1]) if pair in renamed else pair for pair in typed_keys]

    def _aliases(self, typed_keys: _TypedKeys) -> Mapping[str, str]:
        """Returns the key that each alias stands for in this line."""
        if not self.form.aliases:
            return _OTHER_SPELLINGS
        typed = {key.lower(): text for key, text in typed_keys}
        return {**_OTHER_SPELLINGS, **self.form.aliases(typed)}

    def _unknown_key(self, key: str) -> Problem:
        """Returns the problem with a key that this kind of part does not take."""
        article = "an" if self.kind[0] in "aeiou" else "a"
        if self.form.why_no_keys:
            remedy = f"{did_you_mean(key, self.key_types)} {self.form.why_no_keys}"
        else:
            remedy = allowed_words(key, self.key_types)
        return Problem(f"{article} {self.kind} takes no {key}.{remedy}")

    def _read_value(self, key: str, text: str) -> None:
        """Reads one value, and keeps it as formulas, as an evaluated constant or as text."""
        key_type = self.key_types[key]
        if not text.strip():
            raise SetupError(f"{key}: the value is missing. Allowed: {key_type.allowed}.")
        if isinstance(key_type, Constant):
            self.constants[key] = key_type.read(key, text, self.line, self.scope)
        elif isinstance(key_type, Formulas):
            self.trees[key] = key_type.read(key, text, self._scope_of_formulas())
        elif isinstance(key_type, Range):
            self.trees[key] = key_type.read(self.words["along"], text, self.scope)
        elif isinstance(key_type, Geometry):
            word, trees = key_type.read(key, text, self.scope)
            if word:
                self.words[key] = word
            if trees:
                self.trees[key] = trees
        else:
            self.words[key] = key_type.read(key, text)

    def _scope_of_formulas(self) -> Scope:
        """Returns the scope, with the letter that runs along the part if there is one."""
        if "along" not in self.words:
            return self.scope
        names = as_namespace(self.scope.names).with_names([self.words["along"]])
        return replace(self.scope, names=names)
