"""Directives for the gallery: a preset with its source, and a topic's cards on the front page."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from textwrap import dedent, indent

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from sphinx_pendulum._systems import SYSTEMS
from sphinx_pendulum._text.catalog import available_languages

CARD_OPTIONS = {"plots": "none", "show": "none", "hide": "scale legend", "explanation": "none"}


@dataclass(frozen=True)
class Source:
    """What an author types for one figure."""

    system: str
    preset: str = ""
    options: dict[str, str] = field(default_factory=dict)
    body: str = ""

    def with_options(self, options: dict[str, str]) -> Source:
        """Returns the same figure with these options added or replaced."""
        return replace(self, options=self.options | options)

    def text(self) -> str:
        """Returns the directive in reStructuredText."""
        lines = [f".. {self.system}:: {self.preset}".rstrip()]
        lines += [f"   :{key}: {value}" for key, value in self.options.items()]
        return "\n".join([*lines, "", indent(self.body, "   ")]).rstrip()


class Preset(SphinxDirective):
    """The preset ``SYSTEM/NAME`` under its source.

    One with a body is written out for the reader to change, and is shown in every language.
    """

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        system, name = self.arguments[0].split("/")
        short = Source(system, name)
        options = dict(SYSTEMS[system].presets[name])
        body = options.pop("body", "")
        if not body:
            return self.parse_text_to_nodes(f".. example::\n\n   {short.text()}")
        whole = Source(system, "", options, body)
        languages = " ".join(sorted(available_languages(), key=lambda code: code != "en"))
        return [
            *self.parse_text_to_nodes(f"``{short.text()}`` is short for:"),
            nodes.literal_block(whole.text(), whole.text(), language="rst"),
            *self.parse_text_to_nodes(whole.with_options({"language": languages}).text()),
        ]


class Topic(SphinxDirective):
    """Links to every entry of the gallery's page that the argument names, in HTML only.

    Each line of the content makes an entry a card with a small still. It has the entry's label and
    the time that is shown, and then any other options of the still, as in ``| show: forces``.
    """

    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        page = f"gallery/{self.arguments[0]}"
        path = Path(self.env.doc2path(page))
        self.env.note_dependency(str(path))
        entries = _entries(path.read_text("utf-8"))
        cards = nodes.container(classes=["gallery"])
        for line in self.content:
            head, *others = line.split("|")
            label, time = head.split()
            options = dict(other.strip().split(": ") for other in others)
            still = entries.pop(label).with_options(CARD_OPTIONS | {"still": time} | options)
            card = f"{still.text()}\n\n:ref:`{label}`"
            cards += nodes.container("", *self.parse_text_to_nodes(card))
        heading = self.parse_text_to_nodes(f".. rubric:: :doc:`/{page}`\n   :class: gallery-topic")
        topic = addnodes.only("", *heading, cards, expr="html")
        if entries:
            links = "Also: " + " · ".join(f":ref:`{label}`" for label in entries)
            topic += nodes.container("", *self.parse_text_to_nodes(links), classes=["gallery-more"])
        return [topic]


def _entries(page: str) -> dict[str, Source]:
    """Returns the figure of each entry on a page of the gallery, by the entry's label."""
    _, *pieces = re.split(r"^\.\. _(\S+):$", page, flags=re.MULTILINE)
    entries = {}
    for label, text in zip(pieces[::2], pieces[1::2], strict=True):
        if ".. preset::" in text:
            system, name = label.split("/")
            entries[label] = Source(system, name)
        else:
            entries[label] = _read_directive(dedent(text.partition(".. example::\n\n")[2]))
    return entries


def _read_directive(text: str) -> Source:
    """Returns the pieces of a directive whose options take one line each."""
    head, _, body = text.partition("\n\n")
    system, _, preset = head.splitlines()[0].removeprefix(".. ").partition("::")
    options = dict(re.findall(r"^ +:(\S+): (.*)", head, re.MULTILINE))
    return Source(system, preset.strip(), options, dedent(body))


def setup(app: Sphinx) -> dict[str, bool]:
    """Registers the directives with Sphinx."""
    app.add_directive("preset", Preset)
    app.add_directive("gallery", Topic)
    return {"parallel_read_safe": True}
