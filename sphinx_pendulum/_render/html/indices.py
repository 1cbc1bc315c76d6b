"""Writes labels and sentences as HTML, with true indices where Unicode has no small characters."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from sphinx_pendulum._render.markup import element
from sphinx_pendulum._tex.parser import Formula, split_label
from sphinx_pendulum._tex.plain import plain_formula, prime_signs
from sphinx_pendulum._tex.spacing import gaps
from sphinx_pendulum._tex.symbols import split_at_indices, with_dollars


def with_indices(label: str) -> list[Element | str]:
    """Returns the label as children for an element: ``F_N`` is F and a ``<sub>`` with N."""
    children: list[Element | str] = []
    for piece in split_label(with_dollars(label)):
        children += _formula(piece.atoms) if piece.atoms else [piece.typed]
    return children


def prose_with_indices(text: str) -> list[Element | str]:
    """Returns plain sentences as children for an element, with a ``<sub>`` for each index."""
    children: list[Element | str] = []
    for piece, index in split_at_indices(text):
        children.append(piece)
        if index:
            children.append(element("sub", index))
    return children


def _formula(atoms: Formula) -> Iterator[Element | str]:
    plain = plain_formula(atoms)
    if "_" not in plain and "^" not in plain:
        yield plain
        return
    for atom, gap in zip(atoms, gaps(atoms), strict=True):
        if gap or atom.kind == "space":
            yield " "
        if isinstance(atom.nucleus, tuple) and not atom.accent:
            yield from _formula(atom.nucleus)
        else:
            yield plain_formula((replace(atom, index=(), power=(), primes=0),))
        if atom.index:
            yield element("sub", *_formula(atom.index))
        yield prime_signs(atom.primes)
        if atom.power:
            yield element("sup", *_formula(atom.power))
