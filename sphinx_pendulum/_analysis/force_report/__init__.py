"""Says what a teacher would ask of a run with forces: accelerations, tensions, slips and losses.

A system describes its run as a ``Case``, from ``records``. ``report`` then adds the sentences and
the values to its summary. They are about the ``stages`` between events, about the ``events``
themselves, about ``friction`` that holds or gives way, and about the ``arrows``.
"""
