"""A course that uses all that a release offers, and what a build of it gives.

To record a release, list its cases in ``released_cases.py`` and put the files that they read into
its folder. The figures of its own course go into ``course.rst`` there, and the targets of that
course's roles into ``course.json``, as keys. Then run this file with the release on the path::

    PYTHONPATH=CHECKOUT python tests/helpers/released_course.py tests/released/VERSION
"""

import csv
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bs4 import SoupStrainer
from projects import Project
from released_cases import COMMANDS, CONFIGURATION, OPTIONS, PRESETS

_MOST_SAMPLED_COLUMNS = 40


def figures(version):
    """The directive of each figure, by a name that stays the same as the lists grow."""
    found = {}
    for system, presets in PRESETS[version].items():
        cases = [f"preset={name} & duration=0.4" for name in presets.split()]
        for case in cases + OPTIONS[version][system]:
            options = (entry.split("=", 1) for entry in case.split(" & ") if entry)
            lines = "".join(f"   :{name}: {value}\n" for name, value in options)
            found[f"{system}: {case}"] = f".. {system}::\n{lines}"
    return found


def build(project, stored, role_names):
    """Builds under -W, with the files ``stored`` by an author, and gathers all the numbers."""
    project.configure(exclude_patterns=["course.rst"], **CONFIGURATION)
    shutil.copytree(stored, project.source, dirs_exist_ok=True)
    directives = figures(stored.name)
    page = ""
    for number, case in enumerate(role_names):
        page += (
            f"{directives[case]}   :name: f{number}\n\n.. container:: roles{number}\n\n   ..\n\n"
        )
        page += "".join(f"   :pendulum:`f{number}.{name}`\n\n" for name in role_names[case])
    project.write("index.rst", page)
    result = project.run()
    assert result.returncode == 0, result.stderr
    built, downloads = project.page_without_pictures(), project.folder / "html/_downloads/pendulum"
    roles = {box["class"][0]: box for box in built.select(".container[class^=roles]")}
    return {
        case: {
            "json": json.loads((downloads / f"f{number}.json").read_text("utf-8")),
            "csv": read_csv(downloads / f"f{number}.csv"),
            "roles": dict(
                zip(names, (p.text for p in roles[f"roles{number}"].select("p")), strict=True)
            ),
        }
        for number, (case, names) in enumerate(role_names.items())
    }


def build_course(project, stored, targets):
    """Builds the figures of the release's own course, and returns the text of each role."""
    project.configure(exclude_patterns=["course.rst"], pendulum_defaults={"explanation": "none"})
    shutil.copytree(stored, project.source, dirs_exist_ok=True)
    roles = "".join(f"   :pendulum:`{target}`\n\n" for target in targets)
    project.write("index.rst", f".. include:: course.rst\n\n.. container:: roles\n\n{roles}")
    result = project.run()
    assert result.returncode == 0, result.stderr
    only_roles = SoupStrainer("div", class_="roles docutils container")
    paragraphs = project.page_without_pictures(only_roles)("p")
    return {target: p.text for target, p in zip(targets, paragraphs, strict=True)}


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    return dict(zip(header, zip(*rows, strict=True), strict=True))


def sample(cells):
    """The first, a middle and the last value of a column."""
    return [float(cells[row]) if cells[row] else None for row in (0, len(cells) // 3, -1)]


def exit_status(command, stored, folder):
    for body in stored.glob("*.txt"):
        shutil.copy(body, folder)
    arguments = [sys.executable, "-m", "sphinx_pendulum", *command.split()]
    return subprocess.run(arguments, cwd=folder, capture_output=True).returncode


def _record(stored):
    import pickle

    with tempfile.TemporaryDirectory() as folder:
        project = Project(Path(folder))
        build(project, stored, dict.fromkeys(figures(stored.name), ()))
        environment = pickle.loads((project.doctrees / "environment.pickle").read_bytes())
        (figure_index,) = (
            value
            for name, value in vars(environment).items()
            if name in ("pendulum_ledger", "pendulum_figure_index")
        )
        role_names = {
            case: [
                f"{run}.{name}" if run > 1 else name
                for run, values in enumerate(entry.numbers, 1)
                for name in values
            ]
            for case, entry in zip(figures(stored.name), figure_index["index"], strict=True)
        }
        results = build(project, stored, role_names)
        commands = COMMANDS[stored.name]
        statuses = {command: exit_status(command, stored, folder) for command in commands}
        records = {"figures": results, "statuses": statuses}
        if (stored / "course.rst").exists():
            targets = json.loads((stored / "course.json").read_text("utf-8"))
            records["course"] = build_course(Project(Path(folder, "course")), stored, targets)
    for result in results.values():
        for run in [result["json"], *result["json"].get("runs", [])]:
            del run["facts"]  # The manual says that these may change.
        table = result["csv"]
        every = 1 + len(table) // _MOST_SAMPLED_COLUMNS
        result["csv"] = {
            "header": ",".join(table),
            "rows": len(table["t"]),
            "samples": {
                name: sample(cells)
                for place, (name, cells) in enumerate(table.items())
                if place % every == 0 or "." not in name
            },
        }
    for name, content in records.items():
        lines = (
            f"{json.dumps(key, ensure_ascii=False)}: {json.dumps(value, ensure_ascii=False)}"
            for key, value in content.items()
        )
        (stored / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    _record(Path(sys.argv[1]).resolve())
