"""The record that the line of a part is read into."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sphinx_pendulum._body.lines import Line
from sphinx_pendulum._body.parameters import Formula
from sphinx_pendulum._formulas.tree import Node, Number
from sphinx_pendulum._options.looks import Look

NAMED_KINDS = (
    *("mass", "body", "anchor", "chain", "mesh", "gas", "point"),
    *("incline", "track", "block", "wheel", "pulley"),
)
"""The kinds of part whose first name is their own. The names of the others are those of points."""
LINK_KINDS = ("rod", "spring", "string", "damper")
"""The kinds of part that join two points."""


@dataclass(frozen=True)
class Part:
    """One line such as ``spring top bob k=40 label="soft"``, once it is read.

    Each key that was given is in one of three mappings, and the key's type in its ``Form`` decides
    in which. The line and the words are left out of ``==`` and ``repr``, so that moving a line or
    changing a label does not discard a cached run.
    """

    kind: str
    """The first word of the line, in lower case."""
    names: tuple[str, ...]
    """The names after that word: the part's own, or those of the points that it joins."""
    line: Line = field(compare=False, repr=False)
    trees: Mapping[str, tuple[Node, ...]] = field(default_factory=dict)
    """The keys that are kept as formulas, with a tree for each component, in typed order."""
    constants: Mapping[str, Any] = field(default_factory=dict)
    """The keys that were evaluated as they were read, in SI and in alphabetical order."""
    words: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """The keys whose values are text. For a curve, ``along`` is the letter that runs along it.

    A place that was given by the name of a point is both here and among the ``trees``.
    """

    def __hash__(self) -> int:
        return hash((self.kind, self.names, *sorted(self.constants.items())))

    @property
    def label(self) -> str:
        """The text that names the part in a figure, or "" if it has none."""
        return self.words.get("label", "")

    @property
    def look(self) -> Look:
        """The label, the colour and the kind of line that the author gave the part."""
        return Look(self.label, self.words.get("color", ""), self.words.get("line", ""))

    @property
    def texts(self) -> list[str]:
        """The texts that the label holds. Axes and a sector have several, between semicolons."""
        labels = self.label.split(";") if self.kind in ("axes", "sector") else [self.label]
        return [label.strip() for label in labels] if self.label else []

    @property
    def name(self) -> str:
        """The part's own name, or its key ``name``, or ``a-b`` for a link. It may be empty."""
        if self.kind in NAMED_KINDS:
            return self.names[0]
        return self.words.get("name", "-".join(self.names) if self.kind in LINK_KINDS else "")

    @property
    def known_as(self) -> tuple[str, ...]:
        """The names by which the option ``style`` reaches the part: its own, then its kind."""
        names = [self.name]
        if self.kind in LINK_KINDS:
            names += ["-".join(self.names), "-".join(reversed(self.names))]
        return tuple(dict.fromkeys(filter(None, [*names, self.kind])))

    @property
    def formulas(self) -> list[Formula]:
        """Every component of every key in ``trees``, each with the part's line."""
        return [Formula(tree, self.line) for trees in self.trees.values() for tree in trees]

    @property
    def is_top(self) -> bool:
        """Whether the part is a symmetric body that turns in space."""
        return self.kind == "body" and "axis" in self.trees

    @property
    def pose(self) -> tuple[Node, ...]:
        """The formulas that say where the part is, and how it is turned."""
        keys = ("at", "angle", "axis", "spin") if self.is_top else ("at", "angle")
        return tuple(tree for key in keys for tree in self.trees.get(key, ()))

    @property
    def turn(self) -> Node:
        """The formula of a body's angle, or of a top's spin."""
        return self.tree("spin" if self.is_top else "angle")

    def has(self, key: str) -> bool:
        """Returns whether that key was given."""
        return key in self.trees or key in self.constants or key in self.words

    def tree(self, key: str, default: float = 0) -> Node:
        """Returns the tree of a key with one component, or that of the default if it is missing."""
        return self.trees[key][0] if key in self.trees else Number(default)

    def vector(self, key: str) -> tuple[Node, ...]:
        """Returns the trees for x, y and z of a key with two or three. z is 0 if left out."""
        return (*self.trees[key], Number(0))[:3]
