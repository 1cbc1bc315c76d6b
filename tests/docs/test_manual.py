"""The manual's examples are built by ``make docs``. This runs the snippets that are not."""

import re
import shlex
from xml.etree import ElementTree

import numpy as np
import pytest
from manual_pages import MANUAL, snippets
from sphinx.util.docutils import docutils_namespace
from support import ROOT, SVG, pendulum

from sphinx_pendulum import from_directive
from sphinx_pendulum._cli import main
from sphinx_pendulum._systems import SYSTEMS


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
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        ".cache",
        "chaotic.svg",
        "figure.svg",
        "two.html",
    ]


def test_the_gallery_has_every_preset_once_under_its_label():
    pages = "".join(page.read_text("utf-8") for page in MANUAL.glob("gallery/*.rst"))
    shown = re.findall(r"^\.\. _(\S+):\n\n.+\n-+\n\n\.\. preset:: \1$", pages, re.MULTILINE)
    presets = [f"{system}/{name}" for system in SYSTEMS for name in SYSTEMS[system].presets]
    assert sorted(shown) == sorted(presets)


def test_the_front_page_has_every_topic_of_the_gallery():
    front = (MANUAL / "index.rst").read_text("utf-8")
    topics = {page.stem for page in MANUAL.glob("gallery/*.rst")} - {"deutsch"}
    assert set(re.findall(r"^\.\. gallery:: (\S+)$", front, re.MULTILINE)) == topics


def test_the_readme_shows_what_the_tool_makes():
    """Up to the late part of the path, which may differ between machines.

    To renew it: sphinx-pendulum double-pendulum chaotic -o example_docs/chaotic.svg
    """
    stored = ElementTree.parse(MANUAL / "chaotic.svg").getroot()
    made = ElementTree.fromstring(pendulum("chaotic").svg())
    assert stored.attrib == made.attrib
    assert [*stored.itertext()] == [*made.itertext()]
    assert looks(stored) == looks(made)
    assert early_angles(stored) == pytest.approx(early_angles(made), abs=0.5)
    for old, new in zip(early_lines(stored), early_lines(made), strict=True):
        assert old == pytest.approx(new, abs=0.5)
    assert len(early_lines(made)) == 2


def readme_mechanism():
    """The figure of the README's ``mechanism`` directive."""
    readme = (ROOT / "README.md").read_text("utf-8")
    return from_directive(re.search(r"\.\. mechanism::.*?(?=```)", readme, re.DOTALL)[0])


def test_the_readme_shows_what_its_mechanism_makes():
    """To renew it: readme_mechanism().save(MANUAL / "free-body.svg")"""
    stored = ElementTree.parse(MANUAL / "free-body.svg").getroot()
    made = ElementTree.fromstring(readme_mechanism().svg())
    assert stored.attrib == made.attrib
    assert [*stored.itertext()] == [*made.itertext()]
    assert looks(stored) == looks(made)
    assert len(shifts(made)) >= 2
    assert shifts(stored) == pytest.approx(shifts(made), abs=0.5)


def test_the_readme_links_every_page():
    links = re.findall(r"]\((example_docs/[^)#]+)", (ROOT / "README.md").read_text("utf-8"))
    linked = {ROOT / link for link in links}
    assert [path for path in linked if not path.exists()] == []
    assert set(MANUAL.glob("*.rst")) - linked == {MANUAL / "index.rst"}


def looks(root):
    """The kinds of element, each with its paint and timing."""
    placing = {"d", "values", "keyTimes", "transform", "style", "x", "y", "cy"}
    placing |= {"stroke-dasharray", "stroke-dashoffset"}
    return {
        (node.tag, *sorted(item for item in node.items() if item[0] not in placing))
        for node in root.iter()
    }


def shifts(root):
    """Of everything that is moved along, its x and y at even steps through the run."""
    phases = np.linspace(0, 1, 20)
    tracks = []
    for node in root.iterfind(".//*[@type='translate']"):
        # A y that is left out is 0.
        pairs = (re.findall(r"-?\d*\.?\d+", value) for value in node.get("values").split(";"))
        places = np.array([[*pair, 0][:2] for pair in pairs], float)
        keys = node.get("keyTimes")
        times = np.array(keys.split(";"), float) if keys else np.linspace(0, 1, len(places))
        tracks.append([np.interp(phases, times, column) for column in places.T])
    return np.array(tracks)


def early_angles(root):
    """Of both rods, in the first half of the run."""
    turns = [
        np.array(n.get("values").split(";"), float) for n in root.iterfind(".//*[@type='rotate']")
    ]
    phases = np.linspace(0, 0.5, 200)
    return np.array([np.interp(phases, np.linspace(0, 1, len(turn)), turn) for turn in turns])


def early_lines(root):
    """Of the trail and the portrait, where each of the first four colours begins."""
    lines = []
    for line in root.iterfind(".//*[@stroke-dashoffset]"):
        starts = {}
        for path in line.iterfind(f"{SVG}path"):
            starts.setdefault(path.get("stroke"), re.findall(r"[\d.]+", path.get("d"))[:2])
        lines.append(np.array([*starts.values()][:4], float))
    return lines
