"""A cloud of starts: its area against closed forms, what is claimed of it, and its refusals."""

import math
import re

import numpy as np
import pytest
from scipy.integrate import dblquad, solve_ivp
from support import dynamics, problems, prose, record, svg_texts

from sphinx_pendulum import render
from sphinx_pendulum._scene.thinning import simplified

OSCILLATOR = "start q = 1\nhamiltonian = p^2/2 + q^2/2"
CLOUD = "q = 1 to 2; p = 0 to 0.5"


def final_area(figure):
    return record(figure)["values"]["cloud-area"]


def test_the_preset_keeps_its_area_and_its_poster_gives_the_times():
    figure = dynamics(preset="liouville")
    assert final_area(figure) == pytest.approx(1.2 * 0.6, rel=1e-4)
    assert "which is Liouville’s theorem" in prose(figure)
    poster = figure._repr_mimebundle_()["image/svg+xml"]
    assert len(re.findall(r">\s*=\s\d+\ss<", poster)) >= 4


def test_friction_shrinks_it_exponentially():
    cloud = "omega = 0 to 1 rad/s; theta = 90 to 150"
    figure = render("pendulum", {"cloud": cloud, "damping": "0.3", "duration": "2"})
    setup = record(figure)
    rate = 2 * setup["values"]["zeta"] * math.sqrt(9.81)
    assert final_area(figure) == pytest.approx(math.pi / 3 * math.exp(-2 * rate), rel=1e-4)
    assert "1.047 rad²/s" in prose(figure)
    assert "With friction" in prose(figure)


@pytest.mark.parametrize(
    ("integrator", "factor", "sentence"),
    [("euler", 1.01**20, "an error of the method"), ("verlet", 1, "this method has kept")],
)
def test_the_figures_own_method_moves_it(integrator, factor, sentence):
    figure = dynamics(OSCILLATOR, cloud=CLOUD, integrator=integrator, step="0.1", duration="2")
    assert final_area(figure) == pytest.approx(0.5 * factor, rel=1e-9)
    assert sentence in prose(figure)


def test_a_velocity_is_not_taken_for_a_momentum():
    """The area in q and p = M(q) q′ is kept, so each piece of this one grows by M(q₀)/M(q)."""

    def growth(speed, place):
        def rates(t, state):
            x, v = state
            return [v, -(4 * x * v**2 + 2 * x) / (1 + 4 * x**2)]

        end = solve_ivp(rates, (0, 1), [place, speed], "DOP853", rtol=1e-8).y[0, -1]
        return (1 + 4 * place**2) / (1 + 4 * end**2)

    body = "start x = 1\nlagrangian = (1 + 4 x^2) x'^2/2 - x^2"
    figure = dynamics(body, cloud="x = 0.5 to 1; x' = 0 to 0.5", duration="1")
    truth, _ = dblquad(growth, 0.5, 1, 0, 0.5, epsabs=1e-4)
    assert final_area(figure) == pytest.approx(truth, rel=1e-4)
    assert "need not be kept" in prose(figure)


def test_a_projection_is_measured_and_nothing_is_claimed():
    body = "start x = 1\nhamiltonian = (p_x^2 + p_y^2 + x^2 + y^2 + 1.5 (x - y)^2)/2"
    figure = dynamics(body, cloud="x = 0 to 1; p_x = 0 to 1", duration="1")
    # The modes have the frequencies 1 and 2.
    cosine = (math.cos(1) + math.cos(2)) / 2
    sines = (math.sin(1) + math.sin(2) / 2) * (math.sin(1) + 2 * math.sin(2)) / 4
    assert final_area(figure) == pytest.approx(cosine**2 + sines, rel=1e-6)
    assert "only a projection" in prose(figure)
    assert "Liouville" not in prose(figure)


def test_an_area_that_is_lost_in_rounding_is_only_bounded():
    body = "start x = 1\nx'' = -x - 20 x'"
    figure = dynamics(body, cloud="x = 1 to 2; x' = 0 to 1", duration="3")
    assert "cloud-area" not in record(figure)["values"]
    assert "too thin" in prose(figure)


def test_any_scale_will_do():
    body = """
        let m = 1e-27 kg, k = 0.1 N/m
        start x = 1 nm, p = 0 kg m/s
        hamiltonian = p^2/(2 m) + 1/2 k x^2
    """
    figure = dynamics(body, cloud="x = 1 nm to 2 nm; p = 0 to 1e-24", duration="0.3 ps")
    assert final_area(figure) == pytest.approx(1e-33, rel=1e-6, abs=0)


def test_stills_have_their_times_and_style_reaches_it():
    options = {"still": "0, 2", "style": "cloud label=gas color=red", "plots": "q vs p"}
    texts = svg_texts(dynamics(OSCILLATOR, cloud=CLOUD, duration="2", **options))
    assert {"gas", "t = 0 s", "t = 2 s"} <= {text.replace("\xa0", " ") for text in texts}


def test_a_parameter_keeps_the_name_and_a_presets_cloud_gives_way():
    assert dynamics("let cloud = 2\nstart x = 1\nx'' = -cloud x", set="cloud = 3", duration="1")
    for options in ({"plots": "energy"}, {"cloud": "none"}):
        assert "cloud" not in prose(dynamics(preset="liouville", **options))


def test_a_simplified_outline_keeps_near_the_true_one():
    angles = np.linspace(0, math.pi, 500)
    outline = np.concatenate([100 * np.exp(1j * angles), np.linspace(-100, 100, 300)[1:]])
    kept = simplified(outline, 0.25)
    assert len(kept) < 40
    dense = np.interp(np.linspace(0, len(kept) - 1, 8000), np.arange(len(kept)), kept)
    assert np.abs(outline[:, None] - dense).min(axis=1).max() < 0.6


@pytest.mark.parametrize(
    ("body", "options", "message"),
    [
        (OSCILLATOR, {"cloud": "q = 1 to 2"}, "two different variables"),
        (OSCILLATOR, {"cloud": "q = 2 to 1; p = 0 to 1"}, "does not rise"),
        (OSCILLATOR, {"cloud": "q = 1 to 2; total = 0 to 1"}, "Allowed: q, p"),
        (OSCILLATOR, {"plots": "energy"}, "needs a phase portrait"),
        (OSCILLATOR, {"duration": "100"}, "Allowed: 50 s"),
        (OSCILLATOR + "\nwhen q < 0: p = -p", {}, "would tear the region"),
        (OSCILLATOR + "\nstop when q < 0", {}, "remove stop when"),
        ("start q = 0.1\nhamiltonian = p^2 + q^2 - q^4", {}, "blow up"),
        (
            "start x = 1\nhamiltonian = p_x^2 + p_y^2 + x y",
            {"cloud": "y = 0 to 1; p_y = 0 to 1", "duration": "1"},
            "add p_y vs y to plots",
        ),
    ],
)
def test_what_does_not_apply_is_refused_with_the_reason(body, options, message):
    assert message in " ".join(problems("dynamics", {"cloud": CLOUD} | options, body))
