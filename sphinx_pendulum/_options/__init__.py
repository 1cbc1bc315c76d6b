"""Declares options, and reads the text that an author gives them.

``fields`` says how an option is declared, and ``shared`` declares those of every directive. An
option's *kind* reads its text: the common kinds are in ``kinds``, and each kind with a grammar of
its own has a file, such as ``plots`` or ``vary``. ``quantities`` reads a number with its unit for
an option, and ``body_values`` does so for a line of a body. ``source`` holds a directive as typed,
and ``files`` reads the files that it names.
"""
