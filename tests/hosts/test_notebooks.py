"""The manual's notebooks in real JupyterLab, nbconvert and myst-nb."""

import json
import secrets
import shutil
import subprocess

import pytest
from hosting import (
    assert_colours,
    assert_plays_and_pauses,
    environment,
    installed,
    offline_chromium,
    printed,
    run,
    wait_for,
)
from manual_pages import snippets
from paper import Paper
from selenium.webdriver.support.wait import WebDriverWait
from support import program

TRUST, CONVERT = (line.removeprefix("$ ") for line in snippets("notebooks", "console"))
OUTPUT = "all('.jp-OutputArea-output').filter(visible)[0]"


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    """A folder with a notebook that has been run, but is not trusted."""
    folder = tmp_path_factory.mktemp("lesson")
    (source,) = snippets("notebooks", "python")
    cell = {"cell_type": "code", "id": "a", "source": source, "metadata": {}}
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}}
    notebook["cells"] = [cell | {"outputs": [], "execution_count": None}]
    (folder / "lesson.ipynb").write_text(json.dumps(notebook))
    run([installed("jupyter-execute"), "--inplace", "lesson.ipynb"], folder)
    return folder


@pytest.fixture(scope="module")
def lab(lesson):
    """Opens a notebook of that folder."""
    token, variables = secrets.token_hex(), environment(lesson)
    command = [
        installed("jupyter-lab"),
        *["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"],
        f"--IdentityProvider.token={token}",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with subprocess.Popen(command, cwd=lesson, env=variables) as server, offline_chromium() as page:

        def address(_):
            found = (file.read_text() for file in lesson.glob(".jupyter/*/jpserver-*.json"))
            return next((json.loads(text)["url"] for text in found if text), None)

        def show(name):
            page.js("[...jupyterapp.shell.widgets('main')].forEach(tab => tab.dispose())")
            options = {"path": name, "kernelPreference": {"shouldStart": False, "canStart": False}}
            page.js("jupyterapp.commands.execute('docmanager:open', arguments[0])", options)
            wait_for(page, f"document.title.startsWith('{name}') && {OUTPUT}?.offsetHeight > 300")
            return page

        try:
            page.driver.set_window_size(1300, 1000)
            url = WebDriverWait(page.driver, 60).until(address)
            page.driver.get(f"{url}lab?token={token}")
            wait_for(page, "all('.jp-Launcher').length && !all('#jupyterlab-splash').length")
            yield show
        finally:
            server.terminate()


def set_theme(page, dark):
    name = f"JupyterLab {'Dark' if dark else 'Light'}"
    page.js("jupyterapp.commands.execute('apputils:change-theme', {theme: arguments[0]})", name)
    wait_for(
        page, f"document.body.dataset.jpThemeName == '{name}' && !all('#jupyterlab-splash').length"
    )


def test_an_untrusted_notebook_shows_the_picture_and_one_sentence(lab, tmp_path):
    page = lab("lesson.ipynb")
    assert page.js(f"return all('svg, style', {OUTPUT})") == []
    for dark in (True, False):
        set_theme(page, dark)
        page.driver.save_screenshot(tmp_path / f"untrusted-{dark}.png")
        text = page.js(f"return {OUTPUT}.innerText.trim()")
        assert text == "To get the whole figure, run this cell again or trust the notebook."
        assert page.js(f"return all('input', {OUTPUT}).filter(visible)") == []
        (image,) = page.js(f"return all('img', {OUTPUT}).filter(visible)")
        assert image.get_property("naturalWidth") == pytest.approx(image.rect["width"], abs=1)
        assert image.rect["width"] > 600
        assert page.js(f"return {OUTPUT}.offsetHeight") < image.rect["height"] + 60
    assert image.screenshot_as_png != image.screenshot_as_png


def test_a_trusted_notebook_shows_the_player(lab, lesson, tmp_path):
    # Jupyter trusts content, so the copy must differ from the untrusted one.
    notebook = json.loads((lesson / "lesson.ipynb").read_text("utf-8"))
    notebook["metadata"]["title"] = "Mine"
    (lesson / "mine.ipynb").write_text(json.dumps(notebook))
    run(TRUST.replace("lesson", "mine"), lesson)
    page = lab("mine.ipynb")
    assert page.js(f"return all('img', {OUTPUT}).filter(visible)") == []
    assert_plays_and_pauses(page)
    for dark in (True, False):
        set_theme(page, dark)
        page.driver.save_screenshot(tmp_path / f"trusted-{dark}.png")
        assert_colours(page, dark)


def test_nbconvert_prints_the_still(lesson, tmp_path):
    program("pandoc"), program("xelatex")
    shutil.copy(lesson / "lesson.ipynb", tmp_path)
    run(CONVERT, tmp_path)
    text = printed(tmp_path / "lesson.pdf")
    assert "faint: every" in text
    assert "<Figure" not in text


def test_myst_nb_gives_the_player_and_prints_the_still(project):
    installed("mystnb-quickstart")
    project.configure("myst_nb", nb_execution_timeout=120)
    head = "---\nfile_format: mystnb\nkernelspec: {name: python3}\n---\n# Lesson\n"
    cell = f"```{{code-cell}}\n{snippets('notebooks', 'python')[0]}```\n"
    project.write("index.md", f"{head}\n{snippets('notebooks', 'markdown')[0]}\n{cell}")
    for builder in ("html", "latex"):
        run(project.command(builder), project.folder)
    assert len(project.page().select(".pendulum-trusted .pendulum-player")) == 2
    paper = Paper(project.folder / "latex")
    assert [400 < picture.width < 470 for picture in paper.pictures()] == [True, True]
    assert "A pendulum swings." in paper.text
    assert "<Figure" not in paper.text
