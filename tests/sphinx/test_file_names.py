"""No two figures share a file, and a name that clashes with none is the one people linked to."""

from urllib.parse import unquote

import pytest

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
    options |= {"m": mass, "duration": 0.1, "download": download} | ({"name": name} if name else {})
    return ".. spring-mass::\n" + "".join(f"   :{k}: {v}\n" for k, v in options.items()) + "\n"


def page(project, name, *figures):
    project.write(f"{name}.rst", ":orphan:\n\nTitle\n=====\n\n" + "".join(figures))


def downloads(project, *pages):
    """The file behind each link, in the order of the links."""
    folder = project.folder / "html"
    return [
        ((folder / name).parent / unquote(link["href"])).resolve()
        for name in pages
        for link in project.page(name).select(".pendulum-downloads a")
    ]


def mass(path):
    header, first = (line.split(",") for line in path.read_text().splitlines()[:3:2])
    row = dict(zip(header, map(float, first), strict=True))
    return round(2 * row["kinetic"] / row["v"] ** 2, 6)


def test_names_without_a_clash_are_those_of_the_release(project):
    names = ["x/y", "fig_1", "Fig", "Über 2", None]
    # Only files clash: these two have none in common.
    pair = figure(1, "p/q"), figure(2, "p--q", "json"), figure(3, "x--y", "none")
    page(project, "index", *(figure(1, name) for name in names), *pair)
    page(project, "part/Deep", figure(1))
    page(project, "part/deep2", figure(1))
    assert project.build() == ""
    assert [
        path.name for path in downloads(project, "index", "part/Deep", "part/deep2")
    ] == RELEASED


def test_every_link_leads_to_its_own_figure(project):
    names = ["x/y", "x--y", None, "index-spring-mass-3", "Fig", RELEASED[2].removesuffix(".csv")]
    page(project, "index", *(figure(m, name) for m, name in enumerate(names, 1)))
    page(project, "a/b", figure(7))
    page(project, "a--b", figure(8))
    result = project.run("html", "-j2")
    assert result.returncode == 0, result.stderr
    files = downloads(project, "index", "a/b", "a--b")
    assert [mass(path) for path in files] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert len({path.name.lower() for path in files}) == 8
    assert [path.stem for path in files[1::2]] == [*names[1::2], "a--b-spring-mass-1"]


def test_a_clash_from_another_page_comes_and_goes(project):
    page(project, "index", figure(1, "x/y"))
    assert project.build() == ""
    page(project, "other", figure(2, "x--y"))
    assert project.build() == ""
    assert [mass(path) for path in downloads(project, "index", "other")] == [1, 2]
    (project.source / "other.rst").unlink()
    assert project.build() == ""
    (path,) = downloads(project, "index")
    assert (path.name, mass(path), [*path.parent.iterdir()]) == ("x--y.csv", 1, [path])


@pytest.mark.parametrize(("builder", "files"), [("latex", "pendulum-*"), ("epub", "_images/*/*")])
def test_stills_and_diagrams_are_kept_apart(project, builder, files):
    project.configure(version="1", copyright="2026")
    full = ".. double-pendulum::\n   :name: a\n   :duration: 1\n   :explanation: full\n\n"
    page(project, "index", full, figure(1, "a---diagrams"), figure(2, "x/y"), figure(3, "x--y"))
    assert project.build(builder) == ""
    folder = project.folder / builder
    text = (folder / ("course.tex" if builder == "latex" else "index.xhtml")).read_text("utf-8")
    assert len({path.read_bytes() for path in folder.glob(files)}) == 5
    assert [text.count(path.name) for path in folder.glob(files)] == [1] * 5
