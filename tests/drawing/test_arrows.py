"""The lengths, tails, symbols and scales of arrows."""

import gzip

import numpy as np
import pytest
from outlines import placed
from support import prose, svg_texts

from sphinx_pendulum import render
from sphinx_pendulum._drawing.arrow_symbols import component_symbol, weight_symbol
from sphinx_pendulum._drawing.authored_arrow import authored_arrow
from sphinx_pendulum._drawing.camera import OBLIQUE
from sphinx_pendulum._drawing.drawing import Drawing
from sphinx_pendulum._drawing.framing import frame_layers
from sphinx_pendulum._drawing.layers import Layer
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.marks.bodies import Body
from sphinx_pendulum._drawing.marks.label import Label
from sphinx_pendulum._drawing.marks.points import Anchor, Bob
from sphinx_pendulum._drawing.marks.turn import Turn
from sphinx_pendulum._drawing.picture import picture
from sphinx_pendulum._drawing.place import ORIGIN, Place
from sphinx_pendulum._options.looks import Look
from sphinx_pendulum._scene.layout import Box
from sphinx_pendulum._scene.shapes import Lines, Text
from sphinx_pendulum._text.phrases import Phrase

TIMES = np.linspace(0, 4, 401)
CORNERS = [Anchor(Place.in_plane(corner)) for corner in (-2 - 2j, 2 + 2j)]


class AsTyped:
    """Stands in for the catalogs."""

    def of(self, words):
        if isinstance(words, Phrase):
            return words.values.get("text") or " ".join(words.values["parts"])
        return words


class Panel:
    """A picture of some marks around the origin."""

    def __init__(self, *marks, sample=None, **options):
        layer = Layer(Drawing([*CORNERS, *marks], has_scale=True, **options), TIMES)
        self.framing = frame_layers([layer], None).in_box(Box())
        shown = layer if sample is None else layer.at_sample(sample)
        self.picture = picture([[shown]], self.framing, 1, 1, AsTyped())
        self.origin = self.framing.viewport(0)

    def shapes(self, phase):
        return placed(self.picture.strips[0].shapes, phase)

    def heads(self, phase=0):
        """Returns the tip and the signed direction of each head, from the origin with y up."""
        return [
            (np.conj(at - self.origin), np.conj(turn * scale.real))
            for shape, at, scale, turn in self.shapes(phase)
            if isinstance(shape, Lines) and not shape.style.stroke and len(shape.strokes[0]) == 3
        ]

    def tips(self, phase=0):
        return np.array([tip for tip, _ in self.heads(phase)])

    def texts(self, phase=0):
        return {
            shape.label: np.conj(at - self.origin)
            for shape, at, *_ in self.shapes(phase)
            if isinstance(shape, Text)
        }

    def legend(self):
        return [key.label for key in self.picture.keys(1)]


def test_equal_units_share_a_scale_however_they_are_spelled():
    amounts = {"N": 2000, "kg m/s^2": 1000, "newton": 500, "kN": 1.5, "m/s": 1, "cm/s": 50}
    arrows = [Arrow(ORIGIN, size, turn, unit) for turn, (unit, size) in enumerate(amounts.items())]
    lengths = np.abs(Panel(*arrows).tips())
    assert lengths[:4] / lengths[0] == pytest.approx([1, 0.5, 0.25, 0.75])
    assert lengths[5] / lengths[4] == pytest.approx(0.5)


def test_scale_multiplies_one_arrow_and_its_symbol_says_so():
    weight = Arrow(ORIGIN, 10, -1, "N", symbol="W")
    panel = Panel(weight, Arrow(ORIGIN, 0.1, 1, "N", symbol="D", scale=50))
    long, short = np.abs(panel.tips())
    assert short / long == pytest.approx(0.5)
    assert set(panel.texts()) == {"W", "D ×50"}


def test_a_nil_arrow_and_its_symbol_are_absent():
    panel = Panel(
        Arrow(ORIGIN, np.where(TIMES < 2, 1.0, 0), symbol="F"), Arrow(ORIGIN, 0, 1, symbol="G")
    )
    assert set(panel.texts(0.25)) == {"F"}
    assert panel.texts(0.75) == {}
    assert len(panel.heads(0.25)) == 1
    assert panel.heads(0.75) == []


@pytest.mark.parametrize(
    ("angle", "symbols"),
    [(0, ("$v_{x}$", "$v_{y}$")), (0.4, (r"$v_{\parallel}$", r"$v_{\perp}$"))],
)
def test_components_lie_along_and_across_their_angle(angle, symbols):
    panel = Panel(Arrow(ORIGIN, 1, 1.1, symbol=r"$\vec v$", components=angle))
    along, across, whole = panel.tips() * np.exp(-1j * angle)
    assert (along, across) == pytest.approx((whole.real, 1j * whole.imag))
    assert set(panel.texts()) == {r"$\vec v$", *symbols}


@pytest.mark.parametrize(
    ("symbol", "component"),
    [
        ("$F_{N}$", "$F_{N,x}$"),
        (r"$\vec{F}_\mathrm{net}$", r"$F_{\mathrm{net},x}$"),
        ("$mg$", "$(mg)_{x}$"),
        ("$v'$", "$v_{x}'$"),
        ("wind", "wind ($x$)"),
    ],
)
def test_a_components_symbol_comes_from_the_vectors(symbol, component):
    assert component_symbol(symbol, "x") == component


def test_a_weight_takes_the_symbol_of_its_mass():
    symbols = [weight_symbol(label, "2") for label in ("M", "m_A", "cart", "")]
    assert symbols == ["$M g$", "$m_{A} g$", "$m_{2} g$", "$m_{2} g$"]


def test_parallel_arrows_stand_side_by_side():
    first, second, opposite = Panel(Arrow(ORIGIN, 2), Arrow(ORIGIN, 1), Arrow(ORIGIN, -1)).tips()
    assert abs(first.imag - second.imag) > 5
    assert (first.imag, opposite.imag) == pytest.approx((0, 0))


def test_an_arrow_too_short_to_leave_its_body_starts_at_the_edge():
    box = Body(ORIGIN, shape="box", size=1 + 1j)
    panel = Panel(box, Arrow(ORIGIN, 1, np.pi / 2), Arrow(ORIGIN, 0.2))
    long, short = np.abs(panel.tips())
    assert short == pytest.approx(panel.framing.viewport.scale / 2 + 0.2 * long, abs=1.5)


def test_a_copy_of_one_instant_keeps_the_scale_of_the_run():
    marks = Arrow(ORIGIN, TIMES), Turn(Place.in_plane(1j), TIMES - 3.9)
    moving, copy = Panel(*marks), Panel(*marks, sample=380)
    assert np.array(copy.heads()) == pytest.approx(np.array(moving.heads(0.95)), abs=0.5)


def test_a_name_stands_inside_its_body_only_if_it_fits():
    bob = Bob(ORIGIN)
    assert Panel(bob, Label.beside(bob, "$m$", -1j)).texts()["$m$"] == pytest.approx(0)
    assert Panel(bob, Label.beside(bob, "planet", -1j)).texts()["planet"].imag < -20
    assert Panel(bob, Label.beside(bob, "left", -1j)).texts()["left"].imag < -20


def test_a_text_too_wide_for_the_tip_stands_in_the_legend():
    words = "the pull of all the other planets"
    panel = Panel(Arrow(ORIGIN, symbol=words))
    assert set(panel.texts()) == {"(1)"}
    assert panel.legend()[0] == f"(1) {words}"


def test_a_scale_bar_appears_only_where_it_tells_an_amount():
    def units(*arrows):
        return [label.split()[-1] for label in Panel(*arrows).legend()]

    assert units(Arrow(ORIGIN, TIMES, unit="kN")) == ["kN", "m"]
    assert units(Arrow(ORIGIN, TIMES)) == ["m"]
    assert units(Arrow(ORIGIN, TIMES, unit="N"), Arrow(ORIGIN, 2, 1, "N")) == ["m"]


@pytest.mark.parametrize(
    ("unit", "label", "colour"),
    [
        ("kg m/s^2", "a", "force"),
        ("km/h", "", "velocity"),
        ("m/s²", "", "acceleration"),
        ("kg m/s", "p", "brown"),
        ("", "a_c", "acceleration"),
        ("", "air", "force"),
    ],
)
def test_colour_tells_the_kind(unit, label, colour):
    arrow = authored_arrow(ORIGIN, np.ones((3, 1)), typed="", unit=unit, look=Look(label))
    assert arrow.colour == colour


@pytest.mark.parametrize("axis", [(0, 0, 1), (0, 0, -1), (0, 1, 0), (1, 0, 0), (-1, 1, 0)])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_turn_follows_the_right_hand_rule(axis, sign):
    panel = Panel(Turn(ORIGIN, sign, np.array(axis, float)[:, None]), camera=OBLIQUE)
    shapes = panel.picture.strips[0].shapes[-1:]
    (line, _, scale, _), _ = placed(shapes, 0)
    # The line is drawn backwards from the head, with y down, and each mirroring reverses it.
    first, second = line.strokes[0][:2]
    is_anticlockwise = (second / first).imag * scale.real * scale.imag > 0
    assert is_anticlockwise == (sign * panel.framing.camera.axes[2] @ axis > 0)


def test_the_components_of_the_weight_take_the_authors_symbols():
    style = r"theta label=$\varphi$; m label=M"
    figure = render("pendulum", {"show": "forces", "style": style, "duration": 1})
    texts = {"".join(text.split()) for text in svg_texts(figure)}
    assert {"Mg", "Mgsinφ", "Mgcosφ"} <= texts


@pytest.mark.parametrize(
    ("system", "options", "meanings"),
    [
        ("pendulum", {"preset": "physical"}, "mg (weight), R (joint force)."),
        ("pendulum", {"style": "tension label=S"}, "mg (weight), S (rod force)."),
        ("double-pendulum", {"language": "de"}, "Die Pfeile zeigen mg ("),
        ("spring-mass", {"damping": 1}, "F_s (spring force), F_d (damping force)."),
        ("mechanism", {"preset": "bouncing-ball"}, "mg (weight), N (contact force)."),
    ],
)
def test_the_explanation_says_what_each_symbol_means(system, options, meanings):
    assert meanings in prose(render(system, options | {"show": "forces", "duration": 1}))


def test_ten_labelled_arrows_stay_under_40_kb():
    body = """anchor left at=(0, 0)
        anchor right at=(3, 0)
        mass a at=(0.6, -0.8)
        mass b at=(1.9, -0.9)
        rod left a
        spring a b k=30
        spring b right k=30"""
    page = render("mechanism", {"show": "forces velocity", "drag": 1}, body).html()
    assert page.count('class="pendulum-arrow') == page.count('class="pendulum-label') == 10
    assert len(gzip.compress(page.encode())) < 40_000
