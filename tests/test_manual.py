"""The manual's examples are built by ``make docs``. This runs the snippets that are not."""

import re
import shlex
from textwrap import dedent

import pytest
from sphinx.util.docutils import docutils_namespace
from support import ROOT, pendulum

from sphinx_pendulum._cli import main
from sphinx_pendulum._systems import SYSTEMS

MANUAL = ROOT / "example_docs"


def snippets(page, language):
    block = rf"\.\. code-block:: {language}\n(?:   :.*\n)*\n((?:(?:   .*)?\n)+)"
    return [dedent(text) for text in re.findall(block, (MANUAL / f"{page}.rst").read_text("utf-8"))]


def test_configuration_myst_and_catalog_snippets(project):
    (start,), (options,) = snippets("start", "python"), snippets("options", "python")
    project.write("conf.py", f"{start}{options}extensions.append('myst_parser')")
    project.write("index.md", snippets("start", "markdown")[0])
    project.write("locales/nl/LC_MESSAGES/sphinx_pendulum.po", snippets("translating", "po")[0])
    project.write(
        "lab.rst",
        ":orphan:\n\n.. double-pendulum:: lab-rig\n   :duration: 1\n   :language: nl\n  "
        " :explanation: summary",
    )
    assert project.build() == ""
    assert project.page().select(".pendulum-bob")
    assert "betrouwbaar" in project.page("lab").text


def test_python_and_command_snippets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with docutils_namespace():
        for snippet in snippets("python", "python"):
            exec(snippet, {})
    assert main(shlex.split(snippets("start", "console")[1])[2:]) == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["chaotic.svg", "figure.svg"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_gallery_has_every_preset(system):
    page = (MANUAL / f"gallery/{system}.rst").read_text("utf-8")
    assert set(re.findall(r":: (\S+)$", page, re.MULTILINE)) == set(SYSTEMS[system].presets)


def test_the_german_chapter_has_the_same_figures():
    def figures(page):
        text = (MANUAL / f"course/{page}.rst").read_text("utf-8")
        return re.findall(r"^(?:\.\. (?!rst)|   :(?!name|language|caption)).*", text, re.MULTILINE)

    assert figures("schwingungen") == figures("oscillations")


def test_the_readme_shows_what_the_tool_makes():
    """Up to the late part of the path, which may differ between machines."""
    assert (MANUAL / "chaotic.svg").read_text("utf-8")[:300] == pendulum("chaotic").svg()[:300]
