"""The package works when it is installed from a wheel or from git."""

import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT, program


def run(*command, **keywords):
    subprocess.run(command, check=True, capture_output=True, **keywords)


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_the_installed_package_is_complete(route, project, tmp_path):
    checkout, installed = tmp_path / "checkout", tmp_path / "installed"
    bytecode = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "sphinx_pendulum", checkout / "sphinx_pendulum", ignore=bytecode)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, checkout)
    if route == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--no-isolation", checkout)
        (package,) = (checkout / "dist").glob("*.whl")
    else:
        git = [
            program("git"),
            "-C",
            checkout,
            "-c",
            "user.name=test",
            "-c",
            "user.email=a@example.org",
        ]
        for step in (["init"], ["add", "."], ["commit", "-m", "test"]):
            run(*git, *step)
        package = f"git+{checkout.as_uri()}"
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--no-compile"]
    run(sys.executable, "-m", "pip", "install", *offline, "--target", installed, package)

    project.write(
        "conf.py",
        f"""
        import sphinx_pendulum
        assert sphinx_pendulum.__file__.startswith({str(installed)!r})
        extensions = ["sphinx_pendulum"]
    """,
    )
    project.write("index.rst", ".. double-pendulum:: chaotic\n   :language: de\n")
    environment = os.environ | {"PYTHONPATH": str(installed)}
    run(*project.command(), cwd=tmp_path, env=environment)
    assert "Chaotisch" in project.page().text
    assert ".pendulum-panels" in (project.folder / "html/_static/sphinx-pendulum.css").read_text()
    font = installed / "sphinx_pendulum/_fonts"
    assert (font / "PendulumSans.ttf").stat().st_size < 100_000
    assert (font / "PendulumSerif.ttf").stat().st_size < 30_000
    assert (font / "PendulumSerif-Italic.ttf").stat().st_size < 30_000
    assert "SIL OPEN FONT LICENSE" in (font / "OFL.txt").read_text()
    run(installed / "bin/sphinx-pendulum", "--version", cwd=tmp_path, env=environment)
    assert (installed / "sphinx_pendulum/_hosts/pandoc/sphinx-pendulum.lua").is_file()
    assert (installed / "sphinx_pendulum/_hosts/myst/sphinx-pendulum.mjs").is_file()
