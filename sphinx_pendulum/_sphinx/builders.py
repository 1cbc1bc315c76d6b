"""Tells what a Sphinx builder can show, without importing the builders of other packages."""

from __future__ import annotations

from sphinx.builders import Builder


def shows_animation(builder: Builder) -> bool:
    """Returns whether the builder makes web pages, in which a figure can move."""
    takes_svg = "image/svg+xml" in builder.supported_image_types
    return builder.format == "html" and takes_svg and not shows_svg_still(builder)


def shows_svg_still(builder: Builder) -> bool:
    """Returns whether the builder makes HTML in which a figure must be a still in an SVG file.

    Inline SVG is not valid in an e-book, and nothing moves on paper.
    """
    makes_ebook = hasattr(builder, "build_epub")
    return makes_ebook or prints_html(builder)


def prints_html(builder: Builder) -> bool:
    """Returns whether the builder makes a PDF of its HTML, as sphinx-simplepdf does."""
    # Such a builder can be recognised only by its name.
    is_named_so = any(word in builder.name for word in ("pdf", "weasyprint", "pyppeteer"))
    return builder.format == "html" and is_named_so


def makes_slides(builder: Builder) -> bool:
    """Returns whether the builder is that of sphinx-revealjs."""
    return hasattr(builder, "revealjs_context")
