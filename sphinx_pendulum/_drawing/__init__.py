"""Turns what a system draws, in metres, into the moving shapes of a panel.

A system returns a ``Drawing``: a list of marks, which stand at a ``Place``. Each kind of mark is a
class in ``marks`` that knows its own extent and paints its own shapes, and ``mark.Mark`` lists the
questions that it can answer. ``framing`` chooses a camera and a scale from those answers, and
``picture`` then has each mark paint itself. ``frame_change`` redraws a layer as another frame of
reference sees it.
"""
