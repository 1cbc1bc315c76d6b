"""Bodies, links and supports have their true geometry, and an author's look."""

import numpy as np
import pytest
from outlines import placed
from support import cached_render

from sphinx_pendulum import render
from sphinx_pendulum._scene.shapes import Circle, Group, Lines, Style, Trace
from sphinx_pendulum._scene.stock_shapes import area, hatching, pale

SWING = "x'' = -4 x\nstart x = 0.3\n"
PHASES = np.random.default_rng(3).uniform(0, 1, 6)


def picture(system, body="", **options):
    """Returns the shapes of the moving picture."""
    options = {"plots": "none", "duration": 2} | options
    return cached_render(system, options, body).whole.panels[0].shapes


def strokes(drawn, phase, **style):
    """Returns the points on the page of each stroke whose style has those fields."""
    return [
        origin + turn * (scale.real * np.real(points) + 1j * scale.imag * np.imag(points))
        for shape, origin, scale, turn in placed(drawn, phase)
        if isinstance(shape, Lines)
        and all(getattr(shape.style, key) == value for key, value in style.items())
        for points in shape.strokes
    ]


def circles(drawn, phase=0):
    """Returns each circle with its centre on the page."""
    shown = placed(drawn, phase)
    return [(s, at + turn * s.centre) for s, at, _, turn in shown if isinstance(s, Circle)]


def hooked(drawn, hook):
    """Returns the shapes that have that hook, in the order of painting."""
    found = [shape for shape in drawn if getattr(shape, "hook", "") == hook]
    return found + [s for g in drawn if isinstance(g, Group) for s in hooked(g.children, hook)]


def walls(drawn):
    return strokes(drawn, 0, stroke="rod", width=1.4)


def plotted_colours(figure):
    shown = placed(figure.whole.panels[-1].shapes, 0)
    return [shape.style.stroke for shape, *_ in shown if isinstance(shape, Trace)]


def test_hatching_covers_a_concave_polygon_and_nothing_else():
    corners = 300 * np.array([0, 2, 2 + 1j, 1 + 1j, 1 + 2j, 2j]) + 0.3
    inside, _ = area(corners, Style("axis"), "hatched")
    ends = np.array(inside.strokes)
    middles = ends.mean(axis=1)
    assert not ((middles.real > 301) & (middles.imag > 301)).any()
    spacing = np.diff(np.unique((middles.real + middles.imag).round(6))).mean() / np.sqrt(2)
    assert np.abs(np.diff(ends)).sum() * spacing == pytest.approx(3 * 300**2, rel=0.01)


def test_the_strokes_of_overlapping_walls_coincide():
    long, short = (hatching(*ends).children[0].strokes for ends in [(0j, 100), (13.3 + 0j, 71)])
    assert len(short) > 5
    assert set(np.round(short, 6).ravel()) <= set(np.round(long, 6).ravel())


@pytest.mark.parametrize("base", [1.2, -1.2])
def test_a_wedge_turns_about_its_centre_of_mass(base):
    body = f"body w at=(0, 0) shape=wedge size=({base}, 0.6) com=(0.1, -0.05) angle=x"
    drawn = picture("dynamics", SWING + body)
    true = np.array([-2 * base - 0.6j, base - 0.6j, base + 1.2j]) / 3 - (0.1 - 0.05j)
    for phase in PHASES:
        (corners,) = strokes(drawn, phase, fill=pale("bob1"))
        ((_, centre),) = circles(drawn, phase)
        scale = abs(corners[1] - corners[0]) / 1.2
        turned = true * np.exp(0.3j * np.cos(4 * phase))
        assert corners - centre == pytest.approx(scale * turned.conj(), abs=0.6)


def test_a_hoop_is_hollow_and_has_its_radius():
    drawn = picture("dynamics", SWING + "body h at=(x, 0) shape=hoop size=0.5 angle=x")
    rings = [circle for circle, _ in circles(drawn) if circle.radius > 5]
    assert all(ring.style.fill is None for ring in rings)
    travel = abs(circles(drawn, 0)[0][1] - circles(drawn, np.pi / 4)[0][1])
    assert max(ring.radius for ring in rings) == pytest.approx(travel * 0.5 / 0.6, rel=0.01)


@pytest.mark.parametrize(("thickness", "dots"), [(0.01, 0), (0.3, 1)])
def test_only_a_thick_plate_has_a_centre_mark(thickness, dots):
    drawn = picture("dynamics", f"{SWING}body p at=(x, 0) shape=box size=(1, {thickness})")
    assert len(circles(drawn)) == dots


@pytest.mark.parametrize("rest", [0.4, 2])
def test_a_piston_stays_in_its_cylinder_and_reaches_its_mass(rest):
    parts = f"anchor a at=(-{rest}, 0)\nmass b at=(x, 0)\ndamper a b color=teal"
    drawn = picture("dynamics", SWING + parts)
    for phase in PHASES:
        stem, cylinder, piston, rod = strokes(drawn, phase, stroke="teal")
        (_, anchor), (bob, centre) = circles(drawn, phase)
        rim = centre - bob.radius
        assert cylinder.real.min() < piston[0].real < cylinder.real.max()
        assert [stem[0], *rod] == pytest.approx([anchor, piston.mean(), rim], abs=1.5)


def test_a_spring_ends_at_the_edge_of_a_box():
    parts = "anchor a at=(-2, 0)\nbody b at=(x, 0) shape=box size=0.6\nspring a b color=red"
    drawn = picture("dynamics", SWING + parts)
    for phase in PHASES:
        (coil,) = strokes(drawn, phase, stroke="red")
        (box,) = strokes(drawn, phase, fill=pale("bob1"))
        assert coil[-1].real == pytest.approx(box.real.min(), abs=1)


@pytest.mark.parametrize("ends", ["a b", "b a"])
def test_a_spring_and_a_damper_stand_side_by_side(ends):
    parts = f"anchor a at=(-2, 0)\nmass b at=(x, 0)\nspring a b color=red\ndamper {ends} color=teal"
    drawn = picture("dynamics", SWING + parts)
    level = circles(drawn)[0][1].imag
    coil = max(strokes(drawn, 0, stroke="red"), key=len).imag - level
    cylinder = max(strokes(drawn, 0, stroke="teal"), key=len).imag - level
    assert coil.max() < 0 < cylinder.min()


@pytest.mark.parametrize(
    ("system", "options", "count"),
    [
        ("pendulum", {"theta": 40}, 1),
        ("pendulum", {"theta": 120}, 0),
        ("pendulum", {"vary": "theta = 20; 40; 60", "layout": "overlay"}, 1),
        ("pendulum", {"vary": "theta = 20; 120", "layout": "overlay"}, 0),
        ("double-pendulum", {"preset": "gentle-swing"}, 1),
        ("double-pendulum", {"preset": "chaotic"}, 0),
    ],
)
def test_a_pendulum_has_one_pivot_and_a_ceiling_where_there_is_room(system, options, count):
    drawn = picture(system, **options)
    assert len(walls(drawn)) == count
    assert len(hooked(drawn, "pivot")) == 1


@pytest.mark.parametrize(("angles", "count"), [("-60°; 70°", 1), ("20°; 170°", 0)])
def test_overlaid_mechanisms_share_a_wall_that_no_rod_crosses(angles, count):
    body = "let a = 20°\nanchor o at=(0, 0)\nmass b from=o length=1 angle=a\nrod o b"
    drawn = picture("mechanism", body, vary=f"a = {angles}", layout="overlay", duration=3)
    assert [wall[0].imag == pytest.approx(wall[1].imag) for wall in walls(drawn)] == [True] * count
    assert len(hooked(drawn, "pivot")) == 1


def test_a_trail_lies_over_a_plate_and_under_a_bob():
    parts = "mass m at=(x, x^2)\nbody p at=(0, 0) shape=disc size=1"
    order = [shape for shape, *_ in placed(picture("dynamics", SWING + parts, trail="m"), 0)]
    plate = next(s for s in order if isinstance(s, Circle) and s.style.fill == pale("axis"))
    (trail,) = hooked(order, "trail")
    (bob,) = hooked(order, "bob")
    assert order.index(plate) < order.index(trail) < order.index(bob)


THREE = "mass a at=(0, 0)\nmass b at=(1, 0) {}\nmass c at=(2, 0)"


@pytest.mark.parametrize(
    ("key", "style", "colour"),
    [
        ("", {}, "bob2"),
        ("color=blue", {}, "blue"),
        ("color=#123456", {}, "#123456"),
        ("color=blue", {"style": "b color=pink"}, "pink"),
    ],
)
def test_a_body_its_trail_and_its_lone_line_share_a_colour(key, style, colour):
    options = {"plots": "b.y", "trail": "b", "duration": 0.5} | style
    figure = render("mechanism", options, THREE.format(key))
    drawn = figure.whole.panels[0].shapes
    bobs = [bob.style for bob in hooked(drawn, "bob")]
    assert (bobs[1].stroke, bobs[1].fill) == (colour, pale(colour))
    assert [trail.style.stroke for trail in hooked(drawn, "trail")] == [colour]
    assert plotted_colours(figure) == [colour]
    assert len({{"blue": "bob1"}.get(bob.stroke, bob.stroke) for bob in bobs}) == 3


def test_a_second_line_of_a_body_has_the_colour_of_no_other():
    figure = render("mechanism", {"plots": "a.x and a.y", "duration": 0.5}, THREE.format(""))
    bobs = [bob.style.stroke for bob in hooked(figure.whole.panels[0].shapes, "bob")]
    first, second = plotted_colours(figure)
    assert first == bobs[0]
    assert second not in bobs


@pytest.mark.parametrize(
    ("system", "options", "colour"),
    [
        ("double-pendulum", {"preset": "chaotic", "duration": 10}, "time"),
        ("double-pendulum", {"preset": "chaotic", "duration": 10, "trail": 2}, "bob2"),
        ("double-pendulum", {"preset": "chaotic", "duration": 10, "style": "m2 color=red"}, "red"),
        ("double-pendulum", {"preset": "gentle-swing", "duration": 10}, "bob2"),
        ("dynamics", {"preset": "kepler", "duration": 6}, "bob1"),
    ],
)
def test_only_a_tangled_trail_is_coloured_by_time(system, options, colour):
    (trail,) = hooked(picture(system, **options), "trail")
    assert trail.style.stroke == colour


@pytest.mark.parametrize(
    ("system", "preset", "plot", "colour"),
    [
        ("mechanism", "conical-pendulum", "bob.z vs bob.x", "bob1"),
        ("mechanism", "conical-pendulum", "bob.vx vs bob.x", "time"),
        ("dynamics", "swinging-atwood", "bob.y vs bob.x", "time"),
    ],
)
def test_a_plotted_path_has_its_bodys_colour_unless_it_is_tangled(system, preset, plot, colour):
    figure = render(system, {"preset": preset, "plots": plot})
    assert plotted_colours(figure) == [colour]


def test_the_links_of_a_flip_book_keep_their_looks():
    ends = "anchor a at=(0, 0)\nanchor b at=(1, 0)\n"
    body = ends + "chain c a b count=60 k=5 color=teal\nspring a b k=1 line=dashed"
    drawn = picture("mechanism", body, duration=0.1)
    (book,) = (shape for shape, *_ in placed(drawn, 0) if hasattr(shape, "picture"))
    styles = {s.style for s, *_ in placed(book.picture(0), 0) if isinstance(s, Lines)}
    assert {(style.stroke, bool(style.dash)) for style in styles} == {("teal", 0), ("bob1", 1)}


@pytest.mark.parametrize("bob", ["mass a at=(x, 0)", "body a at=(x, 0) shape=box size=0.2"])
def test_a_massless_point_is_a_dot_and_leaves_the_bobs_their_size(bob):
    def radii(body):
        return [
            shape.radius for shape, _ in circles(picture("dynamics", body)) if shape.hook == "bob"
        ]

    *others, marker = radii(f"{SWING}{bob}\nmass mark at=(x, 1) m=0")
    assert marker <= 3.5
    assert others == radii(f"{SWING}{bob}\nanchor mark at=(x, 1)")


@pytest.mark.parametrize(
    ("options", "count"),
    [({}, 0), ({"zeta": 0.1}, 1), ({"vary": "zeta = 0; 1; 2"}, 2), ({"zeta": 1, "count": 2}, 0)],
)
def test_a_lone_damped_mass_has_a_damper(options, count):
    assert len(hooked(picture("spring-mass", **options), "damper")) == count
