"""A player without a script: the nested elements that keep a figure's time.

SMIL can neither wait, resume nor seek. So each track also carries its keyframes as a CSS easing
(``easing.py``), and wherever the bar shows, CSS moves the picture. The bar and the picture follow
one number, which is a share of the run::

    now = where the last seek went + the steps and skips since + the time played since

The CSS files rest on four techniques.

A held value
    A transition with a delay of months keeps its starting value. When its target changes, it begins
    anew from that value. So it remembers what no input shows any more.
A tally
    CSS cannot count events. But a held transition whose easing starts a billionth of the way to a
    target of a billion gains 1 at each change of its target, or loses 1 with a negative easing.
A ring
    Four radio buttons, through which the reader moves in a circle. Two tallies count its turning
    in either direction, as in a rotary encoder.
A width as a signal
    An animated number may not control another animation, but a container query may. So several
    elements tell their state to those inside them by their width.

Each of the nested elements adds its part to ``now``, and the innermost ones show it. From the
outside in, by their classes, they are:

player (reach.css)
    Knows whether the reader has scrolled to the figure. Until then the clock stands.
viewport (player.css, sliders.css)
    Has the figure's true width, and reads the sliders.
hand (seeking.css, sliders.css)
    Notices a seek that comes without a press: a finger that slides, or a click by a program.
run (run.css)
    Knows whether the figure plays. The toggle changes that, and a step pauses.
memory, twice (memory.css)
    Holds the last seek, and tallies the steps and skips, each of which is a ring. Only one memory
    is live, and the other is blank: Restart swaps them. A press on the timeline blanks the tallies.
clock (player.css)
    Has a stopwatch, which is an animation, for each speed. Only one runs, and their readings add
    up. Restart and a press on the timeline give them a new name, which rewinds them all.
end, and a third memory (player.css; only with ``loop: no``)
    The first is a latch that closes when the run is over. The second counts the steps since.
ruler (takeover.css) and bar (bar.py, bar.css)
    The ruler holds the picture. Its tracks run beside the stopwatch for normal speed: they start,
    stop and rewind in the same frames. The rest of ``now`` is their delay, which at normal speed is
    constant. While the figure is paused or over, and once another run was picked, the tracks are
    *wound* instead: they stand still, with the whole of ``now`` as their delay.

A slider's value is out of CSS's reach, but its thumb can drive a view timeline (sliders.css). That
lets the knob be dragged finely, and gives arrow keys to WebKit, where they do not go round a ring.
"""

from __future__ import annotations

from xml.etree.ElementTree import Element

from sphinx_pendulum._render.content import FigureContent
from sphinx_pendulum._render.html.bar import bar
from sphinx_pendulum._render.html.readout import Readout
from sphinx_pendulum._render.html.widgets import form
from sphinx_pendulum._render.markup import classes, element

_VIEWPORT_STYLE = "container-name:pendulum"
"""The rules of the bar, the clock and the tracks apply only in a container of this name.

A page that blocks style attributes loses the easings. It loses this name too, so no control shows
and SMIL keeps the motion.
"""
_TICKS_PER_SECOND = 10
"""The bar of a playing figure moves this often. To move it in every frame would cost too much."""
# However fast a run is played, its own duration earns it between these many ticks.
_FEWEST_TICKS = 50
_ENOUGH_TICKS = 200


def player(figure: FigureContent, picture: Element) -> Element:
    """Returns the picture and its bar, inside the elements that keep the time."""
    view = figure.view
    readout = Readout.of(figure.duration, figure.time_unit, figure.start)
    layers = ["hand", "run", "memory", "memory", "clock"]
    player_classes = ["player"]
    if not view.autoplay:
        player_classes.append("waits")
    if not view.loop:
        layers += ["end", "memory"]
        player_classes.append("once")

    content = [element("div", picture, class_="pendulum-ruler"), bar(figure, readout)]
    for layer in reversed(layers):
        content = [element("div", *content, class_=classes([layer]))]
    viewport = element("div", *content, class_="pendulum-viewport", style=_VIEWPORT_STYLE)
    return form(viewport, class_=classes(player_classes), style=_settings(figure, readout))


def _settings(figure: FigureContent, readout: Readout) -> str:
    """Returns the custom properties that tell the stylesheet about this figure."""
    first_panel = figure.choices[0].panels[0]
    height_on_phone = (first_panel.narrow or first_panel).height
    settings = {
        "duration": f"{figure.duration:g}",
        "seconds": f"{figure.playback.seconds:g}s",
        "step": f"{readout.step:.8g}",
        "ticks": str(_ticks(figure)),
        # The figure starts once this much of it has scrolled into view.
        "seen": f"{height_on_phone / 2:.0f}px",
    }
    if figure.view.controls:
        settings["progress"] = "none"  # The timeline replaces the picture's own progress line.
    return ";".join(f"--_{name}:{value}" for name, value in settings.items())


def _ticks(figure: FigureContent) -> int:
    """Returns how often the bar moves in one pass: often enough in real and in simulated time."""
    for_real_time = _TICKS_PER_SECOND * figure.playback.seconds
    for_simulated_time = min(max(_TICKS_PER_SECOND * figure.duration, _FEWEST_TICKS), _ENOUGH_TICKS)
    return round(max(for_real_time, for_simulated_time))
