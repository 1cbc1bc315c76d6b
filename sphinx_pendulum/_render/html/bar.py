"""The HTML of the player's controls: Play, Restart, steps, the timeline, the clock and the speeds.

Each control is a plain input, whose state the stylesheet reads. ``player.py`` explains how that
moves the clock, and ``css/bar.css`` gives the look.
"""

from __future__ import annotations

from xml.etree.ElementTree import Element

from sphinx_pendulum._render.content import FigureContent, PanelSet
from sphinx_pendulum._render.html.readout import Readout
from sphinx_pendulum._render.html.switches import shown_when_picked, words
from sphinx_pendulum._render.html.widgets import checkbox, radio, slider
from sphinx_pendulum._render.markup import classes, compact, element
from sphinx_pendulum._scene.shapes import Label

INTERVALS = 50
"""The timeline's marks divide a run into this many parts. An arrow key skips one of them."""
SPEEDS = (0.25, 0.5, 1, 2, 4)
"""The factors by which a reader can slow a figure down or speed it up."""
KEY_REACH = 40_000
"""A slider that counts presses of the arrow keys goes this far either way: more than any run."""
_GRIP_POSITIONS = 1000
"""The knob can be dragged in this many steps along the timeline."""
_RING_SIZE = 4
"""Steps and skips are counted by the turning of a ring of this many radio buttons."""


def bar(figure: FigureContent, readout: Readout) -> Element:
    """Returns the bar. It is hidden, until a browser that can work it has the stylesheet."""
    say = figure.say
    toggle = checkbox(
        element("span", _name(say("player.play")), class_="pendulum-play"),
        element("span", _name(say("player.pause")), class_="pendulum-pause"),
        css_class="toggle",
    )
    if not figure.view.controls:
        # A figure that starts still needs a way to start, and one that ends a way to start again.
        restart = None if figure.view.loop else _restart_button(figure)
        return element("div", toggle, restart, class_=classes(["bar", "lone"]), hidden="")
    return element(
        "div",
        toggle,
        _restart_button(figure),
        _step_buttons(figure, readout),
        _timeline(figure, readout),
        _clock_face(readout),
        _speed_buttons(figure),
        class_="pendulum-bar",
        style=_clock_settings(readout),
        hidden="",
    )


def _restart_button(figure: FigureContent) -> Element:
    """Returns Restart. In a figure that does not loop, it also serves as Play again."""
    content = [_name(figure.say("player.restart"))]
    if not figure.view.loop:
        name = _name(figure.say("player.again"))
        content.append(element("span", name, class_=classes(["play", "again"])))
    return checkbox(*content, css_class="restart")


def _step_buttons(figure: FigureContent, readout: Readout) -> Element:
    """Returns the ring of radio buttons for single steps.

    Each has both icons. The one after the checked button shows as a step on, and the one before it
    as a step back.
    """
    ring = [
        radio(
            "step",
            element("span", class_="pendulum-step-back"),
            element("span", class_="pendulum-step"),
            spoken_name=readout.step_text,
            is_checked=index == 0,
        )
        for index in range(_RING_SIZE)
    ]
    return element(
        "fieldset",
        _name(figure.say("player.step"), "legend"),
        *ring,
        _key_slider(readout.step_text),
        _name(figure.say("player.step-back")),
        class_="pendulum-steps",
    )


def _timeline(figure: FigureContent, readout: Readout) -> Element:
    """Returns the timeline: what shows of it, and then its inputs for keys, clicks and drags."""
    # Each choice of a picker has its own reliable time, and so its own name and rail.
    names = []
    rails = []
    ends_of_reliability = []
    for panel_set in figure.choices:
        picks = panel_set.picks
        name = _timeline_name(figure, panel_set, readout)
        names.append(shown_when_picked(picks, element("span", *words(name))))
        style = None
        if panel_set.reliable_until is not None:
            style = f"--_reliable:{compact(panel_set.reliable_until / figure.duration, 4)}"
            end = element("i", class_="pendulum-unsure", style=style)
            ends_of_reliability.append(shown_when_picked(picks, end))
        rails.append(shown_when_picked(picks, element("i", class_="pendulum-rail", style=style)))
    return element(
        "fieldset",
        element("legend", *names, class_="pendulum-name"),
        *rails,
        element("i", class_="pendulum-fill"),
        *ends_of_reliability,
        element("i", class_="pendulum-knob"),
        _skip_inputs(figure, readout),
        _marks(figure, readout),
        slider(0, _GRIP_POSITIONS, "grip"),
        class_="pendulum-timeline",
    )


def _timeline_name(figure: FigureContent, panel_set: PanelSet, readout: Readout) -> Label:
    if panel_set.reliable_until is None:
        return figure.say("player.timeline")
    if readout.start and not panel_set.reliable_until:
        return figure.say("player.timeline-unsure")
    time = readout.instant(panel_set.reliable_until, 3, down=True)
    return figure.say("player.timeline-until", time=time)


def _skip_inputs(figure: FigureContent, readout: Readout) -> Element:
    """Returns the unseen inputs that let the arrow keys skip along the timeline."""
    skip = readout.text(figure.duration / INTERVALS)
    ring = [element("input", type="radio", name="skip", aria_label=skip) for _ in range(_RING_SIZE)]
    ring[0].set("checked", "")
    return element("span", *ring, _key_slider(skip), class_="pendulum-skips")


def _marks(figure: FigureContent, readout: Readout) -> Element:
    """Returns a radio button for each time that a click on the timeline can seek."""
    times = [figure.duration * index / INTERVALS for index in range(INTERVALS + 1)]
    marks = [radio("mark", spoken_name=readout.instant(time), css_class="mark") for time in times]
    return element("span", *marks, class_="pendulum-marks")


def _key_slider(spoken_name: str) -> Element:
    """Returns the slider that stands in for a ring in WebKit, whose keys do not go round one."""
    return slider(-KEY_REACH, KEY_REACH, "keys", spoken_name)


def _clock_settings(readout: Readout) -> str:
    """Returns the custom properties from which the stylesheet writes the time."""
    settings = f"--_readings:{readout.readings:.7g};--_letters:{readout.width}"
    if not readout.start:
        return settings
    return f"{settings};--_skipped:{readout.readings * readout.start / readout.duration:.9g}"


def _clock_face(readout: Readout) -> Element:
    """Returns the clock's face. The stylesheet writes the present time before the duration."""
    return element(
        "span",
        element("span", f" / {readout.instant(readout.duration)}"),
        class_="pendulum-readout",
        aria_hidden="true",
        data_unit=readout.unit,
        data_decimals=readout.decimals,
    )


def _speed_buttons(figure: FigureContent) -> Element:
    buttons = [radio("speed", f"{speed:g}×", is_checked=speed == 1) for speed in SPEEDS]
    legend = _name(figure.say("player.speed"), "legend")
    return element("fieldset", legend, *buttons, class_="pendulum-speeds")


def _name(label: Label, tag: str = "span") -> Element:
    """Returns a control's name, which a screen reader speaks and a pointer shows as a tip."""
    return element(tag, *words(label), class_="pendulum-name")
