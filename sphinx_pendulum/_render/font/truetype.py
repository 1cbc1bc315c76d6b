"""Reads the shipped font, and cuts it down to the glyphs that a file uses."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, pairwise

from sphinx_pendulum._render.font import FONT_FILE

UNITS_PER_EM = 2048


class Font:
    """Knows only what ``tools/make_font.py`` writes. Glyphs are numbers, and sizes in its units."""

    def __init__(self, data: bytes) -> None:
        (count,) = struct.unpack_from(">H", data, 4)
        records = struct.iter_unpack(">4s4xII", data[12 : 12 + 16 * count])
        self.tables = {tag: data[start : start + size] for tag, start, size in records}
        starts = [2 * half for (half,) in struct.iter_unpack(">H", self.tables[b"loca"])]
        self.outlines = [self.tables[b"glyf"][start:end] for start, end in pairwise(starts)]
        self.metrics = list(struct.iter_unpack(">Hh", self.tables[b"hmtx"]))
        """The advance and the left bearing of each glyph."""
        self.glyphs = dict(_character_map(self.tables[b"cmap"]))
        self.box: tuple[int, ...] = struct.unpack_from(">4h", self.tables[b"head"], 36)

    def advance(self, glyph: int) -> int:
        return int(self.metrics[glyph][0])

    def bounds(self, glyph: int) -> tuple[int, ...]:
        """Left, bottom, right and top."""
        return struct.unpack_from(">4h", self.outlines[glyph] or bytes(10), 2)

    def subset(self, glyphs: Iterable[int]) -> bytes:
        """The others are left empty, which compresses well and keeps every glyph's number."""
        kept = {part for glyph in (0, *glyphs) for part in self._parts(glyph)}
        outlines = [outline * (n in kept) for n, outline in enumerate(self.outlines)]
        metrics = (pair if n in kept else (0, 0) for n, pair in enumerate(self.metrics))
        starts = accumulate(map(len, outlines), initial=0)
        head = self.tables[b"head"]
        return _font_file(
            {
                b"glyf": b"".join(outlines),
                b"head": head[:8] + bytes(4) + head[12:],
                b"hhea": self.tables[b"hhea"],
                b"hmtx": b"".join(struct.pack(">Hh", *pair) for pair in metrics),
                b"loca": b"".join(struct.pack(">H", start // 2) for start in starts),
                b"maxp": self.tables[b"maxp"],
            }
        )

    def _parts(self, glyph: int) -> Iterator[int]:
        """The glyph and those that it is put together from, such as a letter and its accent."""
        yield glyph
        outline, at = self.outlines[glyph], 10
        has_more = outline.startswith(b"\xff\xff")
        while has_more:
            flags, part = struct.unpack_from(">HH", outline, at)
            yield from self._parts(part)
            optional = {0x01: 2, 0x08: 2, 0x40: 4, 0x80: 8}  # long offsets, three kinds of scale
            at += 6 + sum(size for flag, size in optional.items() if flags & flag)
            has_more = bool(flags & 0x20)


@cache
def shipped_font() -> Font:
    return Font(FONT_FILE.read_bytes())


def _character_map(cmap: bytes) -> Iterator[tuple[str, int]]:
    """From the first table, which has format 4."""
    (start,) = struct.unpack_from(">I", cmap, 8)
    words = [word for (word,) in struct.iter_unpack(">H", cmap[start:])]
    count = words[3] // 2
    for at in range(8, 7 + count):  # The last segment only marks the end.
        last, first = words[at - 1], words[at + count]
        shift, offset = words[at + 2 * count], words[at + 3 * count]
        for code in range(first, last + 1):
            glyph = words[at + 3 * count + offset // 2 + code - first] if offset else code
            if glyph:
                yield chr(code), (glyph + shift) % 0x10000


def _font_file(tables: dict[bytes, bytes]) -> bytes:
    level = len(tables).bit_length() - 1
    span = 16 << level
    index = struct.pack(">I4H", 0x10000, len(tables), span, level, 16 * len(tables) - span)
    start, body = 12 + 16 * len(tables), b""
    for tag, table in tables.items():
        padded = table + bytes(-len(table) % 4)
        checksum = sum(word for (word,) in struct.iter_unpack(">I", padded)) % 2**32
        index += struct.pack(">4s3I", tag, checksum, start + len(body), len(table))
        body += padded
    return index + body
