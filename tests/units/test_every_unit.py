"""Every unit works in every place that reads units. The factors are SciPy's."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lab_files import saved
from plotted import charts
from scipy import constants as c
from support import dynamics, problems, record, table

from sphinx_pendulum import SetupError, render
from sphinx_pendulum._options.base_units import SI, BaseUnits
from sphinx_pendulum._options.body_values import read_value
from sphinx_pendulum._options.scan import range_ends
from sphinx_pendulum._units.exponents import Exponents
from sphinx_pendulum._units.parser import find_unit, known_unit
from sphinx_pendulum._units.released import RELEASED_UNITS
from sphinx_pendulum._units.table import LAB_NAMES, PREFIXES, TABLE

UNITS = {
    "m": {
        **{"cm": c.centi, "μm": c.micro, "um": c.micro, "dm": c.deci, "dam": c.deka},
        **{"Gm": c.giga, "ft": c.foot, "in": c.inch, "AU": c.au, "J/kN": c.milli},
    },
    "kg": {"mg": c.micro, "lb": c.pound, "Gg": c.mega, "μg": c.nano, "N s^2/cm": 100},
    "s": {"ns": c.nano, "min": c.minute, "h": c.hour, "day": c.day, "yr": c.Julian_year},
    "m/s": {
        **{"km/h": c.kmh, "ft/s": c.foot, "ft s^-1": c.foot, "mm·min⁻¹": c.milli / c.minute},
        **{"AU/yr": c.au / c.Julian_year},
    },
    "N/m": {"mN/m": c.milli, "kg/s²": 1, "lb/min**2": c.pound / c.minute**2, "J/(cm m)": 100},
    "rad": {"deg": c.degree, "mrad": c.milli, "rev": math.tau},
    "rad/s": {"rpm": math.tau / c.minute, "°/min": c.arcmin, "rad/h": 1 / c.hour},
}
"""For an SI unit, other units of that kind with their sizes."""
CASES = [(si, unit, size) for si, units in UNITS.items() for unit, size in units.items()]
every_unit = pytest.mark.parametrize(("si", "unit", "size"), CASES)

OPTIONS = {
    "m": ("pendulum", "l"),
    "kg": ("double-pendulum", "m1"),
    "m/s": ("spring-mass", "v0"),
    "N/m": ("spring-mass", "k"),
    "rad": ("pendulum", "theta"),
    "rad/s": ("double-pendulum", "omega2"),
}
BRIEF = {"duration": 0.05}
OSCILLATOR = "start x = 1\nx'' = -x"


def half(unit, size):
    """Returns the text of half an SI unit, in another unit."""
    return f"{0.5 / size!r} {unit}"


def start_of(body, **options):
    return record(dynamics(f"{body}\nx'' = -x", **BRIEF | options))["setup"]["start"]["x"]


@every_unit
def test_in_an_option(si, unit, size):
    if si == "s":
        value = record(render("pendulum", {"duration": half(unit, size)}))["duration"]
    else:
        system, name = OPTIONS[si]
        value = record(render(system, BRIEF | {name: half(unit, size)}))["setup"][name]
    assert value == pytest.approx(0.5, rel=1e-13)


@every_unit
def test_in_let_start_and_set(si, unit, size):
    body = f"let p = {half(unit, size)}, q = 1 {si}\nstart x = {half(unit, size)}\nx'' = -p q x"
    setup = record(dynamics(body, set=f"q = {half(unit, size)}", **BRIEF))["setup"]
    values = [setup["parameters"]["p"], setup["parameters"]["q"], setup["start"]["x"]]
    assert values == pytest.approx([0.5] * 3, rel=1e-13)


@pytest.mark.parametrize(("unit", "size"), UNITS["m"].items())
def test_in_the_key_of_a_part(unit, size):
    part = f"mass a at=(0, {half(unit, size)})"
    for system in ("mechanism", "dynamics"):
        body = part if system == "mechanism" else f"{OSCILLATOR}\n{part}"
        assert table(render(system, BRIEF, body))["a.y"][0] == pytest.approx(0.5, rel=1e-13)


@every_unit
@pytest.mark.parametrize("place", ["define", "body"])
def test_beside_a_formula(place, si, unit, size):
    texts = {"body": f"start x = 0.5 {si}\nx'' = -x\n", "define": ""}
    texts[place] += f"d [{unit}] = x"
    figure = dynamics(**{name: text for name, text in texts.items() if text}, plots="d", duration=3)
    assert table(figure)["d"][0] == 0.5
    assert not figure.advice
    if 1e-4 < size < 1e4:
        assert charts(figure)[0].growing[0].y[0] == pytest.approx(0.5 / size, rel=1e-2)


@every_unit
def test_in_a_data_heading(si, unit, size, tmp_path):
    times = np.linspace(0, 1, 21)
    data = saved(tmp_path, f"t [day],x [{unit}]", times / c.day, 0.5 * np.cos(times) / size)
    figure = dynamics(f"start x = 0.5 {si}\nx'' = -x", data=data)
    assert record(figure)["data"]["rms"]["x"] < 1e-8
    assert not figure.warnings + figure.advice


def test_in_the_role(project):
    names = {si: f"p{number}" for number, si in enumerate(UNITS)}
    lets = ", ".join(f"{name} = 0.5 {si}" for si, name in names.items())
    law = f"x'' = -x {' '.join(names.values())}"
    roles = [f":pendulum:`f.({names[si]}) [{unit}] 9 digits`" for si, unit, _ in CASES]
    figure = (
        f".. dynamics::\n   :name: f\n   :duration: 1\n\n   let {lets}\n   start x = 1\n   {law}"
    )
    project.write("index.rst", "\n\n".join([*roles, figure]))
    assert project.build() == ""
    printed = [paragraph.text for paragraph in project.page().select(".body p")]
    for text, (_, unit, size) in zip(printed, CASES, strict=False):
        assert number_in(text) == pytest.approx(0.5 / size, rel=1e-8), unit


def number_in(text):
    """Returns the number of a printed quantity, such as 1.5 × 10⁻⁶ m."""
    plain = text.replace("\xa0", " ").translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-"))
    return float(plain.replace(" × 10", "e").replace("×10", "e").split()[0].partition("°")[0])


def test_the_role_advises_on_a_unit_that_only_labels(project):
    text = ":pendulum:`f.(1e6 l) [μm]`\n\n.. pendulum::\n   :name: f\n   :duration: 0.1"
    project.write("index.rst", text)
    assert project.build() == ""
    assert "not converted" in project.status.getvalue()
    project.configure(pendulum_strict=True)
    assert "not converted" in project.build()


@pytest.mark.parametrize("units", ["AU yr", "AU s"])
def test_the_role_leaves_a_figures_own_units_alone(units, project):
    figure = f".. dynamics::\n   :name: f\n   :units: {units}\n\n   start x = 2 AU\n   x'' = -x"
    project.configure(pendulum_strict=True)
    project.write("index.rst", f":pendulum:`f.(x) [AU]`\n\n{figure}")
    assert project.build() == ""
    assert project.page().select_one(".body p").text == "2\xa0AU"


def test_a_variable_that_is_only_labelled_is_not_taken_for_si():
    figure = dynamics(f"{OSCILLATOR}\nr [AU] = x", define="d [AU] = 2 r", plots="d", duration=3)
    assert charts(figure)[0].growing[0].y[0] == pytest.approx(2, rel=1e-2)


def test_every_prefix():
    names = "quecto ronto yocto zepto atto femto pico nano micro milli centi deci deka hecto kilo"
    names += " mega giga tera peta exa zetta yotta ronna quetta"
    newest = {"quecto": 1e-30, "ronto": 1e-27, "ronna": 1e27, "quetta": 1e30}
    for prefix, name in zip(PREFIXES, names.split(), strict=True):
        size = newest.get(name) or getattr(c, name)
        for row in TABLE:
            # Grad is German for degree.
            if not row.takes_prefixes or prefix + row.symbol == "Grad":
                continue
            unit = known_unit(prefix + row.symbol)
            plain = known_unit(row.symbol)
            assert unit.exponents == plain.exponents, unit
            assert unit.factor / plain.factor == pytest.approx(size, rel=1e-14), unit


def test_every_name_and_every_released_unit_is_in_the_table():
    for symbol, names in [*((row.symbol, row.names) for row in TABLE), *LAB_NAMES.items()]:
        assert {known_unit(name) for name in [symbol, *names.split()]} == {known_unit(symbol)}
    assert all(map(find_unit, RELEASED_UNITS))


@pytest.mark.parametrize(
    ("unit", "in_base_units"),
    [
        ("N", "kg m s^-2"),
        ("Pa", "kg m^-1 s^-2"),
        ("J", "kg m^2 s^-2"),
        ("W", "kg m^2 s^-3"),
        ("C", "A s"),
        ("V", "kg m^2 s^-3 A^-1"),
        ("F", "kg^-1 m^-2 s^4 A^2"),
        ("Ω", "kg m^2 s^-3 A^-2"),
        ("S", "kg^-1 m^-2 s^3 A^2"),
        ("Wb", "kg m^2 s^-2 A^-1"),
        ("T", "kg s^-2 A^-1"),
        ("H", "kg m^2 s^-2 A^-2"),
        ("Gy", "m^2 s^-2"),
        ("lx", "cd sr m^-2"),
    ],
)
def test_the_derived_units_are_those_of_si(unit, in_base_units):
    assert known_unit(unit).exponents == known_unit(in_base_units).exponents
    assert known_unit(unit).factor == 1


@pytest.mark.parametrize(
    ("typed", "printed", "base", "size"),
    [
        ("N m^2/kg^2", "N·m²/kg²", "m³/(kg·s²)", 1),
        ("kJ/kg/K", "kJ/(kg·K)", "m²/(K·s²)", 1000),
        ("MeV", "MeV", "J", c.mega * c.eV),
        ("mN*m", "mN·m", "N·m", c.milli),
        ("(km/h)^2", "km²/h²", "m²/s²", c.kmh**2),
        ("N/mm^1.5", "N/mm^(3/2)", "kg/(m^(1/2)·s²)", 1000**1.5),
        ("1/min", "min⁻¹", "1/s", 1 / 60),
        ("Degrees / sec", "°/s", "rad/s", c.degree),
        ("kohm", "kΩ", "Ω", 1000),
    ],
)
def test_products_quotients_and_powers(typed, printed, base, size):
    unit = known_unit(typed)
    assert (unit.text, unit.base) == (printed, base)
    assert unit.factor == pytest.approx(size, rel=1e-14)


def test_an_angle_is_told_from_a_plain_number():
    assert known_unit("rpm").exponents == Exponents(angle=1, time=-1)
    assert not known_unit("Hz").converts_to(known_unit("rad/s"))
    assert known_unit("N·m/rad").converts_to(known_unit("N·m"))
    options = BRIEF | {"drive": 1, "drive-frequency": "0.001 MHz"}
    frequency = record(render("spring-mass", options))["setup"]["drive_frequency"]
    assert frequency == pytest.approx(1000 * math.tau)
    assert "not one for" in problems("spring-mass", options | {"drive-frequency": "5 s^-1"})[0]
    assert "not one for" in problems("pendulum", {"omega": "1 Hz"})[0]


@given(st.text("mskgQq°%1239^*/·()-.⁻² ", max_size=30) | st.text(max_size=70))
def test_any_text_is_a_unit_or_is_not(text):
    for units in (SI, BaseUnits("qm", "Qs"), BaseUnits("", "")):
        unit = find_unit(text)
        assert unit is None or 0 < unit.factor < math.inf
        try:
            read_value(f"2 {text}", "a", {"m", "g"}, units)
        except SetupError:
            continue


@pytest.mark.parametrize(
    ("lets", "value", "expected"),
    [
        ("T = 4", "2 pi/T", math.pi / 2),
        ("T = 4", "30°/T", math.pi / 24),
        ("ft = 4", "2 ft", 8),
        ("S = 4", "2 S", 8),
        ("m = 3, h = 5", "2 m/h", 1.2),
        ("m = 3", "2 m*g", 6 * 9.81),
        ("m = 3", "2 N m^2/kg^2", 2),
        ("m = 3", "2 W/m^2", 2),
        ("m = 3, M = 5", "2 Mm", 2e6),
        ("a = 1", "2 Ns/m", 2),
        ("a = 1", "2 m·s", 2),
        ("m2 = 4", "2 m2", 8),
    ],
)
def test_a_declared_name_beats_a_new_unit(lets, value, expected):
    assert start_of(f"let {lets}\nstart x = {value}") == pytest.approx(expected)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("let w = 2 pi/T", '"T" .* is not a known name.* give the bare number in SI'),
        ("let m = 1, E = 2 m g h", '"h" .* is not a known name'),
        ("let M = 1, W = 2 Mg", 'Did you mean "M g"'),
        ("let c = 2 J/kg K", r'two ways. Write "J/\(kg K\)"'),
        ("let d = 2 furlong", "is not a known name"),
    ],
)
def test_a_slip_in_a_formula_is_not_read_as_a_unit(line, said):
    with pytest.raises(SetupError, match=said):
        dynamics(f"{line}\n{OSCILLATOR}")


@pytest.mark.parametrize(
    ("units", "value", "expected"),
    [
        ("AU yr", "1.5e8 km", 1.5e11 / c.au),
        ("AU yr", "30 km/s", 3e4 * c.Julian_year / c.au),
        ("AU yr", "2 AU/day", 2 * 365.25),
        ("AU yr", "2 AU^3/yr^2", 2),
        ("AU yr", "2 lb", 2 * c.pound),
        ("cm ms", "2 N", 2 * 100 / 1000**2),
        ("sigma s", "2 sigma/ms", 2000),
        ("sigma tau", "2 kg sigma/tau", 2),
        ("none", "2 μC", 2e-6),
    ],
)
def test_a_quantity_is_converted_to_the_figures_units(units, value, expected):
    assert start_of(f"start x = {value}", units=units) == pytest.approx(expected, rel=1e-13)


def test_options_and_data_are_converted_to_the_figures_units(tmp_path):
    years = np.linspace(0, 1, 21)
    data = saved(tmp_path, "t (day),x (km)", 365.25 * years, np.cos(years) * c.au / 1000)
    options = {"units": "AU yr", "data": data, "window": "0 to 8766 h", "duration": "365.25 day"}
    figure = record(dynamics("start x = 1 AU\nx'' = -x", **options))
    assert figure["duration"] == 1
    assert figure["data"]["rms"]["x"] < 1e-8


@pytest.mark.parametrize("units", ["none", "sigma tau", "L T"])
def test_an_unknown_length_or_time_converts_nothing(units):
    (problem,) = problems("dynamics", {"units": units}, f"let l = 5 cm\n{OSCILLATOR}")
    assert "nothing is converted" in problem
    (problem,) = problems("dynamics", {"units": units, "duration": "3 s"}, OSCILLATOR)
    assert "not one for a time" in problem


@pytest.mark.parametrize(
    ("define", "first", "is_advised"),
    [
        ("d [ft] = 3.28 x", 3.28 * 0.15, True),
        ("d [ft] = x/0.3048", 0.15 / 0.3048, True),
        ("d [day] = 1 + t", 1, True),
        ("d [μJ] = k x^2/2", 25 * 0.15**2 / 2 / c.micro, False),
        ("d [μJ] = k x", 25 * 0.15, True),
    ],
)
def test_a_formula_that_may_be_converted_by_hand_keeps_its_number(define, first, is_advised):
    figure = render("spring-mass", {"define": define, "plots": "d", "duration": 1})
    assert charts(figure)[0].growing[0].y[0] == pytest.approx(first, rel=1e-2)
    assert bool(figure.advice) == is_advised


@pytest.mark.parametrize(
    ("start", "unit", "size", "said"),
    [("1", "ft", 1, "is not converted"), ("1 m", "Mm", c.milli, "is read as mm")],
)
def test_a_column_keeps_its_released_numbers_with_advice(start, unit, size, said, tmp_path):
    times = np.linspace(0, 1, 21)
    data = saved(tmp_path, f"t,x ({unit})", times, np.cos(times) / size)
    figure = dynamics(f"start x = {start}\nx'' = -x", data=data)
    assert record(figure)["data"]["rms"]["x"] < 1e-8
    (advice,) = figure.advice
    assert said in advice
    assert not figure.warnings


@pytest.mark.parametrize("unit", ["ft/s^2", "m^3/s^2", "cm s-1", "km/h"])
def test_both_ends_of_a_range_get_the_whole_unit(unit):
    assert range_ends(f"2 to 1e1 {unit}") == [f"2 {unit}", f"1e1 {unit}"]
