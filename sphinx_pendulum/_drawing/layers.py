"""A drawing together with its clock and its role in a panel."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from sphinx_pendulum._arrays import Array, Flags
from sphinx_pendulum._drawing.drawing import Drawing
from sphinx_pendulum._drawing.mark import ArrowQuantity, BobSize, Mark
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._scene.shapes import Style

_Kind = TypeVar("_Kind", bound=Mark)


@dataclass(frozen=True, eq=False)
class Layer:
    """One moving thing in a panel: a run, or a companion that moves faintly beside it."""

    drawing: Drawing
    times: Array
    """The time of each sample of the marks."""
    style: Style | None = None
    """The style that replaces the drawing's own colours, if there is one."""
    is_companion: bool = False
    """Whether only the apparatus is drawn, plainly and in ``style``."""
    is_in_fan: bool = False
    """Whether it is one of many runs that start almost alike."""
    is_measured: bool = False
    """Whether it is the measured motion, drawn as outlines that show from behind the run."""
    is_shown: Flags | None = None
    """Whether it is there at each time. None stands for always."""
    strobe_times: Sequence[float] = ()
    """The times at which it leaves a copy of itself behind."""
    step_times: Sequence[float] = ()
    """The times at which its bodies leave a dot behind."""

    @property
    def marks(self) -> Sequence[Mark]:
        """The marks of the drawing."""
        return self.drawing.marks

    def marks_of(self, kind: type[_Kind]) -> list[_Kind]:
        """Returns the marks of one kind, for those that work together, as anchors and links do."""
        return [mark for mark in self.marks if isinstance(mark, kind)]

    @cached_property
    def bob_sizes(self) -> list[BobSize]:
        """The sizes of all round masses."""
        return [size for mark in self.marks for size in mark.bob_sizes()]

    @cached_property
    def arrow_quantities(self) -> list[ArrowQuantity]:
        """All quantities that are drawn as arrows."""
        return [quantity for mark in self.marks for quantity in mark.arrow_quantities()]

    @cached_property
    def body_places(self) -> list[Place]:
        """The place of each body, such as a bob or the free end of a pendulum."""
        places = (mark.body_place() for mark in self.marks)
        return [place for place in places if place is not None]

    @cached_property
    def attachment_places(self) -> frozenset[Place]:
        """The places at which links can attach to the marks."""
        places = (mark.attachment_place() for mark in self.marks)
        return frozenset(place for place in places if place is not None)

    def at_sample(self, sample: int) -> Layer:
        """Returns the drawing as it is at one instant, for a diagram."""

        def at_instant(values: Array) -> Array:
            is_constant = values.shape[-1] == 1
            return values if is_constant else values[..., [sample]]

        marks = _with_changed_values(self.marks, lambda at: Place(at_instant(at.xyz)), at_instant)
        return Layer(replace(self.drawing, marks=marks), np.zeros(1))


def _with_changed_values(
    marks: Sequence[Mark],
    change_place: Callable[[Place], Place],
    change_array: Callable[[Array], Array],
) -> list[Mark]:
    """Returns copies of the marks, with each place and each other array in their fields changed.

    An object that several marks share is changed once, so that they stay attached to each other.
    """
    copies: dict[int, Any] = {}

    def copy_of(value: Any) -> Any:
        if id(value) not in copies:
            copies[id(value)] = changed(value)
        return copies[id(value)]

    def changed(value: Any) -> Any:
        if isinstance(value, Place):
            return change_place(value)
        if isinstance(value, np.ndarray) and value.ndim:
            return change_array(value)
        if isinstance(value, list | tuple):
            return [copy_of(item) for item in value]
        if is_dataclass(value) and not isinstance(value, type):
            new = {field.name: copy_of(getattr(value, field.name)) for field in fields(value)}
            return replace(value, **new)
        return value

    return [copy_of(mark) for mark in marks]
