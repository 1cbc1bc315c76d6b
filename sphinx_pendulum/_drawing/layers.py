"""A drawing with its clock and its part in the picture."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from sphinx_pendulum._drawing.marks import Drawing
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._scene.tracks import Array

_Kind = TypeVar("_Kind")


@dataclass(frozen=True, eq=False)
class Layer:
    """One moving thing in a panel: a run, or a companion that swings beside it."""

    drawing: Drawing
    times: Array
    style: Style | None = None
    """Replaces the drawing's own colours."""
    is_companion: bool = False
    """Only its rods and bobs are drawn, plainly and in ``style``."""
    is_in_fan: bool = False
    is_measured: bool = False
    """A companion that is drawn as outlines, which still show behind the run itself."""
    is_shown: NDArray[np.bool_] | None = None
    """At each time, for a companion that is not always there."""

    def at_sample(self, sample: int) -> Layer:
        """The drawing at one instant, for a diagram."""
        frozen: dict[int, Any] = {}

        def freeze(value: Any) -> Any:
            # Marks that share a bob or a place must go on sharing it.
            if id(value) not in frozen:
                frozen[id(value)] = _at_sample(value, sample, freeze)
            return frozen[id(value)]

        marks = [freeze(mark) for mark in self.drawing.marks]
        return Layer(replace(self.drawing, marks=marks), np.zeros(1))


def _at_sample(value: Any, sample: int, freeze: Any) -> Any:
    if isinstance(value, np.ndarray) and value.ndim:
        return value[..., [sample]]
    if isinstance(value, list):
        return [freeze(item) for item in value]
    if hasattr(value, "__dataclass_fields__"):
        return replace(value, **{f.name: freeze(getattr(value, f.name)) for f in fields(value)})
    return value


def marks_in(layers: Sequence[Layer], kind: type[_Kind]) -> Iterator[_Kind]:
    return (mark for layer in layers for mark in layer.drawing.marks if isinstance(mark, kind))
