"""No two figures share a file, and a name that clashes with none is the one people linked to."""

from urllib.parse import unquote

import pytest
from support import held_open

RELEASED = [
    "x--y.csv",
    "fig_1.csv",
    "fig-f598a4.csv",
    "ber-2-389bf1.csv",
    "index-spring-mass-5.csv",
    "p--q.csv",
    "p--q.json",
    "part--deep-spring-mass-1-875c5c.csv",
    "part--deep2-spring-mass-1.csv",
]


def figure(mass, name=None, download="csv", **options):
    """Returns a directive whose files can be told from others by their mass."""
    options |= {"m": mass, "duration": 0.1, "download": download}
    if name:
        options["name"] = name
    lines = "".join(f"   :{option}: {value}\n" for option, value in options.items())
    return f".. spring-mass::\n{lines}\n"


def write_page(project, name, *figures):
    """Writes a page that holds those figures."""
    project.write(f"{name}.rst", ":orphan:\n\nTitle\n=====\n\n" + "".join(figures))


def downloads(project, *pages):
    """Returns the file behind each download link of those pages, in the order of the links."""
    folder = project.folder / "html"
    return [
        ((folder / name).parent / unquote(link["href"])).resolve()
        for name in pages
        for link in project.page(name).select(".pendulum-downloads a")
    ]


def mass_in(path):
    """Returns the mass of the figure that a CSV file belongs to, as 2 K / v²."""
    header, first = (line.split(",") for line in path.read_text().splitlines()[:3:2])
    row = dict(zip(header, map(float, first), strict=True))
    return round(2 * row["kinetic"] / row["v"] ** 2, 6)


def test_names_without_a_clash_are_those_of_the_release(project):
    names = ["x/y", "fig_1", "Fig", "Über 2", None]
    # Only files clash: these two have none in common.
    pair = figure(1, "p/q"), figure(2, "p--q", "json"), figure(3, "x--y", "none")
    write_page(project, "index", *(figure(1, name) for name in names), *pair)
    write_page(project, "part/Deep", figure(1))
    write_page(project, "part/deep2", figure(1))
    assert project.build() == ""
    assert [
        path.name for path in downloads(project, "index", "part/Deep", "part/deep2")
    ] == RELEASED


def test_every_link_leads_to_its_own_figure(project):
    names = ["x/y", "x--y", None, "index-spring-mass-3", "Fig", RELEASED[2].removesuffix(".csv")]
    write_page(project, "index", *(figure(mass, name) for mass, name in enumerate(names, 1)))
    write_page(project, "a/b", figure(7))
    write_page(project, "a--b", figure(8))
    result = project.run("html", "-j2")
    assert result.returncode == 0, result.stderr
    files = downloads(project, "index", "a/b", "a--b")
    assert [mass_in(path) for path in files] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert len({path.name.lower() for path in files}) == 8
    assert [path.stem for path in files[1::2]] == [*names[1::2], "a--b-spring-mass-1"]


def test_a_clash_from_another_page_comes_and_goes(project):
    write_page(project, "index", figure(1, "x/y"))
    assert project.build() == ""
    write_page(project, "other", figure(2, "x--y"))
    assert project.build() == ""
    assert [mass_in(path) for path in downloads(project, "index", "other")] == [1, 2]
    (project.source / "other.rst").unlink()
    assert project.build() == ""
    (path,) = downloads(project, "index")
    assert (path.name, mass_in(path), [*path.parent.iterdir()]) == ("x--y.csv", 1, [path])


def test_no_file_has_a_name_that_windows_reserves(project):
    names = ["aux", "con", "nul", "lpt1", "auxin"]
    write_page(project, "index", *(figure(mass, name) for mass, name in enumerate(names, 1)))
    assert project.build() == ""
    files = downloads(project, "index")
    assert [mass_in(path) for path in files] == [1, 2, 3, 4, 5]
    assert [path.stem for path in files if path.stem in names] == ["auxin"]


OUTPUTS = [
    ("html", "_downloads/pendulum/a.csv"),
    ("singlehtml", "_downloads/pendulum/a.csv"),
    ("epub", "_images/pendulum/a.svg"),
    ("latex", "pendulum-a.pdf"),
]


@pytest.mark.parametrize(("builder", "name"), OUTPUTS)
def test_the_next_build_restores_a_deleted_file(project, builder, name):
    project.configure(version="1", copyright="2026")
    write_page(project, "index", figure(1, "a"))
    assert project.build(builder) == ""
    path = project.folder / builder / name
    content = path.read_bytes()
    path.unlink()
    assert project.build(builder) == ""
    assert path.read_bytes() == content


@pytest.mark.parametrize(("builder", "name"), OUTPUTS)
def test_a_file_that_is_open_gives_a_warning_until_it_is_closed(project, builder, name):
    project.configure(version="1", copyright="2026")
    write_page(project, "index", figure(1, "a"))
    assert project.build(builder) == ""
    path = project.folder / builder / name
    old = path.read_bytes()
    write_page(project, "index", figure(2, "a"))
    with held_open(path):
        for _ in range(2):
            (warning,) = project.build(builder).splitlines()
            assert "index.rst:6" in warning
            assert f"{path.name}: Access is denied. If another program has it open" in warning
    assert path.read_bytes() == old
    assert project.build(builder) == ""
    assert path.read_bytes() != old


def test_an_open_file_that_is_no_longer_needed_goes_once_it_is_closed(project):
    write_page(project, "index", figure(1, "a"))
    assert project.build() == ""
    (path,) = downloads(project, "index")
    write_page(project, "index", figure(1, "b"))
    with held_open(path):
        assert project.build() == ""
    assert path.exists()
    assert project.build() == ""
    assert not path.exists()


@pytest.mark.parametrize(("builder", "files"), [("latex", "pendulum-*"), ("epub", "_images/*/*")])
def test_stills_and_diagrams_are_kept_apart(project, builder, files):
    project.configure(version="1", copyright="2026")
    full = ".. double-pendulum::\n   :name: a\n   :duration: 1\n   :explanation: full\n\n"
    write_page(
        project, "index", full, figure(1, "a---diagrams"), figure(2, "x/y"), figure(3, "x--y")
    )
    assert project.build(builder) == ""
    folder = project.folder / builder
    text = (folder / ("course.tex" if builder == "latex" else "index.xhtml")).read_text("utf-8")
    assert len({path.read_bytes() for path in folder.glob(files)}) == 5
    assert [text.count(path.name) for path in folder.glob(files)] == [1] * 5
