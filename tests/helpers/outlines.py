"""Where the shapes of a frozen scene lie."""

import cmath
import math
from dataclasses import replace
from itertools import combinations

from sphinx_pendulum._scene import shapes
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.tracks import value_at


def placed(drawn, phase, origin=0j, scale=1 + 1j, turn=1):
    """Each shape that shows at that share of the run, with its origin and its scale."""
    for shape in drawn:
        if not isinstance(shape, shapes.Group):
            yield shape, origin, scale, turn
        elif value_at(shape.opacity, phase) > 0:
            x, y, angle, wide, high = (
                value_at(value, phase)
                for value in (shape.x, shape.y, shape.angle, shape.scale_x, shape.scale_y)
            )
            yield from placed(
                shape.children,
                phase,
                origin + turn * complex(scale.real * x, scale.imag * y),
                complex(scale.real * wide, scale.imag * high),
                turn * cmath.rect(1, math.radians(angle)),
            )


def texts_only(drawn):
    """The texts in their groups, which are quicker to place at many instants than all shapes."""
    for shape in drawn:
        if isinstance(shape, shapes.Text):
            yield shape
        elif isinstance(shape, shapes.Group) and (children := [*texts_only(shape.children)]):
            yield replace(shape, children=children)


def text_boxes(scene, phase, language="en"):
    """The text, left, right, top and bottom of each label."""
    for shape, origin, _, _ in placed(scene.shapes, phase):
        if isinstance(shape, shapes.Text) and (text := shapes.in_language(shape.label, language)):
            at, width = origin + shape.at, text_width(text)
            left = at.real - width * {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
            yield text, left, left + width, at.imag - 10.5, at.imag + 2


def overlapping(boxes):
    return [
        (a[0], b[0])
        for a, b in combinations(boxes, 2)
        if a[1] < b[2] and b[1] < a[2] and a[3] < b[4] and b[3] < a[4]
    ]
