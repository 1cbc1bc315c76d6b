"""What the core asks of a mark, with a default answer to each question.

A mark is one thing in a drawing, such as a bob, a rod or an arrow. It is described in metres, with
y up, and its colours are roles, such as ``bob1`` or ``weight``. It paints shapes in the units of
the picture, with y down.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from sphinx_pendulum._arrays import Array, Flags, Points
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.place import Number, Place
from sphinx_pendulum._options.looks import Look
from sphinx_pendulum._scene.legend import Key
from sphinx_pendulum._scene.obstacles import Obstacle
from sphinx_pendulum._scene.shapes import Label, Shape
from sphinx_pendulum._units.parser import find_unit

if TYPE_CHECKING:
    from sphinx_pendulum._drawing.framing import Framing
    from sphinx_pendulum._drawing.layers import Layer
    from sphinx_pendulum._drawing.paint_context import PaintContext
    from sphinx_pendulum._drawing.volumes import Volume


_PLAIN = Look()


class Level(Enum):
    """The order of painting, from the back to the front.

    All the runs in a panel paint one level before any paints the next, so that no run's trail
    covers another's mass. Labels lie in front of all levels.
    """

    PATHS = auto()
    PLATES = auto()
    """Rigid bodies, on top of which trails show."""
    TRAILS = auto()
    BODIES = auto()
    """Links and bobs."""
    ANNOTATIONS = auto()


LEVELS_OF_BODIES = (Level.PLATES, Level.BODIES)


@dataclass(frozen=True)
class BobSize:
    """What decides how large a round mass is drawn."""

    mass: float
    """The mass, which sets the area in comparison with the other bobs. With 0 it is a dot."""
    radius: float = 0
    """The true radius in metres, which is used instead. It is 0 for a point mass."""


@dataclass(frozen=True, eq=False)
class ArrowQuantity:
    """A quantity that is shown as the length of an arrow. Those of one kind share a scale."""

    size: Number
    """The signed amount, in ``unit``."""
    unit: str
    colour: str
    at: Place
    scale: float = 1
    """How many times longer its arrow is than the shared scale would make it."""

    @property
    def kind(self) -> Hashable:
        """What all the quantities that can be compared with it have in common."""
        return kind_and_factor(self.unit)[0]

    @property
    def is_steady(self) -> bool:
        """Whether it is a constant of the system, such as a weight."""
        return np.ndim(self.size) == 0

    @property
    def magnitudes(self) -> Array:
        """The unsigned amounts in the unit that the whole kind is reckoned in."""
        return np.asarray(np.abs(self.size) * kind_and_factor(self.unit)[1])


def kind_and_factor(unit: str) -> tuple[Hashable, float]:
    """Returns a unit's dimension and its size in SI units. An unknown one is its own kind."""
    known = find_unit(unit)
    return (known.exponents, known.factor) if known else (unit, 1)


@dataclass(frozen=True, eq=False)
class LabelRequest:
    """A text that a mark wants beside it. The core chooses among its paths."""

    text: Label
    paths: Sequence[Points]
    """The paths that the text's centre could take, in units of the picture, the best first."""
    colour: str = "text"
    until: float = math.inf
    """The time after which the text is hidden."""
    is_shown: Flags | bool = True
    """Whether there is anything to name at each sample."""
    named_points: Points | None = None
    """The points to which it stays close when it is set smaller than its room."""
    paths_on_body: int = 0
    """How many of the first paths lie inside the body that it names."""
    is_under_links: bool = False
    """Whether links show on top of that body, and so are in the way there too."""
    must_be_clear: bool = False
    """Whether it would rather hide than lie on a line or a body."""
    is_essential: bool = False
    """Whether it would still rather lie on those than hide, as long as it is clear of arrows."""
    is_minor: bool = False
    """Whether it makes way for all the others, as the symbol of a component does."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Mark:
    """The base of all marks. A subclass is a frozen dataclass with ``eq=False``.

    Most need only ``extent`` and ``paint``. The defaults describe an annotation that takes no room
    and has no say in the camera, the scales or the labels.
    """

    known_as: tuple[str, ...] = ()
    """The names by which the option ``style`` reaches the mark."""
    look: Look = _PLAIN
    """What the author has asked for, by a part's keys or by ``style``. It replaces the defaults."""

    level: ClassVar[Level] = Level.ANNOTATIONS
    """When the mark is painted. Within a level, later marks cover earlier ones."""
    is_apparatus: ClassVar[bool] = False
    """Whether it is a part of the moving system, and so is drawn for a run's companions too."""
    is_in_flipbook: ClassVar[bool] = False
    """Whether a flip book shows it in place of ``paint``, in a drawing with very many parts."""
    needs_room_for_text: ClassVar[bool] = False
    """Whether the picture's margin must be wide enough for a label."""
    needs_room_for_wall: ClassVar[bool] = False
    """Whether the picture's margin must be wide enough for a piece of hatched wall."""
    carrier_tolerance: ClassVar[float] = 1
    """How far its ``carrier`` may stray, in multiples of what is allowed for a mass."""

    # Choosing the camera and the scales.

    def since(self, start: float) -> Mark:
        """Returns the mark with any times that it holds counted from ``start``."""
        return self

    def places_to_aim_at(self, layer: Layer) -> Iterable[Place]:
        """Returns the places that decide whether the motion is flat, and from where it is seen."""
        return ()

    def rules_out_perspective(self) -> bool:
        """Returns whether the mark can be painted only if far things look as large as near ones."""
        return False

    def extent(self, layer: Layer, camera: Camera) -> Iterable[Points]:
        """Returns points that the picture must hold, in metres as ``camera`` projects them."""
        return ()

    def attachment_place(self) -> Place | None:
        """Returns the place within the ``extent`` at which links attach, if there is one."""
        return None

    def bob_sizes(self) -> Sequence[BobSize]:
        """Returns the size of each round mass that the mark draws."""
        return ()

    def arrow_quantities(self) -> Sequence[ArrowQuantity]:
        """Returns the quantities that the mark draws as arrows, for the scales and the legend."""
        return ()

    def arrow_tips(self, layer: Layer, framing: Framing) -> Iterable[Points]:
        """Returns the rest of the ``extent``, which is known only once arrows have their scales."""
        return ()

    def least_picture_size(self, layer: Layer) -> float:
        """Returns the least size in metres that the picture counts as, when arrows are scaled."""
        return 0

    def least_margin(self) -> complex:
        """Returns the room that it needs beside and above the extents, as x + iy in units.

        A real number stands for both. At the sides, it then grows to hold its look's label.
        """
        return 0

    def names_a_bob(self) -> bool:
        """Returns whether it is a name that would stand inside a bob, if that were large enough."""
        return False

    # Painting.

    def hidden_link_length(self, context: PaintContext) -> float:
        """Returns how much of a link that ends at the mark is sure to be hidden by it."""
        return 0

    def carrier(self, context: PaintContext) -> Place | None:
        """Returns the place that carries the mark's shapes along, or None if they move themselves.

        Marks that follow each other with the same carrier share its keyframes.
        """
        return None

    def paint(self, context: PaintContext) -> list[Shape]:
        """Returns the mark's shapes. If it has a ``carrier``, that is their origin."""
        return []

    def volume(self) -> Volume | None:
        """Returns the room that the mark fills, if it hides what is behind it in space."""
        return None

    def straight_ends(self, context: PaintContext) -> tuple[Place, Place] | None:
        """Returns the ends of a straight mark, which may cover a volume or pass through it."""
        return None

    def shadow(self, context: PaintContext) -> list[Shape]:
        """Returns the shapes that the mark casts on the ground, in a picture with perspective."""
        return []

    def labels(self, context: PaintContext) -> Iterable[LabelRequest]:
        """Returns the texts that stand beside the mark."""
        return ()

    def legend_keys(self, context: PaintContext) -> Iterable[Key]:
        """Returns what the legend must say of the mark, because it cannot stand in the picture."""
        return ()

    def obstacles(self, context: PaintContext) -> Iterable[Obstacle]:
        """Returns the lines and bodies that labels keep clear of, in units of the picture."""
        return ()

    # Comparing runs, and showing a motion in a still.

    def body_place(self) -> Place | None:
        """Returns the place whose path stands for the mark's motion, if the mark is a body."""
        return None

    def has_ghosts(self, carrier_moves: bool) -> bool:
        """Returns whether a still repeats the carried shapes, faintly, at later times."""
        return False

    def rules_out_ghosts(self) -> bool:
        """Returns whether a still with this mark would be too crowded for such faint copies."""
        return False
