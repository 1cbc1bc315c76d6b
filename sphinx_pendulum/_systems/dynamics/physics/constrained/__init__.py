"""States a law with constraints, friction or events for the core's solver.

``terms`` computes the terms of its equations, and ``motion`` joins them with the ``events`` and the
``sizes`` into a motion. ``start`` solves for the starting values that were left out, and ``signs``
tells whether a ``sign`` ever sticks. ``variables`` and ``symmetries`` describe the motion,
``diagnosis`` says why one cannot go on, and ``model`` joins all that. Only a figure with such a
law, or with the sign of a velocity, loads this package.
"""
