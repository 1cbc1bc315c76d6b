"""Reads the lines of a mechanism into parts, and puts those together into an ``Assembly``.

``grammar`` declares the parts and their keys. ``polar`` places the points that are given by a
length and an angle. ``builder`` then makes the points and links of the ``assembly``, within the
``limits``, and takes the places in chains, meshes and gases from ``patterns``. ``planar_grammar``
declares the parts of a planar mechanism, which the package ``planar`` puts together.
"""
