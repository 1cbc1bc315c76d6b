"""Places a figure and its explanation on a LaTeX page."""

from __future__ import annotations

from urllib.parse import quote

from docutils import nodes
from sphinx.config import Config

from sphinx_pendulum._render.pdf import POINTS_PER_UNIT
from sphinx_pendulum._scene.shapes import Scene
from sphinx_pendulum._sphinx.markup import add_to_legend
from sphinx_pendulum._sphinx.nodes import Pinned, Placeholder

# In units of the picture.
_TEXT_WIDTH, _TALLEST_PICTURE, _TALLEST_WITH_LEGEND, _LINE = 780, 800, 900, 22
_CHARACTERS_PER_LINE = 100
# A figure centres its content, which suits a caption but not paragraphs.
_FLUSH_LEFT = r"\raggedright\setlength{\parskip}{2pt}"


def fit_to_page(
    frame: nodes.Element,
    image: nodes.Element,
    picture: Scene,
    summary: list[nodes.Element],
    after: list[nodes.Element],
) -> nodes.Element:
    """The summary joins the figure if both fit on a page. Text that follows it pins it down."""
    is_wrapped = frame.get("align") in ("left", "right")
    if is_wrapped:
        frame.setdefault("width", "50%")
        image["width"] = "100%"
    elif "width" in frame:
        image["width"] = frame.attributes.pop("width")
    if picture.height * min(1, _TEXT_WIDTH / picture.width) > _TALLEST_PICTURE:
        image["height"] = f"{_TALLEST_PICTURE * POINTS_PER_UNIT:.0f}pt"
    lines = sum(len(part.astext()) // _CHARACTERS_PER_LINE + 1 for part in summary)
    if is_wrapped or picture.height + _LINE * lines > _TALLEST_WITH_LEGEND:
        after = summary + after
    elif summary:
        add_to_legend(frame, [nodes.raw("", _FLUSH_LEFT, format="latex"), *summary])
    frame.parent.insert(frame.parent.index(frame) + 1, after)
    if after and not is_wrapped:
        frame.parent.replace(frame, pinned := Pinned())
        pinned.append(frame)
    return image


def live_link(node: Placeholder, config: Config, lead: str) -> list[nodes.Element]:
    if not config.html_baseurl:
        return []
    suffixes = (config.html_link_suffix, config.html_file_suffix, ".html")
    page = quote(node["docname"]) + next(suffix for suffix in suffixes if suffix is not None)
    anchor = "".join(f"#{name}" for name in node.parent["ids"][-1:])
    url = f"{config.html_baseurl.rstrip('/')}/{page}{anchor}"
    link = nodes.reference("", url, refuri=url)
    return [nodes.paragraph("", "", nodes.strong("", lead), nodes.Text(" "), link)]
