"""The files that figures add to a build's output."""

from __future__ import annotations

import re
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from sphinx_pendulum._sphinx.cache import digest
from sphinx_pendulum._sphinx.ledger import ledger

DOWNLOADS = "_downloads/pendulum"
IMAGES = "_images/pendulum"
DIAGRAMS = "---diagrams"
"""Ends the stem of the picture in a full explanation."""


def file_stem(name: str) -> str:
    """Safe in a URL, in LaTeX and on any disk. A hash keeps apart what had to be altered."""
    stem = re.sub(r"[^a-z0-9_-]+", "-", name.lower().replace("/", "--"))
    if stem == name.replace("/", "--") and len(stem) <= 100:
        return stem
    return f"{stem[:100].strip('-') or 'figure'}-{digest(name)[:6]}"


def write_output(outdir: Path | str, name: str, content: bytes) -> None:
    """Leaves an equal file alone, so that make and latexmk see no change."""
    path = Path(outdir, name)
    if not path.is_file() or path.read_bytes() != content:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def remove_orphans(app: Sphinx, env: BuildEnvironment) -> None:
    """Before writing, since an e-book packs whatever lies in its folder."""
    entries = [entry for entries in ledger(env).values() for entry in entries]
    wanted = {
        DOWNLOADS: {f"{entry.stem}.{suffix}" for entry in entries for suffix in entry.downloads},
        IMAGES: {f"{entry.stem}{end}.svg" for entry in entries for end in ("", DIAGRAMS)},
    }
    for folder, names in wanted.items():
        for path in Path(app.outdir, folder).glob("*.*"):
            if path.name not in names:
                path.unlink(missing_ok=True)
