"""Any options give an error that names one of them, or a sound picture."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import content, svg_texts

from sphinx_pendulum import SetupError, render
from sphinx_pendulum._options import kinds
from sphinx_pendulum._options.plots import Plots
from sphinx_pendulum._pipeline.site import SiteConfig
from sphinx_pendulum._scene import shapes, stills
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._systems import SYSTEMS

EXAMPLES = {
    "vary": [
        "integrator = auto; rk4",
        "g = 0; moon",
        "m = 1; 2",
        "count = 1; 3",
        "theta1 = 0; 170",
    ],
    "language": ["de", "fr es", "es"],
    "drive-frequency": ["natural", "0 Hz", "1 to 30 rad/s", "2 Hz"],
    "camera": ["0; 90", "45; -10", "0; 0"],
    "width": ["200px", "100%"],
    "still": ["0", "0; 0.01"],
    "fan": ["1", "3"],
    "view": ["-1 to 1; -1 to 1", "-3 to 3; -1 to 0", "0 to 0.1; -5 to 5"],
    "scan": ["drive = 0 to 1"],
    "step": ["1 ms", "0.1"],
    "define": ["a = kinetic'", "b [deg] = 1/t", "c = sqrt(total) + t"],
    "labels": ["a; b", "W" * 40 + "; b"],
}
DYNAMICS_EXAMPLES = {
    "plots": ["none", "phase", "energy", "x, x' vs x", "spectrum", "divergence"],
    "trail": ["none", "bob"],
    "set": ["x = 2 m", "m = 0", "g = moon"],
    "units": ["none", "m s", "AU yr"],
}
MECHANISM_EXAMPLES = {"plots": ["none", "kinetic vs total", "bob.z"], "trail": ["none", "bob"]}
MECHANISM_EXAMPLES |= {"set": ["theta = 170°", "l = 1 mm", "k = 0"], "scan": ["drag = 0 to 1"]}


def values(kind):
    if isinstance(kind, kinds.Quantity):
        ends = st.sampled_from([kind.low, kind.high, *kind.words])
        return st.floats(max(kind.low, -200), min(kind.high, 200)) | st.floats(0.1, 3) | ends
    if isinstance(kind, kinds.Whole):
        return st.integers(kind.low, min(kind.high, 60))
    if isinstance(kind, kinds.Choice):
        return st.sampled_from(kind.words)
    if isinstance(kind, Plots):
        words = [word for word in kind.named if word not in ("poincare", "flips", "bifurcation")]
        free = ["spectrum", "total", "kinetic and dissipated vs t", "potential vs kinetic"]
        return st.lists(st.sampled_from(words + free), max_size=3)
    if isinstance(kind, kinds.Several):
        return st.lists(st.sampled_from(kind.words), max_size=3)
    if isinstance(kind, kinds.ListOf):
        return st.lists(values(kind.item), min_size=1, max_size=2)
    return st.booleans() if isinstance(kind, kinds.Flag) else st.text(max_size=8)


@st.composite
def options(draw, system):
    known = SiteConfig().options(SYSTEMS[system])
    own = {"mechanism": MECHANISM_EXAMPLES, "dynamics": DYNAMICS_EXAMPLES}
    examples = EXAMPLES | own.get(system, {})
    names = draw(st.sets(st.sampled_from(sorted(set(known) - {"duration"})), max_size=5))
    chosen = {"preset": draw(values(known["preset"].kind)), "duration": draw(st.floats(0.01, 0.6))}
    if chosen["preset"] in ("period-doubling", "chaotic", "kapitza") and system == "pendulum":
        # Their long runs are tested elsewhere, and would take a minute here.
        chosen |= {"plots": "well", "drive": 0, "shake": 0}
    if chosen["preset"] == "duffing":
        chosen |= {"plots": "phase", "set": "gamma = 0"}
    for name in sorted(names):
        chosen[name] = draw(
            st.sampled_from(examples[name]) if name in examples else values(known[name].kind)
        )
    if any(chosen.get(name) in (-36000, 36000) for name in ("omega", "omega1", "omega2")):
        # At the limit, that is five turns. More would only take longer.
        chosen["duration"] = min(chosen["duration"], 0.05)
    return chosen


def extent(drawn, dash=0):
    """Points that outline still shapes."""
    for shape in drawn:
        match shape:
            case shapes.Group(clip=corner) if corner:
                yield np.array([0, corner])
            case shapes.Group():
                for points in extent(shape.children, shape.dash or dash):
                    scaled = shape.scale_x * points.real + 1j * shape.scale_y * points.imag
                    yield complex(shape.x, shape.y) + scaled * np.exp(1j * np.radians(shape.angle))
            case shapes.Lines((points,), style) if dash and style.dash:
                along = np.append(0, np.cumsum(np.abs(np.diff(points))))
                yield points[(along + dash) % sum(style.dash) < style.dash[0]]
            case shapes.Lines():
                yield from (np.array(stroke, complex) for stroke in shape.strokes)
            case shapes.Spline(curve):
                yield curve.start + np.cumsum(curve.cubics[:, 2])
            case shapes.Circle(centre, radius):
                yield centre + radius * np.array([1, 1j, -1, -1j])
            case shapes.Dots(points):
                yield points
            case shapes.Text(at, label, anchor):
                left = {"start": 0, "middle": -0.5, "end": -1}[anchor]
                yield at + text_width(label) * np.array([left, left + 1]) - [10j, 0]


def assert_inside(panel, instants):
    for time in np.linspace(0, panel.duration, instants):
        points = np.concatenate([*extent(stills.instant(panel, time, "").shapes)])
        assert -1 <= points.real.min() <= points.real.max() <= panel.width + 1
        assert -1 <= points.imag.min() <= points.imag.max() <= panel.height + 1


@pytest.mark.parametrize("system", SYSTEMS)
@settings(max_examples=120)
@given(data=st.data())
def test_an_error_or_a_finite_picture_inside_its_frame(system, data):
    chosen = data.draw(options(system))
    try:
        figure, refusals = render(system, chosen), ()
    except SetupError as error:
        figure, refusals = None, error.problems
    names = [*SiteConfig().options(SYSTEMS[system]), "line", "after"]
    assert all(re.match(rf"({'|'.join(names)})\b", problem) for problem in refusals)
    if figure is None:
        return
    for node in ElementTree.fromstring(figure.svg()).iter():
        assert not re.search(r"\b(nan|inf)\b", " ".join(node.attrib.values()))
    assert figure.html().startswith("<!doctype html>")
    assert content(figure, "pdf").startswith(b"%PDF")
    for panel in figure.whole.panels:
        assert_inside(panel, instants=3)
    assert_inside(figure.on_paper, instants=1)


@pytest.mark.parametrize("preset", ["chaotic", "heavy-bottom"])
def test_the_forces_of_a_hard_jerk_stay_inside_the_frame(preset):
    options = {"preset": preset, "show": "forces", "trail": "none", "damping": 0.01, "duration": 5}
    assert_inside(render("double-pendulum", options).whole.panels[0], instants=500)


def test_long_names_and_labels_stay_whole_and_inside_the_frame():
    a, b = "the_very_long_upper_mass", "the_very_long_lower_mass"
    body = f"anchor top at=(0, 0)\nmass {a} at=(1, 0)\nmass {b} at=(2, 0)\nrod top {a}\nrod {a} {b}"
    label = "A LABEL WIDER THAN ANY ONE ROW CAN SHOW"
    options = {"vary": "g = 9; 10", "labels": f"{label}; {'W' * 40}", "language": "en fr"}
    plots = f"{a}-{b}.tension vs {a}-{b}.length"
    figure = render("mechanism", options | {"plots": plots, "duration": 2}, body)
    for panel in figure.whole.panels:
        assert_inside(panel, instants=20)
    assert label in " ".join(filter(None, svg_texts(figure)))


def test_a_very_slack_string_stays_inside_the_frame():
    body = "anchor top at=(0, 0)\nmass a at=(0.3, 0.2)\nspring top a k=30\nstring top a length=3"
    assert_inside(render("mechanism", {"duration": 2}, body).whole.panels[0], instants=50)
