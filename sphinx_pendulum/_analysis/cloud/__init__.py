"""Follows a cloud, which is a rectangle of starts in the phase portrait, and measures its area.

``region`` reads which starts are meant, and ``flow`` integrates many of them at once. ``rim``
chooses the starts along the edge, ``study`` joins those three, and ``report`` words the result.
"""
