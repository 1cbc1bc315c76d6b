"""Imports svgwrite without two modules that take a sixth of the command's time to load.

They serve its validator and its web fonts. We use neither, but both still work, on first use.
"""

from __future__ import annotations

import sys
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

_DEFERRED = {
    "urllib.request": ("urlopen",),
    "svgwrite.data.svgparser": (
        "is_valid_transferlist",
        "is_valid_pathdata",
        "is_valid_animation_timing",
    ),
}


def import_svgwrite() -> None:
    """Only for a process of our own: no other thread may import meanwhile."""
    waiting = [name for name in _DEFERRED if name not in sys.modules]
    for name in waiting:
        sys.modules[name] = stand_in = ModuleType(name)
        vars(stand_in).update({one: partial(_call, name, one) for one in _DEFERRED[name]})
    try:
        import_module("svgwrite")
    except ImportError:
        pass  # Another release needs more of them, and is imported in the usual way.
    finally:
        for name in waiting:
            del sys.modules[name]


def _call(module: str, function: str, /, *arguments: Any, **keywords: Any) -> Any:
    return getattr(import_module(module), function)(*arguments, **keywords)
