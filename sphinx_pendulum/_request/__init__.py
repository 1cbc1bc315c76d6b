"""Reads a directive's text into a checked ``Request``, without integrating anything.

``request`` is the entry point, and ``site`` holds the defaults and presets that it starts from.
``vary``, ``scan`` and each module that ends in ``_option`` interpret one option. ``checks`` finds
mistakes that involve several options, ``presets`` recognises a preset by its numbers, and
``directive_text`` writes the request out again as a directive. ``typed_directive`` holds the parts
that a host's parser found, and ``directive_parser`` finds them for a host that has none.
"""
