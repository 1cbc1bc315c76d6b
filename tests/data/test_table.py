"""Files as instruments and students save them give the numbers of the clean file."""

import io
import random
import tempfile
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from sphinx_pendulum._data.table import limits
from sphinx_pendulum._data.table.headings import read_heading
from sphinx_pendulum._data.table.reader import read_table
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._options import files, source

NAN = np.nan
VALUES = [[0, 0.05, 0.1, 0.15], [1.25, 0.5, -0.06818, -1]]
ROWS = "0,1.25\n0.05,0.5\n0.1,-6.818E-2\n0.15,-1\n"
CLEAN = "t (s),x (m)\n" + ROWS
TABS, SPACES = ROWS.replace(",", "\t"), ROWS.replace(",", "   ")
GERMAN = ROWS.replace(",", ";").replace(".", ",")


def read(text):
    """The table of a file that holds those bytes, or that text in UTF-8."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "lab.csv")
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        figure = source.Source("pendulum", (("data", str(path)),)).with_data_read()
    return read_table(figure.data_file.content)


def fault(table, column):
    """The message for that column if all rows are used."""
    with pytest.raises(SetupError) as caught:
        table.check([column], np.ones(len(table.lines), bool))
    return str(caught.value)


def each_row(form, rows=ROWS, separator=","):
    cells = (row.split(separator) for row in rows.splitlines())
    return "".join(form.format(*row, n=n) + "\n" for n, row in enumerate(cells))


SHAPES = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n") + "\r\n",
    "cr": CLEAN.replace("\n", "\r").rstrip(),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "cp1252": ("Länge 5 µm\n" + CLEAN).encode("cp1252"),
    "phyphox": '"t (s)";"x (m)"\n' + GERMAN,
    "excel": "sep=;\nt [s];x [m];;\n" + GERMAN.replace("\n", ";;\n") + ";;;\n",
    "quoted decimal commas": "t (s),x (m)\n" + each_row('"{}","{}"', GERMAN, ";"),
    "decimal commas, spaces": "t/s x/m\n" + GERMAN.replace(";", " "),
    "decimal commas, comma and space": "t/s, x/m\n" + GERMAN.replace(";", ", "),
    "tracker": "mass A\t\nt (s)\tx (m)\t\n" + TABS.replace("\n", "\t\n"),
    "logger pro": "Vernier Format 2\nlab.cmbl 3/4/2024\nLatest\nTime\tPosition\nt\tx\ns\tm\n\n"
    + TABS,
    "logger pro csv": '"Latest: t (s)","Latest: x (m)"\n' + ROWS,
    "capstone": "Run #1,Run #1\nt (s) Run #1,x (m) Run #1\n" + ROWS,
    "savetxt": "# made today\n# t (s) x (m)\n" + SPACES,
    "savetxt with commas above": "# t (s),x (m)\n" + SPACES,
    "matlab": "% t / s   x / m\n% second try\n" + SPACES,
    "units in words": "t in s x in m\n" + SPACES,
    "row of units": "t x\n(s) (m)\n--- ---\n" + SPACES,
    "titles with numbers": "Lab 3, group 2\nLength,0.5\nTime,12:30\n2024\n" + CLEAN,
    "table of settings": "l,m\n0.5,0.2\n\n" + CLEAN,
    "many settings": "".join(f"key {n},{n}\n" for n in range(30)) + CLEAN,
    "comments": CLEAN.replace("0.5\n", "0.5 # bumped it\n# 1,2\n\n"),
    "unicode": CLEAN.replace(",-", ",\u00a0−"),
    "full width": CLEAN.replace("(", "（").replace(")", "）").replace("5", "５"),
    "heading on two lines": '"t\n(s)","x\n(m)"\n' + ROWS,
    "aligned with tabs": "t (s)\t\tx (m)\n" + TABS,
    "serial monitor": "Ready\nt (s), x (m)\nGo!\n" + each_row("10:15:02.12{n} -> {}, {}"),
    "serial plotter": "Ready\n" + each_row("t(s):{},x(m):{}"),
    "serial labels": each_row("t = {} s  x = {} m"),
    "units in cells": "t,x\n" + each_row("{} s,{}m"),
    "zeros at the end": CLEAN + "\0" * 500,
    "zeros after cp1252": ("Länge 5 µm\n" + CLEAN).encode("cp1252") + bytes(501),
    "zeros after utf-16": CLEAN.encode("utf-16-le") + bytes(501),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "a byte that cp1252 lacks": ("Länge für Versuch A\n" + CLEAN).encode("cp850"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_clean_table(shape):
    table = read(SHAPES[shape])
    assert_array_equal(table.values, VALUES)
    assert [(h.name, h.unit) for h in table.headings] == [("t", "s"), ("x", "m")]
    assert (table.skipped, table.unreadable) == ((), {})


@pytest.mark.parametrize("text", [ROWS, TABS, SPACES, GERMAN, "My first lab\n" + SPACES])
def test_no_header(text):
    table = read(text)
    assert_array_equal(table.values, VALUES)
    assert [h.text for h in table.headings] == ["", ""]


@pytest.mark.parametrize(
    ("text", "name", "unit"),
    [
        ("Time (s)", "Time", "s"),
        ("Time[s]", "Time", "s"),
        ("t / s", "t", "s"),
        ("omega / rad/s", "omega", "rad/s"),
        ("omega / (rad/s)", "omega", "rad/s"),
        ("Gyroscope x (rad/s)", "Gyroscope x", "rad/s"),
        ("θ in °", "θ", "°"),
        ("v in m/s", "v", "m/s"),
        ("t, s", "t", "s"),
        ("dx/dt", "dx/dt", ""),
        ("dx/dt (m/s)", "dx/dt", "m/s"),
        ("dx/dt / m/s", "dx/dt", "m/s"),
        ("drehung/deg", "drehung", "deg"),
        ("x(t)", "x", ""),
        ("x' (m/s)", "x′", "m/s"),
        ("x'", "x′", ""),
        ("mass in water", "mass in water", ""),
    ],
)
def test_headings(text, name, unit):
    assert (read_heading(text).name, read_heading(text).unit) == (name, unit)


@pytest.mark.parametrize(
    ("header", "form", "names"),
    [
        (",t,x", "{n},{},{}", ["", "t", "x"]),
        ("Unnamed: 0,θ,θ", "{n},{},{}", ["Unnamed: 0", "θ", "θ"]),
        (",0,1", "{n},{},{}", ["", "", ""]),
        ("   t  x", "{n}  {}  {}", ["", "t", "x"]),
        ('"t","x"', '"{n}",{},{}', ["", "t", "x"]),
        (",t,x", ",{},{}", ["", "t", "x"]),
        ("who,t,x", '"Ann, Bo",{},{}', ["who", "t", "x"]),
        ("run\tt\tx", "Run 1\t{}\t{}", ["run", "t", "x"]),
        ("date;t;x", "2024-03-01 10:00:0{n};{};{}", ["date", "t", "x"]),
    ],
)
def test_index_empty_and_text_columns_keep_their_places(header, form, names):
    table = read(header + "\n" + each_row(form))
    assert [h.text for h in table.headings] == names
    assert_array_equal(table.values[1:], VALUES)
    assert not table.unreadable


@pytest.mark.parametrize("gap", ["", "NaN", "-inf", "#DIV/0!", "#N/A", "#WERT!", "--", "1e999"])
def test_gaps(gap):
    table = read(f"v,t\n{gap},0.5\n2.5,1.5\n{gap},2.5\n3.5,{gap}\n")
    assert_array_equal(table.values, [[NAN, 2.5, NAN, 3.5], [0.5, 1.5, 2.5, NAN]])
    assert (table.skipped, table.unreadable) == ((), {})


def test_rows_may_end_where_a_rate_is_missing():
    table = read("t\tx\tv\n0\t1\n1\t2\t1.5\n2\t4\t2.5\n3\t7\n")
    assert_array_equal(table.values[2], [NAN, 1.5, 2.5, NAN])


@pytest.mark.parametrize("separator", ",;\t ")
def test_lines_left_out_are_counted(separator):
    text = "t,x\n0.5,1\n\n1.5,2\nt,x\n# note\n2.5,3\n3.5,4\n4.\nMean,2.5\n"
    table = read(text.replace(",", separator))
    assert_array_equal(table.values[1], [1, 2, 3, 4])
    assert (table.lines.tolist(), table.skipped) == ([2, 4, 7, 8], (5, 9, 10))


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("0,5;1,234\n1,5;2,345\n", 2.345),
        ("0,5;999,5\n1,5;1.234,5\n", 1234.5),
        ("0,5;999,5\n1,5;1\u202f234,5\n", 1234.5),
        ('0.5,999.5\n1.5,"1,234.5"\n', 1234.5),
        ("1000,512,3\n1020,498,4\n", 4),
        ("t,a,b,c\n0,5,1,2\n1,5,1,3\n", 3),
        ("x\n0.5\n1.5\n", 1.5),
    ],
)
def test_what_has_one_reading_is_read(text, last):
    table = read(text)
    assert (table.values[-1, -1], table.unreadable) == (last, {})


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1.2.3", "0.5", "0.6"], 'line 2: "1.2.3" in column 2 is not a number'),
        (["0.5", "oops", "0.6"], 'line 3: "oops" in column 2 is not a number'),
        (["0.5", "0.6", "1_0"], 'line 4: "1_0" in column 2 is not a number'),
        (["0.5", "0,6", "0.7"], 'line 3: "0,6" in column 2 has a decimal comma'),
        (["987", "1,234", "1,456"], 'line 3: "1,234" in column 2 can be read in two ways'),
        (["0,5", "1.234", "0,7"], 'line 3: "1.234" in column 2 can be read in two ways'),
        (["1 m", "2 m", "3 cm"], 'line 4: "3 cm" in column 2 has another unit'),
    ],
)
def test_a_doubtful_cell_spoils_only_its_column(cells, message):
    table = read("t;x\n" + "".join(f"{n};{cell}\n" for n, cell in enumerate(cells)))
    assert list(table.unreadable) == [1]
    assert fault(table, 1).startswith(message)
    assert_array_equal(table.values[0], [0, 1, 2])


def test_a_spoilt_first_row_is_no_title():
    assert read("a,b\noops,2\n" + ROWS).skipped == (2,)
    assert fault(read("a,b\nabout 0.0,2\n" + ROWS), 0).startswith('line 2: "about 0.0"')


def workbook():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    return content.getvalue()


REFUSED = {
    "decimal commas": ("t,x\n0,5,1,2\n0,6,1,3\n", 'line 2: in "0,5,1,2", a comma may'),
    "no header": ("0,5,1,2\n0,6,-1,3\n", "line 1: .* a comma may"),
    "some decimal commas": ("t,x\n0,1\n0,5,1,2\n1,2\n1,5,3\n", "line .* a comma may"),
    "thousands": ("t,x\n0.5,998.5\n1.5,1,002.5\n2.5,997.5\n", "line 3: .* thousands"),
    "mostly thousands": ("t,x\n980,0.5\n1,000,0.6\n1,020,0.7\n", "line 3: .* thousands"),
    "decimal commas and text": ("t,x,who\n0,5,1,2,A\n0,6,1,3,A\n", "line 2: .* a comma may"),
    "two rows in one": ("t;x\n0;1\n1;2;2;3\n3;4\n4;5\n", "line 3: .* has 4 cells"),
    "gap": ("t x v\n0 1 2\n1 2\n2 3 4\n", 'line 3: "1 2" has 2 cells .* Write nan'),
    "xlsx": (workbook(), "save as CSV"),
    "xls": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(50), "save as CSV"),
    "binary": (random.Random(1).randbytes(2000), "not a text file"),
    "empty": (" \n\n", "empty"),
    "header only": ("t,x\n", "no rows of numbers"),
    "wide": ("1.5," * 1001, "line 1: .* columns"),
    "long line": ("1" * 200_000, "line 1: .* characters"),
    "long": ("1,2\n" * 1_100_000, "more than 500000 rows"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refused(case):
    content, message = REFUSED[case]
    with pytest.raises(SetupError, match=message):
        read(content).check([], np.ones(9, bool))


@pytest.mark.parametrize(
    ("module", "limit", "size"),
    [(limits, "MOST_ROWS", 4), (files, "LARGEST_DATA", len(CLEAN)), (limits, "MOST_CELLS", 10)],
)
def test_limits(monkeypatch, module, limit, size):
    monkeypatch.setattr(module, limit, size)
    read(CLEAN)
    with pytest.raises(SetupError, match="limit"):
        read(CLEAN + "1,2\n")


def test_a_long_file_keeps_every_digit():
    values = np.random.default_rng(1).normal(size=(3000, 3))
    content = io.BytesIO()
    np.savetxt(content, values, header="t x y")
    assert_array_equal(read(content.getvalue()).values, values.T)


PIECES = [*'\n\n\n,,;\t "#%()/:=-.e012\0', "1.5", "1,234", "nan", "t", "s", "sep=", "٣", "\u2003"]


@settings(max_examples=300, deadline=None)
@example("0 1\n\x85\n2 3\n")
@example('0\n1,234:"')
@given(st.binary() | st.lists(st.sampled_from(PIECES), max_size=60).map("".join))
def test_any_bytes_give_a_table_or_a_message(content):
    try:
        table = read(content)
    except SetupError:
        return
    assert table.values.shape == (len(table.headings), len(table.lines))
    assert table.values.size
    assert not np.isinf(table.values).any()
