"""Follows each recipe of the manual's page on other site builders."""

import json
import re
import shlex
import subprocess
import sys
from textwrap import dedent

import pytest
from hosting import (
    assert_colours,
    assert_plays_and_pauses,
    installed,
    offline_chromium,
    printed,
    run,
    wait_for,
)
from paper import Paper
from support import ROOT, program

MANUAL = (ROOT / "example_docs/site-builders.rst").read_text("utf-8")
BUILD = ROOT / "build"


def recipe(title, folder):
    """Writes the files that a section shows, and returns its commands."""
    section = re.split(r"\n.+\n-{3,}\n", MANUAL.split(f"\n{title}\n{'-' * len(title)}\n")[1])[0]
    block = r"\.\. code-block:: \w+\n(?:   :caption: (.*)\n)?\n((?:(?:   .*)?\n)+)"
    blocks = {name: dedent(text) for name, text in re.findall(block, section)}
    commands = re.findall(r"\$ (.*)", blocks.pop(""))
    for name, text in blocks.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return commands


def follow(commands, folder, *paths):
    for command in commands:
        run(command, folder, *paths)


def from_conda_forge(name, package):
    """Installs it under build/, and returns the words that run a command with it."""
    own, micromamba = BUILD / name, program("micromamba")
    if not (own / "bin" / name).exists():
        command = [micromamba, "create", "--yes", "--quiet", "--channel", "conda-forge"]
        subprocess.run([*command, "--prefix", own, package], check=True)
    return shlex.join([micromamba, "run", "--prefix", str(own)])


@pytest.fixture(scope="module")
def page():
    with offline_chromium() as page:
        yield page


def check_player(page, path, darken):
    page.show(path)
    page.driver.save_screenshot(path.with_name("light.png"))
    assert_plays_and_pauses(page)
    assert_colours(page, dark=False)
    figure, column, prose = page.js(
        """const figure = all('.pendulum-figure')[0];
        return [figure, figure.parentNode, all('.pendulum-prose')[0]].map(one => one.offsetWidth)"""
    )
    assert figure == column
    assert prose == min(column, 772)
    icon = "return getComputedStyle(all('.pendulum-details > summary')[0], '::before').content"
    assert page.js(icon) == "none"
    page.js(darken)
    wait_for(page, "getComputedStyle(all('.pendulum-bob')[0]).fill != 'rgb(0, 105, 170)'")
    assert_colours(page, dark=True)
    colour = "getComputedStyle(all('{}')[0]).color".format
    wait_for(page, f"{colour('.pendulum-details > summary')} == {colour('.pendulum-prose')}")
    page.driver.save_screenshot(path.with_name("dark.png"))
    assert page.js("return all('.pendulum-untrusted').filter(visible)") == []


def test_jupyter_book_1(page, tmp_path):
    # It pins an older Sphinx. uv makes its environment in a fraction of pip's time.
    own, uv = BUILD / "jupyter-book-1", installed("uv")
    run([uv, "venv", "--allow-existing", "--python", sys.executable, own], tmp_path)
    run([uv, "pip", "install", "--python", own, "jupyter-book<2", "--editable", ROOT], tmp_path)
    (build,) = recipe("Jupyter Book 1", tmp_path)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: index\n")
    run(f"{build} --warningiserror", tmp_path, own / "bin")
    darken = "document.documentElement.dataset.theme = 'dark'"
    check_player(page, tmp_path / "_build/html/index.html", darken)
    assert "--_duration:5;" in page.driver.page_source


def test_jupyter_book_2(tmp_path):
    installed("jupyter-book")
    with_node = from_conda_forge("node", "nodejs>=22")
    # The real theme and the LaTeX templates would be fetched from the internet.
    (tmp_path / "theme").mkdir()
    (tmp_path / "theme/template.yml").write_text("jtex: v1\ntitle: None\n")
    export = {"format": "tex", "template": None, "article": "index.md", "output": "tex/index.tex"}
    project = {"toc": [{"file": "index.md"}], "exports": [export]}
    settings = {"version": 1, "project": project, "site": {"template": "./theme"}}
    (tmp_path / "myst.yml").write_text(json.dumps(settings))
    *files, build = recipe("Jupyter Book 2", tmp_path)
    follow([*files, f"{with_node} {build} --tex --strict"], tmp_path)
    content = json.loads((tmp_path / "_build/site/content/index.json").read_text("utf-8"))
    (image,) = re.findall(r'"url": "/(.*?)"', json.dumps(content["mdast"]))
    served = tmp_path / "_build/site/public" / image
    assert served.read_bytes() == (tmp_path / "swing.svg").read_bytes()
    (still,) = re.findall(r"includegraphics.*\{(.*)\}", (tmp_path / "tex/index.tex").read_text())
    assert (tmp_path / "tex" / still).read_bytes() == (tmp_path / "swing.pdf").read_bytes()


def test_quarto(page, tmp_path):
    program("xelatex"), program("rsvg-convert")
    with_quarto = from_conda_forge("quarto", "quarto")
    (tmp_path / "_quarto.yml").write_text("pdf-engine: xelatex\nlatex-auto-install: false\n")
    (render,) = recipe("Quarto", tmp_path)
    run(f"{with_quarto} {render}", tmp_path)
    check_player(page, tmp_path / "index.html", "quartoToggleColorScheme()")
    text = printed(tmp_path / "index.pdf")
    assert "faint: every" in text
    assert "Figure 1: A pendulum." in text


@pytest.mark.parametrize(
    ("theme", "darken"),
    [
        ("mkdocs", "document.documentElement.dataset.bsTheme = 'dark'"),
        (
            "{name: material, palette: {scheme: default}}",
            "document.body.dataset.mdColorScheme = 'slate'",
        ),
    ],
    ids=["default", "material"],
)
def test_mkdocs(page, tmp_path, theme, darken):
    installed("mkdocs")
    commands = recipe("MkDocs", tmp_path)
    with (tmp_path / "mkdocs.yml").open("a") as settings:
        settings.write(f"theme: {theme}\n")
    follow(commands, tmp_path)
    built = tmp_path / "site/index.html"
    assert (tmp_path / "swing.html").read_text("utf-8").strip() in built.read_text("utf-8")
    check_player(page, built, darken)


def test_markdown_leaves_a_rich_fragment_alone(tmp_path):
    installed("mkdocs")
    write, build = recipe("MkDocs", tmp_path)
    options = "explanation=full language='en de' vary='l = 1; 2' layout=picker"
    options += " caption='*a* _b_ `c` [d](e)'"
    follow([write.replace("--format", f"{options} --format"), build], tmp_path)
    fragment = (tmp_path / "swing.html").read_text("utf-8").strip()
    assert "<math" in fragment
    assert fragment in (tmp_path / "site/index.html").read_text("utf-8")


def test_beamer(tmp_path):
    program("pdflatex")
    follow(recipe("Beamer", tmp_path), tmp_path)
    paper = Paper(tmp_path)
    (slide,), (picture,) = paper.pages, paper.pictures()
    assert 0.8 < picture.width / float(slide.mediabox.width) < 1
    assert 0 < picture.top < picture.bottom < slide.mediabox.height
    links = (note.get_object()["/A"] for note in slide["/Annots"])
    assert [link["/F"] for link in links if link["/S"] == "/Launch"] == ["swing.html"]
