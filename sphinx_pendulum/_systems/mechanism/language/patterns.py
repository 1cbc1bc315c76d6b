"""Where the masses of a chain, a mesh or a gas lie, and how they are displaced at the start."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._arrays import Array, Flags
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._errors import SetupError

PATTERN_KINDS = ("chain", "mesh", "gas")
"""The kinds of part that make many points, which are minor and have no names in the picture."""

_BUMP_WIDTH = 0.16
"""The width of the Gaussian bump in a plucked mesh, as a share of the mesh's side."""
_MOST_CELLS = 40_000
"""The most cells that the box of a gas is divided into."""
_CELL_IN_RADII = 2.02
"""The smallest side of such a cell. It leaves a gap between balls in neighbouring cells."""

_Component = TypeVar("_Component", int, float)


def in_space(vector: Sequence[float]) -> Array:
    """Returns x, y and z of a vector, with 0 for those that it lacks."""
    return np.array([*vector, 0, 0, 0][:3], dtype=float)


def _pair(values: Sequence[_Component]) -> tuple[_Component, _Component]:
    """Returns the two values of a key, of which a single one stands for both."""
    return values[0], values[-1]


def link_kind(part: Part) -> str:
    """Returns the kind of the links in a chain or a mesh. Any other part gives its own kind."""
    if part.kind not in ("chain", "mesh"):
        return part.kind
    usual_kind = "spring" if part.has("k") else "rod"
    return str(part.constants.get("link", usual_kind))


def chain_points(chain: Part, start: Array, end: Array) -> tuple[Array, Array]:
    """Returns the places of a chain's masses on the straight line, and their displacements."""
    count = chain.constants["count"]
    shares = np.arange(1, count + 1) / (count + 1)
    shape = _chain_shape(chain, shares)
    along = end - start
    displacements = np.outer(shape, _amplitude(chain, _upward_normal(along)))
    return start + np.outer(shares, along), displacements


def _chain_shape(chain: Part, shares: Array) -> Array:
    """Returns the displacement, in amplitudes, of the masses at those shares of the length."""
    count = len(shares)
    if harmonic := chain.constants.get("harmonic"):
        if harmonic > count:
            raise SetupError(
                f"harmonic: {count} masses have no harmonic {harmonic}. Allowed: 1 to {count}."
            )
        return np.asarray(np.sin(np.pi * harmonic * shares))
    if pluck := chain.constants.get("pluck"):
        if pluck >= 1 and (pluck % 1 or pluck > count):
            raise SetupError(
                f"pluck: {pluck:g} is not on the chain. Allowed: a share below 1, or a mass from"
                f" 1 to {count}."
            )
        peak = pluck if pluck < 1 else pluck / (count + 1)
        return np.interp(shares, [0, peak, 1], [0, 1, 0])
    return np.zeros(count)


def _upward_normal(direction: Array) -> Array:
    """Returns the unit vector in the x–y plane that is across a direction and not downwards."""
    normal = np.array([-direction[1], direction[0], 0])
    if not normal.any():
        return np.array([0.0, 1, 0])
    if direction[0] <= 0:
        normal = -normal
    return np.asarray(normal / np.linalg.norm(normal))


def mesh_counts(mesh: Part) -> tuple[int, int]:
    """Returns the numbers of columns and of rows."""
    return _pair(mesh.constants["count"])


def mesh_points(mesh: Part) -> tuple[Array, Array, Flags]:
    """Returns the places of a mesh's points, their displacements, and which of them are fixed.

    The points come row by row, from the top or from the back.
    """
    columns, rows = mesh_counts(mesh)
    fixed = mesh.constants.get("fixed", "edges")
    size = _mesh_size(mesh.constants["size"], hangs=fixed == "top")
    normal_axis = size.index(0)
    u_axis, w_axis = ((2, 1), (0, 2), (0, 1))[normal_axis]
    # u runs from 0 to 1 along each row, and w from 0 to 1 across the rows.
    u_grid, w_grid = np.meshgrid(np.linspace(0, 1, columns), np.linspace(0, 1, rows))
    u = u_grid.ravel()
    w = w_grid.ravel()
    w_sign = -1 if w_axis == 1 else 1
    places = np.tile(in_space(mesh.constants.get("at", ())), (len(u), 1))
    places[:, u_axis] += (u - 0.5) * size[u_axis]
    places[:, w_axis] += (w - 0.5) * size[w_axis] * w_sign
    in_outer_column = (u == 0) | (u == 1)
    in_outer_row = (w == 0) | (w == 1)
    is_fixed = {
        "edges": in_outer_column | in_outer_row,
        "corners": in_outer_column & in_outer_row,
        "top": w == 0,
        "none": np.zeros(len(u), dtype=bool),
    }[fixed]
    shape = _mesh_shape(mesh, u, w) * ~is_fixed
    return places, np.outer(shape, _amplitude(mesh, np.eye(3)[normal_axis])), is_fixed


def _mesh_size(size: tuple[float, ...], hangs: bool) -> tuple[float, ...]:
    """Returns the extent in x, y and z. Unless all three are given, a mesh hangs or lies flat."""
    if len(size) < 3:
        width, depth = _pair(size)
        size = (width, depth, 0) if hangs else (width, 0, depth)
    if np.count_nonzero(size) != 2:
        raise SetupError(
            "size: a mesh needs two sides longer than 0, as in size=(2, 1) or size=(2, 0, 1)."
        )
    return size


def _mesh_shape(mesh: Part, u: Array, w: Array) -> Array:
    """Returns the displacement, in amplitudes, of the points at those shares of the two sides."""
    if mesh.has("harmonic"):
        columns, rows = mesh_counts(mesh)
        p, q = _pair(mesh.constants["harmonic"])
        if p > columns - 2 or q > rows - 2:
            raise SetupError(f"harmonic: ({p}, {q}) needs a count of at least ({p + 2}, {q + 2}).")
        return np.asarray(np.sin(np.pi * p * u) * np.sin(np.pi * q * w))
    if mesh.has("pluck"):
        peak_u, peak_w = _pair(mesh.constants["pluck"])
        return np.asarray(np.exp(-((u - peak_u) ** 2 + (w - peak_w) ** 2) / _BUMP_WIDTH**2))
    return np.zeros(len(u))


def _amplitude(part: Part, normal: Array) -> Array:
    """Returns the amplitude of a chain or a mesh as a vector. One number is along the normal."""
    shapes = [key for key in ("harmonic", "pluck") if part.has(key)]
    amplitude = part.constants.get("amplitude", ())
    shapes_needed = 1 if amplitude else 0
    if len(shapes) != shapes_needed:
        raise SetupError(
            "amplitude needs either harmonic or pluck, and each of them needs an amplitude."
        )
    if len(amplitude) == 1:
        return float(amplitude[0]) * normal
    return in_space(amplitude)


def gas_balls(
    gas: Part, obstacles: Sequence[tuple[Array, float]]
) -> list[tuple[Array, tuple[float, float]]]:
    """Returns the place and the velocity of each ball of a gas.

    Each ball lies in a cell of its own, clear of the ``obstacles``, which are places with radii.
    All have the same speed, in directions that are spread evenly and then shuffled.
    """
    count = gas.constants["count"]
    radius = gas.constants["radius"]
    speed = gas.constants.get("speed", 1.0)
    size = np.array(_pair(gas.constants["size"]))
    corner = np.array(gas.constants.get("at", (0, 0))) - size / 2
    # Only random() gives the same numbers in every version of Python.
    draw = random.Random(count).random
    for cells in _grids(count, radius, size):
        places = _place_in_each_cell(corner, size, cells, radius, draw)
        for centre, other_radius in obstacles:
            distances = np.linalg.norm(places - centre, axis=1)
            places = places[distances > 1.01 * (radius + other_radius)]
        if len(places) >= count:
            shuffled = sorted(range(len(places)), key=lambda _: draw())
            directions = [math.tau * (ball + 0.3) / count for ball in range(count)]
            return [
                (places[cell], (speed * math.cos(direction), speed * math.sin(direction)))
                for cell, direction in zip(shuffled[:count], directions, strict=True)
            ]
    raise SetupError(
        f"{count} balls of radius {radius:g} m do not fit into that size. Use fewer balls."
    )


def _grids(count: int, radius: float, size: Array) -> Iterator[NDArray[np.int_]]:
    """Yields the columns and rows of ever finer grids that have a cell for each ball."""
    most_that_fit = np.floor(size / (_CELL_IN_RADII * radius)).astype(int)
    for wanted in (count * np.geomspace(1.5, 100, 12)).tolist():
        square_cells = np.ceil(size * math.sqrt(wanted / size.prod())).astype(int)
        cells = square_cells.clip(1, np.minimum(most_that_fit, 2 * wanted).astype(int))
        if count <= cells.prod() <= _MOST_CELLS:
            yield cells


def _place_in_each_cell(
    corner: Array, size: Array, cells: NDArray[np.int_], radius: float, draw: Callable[[], float]
) -> Array:
    """Returns a random place in each cell of a grid, at which a ball lies wholly in its cell."""
    cell_size = size / cells
    play = cell_size - _CELL_IN_RADII * radius
    offsets = np.reshape([draw() - 0.5 for _ in range(2 * cells.prod())], (-1, 2)) * play
    middles = np.stack(np.meshgrid(*map(np.arange, cells)), axis=-1).reshape(-1, 2) + 0.5
    in_plane = corner + cell_size * middles + offsets
    return np.pad(in_plane, ((0, 0), (0, 1)))
