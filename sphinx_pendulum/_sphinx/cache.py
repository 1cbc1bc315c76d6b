"""Keeps runs and their markup beside the doctrees, under the hash of all that they depend on."""

from __future__ import annotations

import hashlib
import io
import json
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sphinx_pendulum._files import write_atomically
from sphinx_pendulum._numerics.run import Run

_DIGEST_SIZE = hashlib.sha256().digest_size


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()[:32]


@cache
def fingerprint() -> str:
    """Changes with the package's code, styles and catalogs, whatever its version says."""
    package = Path(__file__).parent.parent
    files = sorted(path for path in package.rglob("*") if path.suffix in (".py", ".css", ".mo"))
    return digest(np.__version__, hashlib.sha256(b"".join(map(Path.read_bytes, files))).digest())


class Drawn(NamedTuple):
    """All that a directive needs of its figure, so that an edit to the prose draws nothing."""

    html: Sequence[str]
    downloads: Sequence[str]
    role_texts: Sequence[Mapping[str, str]]
    amounts: Sequence[Mapping[str, float | Sequence[float] | None]]
    warnings: Sequence[tuple[str, str]]
    """The text and the kind of each."""


class Cache:
    """An entry is a checksum and its content. A bad one is computed again."""

    def __init__(self, doctrees: Path | str) -> None:
        self.folder = Path(doctrees, "pendulum")
        self.used: set[str] = set()

    def run(self, key: object, compute: Callable[[], Run]) -> Run:
        return _unpack(self._entry("runs", key, lambda: _pack(compute())))

    def derivation(self, key: object, compute: Callable[[], str]) -> str:
        return self._entry("derivations", key, lambda: compute().encode()).decode()

    def drawn(self, job: object, compute: Callable[[], Drawn]) -> Drawn:
        """The entries that it was made from count as used, since other builders need them."""

        def packed() -> bytes:
            return json.dumps([compute(), sorted(self.used)]).encode()

        fields, made_from = json.loads(self._entry("markup", job, packed))
        self.used.update(made_from)
        return Drawn(*fields)

    def prune(self, keep: Collection[str]) -> None:
        for path in self.folder.glob("*/*"):
            if path.name not in keep:
                with suppress(OSError):
                    path.unlink()

    def _entry(self, kind: str, job: object, compute: Callable[[], bytes]) -> bytes:
        name = digest(fingerprint(), job)
        path = self.folder / kind / name
        self.used.add(name)
        with suppress(OSError):
            stored = path.read_bytes()
            if _checksum(name, content := stored[_DIGEST_SIZE:]) == stored[:_DIGEST_SIZE]:
                return content
        content = compute()
        # A cache that cannot be written, or that another build is pruning, costs only time.
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, _checksum(name, content) + content)
        return content


def _checksum(name: str, content: bytes) -> bytes:
    return hashlib.sha256(name.encode() + content).digest()


def _pack(run: Run) -> bytes:
    """As an ``.npz`` of plain arrays."""
    scalars = json.dumps([run.energy_drift, run.reliable_until, run.facts])
    output = io.BytesIO()
    np.savez(output, times=run.times, states=run.states, scalars=np.array(scalars))
    return output.getvalue()


def _unpack(content: bytes) -> Run:
    with np.load(io.BytesIO(content), allow_pickle=False) as archive:
        return Run(archive["times"], archive["states"], *json.loads(str(archive["scalars"])))
