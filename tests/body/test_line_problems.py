"""Problems keep their records on the way from a formula to the author."""

import pytest
from support import problems

from sphinx_pendulum._body.lines import Line
from sphinx_pendulum._errors import Problem, SetupError
from sphinx_pendulum._formulas.mistakes import counted_in
from sphinx_pendulum._formulas.parser import parse


def test_a_line_gives_its_place_only_to_problems_that_have_none():
    collected = []
    with Line("", "line 2").collect_errors(collected):
        raise SetupError(Problem("far", "range"), Problem("other", place="line 7"))
    assert collected == [Problem("far", "range", "line 2"), Problem("other", place="line 7")]


@pytest.mark.parametrize(
    ("system", "body", "position"),
    [
        ("dynamics", "mass a at=(t, 2*zz)", "at character 17 of the line "),
        ("dynamics", "let a = 2 zz\ny = t", "at character 11 of the line "),
        ("mechanism", "mass a at=(1, 2*zz)", "at character 3 of the value "),
        ("mechanism", "let a = 2*zz\nmass b at=(1, 0)", "at character 11 of the line "),
    ],
)
def test_a_message_says_in_what_it_counts_characters(system, body, position):
    (problem,) = problems(system, {}, body)
    assert f'"zz" {position}' in problem


def test_a_subject_and_a_column_go_together():
    with pytest.raises(SetupError) as caught:
        parse("2 zz", ())
    problem = counted_in("line", caught.value.records[0].about("k"))
    assert str(problem).startswith('k: "zz" at character 3 of the line is not')


def test_an_authors_words_are_quoted_as_they_were_typed():
    (problem,) = problems("dynamics", {}, "start x = 1\nx' = -x\nA plot of the formula above.")
    assert '"A plot of the formula above."' in problem
