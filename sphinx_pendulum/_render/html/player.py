"""A player without a script.

SMIL can neither wait, resume nor seek. So each track also carries its keyframes as a CSS easing,
and wherever the bar shows, CSS moves the picture. Both follow one number::

    now = where the last seek went + the steps and skips since + the time played since

Nested elements each add their part to it, and the innermost ones show it:

player (reach.css)
    Knows whether the reader has reached it. Until then the clock stands.
hand (sliders.css)
    Notices a finger that slides the knob.
memory, twice (memory.css)
    CSS has no counters, but a transition that never starts holds a value, and when its target
    changes it begins anew from that value. One such transition holds the last seek. Others are
    tallies: their easing starts a billionth of the way to a target of a billion, so each change
    of target adds 1, or -1. Steps and skips are rings of four radio buttons, and two tallies
    count the turning of each, as in a rotary encoder. Only one memory is live, and the other is
    blank: Restart swaps them. A press on the timeline blanks the tallies.
clock (player.css)
    A stopwatch for each speed. Only one runs, and their readings add up. A new animation name
    rewinds them all, which Restart and a press on the timeline give.
end, and a third memory (player.css; only with ``loop: no``)
    A latch that closes when the run is over, and the steps taken since.
ruler (takeover.css) and bar (bar.py, bar.css)
    The tracks look the time up and hold no state, so a hidden one is right as soon as it shows.
    That is slow, so until a control is first touched they simply run, in step with the clock.

A slider's value is out of CSS's reach, but its thumb can drive a view timeline (sliders.css). That
lets the knob be dragged finely, and gives arrow keys to WebKit, where they do not go round a ring.
"""

from __future__ import annotations

from xml.etree.ElementTree import Element

import numpy as np

from sphinx_pendulum._render.content import FigureContent
from sphinx_pendulum._render.html.bar import bar
from sphinx_pendulum._render.html.widgets import form
from sphinx_pendulum._render.markup import classes, compact_list, element
from sphinx_pendulum._render.svg.elements import Node
from sphinx_pendulum._scene.bands import PHASE_DECIMALS
from sphinx_pendulum._scene.tracks import Track

# The bar, the clock and the take-over ask for this name. Where style attributes are blocked, the
# keyframes are missing and so is the name, so no control shows and SMIL keeps the motion.
_GATE = "container-name:pendulum"


def hand_over(node: Node, motion: str, track: Track) -> None:
    """Gives an element what CSS needs to follow its track."""
    # Once CSS has the element, SMIL would only cost time.
    node.elements[0]["end"] = "animationstart+1ms"
    node["class"] = f"pendulum-track pendulum-{motion.replace('_', '-')}"
    node["style"] = f"animation-timing-function:linear({_stops(track)})"


def _stops(track: Track) -> str:
    """CSS spreads stops evenly between those that name their time, so few need to."""
    stops = compact_list(track.values, track.decimals, ",").split(",")
    if (phases := track.phases) is not None:
        places, rounding = np.arange(len(phases)), 2.5 * 10.0**-PHASE_DECIMALS
        named = np.pad(np.abs(np.diff(phases, 2)) > rounding, 1, constant_values=True)
        # Steps that differ by next to nothing can still add up.
        if np.abs(np.interp(places, places[named], phases[named]) - phases).max() > rounding:
            named[:] = True
        shares = compact_list(100 * phases[named], PHASE_DECIMALS - 2, ",").split(",")
        for place, share in zip(places[named].tolist(), shares, strict=True):
            stops[place] += f" {share}%"
    return ",".join(stops)


def player(figure: FigureContent, content: Element) -> Element:
    view = figure.view
    parts = [element("div", content, class_="pendulum-ruler"), bar(figure)]
    layers = ["hand", "memory", "memory", "clock", *([] if view.loop else ["end", "memory"])]
    for name in reversed(layers):
        parts = [element("div", *parts, class_=classes([name]))]
    variables = f"--_duration:{figure.duration:g};--_seconds:{figure.playback.seconds:g}s"
    return form(
        element("div", *parts, class_="pendulum-viewport", style=_GATE),
        class_=classes(["player", "" if view.autoplay else "waits", "" if view.loop else "once"]),
        style=f"{variables};--_progress:none" if view.controls else variables,
    )
