"""Writes the directive that makes a figure again, on any page of any site."""

from __future__ import annotations

import textwrap

from sphinx_pendulum._model.system import System, Typed
from sphinx_pendulum._options.fields import laid_over
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.site import SiteConfig
from sphinx_pendulum._spelling import as_typed, keyword

_PRESENTATION = ("name", "caption", "alt", "width", "align", "class", "download", "explanation")


def directive_text(system: System, source: Source, site: SiteConfig, random_start: Typed) -> str:
    """The site's defaults and own presets are written out, and so is what was picked at random."""
    defaults = site.defaults.get(system.name, {})
    typed = {keyword(str(name)): as_typed(value) for name, value in source.options}
    preset = keyword(typed.get("preset", defaults.get("preset", "")))
    own = site.own_presets.get(system.name, {}).get(preset)
    if own is None:
        defaults = {k: v for k, v in defaults.items() if k not in system.presets.get(preset, {})}
    options = {**defaults, **laid_over(own or {}, typed, system.options), **random_start}
    options.pop("preset", None)
    parts = (textwrap.dedent(text).strip("\n") for text in (options.pop("body", ""), source.body))
    body = "\n".join(filter(None, parts))
    lines = [f".. {system.name}:: {preset if own is None else ''}"]
    lines += [
        f"   :{k}: {' '.join(v.split())}" for k, v in options.items() if k not in _PRESENTATION
    ]
    if body:
        lines += ["", *textwrap.indent(body, "   ").splitlines()]
    return "\n".join(line.rstrip() for line in lines)
