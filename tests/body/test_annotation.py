"""Annotation reads alike in both directives, leaves a run alone, and takes no author's names."""

import numpy as np
import pytest
from support import content, dynamics, problems, record, svg_texts, table

from sphinx_pendulum import render
from sphinx_pendulum._drawing.marks.angle import Angle
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.marks.note import Note
from sphinx_pendulum._drawing.marks.turn import Turn
from sphinx_pendulum._model.study import no_cache
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.simulate import results
from sphinx_pendulum._request.request import read_request
from sphinx_pendulum._request.site import SiteConfig

PENDULUMS = {
    "dynamics": """
        let l = 1
        start theta = 0.7
        anchor top at=(0, 0)
        mass bob at=(l sin(theta), -l cos(theta))
        rod top bob
    """,
    "mechanism": """
        let l = 1
        anchor top at=(0, 0)
        mass bob from=top length=l angle=0.7 rad
        rod top bob
    """,
}
EVERYTHING = """
    text at=(bob.x, 0.3) label="note"
    line from=top to=(0, -l) color=#ff8800  # a comment
    dimension from=top to=bob offset=20 cm label="long"
    angle at=top from=down to=bob label="open"
    polygon at=top; bob; (0, -l) fill=hatched colour=teal
    axes at=(1, 0) angle=t label="one; two"
    arrow bob vector=(bob.x'', bob.y'') label="acc" scale=0.8
    turn top value=bob.x'
    sector top bob times=0.1 s to 0.3 s name=swept label="area"
"""
QUICK = {"duration": 1, "plots": "none"}
in_both = pytest.mark.parametrize("system", PENDULUMS)


def run(system, body, cache=no_cache, **options):
    source = Source(system, tuple((QUICK | options).items()), body)
    return results(read_request(source, SiteConfig()).specs, cache)[0]


def mark_of(kind, result):
    marks = result.spec.system.draw(result, [result]).marks
    (mark,) = (mark for mark in marks if type(mark) is kind)
    return mark


@in_both
def test_annotation_is_drawn_and_changes_no_number(system):
    plain = render(system, QUICK, PENDULUMS[system])
    annotated = render(system, QUICK, PENDULUMS[system] + EVERYTHING)
    assert content(annotated, "csv") == content(plain, "csv")
    assert {"note", "long", "open", "one", "two", "acc", "area"} <= set(svg_texts(annotated))
    assert "#ff8800" in annotated.svg()
    assert not annotated.warnings


@in_both
def test_annotation_and_looks_keep_the_cached_run(system):
    def run_keys(body):
        keys = []
        run(system, body, lambda key, compute: keys.append(repr(key)) or compute())
        return keys

    body = PENDULUMS[system]
    styled = body.replace("rod top bob", "rod top bob color=red label=rod") + EVERYTHING
    assert run_keys(styled) == run_keys(body) != run_keys(body.replace("l = 1", "l = 2"))


def test_the_shape_of_a_body_is_in_the_key_of_its_run():
    body = "start a' = 1\nbody b at=(0, 0) angle=a size=1 shape="
    assert repr(run("dynamics", body + "disc").setup) != repr(run("dynamics", body + "hoop").setup)


def test_an_annotated_preset_is_still_that_preset():
    assert run("dynamics", "line from=(0, 0) to=planet", preset="kepler").spec.preset == "kepler"


@in_both
def test_a_place_may_use_variables_parameters_and_definitions(system):
    body = PENDULUMS[system] + "text at=(twice + l t, bob.vy, kinetic) label=a"
    result = run(system, body, define="twice = 2 bob.x")
    expected = [2 * result["bob.x"] + result.times, result["bob.vy"], result["kinetic"]]
    assert mark_of(Note, result).at.xyz == pytest.approx(np.array(expected))
    assert render(system, QUICK | {"define": "twice = 2 bob.x"}, body).svg()


@in_both
def test_an_acceleration_is_exact_and_has_its_unit(system):
    result = run(system, PENDULUMS[system] + "arrow from=(1, 0) vector=(bob.x'', bob.y'')")
    arrow = mark_of(Arrow, result)
    along = 9.81 * result["bob.x"]
    inwards = result["bob.speed"] ** 2
    assert np.abs(arrow.size) == pytest.approx(np.hypot(along, inwards), abs=1e-7)
    assert arrow.unit == "m/s²"


def test_a_prime_at_the_end_of_a_mechanism_s_line_is_kept():
    result = run("mechanism", PENDULUMS["mechanism"] + "turn top value=top-bob.omega'")
    assert mark_of(Turn, result).value == pytest.approx(-9.81 * result["bob.x"], abs=1e-4)


@in_both
def test_samples_follow_annotation_that_is_faster_than_the_motion(system):
    result = run(system, PENDULUMS[system] + "text at=(sin(150 t), 0) label=a")
    times = np.linspace(0, 1, 3001)
    drawn = np.interp(times, result.times, mark_of(Note, result).at.xyz[0])
    assert drawn == pytest.approx(np.sin(150 * times), abs=2e-3)


def test_annotation_too_fast_for_a_bouncing_mechanism_gets_a_warning():
    body = "mass a at=(0, 1)\nfloor\ntext at=(sin(3000 t), 0) label=a"
    (warning,) = render("mechanism", QUICK, body).warnings
    assert warning.startswith("line 3: this changes faster")


def test_overlaid_runs_share_what_stands_still_and_is_alike():
    body = """
        let v = 1
        mass ball at=(v t, v)
        floor label="ground"
        text at=(0, 3) label="same"
        text at=(3, v) label="own"
    """
    texts = svg_texts(dynamics(body, vary="v = 1; 2", layout="overlay", **QUICK))
    assert [texts.count(text) for text in ("ground", "same", "own")] == [1, 1, 2]


@pytest.mark.parametrize(
    "line",
    [
        "text at=(0, 0) label=a",
        "axes",
        "arrow from=(0, 0) vector=(cos(t), sin(t))",
        "turn at=(0, 0)",
        "angle at=(0, 0) from=up to=up label=a",
        "dimension from=(0, 0) to=(0, 0) label=a",
        "polygon at=(0, 0); (t, 0); (2 t, 0) fill=hatched",
    ],
)
def test_a_lone_part_without_a_size_is_drawn(line):
    assert dynamics(line, duration=1).svg()


def test_a_sketch_needs_no_law():
    body = 'polygon at=(0, 0); (2, 0); (2, 1) label="ramp"\ntext at=(0, 1) label="note"'
    figure = dynamics(body, still=0)
    assert {"ramp", "note"} <= set(svg_texts(figure))
    assert "A sketch with these labels: ramp, note." in figure.html()
    assert content(figure, "pdf").startswith(b"%PDF")
    assert "use the directive dynamics" in problems("mechanism", {}, body)[0]


@in_both
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("dimesion from=top to=bob", '"dimesion" is not a part. Did you mean "dimension"?'),
        ("sprocket wheel at=(0, 1)", '"sprocket" is not a part. Allowed: '),
        ("text at=(0, 0)", "label is missing. Write: text at=… label=…"),
        ("line from=top to=bobb", 'to: "bobb" is not a mass, body or anchor. Did you mean "bob"?'),
        ("line from=top to=up", 'to: "up" is not a mass'),
        ("line from=top to=(bob.q, 0)", '"bob.q" at character'),
        ("line from=top to=(1 s, 0)", "has the unit s, which does not fit"),
        ("line from=top to=(l', 0)", "l' is the rate of l, which does not change"),
        ("line from=top to=(l + 1, 2) * 3", '"* 3" stands after the brackets'),
        ("line from=top to=(sqrt(0.5 - t), 0)", "s to has no finite value"),
        ("line from=top to=bob color=rde", 'color: "rde" is not a colour. Did you mean "red"?'),
        ("line from=top to=bob color=#12345", '"#12345" is not a colour'),
        ("line from=top to=bob line=wavy", 'line: "wavy" is not known'),
        ("line from=top to=bob name=1a", 'name: "1a" is not a name'),
        ("mass c at=(1, 1) name=d", "a mass takes no name"),
        ("angle at=top from=top to=bob", "from is the same place as at"),
        ("polygon at=top; bob", "has 2 places. Give 3 to 40 places"),
        ("polygon at=" + "; ".join(["top"] * 41), "has 41 places"),
        ("axes label=x", "axes need two or three names"),
        ("arrow vector=(1, 0)", "Write: arrow NAME vector=…"),
        ("arrow bob from=top vector=(1, 0)", "the arrow starts at bob already"),
        ("arrow bob vector=(1, 0) scale=0", "scale is 0. Allowed: 0.01 to 100."),
        ("arrow bob vector=(1, 0) scale=t", "scale depends on t, but cannot change"),
        ("turn bob axis=(0, 0, 0)", "axis is 0"),
        ("sector top pop", '"pop" is not a mass, body or anchor'),
        ("sector top top", "joins top to itself"),
        ("sector top bob times=0.5 to 0.2", "0.5 to 0.2 s does not run forwards"),
        ("sector top bob times=0.5 to 2", "0.5 to 2 s is not within the run"),
        ('sector top bob label="a; b"', "it has 2 names, but times has 1"),
        ("damper top bob", "damping is missing"),
    ],
)
def test_a_mistake_is_named_with_its_line(system, line, message):
    (problem,) = problems(system, QUICK, f"{line}\n{PENDULUMS[system]}")
    assert problem.startswith("line 1: ")
    assert message in problem


@in_both
def test_the_lines_of_annotation_are_limited(system):
    (problem,) = problems(system, QUICK, "axes\n" * 81 + PENDULUMS[system])
    assert problem.startswith("line 81: there are 81 lines of annotation, and the limit is 80.")


def test_a_sector_of_very_many_turns_is_refused():
    body = "mass a at=(0, 0)\nmass b at=(cos(99 t), sin(99 t))\nsector a b"
    assert problems("dynamics", QUICK, body)[0].startswith("line 3: the line sweeps too far")


def test_a_flip_book_refuses_annotation():
    body = "mesh net size=1 count=4 k=10\naxes"
    assert problems("mechanism", QUICK, body)[0].startswith("line 2: annotation takes up to 100")


def test_a_preset_with_annotation_can_still_be_extended_into_a_flip_book():
    options = {"preset": "pendulum", "duration": 0.1}
    figure = render("mechanism", options, "mesh net size=1 count=4 k=10")
    assert not figure.warnings
    assert "θ" not in figure.svg()


@in_both
def test_a_bare_angle_that_looks_like_degrees_gets_a_warning(system):
    (warning,) = render(system, QUICK, "axes angle=30\n" + PENDULUMS[system]).warnings
    assert warning.startswith("line 1: ")


@pytest.mark.parametrize(
    "law",
    [
        "let damper = 2\ndamper x' = -x",
        "damper = 2\ndamper x' = -x",
        "line = 2\nline x' = -x",
        "line [m] = 2\nx' = -x/line",
        "let text = 1, at = 2\ntext at = -4 x' + 2 - 2 x",
        "let turn = 2\nturn * x' = -x",
        "let Angle = 2, color = 1 # a comment\nAngle x' = -color x",
    ],
)
def test_an_author_s_name_comes_before_a_part(law):
    columns = table(dynamics(f"start x = 1\n{law}", duration=1))
    assert columns["x"] == pytest.approx(np.exp(-columns["t"] / 2))


def test_a_coordinate_and_a_part_may_share_a_word():
    body = """
        start angle = 1
        angle + angle'' = 0
        mass left at=(sin(angle), -cos(angle))
        angle at=(0, 0) from=down to=left
    """
    result = run("dynamics", body)
    assert result["angle"] == pytest.approx(np.cos(result.times))
    angle = mark_of(Angle, result)
    assert angle.first == -1j
    assert angle.second.xyz[0] == pytest.approx(result["left.x"])


def test_an_arrow_may_still_declare_a_coordinate():
    body = "start x' = 1\nmass ball at=(x, y)\narrow ball vector=(x', y')"
    assert run("dynamics", body)["y"][-1] == pytest.approx(-9.81 / 2)


@pytest.mark.parametrize(
    ("keys", "letter"),
    [
        ("line=0 to 1", "line"),
        ("name=0 to 1 line=dashed", "name"),
        ("line=dashed line=0 to 1", "line"),
        ('label="from 0 to 1" u=0 to 1', "u"),
        ("label=up to here u=0 to 1", "u"),
    ],
)
def test_the_letter_of_a_curve_is_the_key_with_a_range(keys, letter):
    (curve,) = run("dynamics", f"curve at=({letter}, 0) {keys}").setup.law.parts
    assert curve.words["along"] == letter
    assert curve.look.line == ("dashed" if "dashed" in keys else "")


def test_only_a_closed_curve_takes_a_fill():
    body = "curve at=(cos(s), sin(s)) fill=solid s=0 to "
    assert dynamics(body + "2 pi").svg()
    assert "the ends of this one are 2 apart" in problems("dynamics", {}, body + "pi")[0]


@pytest.mark.parametrize(
    ("typed", "place"),
    [("(l + 1, 2) * 3", [6, 6]), ("(l - 3, l)/2", [-1, 0.5]), ("(30, -5) cm", [0.3, -0.05])],
)
def test_what_follows_a_vector_acts_on_each_whole_component(typed, place):
    figure = render("mechanism", QUICK, f"let l = 1\nmass a at={typed}")
    assert record(figure)["setup"]["parts"][0]["at"] == pytest.approx(place)


def test_every_part_shows_its_label():
    in_dynamics = """
        anchor a at=(0, 1)
        mass b at=(2 + 0.1 t, 1)
        spring a b label="coil"
        curve at=(s, 2) s=0 to 2 label=$m_1$
        floor label="ice"
        wall x=3 label="brick"
    """
    assert {"coil", "m₁", "ice", "brick"} <= set(svg_texts(dynamics(in_dynamics, **QUICK)))
    in_mechanism = """
        anchor a at=(0, 1)
        anchor b at=(2, 1)
        chain c a b count=3 k=100 label="beads"
        floor y=-1 label="ice"
    """
    texts = svg_texts(render("mechanism", QUICK, in_mechanism))
    assert (texts.count("beads"), texts.count("ice")) == (1, 1)
