"""The directive dynamics in a Sphinx build: its cached derivation, and where mistakes are."""

import subprocess
import sys

PAGE = """
    Title
    =====

    .. dynamics::
       :name: swing
       :explanation: full
       :duration: 3

       let Omega = 2 rad/s, omega = 3 rad/s
       start x = 5 cm, x' = 1 cm/s
       lagrangian = x'^2 - (Omega omega x)^2

    :pendulum:`swing.Omega`, :pendulum:`swing.ω`, :pendulum:`swing.x'`, :pendulum:`swing.period`.
    """
BUILD = """
import sys
from sphinx.cmd.build import main
assert main(sys.argv[1:]) == 0
print("sympy" in sys.modules)
"""


def imports_sympy(project, builder):
    """Builds in a new process, and returns whether that imported SymPy."""
    command = [sys.executable, "-c", BUILD, "-q", *project.command(builder)[3:]]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout == "True\n"


def test_sympy_is_imported_only_for_a_figure_that_is_not_in_the_cache(project):
    project.write("index.rst", PAGE)
    assert imports_sympy(project, "html")
    project.write("index.rst", PAGE + "More prose.")
    assert not imports_sympy(project, "html")
    assert not imports_sympy(project, "latex")
    assert "2 rad/s, 3 rad/s, 1 cm/s, 1.047 s. More" in " ".join(project.page().text.split())
    assert r"\ddot{x}" in (project.folder / "latex/course.tex").read_text("utf-8")


def test_a_mistake_is_reported_at_its_own_line(project):
    project.write("law.txt", "start x = 1\nx' = -xx")
    project.write(
        "index.rst",
        """
        .. dynamics::

           start x = 1
           x' = x^2

        .. dynamics::
           :file: law.txt

        .. dynamics::
           start x = 1
           x' = -x
        """,
    )
    warnings = project.build()
    assert "index.rst:4: WARNING: dynamics: at t = 1 s the motion blows up" in warnings
    assert 'law.txt:2: WARNING: dynamics: "xx" at character 7' in warnings
    assert '"start x = 1" is read as the name of a preset. Put a blank line' in warnings
