"""Runs other people's builders, and reads what they make of a figure."""

import os
import shlex
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import browsers
from selenium.webdriver.support.wait import WebDriverWait
from support import missing, program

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
    fill = "return getComputedStyle(all(arguments[0])[0]).fill"
    bob, text = page.js(fill, ".pendulum-bob"), page.js(fill, ".pendulum-plot text")
    assert bob == f"rgb{tuple(bytes.fromhex(COLOURS['bob1'][dark][1:]))}"
    brightness = sum(map(float, text.partition("(")[2].rstrip(")").split(",")[:3])) / 3
    assert brightness > 170 if dark else brightness < 85


def printed(path):
    """The text of a PDF, with that of its pictures."""
    command = [program("pdftotext"), path, "-"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
