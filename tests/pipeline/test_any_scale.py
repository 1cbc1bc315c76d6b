"""A figure is the same at any scale of length, time and mass, and its numbers are right in SI."""

import math
import random
import re
from functools import cache
from textwrap import indent

import numpy as np
import pytest
from plotted import charts
from support import dynamics, problems, prose, record, svg_texts, table

from sphinx_pendulum import render
from sphinx_pendulum._units.parser import known_unit

# In these figures, <2 L/T^2> stands for 2 times that product of the scales of length and time.
FIGURES = {
    "morse": (
        "dynamics",
        {"plots": "x; phase; energy"},
        """let D = <3 M*L^2/T^2> J, a = <1.1 1/L>, m = <1 M> kg, r = <1.3 L> m
        start x = <1.8 L> m
        lagrangian = 1/2 m x'^2 - D (1 - exp(-a (x - r)))^2
        mass atom at=(x, 0)""",
    ),
    "orbit": (
        "dynamics",
        {"plots": "y", "show": "velocity", "strobe": "<1 T>"},
        """let k = <2 L^3/T^2>, m = <1 M> kg, g = 0
        start x = <1 L> m, y = 0 m, y' = <1.1 L/T> m/s
        anchor sun at=(0, 0)
        mass planet at=(x, y) m=m
        potential = -k m/sqrt(x^2 + y^2)""",
    ),
    "elastic pendulum": (
        "dynamics",
        {"plots": "r; poincare"},
        """let k = <30 M/T^2> N/m, m = <1 M> kg, l = <1 L> m, g = <9.8 L/T^2> m/s^2
        start r = <1.2 L> m, theta = 20°
        anchor top at=(0, 0)
        mass bob at=(r sin(theta), -r cos(theta)) m=m
        spring top bob k=k length=l""",
    ),
    "kicked from its rest": (
        "dynamics",
        {"plots": "x; spectrum"},
        """let w = <2 1/T>, a = <1 L> m
        start x = 0 m, x' = <3 L/T> m/s, y = 0 m
        x'' = -w^2 a sinh(x/a)
        y'' = -4 w^2 a sinh(y/a)
        mass bob at=(x, y)""",
    ),
    "driven from nothing": (
        "dynamics",
        {"plots": "x"},
        """let w = <3 1/T>, a = <1 L> m
        start x = 0 m
        x'' = -w^2 x^3/a^2 - w x'/5 + w^2 a sin(w t)
        mass bob at=(x, 0)""",
    ),
    "limit cycle": (
        "dynamics",
        {"plots": "x; phase"},
        """let w = <6 1/T>, a = <1 L> m
        start x = <0.5 L> m, v = 0 m/s
        x' = v
        v' = w (1 - x^2/a^2) v - w^2 x
        mass bob at=(x, 0)""",
    ),
    "rolling wheel": (
        "dynamics",
        {"plots": "phi"},
        """let R = <1 L> m, w = <1 1/T>
        start phi = 0°, phi' = w
        phi'' = w^2 exp(-w t)/10
        mass rim at=(R phi - R sin(phi), R - R cos(phi))""",
    ),
    "flight that stops": (
        "dynamics",
        {"plots": "y"},
        """let g = <1 L/T^2> m/s^2, m = <1 M> kg
        start x = 0 m, y = 0 m, x' = <2 L/T> m/s, y' = <4.99999 L/T> m/s
        mass ball at=(x, y) m=m
        stop when y < 0""",
    ),
    "given motion": (
        "dynamics",
        {"plots": "u"},
        """let a = <1 L> m, w = <2 1/T>
        u [m] = a sin(3 w t)
        mass dot at=(a cos(w t), u)""",
    ),
    "pendulum": (
        "pendulum",
        {"l": "<1 L>", "m": "<1 M>", "g": "<9.8 L/T^2>", "theta": "100", "zeta": "0.02"}
        | {"show": "forces velocity", "plots": "phase well", "integrator": "rk4"},
        "",
    ),
    "double-pendulum": (
        "double-pendulum",
        {"l1": "<1 L>", "l2": "<1 L>", "m1": "<1 M>", "m2": "<2 M>", "g": "<3 L/T^2>"}
        | {"theta1": "120", "theta2": "-10", "trail": "<2 T>", "plots": "divergence"},
        "",
    ),
    "spring-mass": (
        "spring-mass",
        {"m": "<1 M>", "k": "<25 M/T^2>", "x0": "<0.2 L>", "zeta": "0.1", "drive": "<2 M*L/T^2>"}
        | {"drive-frequency": "<4 1/T> rad/s", "plots": "position resonance"},
        "",
    ),
    "mechanism": (
        "mechanism",
        {"g": "<3 L/T^2>", "plots": "b.x"},
        """anchor top at=(0, 0)
        mass a at=(<0.5 L>, <-1 L>) m=<1 M>
        mass b at=(<0.5 L>, <-2 L>) m=<1 M>
        rod top a
        spring a b k=<20 M/T^2>""",
    ),
    "bouncing balls": (
        "mechanism",
        {"g": "<1 L/T^2>", "plots": "a.y", "bounce": "0.9"},
        """floor y=0
        mass a at=(0, <2 L>) v=(<0.3 L/T>, 0) m=<1 M> radius=<0.2 L>""",
    ),
}
TIMES = ("period", "stop-time")
RATES = ("modes", "lyapunov")


def scaled(name, length, time, mass, **more):
    """The figure with all its lengths, times and masses multiplied by those factors."""
    scales = {"L": length, "T": time, "M": mass, "1": 1}

    def amount(match):
        value = float(match[1])
        for sign, letter, power in re.findall(r"([*/]?)(\w)(?:\^(\d))?", match[2]):
            value *= scales[letter] ** (int(power or 1) * (-1 if sign == "/" else 1))
        return f"{value:.12g}"

    def filled(text):
        return re.sub(r"<(-?[\d.]+) (\S+?)>", amount, text)

    system, options, body = FIGURES[name]
    options = {key: filled(text) for key, text in ({"duration": "<10 T>"} | options | more).items()}
    return render(system, options, "\n".join(line.strip() for line in filled(body).splitlines()))


@cache
def everyday(name):
    return scaled(name, 1, 1, 1)


def random_scales(name, seed):
    """Powers of ten from an atom's to a comet's, for a run that is not of everyday length."""
    pick = random.Random(f"{name} {seed}").choice
    while True:
        length = pick(range(-12, 14))
        time = pick([*range(-15, -3), *range(2, 10)])
        mass = pick(range(-27, 31))
        # An acceleration, a stiffness and a force must be within the limits of an option.
        if all(abs(power - 2 * time) < 38 for power in (length, mass, mass + length)):
            return 10.0**length, 10.0**time, 10.0**mass


def claims(figure):
    """The explanation without its amounts, and without what it says of the playback."""
    text = re.sub(r"The animation plays.*?shows \S+ \S+", "", prose(figure))
    unit = r"(\w?Hz|\S{0,2}[smJNV]|min|h|d|yr|AU)(/s²?|⁻¹)?"
    amount = rf"−?\d+(\.\d+)?( × 10[⁻⁰¹²³⁴-⁹]+)?( {unit}(?![\w/]))?"
    return re.sub(amount, "#", text).split()


def animated(figure):
    """The keyframes of everything that moves in the picture, at the same shares of the run."""
    shares = np.linspace(0, 1, 41)
    rows = []

    def collect(shapes):
        for shape in shapes:
            for field in ("x", "y"):
                track = getattr(shape, field, None)
                if hasattr(track, "values"):
                    even = np.linspace(0, 1, len(track.values))
                    phases = even if track.phases is None else track.phases
                    rows.append(np.interp(shares, phases, track.values))
            collect(getattr(shape, "children", ()))

    collect(figure.whole.panels[0].shapes)
    return np.array(rows)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", FIGURES)
def test_a_scaled_law_gives_the_same_figure_and_the_same_claims(name, seed):
    length, time, mass = random_scales(name, seed)
    usual = everyday(name)
    figure = scaled(name, length, time, mass)

    assert claims(figure) == claims(usual)
    assert (figure.warnings, figure.advice) == (usual.warnings, usual.advice)
    assert figure.playback.seconds == pytest.approx(10)
    assert animated(figure) == pytest.approx(animated(usual), abs=1)
    for chart, usual_chart in zip(charts(figure), charts(usual), strict=True):
        for kind in ("growing", "fixed", "dots", "behind"):
            assert len(getattr(chart, kind)) == len(getattr(usual_chart, kind))

    values = record(figure)["values"]
    usual_values = record(usual)["values"]
    assert values.keys() == usual_values.keys()
    for key in values.keys() & {*TIMES, *RATES}:
        in_usual_time = np.array(values[key]) * (time if key in RATES else 1 / time)
        # A Lyapunov exponent is stated to two digits.
        share = 5e-3 if key == "lyapunov" else 1e-4
        assert in_usual_time == pytest.approx(usual_values[key], rel=share), key

    columns = table(figure)
    assert len(columns["t"]) == 1001
    for key, usual_column in table(usual).items():
        # Each column is the usual one times a power of ten.
        size = np.abs(usual_column).max()
        if size > 1e-6:
            factor = 10.0 ** round(math.log10(np.abs(columns[key]).max() / size))
            assert columns[key] / factor == pytest.approx(usual_column, abs=2e-4 * size), key


EARTH = """
let G = 6.674e-11 N m^2/kg^2, M = 1.989e30 kg, m = 5.972e24 kg, g = 0
start x = 1.471e11 m, y = 0 m, y' = 30.29 km/s
anchor sun at=(0, 0)
mass earth at=(x, y) m=m
potential = -G M m/sqrt(x^2 + y^2)
"""
CIRCUIT = """
let L = 1 mH, C = 1 nF
start q = 5e-9 C
L q'' + q/C = 0
"""


def test_the_year_of_the_earth_is_keplers():
    figure = dynamics(EARTH, duration="1.5 yr", plots="x", show="axes")
    gm = 6.674e-11 * 1.989e30
    semi_major_axis = 1 / (2 / 1.471e11 - 30290**2 / gm)
    year = math.tau * math.sqrt(semi_major_axis**3 / gm)
    assert record(figure)["values"]["period"] == pytest.approx(year, rel=1e-9)
    assert f"repeats every {year / 86400:.4g} d." in prose(figure)
    assert "4.73 × 10⁶ times faster than life: one second shows 54.8 d." in prose(figure)
    assert {"Time t (d)", "x (AU)", "y (AU)"} <= {*svg_texts(figure)}
    (line,) = charts(figure)[0].growing
    assert line.x[-1] == pytest.approx(1.5 * 365.25, rel=1e-3)
    assert line.y[0] == pytest.approx(1.471e11 / known_unit("AU").factor, rel=2e-3)


def test_the_period_of_a_circuit_is_thomsons():
    figure = dynamics(CIRCUIT, duration="20 μs", plots="q")
    assert record(figure)["values"]["period"] == pytest.approx(math.tau * 1e-6, rel=1e-9, abs=0)
    columns = table(figure)
    assert list(columns["t"][[1, 3, -1]]) == [2e-8, 6e-8, 2e-5]
    assert columns["q"] == pytest.approx(5e-9 * np.cos(1e6 * columns["t"]), abs=1e-17)
    assert "repeats every 6.283 μs." in prose(figure)
    assert "5 × 10⁵ times slower than life: one second shows 2 μs." in prose(figure)
    texts = [text.replace("\xa0", " ") for text in svg_texts(figure)]
    assert {"Time t (μs)", "q (nC)", "20 μs, 5 × 10⁵ times slower"} <= {*texts}


@pytest.mark.parametrize(
    ("options", "seconds", "rows"),
    [
        ({"duration": "0.01"}, 0.01, 2),
        ({"duration": "600", "l": "1 km"}, 600, 60001),
        ({"duration": "601", "l": "1 km"}, 10, 1001),
        ({"duration": "9 ms"}, 10, 1001),
        ({"duration": "1 h", "l": "100 km", "speed": "1 min/s"}, 60, 1001),
        # The preset's speed of 0.5 was chosen for its own duration.
        ({"duration": "5 ms", "preset": "kapitza"}, 10, 1001),
    ],
)
def test_only_an_unusual_duration_changes_the_speed_and_the_rows(options, seconds, rows):
    figure = render("pendulum", options)
    assert figure.playback.seconds == pytest.approx(seconds)
    assert len(table(figure)["t"]) == rows


@pytest.mark.parametrize("duration", ["10 s", "1 ms"])
def test_a_motion_that_stops_early_is_played_by_its_own_length(duration):
    figure = dynamics(
        "let tau = 1 μs\nstart u = 5 V\nu' = -u/tau\nstop when u < 1", duration=duration
    )
    assert record(figure)["values"]["stop-time"] == pytest.approx(
        1e-6 * math.log(5), rel=1e-6, abs=0
    )
    assert figure.playback.seconds == pytest.approx(10)
    assert len(table(figure)["t"]) == 1001


def test_a_speed_that_leaves_nothing_to_see_is_refused():
    (problem,) = problems("dynamics", {"duration": "20 μs", "speed": "1"}, CIRCUIT)
    assert problem.startswith("speed: at 1, a duration of 2e-05 s would play for 2e-05 s.")
    assert "use 2e-06 to play it in 10 s" in problem


def test_a_still_says_nothing_of_the_playback_and_counts_in_the_unit_of_its_run():
    figure = dynamics(EARTH, duration="3 yr", still="0; 30 day; 1.5 yr", plots="none")
    assert "animation" not in prose(figure)
    texts = {text.replace("\xa0", " ") for text in svg_texts(figure)}
    assert {"t = 0 yr", "t = 30 d", "t = 1.5 yr"} <= texts


@pytest.mark.parametrize(
    ("units", "duration", "sentence"),
    [
        ("AU yr", "2", "3.16 × 10⁷ times faster than life: one second shows 1 yr."),
        ("none", "1000", "One second of the animation shows 100 time units."),
    ],
)
def test_the_pace_is_said_in_a_figures_own_units(units, duration, sentence):
    assert sentence in prose(dynamics("start x = 1\nx' = -x/1000", units=units, duration=duration))


def test_quantities_are_converted_to_a_figures_own_units():
    body = """
let GM = 1.327e20 m^3/s^2
start x = 1.496e8 km, y = 0, y' = 29.78 km/s
x'' = -GM x/(x^2 + y^2)^1.5
y'' = -GM y/(x^2 + y^2)^1.5
mass earth at=(x, y)
"""
    figure = dynamics(
        body, units="AU yr", duration="730.5 day", strobe="2191.5 h", view="-3e8 km to 2; -2 to 2"
    )
    in_si = dynamics(body, duration="2 yr")
    assert record(figure)["duration"] == pytest.approx(2)
    assert figure.view.strobe == pytest.approx(0.25)
    period = record(in_si)["values"]["period"] / known_unit("yr").factor
    assert record(figure)["values"]["period"] == pytest.approx(period, rel=1e-8)


@pytest.mark.parametrize(
    ("units", "typed", "expected"),
    [("cm s", "9.81 m/s^2", 981), ("ft s", "earth", 9.81 / 0.3048), ("km min", "2", 2)],
)
def test_the_option_g_is_converted_to_a_figures_own_units(units, typed, expected):
    figure = dynamics("start y = 1\nmass a at=(0, y) m=1", units=units, g=typed, duration=1)
    assert table(figure)["y"][-1] == pytest.approx(1 - expected / 2)


def test_a_capacitance_is_fitted_to_an_oscilloscopes_trace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [f"{t:.1f},{5 * math.cos(t / 1.05):.5f}" for t in np.arange(100) * 0.2]
    (tmp_path / "trace.csv").write_text("\n".join(["t (μs),q (nC)", *rows]), "utf-8")
    figure = dynamics(CIRCUIT, data="trace.csv", fit="C")
    assert record(figure)["duration"] == pytest.approx(19.8e-6)
    assert record(figure)["values"]["C"] * 1e9 == pytest.approx(1.05**2, rel=1e-5)


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("lc.period", "6.283 μs"),
        ("lc.C", "1 nF"),
        ("lc.(period) [s] 4 digits", "6.283 × 10⁻⁶ s"),
        ("lc.(period / 2) [ns]", "3140 ns"),
        ("earth.period", "365.2 d"),
        ("earth.(period) [yr]", "1 yr"),
    ],
)
def test_the_role_prints_a_readable_unit_unless_it_is_given_one(project, target, expected):
    figures = [
        f".. dynamics::\n   :name: {name}\n   :duration: {duration}\n{indent(body, '   ')}"
        for name, duration, body in (("lc", "20 μs", CIRCUIT), ("earth", "1.1 yr", EARTH))
        if target.startswith(name)
    ]
    project.write("index.rst", "\n\n".join([f":pendulum:`{target}`", *figures]))
    assert not project.build()
    assert project.page().select_one(".body p").text.replace("\xa0", " ") == expected


@pytest.mark.parametrize("body", ["floor y=0\nmass a at=(0, 0.1 nm)", "mass a at=(0, 0)"])
def test_a_lone_mass_that_falls_by_an_atoms_width_is_not_at_rest(body):
    figure = render("mechanism", {"duration": "8 μs"}, body)
    assert "nothing moves" not in prose(figure)
    assert np.ptp(table(figure)["a.y"]) > 0.99e-10


STIFF = {
    "relaxation": ("dynamics", {}, "start x = 0\nx' = -1e7 (x - cos(t))"),
    "van der Pol": ("dynamics", {"duration": "5000"}, "start x = 2\nx'' = 3000 (1 - x^2) x' - x"),
    "Robertson": (
        "dynamics",
        {"duration": "1e5"},
        "start a = 1\na' = -0.04 a + 1e4 b c\nb' = 0.04 a - 1e4 b c - 3e7 b^2\nc' = 3e7 b^2",
    ),
    "hard spring": (
        "dynamics",
        {},
        "start x = 0.6, y = -0.8\nanchor o at=(0, 0)\nmass b at=(x, y) m=1\nspring o b k=1e11",
    ),
    "thick oil": ("pendulum", {"damping": "1e6"}, ""),
    "overdamped": ("spring-mass", {"damping": "1e7"}, ""),
    "mechanism": ("mechanism", {}, "anchor o at=(0, 0)\nmass b at=(1, 0)\nspring o b k=1e9"),
}
ONLY_LONG = {
    "circuit": ("dynamics", {}, CIRCUIT),
    "orbit": ("dynamics", {"duration": "1e6 yr"}, EARTH),
    "rotor": ("pendulum", {"duration": "1 day", "omega": "900"}, ""),
    "fast spring": ("spring-mass", {"k": "1e12"}, ""),
}


@pytest.mark.parametrize("name", STIFF)
def test_a_run_that_is_refused_for_its_stiffness_says_so(name):
    (problem,) = problems(*STIFF[name])
    assert "would take too long" in problem
    assert re.search("(are|is) stiff", problem)


@pytest.mark.parametrize("name", ONLY_LONG)
def test_a_run_that_is_only_too_long_is_not_called_stiff(name):
    (problem,) = problems(*ONLY_LONG[name])
    assert "stiff" not in problem
    assert re.search(r"Use a duration of \S+ s or less", problem)
