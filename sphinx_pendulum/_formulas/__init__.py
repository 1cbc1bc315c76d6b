"""The one grammar of formulas. An author's text is parsed, and never evaluated as Python.

``parser.parse`` turns text into the nodes of ``tree``. ``evaluate`` computes the value of such a
tree, ``tex`` typesets it, and ``term_text`` writes it in plain letters. ``names`` says how names
are spelled, and ``functions`` lists what a formula may call. ``namespace`` holds what else a
formula may refer to, such as the functions that ``own_functions`` reads. ``expansion`` writes those
and sums out, and ``latex`` translates LaTeX, so that a tree is the same however it was typed.

``tokens``, ``ambiguity``, ``hints`` and ``mistakes`` serve the parser: they cut the text up, refuse
what has two readings, and word the messages. ``angles`` warns of degrees that lack their sign.
"""
