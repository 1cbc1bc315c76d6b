"""Generates those of the player's CSS rules that repeat for each motion, mark, speed or decimal.

``player.py`` explains the player, and the files in ``css`` hold its other rules.
"""

from __future__ import annotations

from collections.abc import Iterator

from sphinx_pendulum._render.html.bar import INTERVALS, SPEEDS
from sphinx_pendulum._render.html.css_files import STOPWATCH_SPEEDS
from sphinx_pendulum._render.html.readout import MOST_DECIMALS

_MOTIONS = {
    "x": "transform:translateX({}px)",
    "y": "transform:translateY({}px)",
    "angle": "transform:rotate({}deg)",
    "scale-x": "transform:scaleX({})",
    "scale-y": "transform:scaleY({})",
    "opacity": "opacity:{}",
    "dash": "stroke-dashoffset:{}px",
}
"""Maps each kind of motion to the declaration that applies a track's value."""
_TRACK_ANIMATIONS = ("running-a", "running-b", "wound")
"""Every track has these three. The first two take turns at Restart, and the last stands still."""


def track_rules() -> Iterator[str]:
    """Yields animations from 0 to 1, which a track's easing stretches to its values.

    They set the property itself, since an animated variable costs five times as much.
    """
    yield "@container pendulum (min-width:1px){"
    for motion in _MOTIONS:
        # Setting one of these variables to none turns that animation off.
        names = ",".join(f"var(--_{name},pendulum-{name}-{motion})" for name in _TRACK_ANIMATIONS)
        yield f".pendulum-{motion}{{animation-name:{names}!important}}\n"
    yield "}"
    for motion, declaration in _MOTIONS.items():
        # flood-opacity changes nothing, but keeps a track off the compositor, where it would get
        # a layer of its own and run ahead of its trail.
        start = f"{declaration.format(0)};flood-opacity:0"
        end = f"{declaration.format(1)};flood-opacity:1"
        for name in _TRACK_ANIMATIONS:
            yield f"@keyframes pendulum-{name}-{motion}{{from{{{start}}}to{{{end}}}}}\n"


def mark_rules() -> Iterator[str]:
    """Yields rules that give the index of the timeline's chosen mark, and of a pressed one.

    The ones and the tens are read apart, which takes far fewer rules than one for each mark.
    """
    for ones in range(1, 10):
        yield from _digit_rules(f"10n+{ones + 1}", "ones", ones)
    for tens in range(10, INTERVALS + 1, 10):
        yield from _digit_rules(f"n+{tens + 1}", "tens", tens)


def _digit_rules(nth_child: str, digit: str, value: int) -> Iterator[str]:
    chosen = f".pendulum-marks>:nth-child({nth_child})>:checked"
    aimed_at = f".pendulum-marks:active>:nth-child({nth_child}):hover"
    yield f".pendulum-player:has({chosen}){{--_{digit}:{value}}}\n"
    yield f".pendulum-player:has({aimed_at}){{--_aimed-{digit}:{value}}}\n"


def speed_rules() -> Iterator[str]:
    """Yields rules that let only the stopwatch of the chosen speed run."""
    for position, speed in enumerate(SPEEDS, 1):
        states = ["var(--_run)" if other == speed else "paused" for other in STOPWATCH_SPEEDS]
        normal, *others = states
        chosen = f".pendulum-speeds>:nth-of-type({position})>:checked"
        yield f".pendulum-run:has({chosen})>*{{--_normal:{normal};--_others:{','.join(others)}}}\n"


def readout_rules() -> Iterator[str]:
    """Yields rules that write the clock's decimals, with their leading zeros."""
    for count in range(1, MOST_DECIMALS + 1):
        yield f'@counter-style pendulum-{count}{{system:extends decimal;pad:{count} "0"}}\n'
        decimals = f'--_per-unit:{10**count};--_decimals:"." counter(part,pendulum-{count})'
        yield f'.pendulum-readout[data-decimals="{count}"]{{{decimals}}}\n'
