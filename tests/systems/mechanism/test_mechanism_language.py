import json
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import problems, record

from sphinx_pendulum import SetupError, render
from sphinx_pendulum._cli import main
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._systems.mechanism.language.grammar import FORMS
from sphinx_pendulum._systems.mechanism.options import make_setup

TOP = "anchor top at=(0, 0)\n"
RIG = f"{TOP}mass bär at=(1, 0) m=250 g  # 90°, „schwer“\n\nrod top bär\n"


def read_parts(body):
    return make_setup({}, (), Source("mechanism", body=body)).parts


@pytest.mark.parametrize(
    "line",
    [
        "mass a at=(1.5,0) m=0.25",
        "MASS A  AT = (1,5; 0)\tm = 250g",
        "mass a, m=0,25, at=[150 cm, −0]",
        "mass a at=(150, 0) cm m=250 g # (0, 0)",
        "mass a at=1.5 0 m='0.25'",
    ],
)
def test_spellings(line):
    assert read_parts(line) == read_parts("mass a at=(1.5, 0) m=0.25")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "mass a at=(1, 0)\nrod tpo a",
            'line 3: "tpo" is not a mass or an anchor. Did you mean "top"?',
        ),
        ("mass top at=(1, 0)", 'line 2: the name "top" is used twice'),
        ("mass a at=(0, 0)\nspring top a k=1", "line 3: the spring has zero length"),
        (
            "mass a at=(1, 0) radius=1\nmass b at=(2, 0) radius=1",
            "line 3: the balls a and b overlap",
        ),
        ("mass a at=(1, 0) v=(1, 2)\nrod top a", "nearest allowed is v=(0, 2, 0)"),
        ("mass a m=1", "line 2: at is missing"),
        ("mass a at=(1, 0) m=", "line 2: m: the value is missing"),
        ("mass a at=(1, 0)\nspring top a", "line 3: k is missing"),
        ("mas a at=(1, 0)", 'Did you mean "mass"'),
        ("mass a at=(1, 0) radus=1", 'Did you mean "radius"'),
        ("mass a at=(1,5, 0)", "can mean (1.5; 0) or (1; 5; 0)"),
        ("mass a at=(1, nan)", "not a finite number"),
        ("mass a at=(1, 0)\nrod top a length=2", "a rod takes no length"),
        ("mass a at=(1, 0)\nspring top a k=1 snap=0.5", "at once"),
        ("mass a at=(1, -1)\nfloor", "starts in the floor"),
        ("anchor b at=(1, 0) shake=(1, 0) frequency=2", "has no unit"),
        ("anchor b at=(1, 0)\nchain c top b count=4 link=rod", "pulled straight"),
        ("anchor b at=(1, 0)\nchain c top b count=4 k=1 harmonic=1", "needs an amplitude"),
        ("anchor b at=(1, 0)\nchain c top b count=4 length=0.3", "link=string"),
        ("mesh m size=1 count=100 k=1", "the limit is 4000"),
        pytest.param("wall x=2\n" * 201, "201 walls, and the limit is 200", id="walls"),
        ("mesh m size=1 count=20 k=1e9", "too long"),
        ("", "nothing to move"),
    ],
)
def test_mistakes_name_their_line_and_a_remedy(body, expected):
    (problem,) = problems("mechanism", {}, TOP + body)
    assert expected in problem


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"plots": "baer.x"}, '"baer.x" is not known here. Did you mean "bär.x"'),
        ({"plots": "bär.sped"}, 'Did you mean "bär.speed"'),
        ({"plots": "top-top.length"}, 'Did you mean "top-bär.length"'),
        ({"trail": "b"}, "trail: "),
        ({"file": "nowhere.txt"}, "Keep one"),
    ],
)
def test_mistakes_in_options(options, expected):
    assert expected in problems("mechanism", options, RIG)[0]


def test_a_pair_in_brackets_is_never_one_decimal():
    (mesh,) = read_parts("mesh m size=(2,1) count=(8,6) k=1,5")
    assert mesh.constants == {"size": (2, 1), "count": (8, 6), "k": 1.5}


def test_a_fast_anchor_suggests_a_speed():
    body = "anchor a at=(0,0) shake=(0,0.02) frequency=40 Hz\nmass b at=(0.03,0.2)\nrod a b"
    (warning,) = render("mechanism", {"duration": 0.3, "speed": 0.35}, body).warnings
    assert "14 times a second" in warning


def test_a_mechanism_at_rest_says_so():
    assert (
        "nothing moves"
        in render("mechanism", {"duration": 1}, f"{TOP}mass a at=(0, 1)\nrod top a").html()
    )


def test_accents_may_be_composed_or_not():
    assert read_parts("rod top ba\u0308r") == read_parts("rod top bär")


def test_2500_masses_are_within_the_limits():
    body = "mesh m size=2 count=52 k=1 length=0 harmonic=1 amplitude=0.2"
    assert "2500 masses" in render("mechanism", {"duration": 0.2, "g": 0}, body).html()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "rig.txt").write_bytes(
        RIG.replace(" ", "\t").replace("\n", "\r\n").encode(encoding)
    )
    arguments = ["mechanism", "duration=0.1", "--body", f"{tmp_path}/rig.txt"]
    assert main([*arguments, "-o", f"{tmp_path}/a.json"]) == 0
    expected = record(render("mechanism", {"duration": 0.1}, RIG))
    assert json.loads((tmp_path / "a.json").read_text("utf-8")) == expected


NUMBERS = st.sampled_from(["0", "1", "-1", "2", "3", "0.3", "1e-4", "50", "1e4", "5 cm", "2 Hz"])
VALUES = (
    NUMBERS
    | st.builds("({}, {})".format, NUMBERS, NUMBERS)
    | st.sampled_from(["top", "rod", "string"])
)


@st.composite
def lines(draw):
    kind = draw(st.sampled_from([*FORMS]))
    form = FORMS[kind]
    names = [draw(st.sampled_from(["top", "a", "b", "c", "c1"])) for _ in form.names]
    keys = {*form.required, *draw(st.lists(st.sampled_from([*(form.keys or "k")]), max_size=2))}
    return " ".join([kind, *names, *(f"{key}={draw(VALUES)}" for key in sorted(keys))])


@settings(max_examples=250)
@given(st.lists(lines(), max_size=2).map("\n".join) | st.text())
def test_any_text_gives_a_figure_or_a_setup_error(text):
    try:
        svg = render("mechanism", {"duration": 0.05}, f"{TOP}mass a at=(0.5, 1)\n{text}").svg()
    except SetupError as error:
        svg = f"<refused count='{len(error.problems)}'/>"
    assert ElementTree.fromstring(svg).get("count") != "0"
    assert "nan" not in svg
