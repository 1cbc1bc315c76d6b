"""A mechanism in the x–y plane with inclines, tracks, blocks, wheels, pulleys, ropes or pushes.

Its contacts and ropes are exact constraints. Any other mechanism never loads this package. A point
or a vector is the complex number x + iy, and all numbers are in SI.

``language`` reads the parts and places them into a ``layout``. ``physics`` finds what can touch
what, and states the law of motion for the core's solver. ``poses`` tells where each part is.
``curve``, ``pieces`` and ``derivatives`` give the shape of a track.
"""
