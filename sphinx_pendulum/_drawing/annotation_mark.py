"""The base of the marks with which an author annotates a picture, such as a dimension."""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import dataclass

from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.paint_context import PaintContext
from sphinx_pendulum._scene.shapes import Label
from sphinx_pendulum._text.phrases import Phrase

_MARGIN_FOR_TEXT = 28
"""The margin that a picture needs if a label may stand at its edge, in units of the picture."""


@dataclass(frozen=True, eq=False, kw_only=True)
class AnnotationMark(Mark):
    """A mark whose label, colour and line come from its ``look``.

    One that stands still and is alike in several overlaid runs belongs to none of them. It keeps
    its own colour, and only the first of them shows its label.
    """

    fixed_as: Hashable = None
    """A key that is equal for marks that always look alike, or None for one that moves."""

    def least_margin(self) -> float:
        return _MARGIN_FOR_TEXT if self.look.label else 0

    def rules_out_ghosts(self) -> bool:
        # It would describe only one of the copies.
        return self.fixed_as is None

    @property
    def text_colour(self) -> str:
        """The colour of its label."""
        return self.look.colour or "text"

    @staticmethod
    def boldness(context: PaintContext) -> float:
        """Returns the factor for heads and widths, which a phone shrinks with a wide picture."""
        return math.sqrt(context.framing.text_scale)

    def line_colour(self, usual: str, context: PaintContext) -> str:
        """Returns the author's colour, or else its run's where runs are overlaid, or ``usual``."""
        if self.look.colour or len(self._layers_with_it(context)) > 1:
            return self.look.colour or usual
        return context.link_colour(usual)

    def text(self, context: PaintContext, words: str | None = None) -> Label:
        """Returns those words, by default the label, or "" if this layer has none to show."""
        words = (self.look.label if words is None else words).strip()
        if not words or self._layers_with_it(context)[0] is not context.layer:
            return ""
        return context.say.of(Phrase.authored(words))

    def _layers_with_it(self, context: PaintContext) -> list[Layer]:
        """Returns the layers of the panel that have this mark, or one that is just like it."""
        if self.fixed_as is None:
            return [context.layer]
        return [
            layer
            for layer in context.overlaid
            if layer is context.layer
            or any(mark.fixed_as == self.fixed_as for mark in layer.marks_of(AnnotationMark))
        ]
