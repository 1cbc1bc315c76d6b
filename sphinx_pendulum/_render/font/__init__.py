"""The font of the formats that cannot borrow the reader's. It has the widths of Arial.

It is the Latin, Greek, Cyrillic and mathematical part of Liberation Sans, renamed as its licence,
``OFL.txt``, demands. ``tools/make_font.py`` makes it.
"""

from pathlib import Path

FONT_FILE = Path(__file__).with_name("PendulumSans.ttf")
