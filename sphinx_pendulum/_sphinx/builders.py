"""Tells what a builder can show."""

from __future__ import annotations

from sphinx.builders import Builder


def is_ebook(builder: Builder) -> bool:
    return hasattr(builder, "build_epub")


def prints_html(builder: Builder) -> bool:
    """Whether it makes a PDF of its HTML, as sphinx-simplepdf does. Only the name tells."""
    is_named = any(word in builder.name for word in ("pdf", "weasyprint", "pyppeteer"))
    return builder.format == "html" and is_named


def shows_svg_still(builder: Builder) -> bool:
    """E-books are HTML too, but inline SVG is not valid in them."""
    return is_ebook(builder) or prints_html(builder)


def shows_animation(builder: Builder) -> bool:
    takes_svg = "image/svg+xml" in builder.supported_image_types
    return builder.format == "html" and takes_svg and not shows_svg_still(builder)
