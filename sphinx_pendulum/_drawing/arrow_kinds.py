"""The kinds of arrow that the systems draw by themselves, each with its symbol and its name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.place import Number, Place
from sphinx_pendulum._options.looks import Look
from sphinx_pendulum._text.phrases import Phrase

_MOST_SYMBOLS = 20


@dataclass(frozen=True)
class ArrowKind:
    """A force or a velocity as a textbook names it."""

    name: str
    """The name by which the option ``style`` reaches all such arrows."""
    tex: str
    """Its symbol, with ``#`` where the index goes that tells several apart."""
    message: str
    """The key in the catalogs of what it is called."""
    colour: str
    unit: str = "N"

    def symbol(self, index: str = "") -> str:
        """Returns its symbol as a formula, such as ``$T$`` or ``$T_{2}$``."""
        return "$" + self.tex.replace("#", index).replace("_{}", "") + "$"

    def arrow(
        self, at: Place, size: Number, direction: Number, index: str = "", also: Sequence[str] = ()
    ) -> Arrow:
        """Returns an arrow of this kind, which is ``also`` known by those names."""
        known_as = (*also, self.name)
        symbol = self.symbol(index)
        arrow = Arrow(at, size, direction, self.unit, self.colour, symbol, known_as=known_as)
        return replace(arrow, is_velocity=self is VELOCITY)

    def of_vector(
        self, at: Place, vector: Array, index: str = "", also: Sequence[str] = ()
    ) -> Arrow:
        """Returns the same for a vector that is indexed by axis and sample."""
        arrow = Arrow.of_vector(at, vector, self.unit, self.colour, self.symbol(index))
        return replace(arrow, known_as=(*also, self.name), is_velocity=self is VELOCITY)


WEIGHT = ArrowKind("weight", "m_{#} g", "force.weight", "weight")
TENSION = ArrowKind("tension", "T_{#}", "force.tension", "tension")
STRING = ArrowKind("tension", "T_{#}", "force.string", "tension")
JOINT = ArrowKind("joint_force", "R_{#}", "force.joint", "tension")
ACROSS = ArrowKind("across_force", r"F_{\perp #}", "force.across", "friction")
FRICTION = ArrowKind("friction", "f_{#}", "force.friction", "friction")
SPRING = ArrowKind("spring_force", "F_{s#}", "spring.arrow-spring", "tension")
DAMPING = ArrowKind("damping_force", "F_{d#}", "spring.arrow-damping", "friction")
DRIVING = ArrowKind("driving_force", "F_{#}", "spring.arrow-driving", "weight")
DRAG = ArrowKind("drag", "D_{#}", "force.drag", "friction")
CONTACT = ArrowKind("contact", "N_{#}", "force.contact", "force")
VELOCITY = ArrowKind("velocity", "v_{#}", "spring.arrow-v", "velocity", "m/s")


def thinly_labelled(arrows: Sequence[Arrow]) -> list[Arrow]:
    """Returns the arrows. If there are too many to read, only one of each kind keeps its symbol."""
    if len(arrows) <= _MOST_SYMBOLS:
        return list(arrows)
    first_of_kind = {arrow.known_as[-1]: arrow for arrow in reversed(arrows)}.values()
    return [arrow if arrow in first_of_kind else replace(arrow, symbol="") for arrow in arrows]


def symbols_sentence(
    kinds: Iterable[ArrowKind], look_of: Callable[[Sequence[str]], Look]
) -> list[Phrase]:
    """Returns the sentence that says what each symbol means, or none if there are no arrows.

    ``look_of`` returns what the author has asked for a thing with those names.
    """
    meanings = []
    for kind in kinds:
        label = look_of([kind.name]).label
        symbol = Phrase.authored(label) if label else kind.symbol()
        meanings.append(Phrase.joined("", symbol, " (", Phrase(kind.message), ")"))
    return [Phrase("arrow.symbols", symbols=Phrase.joined(", ", *meanings))] if meanings else []
