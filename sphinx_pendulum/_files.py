"""Writing files so that nobody ever sees half of one."""

from __future__ import annotations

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
