"""Sets text in the shipped font, and embeds the part of it that was used."""

from __future__ import annotations

import hashlib
import unicodedata
from dataclasses import dataclass

import pydyf

from sphinx_pendulum._render.font import FONT_FILE
from sphinx_pendulum._render.font.truetype import UNITS_PER_EM, shipped_font
from sphinx_pendulum._render.markup import compact
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.shapes import FONT_SIZE

_UNICODE_MAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


def spelling(character: str) -> str | None:
    """In the font's characters, such as L for ℒ. None if it has no such."""
    forms = (character, unicodedata.normalize("NFKD", character))
    return next((form for form in forms if shipped_font().glyphs.keys() >= set(form)), None)


def widest(text: str) -> float:
    """How wide a label may get, in units. The layout only estimated it, and left a little room."""
    return text_width(text) + 0.4 * FONT_SIZE


@dataclass(frozen=True)
class Line:
    operators: str
    width: float
    """In units of the picture."""


class Typesetter:
    def __init__(self) -> None:
        self.font = shipped_font()
        self.used: dict[int, str] = {}

    def line(self, text: str) -> Line:
        """Shows ? for a character that has no ``spelling``."""
        font, operators, width, base = self.font, f"/F {FONT_SIZE} Tf <", 0, 0
        for character in "".join(spelling(one) or "?" for one in text):
            glyph = font.glyphs[character]
            self.used.setdefault(glyph, character)
            if unicodedata.combining(character) and font.bounds(glyph)[1] > 0:
                operators += f"> Tj {self._accent(glyph, base)} <"
            else:
                operators += f"{glyph:04x}"
                base = glyph
            width += font.advance(glyph)
        return Line(f"{operators}> Tj", FONT_SIZE * width / UNITS_PER_EM)

    def _accent(self, glyph: int, base: int) -> str:
        """Centres it above the letter before it, as the dot of a rate."""
        font = self.font
        (left, _, right, _), top = font.bounds(glyph), font.bounds(base)[3]
        back = _thousandths((font.advance(base) + left + right) / 2)
        rise = FONT_SIZE * max(0, top - font.bounds(font.glyphs["x"])[3]) / UNITS_PER_EM
        return f"{compact(rise, 2)} Ts [{back} <{glyph:04x}> {-back}] TJ 0 Ts"

    def embed(self, document: pydyf.PDF) -> pydyf.Dictionary:
        """Returns the page's fonts."""
        if not self.used:
            return pydyf.Dictionary()

        def added(part: pydyf.Object) -> bytes:
            document.add_object(part)
            return bytes(part.reference)

        glyphs = sorted(self.used)
        program = self.font.subset(glyphs)
        # A book holds many subsets, which readers tell apart by this tag.
        tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(program).digest()[:6])
        name, box = f"/{tag}+{FONT_FILE.stem}", [_thousandths(edge) for edge in self.font.box]
        descriptor = {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": 4,
            "FontBBox": pydyf.Array(box),
            "ItalicAngle": 0,
            "Ascent": 905,
            "Descent": -212,
            "CapHeight": 688,
            "StemV": 80,
            "FontFile2": added(pydyf.Stream([program], {"Length1": len(program)}, compress=True)),
        }
        widths = (f"{glyph} [{_thousandths(self.font.advance(glyph))}]" for glyph in glyphs)
        outlines = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": name,
            "CIDSystemInfo": "<</Registry (Adobe) /Ordering (Identity) /Supplement 0>>",
            "CIDToGIDMap": "/Identity",
            "FontDescriptor": added(pydyf.Dictionary(descriptor)),
            "W": pydyf.Array(widths),
        }
        font = {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": name,
            "Encoding": "/Identity-H",
            "DescendantFonts": pydyf.Array([added(pydyf.Dictionary(outlines))]),
            "ToUnicode": added(pydyf.Stream([self._unicode_map()], compress=True)),
        }
        return pydyf.Dictionary({"F": added(pydyf.Dictionary(font))})

    def _unicode_map(self) -> str:
        """Lets a reader search and copy the text."""
        pairs = [f"<{glyph:04x}> <{ord(one):04x}>" for glyph, one in sorted(self.used.items())]
        blocks = (pairs[start : start + 100] for start in range(0, len(pairs), 100))
        lines = (line for one in blocks for line in (f"{len(one)} beginbfchar", *one, "endbfchar"))
        return _UNICODE_MAP.format("\n".join(lines))


def _thousandths(size: float) -> int:
    return round(1000 * size / UNITS_PER_EM)
