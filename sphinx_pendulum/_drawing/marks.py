"""What a system draws, in metres and with y up. The core chooses the scale and the keyframes.

A ``Place`` is x + iy in a flat picture, or an array with rows x, y and z in space. Places and
other numbers of a mark are either constant or have one value for each sample of the run.
Colours are roles, such as ``bob1`` or ``weight``.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from sphinx_pendulum._text.phrases import Words

Place = Any
Number = Any


@dataclass(frozen=True, eq=False)
class Bob:
    """A point mass. Its area shows how heavy it is, unless it has a true ``radius``."""

    at: Place
    mass: float = 1
    radius: float = 0
    colour: str = "bob1"
    is_minor: bool = False
    """One of the many beads of a chain or a mesh, which a large picture leaves out."""


@dataclass(frozen=True, eq=False)
class Anchor:
    """A point that holds links, on a piece of wall or ceiling."""

    at: Place
    is_minor: bool = False
    is_pulley: bool = False
    """Links run past it, so it has no wall."""


@dataclass(frozen=True, eq=False)
class Link:
    """A rod, a spring or a string between two bobs, anchors or places."""

    kind: Literal["rod", "spring", "string"]
    start: Bob | Anchor | Place
    end: Bob | Anchor | Place
    length: float = 0
    """Of a string, which sags while its ends are closer than that."""
    snaps_at: float = math.inf


@dataclass(frozen=True, eq=False)
class Arms:
    """Rigid rods that hang from each other, each a bar or with a bob."""

    lengths: Sequence[float]
    angles: Sequence[Number]
    """Each from straight down, towards +x."""
    masses: Sequence[float]
    pivot: Place = 0j
    centres: Sequence[float] = ()
    """How far along each rod its centre of mass lies. Default: at the end."""
    discs: Sequence[float] = ()
    """For each bob with an inertia, the radius of a uniform disc that has it."""
    are_bars: bool = False

    def centres_of_mass(self) -> list[Place]:
        along = zip(self.joints(), self.centres or self.lengths, self.angles, strict=False)
        return [joint - 1j * centre * np.exp(1j * angle) for joint, centre, angle in along]

    def joints(self) -> list[Place]:
        """The pivot, then the end of each rod."""
        found = [self.pivot]
        for length, angle in zip(self.lengths, self.angles, strict=True):
            found.append(found[-1] - 1j * length * np.exp(1j * angle))
        return found


@dataclass(frozen=True, eq=False)
class Block:
    """A mass drawn as a box."""

    at: Place
    size: complex
    colour: str = "bob1"


@dataclass(frozen=True, eq=False)
class Body:
    """A rigid body that turns in the x–y plane. ``at`` is its centre, in space."""

    at: Place
    angle: Number
    """Anticlockwise. At 0 a bar is upright."""
    shape: str
    """``bar``, ``disc`` or ``box``."""
    size: complex
    """Its width and height at the angle 0. A bar has no width."""
    colour: str = "bob1"

    def outline(self) -> Any:
        """Places around its edge, indexed by axis, place and sample."""
        half = self.size / 2
        edge = np.array([half, -half.conjugate(), -half, half.conjugate(), half])
        if self.shape == "disc":
            edge = half.real * np.append(0, np.exp(1j * np.linspace(0, math.tau, 25)))
        turned = edge[:, None] * np.exp(1j * np.atleast_1d(self.angle))
        return self.at[:, None] + np.array([turned.real, turned.imag, 0 * turned.real])


@dataclass(frozen=True, eq=False)
class Curve:
    """A line in space, such as a rail, a hoop or a wave."""

    places: Callable[[Any, Any], Any]
    """From shares of its length and from times, an array indexed by axis, share and time."""
    moves: bool = False


@dataclass(frozen=True, eq=False)
class Guide:
    """Fixed straight lines, each a pair of places. A wall is solid on its right-hand side."""

    lines: Sequence[tuple[complex, complex]]
    kind: Literal["line", "dashed", "wall"] = "line"


@dataclass(frozen=True, eq=False)
class Trail:
    """The path of a place so far."""

    at: Place
    fade: float = math.inf
    """How many seconds a point stays visible."""


@dataclass(frozen=True, eq=False)
class Arrow:
    """A force or a velocity. Arrows of one unit share a scale."""

    at: Place
    size: Number
    """In its unit; a negative one points backwards."""
    direction: Number
    """In radians from +x, anticlockwise."""
    unit: str
    colour: str
    name: Words
    is_raised: bool = False
    """In a row of its own above a block, for a motion along one line where arrows would overlap."""
    rise: Number = 0
    """In radians, out of the x–y plane towards +z."""


@dataclass(frozen=True, eq=False)
class Arc:
    """Measures ``angle`` from a dashed vertical, at the pivot of a rod of that ``length``."""

    at: Place
    angle: Number
    length: float
    name: Words
    colour: str


@dataclass(frozen=True, eq=False)
class Label:
    """A few letters beside a place or a bob."""

    at: Bob | Anchor | Place
    text: Words
    side: Number = -1j
    """The direction in which it stands off, as x + iy of length 1 or less."""
    until: float = math.inf
    """The time after which it is hidden."""


Mark = Bob | Anchor | Link | Arms | Block | Body | Curve | Guide | Trail | Arrow | Arc | Label


@dataclass(frozen=True, eq=False)
class Drawing:
    """The picture of one run. Later marks cover earlier ones. With none, only plots show."""

    marks: Sequence[Mark]
    floor: float | None = None
    """Its height."""
    has_scale: bool = False
    """Whether the legend has a bar from which to read lengths."""
    length_unit: str = "m"
    ruler: float = 0
    """In place of that, a ruler from this far left of x = 0 to this far right."""
    arrow_length: float = 0
    """Of a typical arrow. Default: up to a fifth of the picture."""
    is_lane: bool = False
    """For a motion along one line: several runs lie one above the other, not over each other."""
    has_mesh: bool = False
    """A mesh is drawn as a flip book, however small it is."""
    camera: tuple[float, float] | None = None
    """The azimuth and elevation from which a motion in space is seen."""
    family: Hashable = None
    """Only drawings of one family share a scale when they stand in different panels."""
    poster_time: float | None = None
    """The instant that stands for the motion on paper. Default: the start or the end."""


def place_of(point: Bob | Anchor | Place) -> Place:
    return point.at if isinstance(point, Bob | Anchor) else point


def arm_labels(arms: Arms, indices: Sequence[str], beside_arrows: bool) -> list[Mark]:
    """An arc with θ, and the labels L and m, for each rod. ``indices`` tell the rods apart."""
    joints, marks = arms.joints(), list[Mark]()
    centres = arms.centres_of_mass()
    for rod, (index, angle) in enumerate(zip(indices, arms.angles, strict=True)):
        along = -1j * np.exp(1j * angle)
        marks.append(Arc(joints[rod], angle, arms.lengths[rod], f"θ{index}", f"bob{rod + 1}"))
        # On the side that faces away from the arc; tanh changes sides smoothly.
        outside = 1j * along * np.tanh(12 * np.sin(angle))
        marks.append(
            Label(
                joints[rod] + 0.6 * arms.lengths[rod] * along,
                f"L{index}" if index else "l",
                outside,
            )
        )
        side = along * np.exp((0.9j if rod else 2.35j) * beside_arrows)
        if arms.centres and arms.centres[rod] < 0.9 * arms.lengths[rod]:
            side = -1j * along
        elif rod + 1 < len(indices):
            # Outside the knee. It changes sides only for a sharp bend, which a small swing lacks.
            bend = np.angle(np.exp(1j * (arms.angles[rod + 1] - angle)))
            side = -1j * along * np.exp(0.5j * bend) * np.tanh(25 * (0.9 + bend))
        marks.append(Label(Bob(centres[rod], arms.masses[rod]), f"m{index}", side))
    return marks
