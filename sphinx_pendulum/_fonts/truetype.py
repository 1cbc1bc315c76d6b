"""Reads a shipped TrueType font, and cuts it down to the glyphs that a file uses.

Offsets and four-letter table names are those of the OpenType specification. Only what
``tools/make_font.py`` writes is supported.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, pairwise

from sphinx_pendulum._fonts import Face

UNITS_PER_EM = 2048
"""The font size, in the font's own units."""

_FILE_HEADER_BYTES = 12
_TABLE_RECORD_BYTES = 16
_GLYPH_HEADER_BYTES = 10

_COMPOSITE_MARK = b"\xff\xff"
"""The start of a glyph that is put together from others: it has −1 contours."""

_MORE_COMPONENTS = 0x20
_SHORTEST_COMPONENT_BYTES = 6
_EXTRA_BYTES_BY_FLAG = {0x01: 2, 0x08: 2, 0x40: 4, 0x80: 8}
"""The bytes that long offsets and the three kinds of scale add to a component."""


class Font:
    """A TrueType font. Glyphs are given by their numbers, and sizes in the font's units."""

    def __init__(self, content: bytes) -> None:
        (table_count,) = struct.unpack_from(">H", content, 4)
        records_end = _FILE_HEADER_BYTES + _TABLE_RECORD_BYTES * table_count
        records = struct.iter_unpack(">4s4xII", content[_FILE_HEADER_BYTES:records_end])
        self._tables = {tag: content[start : start + size] for tag, start, size in records}
        # The table loca holds half of each glyph's offset.
        starts = [2 * half for (half,) in struct.iter_unpack(">H", self._tables[b"loca"])]
        self._outlines = [self._tables[b"glyf"][start:end] for start, end in pairwise(starts)]
        self._metrics = list(struct.iter_unpack(">Hh", self._tables[b"hmtx"]))
        """The advance and the left bearing of each glyph."""
        self.glyphs = dict(_character_map(self._tables[b"cmap"]))
        """The glyph of each character that the font has."""
        self.box: tuple[int, ...] = struct.unpack_from(">4h", self._tables[b"head"], 36)
        """The left, bottom, right and top of the box that holds every glyph."""

    def advance(self, glyph: int) -> int:
        """Returns how far the glyph moves the next one along."""
        return int(self._metrics[glyph][0])

    def bounds(self, glyph: int) -> tuple[int, ...]:
        """Returns the left, bottom, right and top of the glyph's outline, or zeros for a blank."""
        outline = self._outlines[glyph] or bytes(_GLYPH_HEADER_BYTES)
        return struct.unpack_from(">4h", outline, 2)

    def subset(self, glyphs: Iterable[int]) -> bytes:
        """Returns a font file that shows only those glyphs.

        The others are left empty, which compresses well and keeps every glyph's number.
        """
        # Every font needs glyph 0, which stands for a missing character.
        kept = {part for glyph in (0, *glyphs) for part in self._with_components(glyph)}
        outlines = [
            outline if glyph in kept else b"" for glyph, outline in enumerate(self._outlines)
        ]
        metrics = [pair if glyph in kept else (0, 0) for glyph, pair in enumerate(self._metrics)]
        starts = accumulate(map(len, outlines), initial=0)
        head = self._tables[b"head"]
        head_without_checksum = head[:8] + bytes(4) + head[12:]
        return _font_file(
            {
                b"glyf": b"".join(outlines),
                b"head": head_without_checksum,
                b"hhea": self._tables[b"hhea"],
                b"hmtx": b"".join(struct.pack(">Hh", *pair) for pair in metrics),
                b"loca": b"".join(struct.pack(">H", start // 2) for start in starts),
                b"maxp": self._tables[b"maxp"],
            }
        )

    def _with_components(self, glyph: int) -> Iterator[int]:
        """Yields the glyph and those that it is made of, such as a letter and its accent."""
        yield glyph
        outline = self._outlines[glyph]
        offset = _GLYPH_HEADER_BYTES
        has_more = outline.startswith(_COMPOSITE_MARK)
        while has_more:
            flags, component = struct.unpack_from(">HH", outline, offset)
            yield from self._with_components(component)
            offset += _SHORTEST_COMPONENT_BYTES
            offset += sum(size for flag, size in _EXTRA_BYTES_BY_FLAG.items() if flags & flag)
            has_more = bool(flags & _MORE_COMPONENTS)


@cache
def shipped_font(face: Face) -> Font:
    """Returns one of the fonts that come with the package."""
    return Font(face.file.read_bytes())


def _character_map(cmap: bytes) -> Iterator[tuple[str, int]]:
    """Yields each character with its glyph, from the first subtable, which has format 4.

    That format lists segments of consecutive characters in four arrays of 16-bit words.
    """
    (start,) = struct.unpack_from(">I", cmap, 8)
    words = [word for (word,) in struct.iter_unpack(">H", cmap[start:])]
    segment_count = words[3] // 2
    last_codes_at = 7
    first_codes_at = last_codes_at + segment_count + 1
    deltas_at = first_codes_at + segment_count
    range_offsets_at = deltas_at + segment_count
    # The last segment only marks the end.
    for segment in range(segment_count - 1):
        first_code = words[first_codes_at + segment]
        last_code = words[last_codes_at + segment]
        delta = words[deltas_at + segment]
        range_offset = words[range_offsets_at + segment]
        glyphs_at = range_offsets_at + segment + range_offset // 2
        for code in range(first_code, last_code + 1):
            glyph = words[glyphs_at + code - first_code] if range_offset else code
            if glyph:
                yield chr(code), (glyph + delta) % 0x10000


def _font_file(tables: dict[bytes, bytes]) -> bytes:
    """Returns a font file with those tables, which must be in alphabetical order."""
    records_size = _TABLE_RECORD_BYTES * len(tables)
    # The header holds the numbers for a binary search of the records.
    entry_selector = len(tables).bit_length() - 1
    search_range = _TABLE_RECORD_BYTES << entry_selector
    range_shift = records_size - search_range
    directory = struct.pack(">I4H", 0x10000, len(tables), search_range, entry_selector, range_shift)
    body = b""
    for tag, table in tables.items():
        padded = table + bytes(-len(table) % 4)
        checksum = sum(word for (word,) in struct.iter_unpack(">I", padded)) % 2**32
        start = _FILE_HEADER_BYTES + records_size + len(body)
        directory += struct.pack(">4s3I", tag, checksum, start, len(table))
        body += padded
    return directory + body
