"""Makes the shipped font from Liberation Sans 2.1.5. Needs ``pip install fonttools``.

python tools/make_font.py LiberationSans-Regular.ttf
"""

import sys
import unicodedata
from pathlib import Path

from fontTools import subset
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

TARGET = Path(__file__).parents[1] / "sphinx_pendulum/_render/font/PendulumSans.ttf"
# Latin, accents, Greek, Cyrillic, raised letters, punctuation, indices, units, arrows, mathematics
CHARACTERS = (
    "20-7e,a0-24f,2b0-30c,323-328,370-3d6,3f0-3f5,400-45f,490-4ff,1d43-1d6a,1d9c,1da0,1dbb,"
    "1e00-1eff,2002-200a,2010-2027,202f-2044,2070-209c,20ac,2100-2195,21d4,2200-22ff,2c7c"
)
# The licence reserves the original name for the unchanged font.
NAMES = {1: "Pendulum Sans", 3: "Pendulum Sans", 4: "Pendulum Sans", 6: "PendulumSans"}
# Liberation's indices are incomplete and uneven. They are made from plain characters: size, rise.
DERIVED = (
    ("⁰¹²³⁴⁵⁶⁷⁸⁹ⁱⁿ⁺⁻⁽⁾", 0.68, 640),
    ("₀₁₂₃₄₅₆₇₈₉ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ₊₋₍₎", 0.68, -340),
    ("‑", 1, 0),
)
ALIASES = {"⋅": "∙", "∗": "*", "ϵ": "ε"}


def add_missing(font):
    names, glyphs, added = font.getBestCmap(), font.getGlyphSet(), {}
    for characters, size, rise in DERIVED:
        for character in characters:
            plain = names[ord(unicodedata.normalize("NFKC", character))]
            name = added[ord(character)] = f"uni{ord(character):04X}.derived"
            pen = TTGlyphPen(glyphs)
            glyphs[plain].draw(TransformPen(pen, (size, 0, 0, size, 0, rise)))
            font["glyf"][name] = pen.glyph()
            font["hmtx"][name] = tuple(round(size * one) for one in font["hmtx"][plain])
    added |= {ord(alias): names[ord(to)] for alias, to in ALIASES.items()}
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap = table.cmap | added


font = TTFont(sys.argv[1], recalcTimestamp=False)
options = subset.Options(
    hinting=False, layout_features=[], name_IDs=[*range(7), 13, 14], notdef_outline=True
)
options.drop_tables += ["GDEF", "GPOS", "GSUB", "kern", "gasp", "FFTM"]
cutter = subset.Subsetter(options)
cutter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
cutter.subset(font)
add_missing(font)
for record in font["name"].names:
    record.string = NAMES.get(record.nameID, record.string)
font.save(TARGET)
