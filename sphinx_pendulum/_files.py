"""Writes files so that nobody sees half of one, and says why a file could not be written."""

from __future__ import annotations

import errno
import filecmp
import os
import re
import stat
import sys
from collections.abc import Iterable
from pathlib import Path

_DEVICE_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)

_MOST_LINKS = 40
"""The number of symbolic links that are followed in a row, since they may form a loop."""


def write_atomically(
    path: Path, content: bytes | Iterable[bytes], keep_if_equal: bool = False
) -> None:
    """Replaces a file in one step. A pipe or a device is written to, so as to keep its reader.

    With ``keep_if_equal``, a file that has this content already keeps its time of modification.
    """
    chunks = [content] if isinstance(content, bytes) else content
    if sys.platform == "win32" and path.suffix and is_reserved(path.name):
        raise OSError(errno.EINVAL, "Windows keeps that name for a device", str(path))

    descriptor = _descriptor_named_by(path)
    if descriptor is not None:
        # Opening it anew would empty a file to which the shell appends.
        with open(descriptor, "wb", closefd=False) as stream:
            stream.writelines(chunks)
        return

    mode = _mode_if_exists(path)
    if mode is None or stat.S_ISREG(mode):
        _replace_file(path.resolve(), chunks, mode, keep_if_equal)
    else:
        with path.open("wb") as stream:
            stream.writelines(chunks)


def is_reserved(name: str) -> bool:
    """Returns whether Windows takes a file of this name, with any suffix, for a device."""
    return bool(_DEVICE_ON_WINDOWS.fullmatch(name))


def write_problem(path: Path | str, error: OSError) -> str:
    """Returns the message for a file that could not be written, with its remedy."""
    if isinstance(error, PermissionError) and _is_file(Path(path)):
        remedy = "If another program has it open, close it there and try again."
    elif error.errno == errno.EINVAL:
        remedy = "Choose another name."
    elif error.errno == errno.ENOSPC:
        remedy = "Make room on the disk."
    else:
        remedy = "Name a file in a folder that exists and can be written."
    return f"cannot write {path}: {error.strerror or error}. {remedy}"


def _replace_file(
    path: Path, chunks: Iterable[bytes], old_mode: int | None, keep_if_equal: bool
) -> None:
    """Writes a temporary file beside ``path`` and renames it. A new file has no ``old_mode``."""
    temporary = path.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        with temporary.open("wb") as file:
            file.writelines(chunks)
        if old_mode is not None:
            if keep_if_equal and filecmp.cmp(temporary, path, shallow=False):
                return
            temporary.chmod(old_mode)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def _mode_if_exists(path: Path) -> int | None:
    """Returns the type and permissions of a file, or None if there is no such file."""
    try:
        return path.stat().st_mode
    except FileNotFoundError:
        return None


def _is_file(path: Path) -> bool:
    """Returns whether the path is a file, and False where its folder may not be read."""
    try:
        return path.is_file()
    except OSError:
        return False


def _descriptor_named_by(path: Path) -> int | None:
    """Returns the number of the open file that a path such as /dev/stdout stands for, if any."""
    descriptor_folder = os.path.realpath("/dev/fd")
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == descriptor_folder:
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None
