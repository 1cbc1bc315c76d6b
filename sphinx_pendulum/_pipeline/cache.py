"""Keeps records in a folder, each under the hash of all that it depends on."""

from __future__ import annotations

import dataclasses
import hashlib
import io
import pickle
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

import numpy as np

from sphinx_pendulum._files import write_atomically
from sphinx_pendulum._model.study import Record

_CHECKSUM_SIZE = hashlib.sha256().digest_size
_ARRAY_BUILDERS = ("dtype", "ndarray", "scalar", "_reconstruct", "_frombuffer")
"""A pickled array or number of numpy is rebuilt by these."""


def digest(*parts: object) -> str:
    """Returns a short hash of the ``repr`` of the parts."""
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()[:32]


@cache
def fingerprint() -> str:
    """Returns a hash that changes with the package's code, styles and catalogs."""
    package = Path(__file__).parent.parent
    files = sorted(path for path in package.rglob("*") if path.suffix in (".py", ".css", ".mo"))
    return digest(np.__version__, hashlib.sha256(b"".join(map(Path.read_bytes, files))).digest())


class FolderCache:
    """A ``Cache`` on disk. An entry that is damaged, or from other code, is computed again."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.used: set[str] = set()
        """These name the entries that were asked for, and those that they were made of."""

    def __call__(self, key: object, compute: Callable[[], Record]) -> Record:
        name = digest(fingerprint(), key)
        record, made_of = self._read(name) or self._computed(name, compute)
        self.used.update([name, *made_of])
        return cast(Record, record)

    def prune(self, keep: Collection[str]) -> None:
        """Deletes all files in the folder but the entries with those names."""
        for path in self.folder.rglob("*"):
            if path.name not in keep:
                with suppress(OSError):
                    path.unlink()

    def _read(self, name: str) -> Any:
        """Returns an entry's record and the names of those it was made of, or None if it is bad."""
        with suppress(OSError, pickle.UnpicklingError):
            stored = (self.folder / name).read_bytes()
            content = stored[_CHECKSUM_SIZE:]
            if _checksum(name, content) == stored[:_CHECKSUM_SIZE]:
                return _RecordUnpickler(io.BytesIO(content)).load()
        return None

    def _computed(self, name: str, compute: Callable[[], object]) -> tuple[object, list[str]]:
        used_before = self.used
        self.used = set()
        try:
            entry = compute(), sorted(self.used)
        finally:
            self.used |= used_before
        content = pickle.dumps(entry)
        # A cache that cannot be written, or that another build is pruning, costs only time.
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self.folder / name, _checksum(name, content) + content)
        return entry


def _checksum(name: str, content: bytes) -> bytes:
    return hashlib.sha256(name.encode() + content).digest()


class _RecordUnpickler(pickle.Unpickler):
    """Builds only arrays and this package's records, so that an entry cannot run other code."""

    def find_class(self, module: str, name: str) -> Any:
        package = module.partition(".")[0]
        if package == "numpy" and name in _ARRAY_BUILDERS:
            return super().find_class(module, name)
        if package == "sphinx_pendulum" and module != "sphinx_pendulum.__main__":
            kind = super().find_class(module, name)
            if dataclasses.is_dataclass(kind):
                return kind
        raise pickle.UnpicklingError(f"{module}.{name} is not a record")
