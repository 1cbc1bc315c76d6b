"""Says why a motion cannot go on, and which line is likely to blame."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from sphinx_pendulum._errors import located
from sphinx_pendulum._formulas.tree import Call, Comparison, Name, Node, Number, Operation, walk
from sphinx_pendulum._numerics.problem import HUGE
from sphinx_pendulum._options.lines import Line
from sphinx_pendulum._systems.dynamics.language.law import Law
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation, Physics
from sphinx_pendulum._systems.dynamics.physics.symmetries import trial_states

_CLOSE = 1e-3
"""A motion is at a singularity within this share of its usual distance from it."""
_STOP = 'or end the motion before that with "stop when".'
_HAZARDS = {
    "zero": f"the motion meets a singularity: a divisor here goes to 0. Change the start, {_STOP}",
    "edge": f"the motion leaves the domain of {{}}. Keep its argument within it, {_STOP}",
    "jump": "the motion chatters: {} here keeps switching back and forth. Use a smooth law, such as"
    " tanh(v / 0.001) for sign(v).",
}
_UNDEFINED = "Look for a division by zero, or a root or logarithm of a negative number."


_POSITIVE, _NOT_NEGATIVE = {"radius", "size"}, {"m", "inertia", "length"}


def when(physics: Physics, time: float) -> str:
    return f"at t = {time:.4g} {physics.setup.units.time}".strip()


def check_start(physics: Physics) -> None:
    law, values = physics.law, physics.at_start
    check_finite(physics.at(np.zeros(1), np.reshape(physics.start, (-1, 1))), only_law=True)
    for part in law.parts:
        for key, trees in part.keys.items():
            sizes = [float(values.of(one)) for one in trees if key in _POSITIVE | _NOT_NEGATIVE]
            if bad := [x for x in sizes if not (0 < x < HUGE or (x == 0 and key in _NOT_NEGATIVE))]:
                least = "0 or more" if key in _NOT_NEGATIVE else "more than 0"
                raise part.line.mistake(f"{key} is {bad[0]:g}. Allowed: {least}.")
    if not law.coordinates:
        return
    if name := _undetermined(values, 1e-12):
        line, text = _singular(law, name, "at the start")
        raise line.mistake(text)
    if not np.isfinite([values.of(Name(name, order)) for name, order in law.orders.items()]).all():
        found = _nearest_hazard(physics, values)
        raise (found[0] if found else law.law_trees()[0][1]).mistake(
            f"the law has no finite value at the start. {_UNDEFINED}"
        )


def check_finite(values: Evaluation, only_law: bool = False) -> None:
    """Raises ``SetupError`` for the formula that first has no value of its own."""
    law, faults = values.physics.law, []
    trees = [(tree, line) for tree, line in law.trees() if line not in _unchecked(law)]
    for tree, line in trees:
        if only_law and any(
            order == law.orders.get(n) for n, order in law.depends_on(tree).items()
        ):
            continue  # Those fail with the law, whose own checks say more.
        if not (sound := np.abs(values.each(tree)) < HUGE).all():
            faults.append(
                (values.times[sound.argmin()], len(law.used_by(tree) & {*law.definitions}), line)
            )
    if faults:
        time, _, line = min(faults, key=lambda fault: fault[:2])
        raise line.mistake(f"{when(values.physics, time)} this has no finite value. {_UNDEFINED}")


def _unchecked(law: Law) -> list[Line]:
    """The formulas of a curve have no value without the name that runs along it."""
    return [part.line for part in law.of_kind("curve")]


def diagnose(physics: Physics, time: float, *state: float) -> str:
    law, values, moment = physics.law, physics.at(time, np.array(state)), when(physics, time)
    sizes = np.abs(state[: len(law.state)]) / np.abs(trial_states(physics.start)).max(axis=1)
    # A fast swing has large rates too, so those must be larger still to count as growth.
    sizes[len(law.coordinates) :] *= 1e-4 * time
    name = law.state[int(sizes.argmax())].rstrip("'")
    found = _nearest_hazard(physics, values) if sizes.max() < 1e30 else None
    if found and (sizes.max() < 1e4 or "chatters" not in found[1]):
        line, text = found[0], f"{moment} {found[1]}"
    elif sizes.max() < 1e30 and (loose := _undetermined(values, 1e-6)):
        line, text = _singular(law, loose, moment)
    elif sizes.max() > 1e4:
        line = _line_of(law, name)
        text = f"{moment} the motion blows up: {name} grows without bound. Check the signs, {_STOP}"
    else:
        rates = [float(values.of(Name(one, order))) for one, order in law.orders.items()]
        name = [*law.orders][int(np.argmax(np.abs(rates)))]
        line = _line_of(law, name)
        text = (
            f"{moment} {name} changes too fast to follow. Use a much shorter duration, or count"
            " in a shorter time with the option units."
        )
    return located(line.place, text)


def _line_of(law: Law, name: str) -> Line:
    order = law.orders[name] * (law.way == "equations")
    lines = (line for tree, line in law.law_trees() if law.depends_on(tree).get(name, -1) >= order)
    special = law.special("lagrangian") or law.special("potential" * (law.way == "parts"))
    return law.definitions[special.name].line if special else next(lines, law.coordinates[name])


def _singular(law: Law, name: str, moment: str) -> tuple[Line, str]:
    what = "the equations do not determine" if law.way == "equations" else "no mass moves with"
    highest = name + "'" * law.orders[name] * (law.way == "equations")
    return _line_of(law, name), (
        f"{moment} {what} {highest} alone, so the law is singular there. Check the masses, start"
        " elsewhere, or use other coordinates."
    )


def _undetermined(values: Evaluation, least: float) -> str:
    """The coordinate whose highest derivative the law leaves most open, if it is singular."""
    physics, matrix = values.physics, values.matrix()
    trials = trial_states(physics.start)
    around = np.abs(physics.at(np.full(trials.shape[1], values.times + 0.1), trials).matrix())
    usual = np.median(np.where(np.isfinite(around), around, 0), axis=2)
    if not np.isfinite(matrix).all():
        return ""
    # Each row and column relative to its usual size, since coordinates differ in their units.
    usual = np.maximum(usual, np.abs(matrix))
    rows = usual.max(axis=1, keepdims=True).clip(1e-300)
    columns = (usual / rows).max(axis=0).clip(1e-300)
    _, strengths, directions = np.linalg.svd(matrix / rows / columns)
    return (
        [*physics.law.coordinates][np.abs(directions[-1]).argmax()] if strengths[-1] < least else ""
    )


def _nearest_hazard(physics: Physics, values: Evaluation) -> tuple[Line, str] | None:
    law, trials = physics.law, trial_states(physics.start)
    around = physics.at(np.linspace(0.1, 1, trials.shape[1]) * (values.times or 1), trials)
    trees = law.law_trees()
    used = law.used_by(*(tree for tree, _ in trees))
    trees += [(one.tree, one.line) for name, one in law.definitions.items() if name in used]
    found = []
    for tree, line in trees:
        for distance, kind, what in _hazards(tree):
            tried = np.abs(around.each(distance))
            usual = np.median(tried[np.isfinite(tried)]) if np.isfinite(tried).any() else 0
            if usual and (share := abs(float(values.of(distance))) / usual) < _CLOSE:
                # A root under a fraction bar fails as a divisor.
                found.append((kind != "zero", share, line, _HAZARDS[kind].format(what)))
    return min(found, key=lambda one: one[:2])[2:] if found else None


def _hazards(tree: Node) -> Iterator[tuple[Node, str, str]]:
    """Each formula that must stay away from 0, what happens there, and the function's name."""
    for node in walk(tree):
        match node:
            case Call("sqrt" | "ln" | "log" as name, (inner,)):
                yield inner, "edge", name
            case Call("asin" | "acos" as name, (inner,)):
                yield Operation(("-",), (Call("abs", (inner,)), Number(1))), "edge", name
            case Call("tan", operands):
                yield Call("cos", operands), "zero", ""
            case Call("sign", (inner,)):
                yield inner, "jump", "sign"
            case Comparison(_, (left, *others)):
                for other in others:
                    yield Operation(("-",), (left, other)), "jump", "a comparison"
            case Operation(("^",), (base, power)):
                if not (isinstance(power, Number) and power.value.is_integer()):
                    yield base, "edge", "a power"
            case Operation(signs, (_, *later)):
                for sign, one in zip(signs, later, strict=True):
                    is_switch = isinstance(one, Call) and one.function == "abs"
                    if sign == "/":
                        yield (one, "jump", "a quotient") if is_switch else (one, "zero", "")
