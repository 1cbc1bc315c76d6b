"""The picture of a mechanism."""

from __future__ import annotations

from collections.abc import Sequence

from sphinx_pendulum._drawing.marks import Anchor, Bob, Drawing, Label, Link, Mark, Trail
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._options.points import View
from sphinx_pendulum._systems.mechanism.options.assembly import Assembly
from sphinx_pendulum._systems.mechanism.options.setup import Setup
from sphinx_pendulum._systems.mechanism.physics.variables import Samples

_MOST_AUTO_TRAILED = 4


def draw(result: Result[Setup], peers: Sequence[Result[Setup]]) -> Drawing:
    assembly, view = result.setup.assembly, result.view
    samples = Samples(assembly, result.run.states)
    made_by = [assembly.parts[part].kind for part in assembly.points["part"]]
    followed, plotted = _trailed(assembly, view), _plotted(assembly, view)
    points: list[Bob | Anchor] = []
    for n, (mass, radius) in enumerate(assembly.points[["m", "radius"]].tolist()):
        at, is_minor = samples.positions[:, n], made_by[n] in ("chain", "mesh")
        colour = "bob2" if n in followed or n in plotted else "bob1"
        points.append(Bob(at, mass, radius, colour, is_minor) if mass else Anchor(at, is_minor))
    links = assembly.links[["kind", "a", "b", "length"]].tolist()
    marks: list[Mark] = [Trail(points[n].at) for n in followed]
    marks += [
        Link(kind, points[a], points[b], length, snap)
        for (kind, a, b, length), snap in zip(links, samples.snap_times.tolist(), strict=True)
    ]
    marks += sorted(points, key=lambda point: isinstance(point, Bob))
    marks += [
        Label(point, assembly.names[n], -1j if isinstance(point, Bob) else 1j)
        for n, point in enumerate(points)
        if n in plotted or ("names" in view.show and not point.is_minor)
    ]
    return Drawing(
        marks,
        assembly.floor,
        has_scale=True,
        has_mesh="mesh" in made_by,
        camera=view.camera,
        family=tuple(assembly.names),
    )


def _trailed(assembly: Assembly, view: View) -> list[int]:
    if view.trail == ("auto",) and "auto" not in assembly.names:
        return assembly.masses[-1:] if len(assembly.masses) <= _MOST_AUTO_TRAILED else []
    try:
        return [assembly.find_point(name) for name in view.trail]
    except SetupError as error:
        raise SetupError(f"trail: {error}") from None


def _plotted(assembly: Assembly, view: View) -> set[int]:
    """The points that the plots name, if the reader could mistake which those are."""
    terms = (term for plot in view.plots for term in (*plot.lines, *plot.against))
    names = {name for term in terms for name in term.lower().rpartition(".")[0].split("-")}
    return {n for n, name in enumerate(assembly.names) if name in names and assembly.masses[1:]}
