"""Makes the variables of a planar mechanism's run, such as ``crate.normal``."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._model.variables import (
    DEGREES,
    DEGREES_PER_SECOND,
    JOULES,
    METRES,
    METRES_PER_SECOND,
    NEWTONS,
    Source,
    Variable,
    energies,
)
from sphinx_pendulum._systems.mechanism.labels import translatable_label
from sphinx_pendulum._systems.mechanism.part_variables import (
    ANGLE_NOTE,
    ENERGY_NOTE,
    TENSION_NOTE,
    part_variable,
)
from sphinx_pendulum._systems.mechanism.planar.labels import pair_label, part_label
from sphinx_pendulum._systems.mechanism.planar.layout import Body, Link
from sphinx_pendulum._systems.mechanism.planar.physics.applied import strain
from sphinx_pendulum._systems.mechanism.planar.physics.forces import holding_force
from sphinx_pendulum._systems.mechanism.planar.physics.samples import Samples
from sphinx_pendulum._systems.mechanism.planar.plane import TINY, dot
from sphinx_pendulum._text.phrases import Phrase, Words
from sphinx_pendulum._units.parser import known_unit
from sphinx_pendulum._units.unit import Unit

_ACCELERATION = replace(known_unit("m/s²"), quantity="acceleration")
_SPIN = replace(known_unit("rad/s"), quantity="spin")
_AXES_NOTE = Phrase("mechanism.plots.flat")


def variables(samples: Samples) -> Iterator[Variable]:
    """Yields all variables of a run, with the columns of the CSV in their order."""
    bodies = samples.layout.bodies.values()
    for body in bodies:
        yield from _components(samples, body, order=0)
    yield from _energy_variables(samples)
    for body in bodies:
        yield from _components(samples, body, order=1)
    for body in bodies:
        yield from _components(samples, body, order=2)
        yield from _of_body(samples, body)
        yield from _on_surfaces(samples, body)
    yield from _between_parts(samples)
    yield from _of_ropes_and_links(samples)
    for name, push in samples.pushes().items():
        size = samples.filled(np.abs(push.force(samples.times, samples.state.stage)))
        label = part_label(samples.layout, push.target)
        yield replace(part_variable(push.target, label, "push", NEWTONS, size), name=name)


def _components(samples: Samples, body: Body, order: int) -> Iterator[Variable]:
    """Yields the components of a body's position, or of its first or second derivative."""
    name = body.name
    label = part_label(samples.layout, name)

    def component(axis: complex, order: int) -> Array:
        if order == 2:
            return samples.filled(dot(axis, samples.acceleration(name)))
        vectors = samples.state.velocities if order else samples.state.centres
        return samples.filled(dot(axis, vectors[name]))

    prefix, unit = (("", METRES), ("v", METRES_PER_SECOND), ("a", _ACCELERATION))[order]
    # Annotation takes the place of a part from x, y and z.
    for letter, axis in (("x", 1), ("y", 1j), ("z", 0))[: 2 if order == 2 else 3]:
        source, *rates = (partial(component, axis, each) for each in range(order, 3))
        is_column = body.moves and order < 2 and letter != "z"
        fields = {"rates": rates, "is_column": is_column, "note": _AXES_NOTE}
        yield part_variable(name, label, prefix + letter, unit, source, **fields)


def _energy_variables(samples: Samples) -> list[Variable]:
    """Returns the energies of the whole mechanism. The potential is 0 at its lowest."""
    bodies = samples.layout.bodies.values()
    kinetic = samples.filled(sum(map(samples.kinetic_energy, bodies)))
    potential = samples.elastic_energy() + sum(map(samples.weight_energy, bodies))
    return energies(
        kinetic,
        potential - potential.min(),
        dissipated=lambda: samples.history.dissipated,
        work=lambda: samples.history.work,
        lost_to_damping=lambda: samples.history.damping_loss,
        lost_to_friction=lambda: samples.history.friction_loss,
        lost_to_collisions=lambda: samples.history.impact_loss,
    )


def _of_body(samples: Samples, body: Body) -> Iterator[Variable]:
    """Yields a body's speed, the size of its acceleration, its energy and its spin."""
    variable = partial(part_variable, body.name, part_label(samples.layout, body.name))
    speed = samples.filled(abs(samples.state.velocities[body.name]))
    yield variable("speed", METRES_PER_SECOND, speed, is_column=False)

    def acceleration() -> Array:
        return np.abs(samples.acceleration(body.name))

    def energy() -> Array:
        potential = samples.weight_energy(body)
        return np.asarray(samples.kinetic_energy(body) + potential - potential.min())

    yield variable("acceleration", _ACCELERATION, acceleration, is_column=False)
    if body.mass:
        yield variable("energy", JOULES, energy, is_column=False, note=ENERGY_NOTE)
        weight = samples.filled(body.mass * samples.law.setup.g)
        yield variable("weight", NEWTONS, weight, is_column=False)
    if body.inertia:
        index = samples.law.coordinates.of_turns[body.name]
        rates = [lambda: samples.history.accelerations[index]]
        note = Phrase("mechanism.spin.reading")
        yield variable("omega", _SPIN, samples.state.spins[body.name], rates=rates, note=note)


def _on_surfaces(samples: Samples, body: Body) -> Iterator[Variable]:
    """Yields a body's place on its own surface, and the forces of whichever it lies on."""
    if not body.is_free:
        return
    variable = partial(part_variable, body.name, part_label(samples.layout, body.name))
    if body.surface in samples.layout.tracks:
        yield variable("along", Unit(), samples.along(body))
    elif body.surface:
        tangent = samples.tangent(body)
        velocities = samples.state.velocities
        speed = samples.filled(dot(tangent, velocities[body.name] - velocities[body.surface]))

        def acceleration() -> Array:
            relative = samples.acceleration(body.name) - samples.acceleration(body.surface)
            return np.asarray(dot(tangent, relative))

        yield variable("along", METRES, samples.along(body), rates=[speed, acceleration])
    rows = [
        row
        for row, contact in enumerate(samples.law.contacts)
        if contact.body is body and contact.is_support
    ]
    if rows:
        yield variable("normal", NEWTONS, partial(_sum_of_rows, samples, rows))
        note = Phrase("mechanism.friction.reading")
        yield variable("friction", NEWTONS, partial(_sum_of_frictions, samples, rows), note=note)


def _sum_of_rows(samples: Samples, rows: Sequence[int]) -> Array:
    return np.asarray(samples.history.multipliers[[*rows]].sum(axis=0))


def _sum_of_frictions(samples: Samples, contact_rows: Sequence[int]) -> Array:
    frictions = samples.friction_rows()
    return _sum_of_rows(samples, [frictions[row] for row in contact_rows if row in frictions])


def _between_parts(samples: Samples) -> Iterator[Variable]:
    """Yields the forces between each two parts that can touch."""
    layout = samples.layout
    rows_of_pairs: dict[tuple[str, str], list[int]] = {}
    for row, contact in enumerate(samples.law.contacts):
        rows_of_pairs.setdefault((contact.body.name, contact.other), []).append(row)
    for pair, rows in rows_of_pairs.items():
        body = layout.bodies[pair[0]]
        other = layout.bodies.get(pair[1])
        are_neighbours = other is not None and other.is_free and body.surface == other.surface != ""
        for first, second in (pair, pair[::-1]):
            variable = partial(
                part_variable, f"{first}-{second}", pair_label(layout, first, second)
            )
            is_column = are_neighbours and first == body.name
            yield variable(
                "normal", NEWTONS, partial(_sum_of_rows, samples, rows), is_column=is_column
            )
            if first == body.name and any(samples.law.contacts[row].is_support for row in rows):
                friction = partial(_sum_of_frictions, samples, rows)
                yield variable("friction", NEWTONS, friction, is_column=False)


def _of_ropes_and_links(samples: Samples) -> list[Variable]:
    """Returns the variables of each stretch and each link, under both orders of its ends."""
    layout = samples.layout
    found: list[Variable] = []
    for stretch, tie, row in samples.strands():
        pair = (stretch.first, stretch.second)
        length = samples.filled(stretch.line(samples.state)[1])
        tension = partial(_sum_of_rows, samples, [row])
        # One label for several stretches would not tell them apart.
        has_own_label = tie.part.label and len(tie.part.names) == 2
        label = translatable_label(tie.part) if has_own_label else ""
        found += _of_pair(samples, pair, label, length, tension, has_angle=not any(stretch.radii))
    for link in samples.law.elastic_links:
        first, second = link.names
        length = samples.filled(abs(samples.state.centres[second] - samples.state.centres[first]))
        label = translatable_label(link.part) if link.part.label else ""
        tension = partial(_tension, samples, link)
        found += _of_pair(samples, (first, second), label, length, tension, has_angle=True)
    for name, body in layout.bodies.items():
        if body.is_hooked:
            length = samples.filled(abs(body.centre - layout.bodies[body.carrier].centre))
            tension = partial(_hook_tension, samples, body)
            found += _of_pair(samples, (name, body.carrier), "", length, tension, has_angle=False)
    # Of two links between the same parts, the first keeps the name.
    by_name: dict[str, Variable] = {}
    for variable in found:
        by_name.setdefault(variable.name, variable)
    return list(by_name.values())


def _tension(samples: Samples, link: Link) -> Array:
    return samples.filled(strain(link, samples.state).tension)


def _hook_tension(samples: Samples, pulley: Body) -> Array:
    """Returns the downward pull of a load on the hanging pulley that carries it."""
    return np.asarray(-holding_force(samples, pulley)[1])


def _of_pair(
    samples: Samples,
    pair: tuple[str, str],
    own_label: Words,
    length: Array,
    tension: Source,
    has_angle: bool,
) -> Iterator[Variable]:
    """Yields the length and the tension of what joins two bodies, and perhaps its angle."""
    state = samples.state
    for first, second in (pair, pair[::-1]):
        label = own_label or pair_label(samples.layout, first, second)
        variable = partial(part_variable, f"{first}-{second}", label, is_column=False)
        yield variable("length", METRES, length)
        yield variable("tension", NEWTONS, tension, note=TENSION_NOTE, is_column=first == pair[0])
        if has_angle:
            apart = samples.points(state.centres[second] - state.centres[first])
            angle = np.unwrap(np.angle(1j * apart))
            yield variable("angle", DEGREES, angle, note=ANGLE_NOTE, wraps=True)
            across = dot(1j * apart, state.velocities[second] - state.velocities[first])
            omega = across / (dot(apart, apart) + TINY)
            yield variable("omega", DEGREES_PER_SECOND, omega, note=ANGLE_NOTE)
