"""The directive mechanism in a Sphinx build: its body, its files, and where mistakes are."""

import pytest

RST = "Text.\n\n.. mechanism::\n   :duration: 0.1\n\n   anchor top at=(0, 0)\n\n   mass a\n"
MYST = "Text.\n\n```{mechanism}\n:duration: 0.1\n\nanchor top at=(0, 0)\n\nmass a\n```\n"


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("index.rst", RST, 8),
        ("index.md", MYST, 8),
        ("index.md", MYST.replace(":duration: 0.1\n\n", ""), 6),
    ],
)
def test_an_error_names_the_line_in_the_authors_file(project, name, text, line):
    project.configure("myst_parser")
    project.write(name, text)
    assert f"{name}:{line}: WARNING: mechanism: at is missing" in project.build()
    assert project.page().select_one(".pendulum-notice li").text.startswith(f"{name}:{line}: ")


def test_a_file_is_a_tracked_dependency(project):
    project.write(
        "index.rst",
        ".. mechanism::\n   :file: rigs/my rig.txt\n   :caption: A *rig*.\n   :duration: 0.1",
    )
    assert "cannot be read" in project.build()
    for count, body in enumerate(["mass a at=(0, 0)", "mass a at=(0, 0)\nmass b at=(1, 0)"], 1):
        project.write("rigs/my rig.txt", body)
        assert project.build() == project.build("latex") == ""
        assert f"{count} mass" in project.page().text
    assert project.page().select_one(".caption-text em").text == "rig"
    project.write("rigs/my rig.txt", "floor\nmas a")
    assert "my rig.txt:2: WARNING" in project.build()


def test_a_sites_preset_can_have_parts(project):
    presets = {"mechanism": {"drop": {"body": "mass a at=(0, 1)", "duration": 0.2}}}
    project.configure(pendulum_presets=presets)
    project.write("index.rst", ".. mechanism:: drop\n   :explanation: full\n\n   floor y=-1")
    assert project.build() == ""
    recipe = project.page().select_one(".pendulum-prose pre").text
    assert recipe == ".. mechanism::\n   :duration: 0.2\n\n   mass a at=(0, 1)\n   floor y=-1"


def test_each_varied_file_is_a_tracked_dependency(project):
    project.write("index.rst", ".. mechanism::\n   :vary: file = a.txt; b.txt\n   :layout: picker")
    project.write("a.txt", "mass a at=(0, 0)")
    for count in (2, 3):
        project.write("b.txt", "\n".join(f"mass m{n} at=({n}, 0)" for n in range(count)))
        assert project.build() == project.build("latex") == ""
        assert f"{count} masses" in project.page().text
    project.write("b.txt", "floor\nmas a")
    assert "b.txt:2: WARNING" in project.build()
