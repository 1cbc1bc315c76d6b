"""What a figure gives a notebook. tests/hosts shows it in the real programs."""

import io
from base64 import b64decode
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import browsers
from pypdf import PdfReader
from support import SVG, pendulum, read_text, shared_pendulum, soup

from sphinx_pendulum import render


def untrusted(figure):
    """What a sanitiser leaves on show."""
    cell = soup(figure._repr_html_())
    for node in cell.select("[hidden], style"):
        node.extract()
    return cell


def image(figure):
    kind, content = untrusted(figure).img["src"].split(",")
    assert kind == "data:image/svg+xml;base64"
    return b64decode(content).decode()


def test_without_its_styles_a_cell_is_the_picture_its_caption_and_one_sentence():
    figure = pendulum(duration=2, caption="Zwei <Stäbe>", language="de")
    cell = untrusted(figure)
    assert {node.name for node in cell.find_all()} == {"div", "img", "p", "small"}
    caption, advice = cell.stripped_strings
    assert caption == "Zwei <Stäbe>"
    assert advice.startswith("Für die vollständige Abbildung")
    assert (cell.img["alt"], cell.img.parent["lang"]) == (figure.alt, "de")
    assert image(figure) == figure.svg()


def test_a_large_animation_is_stored_only_once():
    figure = render("mechanism", {"preset": "gas"})
    assert "<animate" not in image(figure) + figure._repr_mimebundle_()["image/svg+xml"]
    assert len(figure._repr_html_()) < len(figure.fragment()) + 25_000


def test_a_cell_holds_the_fragment_and_no_script():
    figure = shared_pendulum(duration=2)
    assert figure.fragment() in figure._repr_html_()
    assert "<script" not in figure._repr_html_()
    assert figure._repr_svg_() == figure.svg()


def test_hosts_that_print_get_the_still():
    figure = shared_pendulum(duration=2)
    (page,) = PdfReader(io.BytesIO(figure._repr_pdf_())).pages
    assert "faint: every" in page.extract_text()
    svg = figure._repr_mimebundle_(include=None, exclude=None)["image/svg+xml"]
    assert any(
        "faint: every" in read_text(node) for node in ElementTree.XML(svg).iter(f"{SVG}text")
    )


def test_plain_text_describes_the_picture():
    lines = []
    pendulum(duration=1, alt="Two rods.")._repr_pretty_(SimpleNamespace(text=lines.append), False)
    assert lines == ["<Figure: Two rods.>"]


def test_the_player_shows_in_the_colours_of_its_host(tmp_path):
    light, dark = "rgb(0, 105, 170)", "rgb(86, 180, 233)"
    hosts = {
        '<html theme="light">': light,
        '<html theme="dark">': dark,
        '<body data-jp-theme-light="false">': dark,
        '<body class="vscode-light">': light,
        '<body class="vscode-dark">': dark,
        '<body class="vscode-high-contrast">': dark,
        '<body class="vscode-high-contrast vscode-high-contrast-light">': light,
        "<style>[hidden]{display:none!important}</style>": light,
        "<style>@layer{[hidden]:not([hidden=until-found]){display:none!important}}</style>": light,
    }
    cell = shared_pendulum(duration=2)._repr_html_()
    with browsers.chromium() as driver:
        page = browsers.Page(driver, Path.as_uri, tmp_path)
        for host, colour in hosts.items():
            page.show(f"<!doctype html>{host}{cell}")
            shown = "all('img, .pendulum-bob').filter(visible).map(n=>getComputedStyle(n).stroke)"
            assert page.js(f"return {shown}")[:1] == [colour], host
