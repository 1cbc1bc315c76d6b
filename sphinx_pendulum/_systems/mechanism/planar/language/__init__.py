"""Puts the parts of a planar mechanism into their places.

``checks`` finds the keys and names that do not go together. ``placing`` then makes the bodies, with
the ``defaults``, and ``ropes`` leads each rope round its pulleys. ``builder`` runs these in turn.
"""
