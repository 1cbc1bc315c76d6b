"""Makes the panels of the option ``free-body``. All those of a figure have one scale of forces.

Lengths are in units of the picture. Points are x + iy from the centre of the part, with y up.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import add

import numpy as np

from sphinx_pendulum._annotation.forces import FORCES_UNKNOWN
from sphinx_pendulum._annotation.free_body import CutFree, cut_free
from sphinx_pendulum._arrays import Points
from sphinx_pendulum._drawing.camera import Camera
from sphinx_pendulum._drawing.drawing import Drawing
from sphinx_pendulum._drawing.framing import Framing, amount_of_longest
from sphinx_pendulum._drawing.label_shapes import HALF_TEXT_HEIGHT, beside
from sphinx_pendulum._drawing.mark import kind_and_factor
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.picture import picture
from sphinx_pendulum._errors import SetupError, did_you_mean, first_few, quoted
from sphinx_pendulum._formulas.names import math_symbol
from sphinx_pendulum._model.forces import FreeBody
from sphinx_pendulum._pipeline.motions import DrawnRun, Motions, clock_of, layer_of
from sphinx_pendulum._scene.layout import HALF_NARROW, NARROW, Box
from sphinx_pendulum._scene.legend import Key, scale_key
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.motion_panel import motion_panel
from sphinx_pendulum._scene.packing import Boxes
from sphinx_pendulum._scene.shapes import Label, Scene
from sphinx_pendulum._scene.viewport import Viewport
from sphinx_pendulum._tex.symbols import with_dollars
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.phrases import Phrase, Words

_LONGEST_ARROWS = (190, 170, 150, 135, 120, 108, 96, 86, 76, 66, 56, 46, 36)
"""The lengths that are tried for the longest arrow, until all the diagrams fit."""
_LEAST_AT_HALF_WIDTH = 0.85
"""Two diagrams share the width of one panel if their arrows then keep this share of length."""
_HIGHEST = 320
_HIGHEST_OVER_PLOTS = 276
"""With a row of plots under it, a diagram of this height still lets the figure fit a screen."""
_MARGIN = 4
_MOST_WEIGHTS = 7
"""The longest arrow stands for at most this many weights, unless it is longer most of the time."""
_WIDEST_SWEEP = 0.9
"""A sum that sweeps more than this share of the longest arrow, both across and up, begins on the
part. Beside it, it would leave the forces too little room."""
_SAMPLES_LOOKED_AT = 120
_AXIS_LENGTH = 50
"""How far a small axis reaches, with its name."""


@dataclass(frozen=True)
class _Arrangement:
    """Where the things in the diagrams of one part stand, in every run."""

    corners: tuple[complex, complex]
    net_force_at: complex
    equation_at: complex
    axes_at: complex


class FreeBodyPanels:
    """Makes the free-body diagrams of a figure's runs."""

    def __init__(self, runs: Sequence[DrawnRun], motions: Motions, say: Translators) -> None:
        self._say = say
        self._highest = _HIGHEST_OVER_PLOTS if runs[0].result.view.plots else _HIGHEST
        self._parts = {
            run: [
                cut_free(run.result, body, run.drawing, motions.framing([run]).camera)
                for body in _chosen_bodies(run)
            ]
            for run in runs
        }
        parts = [part for parts in self._parts.values() for part in parts]
        arrows = [arrow for part in parts for arrow in (*part.arrows, part.net_force)]
        quantities = [quantity for arrow in arrows for quantity in arrow.arrow_quantities()]
        self._has_weight = any(quantity.is_steady for quantity in quantities)
        self._largest = amount_of_longest(quantities, _MOST_WEIGHTS) or 1
        self._arranged: dict[float, tuple[float, dict[str, _Arrangement]]] = {}

    def count(self, shown: Sequence[DrawnRun]) -> int:
        """Returns the number of panels for those runs."""
        return sum(len(self._parts[run]) for run in shown)

    def fit_half_width(self) -> bool:
        """Returns whether the diagrams are clear at half the usual width of a panel."""
        longest, _ = self._arrangements(HALF_NARROW)
        at_full_width, _ = self._arrangements(NARROW)
        return longest >= _LEAST_AT_HALF_WIDTH * at_full_width

    def height(self, width: float) -> int:
        """Returns the height of the diagrams at that width, without their headings."""
        _, arrangements = self._arrangements(width)
        corners = (arrangement.corners for arrangement in arrangements.values())
        return round(max((high - low).imag for low, high in corners)) + 2 * _MARGIN

    def drawings(self, run: DrawnRun) -> list[Drawing]:
        """Returns the marks of a run's diagrams, before they are arranged."""
        return [part.drawing(0, 0, 0) for part in self._parts[run]]

    def panels(self, shown: Sequence[DrawnRun], box: Box) -> list[Scene]:
        """Returns the panels of each part in turn, with one for each of those runs."""
        longest, arrangements = self._arrangements(box.width)
        height = self.height(box.width)
        panels = []
        for name in dict.fromkeys(part.body.name for run in shown for part in self._parts[run]):
            arrangement = arrangements[name]
            for run, part in self._diagrams_of(name, shown):
                framing = self._framing(part, arrangement, longest, complex(box.width, height))
                label = run.result.spec.label if len(shown) > 1 else ""
                panels.append(self._panel(run, part, arrangement, framing, box, label))
        return panels

    def _diagrams_of(self, name: str, runs: Iterable[DrawnRun]) -> list[tuple[DrawnRun, CutFree]]:
        """Returns each of the runs that has a diagram of the part with that name, and the part."""
        return [(run, part) for run in runs for part in self._parts[run] if part.body.name == name]

    def _framing(
        self, part: CutFree, arrangement: _Arrangement, longest: float, size: complex
    ) -> Framing:
        """Returns the framing that puts the diagram into the middle of a picture of that size."""
        middle = sum(arrangement.corners) / 2
        kind, _ = kind_and_factor(part.net_force.unit)
        return Framing(
            part.camera,
            usual_radius=1,
            usual_mass=1,
            arrow_scales={kind: longest / self._largest},
            bounds=arrangement.corners,
            viewport=Viewport(1, size / 2 - middle.conjugate()),
            width=size.real,
            height=size.imag,
        )

    def _panel(
        self,
        run: DrawnRun,
        part: CutFree,
        arrangement: _Arrangement,
        framing: Framing,
        box: Box,
        run_label: Label,
    ) -> Scene:
        say = self._say
        result = run.result
        view = result.view
        drawing = part.drawing(
            arrangement.net_force_at, arrangement.equation_at, arrangement.axes_at
        )
        layer = layer_of(drawing, result, run.style)
        plain_view = replace(view, aids=(), hide=(*view.hide, "ground"))
        drawn = picture([[layer]], framing, box.zoom, result.speed, say, plain_view)

        name = _name(run, part.body)
        keys = [Key(None, say.of(Phrase("diagram.heading", part=name)))]
        if run.viewpoint:
            keys.insert(0, Key(None, say.of(run.viewpoint.title), is_title=True))
        if run_label:
            keys.append(Key(run.style, run_label))
        if "legend" in view.hide:
            keys = []
        unit = part.net_force.unit
        if unit and not self._has_weight and "scale" not in view.hide:
            keys.append(scale_key(framing.arrow_scale(unit), unit, "force"))
        # The motion's own panel tells the time, unless there are several stills to tell apart.
        has_clock = len(view.still or ()) > 1 and "time" not in view.hide
        clock = clock_of([run], say) if has_clock else None
        symbols = dict.fromkeys(_symbol(arrow) for arrow in part.arrows if np.any(arrow.size))
        if part.body.is_complete:
            symbols[r"$\Sigma F$"] = None
        forces = Phrase.joined(", ", *symbols)
        description = say.of(Phrase("diagram.alt", part=name, forces=forces))
        panel = motion_panel(drawn, box, keys, [], clock, description, result.duration)
        return replace(panel, hook="free-body")

    def _arrangements(self, width: float) -> tuple[float, dict[str, _Arrangement]]:
        """Returns the length of the longest arrow at that width, and each part's arrangement."""
        if width not in self._arranged:
            self._arranged[width] = self._largest_that_fit(width)
        return self._arranged[width]

    def _largest_that_fit(self, width: float) -> tuple[float, dict[str, _Arrangement]]:
        names = dict.fromkeys(part.body.name for parts in self._parts.values() for part in parts)
        room = complex(width, self._highest) - 2 * _MARGIN * (1 + 1j)
        attempts = [(longest, room) for longest in _LONGEST_ARROWS]
        # With very wide labels nothing fits, and some of them must then make way.
        attempts.append((_LONGEST_ARROWS[-1], complex(np.inf, np.inf)))
        for longest, space in attempts:
            arrangements = {}
            for name in names:
                parts = [part for _, part in self._diagrams_of(name, self._parts)]
                arrangement = _arranged(parts, longest, self._largest, space)
                if not arrangement:
                    break
                arrangements[name] = arrangement
            else:
                break
        return longest, _level(arrangements, room.imag)


def _level(arrangements: Mapping[str, _Arrangement], highest: float) -> dict[str, _Arrangement]:
    """Returns the arrangements with one top and bottom, if they are then no higher than that."""
    bottom = min(each.corners[0].imag for each in arrangements.values())
    top = max(each.corners[1].imag for each in arrangements.values())
    if top - bottom > highest:
        return dict(arrangements)
    level = {}
    for name, arrangement in arrangements.items():
        low, high = arrangement.corners
        level[name] = replace(arrangement, corners=(low.real + 1j * bottom, high.real + 1j * top))
    return level


def _chosen_bodies(run: DrawnRun) -> list[FreeBody]:
    """Returns the bodies that the option names, or raises ``SetupError``."""
    if not run.result.view.free_body:
        return []
    known = {body.name: body for body in run.free_bodies}
    if not known:
        raise SetupError(f"free-body: {FORCES_UNKNOWN}")
    by_lower_case = {name.lower(): body for name, body in known.items()}
    bodies = []
    for name in run.result.view.free_body:
        body = known.get(name) or by_lower_case.get(name.lower())
        if not body:
            raise SetupError(
                f"free-body: {quoted(name)} is not a part that forces move."
                f"{did_you_mean(name, known)} Allowed: {first_few([*known], 24)}."
            )
        if body not in bodies:
            bodies.append(body)
    return bodies


def _name(run: DrawnRun, body: FreeBody) -> Words:
    """Returns what a diagram's heading calls the part, such as "crate (m₁)"."""
    label = body.label
    name: Words = Phrase.authored(label) if label else math_symbol(body.name)
    is_symbol_of_mass = re.fullmatch(r"m_?\d*", body.name, re.IGNORECASE)
    if not (label or is_symbol_of_mass) and body.symbol and len(run.result.free_bodies) > 1:
        return Phrase.joined("", name, " (", body.symbol, ")")
    return name


def _arranged(
    parts: Sequence[CutFree], longest: float, largest: float, room: complex
) -> _Arrangement | None:
    """Returns the places that suit one part in all its runs, or None if ``room`` is too small.

    An arrow for the amount ``largest`` has the length ``longest``.
    """
    taken = reduce(add, (_taken_by(part, longest, largest) for part in parts))
    sums = np.concatenate(
        [_vectors(part.net_force, part.camera, longest, largest) for part in parts]
    )
    half_equation = max((part.net_force.half_equation for part in parts), key=abs)
    sweep = Boxes.around(np.append(0, sums), 5 + 9j)
    low, high = sweep.corners
    if min((high - low).real, (high - low).imag) > _WIDEST_SWEEP * longest:
        equation = _placed(Boxes.around(0, half_equation), taken + sweep, room, 1 - 1j)
        if not equation:
            return None
        net_force_at = 0j
        equation_at, taken = equation
    else:
        # The equation stands above or below the arrow, whichever is nearer to its tail.
        is_above = high.imag < -low.imag
        y = high.imag + half_equation.imag if is_above else low.imag - half_equation.imag
        to_equation = complex((low + high).real / 2, y)
        net_force = _placed(sweep + Boxes.around(to_equation, half_equation), taken, room, 1 - 1j)
        if not net_force:
            return None
        net_force_at, taken = net_force
        equation_at = net_force_at + to_equation

    axes_at = 0j
    if parts[0].has_axes:
        turns = np.concatenate([np.exp(1j * np.ravel(part.body.axis_angle)) for part in parts])
        ends = _AXIS_LENGTH * np.concatenate([[0], turns, 1j * turns])
        axes = _placed(Boxes.around(ends, 14 + 7j), taken, room, 1 + 1j)
        if not axes:
            return None
        axes_at, taken = axes
    return _Arrangement(taken.corners, net_force_at, equation_at, axes_at)


def _placed(
    group: Boxes, taken: Boxes, room: complex, side: complex
) -> tuple[complex, Boxes] | None:
    """Returns a clear place for the origin of a group of boxes, and all that is then taken."""
    low, high = group.corners
    half = (high - low) / 2 + 2 + 2j
    centre = taken.clear_place(half, room, side)
    if centre is None:
        return None
    return centre - (low + high) / 2, taken + Boxes(np.array([centre]), np.array([half]))


def _taken_by(part: CutFree, longest: float, largest: float) -> Boxes:
    """Returns the room that the part, its arrows and their symbols take during the run."""
    taken = Boxes.around(_thinned(part.shape.outline().xy), 8 + 8j)
    for arrow in part.arrows:
        tails = _thinned(part.camera.project(arrow.at))
        symbols = [_symbol(arrow), *arrow.component_symbols]
        for each, symbol in zip((arrow, *arrow.component_arrows), symbols, strict=False):
            vectors = _vectors(each, part.camera, longest, largest)
            if arrow.ends_at_point:
                vectors = -vectors
            shaft = tails + vectors * np.linspace(0, 1, 5)[:, None]
            # A symbol stands outside the body, however short its arrow is.
            headings = np.exp(1j * np.angle(vectors))
            tips = tails + headings * np.abs(vectors).clip(0 if tails.any() else 26)
            half = complex(text_width(symbol) / 2 + 2, HALF_TEXT_HEIGHT + 1)
            centres = beside(tips, headings, half, 2)[np.abs(vectors + 0 * tails) > 1]
            taken += Boxes.around(shaft, 10 + 10j) + Boxes.around(centres, half + 2 + 2j)
    return taken


def _symbol(arrow: Arrow) -> str:
    """Returns the text at an arrow's tip."""
    return with_dollars(arrow.look.label) or str(arrow.symbol)


def _vectors(arrow: Arrow, camera: Camera, longest: float, largest: float) -> Points:
    """Returns the arrow from its tail to its tip at some samples, cut at the length ``longest``."""
    size, direction = arrow.as_seen(camera)
    lengths = longest * np.clip(size / largest, -1, 1)
    return _thinned(np.atleast_1d(lengths * np.exp(1j * direction)))


def _thinned(points: Points) -> Points:
    """Returns the points at a fixed number of evenly chosen samples."""
    samples = np.linspace(0, points.shape[-1] - 1, _SAMPLES_LOOKED_AT).round().astype(int)
    return points[..., samples]
