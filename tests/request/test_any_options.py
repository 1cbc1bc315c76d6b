"""Any options give an error that names one of them, or a sound picture."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import cached_render, content, svg_texts

from sphinx_pendulum import SetupError, render
from sphinx_pendulum._options import kinds
from sphinx_pendulum._options.plots import Plots
from sphinx_pendulum._request.site import SiteConfig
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
    "frame": ["lab; centre-of-mass", "with bob", "turning 2 rad/s; lab", "with m1"],
    "strobe": ["0.01", "5 ms", "0.1"],
    "style": ["none", "t label=when", "total color=red line=dotted", "bob label=$m_1$"],
    "range": ["none", "t = 0 to 1 ms", "t = -1 to 1000", "total = 0 to 1", "theta = -720 to 0"],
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
NEEDED = {"layout": "vary", "labels": "vary", "step": "integrator"}
"""Alone, each of these options would only be refused."""
REFUSED_HERE = {"body", "cloud", "columns", "data", "file", "fit", "scan", "window"}
"""These need a file, a slow plot or the law's own names, so with a preset they are only refused."""
PLANE_SYSTEMS = [system for system in SYSTEMS if system != "spring-mass"]
NOT_IN_A_PLANE = {"conical-pendulum", "mesh-wave", "bead-on-hoop", "lorenz", "gyroscope"}
NOT_IN_A_PLANE |= {"van-der-pol", "duffing", "liouville"}  # These have only plots.
HALF_PLANE = 1000
"""A clip of this size only cuts a shape in two, so the whole shape must fit."""


def values(kind):
    """Returns a strategy for the values of an option of that kind."""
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


def quick(system, preset):
    """Returns the options of a preset without its long runs, which are tested elsewhere."""
    if system == "pendulum" and preset in ("period-doubling", "chaotic"):
        return {"preset": preset, "plots": "well", "drive": 0}
    if preset == "duffing":
        return {"preset": preset, "plots": "phase", "set": "gamma = 0"}
    return {"preset": preset}


@st.composite
def views(draw, system):
    """Draws options with a view of any size and shape, with what else may be drawn in it."""
    preset = draw(st.sampled_from(sorted({*SYSTEMS[system].presets} - NOT_IN_A_PLANE)))
    # Hypothesis favours the first, and the last is mostly refused for showing nothing.
    size = draw(st.sampled_from([2, 2, 5, 0.5, 1e4, 1e-3]))
    left, right, low, high = (size * draw(st.floats(0.02, 1)) for _ in range(4))
    chosen = quick(system, preset) | {
        "view": f"{-left} to {right}; {-low} to {high}",
        "duration": 0.1,
        "show": draw(st.lists(st.sampled_from(SYSTEMS[system].shows), max_size=2)) or "none",
    }
    others = [{}, {"still": "0; 0.1"}, {"width": "200px"}, {"explanation": "full"}]
    others += [
        {"vary": "integrator = auto; rk4", "layout": layout} for layout in ("overlay", "row")
    ]
    return chosen | draw(st.sampled_from(others))


@st.composite
def options(draw, system):
    """Draws a preset, a short duration and a few more of the system's options."""
    known = SiteConfig().options(SYSTEMS[system])
    own = {"mechanism": MECHANISM_EXAMPLES, "dynamics": DYNAMICS_EXAMPLES}
    examples = EXAMPLES | own.get(system, {})
    usual = sorted(set(known) - {"duration"} - REFUSED_HERE)
    names = draw(st.sets(st.sampled_from(usual), max_size=5))
    if draw(st.sampled_from([False] * 5 + [True])):
        names.add(draw(st.sampled_from(sorted(REFUSED_HERE & {*known}))))
    names |= {NEEDED[name] for name in names & NEEDED.keys()}
    chosen = quick(system, draw(values(known["preset"].kind)))
    chosen["duration"] = draw(st.floats(0.01, 0.6))
    if chosen["preset"] == "kapitza":
        # With other options, its shaking could make the run take a minute.
        chosen |= {"plots": "well", "shake": 0}
    for name in sorted(names):
        chosen[name] = draw(
            st.sampled_from(examples[name]) if name in examples else values(known[name].kind)
        )
    return chosen


def extent(drawn, dash=0):
    """Yields arrays of points that outline still shapes."""
    for shape in drawn:
        match shape:
            case shapes.Group(clip=corner) if 0 < abs(corner) < HALF_PLANE:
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
    """Asserts that nothing leaves the panel at any of that many instants."""
    for time in np.linspace(0, panel.duration, instants):
        points = np.concatenate([*extent(stills.instant(panel, time, "").shapes)])
        assert -1 <= points.real.min() <= points.real.max() <= panel.width + 1
        assert -1 <= points.imag.min() <= points.imag.max() <= panel.height + 1


def is_drawn(system, chosen):
    """Returns whether the options give a figure, having checked that figure or the refusal."""
    try:
        figure = cached_render(system, chosen)
        refusals = ()
    except SetupError as error:
        figure = None
        refusals = error.problems
    names = [*SiteConfig().options(SYSTEMS[system]), "line", "after"]
    assert all(re.match(rf"({'|'.join(names)})\b", problem) for problem in refusals)
    if figure is None:
        return False
    for node in ElementTree.fromstring(figure.svg()).iter():
        assert not re.search(r"\b(nan|inf)\b", " ".join(node.attrib.values()))
    assert figure.html().startswith("<!doctype html>")
    assert content(figure, "pdf").startswith(b"%PDF")
    for panel in figure.whole.panels:
        assert_inside(panel, instants=3)
    assert_inside(figure.on_paper, instants=1)
    return True


def share_drawn(system, strategy, examples):
    """Returns the share of that many examples that give a figure rather than an error."""
    outcomes = []

    @settings(max_examples=examples)
    @given(strategy)
    def draw(chosen):
        outcomes.append(is_drawn(system, chosen))

    draw()
    print(f"{sum(outcomes)} of {len(outcomes)} examples are drawn")
    return np.mean(outcomes)


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_error_or_a_finite_picture_inside_its_frame(system):
    # A check that refused everything would otherwise pass.
    assert share_drawn(system, options(system), 120) >= 0.25


@pytest.mark.parametrize("system", PLANE_SYSTEMS)
def test_any_view_is_refused_or_shown_inside_its_frame(system):
    assert share_drawn(system, views(system), 20) >= 0.5


@pytest.mark.parametrize("system", PLANE_SYSTEMS)
def test_every_preset_in_a_plane_can_be_given_a_view(system):
    refused = {
        preset
        for preset in SYSTEMS[system].presets
        if not is_drawn(
            system, quick(system, preset) | {"view": "-2 to 2; -2 to 2", "duration": 0.05}
        )
    }
    assert refused == NOT_IN_A_PLANE & {*SYSTEMS[system].presets}


@pytest.mark.parametrize("preset", ["chaotic", "heavy-bottom"])
def test_the_forces_of_a_hard_jerk_stay_inside_the_frame(preset):
    options = {"preset": preset, "show": "forces", "trail": "none", "damping": 0.01, "duration": 5}
    assert_inside(render("double-pendulum", options).whole.panels[0], instants=500)


def test_long_names_and_labels_stay_whole_and_inside_the_frame():
    a = "the_very_long_upper_mass"
    b = "the_very_long_lower_mass"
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
