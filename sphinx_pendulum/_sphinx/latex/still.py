"""The node of a still picture with its caption, and the LaTeX code that is written for it.

The code calls the macros of ``sphinxpendulum.sty``, which lies beside this file.
"""

from __future__ import annotations

import re
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.latex.nodes import footnotetext
from sphinx.environment import BuildEnvironment
from sphinx.writers.latex import LaTeXTranslator

from sphinx_pendulum._sphinx.figure_index import figure_index
from sphinx_pendulum._sphinx.latex.room import Room
from sphinx_pendulum._sphinx.output_files import write_output

_PACKAGE = Path(__file__).with_name("sphinxpendulum.sty")
_TEX_UNITS = {"%": (r"\linewidth", 0.01), "px": (r"\sphinxpxdimen", 1), "rem": ("em", 1)}
"""Maps each unit of CSS that TeX lacks to the TeX length that stands for it, and a factor."""
_LONGEST = {"%": 100, "px": 4000, "pt": 3000, "mm": 1000}
"""These widths exceed any paper, yet stay within TeX's arithmetic. Other units stop at 100."""
_NATURAL_WIDTH = "0pt"
"""With this width, the macros leave a picture at its own size."""


class Still(nodes.figure):
    """A picture and its caption, which stay together and do not float.

    Besides those of a figure, it has these attributes. Only the first is required.

    ``file``
        The name of the PDF file, which is empty for a figure that failed.
    ``labels``
        The code of the labels that LaTeX sets over the picture.
    ``room``
        The ``Room`` at the figure's place.
    ``wraps``
        Whether text flows beside the figure.
    ``label``
        A LaTeX label, for an explanation that stands apart and must refer to its figure.
    """

    tagname = "figure"  # Sphinx picks the caption's command by this.


def add_latex_package(app: Sphinx, env: BuildEnvironment) -> None:
    """Copies ``sphinxpendulum.sty`` into a LaTeX build that has figures, and loads it."""
    if app.builder.format == "latex" and figure_index(env):
        write_output(app.outdir, _PACKAGE.name, _PACKAGE.read_bytes())
        if not app.registry.has_latex_package(_PACKAGE.stem):
            app.add_latex_package(_PACKAGE.stem)


def visit_still(translator: LaTeXTranslator, still: Still) -> None:
    r"""Writes ``\pendulumbegin``, the caption, and ``\pendulumend`` with the picture."""
    room = still.get("room", Room())
    side = still.get("align", "center")[0]
    if side != "c" and ("width" in still or room.can_wrap):
        picture_width = _tex_length(still.get("width", "50%"))
        box_width = picture_width
    else:
        picture_width = _tex_length(still.get("width", _NATURAL_WIDTH))
        box_width = r"\linewidth"
    has_caption = any(isinstance(child, nodes.caption) for child in still.children)
    anchor = r"\capstart" if has_caption else translator.hypertarget_to(still, anchor=True)
    begin = macro_call("pendulumbegin", f"{room.width:.3f}", box_width, anchor)
    translator.body.append(f"\n{begin}%\n")

    # A footnote's text would be lost inside the box, so it is written afterwards.
    footnotes = [child for child in still.children if isinstance(child, footnotetext)]
    for child in still.children:
        if child not in footnotes:
            child.walkabout(translator)
        if isinstance(child, nodes.caption) and "label" in still:
            translator.body.append(macro_call("label", still["label"]))

    if still.get("wraps"):
        side = side.upper()
    if still.get("labels"):
        picture = macro_call("pendulumlabelled", still["file"], "%\n" + still["labels"])
    else:
        picture = _include_graphics(still)
    end = macro_call("pendulumend", side, f"{room.height:.3f}", picture_width, picture)
    translator.body.append(f"%\n{end}%\n")
    for footnote in footnotes:
        footnote.walkabout(translator)
    raise nodes.SkipNode


def page_turn_code(still: Still) -> str:
    """Returns code that turns the page, unless the picture and a title above it still fit."""
    width = _tex_length(still.get("width", _NATURAL_WIDTH))
    return macro_call("pendulumneed", width, _include_graphics(still))


def macro_call(name: str, *arguments: str) -> str:
    """Returns the code that calls a LaTeX macro, with each argument in braces."""
    return f"\\{name}" + "".join(f"{{{argument}}}" for argument in arguments)


def _include_graphics(still: Still) -> str:
    return macro_call("sphinxincludegraphics", still["file"]) if still["file"] else ""


def _tex_length(css_length: str) -> str:
    """Converts a length such as ``50%`` or ``300px`` to one that TeX understands."""
    number, unit = re.split(r"(?<=[\d.])(?=[a-z%]+$)", css_length)
    tex_unit, factor = _TEX_UNITS.get(unit, (unit, 1))
    amount = min(float(number), _LONGEST.get(unit, 100))
    return f"{amount * factor:.3f}{tex_unit}"
