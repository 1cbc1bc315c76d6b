"""Writes a still scene as a PNG file."""

from __future__ import annotations

import io

from PIL import Image, PngImagePlugin

from sphinx_pendulum._render.raster.bitmap import Bitmap
from sphinx_pendulum._scene.shapes import Scene

_GREATEST_HEIGHT = 16_000
"""The most rows of pixels. A higher scene is shrunk."""

_DPI = 192
"""The resolution that the file states. Word and PowerPoint then insert it 17 cm wide."""


def png_file(scene: Scene, language: str, title: str) -> tuple[bytes, set[str]]:
    """Returns the file, and the characters that it could not show."""
    bitmap = Bitmap(scene, language, _GREATEST_HEIGHT)
    bitmap.draw(scene.shapes, bitmap.initial_state)
    metadata = PngImagePlugin.PngInfo()
    metadata.add_itxt("Description", title.encode(errors="replace"), language)
    image = Image.fromarray(bitmap.pixels).convert("RGB")
    output = io.BytesIO()
    image.save(output, "png", pnginfo=metadata, dpi=(_DPI, _DPI))
    return output.getvalue(), bitmap.missing_letters
