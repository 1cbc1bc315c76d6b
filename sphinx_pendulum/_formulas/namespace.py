"""What the words of a formula may refer to, and in which notation it is written."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from sphinx_pendulum._formulas.names import canonical, without_dots
from sphinx_pendulum._formulas.tree import Name, Node

_SIGN_OF_LATEX = re.compile(r"[\\$]|[_^]\{")


def is_latex(text: str) -> bool:
    """Returns whether a text has a backslash, a dollar, or an index or a power in braces."""
    return _SIGN_OF_LATEX.search(text) is not None


@dataclass(frozen=True)
class OwnFunction:
    """A function that the author has defined, as in ``f(u) = u^2``."""

    arguments: tuple[str, ...]
    body: Node
    """Its formula, in which sums and calls of other such functions are not yet written out."""


@dataclass(frozen=True, eq=False)
class Namespace(Collection[str]):
    """The names that a formula may use, together with all else that reading it depends on.

    It is a collection of those names, and so can be passed wherever plain names can.
    """

    names: Collection[str]
    functions: Mapping[str, OwnFunction] = field(default_factory=dict)
    constants: Mapping[str, float] = field(default_factory=dict)
    """The values of the names that the limits of a sum may use."""
    varying: Collection[str] = ()
    """The names that are functions of time, which LaTeX may write as ``x(t)``."""
    is_latex: bool = False
    """Whether a formula is LaTeX even without a sign of it, as is one side of such an equation."""

    def __contains__(self, name: object) -> bool:
        return name in self.names

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def with_names(self, more: Iterable[str]) -> Namespace:
        """Returns the namespace with further names."""
        added = set(more)
        return replace(self, names={*self.names, *added}) if added else self

    def for_line(self, text: str) -> Namespace:
        """Returns the namespace for the formulas of one equation, which share their notation."""
        return replace(self, is_latex=is_latex(text))


def as_namespace(names: Collection[str]) -> Namespace:
    """Returns the namespace itself, or one that has only those names."""
    return names if isinstance(names, Namespace) else Namespace(names)


def find(typed: str, names: Collection[str]) -> Name | None:
    """Returns the declared name that a word spells, with a prime for each of its dots, or None."""
    for word, primes in ((typed, 0), without_dots(typed)):
        for spelling in (word, canonical(word)):
            for candidate in _hyphenations(spelling):
                if candidate in names:
                    return Name(candidate, primes)
    return None


def _hyphenations(word: str) -> Iterator[str]:
    """Yields the word, and then its spellings with hyphens for underscores."""
    yield word
    yield word.replace("_", "-")
    # The link m1_1-m1_2 has underscores of its own, so each is also tried alone.
    for index, character in enumerate(word):
        if character == "_":
            yield f"{word[:index]}-{word[index + 1 :]}"
