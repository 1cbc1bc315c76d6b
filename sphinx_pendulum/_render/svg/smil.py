"""Moves SVG elements with SMIL."""

from __future__ import annotations

from sphinx_pendulum._render.content import Playback
from sphinx_pendulum._render.markup import compact, compact_list
from sphinx_pendulum._render.svg.elements import Node, make
from sphinx_pendulum._scene.bands import PHASE_DECIMALS
from sphinx_pendulum._scene.tracks import Track

# motion: (attribute, transform type, what stands before and after each number)
_TARGETS = {
    "x": ("transform", "translate", "", ""),
    "y": ("transform", "translate", "0 ", ""),
    "angle": ("transform", "rotate", "", ""),
    "scale_x": ("transform", "scale", "", " 1"),
    "scale_y": ("transform", "scale", "1 ", ""),
    "opacity": ("opacity", None, "", ""),
    "dash": ("stroke-dashoffset", None, "", ""),
}


def attribute(motion: str, value: float) -> tuple[str, str]:
    name, kind, before, after = _TARGETS[motion]
    text = f"{before}{compact(value, 4 if kind in ('scale', 'rotate') else 2)}{after}"
    return name, f"{kind}({text})" if kind else text


def animation(motion: str, track: Track, playback: Playback) -> Node:
    name, kind, before, after = _TARGETS[motion]
    node = make(
        *(("animateTransform", kind) if kind else ("animate",)),
        dur=f"{compact(playback.seconds, 6)}s",
        repeatCount="indefinite" if playback.loop else None,
        fill=None if playback.loop else "freeze",
        keyTimes=None if track.phases is None else compact_list(track.phases, PHASE_DECIMALS, ";"),
        values=before + compact_list(track.values, track.decimals, f"{after};{before}") + after,
    )
    node.set_target(name)
    return node


def css_declaration(motion: str, value: float) -> tuple[str, str]:
    """The same as ``attribute``, in the stricter syntax of CSS."""
    name, text = attribute(motion, value)
    unit = {"translate": "px", "rotate": "deg"}.get(_TARGETS[motion][1] or "", "")
    return name, text.replace(" ", ",").replace(")", f"{unit})")
