"""The commands and signs of LaTeX that a formula may have, and the hints for those it may not."""

from __future__ import annotations

from sphinx_pendulum._errors import SetupError, did_you_mean
from sphinx_pendulum._formulas import hints
from sphinx_pendulum._formulas.functions import FUNCTIONS
from sphinx_pendulum._formulas.latex.cursor import Cursor
from sphinx_pendulum._formulas.latex.symbols import UPRIGHT
from sphinx_pendulum._tex.commands import GREEK_LETTERS

SIGNS = {
    **dict.fromkeys((r"\cdot", r"\times", r"\ast", "·", "×"), "*"),
    **dict.fromkeys((r"\le", r"\leq", r"\leqslant", "≤"), "<="),
    **dict.fromkeys((r"\ge", r"\geq", r"\geqslant", "≥"), ">="),
    **dict.fromkeys((r"\ne", r"\neq", "≠"), "!="),
    **dict.fromkeys((r"\land", r"\wedge"), "and"),
    **dict.fromkeys((r"\lor", r"\vee"), "or"),
    r"\div": "/",
    r"\lt": "<",
    r"\gt": ">",
}
OPENERS = {"(": "(", "[": "[", r"\{": "(", r"\lbrace": "(", r"\lbrack": "["}
CLOSERS = {")": ")", "]": "]", r"\}": ")", r"\rbrace": ")", r"\rbrack": "]"}
BARS = ("|", r"\vert")
OPENING_BARS = (r"\lvert", r"\left|", r"\left\vert", r"\left\lvert")
CLOSING_BARS = (r"\rvert", r"\right|", r"\right\vert", r"\right\rvert")
FRACTION_COMMANDS = (r"\frac", r"\tfrac", r"\dfrac", r"\cfrac")
FUNCTION_NAMES = {"arcsin": "asin", "arccos": "acos", "arctan": "atan", "sgn": "sign"}
RECIPROCALS = {"cot": "tan", "sec": "cos", "csc": "sin", "coth": "tanh", "sech": "cosh"}
ALL_FUNCTIONS = (*FUNCTIONS, *FUNCTION_NAMES, *RECIPROCALS)
TRIGONOMETRIC = ("sin", "cos", "tan")
DEGREES = r"°|\^\s*\\circ|\^\s*\{\s*\\circ\s*\}|\\degree"
_COMMANDS = [f"\\{name}" for name in (*GREEK_LETTERS, *FUNCTIONS, "frac", "sqrt", "dot", "ddot")]
_COMMAND_HINTS = {
    "partial nabla": hints.FOR_DERIVATIVE,
    "vec mathbf boldsymbol bm hat": "Formulas have no vectors: write one for each component.",
    "bar tilde overline widetilde": r'Use an index instead, as in "x_{\text{mean}}".',
    "int oint": "There are no integrals. Make it a coordinate, and give an equation for its rate.",
    "infty": "Use a finite number, such as 20 for the terms of a sum.",
    "pm mp": 'Write one formula with "+" and one with "-".',
    "approx simeq sim equiv propto": 'Write "=".',
    "begin end": 'For cases, write "if(condition, a, b)".',
    "bmod pmod": 'Write "mod(a, b)".',
    "dots ldots cdots": r'Write all terms, or use "\sum_{n=1}^{20}".',
}
"""The hint for each of the commands in a key."""


def unknown_command(command: str, cursor: Cursor, start: int) -> SetupError:
    """Returns the error for a command that has been taken, and that has no meaning here."""
    if command in UPRIGHT:
        cursor.argument(start)
        return cursor.mistake(start, "is not a name.", f"Leave out any words. {hints.FOR_UNIT}")
    for commands, hint in _COMMAND_HINTS.items():
        if command[1:] in commands.split():
            return cursor.mistake(start, "cannot be computed.", hint)
    hint = (
        did_you_mean(command, _COMMANDS).strip()
        or "If it is a macro, write out what it stands for."
    )
    return cursor.mistake(start, "is not a known command.", hint)
