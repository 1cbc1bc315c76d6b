"""Sets the labels of a PDF in the shipped fonts, and embeds the part of each that was used."""

from __future__ import annotations

import hashlib
import string
import unicodedata
from dataclasses import dataclass, replace

import pydyf

from sphinx_pendulum._fonts import Face
from sphinx_pendulum._fonts.truetype import UNITS_PER_EM, shipped_font
from sphinx_pendulum._render.markup import compact
from sphinx_pendulum._scene.lettering import placed, runs_of, text_width
from sphinx_pendulum._scene.math_layout import Run
from sphinx_pendulum._scene.shapes import FONT_SIZE

_UNICODE_MAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""
"""The frame of the table from glyphs to characters. Its entries go in the braces."""

_MOST_ENTRIES_IN_BLOCK = 100
"""The most entries that PDF allows in one block of that table."""

_ITALIC_ANGLE = -16


def _spelling_in_font(character: str, face: Face) -> str | None:
    """Returns the font's characters that stand for this one, such as L for ℒ, or None."""
    glyphs = shipped_font(face).glyphs
    for spelling in (character, unicodedata.normalize("NFKD", character)):
        if all(part in glyphs for part in spelling):
            return spelling
    return None


def letters_beyond_fonts(label: str) -> set[str]:
    """Returns the characters of a label that the shipped fonts cannot show."""
    return {
        character
        for run in runs_of(label)
        for character in run.text
        if not _spelling_in_font(character, run.face)
    }


def widest(text: str) -> float:
    """Returns how wide a label may get, in the picture's units: a little more than estimated."""
    return text_width(text) + 0.4 * FONT_SIZE


@dataclass(frozen=True)
class TypesetLine:
    """One line of text, ready for a page."""

    operators: str
    """The PDF operators that choose the fonts and show the glyphs."""
    width: float
    """The width in the units of the picture."""


class Typesetter:
    """Sets lines of text, and remembers their glyphs so as to embed only those."""

    def __init__(self) -> None:
        self._subsets: dict[Face, _Subset] = {}

    def set_line(self, label: str) -> TypesetLine:
        """Returns the label as a line, with ? for each character that the fonts lack."""
        runs = []
        shown_glyphs = []
        for run in runs_of(label):
            subset = self._subsets.setdefault(run.face, _Subset(run.face))
            operators, width = subset.set_run(run)
            runs.append(replace(run, width=width))
            shown_glyphs.append(operators)
        starts, line_width = placed(runs)
        lines = []
        origin = 0j
        for run, start, operators in zip(runs, starts, shown_glyphs, strict=True):
            step = complex(start, run.rise) - origin
            origin += step
            if step:
                lines.append(f"{compact(step.real)} {compact(step.imag)} Td")
            lines.append(f"/{run.face.name} {compact(run.size)} Tf {operators}")
        return TypesetLine(" ".join(lines), line_width)

    def embed(self, document: pydyf.PDF) -> pydyf.Dictionary:
        """Adds the used part of each font to the document, and returns the page's fonts."""
        return pydyf.Dictionary(
            {face.name: subset.embed(document) for face, subset in self._subsets.items()}
        )


class _Subset:
    """The part of one font that a page uses."""

    def __init__(self, face: Face) -> None:
        self._face = face
        self._font = shipped_font(face)
        self._used_glyphs: dict[int, str] = {}
        """The character of each glyph that has been set."""

    def set_run(self, run: Run) -> tuple[str, float]:
        """Returns the operators that show the run's glyphs, and their width."""
        font = self._font
        spelt = "".join(_spelling_in_font(character, self._face) or "?" for character in run.text)
        operators = "<"
        width = 0
        base_glyph = 0
        for character in spelt:
            glyph = font.glyphs[character]
            self._used_glyphs.setdefault(glyph, character)
            is_accent_above = unicodedata.combining(character) and font.bounds(glyph)[1] > 0
            if is_accent_above:
                operators += f"> Tj {self._accent_operators(glyph, base_glyph, run.size)} <"
            else:
                operators += f"{glyph:04x}"
                base_glyph = glyph
            width += font.advance(glyph)
        return f"{operators}> Tj", run.size * width / UNITS_PER_EM

    def _accent_operators(self, accent: int, base_glyph: int, size: float) -> str:
        """Returns operators that centre an accent, such as a dot, above the glyph before it."""
        font = self._font
        left, _, right, _ = font.bounds(accent)
        step_back = _thousandths((font.advance(base_glyph) + left + right) / 2)
        # The font's accents are at the right height for a small letter such as x.
        base_top = font.bounds(base_glyph)[3]
        x_height = font.bounds(font.glyphs["x"])[3]
        rise = size * max(0, base_top - x_height) / UNITS_PER_EM
        return f"{compact(rise, 2)} Ts [{step_back} <{accent:04x}> {-step_back}] TJ 0 Ts"

    def embed(self, document: pydyf.PDF) -> bytes:
        """Adds the used part of the font to the document, and returns the reference to it."""

        def reference_to(pdf_object: pydyf.Object) -> bytes:
            """Adds an object to the document, and returns the reference to it."""
            document.add_object(pdf_object)
            return bytes(pdf_object.reference)

        glyphs = sorted(self._used_glyphs)
        subset = self._font.subset(glyphs)
        subset_stream = pydyf.Stream([subset], {"Length1": len(subset)}, compress=True)
        # A book holds many subsets, which readers tell apart by a tag of six capitals.
        digest = hashlib.sha256(subset).digest()
        tag = "".join(string.ascii_uppercase[byte % 26] for byte in digest[:6])
        name = f"/{tag}+{self._face.value}"
        box = [_thousandths(edge) for edge in self._font.box]
        descriptor = {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": 4,
            "FontBBox": pydyf.Array(box),
            "ItalicAngle": _ITALIC_ANGLE if self._face is Face.ITALIC else 0,
            "Ascent": 905,
            "Descent": -212,
            "CapHeight": 688,
            "StemV": 80,
            "FontFile2": reference_to(subset_stream),
        }
        widths = (f"{glyph} [{_thousandths(self._font.advance(glyph))}]" for glyph in glyphs)
        glyph_font = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": name,
            "CIDSystemInfo": "<</Registry (Adobe) /Ordering (Identity) /Supplement 0>>",
            "CIDToGIDMap": "/Identity",
            "FontDescriptor": reference_to(pydyf.Dictionary(descriptor)),
            "W": pydyf.Array(widths),
        }
        font = {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": name,
            "Encoding": "/Identity-H",
            "DescendantFonts": pydyf.Array([reference_to(pydyf.Dictionary(glyph_font))]),
            "ToUnicode": reference_to(pydyf.Stream([self._unicode_map()], compress=True)),
        }
        return reference_to(pydyf.Dictionary(font))

    def _unicode_map(self) -> str:
        """Returns the table from glyphs to characters, which lets a reader search and copy."""
        entries = [
            f"<{glyph:04x}> <{ord(character):04x}>"
            for glyph, character in sorted(self._used_glyphs.items())
        ]
        lines = []
        for start in range(0, len(entries), _MOST_ENTRIES_IN_BLOCK):
            block = entries[start : start + _MOST_ENTRIES_IN_BLOCK]
            lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
        return _UNICODE_MAP.format("\n".join(lines))


def _thousandths(size: float) -> int:
    """Converts from the font's units to those of PDF, which are thousandths of the font size."""
    return round(1000 * size / UNITS_PER_EM)
