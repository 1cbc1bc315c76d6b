"""Ordinary input, as people type or save it, and the options that reach into it."""

import math

import numpy as np
import pytest
from support import dynamics, problems, record, svg_texts, table

SWING = "start x = 1\nx'' = -x"


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("l = 2 m", 2),
        ("m = 250 g", 0.25),
        ("l = 50cm", 0.5),
        ("a = -30°", -math.pi / 6),
        ("a = pi/2 rad", math.pi / 2),
        ("w = 2 pi rad/s", math.tau),
        ("w = 60 rpm", math.tau),
        ("f = 2 Hz", 2),
        ("c = 0.5 1/s", 0.5),
        ("c = 3/s", 3),
        ("c = 3 s^-1", 3),
        ("k = 1e3 N/m", 1000),
        ("a = 9.8 m/s^2", 9.8),
        ("c = 2 N s/m", 2),
        ("C = 10 µF", 1e-5),
        ("R = 2 kΩ", 2000),
        ("p = 5 %", 0.05),
        ("M = 2*m1", 6),
        ("M = 2 m1", 6),
        ("b = 3 m1^2", 27),
        ("mass = 2 kg", 2),
    ],
)
def test_a_quantity_or_a_formula(typed, value):
    name = typed.split()[0]
    others = "m1 = 3" + ", m = 1" * (name != "m")
    values = record(dynamics(f"let {others}, {typed}\n{SWING}", duration=0.1))["values"]
    assert values[name] == pytest.approx(value, rel=1e-14)


@pytest.mark.parametrize(
    "body",
    [
        "theta'' = -k sin(theta)  # any order\nstart theta = 1; theta' = 2\nlet k = 3",
        "LET k = 3\nStart θ = 1, θ′ = 2\nθ″ = −k·sin(θ)",
        "let k=3\nstart θ=1,θ̇=2\n\tθ̈\u00a0+ k sin(θ)=0",
        "let k = 3, mass = 2\nstart theta = 1, theta’ = 2\nmass theta’’ = -2 k sin(theta)",
        "let k = 3\nstart theta = 1, theta' = 2 theta\nspring = k sin(theta)\n0 = theta'' + spring",
        "let k = 3\nstart theta = 1, theta' = 2\nLagrangian = ½ theta'² + k cos(theta)",
    ],
)
def test_one_law_in_many_spellings(body):
    run = table(dynamics(body, duration=1))
    assert run["theta'"] ** 2 / 2 - 3 * np.cos(run["theta"]) == pytest.approx(2 - 3 * math.cos(1))
    assert run["theta"][1] == pytest.approx(1.02, abs=2e-4)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_in_any_encoding(tmp_path, encoding, end):
    text = "# Größe\nstart x = 30°\nx’’ = –x²\n"
    (tmp_path / "law.txt").write_bytes(text.replace("\n", end).encode(encoding))
    figure = dynamics(file=tmp_path / "law.txt", duration=0.1)
    assert record(figure)["setup"]["start"] == {"x": pytest.approx(math.pi / 6), "x'": 0}
    assert table(figure)["x'"][-1] == pytest.approx(-0.1 * (math.pi / 6) ** 2, rel=0.01)


def test_set_and_vary_reach_parameters_and_starts_by_their_exact_names():
    body = "let m = 1, M = 2*m, Omega = 1, l = 5 cm\nstart x = l\nx'' = -x"
    changes = {"set": "m = 1,5; Ω = M + 1; l = 2 cm", "vary": "x' = 1 m/s; 2 m/s"}
    figure = dynamics(body, duration=0.1, **changes)
    first, second = (run["setup"] for run in record(figure)["runs"])
    assert first["parameters"] == {"m": 1.5, "M": 3, "Omega": 4, "l": 0.02}
    assert [first["start"], second["start"]] == [{"x": 0.02, "x'": 1}, {"x": 0.02, "x'": 2}]
    assert "x′ = 2 m/s" in [text.replace("\xa0", " ") for text in svg_texts(figure)]
    # x has the unit of l.
    assert "1 cm/s or 1 m/s" in str(problems("dynamics", {"vary": "x' = 1; 2"}, body))


def test_gravity_by_let_by_option_and_by_name():
    def fall(body, **options):
        return [
            run["values"]["g"] for run in record(dynamics(body + "\ny'' = -g", **options))["runs"]
        ]

    assert fall("", vary="g = earth; moon") == [9.81, 1.62]
    assert fall("let g = 3", vary="y = 0; 1") == [3, 3]
    assert fall("let g = 3", vary="y = 0; 1", g="mars") == [3.71, 3.71]
    assert table(dynamics("g = 2\ny'' = -g", duration=1))["y"][-1] == pytest.approx(-1)


def test_lines_are_added_to_a_preset_and_replace_its_values():
    figure = dynamics("let M = 5 kg\nforce x = 6", preset="cart-pendulum", duration=1)
    run = table(figure)
    assert (5 * run["x"] + run["bob.x"] - run["bob.x"][0])[-1] == pytest.approx(3)
    assert record(figure)["preset"] is None


def test_presets_and_files_can_be_compared(tmp_path):
    figure = dynamics(vary="preset = van-der-pol; duffing", layout="picker", duration=1, plots="x")
    assert [run["setup"]["start"]["x"] for run in record(figure)["runs"]] == [0.1, 1]
    for name, rate in (("a", 1), ("b", 2)):
        (tmp_path / name).write_text(f"let {name} = {rate}\nx' = {name}")
    figure = dynamics(vary=f"file = {tmp_path / 'a'}; {tmp_path / 'b'}", labels="a; b", duration=1)
    assert table(figure)["x"][[100, -1]] == pytest.approx([1, 2])


def test_the_columns_of_the_csv():
    run = table(dynamics(preset="kepler"))
    places = [f"{name}.{axis}" for name in ("sun", "planet") for axis in "xyz"]
    assert [*run] == ["t", "x", "y", "x'", "y'", "r", "potential", *places, "kinetic", "total"]


def test_runs_that_stop_at_different_times():
    figure = dynamics("start y = 1\ny'' = -2\nstop when y < 0", vary="y = 1; 4", plots="y")
    run = table(figure)
    assert [run["t"][run["run"] == number][-1] for number in "12"] == [1, 2]
    assert record(figure)["duration"] == 2


def test_a_stop_between_two_long_steps_and_before_a_singularity():
    brief = dynamics("x' = 1\nstop when 3.001 < x < 3.003")
    fall = dynamics("start x = 1\nx'' = -1/x^2\nstop when x < 0.5")
    assert record(brief)["values"]["stop-time"] == pytest.approx(3.001)
    assert record(fall)["values"]["stop-time"] == pytest.approx((2 + math.pi) / 32**0.5)


def test_a_label_stays_text():
    label = "<b>#1 & x=2</b>"
    figure = dynamics(f'mass a at=(t, 0) label="{label}" m=2  # a comment', duration=1)
    assert label in svg_texts(figure)
    assert "<b>" not in figure.html()
