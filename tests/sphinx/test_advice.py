"""Advice is printed with its place, and fails only a build that asks for that."""

import io

import pytest
from docutils.core import publish_string
from sphinx.util.docutils import docutils_namespace

from sphinx_pendulum import register_docutils, render
from sphinx_pendulum._cli import main

BODY = "start x = 1\nx'' = -x\nstop when x > 2\n"
PAGE = """\
Title
=====

.. dynamics::
   :duration: 1

   start x = 1
   x'' = -x
   stop when x > 2
"""
ADVICE = "this never holds in the 1 s of the run"


def test_sphinx_prints_advice_with_its_line_and_passes(project):
    project.write("index.rst", PAGE)
    result = project.run()
    assert (result.returncode, result.stderr) == (0, "")
    assert f"index.rst:9: advice: dynamics: {ADVICE}" in result.stdout


@pytest.mark.parametrize("suppressed", [[], ["pendulum.advice"]])
def test_a_strict_site_gets_a_warning_also_for_a_cached_figure(project, suppressed):
    project.write("index.rst", PAGE)
    assert project.build() == ""
    project.configure(pendulum_strict=True, suppress_warnings=suppressed)
    assert (f"index.rst:9: WARNING: dynamics: {ADVICE}" in project.build()) == (not suppressed)


def test_a_figure_lists_advice_apart_from_warnings():
    figure = render("dynamics", {"duration": 1}, BODY)
    (advice,) = figure.advice
    assert advice.startswith(f"line 3: {ADVICE}")
    assert figure.warnings == []


@pytest.mark.parametrize(
    ("flags", "status", "word"), [([], 0, "advice"), (["--strict"], 2, "error")]
)
def test_the_command_fails_only_if_strict(tmp_path, capsys, flags, status, word):
    body = tmp_path / "law.txt"
    body.write_text(BODY)
    output = tmp_path / "a.json"
    arguments = ["dynamics", "duration=1", "--body", str(body), "-o", str(output), *flags]
    assert main(arguments) == status
    assert f"{word}: {body}:3: {ADVICE}" in capsys.readouterr().err
    assert output.exists() == (status == 0)


def test_plain_docutils_prints_advice_and_reports_nothing(capsys):
    reported = io.StringIO()
    with docutils_namespace():
        register_docutils()
        settings = {"warning_stream": reported}
        publish_string(PAGE, "page.rst", writer_name="html5", settings_overrides=settings)
    assert reported.getvalue() == ""
    assert f"page.rst:9: advice: dynamics: {ADVICE}" in capsys.readouterr().err


def test_a_catalog_that_is_not_unicode_gets_advice_that_names_its_encoding(project):
    project.write("index.rst", "Text.")
    catalog = project.source / "locales/de/LC_MESSAGES/sphinx_pendulum.po"
    catalog.parent.mkdir(parents=True)
    catalog.write_bytes('msgid "setup"\nmsgstr "Größen für den Aufbau:"\n'.encode("cp1252"))
    assert project.build() == ""
    (advice,) = (line for line in project.status.getvalue().splitlines() if "advice: " in line)
    assert catalog.name in advice
    assert "1252" in advice
    project.configure(pendulum_strict=True)
    assert "1252" in project.build()
