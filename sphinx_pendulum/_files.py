"""Reads files as people save them, and writes files so that nobody sees half of one."""

from __future__ import annotations

import codecs
import filecmp
import os
import stat
from collections.abc import Iterable
from pathlib import Path


def write_atomically(
    path: Path, content: bytes | Iterable[bytes], keep_if_equal: bool = False
) -> None:
    """Replaces a file in one step. A pipe or a device is written to, so as to keep its reader."""
    chunks = [content] if isinstance(content, bytes) else content
    try:
        mode: int | None = path.stat().st_mode
    except FileNotFoundError:
        mode = None
    if mode is not None and not stat.S_ISREG(mode):
        with path.open("wb") as stream:
            stream.writelines(chunks)
        return
    path = path.resolve()
    partial = path.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        with partial.open("wb") as file:
            file.writelines(chunks)
        if mode is not None and keep_if_equal and filecmp.cmp(partial, path, shallow=False):
            return
        if mode is not None:
            partial.chmod(mode)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def read_text(path: Path) -> str:
    return decode(path.read_bytes())


def decode(content: bytes, legacy_charset: str = "cp1252") -> str:
    """Takes UTF-8 and UTF-16, with or without a byte order mark, or else ``legacy_charset``."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", "replace")
    elif 0 in content[:2]:
        text = content.decode("utf-16-le" if content[0] else "utf-16-be", "replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.decode(legacy_charset, "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
