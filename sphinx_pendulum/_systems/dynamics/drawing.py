"""The picture of an author's parts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from sphinx_pendulum._drawing.camera import OBLIQUE
from sphinx_pendulum._drawing.marks import (
    Anchor,
    Arrow,
    Bob,
    Body,
    Curve,
    Drawing,
    Label,
    Link,
    Mark,
    Trail,
)
from sphinx_pendulum._drawing.vector_marks import vector_arrow, walls
from sphinx_pendulum._errors import SetupError, did_you_mean, quoted
from sphinx_pendulum._formulas.names import canonical, symbol
from sphinx_pendulum._formulas.tree import Name, Negation
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._numerics.problem import HUGE
from sphinx_pendulum._numerics.run import Array
from sphinx_pendulum._options.lines import head_and_keys
from sphinx_pendulum._systems.dynamics.language.law import Law, Part
from sphinx_pendulum._systems.dynamics.options import Setup
from sphinx_pendulum._systems.dynamics.physics.diagnosis import when
from sphinx_pendulum._systems.dynamics.physics.evaluation import Evaluation, Physics
from sphinx_pendulum._systems.dynamics.physics.model import curve_places
from sphinx_pendulum._text.phrases import Phrase

_MOST_AUTO_TRAILED = 4
_ARROW_COLOURS = ("weight", "tension", "friction", "run6", "run7", "run5")


def draw(result: Result[Setup], peers: Sequence[Result[Setup]]) -> Drawing:
    law, view, physics = result.setup.law, result.view, Physics(result.setup)
    if not law.parts:
        return Drawing([])
    values = physics.at(np.minimum(result.times, result.spec.end or np.inf), result.run.states)
    places = {name: places_of(result, name) for name in law.points}
    followed = trailed(law, view.trail)
    points = {
        name: _point(values, law.points[name], at, name in followed) for name, at in places.items()
    }
    ends = {name: places[name] if isinstance(one, Body) else one for name, one in points.items()}
    arrows = [*_arrows(result, values, places)]
    bodies = [one for one in points.values() if isinstance(one, Body)]
    reached = [*places.values(), *(body.outline().reshape(3, -1) for body in bodies)]
    marks: list[Mark] = [_curve(result, physics, part) for part in law.of_kind("curve")]
    floor = next((float(values.of(part.get("y"))) for part in law.of_kind("floor")), None)
    keys = (item for part in law.of_kind("wall") for item in part.keys.items())
    planes = [("xy".index(axis), float(values.of(at))) for axis, (at,) in keys]
    marks += walls(planes, np.hstack(reached or [np.zeros((3, 1))]), floor)
    marks += [Trail(places[name]) for name in followed if np.ptp(places[name], axis=1).any()]
    marks += bodies
    for part in law.of_kind("spring", "rod", "string"):
        length = float(values.of(part.get("length"))) if part.kind == "string" else 0
        marks.append(Link(part.kind, *(ends[name] for name in part.names), length))  # type: ignore[arg-type,call-arg]
    marks += [one for kind in (Anchor, Bob) for one in points.values() if isinstance(one, kind)]
    marks += arrows
    for name, part in law.points.items():
        if "label" in part.words or "names" in view.show:
            side = 1j if part.kind == "anchor" else -1j
            marks.append(
                Label(ends[name], Phrase.authored(part.words.get("label", symbol(name))), side)
            )
    leaves_plane = any(np.any(arrow.rise) for arrow in arrows)
    return Drawing(
        marks,
        floor,
        has_scale=True,
        length_unit=result.units.length,
        camera=view.camera or (OBLIQUE if leaves_plane else None),
        family=tuple(law.points),
    )


def places_of(result: Result[Setup], name: str) -> Array:
    return np.array([result[f"{name}.{axis}"] for axis in "xyz"])


def trailed(law: Law, wanted: Sequence[str]) -> list[str]:
    """By default every mass that flies free, or else the last."""
    known = {name.lower(): name for name in law.points}
    if tuple(wanted) == ("auto",) and "auto" not in known:
        masses = [p.names[0] for p in law.of_kind("mass") if law.depends_on(*p.keys["at"])]
        is_free = not law.of_kind("spring", "rod", "string", "curve", "body")
        return [] if len(masses) > _MOST_AUTO_TRAILED else masses if is_free else masses[-1:]
    if unknown := [name for name in wanted if canonical(name) not in known]:
        raise SetupError(
            f"trail: {quoted(unknown[0])} is not a mass, body or anchor."
            f"{did_you_mean(unknown[0], known)} Known: {', '.join(law.points) or 'none'}."
        )
    return [known[canonical(name)] for name in wanted]


def _point(values: Evaluation, part: Part, at: Array, is_followed: bool) -> Bob | Anchor | Body:
    start, law = values.physics.at_start, values.physics.law
    if part.kind == "anchor":
        strings = [one for one in law.of_kind("string") if part.names[0] in one.names]
        is_on_a_body = any(
            np.hypot(*(at[:2, 0] - [start.of(tree) for tree in body.keys["at"][:2]]))
            <= 1.01 * start.of(body.get("size"))
            for body in law.of_kind("body")
            if body.words.get("shape") == "disc"
        )
        return Anchor(
            at,
            is_pulley=len(strings) > 1
            or is_on_a_body
            or bool(law.used_by(*part.keys["at"]) & {*law.coordinates}),
        )
    if part.kind == "body":
        shape = part.words.get("shape", "bar")
        sizes = [float(start.of(t)) for t in part.keys["size"]]
        size = {
            "bar": 1j * sizes[0],
            "disc": (2 + 2j) * sizes[0],
            "box": complex(sizes[0], sizes[-1]),
        }
        colour = ("bob1", "bob2")[law.of_kind("body").index(part) % 2]
        return Body(at, values.each(part.get("angle")), shape, size[shape], colour)
    masses = [float(start.of(one.get("m", 1))) for one in law.of_kind("mass")]
    mass = float(start.of(part.get("m", 1))) or min(filter(None, masses), default=4) / 4
    fixed = [one for one in law.of_kind("mass") if not law.depends_on(*one.keys["at"])]
    stands_out = (is_followed or law.of_kind("curve")) and not fixed
    colour = "late" if part in fixed else "bob2" if stands_out else "bob1"
    return Bob(at, mass, float(start.of(part.get("radius"))), colour)


def _curve(result: Result[Setup], physics: Physics, part: Part) -> Curve:
    def places(shares: Array, times: Array) -> Array:
        states = [np.interp(times, result.times, row) for row in result.run.states]
        times = np.minimum(times, result.spec.end or np.inf)
        found = curve_places(physics.at(times, states), part, shares)
        if not (sound := (np.abs(found) < HUGE).all(axis=0)).all():
            share, time = np.argwhere(~sound)[0]
            first, last = (float(physics.at_start.of(end)) for end in part.keys["s"])
            raise part.line.mistake(
                f"{when(physics, times[time])} the curve has no finite place for"
                f" {part.words['along']} = {first + (last - first) * shares[share]:.4g}. Use a"
                " range within which its formulas have values."
            )
        return found

    return Curve(places, moves=bool(physics.law.depends_on(*part.keys["at"])))


def _arrows(result: Result[Setup], values: Evaluation, places: dict[str, Array]) -> Iterator[Arrow]:
    law, units, colours = result.setup.law, result.units, dict[str, str]()
    for part in law.of_kind("arrow"):
        vector = np.array([values.each(tree) for tree in part.vector("vector")])
        name = part.words.get("label") or _typed_vector(part)
        colour = colours.setdefault(name, _ARROW_COLOURS[len(colours) % len(_ARROW_COLOURS)])
        trees = (t.operand if isinstance(t, Negation) else t for t in part.keys["vector"])
        orders = {t.primes if isinstance(t, Name) else 0 for t in trees if law.depends_on(t)}
        usual = units.per_time(units.length, max(orders)) if orders in ({1}, {2}) else ""
        yield vector_arrow(
            places[part.names[0]],
            vector,
            part.words.get("unit", usual),
            colour,
            Phrase.authored(name),
        )
    for part in law.of_kind("mass", "body") if "velocity" in result.view.show else ():
        vector = np.array([result[f"{part.names[0]}.v{axis}"] for axis in "xyz"])
        unit, words = units.per_time(units.length), Phrase("spring.arrow-v")
        yield vector_arrow(places[part.names[0]], vector, unit, "velocity", words)


def _typed_vector(part: Part) -> str:
    keys = head_and_keys(part.line.text)[1]
    return next(text for key, text in keys if key.lower() == "vector").strip()[:40]
