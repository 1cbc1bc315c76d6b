"""The fonts of the formats that cannot borrow the reader's, which ``truetype.py`` reads.

They are parts of Liberation Sans and Liberation Serif, renamed as their licence, ``OFL.txt``,
demands. ``tools/make_font.py`` makes them.
"""

from enum import Enum
from pathlib import Path


class Face(Enum):
    """One of the shipped fonts, by its name."""

    SANS = "PendulumSans"
    """The font of words, in Latin, Greek and Cyrillic. It has the widths of Arial."""
    UPRIGHT = "PendulumSerif"
    """The font of a formula's digits, signs and functions. It has the widths of Times New Roman."""
    ITALIC = "PendulumSerif-Italic"
    """The font of a formula's letters. It has the widths of Times New Roman Italic."""

    @property
    def file(self) -> Path:
        """The path of the font."""
        return Path(__file__).with_name(f"{self.value}.ttf")
