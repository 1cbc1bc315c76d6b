"""The links to a figure's files, and the HTML that a teacher copies to embed them elsewhere."""

from __future__ import annotations

from collections.abc import Mapping
from xml.etree.ElementTree import Element

from sphinx_pendulum._render.content import STACKED_SVG, FigureContent
from sphinx_pendulum._render.html.iframe import iframe
from sphinx_pendulum._render.html.switches import words
from sphinx_pendulum._render.markup import element, to_html
from sphinx_pendulum._scene.layout import STACKED_BELOW_PIXELS

_HOST_MARGINS = 50
"""A page that embeds an image is assumed to keep this many pixels of the screen's width."""


def download_links(
    figure: FigureContent, links: Mapping[str, str], embed_urls: Mapping[str, str]
) -> Element:
    """Returns a line of links, and below it any code for embedding, folded away.

    Both mappings give a URL for each format: ``links`` from this page, ``embed_urls`` from any.
    """
    anchors: list[Element | str] = []
    for suffix, url in links.items():
        name = "SVG (360\u00a0px)" if suffix == STACKED_SVG else suffix.upper()
        anchors += [" ", element("a", name, href=url, download="")]
    return element(
        "div",
        element("p", element("strong", *words(figure.say("download"))), *anchors),
        _embedding_code(figure, embed_urls),
        class_="pendulum-prose pendulum-downloads",
        lang=figure.language,
    )


def _embedding_code(figure: FigureContent, urls: Mapping[str, str]) -> Element | None:
    """Returns the snippets that embed the SVG and the HTML file, or None if there is neither."""
    snippets = []
    if "svg" in urls:
        snippets.append(_image(figure, urls))
    if "html" in urls:
        snippets.append(iframe(figure, urls["html"]))
    if not snippets:
        return None
    return element(
        "details",
        element("summary", *words(figure.say("download.embed"))),
        *(element("pre", to_html(snippet)) for snippet in snippets),
    )


def _image(figure: FigureContent, urls: Mapping[str, str]) -> Element:
    """Returns an image of the SVG file, which changes to any stacked version on a phone."""
    image = element("img", src=urls["svg"], alt=figure.alt, style="max-width:100%")
    if STACKED_SVG not in urls:
        return image
    media = f"(max-width:{STACKED_BELOW_PIXELS + _HOST_MARGINS}px)"
    return element("picture", element("source", media=media, srcset=urls[STACKED_SVG]), image)
