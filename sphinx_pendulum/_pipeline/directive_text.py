"""Writes the directive that makes a figure again, on any page of any site."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Mapping

from sphinx_pendulum._model.system import System, Typed
from sphinx_pendulum._options.fields import laid_over
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.site import SiteConfig
from sphinx_pendulum._spelling import keyword

_PRESENTATION = ("name", "caption", "alt", "width", "align", "class", "download", "explanation")


def directive_text(system: System, source: Source, site: SiteConfig, random_start: Typed) -> str:
    """The site's defaults and own presets are written out, and so is what was picked at random."""
    defaults = site.typed_defaults(system)
    preset = keyword(source.typed.get("preset", defaults.get("preset", "")))
    own = site.own_presets.get(system.name, {}).get(preset)
    if own is None:
        defaults = {k: v for k, v in defaults.items() if k not in system.presets.get(preset, {})}
    options = {**defaults, **laid_over(own or {}, source.typed, system.options), **random_start}
    options.pop("preset", None)
    parts = (textwrap.dedent(text).strip("\n") for text in (options.pop("body", ""), source.body))
    body = "\n".join(filter(None, parts))
    shown = {k: " ".join(v.split()) for k, v in options.items() if k not in _PRESENTATION}
    write = _myst if source.is_myst else _rst
    lines = write(system.name, preset if own is None else "", shown, body)
    return "\n".join(line.rstrip() for line in lines)


def _rst(name: str, argument: str, options: Mapping[str, str], body: str) -> list[str]:
    lines = [f":{key}: {value}" for key, value in options.items()]
    lines += ["", *body.splitlines()] if body else []
    return [f".. {name}:: {argument}", *(f"   {line}" for line in lines)]


def _myst(name: str, argument: str, options: Mapping[str, str], body: str) -> list[str]:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
    lines = [f":{key}: {_yaml(value)}" for key, value in options.items()]
    lines += ["", *body.splitlines()] if body else []
    return [f"{fence}{{{name}}} {argument}", *lines, fence]


def _yaml(value: str) -> str:
    """MyST reads options as YAML, where these begin a quotation, a block or a comment."""
    is_special = re.search(r"""^["'|>#]| #|: """, value)
    return json.dumps(value, ensure_ascii=False) if is_special else value
