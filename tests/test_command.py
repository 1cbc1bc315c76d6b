"""The ``sphinx-pendulum`` command writes every format, and fails with a message."""

import json
import os
import signal
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest
from support import SVG, held_open, pendulum, soup, table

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
    # A shell makes its background jobs ignore Ctrl+C, and their children would inherit that.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as process:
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


@pytest.mark.parametrize("output", ["/dev/stdout", "/dev/fd/1", "link.json"])
def test_standard_output_by_its_name_adds_to_a_log(tmp_path, output):
    (tmp_path / "link.json").symlink_to("/dev/stdout")
    (log := tmp_path / "log").write_text("before\n")
    with log.open("ab", buffering=0) as stream:
        command = [*COMMAND, *SHORT, "-o", output, "--format", "json"]
        subprocess.run(command, stdout=stream, cwd=tmp_path, check=True)
        stream.write(b"after\n")
    first, *written, last = log.read_text().splitlines()
    assert (first, json.loads("".join(written))["duration"], last) == ("before", 0.1, "after")


def test_a_file_that_another_program_holds_open_is_a_message(tmp_path, capsys):
    (path := tmp_path / "a.csv").write_text("mine")
    with held_open(path):
        assert main([*SHORT, "-o", str(path)]) == 2
    assert "a.csv: Access is denied. If another program has it open" in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("name", "status"), [("aux.svg", 2), ("NUL.csv", 2), ("com1.a.json", 2), ("auxin.svg", 0)]
)
def test_a_name_that_windows_reserves_is_refused_there(tmp_path, capsys, monkeypatch, name, status):
    monkeypatch.setattr("sphinx_pendulum._files.sys", SimpleNamespace(platform="win32"))
    assert main([*SHORT, "-o", str(tmp_path / name)]) == status
    assert ("Choose another name" in capsys.readouterr().err) == bool(status)
    assert (tmp_path / name).exists() != bool(status)


def test_arguments_in_a_legacy_encoding_are_read(tmp_path):
    output = os.fsencode(tmp_path) + b"/\xe4.json"
    words = [b"vary=theta1=10\xb0; 20\xb0", b"labels=B\xe4r; B\xf6r", b"duration=0.1"]
    subprocess.run([*COMMAND, "double-pendulum", *words, "-o", output], check=True)
    (written,) = tmp_path.iterdir()
    assert [run["label"] for run in json.loads(written.read_bytes())["runs"]] == ["Bär", "Bör"]


def test_a_large_csv_is_streamed_and_announced(tmp_path, monkeypatch):
    monkeypatch.setattr("sphinx_pendulum._figure._LARGE_CSV", 1e6)
    monkeypatch.setattr("sphinx_pendulum._render.csv_and_json._CELLS_AT_ONCE", 2000)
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


def test_a_short_argument_is_not_taken_for_utf_16(capsys):
    assert main([*SHORT, os.fsdecode(b"alt=5\xb5"), "-o", "-", "--format", "svg"]) == 0
    assert "<title>5µ</title>" in capsys.readouterr().out


def test_an_svg_loads_no_other_renderer_and_no_reader_of_files(tmp_path):
    code = """if True:
        import sys
        from sphinx_pendulum._cli import main
        main(["double-pendulum", "duration=1", "-o", sys.argv[1]])
        print(*sys.modules)"""
    output = subprocess.check_output([sys.executable, "-c", code, tmp_path / "a.svg"], text=True)
    loaded = {name.removeprefix("sphinx_pendulum.") for name in output.split()}
    renderers = {"_render.csv_and_json", "_render.html", "_render.pdf", "_render.raster"}
    assert "svgwrite" in loaded
    assert not loaded & {*renderers, "_data.table", "babel", "charset_normalizer"}
