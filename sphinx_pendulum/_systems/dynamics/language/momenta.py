"""Finds the coordinates of a Hamiltonian, and the name that each one's momentum has.

The momentum of ``x`` is ``p_x``. That of ``q1`` is also ``p1``, and a lone coordinate's is ``p``.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._formulas.names import name_problem

_NUMBERED = r"_?\d+"


def spellings_of_momentum(coordinate: str, is_alone: bool) -> list[str]:
    """Returns the names that a coordinate's momentum may have, the most usual one first."""
    spellings = [f"p_{coordinate}"]
    if re.fullmatch(f"q{_NUMBERED}", coordinate):
        number = coordinate.lstrip("q_")
        spellings = list(dict.fromkeys([f"p{coordinate[1:]}", f"p{number}", f"p_{number}"]))
        spellings.append(f"p_{coordinate}")
    if is_alone:
        spellings.insert(0 if coordinate == "q" else len(spellings), "p")
    return spellings


def coordinate_of(momentum: str) -> str:
    """Returns the coordinate that a name such as ``p_x`` or ``p1`` points to, or else ""."""
    if re.fullmatch(f"p{_NUMBERED}", momentum):
        return f"q{momentum[1:]}"
    coordinate = momentum[2:] if momentum.startswith("p_") else ""
    return "" if name_problem(coordinate) else coordinate


def momenta_by_coordinate(
    started: Sequence[str], used: Sequence[str], taken: Collection[str]
) -> dict[str, str]:
    """Returns the name of each coordinate's momentum, in the order of the coordinates.

    ``started`` has the names with a start or a rate, ``used`` the words of the Hamiltonian, and
    ``taken`` the names that mean something else. Raises ``SetupError`` if a momentum has two names.
    """
    free = [name for name in dict.fromkeys([*started, *used]) if name not in taken]
    coordinates = [name for name in started if name != "p" and not coordinate_of(name)]
    for name in free:
        is_paired = any(name in spellings_of_momentum(each, False) for each in coordinates)
        implied = coordinate_of(name)
        if implied and not is_paired and implied not in taken:
            coordinates.append(implied)
    if not coordinates and "p" in free:
        # The coordinate has no start, so it is the one word that has no other meaning.
        others = [name for name in free if name != "p" and not name_problem(name)]
        coordinates = others if len(others) == 1 else ["q"]
    momenta = {}
    for coordinate in coordinates:
        spellings = spellings_of_momentum(coordinate, is_alone=len(coordinates) == 1)
        allowed = [name for name in spellings if name not in taken]
        typed = [name for name in allowed if name in free]
        if len(typed) > 1:
            raise SetupError(
                f"{typed[0]} and {typed[1]} both name the momentum of {coordinate}. Keep one."
            )
        if not allowed:
            raise SetupError(
                f"{spellings[0]} is the momentum of {coordinate}, and follows from the Hamiltonian."
                " Give its first value in start, and remove its other meaning."
            )
        momenta[coordinate] = (typed or allowed)[0]
    if "p" in free and len(coordinates) > 1:
        raise SetupError(
            f"p can be the momentum only of a lone coordinate, but here there are"
            f" {', '.join(coordinates)}. Write {' and '.join(momenta.values())}."
        )
    return momenta
