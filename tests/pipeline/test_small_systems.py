"""The manual's small system, and one with no energy, get all that the shipped systems have."""

import io
import json
import math
import re
import sys
from dataclasses import dataclass
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest
from plotted import charts
from pypdf import PdfReader
from scipy.special import ellipe
from support import ROOT, SVG, content, problems, prose, read_text, record, soup, table

from sphinx_pendulum import _systems, render
from sphinx_pendulum._cli import main
from sphinx_pendulum._drawing.drawing import Drawing
from sphinx_pendulum._drawing.marks.points import Bob
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.system import System
from sphinx_pendulum._model.variables import Variable
from sphinx_pendulum._numerics.initial_value_problem import InitialValueProblem
from sphinx_pendulum._options.dimensions import RATIO
from sphinx_pendulum._options.fields import Option
from sphinx_pendulum._options.kinds import Prose, Quantity
from sphinx_pendulum._units.unit import Unit

BOWL = ROOT / "example_docs/_ext/bead_in_bowl.py"


@dataclass(frozen=True)
class Rates:
    """The setup of the system ``decay``, as pairs of a rate's name and its value."""

    values: tuple

    @property
    def parameters(self):
        return dict(self.values)


def declared_rates(body):
    """Returns an option for each ``name = value`` in the body."""
    pairs = re.findall(r"(\w+) = (\S+)", body)
    return {name: Option(Quantity(RATIO, 0, 9), text, "A rate.", name) for name, text in pairs}


def decay_setup(values, given, source):
    rates = declared_rates(source.body).items()
    return Rates(tuple((name, values.get(name, float(rate.default))) for name, rate in rates))


def decay(setup, duration):
    """Returns a model of first order, with no energy: n' = (K − k) n."""
    rate = setup.parameters["K"] - setup.parameters["k"]
    return Model(
        law=InitialValueProblem(start=[1.0], rates=lambda t, n: (rate * n,)),
        variables=lambda times, states: [Variable("n", "n", Unit(), states[0])],
    )


DECAY = System(
    name="decay",
    setup=Rates,
    presets={},
    model=decay,
    draw=lambda result, peers: Drawing([Bob(Place.in_plane(1j * result["n"]))]),
    shortcuts={"body": Option(Prose(), "", "The rates.")},
    parameters=lambda values, source: declared_rates(source.body),
    make_setup=decay_setup,
)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.syspath_prepend(BOWL.parent)
    monkeypatch.setitem(sys.modules, "decay", SimpleNamespace(SYSTEM=DECAY))
    monkeypatch.setitem(_systems.MODULES, "bead-in-bowl", "bead_in_bowl")
    monkeypatch.setitem(_systems.MODULES, "decay", "decay")


def true_period(x0):
    """Returns the bead's period for r = 1 m, as it follows from the conserved energy."""
    return 4 * ellipe(-(x0**2)) / math.sqrt(9.81)


def test_the_small_system_is_small():
    assert len(BOWL.read_text("utf-8").splitlines()) < 100


def test_it_is_written_in_every_format(tmp_path):
    for suffix in ("svg", "html", "pdf", "csv", "json"):
        arguments = ["bead-in-bowl", "steep", "plots=phase, y", "show=energy", "explanation=full"]
        assert main([*arguments, "-o", f"{tmp_path}/a.{suffix}"]) == 0
    values = json.loads((tmp_path / "a.json").read_bytes())["values"]
    assert values["period"] == pytest.approx(true_period(2), rel=1e-8)
    assert values["modes"] == pytest.approx([math.sqrt(9.81)], rel=1e-8)
    assert values["energy-drift"] < 1e-9
    header, first, *_ = (tmp_path / "a.csv").read_text().splitlines()
    assert (header, first) == (
        "t,x,v,y,kinetic,potential,total,dissipated",
        "0.0,2.0,0.0,2.0,0.0,19.62,19.62,0.0",
    )
    svg = ElementTree.parse(tmp_path / "a.svg")
    assert {"v (m/s)", "x (m)", "y (m)", "kinetic"} <= set(map(read_text, svg.iter(f"{SVG}text")))
    assert svg.find(f".//{SVG}animateTransform").get("dur") == "10s"
    assert (
        "v (m/s)"
        in PdfReader(io.BytesIO((tmp_path / "a.pdf").read_bytes())).pages[0].extract_text()
    )
    text = soup((tmp_path / "a.html").read_text("utf-8")).text.replace("\xa0", " ")
    for said in (
        "x₀ = 2 m, r = 1 m, m = 1 kg",
        "repeats every 3.37 s",
        "reliable for the whole 10 s",
    ):
        assert said in text


def test_it_serves_every_builder_with_vary_define_and_the_role(project):
    project.configure(version="1", copyright="2026")
    project.write(
        "index.rst",
        """
        Title
        =====

        .. bead-in-bowl::
           :name: bowl
           :vary: x0 = 0.1; 1
           :define: p [kg m/s] = m v
           :plots: p vs x, spectrum
           :language: de

        The wide swing takes :pendulum:`bowl.2.period`.
        """,
    )
    assert [project.build(builder) for builder in ("html", "latex", "epub", "text")] == [""] * 4
    assert f"takes {true_period(1):.3g}\xa0s" in project.page().text
    assert len(project.page().select(".pendulum-bob")) == 2
    assert "wiederholt sich" in (project.folder / "text/index.txt").read_text("utf-8")


def test_its_losses_are_counted():
    figure = render("bead-in-bowl", {"drag": 0.5, "plots": "energy"})
    run = table(figure)
    assert run["total"][-1] < 0.02 * run["total"][0]
    assert run["total"] + run["dissipated"] == pytest.approx(9.81 / 8)
    assert "can only fall" in prose(figure)
    assert "period" not in record(figure)["values"]


def test_a_model_needs_no_energy():
    figure = render("decay", {"plots": "n", "explanation": "full", "duration": 2}, "k = 2\nK = 1")
    (line,) = charts(figure)[0].growing
    assert line.y == pytest.approx(np.exp(-line.x), abs=1e-8)
    assert record(figure)["energy_drift"] is None
    assert "energy" not in prose(figure).replace("energy-", "")
    assert content(figure, "pdf").startswith(b"%PDF")
    assert "second order" in problems("decay", {"integrator": "verlet"}, "k = 2\nK = 1")[0]


def test_options_that_a_body_declares_are_set_varied_defined_and_quoted(project):
    options = {"set": "k = 3", "vary": "K = 0; 1", "define": "half = ln(2) / (k - K)"}
    figure = render("decay", options | {"duration": 1}, "k = 2\nK = 5")
    run = table(figure)
    assert run["n"][[100, -1]] == pytest.approx(np.exp([-3, -2]))
    assert run["half"][[0, -1]] == pytest.approx(math.log(2) / np.array([3, 2]))
    assert "Setup:  k = 3." in prose(figure)
    assert (
        'set: "q" (set to "1") is not a parameter'
        in problems("decay", {"set": "q = 1"}, "k = 2 K = 1")[0]
    )
    project.write(
        "index.rst", ".. decay::\n   :name: d\n\n   k = 2 K = 1\n\n:pendulum:`D.K` :pendulum:`d.k`"
    )
    assert project.build() == ""
    assert project.page().select(".body > p")[-1].text == "1 2"
