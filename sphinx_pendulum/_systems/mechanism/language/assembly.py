"""Puts parts together into arrays of points and links, and finds what does not fit."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from sphinx_pendulum._errors import SetupError, did_you_mean, first_few, located, quoted
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._systems.mechanism.language import patterns
from sphinx_pendulum._systems.mechanism.language.grammar import MOST_PROBLEMS, Part
from sphinx_pendulum._systems.mechanism.language.patterns import in_space

MOST_POINTS, MOST_LINKS, MOST_RODS = 4000, 10_000, 200
STRING_STIFFNESS = 1000.0
_SHORTEST_LINK = 1e-6

_VECTOR = (float, 3)
POINT = np.dtype(
    [
        ("at", _VECTOR),
        ("v", _VECTOR),
        ("shake", _VECTOR),
        ("frequency", float),
        ("m", float),
        ("radius", float),
        ("part", int),
    ]
)
"""An anchor has a mass of 0."""
LINK = np.dtype(
    [
        ("a", int),
        ("b", int),
        ("kind", "U6"),
        ("k", float),
        ("length", float),
        ("damping", float),
        ("snap", float),
        ("part", int),
    ]
)


@dataclass(frozen=True, eq=False)
class Assembly:
    parts: Sequence[Part]
    names: Sequence[str]
    points: Any
    links: Any
    """Structured arrays. ``part`` is the index of the part that made the entry."""
    floor: float | None
    labels: Mapping[int, Part]
    """By point: the part that gives it a label."""

    @property
    def walls(self) -> list[tuple[int, float, Part]]:
        """For each wall: the axis that it stands across, its place on that axis, and its part."""
        walls = (part for part in self.parts if part.kind == "wall")
        return [("xy".index(part.keys[0][0]), part.keys[0][1], part) for part in walls]

    @property
    def masses(self) -> list[int]:
        return [int(index) for index in np.flatnonzero(self.points["m"])]

    @property
    def size(self) -> float:
        """The diagonal of the box around it at the start."""
        diagonal = (
            np.linalg.norm(np.ptp(self.points["at"], axis=0)) + 2 * self.points["radius"].max()
        )
        return float(diagonal) or 1.0

    @property
    def has_contacts(self) -> bool:
        has_barrier = self.floor is not None or bool(self.walls)
        return has_barrier or int(np.count_nonzero(self.points["radius"])) > 1

    def find_point(self, name: str) -> int:
        if name not in self.names:
            raise SetupError(_unknown(name, self.names))
        return self.names.index(name)


def assemble(parts: Sequence[Part]) -> Assembly:
    _check_counts(parts)
    builder, problems = _Builder(), list[str]()
    # Links may name what a later line makes. Masses keep the order of their lines.
    for make, kinds in (
        (builder.point, ("anchor", "mass")),
        (builder.mesh, ("mesh",)),
        (builder.chain, ("chain",)),
        (builder.gas, ("gas",)),
        (builder.label, ("anchor", "mass", "point")),
        (builder.link, ("rod", "spring", "string")),
    ):
        for index, part in enumerate(parts):
            if part.kind in kinds and len(problems) < MOST_PROBLEMS:
                try:
                    make(part, index)
                except SetupError as error:
                    problems.append(located(part.place, str(error)))
    floors = [part for part in parts if part.kind == "floor"]
    problems += [located(part.place, "there is a floor already. Keep one.") for part in floors[1:2]]
    points = np.array(builder.points, POINT)
    if not problems and not points["m"].any():
        problems.append("body: there is nothing to move. Add a line such as: mass a at=(1, 0)")
    if problems:
        raise SetupError(*problems)
    floor = floors[0].get("y", 0.0) if floors else None
    return Assembly(
        parts, list(builder.indices), points, np.array(builder.links, LINK), floor, builder.labels
    )


def _unknown(name: str, names: Sequence[str]) -> str:
    some = first_few(names, 12)
    hint = did_you_mean(name, names[:500])
    return f"{quoted(name)} is not a mass or an anchor.{hint} Known: {some or 'none'}."


def _link_kind(part: Part) -> str:
    if part.kind in ("chain", "mesh"):
        return str(part.get("link", "spring" if part.get("k") else "rod"))
    return part.kind


def _check_counts(parts: Sequence[Part]) -> None:
    totals = np.zeros(3, dtype=int)
    for part in parts:
        points, links = int(part.kind in ("anchor", "mass")), int(len(part.names) == 2)
        if part.kind == "gas":
            points = part.get("count")
        elif part.kind == "chain":
            points, links = part.get("count"), part.get("count") + 1
        elif part.kind == "mesh":
            columns, rows = patterns.mesh_counts(part)
            points, links = columns * rows, 2 * columns * rows - columns - rows
        totals += points, links, links * (_link_kind(part) == "rod")
        limits = {"masses and anchors": MOST_POINTS, "links": MOST_LINKS, "rods": MOST_RODS}
        for total, (what, most) in zip(totals, limits.items(), strict=True):
            if total > most:
                raise part.line.mistake(
                    f"this makes {total} {what}, and the limit is {most}. Use fewer."
                )


class _Point(NamedTuple):
    """One entry of ``POINT``."""

    at: Array
    v: Array
    shake: Array
    frequency: float
    m: float
    radius: float
    part: int


class _Builder:
    def __init__(self) -> None:
        self.indices: dict[str, int] = {}
        self.points: list[_Point] = []
        self.undisplaced: list[Array] = []
        self.links: list[tuple[Any, ...]] = []
        self.labels: dict[int, Part] = {}

    def point(self, part: Part, index: int) -> None:
        self._add(
            part.names[0], part, index, in_space(part.get("at")), np.zeros(3), part.kind == "anchor"
        )
        if (part.get("shake") is None) != (part.get("frequency") is None):
            raise SetupError(
                "shake and frequency go together, as in shake=(2 cm, 0) frequency=1 Hz."
            )

    def link(self, part: Part, index: int) -> None:
        self._join(self._find(part.names[0]), self._find(part.names[1]), part, index)

    def chain(self, part: Part, index: int) -> None:
        name, first, last = part.names[0], self._find(part.names[1]), self._find(part.names[2])
        placed = zip(
            *patterns.chain_points(part, self.points[first].at, self.points[last].at), strict=True
        )
        beads = [self._add(f"{name}{n}", part, index, *at, False) for n, at in enumerate(placed, 1)]
        for a, b in pairwise([first, *beads, last]):
            self._join(a, b, part, index)

    def mesh(self, part: Part, index: int) -> None:
        columns, rows = patterns.mesh_counts(part)
        knots = [
            self._add(f"{part.names[0]}{n % columns + 1}_{n // columns + 1}", part, index, *placed)
            for n, placed in enumerate(zip(*patterns.mesh_points(part), strict=True))
        ]
        grid = np.reshape(knots, (rows, columns))
        for thread in (*grid.tolist(), *grid.T.tolist()):
            for a, b in pairwise(thread):
                self._join(a, b, part, index)

    def gas(self, part: Part, index: int) -> None:
        others = [(point.at, point.radius) for point in self.points if point.m]
        for n, (at, velocity) in enumerate(patterns.gas_balls(part, others), 1):
            ball = replace(part, keys=(*part.keys, ("v", velocity)))
            self._add(f"{part.names[0]}{n}", ball, index, at, np.zeros(3), False)

    def label(self, part: Part, index: int) -> None:
        if part.label:
            self.labels[self._find(part.names[0])] = part

    def _find(self, name: str) -> int:
        if name not in self.indices:
            raise SetupError(_unknown(name, list(self.indices)))
        return self.indices[name]

    def _add(
        self, name: str, part: Part, index: int, at: Array, displacement: Array, fixed: bool
    ) -> int:
        if name in self.indices:
            raise SetupError(f"the name {quoted(name)} is used twice. Rename one of them.")
        self.indices[name] = len(self.points)
        self.undisplaced.append(at)
        keys = dict(part.keys)
        v, shake = in_space(keys.get("v", ())), in_space(keys.get("shake", ()))
        frequency = keys.get("frequency", 0)
        m, radius = (0, 0) if fixed else (keys.get("m", 1), keys.get("radius", 0))
        self.points.append(_Point(at + displacement, v, shake, frequency, m, radius, index))
        return self.indices[name]

    def _join(self, a: int, b: int, part: Part, index: int) -> None:
        kind, keys = _link_kind(part), dict(part.keys)
        apart = math.dist(self.points[a].at, self.points[b].at)
        if apart < _SHORTEST_LINK:
            raise SetupError(
                f"the {kind} has zero length: its ends are in one place. Move one of them."
            )
        if kind == "rod":
            if elastic := sorted({"k", "length", "damping", "snap"} & set(keys)):
                raise SetupError(
                    f"a rod takes no {elastic[0]}. "
                    "Write link=string or link=spring, or let the rods sag with harmonic=1"
                    " amplitude=-0.3."
                )
            if not (self.points[a].m or self.points[b].m):
                raise SetupError("a rod between two anchors holds nothing. Remove it.")
            self.links.append((a, b, kind, 0, apart, 0, math.inf, index))
            return
        if kind == "spring" and "k" not in keys:
            raise SetupError("k is missing. Give the springs' stiffness, as in k=40.")
        if (snap := keys.get("snap", math.inf)) <= apart:
            raise SetupError(
                f"snap: {snap:g} m would break the {kind} at once. Allowed: more than its"
                f" starting length, {apart:.6g} m."
            )
        length = keys.get("length", math.dist(self.undisplaced[a], self.undisplaced[b]))
        k, damping = keys.get("k", STRING_STIFFNESS), keys.get("damping", 0)
        self.links.append((a, b, kind, k, length, damping, snap, index))
