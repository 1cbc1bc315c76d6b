"""Decides from the text of a body whether a Hamiltonian is its law.

That must be known before any formula is parsed, since the momenta need no declaration.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence

from sphinx_pendulum._body.lines import masked
from sphinx_pendulum._formulas.names import NAME_WITH_PRIMES, with_primes
from sphinx_pendulum._formulas.parser import in_plain_notation
from sphinx_pendulum._systems.dynamics.language.momenta import coordinate_of


class BodyWords:
    """The words that the formulas of a body use, directly or through definitions and functions."""

    def __init__(
        self,
        texts: Mapping[str, str],
        arguments: Mapping[str, Collection[str]],
        known: Collection[str],
    ) -> None:
        """``texts`` has the formula of each definition and function, by its name."""
        self._texts = texts
        self._arguments = arguments
        self._known = {*known, *texts, "p"}

    def of(self, text: str) -> list[str]:
        """Returns the words of a formula with their primes, in the order of their first use."""
        words = dict.fromkeys(self._own_words(text))
        pending = list(words)
        while pending:
            name = pending.pop(0).rstrip("'")
            arguments = self._arguments.get(name, ())
            for word in self._own_words(self._texts.get(name, "")):
                if word not in words and word not in arguments:
                    words[word] = None
                    pending.append(word)
        return list(words)

    def _own_words(self, text: str) -> list[str]:
        plain = masked(in_plain_notation(text, self._known), brackets=False)
        return [with_primes(word) for word in re.findall(NAME_WITH_PRIMES, plain)]

    def velocities_in(self, name: str) -> set[str]:
        """Returns the names whose rates a definition uses, if there is that definition."""
        return {word.rstrip("'") for word in self.of(self._texts.get(name, "")) if "'" in word}


def is_the_law(
    name: str,
    words: Sequence[str],
    coordinates: Collection[str],
    taken: Collection[str],
    moved: Collection[str],
) -> bool:
    """Returns whether a formula with those words is the law of a body without equations.

    ``moved`` has the names to which the parts or an ``L`` give inertia. If all coordinates are
    among them and no momentum is undeclared, the body has a whole law without this formula.
    """
    momenta = [word for word in words if word == "p" or coordinate_of(word)]
    momenta = [word for word in momenta if word not in taken]
    has_undeclared = any(word not in coordinates for word in momenta)
    if not has_undeclared and all(coordinate in moved for coordinate in coordinates):
        return False
    return bool(momenta) or (name != "H" and not moved)
