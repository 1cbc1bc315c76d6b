"""Traces the lines on which a function, given on a grid, has one value. It is marching squares."""

from __future__ import annotations

from collections import defaultdict

import numpy as np

from sphinx_pendulum._arrays import Array, Points


def count_crossings(heights: Array, level: float) -> int:
    """Returns how many edges of the grid the lines of that level cross."""
    is_above = heights > level
    return int(np.diff(is_above, axis=0).sum() + np.diff(is_above, axis=1).sum())


def level_lines(heights: Array, level: float) -> list[Points]:
    """Returns the lines as points i + jk, which are fractional indices of ``heights[i, j]``.

    A closed line ends with its first point. No line enters a cell with a corner that is NaN.
    """
    numbers = np.arange(heights.size).reshape(heights.shape)
    # The corners of each cell, in order around it. Edge k leads from corner k to the next.
    corners = np.stack(
        [numbers[:-1, :-1], numbers[1:, :-1], numbers[1:, 1:], numbers[:-1, 1:]], axis=-1
    ).reshape(-1, 4)
    excess = heights.ravel() - level
    is_above = (excess > 0)[corners]
    is_crossed = is_above != np.roll(is_above, -1, axis=1)
    cells = np.flatnonzero(is_crossed.any(axis=1))
    cells = cells[np.isfinite(excess[corners[cells]]).all(axis=1)]
    starts = corners[cells]
    ends = np.roll(starts, -1, axis=1)
    # An edge is known by its two corners, so that both of its cells give it the same number.
    edges = np.minimum(starts, ends) * heights.size + np.maximum(starts, ends)
    # Where all four edges are crossed, the middle of the cell tells which corners are cut off.
    is_turned = (excess[starts].sum(axis=1) > 0) != is_above[cells, 0]
    crossed = np.where(is_crossed[cells], edges, -1)
    crossed[is_turned] = np.roll(crossed[is_turned], 1, axis=1)
    segments = crossed[crossed >= 0].reshape(-1, 2)

    lines = []
    for chain in _chains(segments.tolist()):
        first, second = np.divmod(np.array(chain), heights.size)
        shares = excess[first] / (excess[first] - excess[second])
        start, end = (
            corner // heights.shape[1] + 1j * (corner % heights.shape[1])
            for corner in (first, second)
        )
        lines.append(start + shares * (end - start))
    return lines


def _chains(segments: list[list[int]]) -> list[list[int]]:
    """Returns the edges in the order in which the segments join them, line by line."""
    neighbours: dict[int, list[int]] = defaultdict(list)
    for first, second in segments:
        neighbours[first].append(second)
        neighbours[second].append(first)
    chains = []
    # Open lines come first, so that each is followed from one of its ends.
    for start in sorted(neighbours, key=lambda edge: len(neighbours[edge])):
        chain = [start]
        while neighbours[chain[-1]]:
            following = neighbours[chain[-1]].pop()
            neighbours[following].remove(chain[-1])
            chain.append(following)
        if len(chain) > 1:
            chains.append(chain)
    return chains
