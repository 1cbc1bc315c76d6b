"""Adds the arrow of ``show: angular-momentum`` to any drawing, and its words to the summary."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from typing import Any, cast

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._drawing.camera import OBLIQUE
from sphinx_pendulum._drawing.drawing import Drawing
from sphinx_pendulum._drawing.flipbook import is_flipbook
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import Level
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.marks.turn import Turn
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.angular_momentum import NAME, AngularMomentum, unit_in
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.style_and_range import look_of
from sphinx_pendulum._model.summary import Summary
from sphinx_pendulum._model.system import FindAngularMomentum
from sphinx_pendulum._text.numbers import quantity, value
from sphinx_pendulum._text.phrases import Phrase

_SYMBOL = "$L$"
_COLOUR = "acceleration"
_KNOWN_AS = (NAME, "angular-momentum")
_LENGTHENING = 1.6
"""The arrow is this much longer than others are, so that it reaches out beyond a top's axle."""
_LENGTHENING_BESIDE_OTHERS = 2.1
"""The same where it is not the first kind of arrow in the picture, and so would be shortened."""
_STEADY = 1e-5
"""An amount that changes by less than this share of the vector's size is said to be constant."""


@dataclass(frozen=True, eq=False)
class _ArrowInSpace(Arrow):
    """An arrow that passes through solid bodies, and behind them."""

    level = Level.BODIES

    def straight_ends(self, context: PaintContext) -> tuple[Place, Place]:
        in_plane = np.cos(self.rise) * np.exp(1j * self.direction)
        heading = np.array(np.broadcast_arrays(in_plane.real, in_plane.imag, np.sin(self.rise)))
        length = self.size * self._metres_for_one(context.framing)
        return self.at, Place(self.at.xyz + length * heading)


def _of_run(result: Result[Any]) -> AngularMomentum:
    """Returns the angular momentum at each sample. After a stop it keeps its last value."""
    run = result.moving
    find = cast(FindAngularMomentum, result.spec.system.angular_momentum)
    momentum = find(result.spec, result.model.variables_at(run.times, run.states), run.states)
    held = np.minimum(np.arange(len(result.times)), len(run.times) - 1)
    is_in_space = momentum.is_in_space or bool(getattr(result.view, "camera", None))
    return AngularMomentum(
        momentum.vector[:, held], momentum.centre[:, held], momentum.about, is_in_space
    )


def _check(drawing: Drawing, result: Result[Any]) -> None:
    """Raises ``SetupError`` if the picture cannot have the arrow."""
    remedy = f"Remove it, and plot {NAME} instead."
    if any(frame.kind != "lab" for frame in result.view.frame or ()):
        raise SetupError(
            f"show: angular-momentum is that of the lab, and is wrong in another frame. {remedy}"
        )
    if is_flipbook(Layer(drawing, result.times)):
        raise SetupError(f"show: angular-momentum has no arrow among so many parts. {remedy}")


def with_arrow(drawing: Drawing, result: Result[Any]) -> Drawing:
    """Returns the drawing with a curved arrow for a motion in a plane, or else a straight one."""
    _check(drawing, result)
    momentum = _of_run(result)
    if not momentum.vector.any():
        return drawing
    at = Place(momentum.centre)
    if momentum.fixed_axis is not None:
        axis = np.eye(3)[:, [momentum.fixed_axis]]
        turn = Turn(at, momentum.amounts, axis, _SYMBOL, colour=_COLOUR, known_as=_KNOWN_AS)
        return replace(drawing, marks=[*drawing.marks, turn])
    plain = Arrow.of_vector(at, momentum.vector, unit_in(result.units).text, _COLOUR, _SYMBOL)
    arrow = _ArrowInSpace(**{field.name: getattr(plain, field.name) for field in fields(plain)})
    is_alone = not any(mark.arrow_quantities() for mark in drawing.marks)
    scale = _LENGTHENING if is_alone else _LENGTHENING_BESIDE_OTHERS
    arrow = replace(arrow, scale=scale, known_as=_KNOWN_AS)
    return replace(drawing, marks=[*drawing.marks, arrow], camera=drawing.camera or OBLIQUE)


def with_sentences(summary: Summary, result: Result[Any]) -> Summary:
    """Returns the summary with what the arrow means, and what of it stays the same in this run."""
    momentum = _of_run(result)
    label = look_of(_KNOWN_AS, result.view.style).label
    symbol = Phrase.authored(label) if label else _SYMBOL
    unit = unit_in(result.units).text
    kind = "straight" if momentum.fixed_axis is None else "curved"
    if not momentum.vector.any():
        kind = "zero"
    sentences = [Phrase(f"angular-momentum.{kind}", symbol=symbol, about=momentum.about)]
    if kind != "zero":
        sentences += _what_stays(momentum, unit)
    values = {"angular-momentum": value(float(momentum.amounts[0]), unit, 4), **summary.values}
    return replace(summary, on_motion=[*summary.on_motion, *sentences], values=values)


def _what_stays(momentum: AngularMomentum, unit: str) -> list[Phrase]:
    """Returns the sentence on the vector or its vertical component, if either is constant."""
    size = np.abs(momentum.amounts).max()

    def is_steady(rows: Array) -> bool:
        return bool(np.ptp(rows, axis=-1).max() <= _STEADY * size)

    if is_steady(momentum.vector):
        return [Phrase("angular-momentum.constant", amount=quantity(size, unit, 4))]
    vertical = momentum.vector[1]
    if momentum.fixed_axis is None and is_steady(vertical):
        amount = quantity(float(vertical[0]) if abs(vertical[0]) > _STEADY * size else 0, unit, 4)
        return [Phrase("angular-momentum.vertical", amount=amount)]
    return []
