"""The player's controls. player.py explains how they move the clock."""

from __future__ import annotations

from xml.etree.ElementTree import Element

from sphinx_pendulum._render.content import FigureContent
from sphinx_pendulum._render.html.switches import picked, words
from sphinx_pendulum._render.html.widgets import checkbox, radio, slider
from sphinx_pendulum._render.markup import classes, compact, element
from sphinx_pendulum._scene.shapes import Label
from sphinx_pendulum._text.numbers import quantity

INTERVALS = 50
SPEEDS = (0.25, 0.5, 1, 2, 4)
_GRIP_PLACES = 1000
KEY_REACH = 40_000
"""More than the steps of the longest run."""
_RING = range(4)


def bar(figure: FigureContent) -> Element:
    say, view = figure.say, figure.view
    toggle = checkbox(
        element("span", _name(say("player.play")), class_="pendulum-play"),
        element("span", _name(say("player.pause")), class_="pendulum-pause"),
        hook="toggle",
    )
    again = element("span", _name(say("player.again")), class_=classes(["play", "again"]))
    restart = checkbox(
        _name(say("player.restart")), *([] if view.loop else [again]), hook="restart"
    )
    if not view.controls:
        # A figure that starts still needs a way to start.
        return element(
            "div",
            toggle,
            None if view.loop else restart,
            class_=classes(["bar", "lone"]),
            hidden="",
        )
    speeds = [radio("speed", f"{speed:g}×", chosen=speed == 1) for speed in SPEEDS]
    total = element("span", f" / {quantity(figure.duration, figure.time_unit, 4)}")
    return element(
        "div",
        toggle,
        restart,
        _steps(figure),
        _timeline(figure),
        element(
            "span", total, class_="pendulum-readout", aria_hidden="true", data_unit=figure.time_unit
        ),
        element(
            "fieldset", _name(say("player.speed"), "legend"), *speeds, class_="pendulum-speeds"
        ),
        class_="pendulum-bar",
        hidden="",
    )


def _steps(figure: FigureContent) -> Element:
    """Each label of the ring is in turn the button for a step on and for a step back."""

    step = f"1/60 {figure.time_unit}".strip()

    def faces() -> list[Element]:
        return [element("span", class_=classes([hook])) for hook in ("step-back", "step")]

    return element(
        "fieldset",
        _name(figure.say("player.step"), "legend"),
        *(radio("step", *faces(), name=step, chosen=not place) for place in _RING),
        slider(-KEY_REACH, KEY_REACH, "keys", name=step),
        _name(figure.say("player.step-back")),
        class_="pendulum-steps",
    )


def _timeline(figure: FigureContent) -> Element:
    marks = [
        radio(
            "mark",
            name=quantity(figure.duration * mark / INTERVALS, figure.time_unit, 4),
            hook="mark",
        )
        for mark in range(INTERVALS + 1)
    ]
    skip = quantity(figure.duration / INTERVALS, figure.time_unit, 4)
    ring = (
        element("input", type="radio", name="skip", aria_label=skip, checked=None if place else "")
        for place in _RING
    )
    names, rails, ends = [], [], []
    for panel_set in figure.choices:
        name, style = figure.say("player.timeline"), None
        if (until := panel_set.reliable_until) is not None:
            name = figure.say(
                "player.timeline-until", time=quantity(until, figure.time_unit, 3, down=True)
            )
            style = f"--_reliable:{compact(until / figure.duration, 4)}"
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
        element(
            "span", *ring, slider(-KEY_REACH, KEY_REACH, "keys", name=skip), class_="pendulum-skips"
        ),
        element("span", *marks, class_="pendulum-marks"),
        slider(0, _GRIP_PLACES, "grip"),
        class_="pendulum-timeline",
    )


def _name(label: Label, tag: str = "span") -> Element:
    return element(tag, *words(label), class_="pendulum-name")
