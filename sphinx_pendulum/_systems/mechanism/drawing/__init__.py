"""Draws a mechanism: its points and links, with the trails, arrows and labels that are wanted."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from sphinx_pendulum._annotation.marks import annotation_marks, end_of_sweeps, shown_forces
from sphinx_pendulum._annotation.part_labels import barrier_label
from sphinx_pendulum._drawing.drawing import Drawing, Particle
from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.marks.label import Label
from sphinx_pendulum._drawing.marks.points import Point
from sphinx_pendulum._drawing.marks.trail import Trail
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._systems.mechanism.drawing.arrows import (
    angle_arcs,
    link_labels,
    plotted_parts,
    side_for_label,
    velocity_arrows,
)
from sphinx_pendulum._systems.mechanism.drawing.bodies import (
    anchors_and_bobs,
    link_marks,
    trailed_points,
    walls,
)
from sphinx_pendulum._systems.mechanism.labels import point_label
from sphinx_pendulum._systems.mechanism.language.assembly import Assembly
from sphinx_pendulum._systems.mechanism.language.patterns import PATTERN_KINDS
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.samples import Samples

if TYPE_CHECKING:
    from sphinx_pendulum._model.forces import FreeBody


def draw(result: Result[Setup], peers: Sequence[Result[Setup]]) -> Drawing:
    """Returns the picture of one run. It does not depend on the figure's other runs."""
    if result.setup.is_planar:
        # A mechanism of points and links should not load the code for the other parts.
        from sphinx_pendulum._systems.mechanism.drawing import planar

        return planar.draw(result, peers)
    assembly = result.setup.assembly
    view = result.view
    samples = Samples(assembly, result.run.states)
    made_by = [assembly.parts[part].kind for part in assembly.points["part"]]
    minor = {index for index, kind in enumerate(made_by) if kind in PATTERN_KINDS}
    plotted_points, plotted_links = plotted_parts(assembly, view)
    anchors, bobs = anchors_and_bobs(result, samples, minor)
    points: dict[int, Point] = {**anchors, **bobs}

    places = {assembly.names[index]: point.at for index, point in points.items()}
    annotation = annotation_marks(result, peers, places)

    marks = walls(samples)
    marks += [Trail(points[index].at) for index in trailed_points(assembly, view)]
    marks += link_marks(samples, points)
    marks += points.values()
    marks += annotation
    arrows = shown_forces(result, places, {assembly.names[index] for index in bobs})
    if "velocity" in view.show:
        arrows += velocity_arrows(samples, bobs)
    # Neighbours with one tail share its keyframes.
    order = {bob.at: index for index, bob in bobs.items()}
    marks += sorted(arrows, key=lambda arrow: order[arrow.at])
    if "angles" in view.show:
        marks += angle_arcs(samples, points, anchors)

    # A preset's labels serve only its plots.
    labelled = {index for index, part in assembly.labels.items() if not part.line.is_of_preset}
    if "names" in view.show:
        labelled |= points.keys() - minor
    for index in sorted(labelled | plotted_points):
        side = side_for_label(bobs[index], assembly) if index in bobs else 1j
        marks.append(Label.beside(points[index], point_label(assembly, index), side))
    marks += link_labels(samples, plotted_links)
    marks += _other_labels(assembly, points)
    return Drawing(
        marks,
        assembly.floor,
        has_scale=True,
        has_mesh="mesh" in made_by,
        camera=view.camera,
        family=tuple(assembly.names),
        particles=[
            Particle(
                assembly.names[index],
                point.at,
                bobs[index].mass if index in bobs else 0,
                "" if index in minor else point_label(assembly, index),
            )
            for index, point in sorted(points.items())
        ],
        poster_time=end_of_sweeps(annotation),
    )


def free_bodies(result: Result[Setup]) -> Sequence[FreeBody]:
    """Returns each part that can move, with the forces on it."""
    if result.setup.is_planar:
        from sphinx_pendulum._systems.mechanism.planar.physics import free_bodies as planar

        return planar.free_bodies(result)
    # Most figures show no forces, and the command should not load the code for them.
    from sphinx_pendulum._systems.mechanism.drawing.forces import masses_with_forces

    return masses_with_forces(result)


def _other_labels(assembly: Assembly, points: Mapping[int, Point]) -> Iterator[Mark]:
    """Yields a mark for the label of each floor, wall, chain and gas, which ``style`` may give."""
    reached = [point.at for point in points.values()]
    for index, part in enumerate(assembly.parts):
        if part.kind in ("floor", "wall"):
            key = "x" if part.has("x") else "y"
            yield barrier_label(part, "xy".index(key), part.constants.get(key, 0), reached)
        elif part.kind in PATTERN_KINDS:
            members = np.flatnonzero(assembly.points["part"] == index)
            middle = points[members[len(members) // 2]]
            yield Label(middle.at, side=1j, point=middle, known_as=part.known_as, look=part.look)
