"""A course that uses all that a release offers, and what a build of it gives.

To record a release, run this file with that release first on the path::

    PYTHONPATH=CHECKOUT python tests/released_course.py tests/released/VERSION
"""

import csv
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from projects import Project

PRESETS = {
    "double-pendulum": "gentle-swing small-swing horizontal chaotic large-swing heavy-bottom"
    " upside-down chaos-fan",
    "spring-mass": "free damped critical overdamped resonance sweep coupled",
    "mechanism": "pendulum triple-pendulum elastic-pendulum conical-pendulum resonance"
    " string-wave mesh-wave",
}
# Options are separated by " & ". A run lasts 0.4 s unless they say otherwise.
OPTIONS = {
    "double-pendulum": [
        "",
        "theta1=50 & theta2=-20 & omega1=30 & omega2=2 rad/s",
        "theta1=pi/3 & l1=80 cm & l2=0,5 & m1=2 & m2=250 g",
        "preset=chaotic & g=moon",
        "preset=chaotic & damping=0.3",
        "preset=chaotic & fan=3 & spread=2",
        "preset=chaotic & plots=divergence, phase2, angles, energy & spread=1e-3 rad",
        "theta1=20 & show=angles forces energy small-angle & trail=0.2 s & speed=0.5",
        "seed=7",
        "seed=7 & theta2=5",
        "mode=slow",
        "mode=fast",
        "mode=fast & theta1=3 & l2=0.5",
        "preset=chaotic & integrator=rk4 & step=20 ms",
        "preset=chaotic & integrator=euler & duration=1.5",
        "preset=lab-rig",
        "preset=lab-rig & l2=0.1 & still=0; 0.2",
        "vary=theta1 = 10; 90 & labels=low; high",
        "vary=preset = chaotic, horizontal & layout=row",
        "vary=seed = 1; 2 | g = earth; mars & layout=picker",
        "preset=chaotic & vary=integrator = auto; rk4; euler",
        "preset=chaotic & explanation=full & language=nl de & loop=no & autoplay=no & controls=no",
    ],
    "spring-mass": [
        "m=500 g & k=2 N/cm & x0=-5 cm & v0=3.6 km/h",
        "damping=0.7 & drive=2 & drive-frequency=0.8 Hz & plots=resonance energy",
        "zeta=0.6 & drive=1",
        "drive=1 & drive-frequency=1 to 2 Hz",
        "count=3 & coupling=10 & x0=0.1; 0; -0.05 & v0=0; 1; 0 & damping=0.2 & drive=1",
        "preset=critical & damping=3",
        "integrator=rk4 & step=10 ms",
        "integrator=euler & duration=1",
        "vary=zeta = 0.1; 1; 2 & explanation=full & language=nl",
    ],
    "mechanism": [
        "preset=newtons-cradle & duration=1.5",
        "preset=bouncing-ball & duration=1",
        "preset=bouncing-ball & duration=1 & bounce=50 %",
        "preset=snapping-spring & duration=1.2",
        "preset=pendulum & g=jupiter & drag=0.5",
        "preset=pendulum & integrator=rk4 & step=10 ms",
        "preset=pendulum & integrator=euler & duration=1",
        "preset=pendulum & vary=g = 5; 10 & camera=20; 10 & show=names energy & trail=bob",
        "preset=pendulum & plots=bob.vx vs bob.x, bob.speed top-bob.length; kinetic/potential",
        "preset=drop",
        "file=rig.txt & duration=0.2 & bounce=0.9 & explanation=full & language=nl",
    ],
}
CONFIGURATION = {
    "pendulum_defaults": {"duration": "0.4 s", "download": "csv json"},
    "pendulum_presets": {
        "double-pendulum": {"lab-rig": {"preset": "horizontal", "l1": "30 cm", "l2": 0.2}},
        "mechanism": {"drop": {"body": "mass a at=(0, 1) v=(1, 0)", "drag": 0.1}},
    },
}
COMMANDS = [
    "--version",
    "--help",
    "spring-mass --help",
    "double-pendulum chaotic duration=0.2 -o a.svg",
    "double-pendulum duration=0.2 loop language=xx --output a.html",
    "spring-mass k=1e5 duration=0.1 -o a.pdf",
    "mechanism duration=0.02 --body rig.txt -o a.csv",
    "double-pendulum",
    "double-pendulum l1=0 -o a.json",
    "no-such-system -o a.svg",
    "spring-mass -o a.gif",
    "spring-mass duration=0.1 -o no/such/folder.svg",
    "mechanism --body missing.txt -o a.svg",
]
_MOST_SAMPLED_COLUMNS = 40


def figures():
    """The directive of each figure, by a name that stays the same as the lists grow."""
    found = {}
    for system, presets in PRESETS.items():
        cases = [f"preset={name} & duration=0.4" for name in presets.split()] + OPTIONS[system]
        for case in cases:
            options = (entry.split("=", 1) for entry in case.split(" & ") if entry)
            lines = "".join(f"   :{name}: {value}\n" for name, value in options)
            found[f"{system}: {case}"] = f".. {system}::\n{lines}"
    return found


def build(project, stored, role_names):
    """Builds under -W, with the files ``stored`` by an author, and gathers all the numbers."""
    project.configure(**CONFIGURATION)
    shutil.copytree(stored, project.source, dirs_exist_ok=True)
    directives = figures()
    page = ""
    for number, case in enumerate(role_names):
        page += (
            f"{directives[case]}   :name: f{number}\n\n.. container:: roles{number}\n\n   ..\n\n"
        )
        page += "".join(f"   :pendulum:`f{number}.{name}`\n\n" for name in role_names[case])
    project.write("index.rst", page)
    result = project.run()
    assert result.returncode == 0, result.stderr
    built, downloads = project.page(), project.folder / "html/_downloads/pendulum"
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


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    return dict(zip(header, zip(*rows, strict=True), strict=True))


def sample(cells):
    """The first, a middle and the last value of a column."""
    return [float(cells[row]) if cells[row] else None for row in (0, len(cells) // 3, -1)]


def exit_status(command, stored, folder):
    shutil.copy(stored / "rig.txt", folder)
    arguments = [sys.executable, "-m", "sphinx_pendulum", *command.split()]
    return subprocess.run(arguments, cwd=folder, capture_output=True).returncode


def _record(stored):
    import pickle

    with tempfile.TemporaryDirectory() as folder:
        project = Project(Path(folder))
        build(project, stored, dict.fromkeys(figures(), ()))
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
            for case, entry in zip(figures(), figure_index["index"], strict=True)
        }
        results = build(project, stored, role_names)
        statuses = {command: exit_status(command, stored, folder) for command in COMMANDS}
    for result in results.values():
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
    for name, content in (("figures", results), ("statuses", statuses)):
        lines = (
            f"{json.dumps(key, ensure_ascii=False)}: {json.dumps(value, ensure_ascii=False)}"
            for key, value in content.items()
        )
        (stored / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    _record(Path(sys.argv[1]).resolve())
