"""The picture of a mechanism."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from sphinx_pendulum._scene.layout import PIXEL_ERROR
from sphinx_pendulum._scene.motion import Motion, diagram
from sphinx_pendulum._scene.parts import ghost_step, scale_key, trail
from sphinx_pendulum._scene.shapes import Scene, Shape
from sphinx_pendulum._systems.energy import energy_bars
from sphinx_pendulum._systems.mechanism.drawing.camera import set_up
from sphinx_pendulum._systems.mechanism.drawing.flipbook import flipbook, is_large
from sphinx_pendulum._systems.mechanism.drawing.jointed import jointed
from sphinx_pendulum._systems.mechanism.options.assembly import Assembly
from sphinx_pendulum._systems.mechanism.options.setup import Setup, View
from sphinx_pendulum._systems.system import Case
from sphinx_pendulum._text.catalog import Chorus
from sphinx_pendulum._text.numbers import quantity

Cases = Sequence[Case[Setup]]
_MOST_AUTO_TRAILED = 4


def draw(shown: Cases, everyone: Cases, say: Chorus, zoom: float) -> Motion:
    first = shown[0]
    # Different mechanisms have no scale in common.
    alike = [case for case in everyone if case in shown or case.setup.parts == first.setup.parts]
    camera, ground = set_up(alike, first.view.camera)
    trails: list[Shape] = []
    bodies: list[Shape] = []
    for case in shown:
        assembly, positions = case.setup.assembly, case.run.series["positions"]
        followed = trailed(assembly, case.view)
        for path in camera.project(positions[:, :, followed]).T:
            trails.append(trail(case.run.times, path, style=case.style))
        if is_large(assembly):
            bodies.append(flipbook(case, camera))
            continue
        named = plotted(assembly, case.view) if len(assembly.masses) > 1 else []
        marked = {*followed, *named}
        if "names" in case.view.show:
            single = [part.kind != "chain" for part in assembly.parts]
            named = [
                n for n, part in enumerate(assembly.points["part"]) if single[part] or n in named
            ]
        bodies += jointed(case, camera, PIXEL_ERROR / zoom, marked, named if case is first else [])
    assembly, times = first.setup.assembly, first.run.times
    counts = {"masses": len(assembly.masses), "links": len(assembly.links)}
    description = say("mechanism.alt", **counts, duration=quantity(first.timing.duration, "s"))
    if say.knows(title := f"mechanism.{first.preset}"):
        description = say.join(". ", say(title), description)
    keys = [scale_key(camera.frame.scale, "m")] if camera.is_flat else []
    motion = Motion(
        [*ground, *trails, *bodies],
        camera.height,
        description,
        keys,
        energy_bars(shown, everyone, say),
    )
    if len(shown) == 1 and len(assembly.masses) == 1:
        path = camera.project(first.run.series["positions"])[:, assembly.masses[0]]
        return replace(motion, ghost_step=ghost_step(times, path))
    # Something that starts at rest shows nothing on paper.
    return (
        motion
        if first.quantities["total"][0] > 0.1 * first.quantities["total"].max()
        else replace(motion, poster_time=float(times[-1]))
    )


def diagrams(case: Case[Setup], say: Chorus) -> list[Scene]:
    frozen = case.frozen_at(0, show=("names",), trail=(), plots=(), speed=1)
    series = {
        "positions": case.run.series["positions"][[0, 0]],
        "snap_times": case.run.series["snap_times"] + 2,
    }
    frozen = replace(frozen, run=replace(frozen.run, series=series))
    return [diagram(draw([frozen], [frozen], say, 1), say("mechanism.diagram"))]


def trailed(assembly: Assembly, view: View) -> list[int]:
    if view.trail == ("auto",) and "auto" not in assembly.names:
        return assembly.masses[-1:] if len(assembly.masses) <= _MOST_AUTO_TRAILED else []
    return [assembly.find_point(name) for name in view.trail]


def plotted(assembly: Assembly, view: View) -> list[int]:
    owners = [term.rpartition(".")[0] for graph in view.plots for term in graph.split(" vs ")]
    for link in (owner for owner in owners if "-" in owner):
        assembly.find_link(link)
    return sorted(
        {assembly.find_point(name) for owner in owners if owner for name in owner.split("-")}
    )
