"""The units of measurement, for options, directive bodies, formulas and data headings alike.

``table`` lists every unit, one to a line. ``unit`` holds the type ``Unit``, and ``exponents`` its
dimension. ``parser`` reads a text such as ``kN·m/s²`` into a ``Unit``. ``released`` records which
units version 0.2.0 knew, since documents written for it must keep their meaning.
``readable`` chooses the unit in which an amount is shown, and ``time_scale`` says what stands for a
second in a very short or very long run.
"""
