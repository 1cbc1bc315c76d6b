"""Measurements beside the model: which are read, what is drawn and what is said."""

import gzip
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lab_files import SWING, noisy, saved, swing
from plotted import charts
from support import content, problems, prose, record, soup, table

from sphinx_pendulum import SetupError, render
from sphinx_pendulum._data.ghost import ghost_of
from sphinx_pendulum._model.study import no_cache
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.simulate import results
from sphinx_pendulum._request.request import read_request
from sphinx_pendulum._request.site import SiteConfig
from sphinx_pendulum._systems import SYSTEMS

TIMES = np.arange(121) / 30
THETA, OMEGA = swing(TIMES)
ERRORS = noisy(0 * TIMES, 0.01)
X, Y = 0.5 * np.sin(THETA), -0.5 * np.cos(THETA)
ROD = "anchor top at=(0, 0)\nmass bob from=top length=0.5 angle=10\nrod top bob"
PARTS = "start q = 10°\nmass bob at=(sin(q)/2, -cos(q)/2)"


def lab(data, **options):
    return render("pendulum", SWING | {"data": data} | options)


def test_the_dots_and_the_difference_are_those_of_the_file(tmp_path):
    data = saved(tmp_path, "t,theta,omega", TIMES, THETA + ERRORS, OMEGA - 3 * ERRORS)
    figure = lab(data, plots="angle, phase, energy, residuals of omega")
    angle, phase, energy, residuals = charts(figure)
    assert angle.dots[0].x == pytest.approx(TIMES)
    assert angle.dots[0].y == pytest.approx(np.degrees(THETA + ERRORS))
    assert angle.growing[0].y[0] == pytest.approx(np.degrees(0.7))
    assert {"model", "measured"} <= {*angle.texts} & {*phase.texts}
    points = np.degrees(THETA + ERRORS) + 1j * np.degrees(OMEGA - 3 * ERRORS)
    drawn = phase.dots[0].x + 1j * phase.dots[0].y
    assert np.abs(drawn[:, None] - points).min(axis=1).max() < 1e-6
    assert not energy.dots
    assert residuals.dots[0].y == pytest.approx(np.degrees(-3 * ERRORS), abs=1e-3)
    rms, found = np.sqrt(np.mean(ERRORS**2)), record(figure)
    assert found["duration"] == 4
    assert found["data"] == {
        "rows": 121,
        "skipped": 0,
        "rms": pytest.approx({"theta": rms, "omega": 3 * rms}, rel=1e-4),
        "parts_at": None,
    }
    assert f"differ by {np.degrees(rms):.2g}° in θ" in prose(figure)


def test_a_spectrum_shows_the_measured_peak(tmp_path):
    times = np.arange(1000) / 50
    data = saved(tmp_path, "t,x", times, 0.1 * np.cos(7 * times))
    measured = charts(render("spring-mass", {"data": data, "plots": "spectrum"}))[0].dots[0]
    assert measured.x[measured.y.argmax()] == pytest.approx(7, abs=0.05)
    assert measured.y.max() == pytest.approx(0.1, rel=0.02)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_figures_own_csv_lies_on_it(system, tmp_path):
    options = {"preset": next(iter(SYSTEMS[system].presets)), "duration": 1}
    render(system, options).save(data := tmp_path / "own.csv")
    figure = render(system, options | {"data": data})
    assert max(record(figure)["data"]["rms"].values()) < 1e-6
    assert "grey outline" in prose(figure)
    assert not figure.warnings


def rows(pattern, times=TIMES, angles=THETA + ERRORS):
    return "".join(
        pattern.format(t, a, n=n) for n, (t, a) in enumerate(zip(times, angles, strict=True))
    )


DEGREES = np.degrees(THETA + ERRORS)
SHAPES = {
    "no header": (rows("{:.9E}\t{:.9E}\r\n").encode(), "t = 1; theta = 2"),
    "commented": (("% t (s)  θ (rad)\n" + rows("{:.9f}   {:.9f}\n")).encode("utf-16"), ""),
    "index": ((",Time,,theta,theta\n" + rows("{n},{0},,{1},{1}\n")).encode(), ""),
    "german": (
        ('Versuch 3\n"Zeit (s)";"Winkel (°)"\n' + rows("{};{}\n", angles=DEGREES))
        .replace(".", ",")
        .encode("cp1252"),
        "theta = Winkel",
    ),
    "late": (
        ("t/ms,theta/deg\n" + rows("{},{}\n", 1000 * TIMES + 5000, DEGREES % 360)).encode(),
        "",
    ),
    "own units": (
        ("a,b\n" + rows("{},{}\n", TIMES / 60, DEGREES)).encode(),
        "t [min] = a, θ (Grad) = B",
    ),
    "capitals": (("T (S),THETA (RAD)\n" + rows("{},{}\n")).encode(), ""),
    "temperature": (("t,T,theta\n" + rows("{},20,{}\n")).encode(), ""),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_files_as_students_save_them_give_the_clean_result(shape, tmp_path):
    text, columns = SHAPES[shape]
    (path := tmp_path / "lab.txt").write_bytes(text)
    figure = lab(path, **({"columns": columns} if columns else {}))
    assert record(figure)["data"]["rms"] == pytest.approx(
        {"theta": np.sqrt(np.mean(ERRORS**2))}, rel=1e-4
    )
    assert charts(figure)[0].dots[0].y == pytest.approx(DEGREES, abs=1e-5)
    assert not figure.warnings


def test_an_angle_that_wraps_goes_on_over_the_top(tmp_path):
    theta, _ = swing(TIMES, theta=0, omega=12, decay=0)
    data = saved(tmp_path, "t,theta", TIMES, (theta + np.pi) % (2 * np.pi) - np.pi)
    figure = lab(data, theta=0, omega="12 rad/s", damping=0)
    assert charts(figure)[0].dots[0].y == pytest.approx(np.degrees(theta), abs=1e-4)
    assert record(figure)["data"]["rms"]["theta"] < 1e-6


def test_gaps_are_counted_and_a_window_starts_at_its_first_row(tmp_path):
    theta = np.where(np.isin(np.arange(121), [3, 40, 41]), np.nan, THETA)
    data = saved(tmp_path, "t,theta", TIMES + 5, theta)
    assert "118 rows of lab.csv are used. 3 rows are skipped" in prose(lab(data))
    figure = lab(data, window="5.99 to 8 s", theta=f"{THETA[30]} rad", omega=f"{OMEGA[30]} rad/s")
    found = record(figure)
    assert (found["duration"], found["data"]["rows"], found["data"]["skipped"]) == (2, 59, 2)
    assert found["data"]["rms"]["theta"] < 1e-6
    assert "t = 0 is the file’s time 6 s" in prose(figure)
    assert record(lab(data, window="from 8 s"))["duration"] == 1
    assert record(lab(data, window="to 5500 ms"))["duration"] == 0.5
    assert (
        "30 rows of lab.csv are used. 3 rows are skipped, since they lack a time or a value."
        " 88 more" in prose(lab(data, duration=1))
    )


def test_they_part_where_the_difference_stays_large(tmp_path):
    theta = THETA + 0.4 * (TIMES > 2.49)
    theta[10] += 1
    figure = lab(saved(tmp_path, "t,theta", TIMES, theta))
    assert record(figure)["data"]["parts_at"] == pytest.approx(2.5)
    assert "They part after 2.5 s." in prose(figure)
    wrong_start = lab(saved(tmp_path, "t,theta", TIMES, THETA), theta=5)
    assert "differ from the start, where θ = 40.1° was measured" in prose(wrong_start)


@pytest.mark.parametrize(("amplitude", "guess"), [(40, 40), (3, 3), (5, 30), (170, 30)])
def test_degrees_without_a_unit_get_a_warning_whose_remedy_works(amplitude, guess, tmp_path):
    theta, _ = swing(TIMES, theta=np.radians(amplitude), omega=0)
    options = {"theta": guess, "omega": 0}
    assert not lab(saved(tmp_path, "t,theta", TIMES, theta), **options).warnings
    data = saved(tmp_path, "t,theta", TIMES, np.degrees(theta))
    (warning,) = lab(data, **options).warnings
    remedy = re.search(r"looks like degrees.* :columns: (.*?)\. ", warning)[1]
    mended = lab(data, columns=remedy, **options)
    assert not mended.warnings
    assert charts(mended)[0].dots[0].y == pytest.approx(np.degrees(theta), abs=1e-6)


def ghost(system, options, body=""):
    source = Source(system, tuple(options.items()), body).with_data_read()
    return ghost_of(results(read_request(source, SiteConfig()).specs, no_cache)[0])


@pytest.mark.parametrize(
    ("system", "body", "headings", "columns", "x"),
    [
        ("pendulum", "", "theta", [THETA], "x"),
        ("pendulum", "", "x,y", [X, Y], "x"),
        ("mechanism", ROD, "bob.x,bob.y", [X, Y], "bob.x"),
        ("mechanism", ROD, "top-bob.angle", [THETA], "bob.x"),
        ("dynamics", PARTS, "q", [THETA], "bob.x"),
        ("dynamics", PARTS, "bob.x,bob.y", [X, Y], "bob.x"),
        ("dynamics", "start x = 1\nx' = v\nv' = -x\nmass b at=(x, 0)", "x", [X], "b.x"),
        ("spring-mass", "", "x", [X], "x"),
    ],
)
def test_the_ghost_has_the_measured_pose(system, body, headings, columns, x, tmp_path):
    options = {"data": saved(tmp_path, f"t,{headings}", TIMES, *columns)}
    found = ghost(system, options | ({"l": 0.5} if system == "pendulum" else {}), body)
    assert found.is_known.all()
    assert found.result[x] == pytest.approx(0.5 * np.sin(swing(found.result.times)[0]), abs=1e-4)


@pytest.mark.parametrize(
    ("system", "heading", "values", "every"),
    [
        ("pendulum", "omega", OMEGA, 1),
        ("pendulum", "y", 2 * Y, 1),
        ("pendulum", "theta", THETA, 21),
        ("double-pendulum", "theta1", THETA, 1),
    ],
)
def test_no_ghost_where_the_pose_is_not_known(system, heading, values, every, tmp_path):
    data = saved(tmp_path, f"t,{heading}", TIMES[::every], values[::every])
    assert ghost(system, {"data": data}) is None


def test_the_ghost_hides_in_a_gap_and_after_the_last_row(tmp_path):
    kept = (TIMES <= 1) | (TIMES >= 2)
    data = saved(tmp_path, "t,theta", TIMES[kept], THETA[kept])
    found = ghost("pendulum", SWING | {"data": data, "duration": 5})
    assert [*found.is_known[found.result.times.searchsorted([0.5, 1.5, 3, 4.5])]] == [1, 0, 1, 0]


def test_a_double_pendulum_starts_as_the_first_row(tmp_path):
    own = render("double-pendulum", {"theta1": 100, "theta2": -20, "omega2": 50, "duration": 1})
    own.save(data := tmp_path / "own.csv")
    assert table(render("double-pendulum", {"data": data}))["theta2"] == pytest.approx(
        table(own)["theta2"], abs=1e-6
    )


def test_many_rows_make_a_small_figure_and_all_count(tmp_path):
    times = np.linspace(0, 4, 50_000)
    errors = noisy(0 * times, 0.01)
    errors[23_456] = 1.5
    figure = lab(
        saved(tmp_path, "t,theta", times, swing(times)[0] + errors), plots="angle, residuals"
    )
    assert record(figure)["data"]["rms"]["theta"] == pytest.approx(
        np.sqrt(np.mean(errors**2)), rel=1e-5
    )
    assert charts(figure)[1].dots[0].y.max() == pytest.approx(np.degrees(1.5), abs=0.5)
    assert len(gzip.compress(content(figure, "svg"))) < 20_000


def test_runs_share_the_dots_and_each_has_its_difference(tmp_path):
    options = {name: value for name, value in SWING.items() if name != "l"}
    options |= {"data": saved(tmp_path, "t,theta", TIMES, THETA), "vary": "l = 0.5; 0.6"}
    figure = render("pendulum", options)
    (chart,) = charts(figure)
    assert (len(chart.dots), len(chart.growing)) == (1, 2)
    apart = THETA - swing(TIMES, 0.6, 0.025 / 0.36)[0]
    assert [run["data"]["rms"]["theta"] for run in record(figure)["runs"]] == pytest.approx(
        [0, np.sqrt(np.mean(apart**2))], abs=1e-6
    )


def test_a_defined_variable_can_be_measured_and_may_be_called_residuals(tmp_path):
    data = saved(tmp_path, "t,s (cm)", TIMES, 50 * THETA)
    figure = lab(data, define="s [m] = l theta; residuals = 2 t", plots="s, residuals")
    assert record(figure)["data"]["rms"] == pytest.approx({"s": 0}, abs=1e-6)
    assert charts(figure)[1].growing[0].y[-1] == pytest.approx(8)


def test_the_files_name_stays_text(tmp_path):
    figure = lab(saved(tmp_path, "t,theta", TIMES, THETA, name="<b>{count}&.csv"))
    assert "121 rows of <b>{count}&.csv" in prose(figure)
    assert str(tmp_path) not in figure.html()
    assert not soup(figure.html()).select(".pendulum-prose b b")


CLEAN = "t,theta\n0,0.1\n0.1,0.2\n0.2,0.3\n"


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        (CLEAN[8:], {}, r"hold the time. The file has 2 columns and no headings.*t = 1; theta = 2"),
        (CLEAN.replace("theta", "Winkel"), {}, r'one of theta, omega.*2 "Winkel"'),
        (CLEAN, {"columns": "theta = thetta"}, 'heading "thetta". Did you mean "theta"'),
        (CLEAN, {"columns": "teta = 2"}, 'columns: "teta" is not known here. Did you mean "theta"'),
        ("t,theta\n0,(1)\n1,(2)\n", {}, r'column 2 \("theta"\) holds no numbers'),
        (CLEAN, {"columns": "theta = 3"}, "no column 3. Allowed: 1 to 2"),
        (CLEAN, {"columns": "theta = 2; θ = 1"}, "theta is given twice"),
        ("t,x,x\n0,1,2\n1,2,3\n", {}, "columns 2 and 3 can both be x.*x = 2"),
        (CLEAN.replace("theta", "theta (cm)"), {}, 'unit "cm". Allowed: rad, °, deg'),
        (CLEAN + "0.1,0.4\n", {}, "line 5: the time goes back from 0.2 s to 0.1 s"),
        (CLEAN + "0.3,1.2.3\n0.4,1\n", {}, 'line 5: "1.2.3"'),
        (CLEAN + "0.3,1e200\n", {}, "line 5: 1e\\+200 in column 2"),
        (CLEAN + "9000,0\n", {}, r"last 9000 s.*t \[ms\] = 1"),
        (CLEAN, {"window": "5 to 9 s"}, "times go from 0 s to 0.2 s"),
        (CLEAN, {"window": "9 to 5 s"}, "Swap"),
        (CLEAN, {"window": "1 to 5 m"}, 'window: .* has the unit "m"'),
        (CLEAN, {"plots": "residuals of omega"}, "omega has no residuals.*Allowed: theta"),
        ("PK\x03\x04", {}, "save as CSV"),
        (None, {"data": "nowhere.csv"}, '"nowhere.csv" cannot be read'),
        (None, {"fit": "l"}, "fit has no effect without data"),
        (None, {"plots": "residuals"}, "needs the option data"),
        (None, {"plots": "residuals of theta"}, "needs the option data"),
    ],
)
def test_a_mistake_names_its_place_and_the_remedy(text, options, said, tmp_path):
    if text:
        (path := tmp_path / "lab.csv").write_text(text, "utf-8")
        options = {"data": path} | options
    (problem,) = problems("pendulum", options)
    assert re.search(said, problem)


CELLS = st.sampled_from(["", "0", "1e-300", "-7", "1e99", "nan", "x"]) | st.floats(-2, 2).map(str)


@settings(max_examples=40)
@given(
    st.sampled_from(["theta", "x,y", "omega,theta (°)", "total"]),
    st.lists(st.tuples(st.sampled_from([0, 1e-9, 0.02, 0.3]), CELLS, CELLS), max_size=9),
    st.sampled_from(
        [{}, {"fit": "theta"}, {"plots": "phase spectrum residuals"}, {"duration": 0.01}]
    ),
)
def test_any_rows_give_a_figure_or_a_message(tmp_path_factory, headings, cells, options):
    times = np.cumsum([row[0] for row in cells])
    count = headings.count(",") + 1
    lines = [",".join([str(t), *row[1 : count + 1]]) for t, row in zip(times, cells, strict=True)]
    (path := tmp_path_factory.mktemp("lab") / "a.csv").write_text(
        "\n".join([f"t,{headings}", *lines]), "utf-8"
    )
    try:
        figure = render("pendulum", {"data": path} | options)
    except SetupError as error:
        refusals = error.problems
    else:
        refusals = []
        assert np.isfinite([*record(figure)["data"]["rms"].values()]).all()
        assert "nan" not in figure.svg()
    assert all(one.startswith(("data: ", "fit: ")) for one in refusals)


def test_a_figure_without_parts_claims_no_outline(tmp_path):
    data = saved(tmp_path, "t,V", TIMES, np.exp(-TIMES))
    figure = render("dynamics", {"data": data}, "start V = 1\nV' = -V")
    assert record(figure)["data"]["rms"]["V"] < 1e-8
    assert "outline" not in prose(figure)
