"""Only the rows and columns that a figure uses can be at fault."""

import numpy as np
import pytest
from support import problems, record

from sphinx_pendulum import render

TIMES = np.arange(40) / 20
ROWS = [f"{t:.2f};{0.1 * np.cos(5 * t):.6f}" for t in TIMES]
SPRING = {"k": 25, "x0": 0.1, "plots": "none"}


def options(folder, lines, **more):
    (path := folder / "lab.csv").write_text("\n".join(lines), "utf-8")
    return SPRING | {"data": path} | more


def used(folder, lines, **more):
    """The rows that are used and skipped, which must lie on the closed form."""
    figure = render("spring-mass", options(folder, lines, **more))
    data = record(figure)["data"]
    assert data["rms"]["x"] < 1e-6
    assert not figure.warnings
    return data["rows"], data["skipped"]


FAULTS = {
    "time goes back": "1.41;0.01",
    "time is lost": "0;0.01",
    "huge time": "1e200;0.01",
    "spoilt time": "1.5.0;0.01",
    "spoilt value": "1.50;0.0?1",
    "other unit": "1.50;3 cm",
    "other decimal mark": "1.50;0,01",
    "huge value": "1.50;1e200",
    "two rows in one": "1.50;0.011.55;0.02",
}


@pytest.mark.parametrize("separator", ";, ")
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_counts_only_in_a_row_that_is_used(fault, separator, tmp_path):
    lines = ["t;x", *ROWS[:30], FAULTS[fault], *ROWS[31:]]
    lines = [line.replace(";", separator) for line in lines]
    assert used(tmp_path, lines, window="to 1 s") == (21, 0)
    assert used(tmp_path, lines, duration=1)[0] == 21
    (problem,) = problems("spring-mass", options(tmp_path, lines))
    assert "line 32: " in problem


@pytest.mark.parametrize("row", ["0.1?;0.01", "0.10;oops", "1.5;0.01", "0.10;0.010.15;0.02"])
def test_a_fault_before_the_window_does_not_count(row, tmp_path):
    later = [f"{t + 1:.2f};{0.1 * np.cos(5 * t):.6f}" for t in TIMES]
    lines = ["t;x", "0.00;0.01", "0.05;0.01", row, "0.20;0.01", *later]
    assert used(tmp_path, lines, window="from 1 s") == (40, 0)


@pytest.mark.parametrize("row", ["0.5.0;0.01", "0.50;oops", "0.31;0.01", "0.50;0.010.55;0.02"])
def test_a_fault_within_the_window_does(row, tmp_path):
    lines = ["t;x", *ROWS[:10], row, *ROWS[11:]]
    (problem,) = problems("spring-mass", options(tmp_path, lines, window="0.2 to 1 s"))
    assert "line 12: " in problem


def test_a_second_run_in_the_window_is_refused(tmp_path):
    (problem,) = problems("spring-mass", options(tmp_path, ["t;x", *ROWS, *ROWS], window="to 1 s"))
    assert "line 42: the time goes back" in problem


NOTES = ["Source;CH1", "Points;40", "Unit;V", "Range;2.0", "Average;16", "Shift;0.0"] + [";"] * 40
SIDES = {
    "settings on the left": [f"{note};;{row}" for note, row in zip(NOTES, ROWS, strict=False)],
    "and a header": [f"{note};;{row}" for note, row in zip(NOTES, ["t;x", *ROWS], strict=False)],
    "another sensor fails": [
        f"{'ERR' if n % 9 == 4 else n};20;;{row}" for n, row in enumerate(ROWS)
    ],
    "a note on the right": [f"1;2;;{row}" + ";;Length;0.5" * (n < 3) for n, row in enumerate(ROWS)],
}


@pytest.mark.parametrize("side", SIDES)
def test_words_in_other_columns_cost_no_row(side, tmp_path):
    assert used(tmp_path, SIDES[side], columns="t = 4; x = 5") == (40, 0)


def test_a_total_is_no_measurement(tmp_path):
    lines = ["who;t;x", *(f"Ann;{row}" for row in ROWS), "Total;39.00;-0.07"]
    assert used(tmp_path, lines) == (40, 1)


@pytest.mark.parametrize(
    "heading", ["Zeit t / s", "Zeit t in s", "Time, t (s)", "TEMPS T", "Laufzeit t [s]"]
)
def test_a_word_with_its_symbol_names_the_time(heading, tmp_path):
    assert used(tmp_path, [f"{heading};x / m", *ROWS]) == (40, 0)


def test_a_plain_time_comes_before_a_described_one(tmp_path):
    assert used(tmp_path, ["Fallzeit t / s;t;x", *(f"0.3;{row}" for row in ROWS)]) == (40, 0)


@pytest.mark.parametrize("heading", ["Temperatur t / °C", "Periode T / s", "Delta t / s"])
def test_other_headings_with_a_t_do_not(heading, tmp_path):
    (problem,) = problems("spring-mass", options(tmp_path, [f"{heading};x", *ROWS]))
    assert "no column is known to hold the time" in problem
