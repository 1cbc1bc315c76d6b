"""Helpers that many tests share."""

import csv
import errno
import io
import json
import os
import re
import shutil
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup

from sphinx_pendulum import SetupError, render
from sphinx_pendulum._model.study import no_cache
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.build import build, read_alone
from sphinx_pendulum._pipeline.cache import FolderCache
from sphinx_pendulum._pipeline.simulate import results
from sphinx_pendulum._request.request import read_request
from sphinx_pendulum._request.site import SiteConfig
from sphinx_pendulum._text.numbers import subscript

ROOT = Path(__file__).parents[2]
SVG = "{http://www.w3.org/2000/svg}"
REFERENCE = {
    case["name"]: case
    for case in json.loads((ROOT / "tests/helpers/reference.json").read_text())["cases"]
}


def missing(what):
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed")


def program(*names):
    """The path of the first of these programs that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


@contextmanager
def held_open(path):
    """Refuses to replace or delete the file, as Windows does while a program has it open."""

    def guarded(action):
        def attempt(*paths, **more):
            if Path(paths[-1]) == path:
                raise PermissionError(errno.EACCES, "Access is denied", str(path))
            return action(*paths, **more)

        return attempt

    with pytest.MonkeyPatch.context() as patch:
        for name in ("replace", "unlink"):
            patch.setattr(Path, name, guarded(getattr(Path, name)))
        yield


def pendulum(preset=None, **options):
    return render("double-pendulum", options | ({"preset": preset} if preset else {}))


def dynamics(body="", **options):
    return render("dynamics", options, body)


shared_pendulum = cache(pendulum)
"""For a figure that is only looked at, such as in one browser after another."""


def cached_render(system, options=None, body=""):
    """Does as ``render``, but shares its derivations and runs with the other tests that call it."""
    records = FolderCache(Path(os.environ["PENDULUM_TEST_CACHE"]))
    source = Source(system, tuple((options or {}).items()), body)
    return build(read_alone(source, records), records)


def content(figure, suffix):
    return b"".join(figure.chunks(suffix))


def record(figure):
    return json.loads(content(figure, "json"))


def table(figure):
    header, *rows = csv.reader(io.StringIO(content(figure, "csv").decode()))
    columns = zip(header, zip(*rows, strict=True), strict=True)
    return {name: np.array(values, str if name == "run" else float) for name, values in columns}


def state_of(setup):
    return [setup.theta1, setup.theta2, setup.omega1, setup.omega2]


def result_of(system, options):
    """The run itself, for what no output holds."""
    return results(
        read_request(Source(system, tuple(options.items())), SiteConfig()).specs, no_cache
    )[0]


def problems(system, options=None, body=""):
    with pytest.raises(SetupError) as caught:
        render(system, options, body)
    return caught.value.problems


def soup(html, only=None):
    return BeautifulSoup(html, "html.parser", parse_only=only)


def prose(figure):
    return prose_in(figure.html())


def prose_in(html):
    # The pictures come first, and would take far longer to parse.
    start = re.search(r'<\w+ [^<>]*class="?[^"<>]*pendulum-prose', html).start()
    with_underscores = re.sub(r"<sub>(\w+)</sub>", r"_\1", html[start:])
    return soup(with_underscores).select_one(".pendulum-prose").get_text(" ").replace("\xa0", " ")


def svg_texts(figure):
    return [read_text(text) for text in ElementTree.fromstring(figure.svg()).iter(f"{SVG}text")]


def read_text(element):
    """The characters of a <text>, with an index as ₁ if it is a number and otherwise as _k."""
    text = element.text or ""
    drop = 0
    for span in element:
        was_lowered = drop > 1
        drop += float(span.get("dy", 0))
        if drop <= 1:
            text += span.text
        elif span.text.isdigit():
            text += subscript(span.text)
        else:
            text += span.text if was_lowered else f"_{span.text}"
    return text
