"""Reads the files in ``css``: drops their comments and spaces, and expands their macros.

A macro is a word in capitals. It stands for CSS that several rules share, or for a number that the
HTML depends on too.
"""

from __future__ import annotations

import re
from pathlib import Path

from sphinx_pendulum._render.html.bar import INTERVALS, KEY_REACH, SPEEDS

STOPWATCH_SPEEDS = (1, *(speed for speed in SPEEDS if speed != 1))
"""The speeds in the order of their stopwatches in ``player.css``, with the normal one first."""

_MACROS = {
    # This condition of @supports holds only in WebKit.
    "WEBKIT": "(background:-webkit-named-image(i)) or (-webkit-hyphenate-limit-before:1)",
    # These selectors match while the reader presses the timeline.
    "PRESSED": ".pendulum-marks:active,.pendulum-grip:active",
    # These declarations rewind the stopwatches and the tracks during a seek.
    "SEEKING": (
        "--_pressed:1;--_name:none;--_other-name:none;--_running-a:none;--_running-b:none;"
        "--_wound:initial"
    ),
    # These hold the tracks still at the present time, instead of letting them run.
    "WINDING": "--_now:inherit;--_ahead:var(--_now);--_wound:initial",
    # These are the times that the stopwatches take to go round.
    "DURATIONS": ",".join(
        f"calc(var(--_seconds)*var(--_passes)/{speed})" for speed in STOPWATCH_SPEEDS
    ),
    "INTERVALS": str(INTERVALS),
    "REACH": str(KEY_REACH),
}


def read_css(name: str) -> str:
    """Returns the file ``css/NAME.css`` in its shortest form, with one rule to a line."""
    css = (Path(__file__).parent / "css" / f"{name}.css").read_text("utf-8")
    css = re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL)
    css = " ".join(css.split())
    # A space before a colon stays, since it has a meaning in a selector.
    css = re.sub(r" ?([{};,]) ?|(:) ", r"\1\2", css)
    css = css.replace(";}", "}").replace("}", "}\n")
    return re.sub(r"\b[A-Z]{4,}\b", lambda match: _MACROS[match[0]], css)
