"""The cache saves work between builds, and never makes a build differ from a clean one."""

import shutil
import subprocess
import time
from pathlib import Path

import pytest
from projects import Project

from sphinx_pendulum._numerics import progress
from sphinx_pendulum._pipeline.cache import FolderCache
from sphinx_pendulum._simulation import dense as physics
from sphinx_pendulum._sphinx import directive

FIGURE = ".. double-pendulum:: chaotic\n   :duration: 2\n"


@pytest.fixture
def integrations(monkeypatch):
    """Returns a list that grows by one item for each integration."""
    calls = []
    solve = physics.solve
    monkeypatch.setattr(physics, "solve", lambda *given: calls.append(1) or solve(*given))
    return calls


def cache_entries(project, record="Run"):
    """Returns the paths of the cache's entries that hold that kind of record."""
    pickled_name = bytes([len(record)]) + record.encode()
    paths = (project.doctrees / "pendulum").iterdir()
    return sorted(path for path in paths if pickled_name in path.read_bytes())


def contents(folder):
    """Returns the bytes of every file below a folder, by its relative path."""
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def write_pages(project, pages=8):
    """Gives a project that many pages, each with two figures."""
    project.write("index.rst", "Top\n===\n\n.. toctree::\n   :glob:\n\n   p*\n")
    for number in range(pages):
        figure = f".. double-pendulum::\n   :download: svg pdf csv\n   :duration: 2\n\n{FIGURE}"
        project.write(f"p{number}.rst", f"Page\n====\n\n{figure}")


def test_a_setup_is_integrated_once(project, integrations):
    project.write("index.rst", FIGURE)
    project.build()
    for text in (
        FIGURE,
        f"Prose.\n\n{FIGURE}\n   Caption.",
        f"{FIGURE}   :language: de\n   :plots: energy",
    ):
        project.write("index.rst", text)
        for builder in ("latex", "html", "text"):
            assert project.build(builder) == ""
    assert len(integrations) == 1
    assert "Chaotisch" in project.page().text


def test_an_edit_to_the_prose_draws_nothing_and_keeps_numbers_warnings_and_runs(
    project, monkeypatch
):
    figure = ".. pendulum::\n   :name: swing\n   :theta: 1\n   :language: xx\n\n"
    quote = "It takes :pendulum:`swing.period`."
    project.write("index.rst", figure + quote)
    warning = project.build()
    runs = cache_entries(project)
    assert 'no catalog for "xx"' in warning
    monkeypatch.delattr(directive, "build")
    project.write("index.rst", f"{figure}More prose. {quote}")
    assert project.build() == warning
    assert "More prose. It takes 2.006\xa0s." in project.page().text
    assert cache_entries(project) == runs != []


def test_a_changed_option_is_integrated_and_the_old_run_pruned(project, integrations):
    project.write("index.rst", FIGURE)
    project.build()
    (old,) = cache_entries(project)
    project.write("index.rst", f"{FIGURE}   :m2: 2\n")
    project.build()
    assert len(integrations) == 2
    assert len(cache_entries(project)) == len(cache_entries(project, "Drawn")) == 1
    assert not old.exists()


@pytest.mark.parametrize(
    "change",
    [
        ":plots: poincare",
        ":plots: divergence",
        ":show: small-angle",
        ":integrator: euler",
        ":fan: 2",
        ":duration: 0.7",
        ":vary: g = 1; 2",
    ],
)
def test_a_warm_cache_gives_what_a_cold_one_does(project, tmp_path, change):
    cold = Project(tmp_path / "cold")
    for site, text in ((project, ""), (project, change), (cold, change)):
        site.configure(pendulum_defaults={"duration": 1})
        site.write("index.rst", f".. double-pendulum:: small-swing\n   {text}\n")
        assert site.build() == ""
    assert project.page() == cold.page()


@pytest.mark.parametrize("first", ["html", "text"])
def test_no_figure_goes_stale_whichever_builder_sees_the_change(project, first):
    project.write("index.rst", ".. include:: part.txt\n")
    project.write("part.txt", ".. double-pendulum:: chaotic\n")
    project.configure(pendulum_defaults={"duration": 1})
    project.build()
    changes = {
        "Horizontal": lambda: project.write("part.txt", ".. double-pendulum:: horizontal\n"),
        "whole 2\xa0s": lambda: project.configure(pendulum_defaults={"duration": 2}),
    }
    for expected, change in changes.items():
        change()
        project.build(first)
        project.build()
        assert expected in project.page().text


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("_text/locale/en/LC_MESSAGES/sphinx_pendulum.mo", b"\0Chaotic\0", b"\0Wildest\0"),
        ("_version.py", b'= "', b'= "9'),
    ],
)
def test_a_changed_package_rebuilds_figures(project, tmp_path, name, old, new):
    package = tmp_path / "copy/sphinx_pendulum"
    # Another worker may be writing bytecode, under a name that is gone a moment later.
    unfinished = shutil.ignore_patterns("*.pyc.*")
    shutil.copytree(physics.__file__.rpartition("/_simulation")[0], package, ignore=unfinished)
    project.write("index.rst", FIGURE)

    project.write("plain.rst", ":orphan:\n\nNo figure.")

    def run():
        for builder in ("text", "html"):
            subprocess.run(
                project.command(builder), cwd=package.parent, check=True, capture_output=True
            )
        return cache_entries(project)

    before = run()
    (package / name).write_bytes((package / name).read_bytes().replace(old, new))
    assert run() != before
    assert ("Wild" in project.page().text) == name.endswith(".mo")


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:5000], lambda data: data[:-9] + b"x" * 9]
)
def test_a_damaged_entry_is_computed_again(project, integrations, damage):
    project.write("index.rst", FIGURE)
    project.build()
    page = project.page()
    for entry in (*cache_entries(project), *cache_entries(project, "Drawn")):
        entry.write_bytes(damage(entry.read_bytes()))
    (project.source / "index.rst").touch()
    assert project.build() == ""
    assert len(integrations) == 2
    assert project.page() == page


def test_an_entry_cannot_run_code(tmp_path):
    class Intruder:
        def __reduce__(self):
            return Path.touch, (tmp_path / "touched",)

    FolderCache(tmp_path)("key", Intruder)
    assert FolderCache(tmp_path)("key", lambda: "computed again") == "computed again"
    assert not (tmp_path / "touched").exists()


def test_builds_agree_byte_for_byte(project, tmp_path):
    other = Project(tmp_path / "elsewhere")
    for site in (project, other):
        write_pages(site)
    assert project.run("html", "-j1", PYTHONHASHSEED="1").returncode == 0
    clean = contents(project.folder / "html")

    with subprocess.Popen(other.command(), stdout=subprocess.DEVNULL) as doomed:
        while not any(other.doctrees.glob("pendulum/*")) and doomed.poll() is None:
            time.sleep(0.01)
        doomed.kill()
    commands = [other.command("html", "-j2", output=name) for name in ("html", "twin")]
    builds = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    assert [build.wait() for build in builds] == [0, 0]
    assert contents(other.folder / "html") == contents(other.folder / "twin") == clean
    names = [[path.name for path in cache_entries(site)] for site in (other, project)]
    assert names[0] == names[1]


def test_files_of_a_removed_figure_go_too(project):
    project.write("index.rst", f"{FIGURE}   :download: svg csv\n")
    project.build()
    project.write("index.rst", f"{FIGURE}   :download: csv\n")
    project.build()
    assert [path.suffix for path in project.folder.glob("html/_downloads/pendulum/*")] == [".csv"]
    project.write("index.rst", "Nothing.")
    project.build()
    assert not [*project.folder.glob("html/_downloads/pendulum/*"), *cache_entries(project)]


def test_long_work_shows_progress(project, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    project.write("index.rst", ".. double-pendulum:: chaotic\n")
    project.build()
    assert "integrating, at" in project.status.getvalue()
