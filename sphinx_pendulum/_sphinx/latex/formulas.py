"""Writes LaTeX for the formulas of a label, from their atoms and never from what was typed."""

from __future__ import annotations

from sphinx_pendulum._sphinx.latex.symbols import latex_code
from sphinx_pendulum._tex.commands import ACCENT_NAMES, CHARACTER_NAMES
from sphinx_pendulum._tex.parser import Atom, Formula, split_label

_SAFE_SIGNS = "+=<>()[]|/,;.:!*"
"""These signs mean themselves in LaTeX's mathematics."""


def label_as_latex(label: str, engine: str) -> str:
    """Returns LaTeX source that shows the label's words as text and its formulas as mathematics."""
    return "".join(
        rf"\({_formula_code(piece.atoms, engine)}\)"
        if piece.atoms
        else latex_code(piece.typed, engine)
        for piece in split_label(label)
    )


def _formula_code(atoms: Formula, engine: str) -> str:
    return "".join(_atom_code(atom, engine) for atom in atoms)


def _atom_code(atom: Atom, engine: str) -> str:
    code = _nucleus_code(atom, engine)
    if atom.accent:
        code = rf"\{ACCENT_NAMES[atom.accent]}{{{code}}}"
    if atom.index:
        code += f"_{{{_formula_code(atom.index, engine)}}}"
    if atom.power or atom.primes:
        primes = r"\prime " * atom.primes
        code += f"^{{{primes}{_formula_code(atom.power, engine)}}}"
    return code


def _nucleus_code(atom: Atom, engine: str) -> str:
    nucleus = atom.nucleus
    if isinstance(nucleus, tuple):
        return f"{{{_formula_code(nucleus, engine)}}}"
    if atom.kind in ("function", "space"):
        # The parser makes these only from the names in its own tables.
        return f"\\{nucleus} "
    if nucleus in CHARACTER_NAMES:
        return f"\\{CHARACTER_NAMES[nucleus]} "
    if nucleus == "−":
        return "-"
    if nucleus.isascii() and nucleus.isalpha():
        return nucleus if atom.kind == "letter" else rf"\mathrm{{{nucleus}}}"
    if nucleus in _SAFE_SIGNS or (nucleus.isascii() and nucleus.isdigit()):
        return nucleus
    return rf"\text{{{latex_code(nucleus, engine)}}}"
