"""Runs other people's builders, and reads what they make of a figure."""

import fcntl
import os
import shlex
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from textwrap import dedent

import browsers
from selenium.webdriver.support.wait import WebDriverWait
from support import ROOT, missing, program

from sphinx_pendulum._render.palette import COLOURS

BIN = Path(sys.executable).parent


def installed(name):
    return BIN / name if (BIN / name).exists() else missing(name)


def environment(folder, *paths):
    """With this Python's programs first, and none of the user's own Jupyter settings."""
    (folder / ".jupyter").mkdir(exist_ok=True)
    own = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    path = os.pathsep.join(map(str, [*paths, BIN, os.environ["PATH"]]))
    return os.environ | {name: str(folder / ".jupyter" / name) for name in own} | {"PATH": path}


def run(command, folder, *paths):
    """A line of text goes to the shell, as the manual prints it."""
    line = command if isinstance(command, str) else shlex.join(map(str, command))
    options = {"cwd": folder, "env": environment(folder, *paths), "stdin": subprocess.DEVNULL}
    result = subprocess.run(line, shell=True, capture_output=True, text=True, **options)
    assert result.returncode == 0, f"{line}\n{result.stdout[-2000:]}\n{result.stderr[-2000:]}"


def from_conda_forge(name, package):
    """Installs it under build/, and returns the words that run a command with it."""
    own, micromamba = ROOT / "build" / name, program("micromamba")
    own.parent.mkdir(exist_ok=True)
    # Two workers may need the same program at once.
    with (own.parent / "conda-forge.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (own / "bin" / name).exists():
            command = [micromamba, "create", "--yes", "--quiet", "--channel", "conda-forge"]
            subprocess.run([*command, "--prefix", own, package], check=True)
    return shlex.join([micromamba, "run", "--prefix", str(own)])


def attempt(line, folder):
    """Runs a line that may fail, and returns its exit status and all that it printed."""
    options = {"cwd": folder, "env": environment(folder), "stdin": subprocess.DEVNULL}
    result = subprocess.run(line, shell=True, capture_output=True, text=True, **options)
    return result.returncode, result.stdout + result.stderr


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text), "utf-8")


def cache_entries(folder):
    """When each entry of a filter's cache was written. Computing one writes it anew."""
    entries = (folder / "_build/sphinx-pendulum/cache").iterdir()
    return {entry.name: entry.stat().st_mtime_ns for entry in entries}


def myst_project(folder, page):
    """Makes a book of one page, and returns the words that run a command with Node and Typst."""
    installed("jupyter-book")
    from_conda_forge("quarto", "quarto")
    # The real theme and templates would be fetched from the internet.
    latex = r"\documentclass{article}[-IMPORTS-]\begin{document}[-CONTENT-]\end{document}"
    files = {
        "theme/template.yml": "jtex: v1\ntitle: None\n",
        "for-tex/template.yml": "jtex: v1\ntitle: Plain\nfiles: [template.tex]\n",
        "for-tex/template.tex": latex.replace("[-", "\n[-").replace("-]", "-]\n"),
        "for-typst/template.yml": "jtex: v1\ntitle: Plain\nkind: typst\nfiles: [template.typ]\n",
        "for-typst/template.typ": "[-IMPORTS-]\n[-CONTENT-]\n",
        "myst.yml": f"""\
            version: 1
            project:
              toc: [file: {page}]
              exports:
                - {{format: tex, template: ./for-tex, article: {page}, output: tex/index.tex}}
                - {{format: typst, template: ./for-typst, article: {page}, output: typst/index.typ}}
            site:
              template: ./theme
            """,
    }
    write_files(folder, files)
    with_typst = f'PATH="$PATH":{shlex.quote(str(ROOT / "build/quarto/bin"))}'
    return f"{with_typst} {from_conda_forge('node', 'nodejs>=22')}"


@contextmanager
def offline_chromium():
    """Themes link fonts and scripts on the internet, which a test must not wait for."""
    with browsers.chromium() as driver:
        driver.execute_cdp_cmd("Network.enable", {})
        driver.execute_cdp_cmd("Network.setBlockedURLs", {"urls": ["https://*"]})
        yield browsers.Page(driver, Path.as_uri, None)


def wait_for(page, expression):
    return WebDriverWait(page.driver, 60, 0.1).until(lambda _: page.js(f"return {expression}"))


def assert_plays_and_pauses(page):
    def moves():
        before = page.js("return all('.pendulum-bob').map(centre)")
        time.sleep(0.4)
        return before != page.js("return all('.pendulum-bob').map(centre)")

    page.js("all('.pendulum-player')[0].scrollIntoView({block: 'center', behavior: 'instant'})")
    WebDriverWait(page.driver, 10).until(lambda _: moves())
    panel, bar = page.js(
        "return ['.pendulum-panels', '.pendulum-bar'].map(s => all(s)[0].getBoundingClientRect())"
    )
    assert 500 < panel["width"] < 780
    assert 30 < bar["height"] < 110
    assert 0 <= bar["top"] - panel["bottom"] < 20
    page.driver.find_element("css selector", ".pendulum-pause").click()
    time.sleep(0.4)
    assert not moves()


def assert_colours(page, dark):
    """The bob has the palette's colour for such a page, and the labels stand out from it."""
    bob = page.js("return getComputedStyle(all('.pendulum-bob')[0]).stroke")
    text = page.js("return getComputedStyle(all('.pendulum-plot text')[0]).fill")
    assert bob == f"rgb{tuple(bytes.fromhex(COLOURS['bob1'][dark][1:]))}"
    brightness = sum(map(float, text.partition("(")[2].rstrip(")").split(",")[:3])) / 3
    assert brightness > 170 if dark else brightness < 85


def printed(path):
    """The text of a PDF, with that of its pictures."""
    command = [program("pdftotext"), path, "-"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
