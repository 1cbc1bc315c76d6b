"""Makes a ``Model`` from an author's law and the numbers of one setup.

``programs`` turns the derivation into functions, and ``evaluation`` gives the value of any formula
with them. ``symmetries``, ``variables`` and ``energies`` describe the motion, ``diagnosis`` and
``hazards`` say why one cannot go on, and ``model`` joins all that. ``constrained``
adds what a law with constraints, friction or events needs, and ``forces`` works out the forces on
its parts. ``dimensions`` gives the units of its names, and ``tops`` and ``angular_momentum`` follow
what turns.
"""
