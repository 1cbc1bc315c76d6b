"""Writes pictures of pixels: the PNG and the video. They need the extra ``video``.

``bitmap.py`` draws still shapes, with the letters of ``label_outlines.py``, and ``frames.py`` draws
a moving scene. ``png.py`` and ``mp4.py`` encode the pixels.
"""
