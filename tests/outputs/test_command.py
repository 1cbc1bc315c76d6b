import json
import os
import signal
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest
from support import SVG, pendulum, soup, table

from sphinx_pendulum import render
from sphinx_pendulum._cli import main

HOSTILE = '</title></svg><script>alert("&")</script>\x07'


def test_every_format_is_written(tmp_path):
    for suffix in ("svg", "html", "csv", "JSON"):
        assert (
            main(["double-pendulum", "chaotic", "-o", f"{tmp_path}/a.{suffix}", "duration=2"]) == 0
        )
    assert ElementTree.parse(tmp_path / "a.svg").find(f".//{SVG}animateTransform") is not None
    assert soup((tmp_path / "a.html").read_text()).select(".pendulum-bob")
    assert (tmp_path / "a.csv").read_text().startswith("t,theta1,theta2,omega1,omega2,x1,y1,x2,y2,")
    assert json.loads((tmp_path / "a.JSON").read_text())["preset"] == "chaotic"


@pytest.mark.parametrize("duration", [0.01, 1, 2.345])
def test_csv_has_a_hundred_rows_a_second(duration):
    times = table(pendulum("heavy-bottom", duration=duration))["t"]
    assert times.tolist() == (np.arange(int(100 * duration) + 1) / 100).tolist()


@pytest.mark.parametrize(
    ("arguments", "name", "expected"),
    [
        (["double-pendulum", "l1=0"], "a.svg", "l1"),
        (["double-pendulm"], "a.svg", '"double-pendulum"'),
        (["double-pendulum"], "a.gif", ".svg"),
    ],
)
def test_bad_input_leaves_the_file_alone(tmp_path, capsys, arguments, name, expected):
    (tmp_path / name).write_text("mine")
    assert main([*arguments, "-o", str(tmp_path / name)]) == 2
    assert expected in capsys.readouterr().err
    assert (tmp_path / name).read_text() == "mine"


def test_a_missing_folder_is_a_message(tmp_path, capsys):
    assert main(["double-pendulum", "duration=1", "-o", f"{tmp_path}/no/a.svg"]) == 2
    assert "cannot write" in capsys.readouterr().err


def test_help_lists_presets_and_options(capsys):
    main(["--help"])
    assert "heavy-bottom" in capsys.readouterr().out
    main(["double-pendulum", "--help"])
    assert "jupiter" in capsys.readouterr().out


def test_the_command_does_not_import_sphinx(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "sphinx_pendulum", "double-pendulum"]
    result = subprocess.run([*command, "-o", tmp_path / "a.svg"], capture_output=True, text=True)
    assert result.returncode == 0
    assert "docutils" not in result.stderr


def test_authors_text_stays_text():
    figure = pendulum("chaotic", duration=1, alt=HOSTILE, caption=HOSTILE, name='"><script>')
    assert not soup(figure.html()).select("script")
    assert ElementTree.fromstring(figure.svg()).find(f"{SVG}title").text.startswith(HOSTILE[:-1])


COMMAND = [sys.executable, "-m", "sphinx_pendulum"]
SHORT = ["spring-mass", "duration=0.1"]


@pytest.mark.parametrize("marker", ["numpy", "sphinx_pendulum._systems.mechanism"])
def test_ctrl_c_ends_quietly_and_leaves_the_file_alone(tmp_path, marker):
    (tmp_path / "a.svg").write_text("mine")
    slow = ["mechanism", "triple-pendulum", "duration=100", "-o", tmp_path / "a.svg"]
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *slow]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if f" {marker}." in line)
        process.send_signal(signal.SIGINT)
        rest = process.stderr.read()
    assert (process.returncode, "Traceback" in rest) == (130, False)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("role", ["-o", "--body"])
def test_a_loop_of_links_is_a_message(tmp_path, capsys, role):
    (loop := tmp_path / "a.svg").symlink_to(loop)
    arguments = ["mechanism", "pendulum", "duration=0.1", "-o", f"{tmp_path}/b.svg"]
    assert main([*arguments, role, str(loop)]) == 2
    assert "a.svg" in capsys.readouterr().err


def test_a_link_and_a_pipe_are_written_through(tmp_path):
    (link := tmp_path / "link.json").symlink_to("target.json")
    os.mkfifo(pipe := tmp_path / "pipe.json")
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_bytes)
        assert [main([*SHORT, "-o", str(path)]) for path in (pipe, link)] == [0, 0]
    assert (pipe.is_fifo(), link.is_symlink()) == (True, True)
    assert received.result() == (tmp_path / "target.json").read_bytes()
    assert json.loads(received.result())["duration"] == 0.1


def test_arguments_in_a_legacy_encoding_are_read(tmp_path):
    output = os.fsencode(tmp_path) + b"/\xe4.json"
    words = [b"vary=theta1=10\xb0; 20\xb0", b"labels=B\xe4r; B\xf6r", b"duration=0.1"]
    subprocess.run([*COMMAND, "double-pendulum", *words, "-o", output], check=True)
    (written,) = tmp_path.iterdir()
    assert [run["label"] for run in json.loads(written.read_bytes())["runs"]] == ["Bär", "Bör"]


def test_a_large_csv_is_streamed_and_announced(tmp_path, monkeypatch):
    monkeypatch.setattr("sphinx_pendulum._figure._LARGE_CSV", 1e6)
    monkeypatch.setattr("sphinx_pendulum._render.data._CELLS_AT_ONCE", 2000)
    figure = pendulum("chaotic", fan=2, duration=30, plots="none")
    tracemalloc.start()
    figure.save(tmp_path / "a.csv")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    lines = (tmp_path / "a.csv").read_text().splitlines()
    assert [float(line.partition(",")[0]) for line in lines[1:]] == 2 * [
        n / 100 for n in range(3001)
    ]
    assert peak < (tmp_path / "a.csv").stat().st_size
    assert figure.warnings[0].startswith("the CSV file takes about 1 MB")


@pytest.mark.parametrize("name", ["svg", "html", "pdf", "png", "mp4", "csv", "json"])
def test_standard_output_gets_the_file_and_nothing_else(tmp_path, capsysbinary, monkeypatch, name):
    monkeypatch.setattr("sphinx_pendulum._numerics.progress.PATIENCE", 0)
    monkeypatch.chdir(tmp_path)
    assert main([*SHORT, "-o", f"a.{name}"]) == main([*SHORT, "-o", "-", "--format", name]) == 0
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [capsysbinary.readouterr().out]


def test_standard_output_needs_a_format(capsys):
    assert main([*SHORT, "-o", "-"]) == 2
    output, error = capsys.readouterr()
    assert (output, "needs --format" in error) == ("", True)


def test_a_terminal_gets_no_video(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert main([*SHORT, "-o", "-", "--format", "mp4"]) == 2
    assert "-o FILE" in capsys.readouterr().err


def test_the_format_outranks_the_suffix(tmp_path):
    assert main([*SHORT, "-o", f"{tmp_path}/a.svg", "--format", ".JSON"]) == 0
    assert json.loads((tmp_path / "a.svg").read_text())["duration"] == 0.1


def test_a_fragment_has_its_styles_and_no_page_around_it(capsysbinary):
    assert main([*SHORT, "-o", "-", "--format", "fragment"]) == 0
    text = capsysbinary.readouterr().out.decode()
    assert text == render("spring-mass", {"duration": "0.1"}).fragment() + "\n"
    assert all(map(soup(text).select, ["style", "svg", ".pendulum-prose"]))
    assert not soup(text).select("html, head, body, script")


def test_a_reader_that_stops_early_is_no_error():
    command = [*COMMAND, "spring-mass", "duration=30", "-o", "-", "--format", "csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"t,x,v")
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
    assert process.returncode == 0


def test_svgwrite_is_whole_after_the_commands_quick_import():
    code = """if True:
        import sys
        from sphinx_pendulum._render.svg.quick_import import import_svgwrite
        import_svgwrite()
        assert "svgwrite" in sys.modules and "svgwrite.data.svgparser" not in sys.modules
        import svgwrite, urllib.request
        check = svgwrite.Drawing().validator.is_valid_svg_attribute
        path = svgwrite.Drawing().validator.check_svg_type
        print(check("path", "d"), path("M0 0L1 1", "path-data"), urllib.request.Request.__name__)
        path("M0 0L", "path-data")
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.split() == ["True", "M0", "0L1", "1", "Request"]
    assert "is not of type 'path-data'" in done.stderr
