"""A page can fit a figure to a file of measurements, and quote what was found."""

import numpy as np
from lab_files import noisy, saved, swing

from sphinx_pendulum._pipeline import fitting

TIMES = np.arange(90) / 30
PAGE = """
Lab
===

.. pendulum::
   :name: lab
   :data: swing.csv
   :l: 60 cm
   :fit: l damping theta omega

Found: :pendulum:`lab.l` ± :pendulum:`lab.l-error`, off by :pendulum:`lab.rms`.
"""


def printed_numbers(project):
    """Returns the length, its error and the rms difference, as the page prints them."""
    text = project.page("labs/one").find(string="Found: ").parent.text
    return [float(word.rstrip("°.")) for word in text.split() if word[0].isdigit()]


def test_a_fit_is_cached_and_follows_its_file(project, monkeypatch):
    fits = []
    fit = fitting.fit
    monkeypatch.setattr(fitting, "fit", lambda *given: fits.append(1) or fit(*given))
    project.write("index.rst", ".. toctree::\n\n   labs/one")
    project.write("labs/one.rst", PAGE)
    for length in (0.5, 0.4):
        measured = noisy(swing(TIMES, length)[0], 0.01)
        saved(project.source / "labs", "t,theta", TIMES, measured, name="swing.csv")
        assert project.build() == ""
        value, error, rms = printed_numbers(project)
        assert abs(value - length) < 3 * error < 0.003
        assert 0.45 < rms < 0.65
    project.write("labs/one.rst", PAGE + "\nMore prose.")
    assert project.build() == project.build("latex") == ""
    assert len(fits) == 2
    assert f"{value}" in (project.folder / "latex/course.tex").read_text("utf-8")


def test_the_role_prints_a_fitted_zero(project):
    page = PAGE.replace("theta omega", "theta omega theta.zero").replace(
        "lab.l`", "lab.theta-zero`"
    )
    project.write("index.rst", ".. toctree::\n\n   labs/one")
    project.write("labs/one.rst", page)
    saved(
        project.source / "labs",
        "t,theta",
        TIMES,
        noisy(swing(TIMES)[0] + 0.2, 0.01),
        name="swing.csv",
    )
    assert project.build() == ""
    assert abs(printed_numbers(project)[0] - np.degrees(0.2)) < 0.2


def test_a_missing_file_is_a_warning_until_it_is_there(project):
    project.write("index.rst", ".. pendulum::\n   :data: swing.csv")
    assert 'data: "swing.csv" cannot be read' in project.build()
    assert str(project.source) not in project.page().text
    saved(project.source, "t,theta", TIMES, swing(TIMES)[0], name="swing.csv")
    assert project.build() == ""
    assert "90 rows of swing.csv" in project.page().text
