"""A large mechanism, as whole pictures shown in turn."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._scene.shapes import Dots, Flipbook, Group, Lines, Shape, Style
from sphinx_pendulum._systems.mechanism.drawing.camera import Camera
from sphinx_pendulum._systems.mechanism.drawing.jointed import point_radii
from sphinx_pendulum._systems.mechanism.options.assembly import Assembly
from sphinx_pendulum._systems.mechanism.options.setup import Setup
from sphinx_pendulum._systems.mechanism.physics.pairs import Indices
from sphinx_pendulum._systems.system import Case

MOST_JOINTED = 100
_MOST_NUMBERS = 2_400_000
_BEST_RATE, _LEAST_RATE = 30, 12
_FINE = 2
"""Points are whole numbers on a grid that many times finer than the picture's."""
_WIDTHS = {"rod": 2.5, "spring": 1.1, "string": 0.9}


def is_large(assembly: Assembly) -> bool:
    has_mesh = any(part.kind == "mesh" for part in assembly.parts)
    return has_mesh or len(assembly.points) + len(assembly.links) > MOST_JOINTED


def count_frames(assembly: Assembly, duration: float, speed: float) -> int:
    seconds, affordable = duration / speed, _MOST_NUMBERS // _numbers(assembly)
    if affordable < _LEAST_RATE * seconds:
        raise SetupError(
            f"duration: {seconds:g} s on the screen would make too large a figure. Allowed for"
            f" these parts: {affordable / _LEAST_RATE:.3g} s. Use a shorter duration, a higher"
            " speed or fewer parts."
        )
    return min(math.ceil(_BEST_RATE * seconds) + 1, affordable)


def flipbook(case: Case[Setup], camera: Camera) -> Flipbook:
    assembly, times, positions = case.setup.assembly, case.run.times, case.run.series["positions"]
    links, dotted = assembly.links, _dotted(assembly)
    radii = np.round(point_radii(case, camera.frame.scale) * 2) / 2
    anchors = np.flatnonzero((assembly.points["m"] == 0) & ~_made_by(assembly, "mesh"))
    colours = {"rod": "rod", "spring": "bob1", "string": "friction"}

    def picture(time: float) -> list[Shape]:
        after = int(np.searchsorted(times, time).clip(1, len(times) - 1))
        share = (time - times[after - 1]) / (times[after] - times[after - 1])
        now = positions[after - 1] + share * (positions[after] - positions[after - 1])
        places = np.round(_FINE * camera.project(now))
        whole = case.run.series["snap_times"] > time
        apart = np.linalg.norm(now[:, links["a"]] - now[:, links["b"]], axis=0)
        slack = (links["kind"] == "string") & (apart < 0.97 * links["length"])
        shapes: list[Shape] = []
        for kind, width in _WIDTHS.items():
            for limp in (False, True):
                chosen = links[whole & (links["kind"] == kind) & (slack == limp)]
                if len(chosen):
                    style = Style(
                        case.colour(colours[kind]), width=_FINE * width, dash=(4, 4) if limp else ()
                    )
                    shapes.append(
                        Lines(
                            [places[thread] for thread in _threads(chosen["a"], chosen["b"])], style
                        )
                    )
        for radius in np.unique(radii[dotted]):
            shapes.append(
                Dots(places[dotted & (radii == radius)], _FINE * radius, case.colour("bob2"))
            )
        shapes.append(Dots(places[anchors], _FINE * 3.5, "rod"))
        return [Group(shapes, scale_x=1 / _FINE, scale_y=1 / _FINE)]

    return Flipbook(
        count_frames(assembly, float(times[-1]), case.view.speed), picture, _numbers(assembly)
    )


def _threads(a: Indices, b: Indices) -> list[Indices]:
    """Links that follow on from each other, as lists of points."""
    breaks = np.flatnonzero(a[1:] != b[:-1]) + 1
    return np.split(
        np.insert(b, [0, *breaks], a[[0, *breaks]]), breaks + np.arange(1, len(breaks) + 1)
    )


def _made_by(assembly: Assembly, kind: str) -> NDArray[np.bool_]:
    return np.array([assembly.parts[part].kind == kind for part in assembly.points["part"]])


def _dotted(assembly: Assembly) -> NDArray[np.bool_]:
    """The masses that are drawn. Those of chains and meshes are only their corners."""
    return np.asarray(_made_by(assembly, "mass") | (assembly.points["radius"] > 0))


def _numbers(assembly: Assembly) -> int:
    return 2 * (len(assembly.links) + int(_dotted(assembly).sum())) + 50
