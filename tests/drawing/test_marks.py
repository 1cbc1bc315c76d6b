"""A mark answers for its own extent and shapes, and every place is seen through the camera."""

import importlib
import pkgutil
from dataclasses import dataclass
from functools import partial

import numpy as np
import pytest
from outlines import placed

from sphinx_pendulum import render
from sphinx_pendulum._drawing import marks as marks_package
from sphinx_pendulum._drawing.camera import OBLIQUE
from sphinx_pendulum._drawing.drawing import Drawing
from sphinx_pendulum._drawing.framing import frame_layers
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.mark import LabelRequest, Mark
from sphinx_pendulum._drawing.marks.arc import Arc
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.marks.bodies import Block, Body
from sphinx_pendulum._drawing.marks.label import Label
from sphinx_pendulum._drawing.marks.link import Link
from sphinx_pendulum._drawing.marks.points import Anchor, Bob
from sphinx_pendulum._drawing.marks.trail import Trail
from sphinx_pendulum._drawing.picture import picture
from sphinx_pendulum._drawing.place import ORIGIN, Place
from sphinx_pendulum._scene.layout import Box
from sphinx_pendulum._scene.shapes import Circle, Lines, Style, Text

TIMES = np.linspace(0, 1, 101)
SWINGING = Place.in_plane(-1j * np.exp(1j * np.cos(6 * TIMES)))
NAMED = partial(Label, text="name")


class AsTyped:
    """Stands in for the catalogs."""

    def of(self, words):
        return words


def painted(marks, **options):
    """Returns the framing and the shapes of a panel that holds the marks."""
    layer = Layer(Drawing(marks, **options), TIMES)
    framing = frame_layers([layer], None).in_box(Box())
    (strip,) = picture([[layer]], framing, 1, 1, AsTyped()).strips
    return framing, strip.shapes


def at_start(shapes, kind):
    """Returns each shape of that kind that shows at the start, with its origin."""
    return [(shape, origin) for shape, origin, *_ in placed(shapes, 0) if isinstance(shape, kind)]


@dataclass(frozen=True, eq=False)
class Flag(Mark):
    """A mark that the package does not know."""

    at: Place

    def extent(self, layer, camera):
        return [camera.project(self.at)]

    def carrier(self, context):
        return self.at

    def paint(self, context):
        return [Circle(0, 2, Style("flag"))]

    def labels(self, context):
        return [LabelRequest("flag", [context.path(self.at) - 20])]


def test_a_new_mark_is_framed_painted_and_labelled_without_being_registered():
    framing, shapes = painted([Flag(Place.in_plane(5 + 2j)), Bob(SWINGING)])
    assert framing.bounds[1] == 5 + 2j
    _, (flag, origin) = at_start(shapes, Circle)
    assert flag.style.stroke == "flag", "by default a mark lies in front of the bodies"
    assert origin == pytest.approx(framing.viewport(5 + 2j), abs=0.5)
    ((text, text_origin),) = at_start(shapes, Text)
    assert text.label == "flag"
    assert text_origin == pytest.approx(origin - 20, abs=1.5)


def test_no_module_has_to_know_the_marks():
    names = [module.name for module in pkgutil.iter_modules(marks_package.__path__)]
    assert "arrow" in names
    for name in names:
        importlib.import_module(f"{marks_package.__name__}.{name}")
    for name in ("framing", "picture", "label_shapes", "scale_keys", "layers", "paint_context"):
        module = importlib.import_module(f"sphinx_pendulum._drawing.{name}")
        classes = [value for value in vars(module).values() if isinstance(value, type)]
        assert {kind for kind in classes if issubclass(kind, Mark)} <= {Mark}


@pytest.mark.parametrize("camera", [None, OBLIQUE])
@pytest.mark.parametrize("at", [SWINGING, Place(np.array([[1.0], [2], [3]]))])
@pytest.mark.parametrize("kind", [Anchor, Arc, Arrow, Block, Bob, Body, NAMED, Trail])
def test_a_mark_needs_only_a_place_of_any_sort(kind, at, camera):
    _, without = painted([Bob(ORIGIN), Bob(SWINGING)], camera=camera)
    _, shapes = painted([Bob(ORIGIN), Bob(SWINGING), kind(at)], camera=camera)
    assert len([*placed(shapes, 0)]) > len([*placed(without, 0)])


def test_marks_at_one_place_share_its_keyframes():
    _, shared = painted([Bob(SWINGING), Arrow(SWINGING), Arrow(SWINGING, direction=1)])
    _, apart = painted([Bob(SWINGING), Arrow(SWINGING), Arrow(Place(SWINGING.xyz), direction=1)])
    assert (len(shared), len(apart)) == (2, 3)


def test_marks_stay_attached_at_one_instant():
    marks = [Link(ORIGIN, SWINGING), Anchor(ORIGIN), Bob(SWINGING), Arrow(SWINGING, TIMES)]
    link, anchor, bob, arrow = Layer(Drawing(marks), TIMES).at_sample(40).marks
    assert link.start is anchor.at
    assert link.end is bob.at is arrow.at
    assert bob.at.xy == SWINGING.xy[40]
    assert arrow.size == TIMES[40]


def mechanism_in_perspective(x, z):
    """Returns the shapes of a pendulum that starts level, with a wall behind its anchor."""
    body = f"""anchor top at=({x}, 5, {z})
        mass a at=({x + 1}, 5, {z})
        rod top a
        wall x={x - 0.5}"""
    options = {"camera": "30; 20", "duration": 0.2, "plots": "none", "trail": "none"}
    return render("mechanism", options | ({} if z else {"show": "angles"}), body).whole.panels[0]


def test_an_angle_is_marked_at_its_pivot_from_any_camera():
    shapes = mechanism_in_perspective(x=5, z=0).shapes
    (pivot,) = (origin for circle, origin in at_start(shapes, Circle) if circle.hook == "pivot")
    (vertical,) = (origin for line, origin in at_start(shapes, Lines) if line.style.dash == (3, 3))
    assert vertical == pytest.approx(pivot, abs=1)


def test_a_wall_moves_with_the_whole_mechanism_from_any_camera():
    def wall(panel):
        lines = at_start(panel.shapes, Lines)
        (ends,) = (line.strokes[0] for line, _ in lines if line.style == Style("rod", width=1.4))
        return ends

    near_origin = wall(mechanism_in_perspective(x=0, z=1))
    assert wall(mechanism_in_perspective(x=5, z=3)) == pytest.approx(near_origin, abs=0.01)
