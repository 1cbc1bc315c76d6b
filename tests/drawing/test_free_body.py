"""The names, the panels and the errors of worked-out forces and free-body diagrams."""

import gzip

import numpy as np
import pytest
from support import cached_render, content, problems, soup, svg_texts

from sphinx_pendulum import render
from sphinx_pendulum._model.forces import Force, FreeBody, with_symbols
from sphinx_pendulum._scene.arrow_shapes import arrow
from sphinx_pendulum._scene.layout import SHEET, place
from sphinx_pendulum._scene.shapes import Style
from sphinx_pendulum._scene.tracks import value_at

SLOPE = "incline ramp angle=30° length=3\nblock crate on=ramp along=2 m=2 mu=0.3"
BOB = "anchor top at=(0, 0)\nmass bob from=top length=1 angle=50°\nrod top bob"
PRESETS = {
    "mechanism": ("incline", "atwood", "table-pulley", "stacked-blocks", "loop", "bowling-ball"),
    "dynamics": ("dome", "ladder", "stick-slip"),
}


def mechanism(body, **options):
    typed = {name.replace("_", "-"): value for name, value in options.items()}
    return cached_render("mechanism", {"duration": 0.4, "plots": "none"} | typed, body)


def texts(figure):
    return {"".join(text.split()) for text in svg_texts(figure)}


def symbols(**forces_by_body):
    """Returns the symbols for forces that are each given as a name, a kind and a size."""
    still = np.zeros((3, 1))
    bodies = [
        FreeBody(
            name=name,
            mass=1,
            centre=still,
            acceleration=still,
            forces=[
                Force(name=force, kind=kind, vector=still + size, source="rope")
                for force, kind, size in forces
            ],
        )
        for name, forces in forces_by_body.items()
    ]
    return [force.symbol.strip("$") for body in with_symbols(bodies) for force in body.forces]


@pytest.mark.parametrize("event", [0.5, 0.51234, 0.9991])
@pytest.mark.parametrize("after", [0, 30, -30])
def test_an_arrow_jumps_at_an_event_with_its_head_and_shaft(event, after):
    times = np.unique([*np.linspace(0, 1, 201), event, np.nextafter(event, 1)])
    lengths = np.where(times > event, after, 60 + 20 * times**2)
    shaft, head = arrow(times, lengths, Style("force", width=2), tolerance=1).children
    for phase in (event / 2, event - 1e-5, event + 1e-5, 1):
        length = after if phase > event else 60 + 20 * phase**2
        assert value_at(head.x, phase) == pytest.approx(length, abs=1.1)
        assert value_at(head.scale_x, phase) == np.sign(length)
        assert 10 * value_at(shaft.scale_x, phase) == pytest.approx(length, abs=10)


def test_an_index_appears_only_where_it_is_needed():
    lone = [("a.weight", "weight", 1), ("a.normal", "normal", 1)]
    assert symbols(a=lone) == ["mg", "N"]
    between = ("a-b.normal", "normal", 1)
    found = symbols(a=[*lone, between], b=[("b.normal", "normal", 1), between])
    assert found == ["m_{1} g", "N_{1}", "N_{12}", "N_{2}", "N_{12}"]


@pytest.mark.parametrize(("second", "expected"), [(1, ["T", "T"]), (2, ["T_{1}", "T_{2}"])])
def test_a_rope_has_one_symbol_if_it_has_one_tension(second, expected):
    found = symbols(a=[("a-p.tension", "string", 1)], b=[("p-b.tension", "string", second)])
    assert found == expected


def test_the_masses_are_numbered_around_the_authors_own_symbols():
    body = """pulley top m=4
        block a below=top m=2
        block b below=top m=3 label=m_1
        rope a top b"""
    assert {"Mg", "m₁g", "m₂g", "T₁", "T₂", "R"} <= texts(mechanism(body, show="forces"))
    assert "Mg" in texts(mechanism(SLOPE, show="forces", style="crate label=M"))


def test_a_diagram_on_a_slope_has_a_textbooks_names():
    figure = mechanism(SLOPE, free_body="crate")
    assert {"mg", "mgsinθ", "mgcosθ", "N", "f", "θ", "x", "y", "ΣF=ma"} <= texts(figure)
    assert len(soup(figure.html()).select(".pendulum-panel.pendulum-free-body")) == 1
    assert "Free-body diagram of crate" in figure.alt


def test_components_take_an_angle_of_the_picture_only_if_it_is_theirs():
    body = """start x = 0.2, x' = 0.5, y = sqrt(0.96)
        mass puck  at=(x, y)  m=1
        constraint N: sqrt(x^2 + y^2) >= 1
        angle  at=(0, 0)  from={}  to=puck  label=α"""
    options = {"free-body": "puck", "duration": 0.7, "plots": "none"}
    assert "mgcosα" in texts(render("dynamics", options, body.format("up")))
    assert "mgcosα" not in texts(render("dynamics", options, body.format("right")))


def test_a_block_at_rest_has_no_sum_and_a_smooth_one_no_friction():
    at_rest = texts(mechanism(SLOPE.replace("0.3", "0.7"), free_body="crate"))
    assert "ΣF=0" in at_rest
    assert "ΣF=ma" not in at_rest
    assert "f" not in texts(mechanism(SLOPE.replace("mu=0.3", ""), show="forces"))


@pytest.mark.parametrize("options", [{"show": "forces"}, {"free_body": "crate"}])
def test_style_reaches_each_force_by_its_variable(options):
    style = "crate.normal label=F_N color=#123456; friction label=R; ramp.angle label=α"
    figure = mechanism(SLOPE, style=style, **options)
    assert {"F_N", "R", "α"} <= texts(figure)
    assert not {"N", "f", "θ", "mgsinθ"} & texts(figure)
    assert "#123456" in figure.svg()


def test_a_part_that_is_named_like_a_kind_keeps_its_name():
    body = "block a on=floor\nblock block on=floor along=2 size=(1, 1)\nmass weight at=(1, 1)"
    figure = mechanism(body, show="forces", free_body="block", style="weight label=ball")
    assert {"m₁g", "m₂g", "m₃g", "ball", "Forcesonblock(m₂)"} <= texts(figure)


def test_a_still_shows_a_block_halfway_down_its_slope():
    figure = mechanism(SLOPE, show="forces", duration=5)
    share_of_way = (figure.poster.time / figure.duration) ** 2
    assert 0.15 < share_of_way < 0.6


def test_blocks_that_come_to_rest_in_contact_share_no_load():
    body = "block a on=floor speed=1 mu=0.5\nblock b on=floor along=0.55 mu=0.5"
    assert not any("*" in text for text in texts(mechanism(body, show="forces")))


def test_a_load_that_is_shared_in_no_unique_way_is_said_to_be():
    anchors = "".join(f"anchor p{x} at=({x}, 1)\nrod p{x} lamp\n" for x in range(3))
    for options in ({"show": "forces"}, {"free_body": "lamp"}):
        shown = texts(mechanism(f"mass lamp at=(1, 0)\n{anchors}", **options))
        assert {"T₁*", "T₂*", "T₃*", "mg"} <= shown
        assert any(text.startswith("*Sharedinnouniqueway") for text in shown)
    assert not any("*" in text for text in texts(mechanism(BOB, show="forces")))


@pytest.mark.parametrize(
    ("system", "body", "typed", "message"),
    [
        ("mechanism", SLOPE, "crat", 'Did you mean "crate"? Allowed: crate.'),
        ("mechanism", BOB, "top", '"top" is not a part that forces move'),
        ("mechanism", BOB, "a b c d e f g", "up to 6 names"),
        ("dynamics", "x'' = -x\nstart x = 1", "x", "has no effect without parts"),
        ("dynamics", "x' = -x\nstart x = 1\nmass a at=(x, 0)", "a", "forces are not known"),
    ],
)
def test_a_part_that_has_no_diagram_is_refused(system, body, typed, message):
    (problem,) = problems(system, {"free-body": typed, "duration": 0.1}, body)
    assert message in problem


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ({"layout": "overlay"}, 2),
        ({"layout": "row"}, 2),
        ({"layout": "picker"}, 2),
        ({"still": "0; 0.2"}, 4),
        ({"strobe": 0.2}, 2),
    ],
)
def test_each_run_has_its_diagram_in_every_form(options, count):
    body = "let a = 50°\n" + BOB.replace("50°", "a")
    figure = mechanism(body, free_body="bob", vary="a = 20°; 50°", plots="energy", **options)
    assert len(soup(figure.html()).select(".pendulum-free-body")) == count
    _, size = place(figure.shown(figure.whole))
    assert size.real <= SHEET
    assert content(figure, "pdf").startswith(b"%PDF")


def test_only_those_choices_of_a_picker_that_ask_for_a_diagram_have_one():
    figure = render("mechanism", {"vary": "preset = incline; pendulum", "layout": "picker"})
    hooks = [[panel.hook for panel in choice.panels] for choice in figure.choices]
    assert [each.count("free-body") for each in hooks] == [1, 0]


@pytest.mark.parametrize(
    ("system", "preset"), [(system, name) for system in PRESETS for name in PRESETS[system]]
)
def test_a_preset_stays_under_40_kb(system, preset):
    page = cached_render(system, {"preset": preset}).html()
    assert len(gzip.compress(page.encode())) < 40_000
