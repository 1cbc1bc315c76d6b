"""Controls without a script.

SMIL plays a figure but can neither resume nor seek. So each track also carries its keyframes as
a CSS easing, and CSS takes over at the first touch of a control. The present is one number::

    now = the chosen mark + the steps taken + a stopwatch for each speed

The tracks only look that number up. They hold no state, so pausing or changing speed cannot make
them jump, and a hidden or off-screen track is right as soon as it shows. A new animation name
rewinds the stopwatches; each mark has two, and Restart switches between them.

A click changes one input, so steps are counted in a Gray code on two rings of radio buttons.
"""

from __future__ import annotations

from xml.etree.ElementTree import Element

from sphinx_pendulum._render.content import FigureContent
from sphinx_pendulum._render.html.switches import picked, words
from sphinx_pendulum._render.html.widgets import checkbox, form, radio
from sphinx_pendulum._render.markup import classes, element, number, numbers
from sphinx_pendulum._render.svg.elements import Node
from sphinx_pendulum._render.svg.inline import start_signal
from sphinx_pendulum._scene.bands import PHASE_DECIMALS
from sphinx_pendulum._scene.shapes import Label
from sphinx_pendulum._scene.tracks import Track
from sphinx_pendulum._text.numbers import quantity

INTERVALS = 50
STEPS, LAPS = 120, 10
SPEEDS = (0.25, 0.5, 1, 2, 4)
# The bar and the take-over ask for this name. Where style attributes are blocked, the keyframes
# are missing and so is the name, so no control shows and SMIL keeps the motion.
_GATE = "container-name:pendulum"


def hand_over(node: Node, motion: str, track: Track) -> None:
    """Gives an element what CSS needs to follow its track."""
    stops = numbers(track.values, track.decimals, ",")
    if track.phases is not None:
        shares = numbers(100 * track.phases, PHASE_DECIMALS - 2, ",").split(",")
        stops = ",".join(f"{v} {share}%" for v, share in zip(stops.split(","), shares, strict=True))
    node["class"] = f"pendulum-track pendulum-{motion.replace('_', '-')}"
    node["style"] = f"animation-timing-function:linear({stops})"


def player(figure: FigureContent, content: Element) -> Element:
    view = figure.view
    nest = element(
        "div",
        element("div", content, class_="pendulum-ruler"),
        element("div", _bar(figure), class_="pendulum-controls", style=_GATE),
        class_="pendulum-viewport",
        style=_GATE,
    )
    for name in ("clock", "memory"):
        nest = element("div", nest, class_=classes([name]))
    variables = (
        f"--_far:none;--_duration:{figure.duration:g};--_seconds:{figure.playback.seconds:g}s"
    )
    return form(
        start_signal(),
        nest,
        class_=classes(["player", "" if view.autoplay else "waits", "" if view.loop else "once"]),
        style=f"{variables};--_progress:none" if view.controls else variables,
    )


def _bar(figure: FigureContent) -> Element:
    say = figure.say
    toggle = checkbox(
        element("span", _name(say("player.play")), class_="pendulum-play"),
        element("span", _name(say("player.pause")), class_="pendulum-pause"),
        hook="toggle",
    )
    if not figure.view.controls:
        # A figure that starts still needs a way to start.
        return element("div", toggle, class_=classes(["bar", "lone"]), hidden="")
    laps = element("span", *(radio("lap", chosen=not lap) for lap in range(LAPS)))
    laps.set("class", "pendulum-laps")
    steps = [radio("step", name="1/60 s", chosen=not step, hook="step") for step in range(STEPS)]
    speeds = [radio("speed", f"{speed:g}×", chosen=speed == 1) for speed in SPEEDS]
    total = element("span", f" / {quantity(figure.duration, 's', 4)}")
    return element(
        "div",
        toggle,
        checkbox(_name(say("player.restart")), hook="restart"),
        _group(say("player.step"), laps, *steps, class_=classes(["button", "steps"])),
        _timeline(figure),
        element("span", total, class_="pendulum-readout", aria_hidden="true"),
        _group(say("player.speed"), *speeds, class_="pendulum-speeds"),
        class_="pendulum-bar",
        hidden="",
    )


def _timeline(figure: FigureContent) -> Element:
    marks = [
        radio("mark", name=quantity(figure.duration * mark / INTERVALS, "s", 4), hook="mark")
        for mark in range(INTERVALS + 1)
    ]
    names, rails, ends = [], [], []
    for panel_set in figure.choices:
        name, style = figure.say("player.timeline"), None
        if (until := panel_set.reliable_until) is not None:
            name = figure.say("player.timeline-until", time=quantity(until, "s", 3, down=True))
            style = f"--_reliable:{number(until / figure.duration, 4)}"
            ends.append(
                picked(panel_set.picks, element("i", class_="pendulum-unsure", style=style))
            )
        names.append(picked(panel_set.picks, element("span", *words(name))))
        rails.append(picked(panel_set.picks, element("i", class_="pendulum-rail", style=style)))
    return element(
        "fieldset",
        element("legend", *names, class_="pendulum-name"),
        *rails,
        element("i", class_="pendulum-fill"),
        *ends,
        element("i", class_="pendulum-knob"),
        element("span", *marks, class_="pendulum-marks"),
        class_="pendulum-timeline",
    )


def _name(label: Label, tag: str = "span") -> Element:
    return element(tag, *words(label), class_="pendulum-name")


def _group(label: Label, *children: Element, class_: str | None) -> Element:
    return element("fieldset", _name(label, "legend"), *children, class_=class_)
