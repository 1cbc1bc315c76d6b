"""The picture of masses on springs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sphinx_pendulum._scene.axes import Scale
from sphinx_pendulum._scene.layout import PANEL, PIXEL_ERROR
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.motion import Motion, diagram
from sphinx_pendulum._scene.parts import Key, arrow, coil, hatching, scale_key
from sphinx_pendulum._scene.shapes import Circle, Group, Lines, Scene, Shape, Style, Text
from sphinx_pendulum._scene.tracks import Array, fit
from sphinx_pendulum._systems.energy import energy_bars
from sphinx_pendulum._systems.spring_mass.drawing.plots import plotted_masses
from sphinx_pendulum._systems.spring_mass.options import Setup
from sphinx_pendulum._systems.spring_mass.physics import column
from sphinx_pendulum._systems.system import Case
from sphinx_pendulum._text.catalog import Chorus
from sphinx_pendulum._text.numbers import equals, quantity

Cases = Sequence[Case[Setup]]

_WALL = 12
_EQUILIBRIUM, _SWING = 186, 84
_BLOCK = 36
_LONGEST_ARROW = 62
_COLOURS = {"v": "velocity", "driving": "weight", "damping": "friction", "spring": "tension"}


@dataclass(frozen=True)
class _Scales:
    """Units of the picture for each metre, newton and metre per second."""

    length: float
    force: float
    speed: float


def draw(shown: Cases, everyone: Cases, say: Chorus, zoom: float) -> Motion:
    first, scales, error = shown[0], _scales(everyone), PIXEL_ERROR / zoom
    # Rows that any run needs, so that the choices of a picker keep their size.
    kinds = [kind for kind in _COLOURS if any(kind in _arrows(case) for case in everyone)]
    labelled = len(shown) == 1
    shapes: list[Shape] = []
    height = 4.0
    for case in shown:
        height += len(kinds) * (33 if labelled else 10) + 8 + _BLOCK / 2
        notes = _arrow_rows(case, kinds, scales, error, say if labelled else None)
        shapes.append(Group(_rig(case, scales.length, error, notes), y=height))
        height += _BLOCK / 2 + 10
    keys = (
        []
        if labelled
        else [Key(Style(_COLOURS[k], width=3), say(f"spring.arrow-{k}")) for k in kinds]
    )
    if set(kinds) - {"v"}:
        keys.append(scale_key(scales.force, "N", "rod"))
    if "v" in kinds:
        keys.append(scale_key(scales.speed, "m/s", "velocity"))
    if all(case.setup.count == 1 for case in shown):
        shapes += _ruler(scales.length, height + 4)
        height += 26
    else:
        keys.append(scale_key(scales.length, "m"))
    count, duration = first.setup.count, quantity(first.timing.duration, "s")
    description = say(
        "spring.row.alt" if count > 1 else "spring.alt", count=count, duration=duration
    )
    bars, time = energy_bars(shown, everyone, say), float(first.run.times[_telling_sample(first)])
    return Motion(shapes, height, description, keys, bars, poster_time=time)


def diagrams(case: Case[Setup], say: Chorus) -> list[Scene]:
    index = _telling_sample(case)
    frozen = case.frozen_at(index, show=("forces", "velocity"))
    label = say("spring.diagram", time=equals("t", quantity(case.run.times[index], "s", 3)))
    return [diagram(draw([frozen], [frozen], say, 1), label)]


def _telling_sample(case: Case[Setup]) -> int:
    """The first at which the mass is both displaced and moving, about as much as it ever is."""
    x, v = (np.abs(case.quantities[column(case.setup, name)]) for name in ("x", "v"))
    return int(np.argmax(x * v >= 0.9 * (x * v).max()))


def _places(count: int) -> tuple[Array, float]:
    """The masses' equilibrium places, and their width."""
    if count == 1:
        return np.array([_EQUILIBRIUM]), _BLOCK
    spacing = (PANEL - 2 * _WALL) / (count + 1)
    return _WALL + spacing * np.arange(1, count + 1), min(_BLOCK, 0.3 * spacing)


def _displacements(case: Case[Setup]) -> Array:
    return np.array([case.quantities[column(case.setup, "x", i)] for i in range(case.setup.count)])


def _arrows(case: Case[Setup]) -> dict[str, Array]:
    values, show = case.quantities, case.view.show
    found = {kind: values[f"{kind}_force"] for kind in _COLOURS if kind != "v" and "forces" in show}
    found |= {"v": values[column(case.setup, "v")]} if "velocity" in show else {}
    return {kind: series for kind, series in found.items() if series.any()}


def _scales(cases: Cases) -> _Scales:
    def length_scale(case: Case[Setup]) -> float:
        x, (places, width) = _displacements(case), _places(case.setup.count)
        if case.setup.count == 1:
            return float(_SWING / (np.abs(x).max() or 1))
        squeeze = np.abs(np.diff(x, axis=0, prepend=0, append=0)).max()
        return float(0.75 * (places[1] - places[0] - width) / (squeeze or 1))

    def arrow_scale(of_speed: bool) -> float:
        rows = [
            s for case in cases for kind, s in _arrows(case).items() if (kind == "v") == of_speed
        ]
        return _LONGEST_ARROW / max((float(np.abs(row).max()) for row in rows), default=1)

    return _Scales(min(map(length_scale, cases)), arrow_scale(False), arrow_scale(True))


def _rig(case: Case[Setup], scale: float, error: float, notes: list[Shape]) -> list[Shape]:
    """Walls, coils and masses around y = 0. ``notes`` ride on the first mass."""
    count, times, half = case.setup.count, case.run.times, _BLOCK / 2
    places, width = _places(count)
    centres = places[:, None] + scale * _displacements(case)
    wall, floor = complex(_WALL, -half - 8), (half + 1.5) * 1j
    shapes: list[Shape] = [
        hatching(wall, _WALL + floor),
        Lines([(_WALL + floor, PANEL - _WALL + floor)], Style("axis")),
        Lines(
            [(x - (half + 6) * 1j, x + (half + 14) * 1j) for x in places[:: 1 + count // 12]],
            Style("axis", dash=(3, 3)),
        ),
    ]
    lefts = [np.full(len(times), float(_WALL)), *(centres + width / 2)]
    rights = [*(centres - width / 2)]
    if count > 1:
        shapes.append(hatching(PANEL - _WALL + floor, PANEL - wall.conjugate()))
        rights.append(np.full(len(times), float(PANEL - _WALL)))
    turns = max(1, round((places[0] - _WALL - width / 2) / 17))
    for left, right in zip(lefts, rights, strict=False):
        spring = coil(times, right - left, turns, min(9, 2 + width / 2), "rod", error)
        shapes.append(Group([spring], x=fit(times, left, error)))
    for number, centre in enumerate(centres):
        corners = width / 2 * np.array([-1, 1, 1, -1]) + half * 1j * np.array([-1, -1, 1, 1])
        colour = case.colour(plotted_masses(count).get(number, Style()).stroke or "ghost")
        block = Group([Lines([corners], Style(fill=colour))], hook="bob")
        shapes.append(Group([block, *(() if number else notes)], x=fit(times, centre, error)))
    return shapes


def _arrow_rows(
    case: Case[Setup], kinds: Sequence[str], scales: _Scales, error: float, say: Chorus | None
) -> list[Shape]:
    """One above the other over the first mass, or to its right where the wall is too near."""
    arrows, shapes = _arrows(case), list[Shape]()
    leftmost = _places(case.setup.count)[0][0] + scales.length * _displacements(case)[0].min()
    widest = max((text_width(say(f"spring.arrow-{kind}")) for kind in kinds if say), default=0)
    shift, top = max(0, max(_LONGEST_ARROW, widest / 2) + 2 - leftmost), -_BLOCK / 2
    for row, kind in enumerate(kind for kind in reversed(kinds) if kind in arrows):
        y = top - 11 - row * (33 if say else 10)
        lengths = arrows[kind] * (scales.speed if kind == "v" else scales.force)
        parts: list[Shape] = [
            arrow(case.run.times, lengths, _COLOURS[kind], error),
            Circle(0, 2.5, Style(fill=_COLOURS[kind])),
        ]
        if say:
            parts.append(Text(-9j, say(f"spring.arrow-{kind}"), "middle", _COLOURS[kind]))
        shapes.append(Group(parts, x=shift, y=y))
    if shapes:
        shapes.insert(
            0,
            Lines(
                [(top * 1j, (top - 4) * 1j, complex(shift, top - 4), complex(shift, top - 9))],
                Style("axis"),
            ),
        )
    return shapes


def _ruler(scale: float, y: float) -> list[Shape]:
    reach = (_SWING + 18) / scale
    axis = Scale("", "tight").axis([np.array([-reach, reach])], 5)
    ticks = [(complex(_EQUILIBRIUM + scale * value, y), label) for value, label in axis.ticks]
    ends = [complex(_EQUILIBRIUM + side * scale * reach, y) for side in (-1, 1)]
    return [
        Lines([ends, *((at, at + 4j) for at, _ in ticks)], Style("axis")),
        *(Text(at + 19j, label, "middle") for at, label in ticks),
        Text(complex(_WALL, y + 19), "x (m)"),
    ]
