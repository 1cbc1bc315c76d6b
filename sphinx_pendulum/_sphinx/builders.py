"""Tells what a builder can show."""

from __future__ import annotations

from sphinx.builders import Builder


def is_ebook(builder: Builder) -> bool:
    return hasattr(builder, "build_epub")


def shows_animation(builder: Builder) -> bool:
    """E-books are HTML too, but inline SVG is not valid in them."""
    takes_svg = "image/svg+xml" in builder.supported_image_types
    return builder.format == "html" and takes_svg and not is_ebook(builder)
