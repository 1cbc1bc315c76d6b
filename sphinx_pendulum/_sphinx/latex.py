"""Places a figure and its explanation on a LaTeX page, with the macros of sphinxpendulum.sty."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.latex.nodes import footnotetext
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.writers.latex import LaTeXTranslator

from sphinx_pendulum._options.shared import View
from sphinx_pendulum._sphinx.figure_index import figure_index
from sphinx_pendulum._sphinx.files import write_output
from sphinx_pendulum._sphinx.latex_room import Room, is_box
from sphinx_pendulum._sphinx.latex_symbols import inline
from sphinx_pendulum._sphinx.nodes import Placeholder
from sphinx_pendulum._sphinx.prose_nodes import environment, raw_latex

_PACKAGE = Path(__file__).with_name("sphinxpendulum.sty")
_UNITS = {"%": (r"\linewidth", 0.01), "px": (r"\sphinxpxdimen", 1), "rem": ("em", 1)}
_LONGEST = {"%": 100, "px": 4000, "pt": 3000, "mm": 1000}
"""Wider than any paper, yet within TeX's arithmetic. Other units stop at 100."""


class Still(nodes.figure):
    """A picture ``file`` and its caption, which stay together and where they are written.

    ``labels`` is the code of those that LaTeX sets over the picture.
    """

    tagname = "figure"  # Sphinx picks the caption's command by it.


def add_package(app: Sphinx, env: BuildEnvironment) -> None:
    if app.builder.format == "latex" and figure_index(env):
        write_output(app.outdir, _PACKAGE.name, _PACKAGE.read_bytes())
        if not app.registry.has_latex_package(_PACKAGE.stem):
            app.add_latex_package(_PACKAGE.stem)


def allows_long_tables(config: Config) -> bool:
    return "twocolumn" not in str(config.latex_elements)


def view_in(room: Room, view: View) -> View:
    """What the picture is drawn for: panels stack in a narrow column, as they do beside text."""
    if room.width <= 0.5:
        return replace(view, width="50%")
    return view if room.can_wrap else replace(view, align=None)


def place(
    frame: nodes.Element,
    room: Room,
    picture: Still,
    alt: str,
    summary: list[nodes.Element],
    sections: list[nodes.Element],
) -> None:
    """Only picture and caption are one block. Text flows, so that pages can break and fill."""
    still = Still("", **frame.attributes, file=picture["file"], room=room)
    still["labels"] = picture.get("labels", "")
    still += [node for node in frame.children if isinstance(node, nodes.caption)]
    parts = (n for part in frame.children if isinstance(part, nodes.legend) for n in part.children)
    legend = [node for node in parts if isinstance(node, nodes.Element)]
    parent = frame.parent
    parent.replace(frame, still)
    after = parent.index(still) + 1
    if room.host is not None:
        fits = room.holds([still, nodes.legend("", *legend), *summary])
        still += _legend([*legend, *summary] if fits else legend)
        if rest := [*_legend([] if fits else summary), *sections]:
            _follow(room.host, [_heading(still, alt), *rest])
    elif room.can_wrap and still.get("align") in ("left", "right"):
        parent.insert(after, [*legend, *summary, *sections])
        _wrap(still)
    else:
        parent.insert(after, [*_legend([*legend, *summary]), *sections])
        _keep_title(still)


def _keep_title(still: Still) -> None:
    """Keeps the title of a box on the page of the figure that opens it."""
    first: nodes.Element = still
    while not is_box(first) and (parent := first.parent) is not None:
        before = parent.children[: parent.index(first)]
        if not all(isinstance(node, nodes.Titular | nodes.Invisible) for node in before):
            return
        first = parent
    if is_box(first) and still["file"]:
        need = rf"\pendulumneed{{{_length(still.get('width', '0pt'))}}}{{{_graphic(still)}}}"
        first.parent.insert(first.parent.index(first), raw_latex(need))


def _legend(content: list[nodes.Element]) -> list[nodes.Element]:
    return [nodes.legend("", *environment("pendulumlegend", content))] if content else []


def _heading(still: Still, alt: str) -> nodes.Element:
    """Says which figure is meant by text that stands apart from it."""
    words = inline(alt, latex=True)
    if still.next_node(nodes.caption):
        still["label"] = f"pendulum:{still['file']}"
        words = [raw_latex(rf"\figurename\unskip~\ref{{{still['label']}}}")]
    return nodes.paragraph("", "", nodes.strong("", "", *words), raw_latex(r"\par\nobreak"))


def _follow(host: nodes.Element, content: list[nodes.Element]) -> None:
    """Puts text after a table or box, behind that of its earlier figures."""
    count = host.get("pendulum_followers", 0)
    host.parent.insert(host.parent.index(host) + 1 + count, content)
    host["pendulum_followers"] = count + len(content)


def _wrap(still: Still) -> None:
    siblings = still.parent.children
    start = end = still.parent.index(still) + 1
    while end < len(siblings) and isinstance(siblings[end], nodes.paragraph | nodes.Invisible):
        end += 1
    # A target belongs to whatever follows it.
    while end > start and isinstance(siblings[end - 1], nodes.Invisible):
        end -= 1
    still["wraps"] = end > start
    if still["wraps"]:
        still.parent.insert(end, raw_latex(r"\pendulumclear"))


def visit_still(translator: LaTeXTranslator, node: Still) -> None:
    room, side = node.get("room", Room()), node.get("align", "center")[0]
    box, picture = r"\linewidth", _length(node.get("width", "0pt"))
    if side != "c" and ("width" in node or room.can_wrap):
        box = picture = _length(node.get("width", "50%"))
    has_caption = any(isinstance(child, nodes.caption) for child in node.children)
    anchor = r"\capstart" if has_caption else translator.hypertarget_to(node, anchor=True)
    translator.body.append(f"\n\\pendulumbegin{{{room.width:.3f}}}{{{box}}}{{{anchor}}}%\n")
    # A footnote's text would be lost inside the box.
    notes = [child for child in node.children if isinstance(child, footnotetext)]
    for child in node.children:
        if child not in notes:
            child.walkabout(translator)
        if isinstance(child, nodes.caption) and "label" in node:
            translator.body.append(rf"\label{{{node['label']}}}")
    side = side.upper() if node.get("wraps") else side
    graphic = _graphic(node)
    if labels := node.get("labels"):
        graphic = f"\\pendulumlabelled{{{node['file']}}}{{%\n{labels}}}"
    arguments = side, f"{room.height:.3f}", picture, graphic
    translator.body.append("%\n\\pendulumend" + "".join(f"{{{one}}}" for one in arguments) + "%\n")
    for note in notes:
        note.walkabout(translator)
    raise nodes.SkipNode


def _graphic(node: Still) -> str:
    return rf"\sphinxincludegraphics{{{node['file']}}}" if node["file"] else ""


def _length(width: str) -> str:
    number, unit = re.split(r"(?<=[\d.])(?=[a-z%]+$)", width)
    name, factor = _UNITS.get(unit, (unit, 1))
    return f"{min(float(number), _LONGEST.get(unit, 100)) * factor:.3f}{name}"


def live_link(node: Placeholder, config: Config, lead: str) -> list[nodes.Element]:
    if not config.html_baseurl:
        return []
    page = _page(node["docname"], config)
    anchor = "".join(f"#{name}" for name in node.parent["ids"][-1:])
    url = f"{config.html_baseurl.rstrip('/')}/{page}{anchor}"
    link = nodes.reference("", url, refuri=url)
    return [nodes.paragraph("", "", nodes.strong("", lead), nodes.Text(" "), link)]


def _page(docname: str, config: Config) -> str:
    """Its address on the site, which another builder has made."""
    if config.pendulum_html_builder == "dirhtml":
        return quote(f"/{docname}".removesuffix("/index") + "/")[1:]
    suffixes = (config.html_link_suffix, config.html_file_suffix, ".html")
    return quote(docname) + next(str(suffix) for suffix in suffixes if suffix is not None)
