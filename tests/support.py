"""Helpers that many tests share."""

import csv
import io
import json
import os
import shutil
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup

from sphinx_pendulum import SetupError, render
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.request import read_request
from sphinx_pendulum._pipeline.simulate import no_store, results
from sphinx_pendulum._pipeline.site import SiteConfig

ROOT = Path(__file__).parent.parent
SVG = "{http://www.w3.org/2000/svg}"
REFERENCE = {
    case["name"]: case
    for case in json.loads((ROOT / "tests/data/reference.json").read_text())["cases"]
}


def missing(what):
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed")


def program(*names):
    """The path of the first of these programs that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


def pendulum(preset=None, **options):
    return render("double-pendulum", options | ({"preset": preset} if preset else {}))


def dynamics(body="", **options):
    return render("dynamics", options, body)


shared_pendulum = cache(pendulum)
"""For a figure that is only looked at, such as in one browser after another."""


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
        read_request(Source(system, tuple(options.items())), SiteConfig()).specs, no_store
    )[0]


def problems(system, options=None, body=""):
    with pytest.raises(SetupError) as caught:
        render(system, options, body)
    return caught.value.problems


def soup(html, only=None):
    return BeautifulSoup(html, "html.parser", parse_only=only)


def prose(figure):
    return soup(figure.html()).select_one(".pendulum-prose").get_text(" ").replace("\xa0", " ")


def svg_texts(figure):
    return [text.text for text in ElementTree.fromstring(figure.svg()).iter(f"{SVG}text")]
