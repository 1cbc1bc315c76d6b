import json
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from support import SVG, pendulum, soup, table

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
        (["double-pendulum"], "a.png", ".svg"),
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
