"""Reads files as people save them, and writes files so that nobody sees half of one."""

from __future__ import annotations

import codecs
import os
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    path = path.resolve()
    partial = path.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        partial.write_bytes(content)
        if path.is_file():
            partial.chmod(path.stat().st_mode)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def read_text(path: Path) -> str:
    """Takes UTF-8, UTF-16 and Windows-1252, with or without a byte order mark."""
    content = path.read_bytes()
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", "replace")
    elif 0 in content[:2]:
        text = content.decode("utf-16-le" if content[0] else "utf-16-be", "replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
