"""Every builder of Sphinx shows the figures as well as its format allows."""

import json
import re
import subprocess
import zipfile
from functools import cache
from pathlib import Path
from urllib.parse import unquote

import pytest
from paper import Paper
from support import program, soup

from sphinx_pendulum._systems import SYSTEMS
from sphinx_pendulum._text.catalog import available_languages

CAPTION = 'Bobs < rods & 50 % of a_b, "quoted".'
FIGURE = f"""
.. double-pendulum:: chaotic
   :duration: 3
   :name: %s
   :download: svg html pdf csv

   {CAPTION.replace("%", "%%")}
"""
NOVEL_BUILDER = """
import sys
from sphinx.builders.text import TextBuilder
class Novel(TextBuilder):
    name = format = "novel"
def setup(app):
    app.add_builder(Novel)
    return {"parallel_read_safe": True}
"""


@pytest.fixture(scope="module")
def course(shared_project):
    """Returns a project with figures in many kinds of places, and a builder that we do not know."""
    project = shared_project
    project.configure(
        "novel", "myst_parser", "sphinx.ext.autodoc",
        html_baseurl="https://example.org/course/", version="1", copyright="2026",
        smartquotes=False,
    )  # fmt: skip
    conf = project.source / "conf.py"
    conf.write_text(f"import sys; sys.path.insert(0, {str(project.source)!r})\n{conf.read_text()}")
    project.write("novel.py", NOVEL_BUILDER)
    project.write(
        "rig.py", 'def swing():\n    """Swings.\n\n    .. double-pendulum:: horizontal\n    """'
    )
    toctree = ".. toctree::\n\n   part/deep/page\n   hosts\n   markdown\n   stills\n"
    project.write("index.rst", f"Course\n======\n\n{toctree}{FIGURE % 'fig-top'}")
    project.write("part/deep/page.rst", f"Deep\n====\n{FIGURE % 'Über_2'}")
    project.write(
        "markdown.md", "# Markdown\n\n```{double-pendulum} small-swing\n:duration: 1\n```"
    )
    project.write(
        "stills.rst", "Stills\n======\n\n.. double-pendulum:: chaotic\n   :still: 0; 2; 4\n"
    )
    project.write("part.txt", ".. double-pendulum:: large-swing\n   :duration: 1\n")
    project.write(
        "hosts.rst",
        """
        Hosts
        =====

        .. only:: html or latex or epub or text

           .. double-pendulum:: heavy-bottom
              :duration: 1

        .. only:: never

           .. double-pendulum:: upside-down
              :duration: 1

        .. include:: part.txt

        - .. double-pendulum:: gentle-swing
             :duration: 1
             :explanation: full

        .. note::

           .. double-pendulum:: small-swing
              :duration: 1
              :alt: Alt <text> & more

        .. autofunction:: rig.swing
    """,
    )
    return project


@cache
def built(project, builder):
    """Builds once, in parallel under -W, and returns the output folder."""
    result = project.run(builder, "-j2")
    assert result.returncode == 0, result.stderr
    return project.folder / builder


@pytest.mark.parametrize("builder", ["html", "dirhtml", "singlehtml"])
def test_html_has_animations_unique_ids_and_working_links(course, builder):
    pages = [
        path for path in built(course, builder).rglob("*.html") if "_downloads" not in path.parts
    ]
    figures = 0
    links = 0
    for path in pages:
        page = soup(path.read_text("utf-8"))
        ids = [node["id"] for node in page.select(".pendulum-figure[id], .pendulum-figure [id]")]
        assert len(ids) == len(set(ids))
        figures += len(page.select(".pendulum-player"))
        for link in page.select(".pendulum-downloads a, link[href*=pendulum]"):
            assert (path.parent / unquote(link["href"].split("?")[0])).is_file()
            if link.name == "a":
                links += 1
        assert "mathjax" not in str(page).lower()
    assert (figures, links) == (8, 10)


@pytest.fixture(scope="module")
def site(course):
    """Returns the folder of the course's HTML."""
    return built(course, "html")


def test_downloads_have_readable_names_and_snippets(course, site):
    folder = site / "_downloads/pendulum"
    assert {path.name for path in folder.glob("fig-top.*")} == {
        f"fig-top.{suffix}" for suffix in ("svg", "narrow.svg", "html", "pdf", "csv")
    }
    assert soup((folder / "fig-top.html").read_text("utf-8")).title.text == CAPTION
    image, frame = (soup(pre.text) for pre in course.page().select(".pendulum-downloads pre"))
    assert image.img["src"] == "https://example.org/course/_downloads/pendulum/fig-top.svg"
    assert frame.iframe["title"].startswith("A double pendulum")


def test_the_search_index_holds_captions_only(site):
    index = (site / "searchindex.js").read_text("utf-8")
    terms = json.loads(index[index.index("(") + 1 : -1])["terms"]
    assert "bob" in terms
    assert not {"400", "200", "angular", "paus", "timelin"} & set(terms)


def test_stills_are_still_in_html(course, site):
    figure = course.page("stills").select_one("figure")
    assert not figure.select("animate, animatetransform, input")
    assert re.findall(r"t\s=\s(\d)\ss", figure.text) == ["0", "2", "4"]


@pytest.mark.parametrize("builder", ["text", "man", "texinfo", "novel", "xml"])
def test_text_builders_describe_and_explain(course, builder):
    files = [path for path in built(course, builder).rglob("*") if path.is_file()]
    text = " ".join(" ".join(path.read_text("utf-8") for path in files).split())
    for expected in ("A double pendulum, started at", "Nothing here is random", "50 % of a_b"):
        assert expected in text
    assert "<svg" not in text


def test_epub_is_valid_and_shows_stills(course):
    (book,) = built(course, "epub").glob("*.epub")
    with zipfile.ZipFile(book) as archive:
        pictures = [
            archive.read(name).decode() for name in archive.namelist() if name.endswith(".svg")
        ]
        assert "Nothing here is random" in archive.read("index.xhtml").decode()
    assert len(pictures) == 10
    assert all("<animate" not in picture and "pendulum-bob" in picture for picture in pictures)
    checker = Path(program("epubcheck")).resolve()
    # The run is too short to repay Java's optimising compiler.
    java = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", checker]
    command = [program("java"), *java] if checker.suffix == ".jar" else [checker]
    result = subprocess.run([*command, book], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_the_cache_stays_out_of_an_epub_that_holds_the_doctrees(project):
    # Sphinx warns about its own doctrees there, too.
    project.configure(
        version="1", copyright="2026", suppress_warnings=["epub.unknown_project_files"]
    )
    project.write("index.rst", "Title\n=====\n\n.. spring-mass::\n")
    project.doctrees = project.folder / "epub/.doctrees"
    assert project.build("epub") == ""
    with zipfile.ZipFile(project.folder / "epub/Course.epub") as archive:
        assert len([name for name in archive.namelist() if "pendulum" in name]) == 1


@pytest.mark.latex
def test_latex_has_vector_stills_real_text_and_a_link(course):
    folder = built(course, "latex")
    pages = Paper(folder).pages
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    for expected in ("Nothing here is random", "Angular speed", "rods & 50 % of a_b", "t = 4 s"):
        assert expected in text
    assert not any(page.images for page in pages)
    assert r"https://example.org/course/index.html\#fig-top" in (folder / "course.tex").read_text()


@pytest.fixture(scope="module")
def figure_cache(tmp_path_factory):
    """Returns a folder in which several projects can share one cache."""
    return tmp_path_factory.mktemp("figures")


@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
@pytest.mark.parametrize("language", available_languages())
@pytest.mark.latex
def test_latex_compiles_in_every_language(project, figure_cache, engine, language):
    # The runs are the same in every language, and the markup with either engine.
    project.doctrees.mkdir()
    (project.doctrees / "pendulum").symlink_to(figure_cache)
    project.configure(language=language, latex_engine=engine, pendulum_defaults={"duration": 2})
    full = "\n   :explanation: full\n\n"
    figures = [
        f".. {name}:: {next(iter(system.presets))}{full}" for name, system in SYSTEMS.items()
    ]
    figures.append(
        ".. double-pendulum::\n   :plots: phase phase2 angles energy\n   :damping: 1\n\n"
    )
    figures.append(f".. double-pendulum::\n   :vary: θ1 = 10°; π/2\n   :layout: picker{full}")
    many = "   :vary: theta1 = 20; 70; 120; 170 | damping = 0; 0.3; 1\n   :layout: picker"
    figures.append(f".. double-pendulum::\n{many}\n\n   A caption.\n\n")
    figures.append(".. double-pendulum:: chaotic\n   :align: right\n\n" + "Words. " * 200)
    project.write("index.rst", "Title\n=====\n\n" + "".join(figures))
    assert project.build("latex") == ""
    pages = Paper(project.folder / "latex", engine).pages
    assert any("9.81" in page.extract_text() for page in pages)


def test_gettext_gets_the_authors_words_only(course):
    folder = built(course, "gettext")
    catalog = "".join(path.read_text("utf-8") for path in folder.rglob("*.pot"))
    assert "Alt <text> & more" in catalog
    assert "50 % of a_b" in catalog
    assert "pendulum," not in catalog
    assert "Chaotic" not in catalog


def test_captions_and_alt_text_are_translated(project):
    project.configure(language="de", locale_dirs=["locale"])
    project.write(
        "index.rst", ".. double-pendulum::\n   :alt: Two rods\n   :download: svg\n\n   Swinging\n"
    )
    project.write(
        "locale/de/LC_MESSAGES/index.po",
        """
        msgid "Two rods"
        msgstr "Zwei Staebe"

        msgid "Swinging"
        msgstr "Schwingend"
    """,
    )
    assert project.build() == ""
    assert project.page().select_one("[role=img]")["aria-label"] == "Zwei Staebe"
    assert project.page().select_one(".caption-text").text == "Schwingend"
    downloads = sorted((project.folder / "html/_downloads/pendulum").iterdir())
    assert [path.name for path in downloads] == [
        f"index-double-pendulum-1.{suffix}" for suffix in ("narrow.svg", "svg")
    ]
    assert all("<title>Zwei Staebe" in path.read_text("utf-8") for path in downloads)
