"""Directives for this manual: examples with their source, the gallery, and tables of options."""

from pathlib import Path
from textwrap import indent

from docutils import nodes
from docutils.statemachine import StringList
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.docutils import SphinxDirective

from sphinx_pendulum._options import shared
from sphinx_pendulum._options.fields import Option, declared
from sphinx_pendulum._options.measures import UNITS
from sphinx_pendulum._pipeline.site import SiteConfig
from sphinx_pendulum._systems import SYSTEMS
from sphinx_pendulum._text.catalog import available_languages

EXPLAINED_ON = {
    "data": "data",
    "define": "plotting",
    "download": "embedding",
    "explanation": "explaining",
    "integrator": "accuracy",
    "plots": "plotting",
    "scan": "chaos",
    "vary": "comparing",
}
"""The page that an option's row links to."""


class Example(SphinxDirective):
    """Shows its content as source, then builds it, so that no example can go stale."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        source = "\n".join(self.content)
        return [nodes.literal_block(source, source, language="rst"), *self.parse_content_to_nodes()]


class Gallery(SphinxDirective):
    """Small stills of presets, each linked to its source. They appear in HTML only.

    Each line has a system, a preset, the time that is shown, and a title.
    """

    has_content = True

    def run(self) -> list[nodes.Node]:
        gallery = nodes.container(classes=["gallery"])
        for line in self.content:
            system, preset, time, title = line.split(maxsplit=3)
            options = {"still": time, "plots": "none", "show": "none", "explanation": "none"}
            link = f":ref:`{title} <{system}/{preset}>`"
            card = f"{_directive(system, options, preset)}\n\n{link}"
            gallery += nodes.container("", *self.parse_text_to_nodes(card))
        return [addnodes.only("", gallery, expr="html")]


class OptionTable(SphinxDirective):
    """The options that all directives share or, with an argument, those of one system."""

    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        options = declared(shared.Timing) | declared(shared.View)
        for name in ("set", "plots", "show"):  # These depend on the system.
            del options[name]
        if self.arguments:
            of_system = SiteConfig().options(SYSTEMS[self.arguments[0]])
            options = {name: one for name, one in of_system.items() if options.get(name) != one}
        lines = [".. list-table::", "   :header-rows: 1", "   :widths: 22 78"]
        lines += ["   :class: longtable", "", "   * - Option", "     - Meaning"]
        for name, option in options.items():
            lines += [f"   * - ``{name}``", f"     - {_meaning(name, option)}"]
        table = nodes.Element()
        self.state.nested_parse(StringList(lines, self.get_source_info()[0]), 0, table)
        return table.children


class Preset(SphinxDirective):
    """A preset's figure in every shipped language, under the lines that it is made of."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        (name,) = self.arguments
        system = self.name.removesuffix("-preset")
        options = dict(SYSTEMS[system].presets[name])
        body = indent(options.pop("body"), "   ")
        source = f"{_directive(system, options)}\n\n{body}"
        languages = " ".join(sorted(available_languages(), key=lambda code: code != "en"))
        figure = source.replace("::\n", f"::\n   :language: {languages}\n", 1)
        return [
            nodes.literal_block(source, source, language="rst"),
            *self.parse_text_to_nodes(figure),
        ]


class UnitList(SphinxDirective):
    """The units that a body may use."""

    def run(self) -> list[nodes.Node]:
        groups = (" ".join([base, *others]).strip() for base, others in UNITS.items())
        return [nodes.block_quote("", nodes.paragraph("", "; ".join(groups)))]


def _directive(system: str, options: dict[str, str], preset: str = "") -> str:
    head = f".. {system}:: {preset}".rstrip()
    return "\n".join([head, *(f"   :{key}: {value}" for key, value in options.items())])


def _add_styles(app: Sphinx, config: Config) -> None:
    config.html_static_path = [*config.html_static_path, str(Path(__file__).parent / "static")]
    app.add_css_file("manual.css")
    config.latex_elements = {
        "extraclassoptions": "openany",
        "fvset": r"\fvset{fontsize=\footnotesize}",
        # Sphinx would head the contents with the caption of the first group of pages.
        "tableofcontents": r"\renewcommand{\contentsname}{Contents}\sphinxtableofcontents",
    } | config.latex_elements


def _meaning(name: str, option: Option) -> str:
    sentences = [option.help]
    if option.default:
        sentences.append(f"Default: ``{option.default}``.")
    if option.kind.allowed != "any text":
        sentences.append(f"*Takes {option.kind.allowed}.*")
    if page := EXPLAINED_ON.get(name):
        sentences.append(f"See :doc:`/{page}`.")
    return " ".join(sentences)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("config-inited", _add_styles)
    app.add_directive("example", Example)
    app.add_directive("gallery", Gallery)
    app.add_directive("mechanism-preset", Preset)
    app.add_directive("dynamics-preset", Preset)
    app.add_directive("unit-list", UnitList)
    app.add_directive("option-table", OptionTable)
    return {"parallel_read_safe": True}
