"""``from_directive`` reads a directive as docutils and MyST do, and the other names for hosts."""

import pytest
from myst_parser.parsers.options import options_to_items
from support import record, soup

from sphinx_pendulum import SetupError, from_directive, render, stylesheet
from sphinx_pendulum._cli import main
from sphinx_pendulum._pipeline.cache import FolderCache
from sphinx_pendulum._request.directive_parser import parse_directive

BODY = ["x'' = -x", "", "start x = 1"]


@pytest.mark.parametrize(
    ("head", "indent", "tail"),
    [
        (".. dynamics:: kepler\n   :plots: x;\n      v\n   :loop:\n", "   ", ""),
        ("\ufeff\n.. Dynamics:: kepler\n\t:plots: x; v\n\t:loop:\n\n", "\t", "\n"),
        ("```{dynamics} kepler\n:plots: x; v\n:loop:", "", "```"),
        ("  ~~~~ {dynamics} kepler\n  :plots: 'x; v' # two\n  :loop:\n", "  ", "  ~~~~~\n"),
        (":::{dynamics} kepler\n---\nplots: >\n  x;\n  v\n# No more.\nloop:\n---", "", ":::"),
        ("```dynamics kepler\n:plots: x; v\n:loop:\n", "", "```"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_every_way_to_type_a_directive_gives_the_same_parts(head, indent, tail, line_end):
    text = "\n".join([head, *(indent + line for line in BODY), tail])
    typed = parse_directive(text.replace("\n", line_end), "page.md", 10)
    assert (typed.system, typed.argument, typed.content) == ("dynamics", "kepler", BODY)
    options = [(name, value.split()) for name, value in typed.options]
    assert options == [("plots", ["x;", "v"]), ("loop", [])]
    assert typed.content_line == 10 + text.split("\n").index(indent + BODY[0])


@pytest.mark.parametrize(
    "value", ["a: b", "a # b", "a#b", '"a # \\"b\\""', "'it''s'", "$\\theta$", "|\n  a\n  b", ""]
)
def test_a_value_is_read_as_myst_reads_it(value):
    ((_, expected),), _ = options_to_items(f"caption: {value}")
    typed = parse_directive(f"```{{pendulum}}\n---\ncaption: {value}\n---\n```")
    assert typed.option_text("caption") == expected.strip()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "does not begin a directive"),
        (".. pendulm::", 'Did you mean "pendulum"?'),
        (".. pendulum::\n:l: 2", '":l: 2" stands after the end of the directive. Indent it'),
        (".. pendulum::\n\n   :l: 2", "is not read as an option"),
        (".. dynamics::\n   x'' = -x", "Put a blank line before the body"),
        (".. dynamics::\n   :duration: 1\n   x'' = -x", "put a blank line between"),
        ("```{pendulum}\n:l:2\n```", '":l:2" is not an option'),
        ("```{pendulum}\n:l: 2\n:l: 3\n```", "twice"),
        ("```{pendulum}\n:l: 2", "not closed"),
        ("```{pendulum}\n---\nl: 2\n```", 'need a second "---"'),
        ("```{pendulum}\n```\n```{pendulum}\n```", "one directive at a time"),
        ("\n```{dynamics}\n:duration: 1\n\nx'' = -q\n```", 'line 5: "q"'),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(SetupError) as error:
        from_directive(text)
    assert message in str(error.value)


def test_files_come_from_the_folder_and_runs_from_the_cache(tmp_path, monkeypatch):
    (tmp_path / "law.txt").write_text("\n".join(BODY))
    text = ".. dynamics::\n   :file: law.txt\n   :duration: 1"
    expected = record(render("dynamics", {"duration": 1}, "\n".join(BODY)))
    assert record(from_directive(text, folder=tmp_path, cache=tmp_path / "a/b")) == expected
    monkeypatch.setattr(FolderCache, "_computed", None)
    assert record(from_directive(text, folder=str(tmp_path), cache=f"{tmp_path}/a/b")) == expected


def test_prose_is_the_caption_and_a_fragment_may_leave_out_its_styles():
    figure = from_directive("```{pendulum}\n:duration: 1\n\nA <b>\nswing.\n\nMore.\n```")
    bare = figure.fragment(styles=False)
    assert soup(bare).select_one(".pendulum-caption").text == "A <b> swing. More."
    assert figure.fragment().replace(f"<style>{stylesheet()}</style>", "") == bare
    assert "<style" not in bare


def test_the_still_svg_does_not_move_and_names_its_instant(tmp_path):
    assert main(["pendulum", "duration=1", "--format", "still-svg", "-o", f"{tmp_path}/a.svg"]) == 0
    still = from_directive(".. pendulum::\n   :duration: 1").svg(still=True)
    assert (tmp_path / "a.svg").read_text("utf-8") == still
    assert "<animate" not in still
    assert "faint: every" in still
