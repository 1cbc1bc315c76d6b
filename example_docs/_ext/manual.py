"""Directives for this manual: examples with their source, and tables of options and units."""

import re
from pathlib import Path

from docutils import nodes
from docutils.statemachine import StringList
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.docutils import SphinxDirective

from sphinx_pendulum._options import shared
from sphinx_pendulum._options.fields import Option, declared
from sphinx_pendulum._request.site import SiteConfig
from sphinx_pendulum._systems import SYSTEMS
from sphinx_pendulum._units.table import PREFIXES, TABLE, Row

EXPLAINED_AT = {
    "cloud": ":ref:`cloud`",
    "data": ":doc:`/data`",
    "define": ":ref:`define`",
    "download": ":doc:`/embedding`",
    "explanation": ":doc:`/explaining`",
    "frame": ":doc:`/frames`",
    "free-body": ":doc:`/forces`",
    "hide": ":ref:`show-and-hide`",
    "integrator": ":doc:`/accuracy`",
    "plots": ":doc:`/plotting`",
    "range": ":ref:`range`",
    "scan": ":doc:`/chaos` and :doc:`/response`",
    "show": ":ref:`show-and-hide`",
    "skip": ":ref:`skip`",
    "still": ":ref:`still`",
    "strobe": ":ref:`strobe`",
    "style": ":ref:`style`",
    "units": ":ref:`body-units`",
    "vary": ":doc:`/comparing`",
    "view": ":doc:`/styling`",
}
"""The place that an option's row links to."""
SHORTER = {
    r", from 0 to 1e\+40 rad/s": "",
    r" from 1e-40× to 1e\+40×": " above 0",
    r" from -1e\+40 ?(\S*) to 1e\+40 ?\1(?!\w)": r" in \1",
    r" from 1e-40 ?(\S*) to 1e\+40 ?\1(?!\w)": r" above 0 \1",
    r" from 0 ?(\S*) to 1e\+40 ?\1(?!\w)": r" of 0 \1 or more",
    r"(, )?spectrum, residuals .*": r"\1and those of every directive",
}
"""Replaces what would stand in many rows: the largest number, and the shared plots."""


class Example(SphinxDirective):
    """Shows its content as source, then builds it, so that no example can go stale."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        source = "\n".join(self.content)
        return [nodes.literal_block(source, source, language="rst"), *self.parse_content_to_nodes()]


class OptionTable(SphinxDirective):
    """The options that all directives share or, with an argument, those of one system."""

    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        options = declared(shared.Timing) | declared(shared.View)
        for name in ("set", "plots", "show"):  # These depend on the system.
            del options[name]
        if self.arguments:
            of_system = SiteConfig().options(SYSTEMS[self.arguments[0]])
            options = {
                name: option for name, option in of_system.items() if options.get(name) != option
            }
        lines = [".. list-table::", "   :header-rows: 1", "   :widths: 22 78"]
        lines += ["   :class: longtable", "", "   * - Option", "     - Meaning"]
        for name, option in options.items():
            meaning = _presets(self.arguments[0]) if name == "preset" else _meaning(name, option)
            lines += [f"   * - ``{name}``", f"     - {meaning}"]
        table = nodes.Element()
        self.state.nested_parse(StringList(lines, self.get_source_info()[0]), 0, table)
        return table.children


class UnitList(SphinxDirective):
    """The units and the prefixes that an author may type."""

    def run(self) -> list[nodes.Node]:
        groups = {
            "Units that take a prefix": [_spellings(row) for row in TABLE if row.takes_prefixes],
            "Prefixes": [f"``{prefix}``" for prefix in PREFIXES],
            "Other units": [_spellings(row) for row in TABLE if not row.takes_prefixes],
        }
        items = (f"{title}\n   {', '.join(entries)}" for title, entries in groups.items())
        return self.parse_text_to_nodes("\n".join(items))


def _spellings(row: Row) -> str:
    """Returns a unit's symbol, with the first of its other names in brackets."""
    names = row.names.split()
    return f"``{row.symbol}`` (``{names[0]}``)" if names else f"``{row.symbol}``"


def _add_styles(app: Sphinx, config: Config) -> None:
    """Adds the manual's stylesheet and its settings for LaTeX."""
    config.html_static_path = [*config.html_static_path, str(Path(__file__).parent / "static")]
    app.add_css_file("manual.css")
    config.latex_elements = {
        "extraclassoptions": "openany",
        "fvset": r"\fvset{fontsize=\footnotesize}",
        # Sphinx would head the contents with the caption of the first group of pages.
        "tableofcontents": r"\renewcommand{\contentsname}{Contents}\sphinxtableofcontents",
    } | config.latex_elements


def _meaning(name: str, option: Option) -> str:
    """Returns what the table says about an option, in reStructuredText."""
    sentences = [option.help]
    if option.default:
        sentences.append(f"Default: ``{option.default}``.")
    if option.kind.allowed != "any text":
        allowed = option.kind.allowed
        for pattern, replacement in SHORTER.items():
            allowed = re.sub(pattern, replacement, allowed)
        sentences.append(f"*Takes {allowed}.*")
    if name in EXPLAINED_AT:
        sentences.append(f"See {EXPLAINED_AT[name]}.")
    return " ".join(sentences)


def _presets(system: str) -> str:
    """Returns the names of a system's presets, each linked to its entry in the gallery."""
    return ", ".join(f":ref:`{name} <{system}/{name}>`" for name in SYSTEMS[system].presets)


def setup(app: Sphinx) -> dict[str, bool]:
    """Registers the directives with Sphinx."""
    app.setup_extension("gallery")
    app.connect("config-inited", _add_styles)
    app.add_directive("example", Example)
    app.add_directive("unit-list", UnitList)
    app.add_directive("option-table", OptionTable)
    return {"parallel_read_safe": True}
