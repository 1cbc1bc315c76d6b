"""Writes the formulas of a text as plain Unicode, for sentences and for text alternatives."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator

from sphinx_pendulum._tex.commands import ACCENTS
from sphinx_pendulum._tex.parser import Atom, Formula, split_label
from sphinx_pendulum._tex.spacing import gaps

_SUPERSCRIPTS = str.maketrans("0123456789+−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def plain_text(text: str) -> str:
    r"""Returns the text with ``$m_1 g\sin\theta$`` as "m₁g sin θ", and ``$F_N$`` as "F_N"."""
    if "$" not in text:
        return text
    return "".join(
        plain_formula(piece.atoms) if piece.atoms else piece.typed for piece in split_label(text)
    )


def shown_length(label: str) -> int:
    """Returns how many characters a label shows, which is what a limit on its length counts."""
    return sum(
        _count(piece.atoms) if piece.atoms else len(piece.typed) for piece in split_label(label)
    )


def prime_signs(count: int) -> str:
    """Returns that many primes, such as ″ for two."""
    return "″" * (count // 2) + "′" * (count % 2)


def _count(atoms: Formula) -> int:
    count = 0
    for atom in atoms:
        if isinstance(atom.nucleus, tuple):
            count += _count(atom.nucleus)
        else:
            count += 1 if atom.kind == "space" else len(atom.nucleus)
        count += _count(atom.index) + _count(atom.power) + atom.primes
    return count


def plain_formula(atoms: Formula) -> str:
    """Returns one formula as Unicode."""
    return unicodedata.normalize("NFC", " ".join("".join(_parts(atoms)).split()))


def _parts(atoms: Formula) -> Iterator[str]:
    """Yields the text of each atom, and the spaces between them."""
    has_open_end = False
    for atom, gap in zip(atoms, gaps(atoms), strict=True):
        text = _plain_atom(atom)
        # Without a space, the g of F_N g would seem to belong to the index.
        if gap or (has_open_end and text[:1].isalnum()):
            yield " "
        yield text
        has_open_end = "_" in text or "^" in text


def _plain_atom(atom: Atom) -> str:
    if atom.kind == "space":
        return " "
    text = atom.nucleus if isinstance(atom.nucleus, str) else "".join(_parts(atom.nucleus))
    # Few fonts of running text have the arrow of a vector.
    if atom.accent != ACCENTS["vec"]:
        text += atom.accent
    index = _script("_", atom.index, _SUBSCRIPTS)
    return text + index + prime_signs(atom.primes) + _script("^", atom.power, _SUPERSCRIPTS)


def _script(sign: str, atoms: Formula, small_characters: dict[int, int]) -> str:
    """Returns an index or a power in small characters, or after its sign if there are none."""
    text = "".join(map(_plain_atom, atoms))
    if all(ord(character) in small_characters for character in text):
        return text.translate(small_characters)
    is_one_word = len(text) == 1 or (sign == "_" and text.isalnum())
    return sign + text if is_one_word else f"{sign}({text})"
