"""The words that describe a setup in the same way for both kinds of mechanism."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from sphinx_pendulum._text.phrases import Phrase, Words

MOST_DESCRIBED = 6
"""The most masses whose numbers the text lists."""


def amounts(texts: Iterable[str]) -> str:
    """Returns the amounts as in "1 kg / 2 kg", or just one if all are equal."""
    listed = list(texts)
    return listed[0] if len(set(listed)) == 1 else " / ".join(listed)


def alt_text(parts: Phrase, sizes: Sequence[Words], preset: str | None) -> Phrase:
    """Returns the text for a reader who cannot see the figure, from a sentence on its ``parts``."""
    text = parts
    if sizes:
        all_sizes = Phrase("mechanism.alt-sizes", sizes=Phrase.joined("; ", *sizes))
        text = Phrase.joined(" ", text, all_sizes)
    return Phrase.joined(". ", Phrase(f"mechanism.{preset}"), text) if preset else text
