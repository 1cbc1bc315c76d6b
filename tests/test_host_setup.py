"""The command ``setup``, and how the Pandoc filter finds the lines of a page's figures."""

from pathlib import Path

import pytest

from sphinx_pendulum._command import run
from sphinx_pendulum._hosts.pandoc.fences import fences_of
from sphinx_pendulum._hosts.project_setup import FILTER, PLUGIN, advice_if_outdated
from sphinx_pendulum._systems import SYSTEMS
from sphinx_pendulum._tex.unicode_math import text_and_math

FILTERS = "filters: [{at: pre-ast, path: sphinx-pendulum.lua}]"
PLUGINS = "plugins: [sphinx-pendulum.mjs]"
SETTINGS = {"quarto": Path("_quarto.yml"), "jupyter-book": Path("myst.yml")}


@pytest.fixture(autouse=True)
def _in_a_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("host", "before", "after"),
    [
        ("quarto", None, f"{FILTERS}\n"),
        ("quarto", "# Größe\nlang: de", f"# Größe\nlang: de\n{FILTERS}\n"),
        ("quarto", "\ufefflang: de\r\n", f"lang: de\r\n{FILTERS}\r\n"),
        (
            "jupyter-book",
            "project:\n  # plugins:\n\n    id: x\nsite: {}\n",
            f"project:\n    {PLUGINS}\n  # plugins:\n\n    id: x\nsite: {{}}\n",
        ),
    ],
)
def test_setup_adds_one_line_once(host, before, after):
    if before is not None:
        SETTINGS[host].write_bytes(before.encode())
    for _ in range(2):
        assert run(["setup", host]) == 0
        assert SETTINGS[host].read_bytes() == after.encode()


@pytest.mark.parametrize(
    ("host", "content"),
    [
        ("quarto", b"filters:\n  - other.lua\n"),
        ("quarto", b"---\nlang: de\n---\n"),
        ("quarto", b'{"lang": "de"}'),
        ("quarto", b"  lang: de\n"),
        ("quarto", b"lang: de\rtoc: true\r"),
        ("quarto", "lang: de\n".encode("utf-16")),
        ("jupyter-book", b"project:\n  plugins:\n    - other.mjs\n"),
        ("jupyter-book", b"project: {id: x}\n"),
    ],
)
def test_setup_says_what_to_add_where_a_line_would_do_harm(host, content, capsys):
    SETTINGS[host].write_bytes(content)
    assert run(["setup", host]) == 0
    assert SETTINGS[host].read_bytes() == content
    assert "To finish, add this entry" in capsys.readouterr().out


def test_setup_needs_a_book(capsys):
    assert run(["setup", "jupyter-book"]) == 2
    assert "there is no myst.yml here" in capsys.readouterr().err
    assert not Path(PLUGIN).exists()


def test_the_filter_names_every_directive_and_knows_when_it_is_old():
    run(["setup", "pandoc"])
    copy = Path(FILTER)
    assert " ".join(SYSTEMS) in copy.read_text()
    copy.write_bytes(copy.read_bytes().replace(b"\n", b"\r\n"))
    assert advice_if_outdated(copy, FILTER) == []
    copy.write_text("-- older")
    assert "setup" in advice_if_outdated(copy, FILTER)[0]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("\ufeff```pendulum\r\n```\r\n\r\n~~~ {#a .dynamics}\r\n~~~", [(1, ""), (4, "")]),
        ("1. ```pendulum\n   ```\n\n> ```{pendulum} large\n> ```", [(1, ""), (4, "large")]),
        ("````md\n```pendulum\n```\n````\n```pendulum\n```", [(5, "")]),
        ("<!--\n```pendulum\n```\n-->\n`<!--`\n```pendulum\n```", [(6, "")]),
        (":::{pendulum}\n:::\n\n::: {.pendulum}\n:::", [(1, "")]),
        ("```pendulums\n```\n{{< include page.md >}}", []),
    ],
)
def test_the_lines_of_figures_are_found(text, found):
    page = Path("page.md")
    page.write_bytes(text.encode())
    assert [(fence.line, fence.argument) for fence in fences_of(page)] == found


def test_symbols_become_mathematics_for_latex():
    assert list(text_and_math("θ₁ ≈ ẋ")) == [
        (r"{\theta_{1}}", True),
        (" ", False),
        (r"{\approx}", True),
        (" ", False),
        (r"\dot{x}", True),
    ]
