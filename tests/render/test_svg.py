"""What svgwrite makes for us, and what it would let through."""

import gzip
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from support import SVG, pendulum, soup
from svgwrite.base import BaseElement

from sphinx_pendulum import render
from sphinx_pendulum._render.svg.elements import circle, make


def test_svgwrite_makes_every_element(monkeypatch):
    made, get_xml = [], BaseElement.get_xml
    monkeypatch.setattr(
        BaseElement, "get_xml", lambda node: made.append(node.elementname) or get_xml(node)
    )
    figure = pendulum(duration=1, show="angles forces energy", plots="phase poincare")
    tags = [node.tag.removeprefix(SVG) for node in ElementTree.fromstring(figure.svg()).iter()]
    assert made == [tag for tag in tags if tag != "title"]
    made.clear()
    inline = soup(figure.html()).select("svg, svg *")
    assert sorted(tag.lower() for tag in made) == sorted(node.name for node in inline)


def test_data_and_pdfs_do_not_import_svgwrite(tmp_path):
    code = """if True:
        import sys
        from sphinx_pendulum import render
        figure = render("spring-mass", {"duration": 1})
        for suffix in ("csv", "json", "pdf", "svg"):
            figure.save(f"{sys.argv[1]}/figure.{suffix}")
            print("svgwrite" in sys.modules)"""
    output = subprocess.check_output([sys.executable, "-c", code, tmp_path], text=True)
    assert output.split() == ["False", "False", "False", "True"]


def test_numbers_that_are_not_finite_are_refused():
    with pytest.raises(ArithmeticError):
        circle(complex("nan"), 1)
    with pytest.raises(ArithmeticError):
        make("g", stroke_width=float("inf"))


def test_an_authors_text_stays_well_formed_text():
    root = ElementTree.fromstring(pendulum(duration=1, alt="a\x01<script>]]>&").svg())
    assert root.find(f"{SVG}title").text == "a\ufffd<script>]]>&"


@pytest.mark.parametrize(
    ("system", "options", "kilobytes"),
    [
        ("double-pendulum", {"preset": "chaotic", "plots": "none"}, 6.28),
        ("double-pendulum", {"preset": "chaotic"}, 8.8),
        ("spring-mass", {}, 8.0),
        ("mechanism", {"preset": "bouncing-ball"}, 6.9),
    ],
)
def test_figures_stay_small(system, options, kilobytes):
    assert len(gzip.compress(render(system, options).svg().encode())) <= 1000 * kilobytes
