"""Joins all forces on the parts of a law, so that those on each add up to its m a."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.forces import ForceKind
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation
from sphinx_pendulum._systems.dynamics.physics.forces import applied, supports
from sphinx_pendulum._systems.dynamics.physics.forces.inertia import Inertia, inertias_of
from sphinx_pendulum._systems.dynamics.physics.forces.kinematics import (
    TOLERANCE,
    Kinematics,
    Point,
    agree,
    sizes,
)
from sphinx_pendulum._systems.dynamics.physics.forces.loads import Link, Load, UnitLoad, links_of
from sphinx_pendulum._systems.dynamics.physics.forces.multipliers import multiplier_loads


class Balance:
    """The forces on the parts of a law, at the samples of a run."""

    def __init__(self, values: Evaluation) -> None:
        self.kinematics = Kinematics(values)
        self.inertias: Mapping[Point, Inertia] = inertias_of(self.kinematics)
        """The inertia of each part. It is empty if the law does not tell the parts' masses."""
        self.amounts: dict[str, Array] = {}
        """The value of each force's variable, by its name."""
        self.open_parts: list[str] = []
        """The names of the parts on which some forces are known only as a sum."""
        self._links = links_of(self.kinematics)
        self.loads: list[Load] = [*self._weights(), *self._stated()]
        if self.inertias:
            self._add_supports()

    @cached_property
    def noise(self) -> float:
        """The size below which a force is only the error of the computation."""
        forces = [load.wrench for load in self.loads]
        forces += [inertia.times(part.acceleration) for part, inertia in self.inertias.items()]
        return TOLERANCE * max((float(sizes(force).max()) for force in forces), default=0)

    def _weights(self) -> Iterator[Load]:
        way = self.kinematics.values.physics.way
        has_gravity = way.parts_act or "g" in way.names_in_law & way.law.parameters.keys()
        for part, inertia in self.inertias.items():
            if has_gravity:
                yield self._noted(applied.weight(self.kinematics, part, inertia.mass))

    def _stated(self) -> Iterator[Load]:
        """Yields the forces of the multipliers, the springs, the dampers and the pushes."""
        kinematics = self.kinematics
        yield from map(self._along_link, multiplier_loads(kinematics))
        if not self.inertias:
            return
        for link in filter(self._is_elastic, self._links):
            tension, direction = applied.elastic_tension(kinematics, link)
            self._add_tension(link, tension)
            first = kinematics.points[link.part.names[0]]
            for end in link.ends:
                sense = 1 if end.at is first.place else -1
                yield _link_load(link, end._replace(force=sense * direction), tension)
        yield from map(self._noted, applied.merged(list(applied.pushes(kinematics))))

    def _is_elastic(self, link: Link) -> bool:
        parts_act = self.kinematics.values.physics.way.parts_act
        return parts_act and link.kind in ("spring", "damper")

    def _noted(self, load: Load) -> Load:
        """Returns the load, after noting its size as the value of its variable."""
        self.amounts.setdefault(load.name, load.magnitudes)
        return load

    def _add_tension(self, link: Link, tension: Array) -> None:
        total = self.amounts.get(link.name, 0) + tension
        self.amounts |= dict.fromkeys((link.name, link.reversed_name), total)

    def _along_link(self, load: Load) -> Load:
        """Returns a multiplier's force, as that of a rod or a string if it acts along one."""
        force = load.vector.T
        for link in self._links:
            for end in link.ends if link.kind in ("rod", "string") else ():
                tension = np.sum(force * end.force, axis=1)
                is_along = tension.any() and agree(tension[:, None] * end.force, force)
                if end.on is load.on and load.kind != "friction" and is_along:
                    # The same multiplier acts at the other end too, and counts only once.
                    self.amounts[link.reversed_name] = self.amounts.setdefault(link.name, tension)
                    names = (link.name, link.reversed_name)
                    return replace(load, kind=link.kind, also_known_as=names)
        return load

    def _add_supports(self) -> None:
        """Adds the forces that make up the rest of each part's m a."""
        kinematics = self.kinematics
        taut = [
            link
            for link in self._links
            if link.ends and not self._is_elastic(link) and link.name not in self.amounts
        ]
        unknown = [supports.link_support(link) for link in taut]
        unknown += supports.hinges_and_guides(kinematics, taut, self._rests_on())
        needed = {part: self._missing_on(part) for part in self.inertias}
        found, open_parts = supports.solve(unknown, needed, kinematics.values.times, self.noise)
        taken = Counter(load.name for load in self.loads)
        for support, numbers in found.items():
            if support.link or sizes(numbers).max() > self.noise:
                self.loads += self._support_loads(support, numbers, taken)
        for part in open_parts:
            is_held = any(action.on is part for each in unknown for action in each.actions)
            is_held |= part.part.is_top
            kind: ForceKind = "reaction" if is_held or not part.coordinates else "push"
            wrench = self._missing_on(part)
            name = _free_name(f"{part.name}.{kind}", taken)
            rest = UnitLoad(part, wrench[:, :3], part.place_of(wrench))
            self.loads.append(self._noted(rest.load(name, kind, is_sum=True)))
            self.open_parts.append(part.name)

    def _rests_on(self) -> dict[Point, Point]:
        """Returns the lower part by the upper, for each two that have a friction between them."""
        frictions = [load for load in self.loads if load.kind == "friction" and load.symbol]
        return {
            upper.on: lower.on
            for upper in frictions
            for lower in frictions
            if upper.name == lower.name and upper.on.place[0, 1] > lower.on.place[0, 1]
        }

    def _missing_on(self, part: Point) -> Array:
        """Returns the wrench that the forces so far leave of a part's m a."""
        known = sum(load.wrench for load in self.loads if load.on is part)
        return np.asarray(self.inertias[part].times(part.acceleration) - known)

    def _support_loads(
        self, support: supports.Support, numbers: Array, taken: Counter[str]
    ) -> list[Load]:
        """Returns the forces of a support whose numbers are known, and notes its variable."""
        if link := support.link:
            self._add_tension(link, numbers[:, 0])
            return [_link_load(link, end, numbers[:, 0]) for end in link.ends]
        forces = [action.of(numbers) for action in support.actions]
        name = _free_name(f"{forces[0].on.name}.{support.kind}", taken)
        amount = numbers[:, 0] if support.unknowns == 1 else sizes(forces[0].force)
        if support.kind == "normal":
            # A guide's force counts as positive on the side to which it first pushes.
            amount = amount * np.sign(amount[np.argmax(np.abs(amount) > self.noise)])
        self.amounts[name] = amount
        return [force.load(name, support.kind) for force in forces]

    def loads_on(self, part: Point) -> Sequence[Load]:
        """Returns the forces that act on a part at some time."""
        loads = (load for load in self.loads if load.on is part)
        return [load for load in loads if load.magnitudes.max() > self.noise]


def _link_load(link: Link, end: UnitLoad, tension: Array) -> Load:
    """Returns the force of a link at one of its ends."""
    # Strings that have the same tension are stretches of one, and share a symbol.
    source = "string" if link.kind == "string" else link.part.name
    return end.load(
        link.name, link.kind, tension, source=source, also_known_as=(link.reversed_name,)
    )


def _free_name(name: str, taken: Counter[str]) -> str:
    """Returns the name, with a number if it is taken, and counts it as taken."""
    taken[name] += 1
    return name if taken[name] == 1 else f"{name}{taken[name]}"
