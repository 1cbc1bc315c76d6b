"""Moves SVG elements with SMIL.

A motion is a number of a group that can change, such as ``x``, ``angle`` or ``opacity``. A track
holds its values over the run.
"""

from __future__ import annotations

from dataclasses import dataclass

from sphinx_pendulum._render.content import Playback
from sphinx_pendulum._render.markup import compact, compact_list
from sphinx_pendulum._render.svg.elements import Node, make
from sphinx_pendulum._scene.bands import PHASE_DECIMALS
from sphinx_pendulum._scene.tracks import Track


@dataclass(frozen=True)
class _Target:
    """Where and how SVG holds the number of a motion."""

    attribute: str
    """The name of the attribute."""
    transform: str = ""
    """The function that takes the number, if the attribute is a transform."""
    before: str = ""
    """The constant argument before the number."""
    after: str = ""
    """The constant argument after the number."""
    decimals: int = 2
    """The decimal places of a single value."""
    css_unit: str = ""
    """The unit that CSS demands of the number."""


_TARGETS = {
    "x": _Target("transform", "translate", css_unit="px"),
    "y": _Target("transform", "translate", before="0 ", css_unit="px"),
    "angle": _Target("transform", "rotate", decimals=4, css_unit="deg"),
    "scale_x": _Target("transform", "scale", after=" 1", decimals=4),
    "scale_y": _Target("transform", "scale", before="1 ", decimals=4),
    "opacity": _Target("opacity"),
    "dash": _Target("stroke-dashoffset"),
}


def attribute(motion: str, value: float) -> tuple[str, str]:
    """Returns the name and the text of the attribute that gives a motion that value."""
    target = _TARGETS[motion]
    text = f"{target.before}{compact(value, target.decimals)}{target.after}"
    if target.transform:
        text = f"{target.transform}({text})"
    return target.attribute, text


def css_declaration(motion: str, value: float) -> tuple[str, str]:
    """Returns the same as ``attribute``, in the stricter syntax of CSS."""
    name, text = attribute(motion, value)
    unit = _TARGETS[motion].css_unit
    return name, text.replace(" ", ",").replace(")", f"{unit})")


def animation(motion: str, track: Track, playback: Playback) -> Node:
    """Returns the element that makes a motion of its parent follow the track."""
    target = _TARGETS[motion]
    values = compact_list(track.values, track.decimals, f"{target.after};{target.before}")
    key_times = None if track.phases is None else compact_list(track.phases, PHASE_DECIMALS, ";")
    attributes = {
        "dur": f"{compact(playback.seconds, 6)}s",
        "repeatCount": "indefinite" if playback.loop else None,
        "fill": None if playback.loop else "freeze",
        "keyTimes": key_times,
        "values": target.before + values + target.after,
    }
    if target.transform:
        node = make("animateTransform", target.transform, children=(), **attributes)
    else:
        node = make("animate", children=(), **attributes)
    node.set_target(target.attribute)
    return node
