"""One reader serves both dialects, and each keeps its own meanings."""

from dataclasses import replace

import pytest

from sphinx_pendulum._body.forms import Form
from sphinx_pendulum._body.keys import Formulas, Scope, Word
from sphinx_pendulum._body.lines import Line
from sphinx_pendulum._body.part_reader import read_head, read_part
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.tree import Name, Number
from sphinx_pendulum._systems.dynamics.language.parts import DIALECT as DYNAMICS
from sphinx_pendulum._systems.mechanism.language.grammar import DIALECT as MECHANISM

in_both_dialects = pytest.mark.parametrize(
    "dialect", [DYNAMICS, MECHANISM], ids=["dynamics", "mechanism"]
)


def read(text, dialect):
    return read_part(Line(text), dialect, Scope({"x", "g"}, values={"g": 9.81}))


def problems(text, dialect):
    with pytest.raises(SetupError) as caught:
        read(text, dialect)
    return caught.value.problems


@in_both_dialects
def test_a_form_that_is_declared_once_reads_alike(dialect):
    flag = Form((), {"at": Formulas("m", (2, 3)), "side": Word(("left", "right"))}, ("at",))
    dialect = replace(dialect, forms={**dialect.forms, "flag": flag})
    part = read('Flag AT=(x, 50 cm), side=Left label="a = (b"', dialect)
    assert part.kind == "flag"
    assert part.vector("at") == (Name("x"), Number(0.5), Number(0))
    assert part.words == {"side": "left", "label": "a = (b"}


@in_both_dialects
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("mass at=(1, 0)", '"mass" does not fit. Write: mass NAME at=…'),
        ("mass 1A at=(1, 0)", '"1A" is not a name. Use a letter, then up to 23 letters'),
        (f"mass {'a' * 25} at=(1, 0)", "is not a name."),
        ("mass a", "at is missing. Write: mass NAME at=…"),
        ("mass a at=(1, 0) m=", "m: the value is missing. Allowed: a "),
        ("mass a at=(1, 0) m=1 M=2", 'm is given twice, again as "2". Keep one.'),
        ("mass a at=(1, 0) lable=b", 'a mass takes no lable. Did you mean "label"? Allowed: at, '),
        ("anchor a at=(1, 0) m=1", "an anchor takes no m."),
        ("rod a b k=1", "a rod takes no k. It is "),
        ("mass a at=(1, 2, 3, g)", 'at: "(1, 2, 3, g)" has 4 values.'),
        ("mass a at=(0,5, 2*g)", "may hold a decimal comma. Write decimals with a point"),
        ('mass a at=(1, 0) label=""', 'label: "" is not a text of 1 to 40 letters.'),
        ("wall", "a wall needs either x or y."),
        ("wall x=1 y=1", "a wall needs either x or y."),
    ],
)
def test_a_mistake_gets_the_same_message(dialect, text, message):
    (problem,) = problems(text, dialect)
    assert message in problem


@in_both_dialects
def test_all_mistakes_in_a_line_are_reported(dialect):
    assert len(problems("mass a b size=1 m=1 cm", dialect)) == 4


def test_each_dialect_spells_names_in_its_own_way():
    line = Line("rod Top, θ1")
    assert read_head(line, DYNAMICS) == ("rod", ("Top", "theta1"))
    assert read_head(line, MECHANISM) == ("rod", ("top", "θ1"))


def test_dynamics_keeps_formulas_where_mechanism_keeps_numbers():
    text = "mass a at=(0, 1) m=g*2"
    assert read(text, MECHANISM).constants == {"at": (0, 1), "m": 19.62}
    assert read(text, DYNAMICS).tree("m").operands == (Name("g"), Number(2))


def test_only_a_mechanism_lets_a_label_be_repeated():
    text = "mass a at=(0, 1) label=first label=last"
    assert read(text, MECHANISM).label == "last"
    assert "given twice" in problems(text, DYNAMICS)[0]


def test_the_order_of_keys_and_the_label_do_not_change_a_cache_key():
    first = read("mass a at=(0, 1) m=2", MECHANISM)
    second = read("mass a m=2 label=bob at=(0, 1)", MECHANISM)
    assert (first, hash(first), repr(first)) == (second, hash(second), repr(second))


def test_only_a_disc_has_a_radius():
    disc = read("body b at=(0, 0) radius=2 shape=Disk", DYNAMICS)
    assert (disc.tree("size"), disc.words["shape"]) == (Number(2), "disc")
    assert "takes no radius" in problems("body b at=(0, 0) radius=2", DYNAMICS)[0]


def test_any_free_letter_runs_along_a_curve():
    curve = read("curve θ=0 to 2 at=(theta, x)", DYNAMICS)
    assert curve.words["along"] == "theta"
    assert curve.trees == {"s": (Number(0), Number(2)), "at": (Name("theta"), Name("x"))}
    assert "not a known name" in problems("curve at=(u, 0) u=0 to u", DYNAMICS)[0]
