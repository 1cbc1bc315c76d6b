"""The command loads only the code that its figure needs, since importing is half of its time."""

import subprocess
import sys

import pytest

SCRIPT = """
import sys
from sphinx_pendulum._cli import main

status = main(sys.argv[1:])
print(*sys.modules)
sys.exit(status)
"""


@pytest.fixture(scope="module")
def loaded_modules(tmp_path_factory):
    """Returns the modules that a fresh process has loaded after drawing a double pendulum."""
    output = tmp_path_factory.mktemp("command") / "figure.html"
    arguments = ["double-pendulum", "chaotic", "duration=1", "plots=theta1, spectrum"]
    command = [sys.executable, "-c", SCRIPT, *arguments, "-o", str(output)]
    process = subprocess.run(command, capture_output=True, text=True, check=True)
    assert output.exists()
    return process.stdout.split()


def test_the_system_of_the_figure_is_loaded(loaded_modules):
    assert "sphinx_pendulum._systems.double_pendulum" in loaded_modules


@pytest.mark.parametrize(
    "unneeded",
    [
        "_data",
        "_model.measurements",
        "_formulas.tree",
        "_drawing.marks.arrow",
        "_drawing.marks.walls",
        "_drawing.strobe",
        "_options.files",
        "_pipeline.posters",
        "_plots.chaos",
        "_body",
        "_advice",
        "_dimensions",
        "_formulas.parser",
        "_simulation.streaming",
        "_systems.dynamics",
        "_systems.mechanism",
        "_systems.pendulum",
        "_systems.spring_mass",
    ],
)
def test_what_the_figure_does_not_need_is_not_loaded(loaded_modules, unneeded):
    assert f"sphinx_pendulum.{unneeded}" not in loaded_modules
