"""Only the SMIL copy in a page's large figure may be 2 px off. The player and files keep 0.5 px."""

import gzip
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from support import pendulum, soup, table

from sphinx_pendulum import render


def smil_values(animation):
    return np.array([value.split()[-1] for value in animation.get("values").split(";")], float)


def css_values(animation):
    return np.array(re.search(r"linear\((.*)\)", animation.parent["style"])[1].split(","), float)


def played(values, times):
    return np.interp(times, np.linspace(0, times[-1], len(values)), values)


def zoom_of(page):
    return float(re.search(r"--_zoom:([\d.]+)", page.select_one(".pendulum-panels")["style"])[1])


@pytest.mark.parametrize(("duration", "is_large"), [(10, False), (260, True)])
def test_a_double_pendulum(duration, is_large):
    figure = pendulum("chaotic", duration=duration, plots="none", trail="none")
    times, upper, lower = list(table(figure).values())[:3]
    page = soup(figure.html()).select_one("figure")
    in_page = page.select("[type=rotate]")
    file = ElementTree.fromstring(figure.svg())
    rod = float(page.select_one(".pendulum-bob")["cy"]) * zoom_of(page)

    def error(tracks):
        turns = np.cumsum([played(values, times) for values in tracks], axis=0)
        misses = np.exp(-1j * np.radians(turns)) - np.exp(1j * np.array([upper, lower]))
        return rod * np.abs(misses.cumsum(axis=0)).max()

    assert error(map(css_values, in_page)) < 0.5
    assert error(map(smil_values, file.iterfind(".//*[@type='rotate']"))) < 0.5
    least, most = (0.5, 2) if is_large else (0, 0.5)
    assert least < error(map(smil_values, in_page)) < most


def test_the_beads_of_a_string():
    figure = render("mechanism", {"preset": "string-wave", "plots": "none"})
    columns = {name.split()[0]: values for name, values in table(figure).items()}
    times = columns["t"]
    html = figure.html()
    page = soup(html).select_one("figure")
    beads = page.select("circle.pendulum-bob")
    true = np.array([columns[f"s{n}.x"] - 1j * columns[f"s{n}.y"] for n in range(1, 32)])

    def paths(read):
        tracks = (bead.find_parents(class_="pendulum-track") for bead in beads)
        return np.array(
            [[played(read(group.contents[0]), times) for group in pair] for pair in tracks]
        ).transpose(0, 2, 1) @ [1j, 1]

    in_css = paths(css_values)
    scale, shift = np.polyfit(true.ravel(), in_css.ravel(), 1)
    expected = scale.real * true + shift
    assert zoom_of(page) * np.abs(in_css - expected).max() < 0.5
    assert 0.5 < zoom_of(page) * np.abs(paths(smil_values) - expected).max() < 2
    assert 50_000 < len(gzip.compress(html.encode())) < 80_000
