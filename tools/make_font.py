"""Makes the shipped fonts from Liberation 2.1.5. Needs ``pip install fonttools``.

python tools/make_font.py /usr/share/fonts/truetype/liberation2

Liberation 1 has another licence, and is refused.
"""

import sys
import unicodedata
from pathlib import Path

from fontTools import subset
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

TARGET = Path(__file__).parents[1] / "sphinx_pendulum/_fonts"
# Latin, accents, Greek, Cyrillic, raised letters, punctuation, indices, units, arrows, mathematics
TEXT_CHARACTERS = (
    "20-7e,a0-24f,2b0-30c,323-328,370-3d6,3f0-3f5,400-45f,490-4ff,1d43-1d6a,1d9c,1da0,1dbb,"
    "1e00-1eff,2002-200a,2010-2027,202f-2044,2070-209c,20ac,2100-2195,21d4,2200-22ff,2c7c"
)
# Western Latin, ħ, Greek, ℓ
ITALIC_CHARACTERS = "20-7e,c0-ff,127,391-3c9,3d1,3d5,3d6,3f1,3f5,2113"
# Those, and signs, accents, primes, arrows, mathematics
UPRIGHT_CHARACTERS = f"{ITALIC_CHARACTERS},a0-bf,2c6-2dc,2026,2032-2034,2190-2194,2200-22ff"
# Liberation's indices are incomplete and uneven. They are made from plain characters: size, rise.
DERIVED = (
    ("⁰¹²³⁴⁵⁶⁷⁸⁹ⁱⁿ⁺⁻⁽⁾", 0.68, 640),
    ("₀₁₂₃₄₅₆₇₈₉ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ₊₋₍₎", 0.68, -340),
    ("‑", 1, 0),
)
ALIASES = {"⋅": "∙", "∗": "*", "ϵ": "ε"}
# Liberation lacks these signs. Each has an advance, and bars given as left, bottom, right and top.
SIGNS_OF_BARS = {
    "⊥": (1500, [(110, 0, 1390, 100), (700, 100, 800, 1340)]),
    "∥": (1024, [(290, -300, 390, 1400), (634, -300, 734, 1400)]),
}


def read_subset(path, characters):
    """Returns the font with only those characters, and without hints, kerning and ligatures."""
    font = TTFont(path, recalcTimestamp=False)
    if "Open Font License" not in font["name"].getDebugName(13):
        sys.exit(f"{path} is not under the Open Font License. Use Liberation 2.")
    options = subset.Options(
        hinting=False, layout_features=[], name_IDs=[*range(7), 13, 14], notdef_outline=True
    )
    options.drop_tables += ["GDEF", "GPOS", "GSUB", "kern", "gasp", "FFTM"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=subset.parse_unicodes(characters))
    cutter.subset(font)
    return font


def add_indices_and_aliases(font):
    """Adds the characters of ``DERIVED`` and ``ALIASES``."""
    names = font.getBestCmap()
    glyphs = font.getGlyphSet()
    added = {}
    for characters, size, rise in DERIVED:
        for character in characters:
            plain = names[ord(unicodedata.normalize("NFKC", character))]
            name = added[ord(character)] = f"uni{ord(character):04X}.derived"
            pen = TTGlyphPen(glyphs)
            glyphs[plain].draw(TransformPen(pen, (size, 0, 0, size, 0, rise)))
            font["glyf"][name] = pen.glyph()
            font["hmtx"][name] = tuple(round(size * metric) for metric in font["hmtx"][plain])
    added |= {ord(alias): names[ord(to)] for alias, to in ALIASES.items()}
    add_to_character_map(font, added)


def add_signs(font):
    """Adds the characters of ``SIGNS_OF_BARS``."""
    for character, (advance, bars) in SIGNS_OF_BARS.items():
        pen = TTGlyphPen(None)
        for left, bottom, right, top in bars:
            pen.moveTo((left, bottom))
            for corner in ((left, top), (right, top), (right, bottom)):
                pen.lineTo(corner)
            pen.closePath()
        name = f"uni{ord(character):04X}"
        font["glyf"][name] = pen.glyph()
        font["hmtx"][name] = (advance, bars[0][0])
        add_to_character_map(font, {ord(character): name})


def add_to_character_map(font, glyph_names):
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap = table.cmap | glyph_names


def save(font, family, style=""):
    """Saves the font under a new name. The licence reserves the old one for the unchanged font."""
    full_name = f"{family} {style}".strip()
    file_name = family.replace(" ", "") + (f"-{style}" if style else "")
    names = {1: family, 3: full_name, 4: full_name, 6: file_name}
    for record in font["name"].names:
        record.string = names.get(record.nameID, record.string)
    font.save(TARGET / f"{file_name}.ttf")


folder = Path(sys.argv[1])
sans = read_subset(folder / "LiberationSans-Regular.ttf", TEXT_CHARACTERS)
add_indices_and_aliases(sans)
save(sans, "Pendulum Sans")
upright = read_subset(folder / "LiberationSerif-Regular.ttf", UPRIGHT_CHARACTERS)
add_signs(upright)
save(upright, "Pendulum Serif")
italic = read_subset(folder / "LiberationSerif-Italic.ttf", ITALIC_CHARACTERS)
save(italic, "Pendulum Serif", "Italic")
