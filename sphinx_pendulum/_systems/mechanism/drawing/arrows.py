"""Makes the arrows, the angles and the names that stand in the picture."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from sphinx_pendulum._body.options import View
from sphinx_pendulum._body.parts import LINK_KINDS
from sphinx_pendulum._drawing.arrow_kinds import VELOCITY, thinly_labelled
from sphinx_pendulum._drawing.marks.arc import Arc
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.marks.label import Label
from sphinx_pendulum._drawing.marks.points import Bob, Point
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._systems.mechanism.labels import link_label
from sphinx_pendulum._systems.mechanism.language.assembly import Assembly
from sphinx_pendulum._systems.mechanism.physics.samples import Samples


def velocity_arrows(samples: Samples, bobs: Mapping[int, Bob]) -> list[Arrow]:
    """Returns the velocity of each mass."""
    arrows = []
    for point, bob in bobs.items():
        names = [f"{samples.assembly.names[point]}.velocity"]
        index = index_among(point, [*bobs])
        arrows.append(VELOCITY.of_vector(bob.at, samples.velocities[:, point], index, names))
    return thinly_labelled(arrows)


def index_among(item: int, alike: Sequence[int]) -> str:
    """Returns the item's number among those like it, from 1, or "" if it is the only one."""
    return str(alike.index(item) + 1) if len(alike) > 1 else ""


def angle_symbol(assembly: Assembly, link: int) -> str:
    """Returns the symbol of a link's angle."""
    return rf"$\theta_{{{link + 1}}}$" if len(assembly.links) > 1 else r"$\theta$"


def angle_arcs(
    samples: Samples, points: Mapping[int, Point], anchors: Collection[int]
) -> Iterator[Arc]:
    """Yields an arc at the first end of each link, or at its anchor. One that snaps has none."""
    links = samples.assembly.links
    names = samples.assembly.names
    for link, (first, second) in enumerate(links[["a", "b"]].tolist()):
        if math.isfinite(samples.snap_times[link]):
            continue
        pivot, end = (second, first) if second in anchors else (first, second)
        yield Arc(
            points[pivot].at,
            samples.angle(pivot, end),
            rod_length=float(samples.length(link).mean()),
            name=angle_symbol(samples.assembly, link),
            colour="text",
            known_as=(f"{names[first]}-{names[second]}.angle", "angle"),
        )


def plotted_parts(assembly: Assembly, view: View) -> tuple[set[int], set[int]]:
    """Returns the indices of the points and the labelled links that the plots name.

    A link without a label stands for its two ends. With one mass there is nothing to mistake, and
    both sets are empty.
    """
    if len(assembly.masses) < 2:
        return set(), set()
    variables = (name for plot in view.plots for name in (*plot.lines, *plot.against))
    # The owner of "a.x" is {a}, and that of "a-b.angle" is {a, b}.
    owners = {frozenset(name.lower().rpartition(".")[0].split("-")) for name in variables}
    labelled_links = {
        frozenset((assembly.names[a], assembly.names[b])): link
        for link, (a, b, part) in enumerate(assembly.links[["a", "b", "part"]].tolist())
        if assembly.parts[part].label and assembly.parts[part].kind in LINK_KINDS
    }
    point_names = {name for owner in owners - labelled_links.keys() for name in owner}
    points = {index for index, name in enumerate(assembly.names) if name in point_names}
    links = {labelled_links[owner] for owner in owners & labelled_links.keys()}
    return points, links


def side_for_label(bob: Bob, assembly: Assembly) -> complex:
    """Returns the direction of a mass's label as x + iy: down, unless the floor is in the way."""
    if assembly.floor is None:
        return -1j
    _, heights, _ = bob.at.xyz
    comes_near_floor = heights.min() - assembly.floor < bob.radius + 0.05 * assembly.size
    return 1j if comes_near_floor else -1j


def link_labels(samples: Samples, plotted: Collection[int]) -> Iterator[Label]:
    """Yields a label beside the middle of each link. It has a text if the link is plotted or named.

    The many links of a chain or a mesh get none unless they are plotted.
    """
    assembly = samples.assembly
    centre = samples.positions.mean(axis=1)
    for link, (a, b, part_index) in enumerate(assembly.links[["a", "b", "part"]].tolist()):
        part = assembly.parts[part_index]
        is_own_part = part.kind in LINK_KINDS
        if link not in plotted and not is_own_part:
            continue
        middle = samples.positions[:, [a, b]].mean(axis=1)
        side = np.exp(1j * samples.angle(a, b))
        # Inside a linkage it would lie on other links, so it faces away from the centre.
        x, y, _ = middle - centre
        if np.mean(x * side.real + y * side.imag) < -0.03 * assembly.size:
            side = -side
        has_text = link in plotted or (part.label and not part.line.is_of_preset)
        yield Label(
            Place(middle),
            link_label(assembly, link, (a, b)) if has_text else "",
            side,
            until=float(samples.snap_times[link]),
            known_as=part.known_as if is_own_part else (),
            look=replace(part.look, label=""),
        )
