"""The mathematics in labels, which stands between dollars in a small part of TeX.

``parser.py`` reads it into atoms with the words of ``commands.py``. ``plain.py`` writes it as
Unicode for sentences, and ``symbols.py`` puts dollars around a symbol that was typed without them.
``unicode_math.py`` gives the TeX of a symbol such as θ₁ in a sentence.
No TeX is ever passed on to LaTeX as it was typed.
"""
