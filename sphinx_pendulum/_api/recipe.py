"""Writes the directive that makes a figure again, on any page of any site."""

from __future__ import annotations

import textwrap
from dataclasses import replace

from sphinx_pendulum._api.request import Request, read_request
from sphinx_pendulum._options.fields import declared
from sphinx_pendulum._options.spelling import as_typed, keyword

_PRESENTATION = (
    "name",
    "caption",
    "alt",
    "width",
    "align",
    "class",
    "download",
    "explanation",
    "file",
)


def recipe(request: Request) -> str:
    system, site, source = request.system, request.site, request.source
    defaults = site.defaults.get(system.name, {})
    typed = {keyword(str(name)): as_typed(value) for name, value in source.options}
    preset = keyword(typed.get("preset", defaults.get("preset", "")))
    own = site.own_presets.get(system.name, {}).get(preset)
    if own is None:
        defaults = {k: v for k, v in defaults.items() if k not in system.presets.get(preset, {})}
    options = {**defaults, **(own or {}), **typed, **_rolled(request)}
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


def _rolled(request: Request) -> dict[str, str]:
    """The parts of the setup that depend on the figure's place."""
    here = request.variants[0].setup
    places = (replace(request.source, place=request.source.place + extra) for extra in "abcd")
    elsewhere = [read_request(source, request.site).variants[0].setup for source in places]
    return {
        name: f"{option.kind.dimension.to_bare(getattr(here, name)):g}"  # type: ignore[attr-defined]
        for name, option in declared(request.system.setup).items()
        if any(getattr(other, name, None) != getattr(here, name, None) for other in elsewhere)
    }
