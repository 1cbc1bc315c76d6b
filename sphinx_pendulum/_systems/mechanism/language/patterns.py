"""Where the masses of a chain, a mesh or a gas lie, and how they are displaced at the start."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._systems.mechanism.language.grammar import Part

_BUMP_WIDTH = 0.16
_MOST_CELLS = 40_000


def in_space(vector: Sequence[float]) -> Array:
    return np.array([*vector, 0, 0, 0][:3], dtype=float)


def chain_points(part: Part, start: Array, end: Array) -> tuple[Array, Array]:
    """The places of the masses on the straight line, and their displacements from it."""
    count = part.get("count")
    share = np.arange(1, count + 1) / (count + 1)
    shape = np.zeros(count)
    if harmonic := part.get("harmonic"):
        if harmonic > count:
            raise SetupError(
                f"harmonic: {count} masses have no harmonic {harmonic}. Allowed: 1 to {count}."
            )
        shape = np.sin(np.pi * harmonic * share)
    elif pluck := part.get("pluck"):
        if pluck >= 1 and (pluck % 1 or pluck > count):
            raise SetupError(
                f"pluck: {pluck:g} is not on the chain. Allowed: a share below 1, or a mass from"
                f" 1 to {count}."
            )
        shape = np.interp(share, [0, pluck if pluck < 1 else pluck / (count + 1), 1], [0, 1, 0])
    along = end - start
    across = np.array([-along[1], along[0], 0]) * (1 if along[0] > 0 else -1)
    across = across / np.linalg.norm(across) if across.any() else np.array([0.0, 1, 0])
    return start + np.outer(share, along), np.outer(shape, _amplitude(part, across))


def mesh_counts(part: Part) -> tuple[int, int]:
    columns, rows = (part.get("count") * 2)[:2]
    return columns, rows


def mesh_points(part: Part) -> tuple[Array, Array, NDArray[np.bool_]]:
    """Row by row from the top or the back: places, displacements, and which are fixed."""
    (columns, rows), size, fixed = mesh_counts(part), part.get("size"), part.get("fixed", "edges")
    if len(size) < 3:
        width, depth = (size * 2)[:2]
        size = (width, depth, 0) if fixed == "top" else (width, 0, depth)
    if np.count_nonzero(size) != 2:
        raise SetupError(
            "size: a mesh needs two sides longer than 0, as in size=(2, 1) or size=(2, 0, 1)."
        )
    flat_axis = size.index(0)
    first, second = ((2, 1), (0, 2), (0, 1))[flat_axis]
    u, w = (
        grid.ravel() for grid in np.meshgrid(np.linspace(0, 1, columns), np.linspace(0, 1, rows))
    )
    places = np.tile(in_space(part.get("at", ())), (len(u), 1))
    places[:, first] += (u - 0.5) * size[first]
    places[:, second] += (w - 0.5) * size[second] * (-1 if second == 1 else 1)
    side, end = u % 1 == 0, w % 1 == 0
    held = {"edges": side | end, "corners": side & end, "top": w == 0, "none": u < 0}[fixed]
    shape = np.zeros(len(u))
    if harmonic := part.get("harmonic"):
        p, q = (harmonic * 2)[:2]
        if p > columns - 2 or q > rows - 2:
            raise SetupError(f"harmonic: ({p}, {q}) needs a count of at least ({p + 2}, {q + 2}).")
        shape = np.sin(np.pi * p * u) * np.sin(np.pi * q * w)
    elif pluck := part.get("pluck"):
        at_u, at_w = (pluck * 2)[:2]
        shape = np.exp(-((u - at_u) ** 2 + (w - at_w) ** 2) / _BUMP_WIDTH**2)
    return places, np.outer(shape * ~held, _amplitude(part, np.eye(3)[flat_axis])), held


def _amplitude(part: Part, across: Array) -> Array:
    shapes = [key for key in ("harmonic", "pluck") if part.get(key)]
    amplitude = part.get("amplitude")
    if len(shapes) != bool(amplitude):
        raise SetupError(
            "amplitude needs either harmonic or pluck, and each of them needs an amplitude."
        )
    return in_space(amplitude or ()) if len(amplitude or ()) != 1 else amplitude[0] * across


def gas_balls(
    part: Part, others: Sequence[tuple[Array, float]]
) -> list[tuple[Array, tuple[float, float]]]:
    """Places and velocities. Each ball has a cell of its own, clear of the ``others``.

    They all have the same speed, in directions that are spread evenly and then shuffled.
    """
    count = part.get("count")
    radius = part.get("radius")
    size = np.array((part.get("size") * 2)[:2])
    # Only random() gives the same numbers in every version of Python.
    draw, corner = random.Random(count).random, np.array(part.get("at", (0, 0))) - size / 2
    most = np.floor(size / (2.02 * radius)).astype(int)
    for wanted in (count * np.geomspace(1.5, 100, 12)).tolist():
        cells = (
            np.ceil(size * math.sqrt(wanted / size.prod()))
            .astype(int)
            .clip(1, np.minimum(most, 2 * wanted).astype(int))
        )
        if cells.prod() < count or cells.prod() > _MOST_CELLS:
            continue
        side = size / cells
        free = np.reshape([draw() - 0.5 for _ in range(2 * cells.prod())], (-1, 2)) * (
            side - 2.02 * radius
        )
        middles = np.stack(np.meshgrid(*map(np.arange, cells)), axis=-1).reshape(-1, 2) + 0.5
        places = np.pad(corner + side * middles + free, ((0, 0), (0, 1)))
        for at, other in others:
            places = places[np.linalg.norm(places - at, axis=1) > 1.01 * (radius + other)]
        if len(places) >= count:
            chosen = sorted(range(len(places)), key=lambda _: draw())[:count]
            turns = [math.tau * (n + 0.3) / count for n in range(count)]
            speed = part.get("speed", 1.0)
            return [
                (places[n], (speed * math.cos(a), speed * math.sin(a)))
                for n, a in zip(chosen, turns, strict=True)
            ]
    raise SetupError(
        f"{count} balls of radius {radius:g} m do not fit into that size. Use fewer balls."
    )
