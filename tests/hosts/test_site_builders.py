"""Follows each recipe of the manual's page on other site builders."""

import json
import re
import sys
from textwrap import dedent
from zipfile import ZipFile

import pytest
from hosting import (
    assert_colours,
    assert_plays_and_pauses,
    from_conda_forge,
    installed,
    myst_project,
    offline_chromium,
    printed,
    run,
    wait_for,
)
from paper import Paper
from selenium.webdriver.support.wait import WebDriverWait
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
        const ruler = figure.parentNode.appendChild(document.createElement('div'));
        return [figure, ruler, all('.pendulum-prose')[0]].map(one => one.offsetWidth)"""
    )
    assert figure == column
    assert prose == min(column, 772)
    icon = "return getComputedStyle(all('.pendulum-details > summary')[0], '::before').content"
    assert page.js(icon) == "none"
    page.js(darken)
    wait_for(page, "getComputedStyle(all('.pendulum-bob')[0]).stroke != 'rgb(0, 105, 170)'")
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


def test_jupyter_book_2(page, tmp_path):
    with_node = myst_project(tmp_path, "index.md")
    setup, build = recipe("Jupyter Book 2", tmp_path)
    with (tmp_path / "index.md").open("a") as index:
        index.write("\n```{figure} by-hand.*\nFiles from the command.\n```\n")
    by_hand = [f"sphinx-pendulum pendulum duration=1 -o by-hand.{end}" for end in ("svg", "pdf")]
    follow([setup, *by_hand, f"{with_node} {build} --tex --typst"], tmp_path)

    content = (tmp_path / "_build/site/content/index.json").read_text("utf-8")
    tree = json.dumps(json.loads(content)["mdast"])
    public = tmp_path / "_build/site/public"
    animation, player, from_command = re.findall(r'"url": "/(.+?\.(?:svg|html))"', tree)
    assert (public / from_command).read_bytes() == (tmp_path / "by-hand.svg").read_bytes()
    assert "The period is 2.041" in tree
    assert not re.search(r'"type": "(html|iframe|anywidget)"|pendulumReport|pendulumFile', tree)
    (public / "image.html").write_text(f'<img src="{animation}">')
    page.show(public / "image.html")
    first = page.driver.get_screenshot_as_png()
    WebDriverWait(page.driver, 10).until(lambda driver: driver.get_screenshot_as_png() != first)
    page.show(public / animation)
    display = "return getComputedStyle(all('.pendulum-{}')[0]).display".format
    assert [page.js(display(part)) for part in ("still", "moving")] == ["none", "inline"]
    page.show(public / player)
    assert page.js("return [all('.pendulum-pause').length, all('script').length]") == [1, 0]

    run([program("pdflatex"), "-halt-on-error", "index.tex"], tmp_path / "tex")
    for export in ("tex", "typst"):
        text = " ".join(printed(tmp_path / export / "index.pdf").split())
        assert "faint: every 0.2 s until 1 s" in text
        assert "Figure 1: A pendulum, released from rest." in text
        assert "The period is 2.041" in text
        assert "its controls" not in text


def test_quarto(page, tmp_path):
    program("xelatex")
    with_quarto = from_conda_forge("quarto", "quarto")
    settings = "pdf-engine: xelatex\nlatex-auto-install: false\nfail-if-warnings: true\n"
    (tmp_path / "_quarto.yml").write_text(settings)
    setup, render = recipe("Quarto", tmp_path)
    follow([setup, f"{with_quarto} {render}"], tmp_path)
    check_player(page, tmp_path / "index.html", "quartoToggleColorScheme()")
    caption = page.js("return all('#fig-swing figcaption')[0].innerText")
    assert caption.split() == ["Figure", "1:", "A", "pendulum,", "released", "from", "rest."]
    assert page.driver.page_source.count("@keyframes pendulum-wake") == 1

    from_typst = printed(tmp_path / "index.pdf")
    run(f"{with_quarto} {render} --to pdf,docx", tmp_path)
    for text in (from_typst, printed(tmp_path / "index.pdf")):
        words = " ".join(text.split())
        assert "faint: every" in words
        assert "Figure 1: A pendulum, released from rest." in words
        assert "The period is 2.041" in words
        assert "Figure 1 never stops." in words
    with ZipFile(tmp_path / "index.docx") as word:
        (picture,) = (name for name in word.namelist() if name.startswith("word/media/"))
        assert word.read(picture).startswith(b"\x89PNG")
        words = " ".join(re.sub("<.*?>", "", word.read("word/document.xml").decode()).split())
    assert "Figure 1: A pendulum, released from rest." in words
    assert "Figure 1 never stops." in words


def test_quarto_shows_a_figure_from_a_python_cell(page, tmp_path):
    program("xelatex"), program("rsvg-convert")
    with_quarto = from_conda_forge("quarto", "quarto")
    (tmp_path / "_quarto.yml").write_text("pdf-engine: xelatex\nlatex-auto-install: false\n")
    source = """\
        ---
        format: {html: {theme: {light: cosmo, dark: darkly}}, pdf: default}
        ---

        ```{python}
        #| label: fig-swing
        #| fig-cap: A pendulum.
        #| echo: false
        from sphinx_pendulum import render

        render("pendulum", {"duration": 5})
        ```
        """
    (tmp_path / "index.qmd").write_text(dedent(source))
    run(f"{with_quarto} quarto render index.qmd", tmp_path)
    check_player(page, tmp_path / "index.html", "quartoToggleColorScheme()")
    text = printed(tmp_path / "index.pdf")
    assert "faint: every" in text
    assert "Figure 1: A pendulum." in text


def test_pandoc(page, tmp_path):
    program("pandoc"), program("pdflatex")
    follow(recipe("Pandoc", tmp_path), tmp_path)
    page.show(tmp_path / "notes.html")
    assert_plays_and_pauses(page)
    assert page.js("return all('#chaos .pendulum-player').length") == 1
    text = " ".join(printed(tmp_path / "notes.pdf").split())
    assert "faint: every" in text
    assert "Figure 1: A double pendulum." in text
    assert "Nothing here is random" in text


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
    check_player(page, tmp_path / "site/index.html", darken)
    caption = page.js("return all('#swing > figcaption > p')[0].innerText")
    assert caption == "Figure 1. A pendulum, released from rest."


def test_beamer(tmp_path):
    program("pdflatex")
    follow(recipe("Beamer", tmp_path), tmp_path)
    paper = Paper(tmp_path)
    (slide,), (picture,) = paper.pages, paper.pictures()
    assert 0.8 < picture.width / float(slide.mediabox.width) < 1
    assert 0 < picture.top < picture.bottom < slide.mediabox.height
    links = (note.get_object()["/A"] for note in slide["/Annots"])
    assert [link["/F"] for link in links if link["/S"] == "/Launch"] == ["swing.html"]
