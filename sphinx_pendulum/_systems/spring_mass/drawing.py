"""Draws masses on springs along a line. Only their displacements are to scale."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._drawing.arrow_kinds import DAMPING, DRIVING, SPRING, VELOCITY, ArrowKind
from sphinx_pendulum._drawing.drawing import Drawing, Particle
from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.marks.bodies import Block
from sphinx_pendulum._drawing.marks.guide import Guide
from sphinx_pendulum._drawing.marks.label import Label
from sphinx_pendulum._drawing.marks.link import Link
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._plots.body_colours import assign_colours
from sphinx_pendulum._systems.spring_mass.bodies import bodies
from sphinx_pendulum._systems.spring_mass.model import column
from sphinx_pendulum._systems.spring_mass.options import Setup

# These lengths are in the layout unit. That is the largest displacement of a single mass, which
# rests at x = 0.
_LEFT_WALL = -2.07
_RIGHT_WALL = 1.69
_BLOCK_SIZE = 0.36
_FIRST_FORCE_HEIGHT = 0.16
"""How far above the spring the lowest force acts, so that its arrow does not lie on the coil."""
_FORCE_SPACING = 0.15
_ROOM_ABOVE_FORCES = 0.1
_VELOCITY_GAP = 0.14
"""How far above the block its velocity is drawn."""
_WIDE_BLOCK = 0.56
"""The width of a lone block that has been made taller to hold its forces or a damper."""
_DAMPER_DEPTH = 0.22
"""How far below the spring the damper lies."""
_ROOM_BELOW_DAMPER = 0.12


def draw(result: Result[Setup], peers: Sequence[Result[Setup]]) -> Drawing:
    """Returns the picture of one run, laid out so that the motion of all its ``peers`` fits."""
    count = result.setup.count
    unit = max(_layout_unit(peer) for peer in peers) or 1
    rest_positions, width = _rest_positions_and_width(count, unit)
    half_size = unit * _BLOCK_SIZE / 2
    # The blocks of all the runs are alike, and tall enough for a damper and the most forces.
    any_damper = any(_has_damper(peer) for peer in peers)
    floor = -unit * (_DAMPER_DEPTH + _ROOM_BELOW_DAMPER) if any_damper else -half_size
    most_forces = max(len(_force_kinds(peer)) for peer in peers)
    top = max(half_size, unit * (_force_height(most_forces - 1) + _ROOM_ABOVE_FORCES))
    if count == 1 and (most_forces or any_damper):
        width = unit * _WIDE_BLOCK
    centres = rest_positions[:, None] + result.run.states[:count]
    marks: list[Mark] = [*_guides(rest_positions, unit, floor, top)]

    # A spring leads up to each block. Only a row of blocks has another on to the right wall.
    starts = [unit * _LEFT_WALL, *(centres + width / 2)]
    ends = [*(centres - width / 2)]
    if count > 1:
        ends.append(unit * _RIGHT_WALL)
    for start, end in zip(starts, ends, strict=False):
        marks.append(
            Link(Place.in_plane(start), Place.in_plane(end), "spring", known_as=("spring",))
        )

    if _has_damper(result):
        below = -1j * unit * _DAMPER_DEPTH
        damper_ends = (Place.in_plane(starts[0] + below), Place.in_plane(ends[0] + below))
        marks.append(Link(*damper_ends, "damper", known_as=("damper",)))

    masses = bodies(result)
    colours = assign_colours(result, masses)
    # Among the symbols of arrows, a lone block has one too.
    name = "$m$" if count == 1 and arrow_kinds(result) else ""
    particles: list[Particle] = []
    for mass, centre in zip(masses.members, centres, strict=True):
        at = Place.in_plane(centre + 0.5j * (top + floor))
        size = complex(width, top - floor)
        marks.append(Block(at, size, colours[mass.name], known_as=mass.known_as))
        marks.append(Label(at, name, 1j, known_as=mass.known_as))
        particles.append(Particle(mass.name, at, result.setup.m, has_forces=not particles))
    marks += _arrows(result, centres[0], top, unit)
    return Drawing(
        marks,
        has_scale=True,
        ruler_reach=1.2 * unit if count == 1 else 0,
        is_lane=True,
        particles=particles,
    )


def _has_damper(result: Result[Setup]) -> bool:
    """Returns whether a damper is drawn. In a row, each mass would need its own from a wall."""
    return result.setup.count == 1 and result.setup.damping > 0


def _guides(rest_positions: Array, unit: float, floor_y: float, block_top: float) -> list[Guide]:
    """Returns the walls, the floor, and dashed lines where the masses rest."""

    def line(start: complex, end: complex) -> tuple[Place, Place]:
        return Place.in_plane(start), Place.in_plane(end)

    count = len(rest_positions)
    left = unit * _LEFT_WALL
    right = unit * _RIGHT_WALL
    half_height = unit * _BLOCK_SIZE / 2
    floor = 1j * floor_y
    top = 1j * (block_top + 0.45 * half_height)
    walls = [line(left + top, left + floor)]
    if count > 1:
        walls.append(line(right + floor, right + top))
    # A long row has room for only some of these lines.
    marked_positions = rest_positions[:: 1 + count // 12]
    rest_lines = [line(x + top, x + floor - 0.45j * half_height) for x in marked_positions]
    return [
        Guide(walls, "wall", known_as=("wall",)),
        Guide([line(left + floor, right + floor)], "wall", known_as=("floor",)),
        Guide(rest_lines, "dashed", known_as=("rest",)),
    ]


def _rest_positions_and_width(count: int, unit: float = 1) -> tuple[Array, float]:
    """Returns the x at which each mass rests and the width of a block, for that layout unit."""
    if count == 1:
        return np.zeros(1), unit * _BLOCK_SIZE
    spacing = (_RIGHT_WALL - _LEFT_WALL) / (count + 1)
    positions = _LEFT_WALL + spacing * np.arange(1, count + 1)
    return unit * positions, unit * min(_BLOCK_SIZE, 0.3 * spacing)


def _layout_unit(result: Result[Setup]) -> float:
    """Returns the layout unit in metres at which no spring is squeezed below a quarter."""
    count = result.setup.count
    displacements = result.run.states[:count]
    if count == 1:
        return float(np.abs(displacements).max())
    positions, width = _rest_positions_and_width(count)
    spring_length = positions[1] - positions[0] - width
    largest_squeeze = np.abs(np.diff(displacements, axis=0, prepend=0, append=0)).max()
    return float(largest_squeeze / (0.75 * spring_length))


def arrow_kinds(result: Result[Setup]) -> list[ArrowKind]:
    """Returns the kinds of the first mass's arrows, as far as they are wanted and not all zero."""
    kinds = _force_kinds(result)
    if "velocity" in result.view.show and np.any(result[column(result.setup, "v")]):
        kinds.append(VELOCITY)
    return kinds


def _force_kinds(result: Result[Setup]) -> list[ArrowKind]:
    if "forces" not in result.view.show:
        return []
    return [kind for kind in (SPRING, DAMPING, DRIVING) if np.any(result[kind.name])]


def _force_height(row: int) -> float:
    """Returns the height above the spring at which a force acts, in the layout unit."""
    return _FIRST_FORCE_HEIGHT + row * _FORCE_SPACING


def _arrows(result: Result[Setup], x: Array, top: float, unit: float) -> list[Arrow]:
    """Returns the forces, which leave the block one above the other, and the velocity over it."""
    arrows = []
    for row, kind in enumerate(arrow_kinds(result)):
        if kind is VELOCITY:
            name = column(result.setup, "v")
            above_block = Place.in_plane(x + 1j * (top + unit * _VELOCITY_GAP))
            arrows.append(kind.arrow(above_block, result[name], 0, also=[name]))
        else:
            on_block = Place.in_plane(x + 1j * unit * _force_height(row))
            arrows.append(replace(kind.arrow(on_block, result[kind.name], 0), starts_at_edge=True))
    return arrows
