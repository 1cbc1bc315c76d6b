"""A still scene as a PNG file."""

from __future__ import annotations

import io

from PIL import Image, PngImagePlugin

from sphinx_pendulum._render.raster.canvas import Canvas
from sphinx_pendulum._scene.shapes import Scene

_HIGHEST = 16_000
_DPI = 192
"""Word and PowerPoint then insert it 17 cm wide."""


def png_file(scene: Scene, language: str, title: str) -> tuple[bytes, set[str]]:
    """The file, and the characters that it could not show."""
    canvas = Canvas(scene, language, _HIGHEST)
    canvas.draw(scene.shapes, canvas.pen)
    notes, output = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_itxt("Description", title.encode(errors="replace"), language)
    image = Image.fromarray(canvas.pixels).convert("RGB")
    image.save(output, "png", pnginfo=notes, dpi=(_DPI, _DPI))
    return output.getvalue(), canvas.missing
