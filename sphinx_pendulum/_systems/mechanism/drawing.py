"""The picture of a mechanism."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from sphinx_pendulum._drawing.marks import (
    Anchor,
    Arc,
    Arrow,
    Bob,
    Drawing,
    Label,
    Link,
    Mark,
    Trail,
)
from sphinx_pendulum._drawing.vector_marks import vector_arrow, walls
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._options.parts import View
from sphinx_pendulum._systems.mechanism.labels import link_label, point_label
from sphinx_pendulum._systems.mechanism.language.assembly import Assembly
from sphinx_pendulum._systems.mechanism.options import Setup
from sphinx_pendulum._systems.mechanism.physics.forces import forces
from sphinx_pendulum._systems.mechanism.physics.variables import Samples
from sphinx_pendulum._text.numbers import subscript
from sphinx_pendulum._text.phrases import Phrase

_MOST_AUTO_TRAILED = 4
_FORCES = {
    "rod": ("tension", "force.tension"),
    "spring": ("run6", "spring.arrow-spring"),
    "string": ("run7", "force.string"),
    "drag": ("friction", "force.drag"),
    "contact": ("run5", "force.contact"),
}


def draw(result: Result[Setup], peers: Sequence[Result[Setup]]) -> Drawing:
    assembly, view = result.setup.assembly, result.view
    samples = Samples(assembly, result.run.states)
    made_by = [assembly.parts[part].kind for part in assembly.points["part"]]
    followed, (plotted, plotted_links) = _trailed(assembly, view), _plotted(assembly, view)
    marked = {*followed} | plotted - _first_of_pairs(assembly, view)
    points: list[Bob | Anchor] = []
    for n, (mass, radius) in enumerate(assembly.points[["m", "radius"]].tolist()):
        at, is_minor = samples.positions[:, n], made_by[n] in ("chain", "mesh", "gas")
        colour = "bob2" if n in marked else "bob1"
        points.append(Bob(at, mass, radius, colour, is_minor) if mass else Anchor(at, is_minor))
    links = assembly.links[["kind", "a", "b", "length"]].tolist()
    planes, radius = [wall[:2] for wall in assembly.walls], assembly.points["radius"].max()
    marks = (
        walls(planes, samples.positions.reshape(3, -1), assembly.floor, radius) if planes else []
    )
    marks += [Trail(points[n].at) for n in followed]
    marks += [
        Link(kind, points[a], points[b], length, snap)
        for (kind, a, b, length), snap in zip(links, samples.snap_times.tolist(), strict=True)
    ]
    marks += sorted(points, key=lambda point: isinstance(point, Bob))
    marks += _forces(result, samples, points) if "forces" in view.show else []
    for n in assembly.masses if "velocity" in view.show else ():
        name = Phrase("spring.arrow-v")
        marks.append(vector_arrow(points[n].at, samples.velocities[:, n], "m/s", "velocity", name))
    marks += _arcs(samples, points) if "angles" in view.show else []
    # A preset's labels serve its plots.
    labelled = {n for n, part in assembly.labels.items() if not part.line.is_of_preset}
    marks += [
        Label(point, point_label(assembly, n), _label_side(point, assembly))
        for n, point in enumerate(points)
        if n in plotted | labelled or ("names" in view.show and not point.is_minor)
    ]
    marks += _link_labels(samples, plotted_links)
    return Drawing(
        marks,
        assembly.floor,
        has_scale=True,
        arrow_length=assembly.size / (3 + len(assembly.masses) ** 0.75) * 1.5,
        has_mesh="mesh" in made_by,
        camera=view.camera,
        family=tuple(assembly.names),
    )


def _forces(result: Result[Setup], samples: Samples, points: Sequence[Bob | Anchor]) -> list[Mark]:
    setup, name = result.setup, Phrase("force.weight")
    masses = (point for point in points if isinstance(point, Bob) and setup.g)
    arrows: list[Mark] = [
        Arrow(one.at, one.mass * setup.g, -math.pi / 2, "N", "weight", name) for one in masses
    ]
    for mass, kind, vector in forces(setup, samples, result.times):
        colour, key = _FORCES[kind]
        arrows.append(vector_arrow(points[mass].at, vector, "N", colour, Phrase(key)))
    return arrows


def _arcs(samples: Samples, points: Sequence[Bob | Anchor]) -> list[Mark]:
    """At the first end of each link, or at its anchor. A link that snaps has none."""
    links, arcs = samples.assembly.links, list[Mark]()
    for link, (a, b) in enumerate(links[["a", "b"]].tolist()):
        a, b = (b, a) if isinstance(points[b], Anchor) else (a, b)
        name = f"θ{subscript(link + 1)}" if len(links) > 1 else "θ"
        if math.isinf(samples.snap_times[link]):
            length, colour = float(samples.length(link).mean()), f"bob{link % 2 + 1}"
            arcs.append(
                Arc(
                    points[a].at[0] + 1j * points[a].at[1],
                    samples.angle(a, b),
                    length,
                    name,
                    colour,
                )
            )
    return arcs


def _trailed(assembly: Assembly, view: View) -> list[int]:
    if view.trail == ("auto",) and "auto" not in assembly.names:
        return assembly.masses[-1:] if len(assembly.masses) <= _MOST_AUTO_TRAILED else []
    try:
        return [assembly.find_point(name) for name in view.trail]
    except SetupError as error:
        raise SetupError(f"trail: {error}") from None


def _plotted(assembly: Assembly, view: View) -> tuple[set[int], set[int]]:
    """The points and the labelled links that the plots name, if the reader could mistake them."""
    terms = (term for plot in view.plots for term in (*plot.lines, *plot.against))
    owners = {
        frozenset(term.lower().rpartition(".")[0].split("-"))
        for term in terms
        if assembly.masses[1:]
    }
    labelled = {
        frozenset(assembly.names[end] for end in (a, b)): link
        for link, (a, b, part) in enumerate(assembly.links[["a", "b", "part"]].tolist())
        if assembly.parts[part].label
    }
    names = {name for owner in owners - labelled.keys() for name in owner}
    points = {n for n, name in enumerate(assembly.names) if name in names}
    return points, {labelled[owner] for owner in owners & labelled.keys()}


def _first_of_pairs(assembly: Assembly, view: View) -> set[int]:
    """Where a plot compares two points, the first keeps the colour of its line."""
    owners = ([term.lower().rpartition(".")[0] for term in plot.lines] for plot in view.plots)
    firsts = {names[0] for names in owners if len(names) == 2 and names[0] != names[1]}
    return {n for n, name in enumerate(assembly.names) if name in firsts}


def _label_side(point: Bob | Anchor, assembly: Assembly) -> complex:
    """Below a mass, unless the floor gets in the way."""
    if not isinstance(point, Bob):
        return 1j
    gap = np.inf if assembly.floor is None else np.asarray(point.at)[1].min() - assembly.floor
    return 1j if gap < (point.radius or 0) + 0.05 * assembly.size else -1j


def _link_labels(samples: Samples, plotted: Collection[int]) -> Iterator[Mark]:
    assembly = samples.assembly
    for link, (a, b, part) in enumerate(assembly.links[["a", "b", "part"]].tolist()):
        own = assembly.parts[part]
        if link in plotted or (own.label and not own.line.is_of_preset):
            middle = samples.positions[:, [a, b]].mean(axis=1)
            side = 1.6 * np.exp(1j * samples.angle(a, b))
            # Inside a linkage it would lie on other links.
            x, y, _ = middle - samples.positions.mean(axis=1)
            if np.mean(x * side.real + y * side.imag) < -0.05 * assembly.size:
                side = -side
            text = link_label(assembly, link, (a, b))
            yield Label(middle, text, side, float(samples.snap_times[link]))
