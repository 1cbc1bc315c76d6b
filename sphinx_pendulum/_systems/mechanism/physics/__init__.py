"""How a mechanism moves. ``model.py`` puts the pieces together, and is the place to start.

The law of motion is written twice. ``array_law.py`` states it on arrays, for any size, with the
help of ``elastic_links.py``, ``rods.py``, ``contacts.py`` and ``pairs.py``; ``breakdowns.py`` says
why it cannot go on. ``unrolled.py`` states the same law on single numbers, for a few masses:
``scalar_law.py`` runs that form for speed, and ``reduced.py`` for the studies that need many runs
at once. ``hard_balls.py`` follows a gas without integrating it.

``start_checks.py`` and ``resting.py`` prepare the start. ``samples.py`` and ``variables.py`` read a
finished run.
"""
