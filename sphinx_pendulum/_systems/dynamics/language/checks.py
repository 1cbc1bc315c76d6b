"""Finds what does not fit together in a law whose lines could each be read."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache

from sphinx_pendulum._errors import SetupError, did_you_mean, located, quoted
from sphinx_pendulum._formulas.tree import (
    Comparison,
    Name,
    Negation,
    Node,
    Number,
    Operation,
    Pi,
    names_in,
    spelled,
    walk,
)
from sphinx_pendulum._options.lines import Line
from sphinx_pendulum._systems.dynamics.language.law import Law, Part
from sphinx_pendulum._systems.dynamics.language.statements import MOST_PROBLEMS

Faults = Iterator[tuple[Line, str]]
_FIXED_KEYS = ("radius", "size", "x", "y", "s")
_LAW_NAMES = {"equations": "equations", "lagrangian": "a Lagrangian", "time": "no coordinates"}


def check_law(law: Law) -> None:
    """Each round may rely on those before it."""
    for checks in (
        (_constants, _links, _one_law),
        (_equations, _lagrangian),
        (_orders, _keys, _stop),
    ):
        if faults := [located(line.place, text) for check in checks for line, text in check(law)]:
            raise SetupError(*[*dict.fromkeys(faults)][:MOST_PROBLEMS])


def _constants(law: Law) -> Faults:
    for name, one in law.parameters.items():
        if others := [used.name for used in names_in(one.tree) if used.name not in law.parameters]:
            yield (
                one.line,
                f"{name} uses {others[0]}, which is not a parameter. Leave out let, so that {name}"
                f" is a formula, or declare {others[0]} with let.",
            )
    values = (*law.parameters.values(), *law.starts.values())
    for tree, line in (*law.trees(), *((one.tree, one.line) for one in values)):
        for used in names_in(tree):
            if (
                used.primes
                and used.name not in law.coordinates
                and not law.depends_on(Name(used.name))
            ):
                yield (
                    line,
                    f"{spelled(used)} is the rate of {used.name}, which does not change. For a"
                    f" coordinate, write start {used.name} = …; for another constant, use"
                    f" another name, such as {used.name}2.",
                )


def _links(law: Law) -> Faults:
    for part in law.of_kind("spring", "rod", "string", "arrow"):
        for name in (name for name in part.names if name not in law.points):
            known = ", ".join([*law.points][:12]) or "none"
            hint = did_you_mean(name, law.points)
            yield part.line, f"{quoted(name)} is not a mass, body or anchor.{hint} Known: {known}."
        if len(set(part.names)) < len(part.names):
            yield part.line, f"the {part.kind} joins {part.names[0]} to itself. Name two points."
    for floor in law.of_kind("floor")[1:]:
        yield floor.line, "there is a floor already. Keep one."
    if not law.points and not law.of_kind("curve"):
        for part in law.parts[:1]:
            yield part.line, f"a {part.kind} alone shows nothing. Add a mass, or remove it."


def _one_law(law: Law) -> Faults:
    def second(line: Line, what: str, remedy: str) -> tuple[Line, str]:
        return (
            line,
            f"{what} would be a second law of motion, beside {_LAW_NAMES[law.way]}. {remedy}",
        )

    lagrangian, potential = law.special("lagrangian"), law.special("potential")
    if not law.coordinates:
        lines = [law.definitions[one.name].line for one in (lagrangian, potential) if one]
        for line in lines + [force.line for _, force in law.forces]:
            yield line, "this needs a coordinate. Declare one, as in: start x = 1"
        return
    rates = (law.depends_on(one.left, one.right).values() for one in law.equations)
    if not all(map(any, rates)):
        return  # That is no equation of motion, and a later round says so.
    if law.way == "equations" and lagrangian:
        yield second(law.definitions[lagrangian.name].line, "a Lagrangian", "Keep one of the two.")
    for name, force in law.forces:
        if law.way == "equations":
            yield second(force.line, "a force", "Put it into the equation.")
        elif name not in law.coordinates:
            known = f"{did_you_mean(name, law.coordinates)} Known: {', '.join(law.coordinates)}."
            yield force.line, f"{quoted(name)} is not a coordinate.{known}"
    used = law.used_by(*(tree for tree, _ in law.law_trees()))
    if potential and potential.name not in used:
        remedy = "Use it in that law, or give it another name."
        yield second(law.definitions[potential.name].line, "a potential", remedy)


def _equations(law: Law) -> Faults:
    for one in law.equations:
        if any(law.depends_on(one.left, one.right).values()):
            continue
        name, remedy = one.left.name if isinstance(one.left, Name) else "", "Solve it for a name."
        if name in law.parameters:
            remedy = f"{name} has its value from let. Keep one of the two."
        elif name in law.coordinates:
            remedy = f"If it defines {name}, take {name} out of start."
        yield one.line, f"this is no equation of motion, since it has no rate such as x'. {remedy}"
        return
    if law.way != "equations":
        return
    for name, order in law.orders.items():
        if not order:
            yield law.coordinates[name], _no_equation(law, name)
        elif order > 2:
            line = next(
                e.line for e in law.equations if law.depends_on(e.left, e.right).get(name, 0) > 2
            )
            yield (
                line,
                f"{name} has an equation of order {order}. Allowed: 1 or 2. Add a"
                f" coordinate for {name}''.",
            )
    if not all(order in (1, 2) for order in law.orders.values()):
        return
    highest = ", ".join(name + "'" * order for name, order in law.orders.items())
    if (count := len(law.equations)) != len(law.orders):
        alone = {one.left.name for one in law.equations if isinstance(one.left, Name)}
        name = next((name for name in reversed(law.orders) if name not in alone), "")
        line = law.coordinates[name] if count < len(law.orders) else law.equations[-1].line
        counted = f"{count} equation{'s' * (count > 1)} cannot give"
        yield line, f"{counted} {highest}. Write one equation for each coordinate."
    for one in law.equations:
        degree = max(_degree(law, one.left), _degree(law, one.right))
        if degree > 1:
            yield one.line, f"the equation is not linear in {highest}. Solve it for one of them."
        elif not degree:
            yield one.line, f"the equation has none of {highest}. Differentiate it, or remove it."


def _no_equation(law: Law, name: str) -> str:
    if "L" in law.definitions and not law.equations:
        return f'the coordinate {name} has no equation. If L is the law, add "lagrangian = L".'
    return (
        f"the coordinate {name} has no equation. Give one, as in {name}'' = -{name}, or a"
        " lagrangian, or masses that it moves. A constant belongs in let, and a starting speed is"
        " written x' = 2."
    )


def _degree(law: Law, tree: Node) -> float:
    """The degree of a formula as a polynomial in the highest derivatives, or infinity."""

    @cache
    def of(node: Node) -> float:
        if isinstance(node, Number | Pi):
            return 0
        if isinstance(node, Name) and node.name in law.definitions and not node.primes:
            return of(law.definitions[node.name].tree)
        if isinstance(node, Name):
            return any(
                order == law.orders.get(name) for name, order in law.depends_on(node).items()
            )
        if isinstance(node, Negation):
            return of(node.operand)
        degrees = [*map(of, node.operands)]
        if isinstance(node, Operation) and node.operators[0] in ("+", "-"):
            return max(degrees)
        if isinstance(node, Operation) and node.operators[0] != "^":
            signed = zip(node.operators, degrees[1:], strict=True)
            return math.inf if any(sign == "/" and d for sign, d in signed) else sum(degrees)
        return math.inf if any(degrees) else 0

    return of(tree)


def _lagrangian(law: Law) -> Faults:
    if law.way == "lagrangian" and (lagrangian := law.special("lagrangian")):
        for name in (name for name in law.coordinates if not law.depends_on(lagrangian).get(name)):
            yield (
                law.coordinates[name],
                f"the coordinate {name} moves no mass: the Lagrangian has no {name}'. Add its"
                " kinetic energy, or declare it with let.",
            )
    if law.way != "parts":
        return
    bodies = law.of_kind("mass", "body")
    moved = law.depends_on(*(tree for p in bodies for tree in (*p.keys["at"], p.get("angle"))))
    for name in (name for name in law.coordinates if name not in moved):
        text = f"the coordinate {name} moves no mass. Use it in at or angle, or make it a let."
        yield law.coordinates[name], text if bodies else _no_equation(law, name)
    if "g" not in law.parameters and law.depends_on(Name("g")):
        line = law.coordinates.get("g") or law.definitions["g"].line
        yield line, "g must be a constant here. Set it to 0, and give a potential instead."


def _orders(law: Law) -> Faults:
    for name, start in law.starts.items():
        if name not in law.state:
            stem = name.rstrip("'")
            word = "first" if law.orders[stem] == 1 else "second"
            yield (
                start.line,
                f"{name} follows from the law, which is of {word} order in {stem}. Remove it.",
            )
    limited = [(tree, line, law.orders) for tree, line in law.trees()]
    if law.way != "equations":
        of_parts = {part.line for part in law.parts}
        for tree, line in law.law_trees():
            limited.append((tree, line, dict.fromkeys(law.orders, int(line not in of_parts))))
    elif energy := law.special("energy"):
        below = {name: order - 1 for name, order in law.orders.items()}
        limited.append((energy, law.definitions[energy.name].line, below))
    for tree, line, most in limited:
        for name, order in law.depends_on(tree).items():
            if order > most.get(name, 0):
                is_law = most is not law.orders
                remedy = "Write it without that." if is_law else "The option define can compute it."
                found, allowed = (name + "'" * count for count in (order, most[name]))
                yield line, f"this depends on {found}, but can use no more than {allowed}. {remedy}"


def _keys(law: Law) -> Faults:
    for part in law.parts:
        if law.way != "parts" and (idle := [key for key in part.keys if _is_for_law(part, key)]):
            yield (
                part.line,
                f"{idle[0]} would do nothing: with {_LAW_NAMES[law.way]}, a {part.kind} is only"
                " drawn. Remove it.",
            )
        if law.way == "parts" and part.kind == "spring" and "k" not in part.keys:
            yield part.line, "k is missing. Give the spring's stiffness, as in k=40."
        for key, trees in part.keys.items():
            is_fixed = key in _FIXED_KEYS or (part.kind, key) == ("string", "length")
            if is_fixed and (reach := law.depends_on(*trees)):
                yield (
                    part.line,
                    f"{key} depends on {min(reach)}, but cannot change. Use parameters.",
                )


def _is_for_law(part: Part, key: str) -> bool:
    """The ``m`` of a plain mass also sets how large it is drawn."""
    if key == "m":
        return part.kind == "body" or "radius" in part.keys
    return key == "inertia" or part.kind == "spring"


def _stop(law: Law) -> Faults:
    if not law.stop:
        return
    trees = [law.stop.tree]
    trees += [law.definitions[n].tree for n in law.used_by(*trees) if n in law.definitions]
    signs = {s for t in trees for n in walk(t) if isinstance(n, Comparison) for s in n.operators}
    if not signs or "==" in signs:
        yield law.stop.line, "stop needs a condition with < or >, as in: stop when y < 0"
