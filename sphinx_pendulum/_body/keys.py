"""The types of key whose values are kept as text or as formulas, and the scope they are read in.

Each type has ``read``, which raises ``SetupError``, and ``allowed``, which ends a message.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from sphinx_pendulum._body.lines import LONGEST_PART_NAME, split
from sphinx_pendulum._body.parameters import Formula
from sphinx_pendulum._body.values import read_body_value
from sphinx_pendulum._body.vectors import WrongLength, split_vector
from sphinx_pendulum._errors import Problem, SetupError, allowed_words, listed, quoted
from sphinx_pendulum._formulas.names import WORD
from sphinx_pendulum._formulas.tree import Node
from sphinx_pendulum._options.base_units import SI, BaseUnits
from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._options.looks import COLOUR_NAMES, LINE_KINDS, read_colour, read_line_kind
from sphinx_pendulum._tex.plain import shown_length

_LONGEST_TEXT = 40
_QUOTES = "\"'“”„«»"
_RANGE_SEPARATOR = r"\bto\b|\.\.\.?|…"


@dataclass(frozen=True)
class KeyFormula:
    """A formula that was evaluated for a key, kept so that its dimension can be checked."""

    name: str
    """The name of the key."""
    formula: Formula
    unit: str
    """A unit of the key's quantity, or "" if it has none."""


@dataclass(frozen=True)
class Scope:
    """What the values in one body may refer to.

    The fields from ``values`` on serve only the keys of type ``Constant``, which are evaluated as
    they are read. Those keys add to the lists, since a ``Part`` keeps only their values.
    """

    names: Collection[str]
    """The names that a formula may use."""
    units: BaseUnits = SI
    """The figure's units of length and time."""
    points: Collection[str] = ()
    """The names of the masses, bodies and anchors, which annotation may use as places."""
    spell_name: Callable[[str], str] = str
    """Returns the spelling that a point's typed name has in ``points``."""
    values: Mapping[str, float] = field(default_factory=dict)
    """The value of each parameter, and of ``g``."""
    declared: Mapping[str, Formula] = field(default_factory=dict)
    """The formula of each parameter that the body declares."""
    key_formulas: list[KeyFormula] = field(default_factory=list)
    """The formulas that have been evaluated so far."""
    warnings: list[Problem] = field(default_factory=list)
    """The warnings about those formulas."""


@dataclass(frozen=True)
class Text:
    """A key whose value is a short text, such as a label. It may stand in quotes."""

    allowed = f"a text of 1 to {_LONGEST_TEXT} letters"

    def read(self, key: str, typed: str) -> str:
        """Returns the text without its quotes."""
        text = typed.strip()
        if text[:1] in "\"'“„«" and text[-1:] in "\"'“”»":
            text = text[1:-1].strip()
        if not text or not text.isprintable() or shown_length(text) > _LONGEST_TEXT:
            raise SetupError(f"{key}: {quoted(text)} is not {self.allowed}.")
        return text


@dataclass(frozen=True)
class Word:
    """A key whose value is one of a few words, in any letter case."""

    words: tuple[str, ...]
    other_spellings: Mapping[str, str] = field(default_factory=dict)
    """The word that each other spelling stands for."""

    @property
    def allowed(self) -> str:
        """What a message says that the value may be."""
        return listed(self.words, "or")

    def read(self, key: str, typed: str) -> str:
        """Returns the word as ``words`` spells it."""
        word = Text().read(key, typed).lower()
        word = self.other_spellings.get(word, word)
        if word not in self.words:
            hint = allowed_words(word, self.words)
            raise SetupError(f"{key}: {quoted(word)} is not known.{hint}")
        return word


@dataclass(frozen=True)
class Colour:
    """A key whose value is a colour."""

    allowed = f"{', '.join(COLOUR_NAMES)}, or #rrggbb"

    def read(self, key: str, typed: str) -> str:
        """Returns the colour's name, or its ``#rrggbb``."""
        return read_colour(typed.strip(_QUOTES + " "))


@dataclass(frozen=True)
class LineKind:
    """A key whose value says whether a line is solid, dashed or dotted."""

    allowed = listed(LINE_KINDS, "or")

    def read(self, key: str, typed: str) -> str:
        """Returns the word in lower case."""
        return read_line_kind(typed.strip(_QUOTES + " "))


@dataclass(frozen=True)
class OwnName:
    """A key whose value names a part, so that the option ``style`` can reach it."""

    allowed = f"a letter, then up to {LONGEST_PART_NAME - 1} letters, digits or _"

    def read(self, key: str, typed: str) -> str:
        """Returns the name as it was typed."""
        name = typed.strip(_QUOTES + " ")
        if not re.fullmatch(WORD, name) or len(name) > LONGEST_PART_NAME:
            raise SetupError(f"{key}: {quoted(name)} is not a name. Use {self.allowed}.")
        return name


@dataclass(frozen=True)
class Formulas:
    """A key whose value is a formula, or a vector of them, and so may change during the motion."""

    unit: str = ""
    """The SI unit of the quantity, if it has a fixed one. A typed unit must fit it."""
    sizes: tuple[int, ...] = (1,)
    """The numbers of components that are allowed."""
    read_as: str = ""
    """The key that decides whether ``2 m`` is a quantity or a product, if not this one itself."""

    @property
    def allowed(self) -> str:
        """What a message says that the value may be."""
        if self.sizes == (1,):
            return "a number or a formula"
        return f"{self._counts} numbers or formulas in brackets"

    @property
    def _counts(self) -> str:
        return " or ".join(map(str, self.sizes))

    def read(self, key: str, typed: str, scope: Scope) -> tuple[Node, ...]:
        """Returns the tree of each component."""
        components = [typed] if self.sizes == (1,) else self._components(key, typed)
        return tuple(self._tree(key, component, scope) for component in components)

    def _components(self, key: str, typed: str) -> list[str]:
        """Returns the text of each component, with the unit that follows the brackets."""
        subject = f"{key}: {quoted(typed.strip())}"
        try:
            components, suffix = split_vector(typed, self.sizes, has_formulas=True)
        except WrongLength as reason:
            remedy = f"Give {self._counts} in brackets, as in {key}=(x, 0)."
            raise SetupError(f"{subject} {reason} {remedy}") from None
        except Unreadable as reason:
            raise SetupError(f"{subject} {reason}") from None
        are_numbers = all(re.fullmatch(r"[-+ .\de]+", component) for component in components)
        if suffix and not are_numbers:
            raise SetupError(
                f"{key}: {quoted(suffix.strip())} stands after the brackets."
                " Put it into each value."
            )
        return [component + suffix for component in components]

    def _tree(self, key: str, typed: str, scope: Scope) -> Node:
        """Returns the tree of one component, unless its unit does not fit."""
        tree, measure = read_body_value(typed, self.read_as or key, scope.names, scope.units)
        # In other units than SI, it is unknown what a stiffness or the like is measured in.
        is_unit_known = self.unit and (scope.units == SI or self.unit in ("m", "kg", "rad"))
        expected = scope.units.length if self.unit == "m" else self.unit
        if measure and is_unit_known and measure.base != expected:
            raise SetupError(
                f"{key}: {quoted(typed.strip())} has the unit {measure.text}, which does not fit."
                f" Use {expected or 'none'}."
            )
        return tree


@dataclass(frozen=True)
class Range:
    """A key such as ``s=0 to 1``, whose letter runs through the part's other formulas.

    The author may type any free letter in place of the key.
    """

    read_as: str = "at"
    """The key that decides whether ``2 m`` is a quantity or a product."""

    allowed = "a range such as 0 to 1"

    @staticmethod
    def is_typed_in(typed: str) -> bool:
        """Returns whether a value has the form of a range, and is no text in quotes."""
        return typed.lstrip()[:1] not in _QUOTES and len(split(typed, _RANGE_SEPARATOR)) == 2

    def read(self, letter: str, typed: str, scope: Scope) -> tuple[Node, ...]:
        """Returns the trees of the two ends."""
        subject = f"{letter}: {quoted(typed.strip())}"
        ends = split(typed, _RANGE_SEPARATOR)
        if len(ends) != 2:
            raise SetupError(f"{subject} is not a range. Write {letter}=0 to 1.")
        first, first_measure = read_body_value(ends[0], self.read_as, scope.names, scope.units)
        last, last_measure = read_body_value(ends[1], self.read_as, scope.names, scope.units)
        is_first_bare = not first_measure and re.fullmatch(r"[-+ .\d]*[1-9][.\d]*", ends[0])
        if is_first_bare and last_measure and last_measure.factor != 1:
            raise SetupError(f"{subject} has a unit on one end only. Give it on both.")
        return first, last
