"""The kinds of mark that a drawing can hold, a module for each.

Each is a subclass of ``_drawing.mark.Mark``. Nothing lists or registers them.
"""
