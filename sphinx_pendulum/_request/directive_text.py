"""Writes the directive that makes a figure again, on any page of any site."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass

from sphinx_pendulum._model.system import System, Typed
from sphinx_pendulum._options.fields import laid_over
from sphinx_pendulum._options.shared import PRESENTATION
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._request.site import SiteConfig
from sphinx_pendulum._spelling import keyword


@dataclass(frozen=True)
class Directive:
    """The parts of a directive, as text."""

    name: str
    argument: str
    options: Typed
    body: str
    is_myst: bool
    """Whether it is written in Markdown."""

    @property
    def text(self) -> str:
        """The directive in the markup that its author used."""
        write_lines = _myst_lines if self.is_myst else _rst_lines
        lines = write_lines(self.name, self.argument, self.options, self.body)
        return "\n".join(line.rstrip() for line in lines)


def standalone_directive(
    system: System, source: Source, site: SiteConfig, random_start: Typed
) -> Directive:
    """Returns a directive that needs nothing from its site.

    The site's defaults and own presets are written out, and so is what was picked at random.
    """
    defaults = site.typed_defaults(system)
    preset = keyword(source.typed.get("preset", defaults.get("preset", "")))
    own_preset = site.own_presets.get(system.name, {}).get(preset)
    argument = ""
    if own_preset is None:
        argument = preset
        # A default that is written out would override the preset, which it does not on the site.
        set_by_preset = system.presets.get(preset, {})
        defaults = {name: text for name, text in defaults.items() if name not in set_by_preset}
    typed = laid_over(own_preset or {}, source.typed, system.options)
    options = {**defaults, **typed, **random_start}
    options.pop("preset", None)

    bodies = [textwrap.dedent(text).strip("\n") for text in (options.pop("body", ""), source.body)]
    body = "\n".join(text for text in bodies if text)
    shown = {
        name: " ".join(text.split()) for name, text in options.items() if name not in PRESENTATION
    }
    return Directive(system.name, argument, shown, body, source.is_myst)


def _rst_lines(directive: str, argument: str, options: Mapping[str, str], body: str) -> list[str]:
    """Returns the lines of a directive in reStructuredText."""
    lines = [f":{name}: {text}" for name, text in options.items()]
    if body:
        lines += ["", *body.splitlines()]
    return [f".. {directive}:: {argument}", *(f"   {line}" for line in lines)]


def _myst_lines(directive: str, argument: str, options: Mapping[str, str], body: str) -> list[str]:
    """Returns the lines of a directive in MyST Markdown."""
    most_backticks = max((len(backticks) for backticks in re.findall("`+", body)), default=0)
    fence = "`" * max(3, most_backticks + 1)
    lines = [f":{name}: {_as_yaml(text)}" for name, text in options.items()]
    if body:
        lines += ["", *body.splitlines()]
    return [f"{fence}{{{directive}}} {argument}", *lines, fence]


def _as_yaml(text: str) -> str:
    """Returns an option's text, in quotes if MyST would take part of it for YAML's syntax."""
    has_syntax = re.search(r"""^["'|>#]| #|: """, text)
    return json.dumps(text, ensure_ascii=False) if has_syntax else text
