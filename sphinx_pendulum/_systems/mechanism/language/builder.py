"""Puts parts together into an ``Assembly``, and finds those that do not fit together."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._body.parts import LINK_KINDS, Part
from sphinx_pendulum._errors import Problem, SetupError, quoted
from sphinx_pendulum._systems.mechanism.language import patterns
from sphinx_pendulum._systems.mechanism.language.assembly import (
    LINK,
    POINT,
    STRING_STIFFNESS,
    Assembly,
    LinkRow,
    PointRow,
    unknown_point,
)
from sphinx_pendulum._systems.mechanism.language.grammar import ELASTIC_KEYS
from sphinx_pendulum._systems.mechanism.language.limits import MOST_PROBLEMS, check_counts
from sphinx_pendulum._systems.mechanism.language.patterns import in_space

_SHORTEST_LINK = 1e-9
"""Two points are in one place if only this share of their distance from the origin parts them."""


def assemble(parts: Sequence[Part]) -> Assembly:
    """Returns the assembly of those parts, or raises ``SetupError`` with all that does not fit."""
    check_counts(parts)
    builder = _Builder()
    problems: list[Problem] = []
    # The parts are taken kind by kind, so that a link may name what a later line makes.
    for add, kinds in (
        (builder.add_point, ("anchor", "mass")),
        (builder.add_mesh, ("mesh",)),
        (builder.add_chain, ("chain",)),
        (builder.add_gas, ("gas",)),
        (builder.add_label, ("anchor", "mass", "point")),
        (builder.add_link, LINK_KINDS),
    ):
        for index, part in enumerate(parts):
            if part.kind in kinds and len(problems) < MOST_PROBLEMS:
                with part.line.collect_errors(problems):
                    add(part, index)
    floors = [part for part in parts if part.kind == "floor"]
    if len(floors) > 1:
        problems.append(Problem("there is a floor already. Keep one.", place=floors[1].line.place))
    if problems:
        raise SetupError(*problems)
    if not any(point.m for point in builder.points):
        raise SetupError("body: there is nothing to move. Add a line such as: mass a at=(1, 0)")
    return Assembly(
        parts=parts,
        names=list(builder.indices),
        points=np.array(builder.points, POINT),
        links=np.array(builder.links, LINK),
        floor=floors[0].constants.get("y", 0.0) if floors else None,
        labels=builder.labels,
    )


class _Builder:
    """Collects points and links. Each ``add`` method takes a part and its index among the parts."""

    def __init__(self) -> None:
        self.points: list[PointRow] = []
        self.links: list[LinkRow] = []
        self.indices: dict[str, int] = {}
        """The index of each point, by its name."""
        self.rest_places: list[Array] = []
        """The place of each point before it is plucked, which gives links their usual length."""
        self.labels: dict[int, Part] = {}
        """The part that gives a point its label, by the point's index."""

    def add_point(self, part: Part, index: int) -> None:
        """Adds a mass or an anchor."""
        self._new_point(
            part.names[0],
            part,
            index,
            in_space(part.constants["at"]),
            velocity=part.constants.get("v", ()),
            is_fixed=part.kind == "anchor",
        )
        if part.has("shake") != part.has("frequency"):
            raise SetupError(
                "shake and frequency go together, as in shake=(2 cm, 0) frequency=1 Hz."
            )

    def add_link(self, part: Part, index: int) -> None:
        """Adds a rod, a spring, a string or a damper."""
        a, b = map(self._find, part.names)
        self._join(a, b, part, index)

    def add_chain(self, chain: Part, index: int) -> None:
        """Adds the masses ``NAME1``, ``NAME2`` and so on, linked in a row between two points."""
        name, *ends = chain.names
        first, last = map(self._find, ends)
        places, displacements = patterns.chain_points(
            chain, self.points[first].at, self.points[last].at
        )
        beads = [
            self._new_point(f"{name}{bead + 1}", chain, index, place, displacements[bead])
            for bead, place in enumerate(places)
        ]
        for a, b in pairwise([first, *beads, last]):
            self._join(a, b, chain, index)

    def add_mesh(self, mesh: Part, index: int) -> None:
        """Adds a grid of linked points, each named by its column and row as in ``NAME3_1``."""
        columns, rows = patterns.mesh_counts(mesh)
        places, displacements, is_fixed = patterns.mesh_points(mesh)
        knots = []
        for knot, place in enumerate(places):
            row, column = divmod(knot, columns)
            name = f"{mesh.names[0]}{column + 1}_{row + 1}"
            knots.append(
                self._new_point(
                    name, mesh, index, place, displacements[knot], is_fixed=is_fixed[knot]
                )
            )
        grid = np.reshape(knots, (rows, columns))
        for thread in (*grid.tolist(), *grid.T.tolist()):
            for a, b in pairwise(thread):
                self._join(a, b, mesh, index)

    def add_gas(self, gas: Part, index: int) -> None:
        """Adds the free balls ``NAME1``, ``NAME2`` and so on, clear of the masses so far."""
        obstacles = [(point.at, point.radius) for point in self.points if point.m]
        for number, (place, velocity) in enumerate(patterns.gas_balls(gas, obstacles), 1):
            self._new_point(f"{gas.names[0]}{number}", gas, index, place, velocity=velocity)

    def add_label(self, part: Part, index: int) -> None:
        """Gives the part's label, if it has one, to the point that the part names."""
        if part.label:
            self.labels[self._find(part.names[0])] = part

    def _find(self, name: str) -> int:
        """Returns the index of the point with that name."""
        if name not in self.indices:
            raise unknown_point(name, list(self.indices))
        return self.indices[name]

    def _new_point(
        self,
        name: str,
        part: Part,
        index: int,
        rest_place: Array,
        displacement: Array | float = 0.0,
        velocity: Sequence[float] = (),
        is_fixed: bool = False,
    ) -> int:
        """Adds one point with the part's mass, radius and shaking, and returns its index."""
        if name in self.indices:
            raise SetupError(f"the name {quoted(name)} is used twice. Rename one of them.")
        self.indices[name] = len(self.points)
        self.rest_places.append(rest_place)
        self.points.append(
            PointRow(
                at=rest_place + displacement,
                v=in_space(velocity),
                shake=in_space(part.constants.get("shake", ())),
                frequency=part.constants.get("frequency", 0),
                m=0 if is_fixed else part.constants.get("m", 1),
                radius=0 if is_fixed else part.constants.get("radius", 0),
                part=index,
            )
        )
        return self.indices[name]

    def _join(self, a: int, b: int, part: Part, index: int) -> None:
        """Adds one link between two points, with the part's keys."""
        kind = patterns.link_kind(part)
        distance = math.dist(self.points[a].at, self.points[b].at)
        if distance <= _SHORTEST_LINK * math.hypot(*self.points[a].at):
            raise SetupError(
                f"the {kind} has zero length: its ends are in one place. Move one of them."
            )
        if kind == "rod":
            self._check_rod(a, b, part)
            self.links.append(
                LinkRow(a, b, kind, k=0, length=distance, damping=0, snap=math.inf, part=index)
            )
            return
        if kind == "spring" and not part.has("k"):
            raise SetupError("k is missing. Give the springs' stiffness, as in k=40.")
        snap = part.constants.get("snap", math.inf)
        if snap <= distance:
            raise SetupError(
                f"snap: {snap:g} m would break the {kind} at once. Allowed: more than its"
                f" starting length, {distance:.6g} m."
            )
        rest_distance = math.dist(self.rest_places[a], self.rest_places[b])
        k = 0 if kind == "damper" else part.constants.get("k", STRING_STIFFNESS)
        length = part.constants.get("length", rest_distance)
        damping = part.constants.get("damping", 0)
        self.links.append(LinkRow(a, b, kind, k, length, damping, snap, index))

    def _check_rod(self, a: int, b: int, part: Part) -> None:
        """Refuses the rods of a chain that has a spring's keys, and a rod between two anchors."""
        if elastic_keys := [key for key in ELASTIC_KEYS if part.has(key)]:
            raise SetupError(
                f"a rod takes no {min(elastic_keys)}. Write link=string or link=spring, or let the"
                " rods sag with harmonic=1 amplitude=-0.3."
            )
        if not (self.points[a].m or self.points[b].m):
            raise SetupError("a rod between two anchors holds nothing. Remove it.")
