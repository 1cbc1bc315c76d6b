"""An axis has the unit of its formula without the author's help."""

import numpy as np
import pytest
from advised import specs_of
from plotted import charts
from support import dynamics, svg_texts, table

from sphinx_pendulum import render

SPRING = "let m = 2 kg, l = 1 m, k = 8 N/m, T = 2 s | start x = 50 cm | m x'' = -k x | "
SWING = "let m = 2 kg, l = 1 m | start theta = 20° | "
LAGRANGIAN = SWING + "lagrangian = 1/2 m l^2 theta'^2 + m g l cos(theta)"
PER_MASS = "let w = 2 rad/s | start x = 1 m | lagrangian = 1/2 x'^2 - 1/2 w^2 x^2"


def unit_of(name, *arguments, **options):
    (spec,) = specs_of(*arguments, **options)
    return spec.known_variables.find(name).unit.text


@pytest.mark.parametrize(
    ("formula", "unit"),
    [
        ("-k x", "N"),
        ("m x'", "kg·m/s"),
        ("k x x'", "W"),
        ("k x'", "N/s"),
        ("1/2 m x'^2 + 1/2 k x^2", "J"),
        ("m x'^2/2 + k x^2/2", "J"),
        ("-k x - 0.3 x'", "N"),
        ("m l^2/12", "kg·m²"),
        ("sqrt(2 g l)", "m/s"),
        ("sqrt(x^2 + l^2)", "m"),
        ("2 pi x/T", "m/s"),
        ("k/m", "1/s²"),
        ("x + 0.7", "m"),
        ("if(x > 0, k x, 0)", "N"),
        ("atan2(x, l)", "rad"),
        ("x/l", ""),
        # A number may hide a unit or convert to another, and then no unit is claimed.
        ("-4 x", ""),
        ("-0.5 m x'", ""),
        ("100 x", ""),
        ("t/60", ""),
        ("t cos(t)", ""),
        ("t - T", "s"),
        ("mod(x, l)", "m"),
        ("-x - 0.3 x'", ""),
        ("1 - x^2", ""),
        ("m + l", ""),
    ],
)
def test_a_named_formula_and_define_have_the_same_unit(formula, unit):
    (spec,) = specs_of(f"{SPRING} a = {formula}", define=f"b = {formula}; c = a")
    assert [spec.known_variables[name].unit.text for name in "abc"] == [unit] * 3


@pytest.mark.parametrize(
    ("body", "name", "unit"),
    [
        (LAGRANGIAN, "total", "J"),
        (LAGRANGIAN, "p_theta", "kg·m²/s"),
        (LAGRANGIAN + " | tau = -m g l sin(theta)", "tau", "N·m"),
        (LAGRANGIAN + " | s = l theta", "s'", "m/s"),
        (PER_MASS, "kinetic", "m²/s²"),
        (PER_MASS, "p_x", "m/s"),
        (SPRING + "energy = 1/2 m x'^2 + 1/2 k x^2", "total", "J"),
        (SPRING + "p = m x'", "p'", "N"),
        (SPRING + "F [N] = -4 x | P = F x'", "P", "W"),
        (SPRING + "d [μm] = 1e6 x | e = d", "e", ""),
        (SWING + "mass b at=(l sin(theta), -l cos(theta)) m=m | N = m b.y''", "N", "N"),
        ("start x = 1 | lagrangian = 1/2 x'^2 - 2 x^2", "total", ""),
    ],
)
def test_energies_momenta_and_rates(body, name, unit):
    assert unit_of(name, body) == unit


def test_define_in_the_other_directives():
    assert unit_of("F", system="spring-mass", define="F = -k x") == "N"
    assert unit_of("h", system="pendulum", define="h = l (1 - cos(theta))") == "m"
    assert unit_of("L", system="double-pendulum", define="L = m1 l1^2 theta1'") == "kg·m²/s"
    assert unit_of("a", "mass b at=(0, 1)", "mechanism", define="a = b.vy' + g") == "m/s²"


def test_no_unit_is_inferred_under_units():
    body = "start x = 1 AU | x'' = -x | a = x x'"
    assert unit_of("a", body, units="AU yr") == ""


def figure_of(body, **options):
    return dynamics(body.replace("|", "\n"), duration=1, **options)


def test_the_axes_show_the_units_and_the_csv_keeps_its_names_and_numbers():
    figure = figure_of(SPRING + "F = -k x", plots="F")
    assert "F (N)" in svg_texts(figure)
    columns = table(figure)
    assert [*columns] == ["t", "x", "x'", "F"]
    assert columns["F"] == pytest.approx(-4 * np.cos(2 * columns["t"]), abs=1e-6)
    assert "Energy (J)" in svg_texts(figure_of(LAGRANGIAN, plots="energy"))
    assert "Total energy (m²/s²)" in svg_texts(figure_of(PER_MASS, plots="total"))


def test_an_inferred_unit_gives_way_to_a_stated_one_of_its_dimension():
    (chart,) = charts(figure_of(SPRING + "y = l cos(t)", plots="y and x"))
    assert [line.y[0] for line in chart.growing] == pytest.approx([100, 50])
    options = {"theta": 10, "define": "w = sqrt(g/l)", "plots": "w and theta'", "duration": 1}
    (chart,) = charts(render("pendulum", options))
    assert chart.growing[0].y[0] == pytest.approx(np.degrees(9.81**0.5))


def test_variables_of_two_dimensions_each_keep_their_unit():
    figure = figure_of(SPRING + "F = -k x", plots="F and x")
    assert [line.y[0] for line in charts(figure)[0].growing] == pytest.approx([-4, 50])
    assert {"F (N)", "x (cm)"} <= set(svg_texts(figure))


def test_a_column_is_not_refused_for_an_inferred_unit(tmp_path):
    times = np.linspace(0, 1, 30)
    rows = [f"{time},{-4 * np.cos(2 * time)}" for time in times]
    file = tmp_path / "sensor.csv"
    file.write_text("\n".join(["t (s),F (V)", *rows]))
    assert figure_of(SPRING + "F = -k x", data=str(file), plots="F").warnings == []
