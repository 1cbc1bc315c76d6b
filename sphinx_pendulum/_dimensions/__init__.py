"""Works out the dimension of a formula, and finds the terms in it that do not fit together.

``inferred`` holds the record of what is known of a dimension, and ``rule`` computes it for a
formula. ``names`` supplies it for the names in a formula. ``declared`` decides whether a unit in
square brackets converts, and ``familiar`` writes a dimension as a unit.

The other modules are loaded only to give advice. ``mismatches`` finds what does not fit, and
``remedies`` says what would mend it.
"""
