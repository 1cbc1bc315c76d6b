"""The picture of masses on springs. Only the displacements are to scale."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from sphinx_pendulum._drawing.marks import Arrow, Block, Drawing, Guide, Link, Mark
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._plots.variables import LINE_STYLES
from sphinx_pendulum._systems.spring_mass.model import column, plotted_masses
from sphinx_pendulum._systems.spring_mass.options import Setup
from sphinx_pendulum._text.phrases import Phrase

# In multiples of the largest displacement of a single mass, which rests at x = 0.
_LEFT_WALL, _RIGHT_WALL, _BLOCK = -2.07, 1.69, 0.36
_FORCE_COLOURS = {"spring": "tension", "damping": "friction", "driving": "weight"}


def draw(result: Result[Setup], peers: Sequence[Result[Setup]]) -> Drawing:
    count, unit = result.setup.count, max(map(_unit, peers)) or 1
    rests, width = _rests(count, unit)
    left, right, half = unit * _LEFT_WALL, unit * _RIGHT_WALL, unit * _BLOCK / 2
    centres, floor, top = rests[:, None] + result.run.states[:count], -1.08j * half, 1.45j * half
    walls = [(left + top, left + floor), (right + floor, right + top)]
    marks: list[Mark] = [
        Guide(walls if count > 1 else walls[:1], "wall"),
        Guide([(left + floor, right + floor)]),
        Guide([(x + top, x - top) for x in rests[:: 1 + count // 12]], "dashed"),
    ]
    starts, ends = [left, *(centres + width / 2)], [*(centres - width / 2), right]
    marks += [
        Link("spring", a, b) for a, b in zip(starts, ends[: count + (count > 1)], strict=False)
    ]
    colours = dict(zip(plotted_masses(count), LINE_STYLES, strict=False))
    for mass, centre in enumerate(centres):
        colour = colours[mass].stroke if mass in colours else None
        marks.append(Block(centre, complex(width, 2 * half), colour or "ghost"))
        marks += [] if mass else _arrows(result, centre)
    return Drawing(
        marks,
        has_scale=True,
        ruler=1.2 * unit if count == 1 else 0,
        is_lane=True,
        poster_time=float(result.times[typical_sample(result)]),
    )


def typical_sample(result: Result[Setup]) -> int:
    """The first at which the mass is both displaced and moving, about as much as it ever is."""
    both = np.abs(result[column(result.setup, "x")] * result[column(result.setup, "v")])
    return int(np.argmax(both >= 0.9 * both.max()))


def _rests(count: int, unit: float = 1) -> tuple[Array, float]:
    """The masses' equilibrium places, and their width."""
    if count == 1:
        return np.zeros(1), unit * _BLOCK
    spacing = (_RIGHT_WALL - _LEFT_WALL) / (count + 1)
    rests = _LEFT_WALL + spacing * np.arange(1, count + 1)
    return unit * rests, unit * min(_BLOCK, 0.3 * spacing)


def _unit(result: Result[Setup]) -> float:
    """In metres: so large that no spring is squeezed to less than a quarter of its length."""
    count = result.setup.count
    x, (rests, width) = result.run.states[:count], _rests(count)
    if count == 1:
        return float(np.abs(x).max())
    squeeze = np.abs(np.diff(x, axis=0, prepend=0, append=0)).max()
    return float(squeeze / (0.75 * (rests[1] - rests[0] - width)))


def _arrows(result: Result[Setup], at: Array) -> list[Mark]:
    rows = []
    if "forces" in result.view.show:
        rows += [(kind, f"{kind}_force", "N", colour) for kind, colour in _FORCE_COLOURS.items()]
    if "velocity" in result.view.show:
        rows.append(("v", column(result.setup, "v"), "m/s", "velocity"))
    return [
        Arrow(at, result[name], 0, unit, colour, Phrase(f"spring.arrow-{kind}"), is_raised=True)
        for kind, name, unit, colour in rows
        if result[name].any()
    ]
