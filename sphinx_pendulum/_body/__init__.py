"""Reads the body of a directive, for ``dynamics`` and ``mechanism`` alike.

``lines`` cuts a body into lines. ``parameters`` reads those that begin with ``let``, and
``parameter_kind`` reads the other values that options give to parameters. Both read each value
with ``values``.

``part_reader`` reads a line such as ``mass bob at=(1, 0)`` into the ``Part`` of ``parts``. What it
accepts is data: each directive passes it a ``Dialect``, with a ``Form`` for each kind of part, both
from ``forms``. A form gives each of its keys a type from ``keys``, ``constant_keys`` or
``place_keys``. ``vectors`` splits a value into its components, and ``annotation`` holds the lines
that are only drawn. ``options`` has the options that go with a body.
"""
