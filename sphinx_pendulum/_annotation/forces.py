"""Turns the forces that a system has worked out into arrows, for the picture of its motion."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping
from dataclasses import fields, replace
from typing import Any

import numpy as np

from sphinx_pendulum._arrays import Array, latest_where
from sphinx_pendulum._drawing import arrow_kinds
from sphinx_pendulum._drawing.arrow_kinds import ArrowKind, thinly_labelled
from sphinx_pendulum._drawing.marks.arrow import Arrow
from sphinx_pendulum._drawing.marks.force import ForceArrow
from sphinx_pendulum._drawing.place import Place
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.forces import Force, FreeBody
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._options.looks import Look

_INERTIAL_COLOUR = "pink"
ARROW_KINDS = {
    "weight": arrow_kinds.WEIGHT,
    "normal": arrow_kinds.CONTACT,
    "friction": arrow_kinds.FRICTION,
    "string": arrow_kinds.STRING,
    "rod": arrow_kinds.TENSION,
    "spring": arrow_kinds.SPRING,
    "damper": arrow_kinds.DAMPING,
    "drag": arrow_kinds.DRAG,
    "push": replace(arrow_kinds.DRIVING, name="push", colour="force"),
    "reaction": replace(arrow_kinds.JOINT, name="reaction"),
    **{
        kind: ArrowKind(kind, "F_{#}", f"force.{kind}", _INERTIAL_COLOUR)
        for kind in ("translational", "centrifugal", "coriolis")
    },
}
"""The kind of arrow for each kind of force, which gives its colour and a name for ``style``."""
FORCES_UNKNOWN = (
    "the forces are not known here. They need a law of second order, at most 24 parts, and for each"
    " mass its key m, which a Lagrangian must agree with."
)
_NIL = 1e-7
"""A force is nil if it is less than this share of the largest on its part."""


def force_arrows(
    result: Result[Any], places: Mapping[str, Place], bobs: Collection[str], only: str = ""
) -> list[Arrow]:
    """Returns the forces on each part in turn, or ``only`` those of one kind.

    ``places`` has the centre of each part. ``bobs`` names those that are drawn as round masses.
    """
    if not result.free_bodies:
        raise SetupError(f"show: {FORCES_UNKNOWN} Or draw them with arrow.")
    arrows: list[Arrow] = []
    for body in result.free_bodies:
        centre = places[body.name]
        own = []
        for force in body.forces:
            if only and force.kind != only:
                continue
            offset = offset_of(force, body)
            at = Place(centre.xyz + offset) if offset.any() else centre
            arrow = force_arrow(result, body, force, at, centre)
            if body.name in bobs and at is centre:
                arrow = replace(arrow, may_leave_centre=True)
            if arrow.is_along_face:
                arrow = replace(arrow, rider=places.get(force.name.removesuffix(".friction")))
            if arrow.is_support and _carries_light_part(body, places):
                # From the base upwards, it would run through the load and its short arrows.
                arrow = replace(arrow, ends_at_point=True)
            own.append(arrow)
        # Arrows that follow each other at one place share its keyframes.
        arrows += sorted(own, key=lambda arrow: arrow.at is not centre)
    return thinly_labelled(arrows)


def _carries_light_part(body: FreeBody, parts: Collection[str]) -> bool:
    """Returns whether one of those parts lies on the body, and presses less than that weighs."""
    weight = sum(force.magnitudes.max() for force in body.forces if force.kind == "weight")
    return any(
        force.name == f"{force.source}.normal" and force.magnitudes.max() < weight
        for force in body.forces
        if force.source in parts
    )


def force_arrow(
    result: Result[Any], body: FreeBody, force: Force, at: Place, centre: Place
) -> ForceArrow:
    """Returns the arrow for one force on a body that is drawn around ``centre``."""
    kind = ARROW_KINDS[force.kind]
    vector = np.broadcast_to(without_noise(force.vector, body), (3, len(result.times)))
    arrow = Arrow.of_vector(at, vector, force_unit(result), kind.colour, force.symbol)
    if force.kind == "weight" and not np.ptp(vector, axis=1).any() and not vector[::2].any():
        # A constant size tells the picture that other forces can be measured against it.
        arrow = replace(arrow, size=-float(vector[1, 0]), direction=-math.pi / 2)
    kind_names = (kind.name, "normal") if force.kind == "normal" else (kind.name,)
    # A block that is called "weight" keeps that name to itself.
    parts = {other.name for other in result.free_bodies}
    other_names = [name for name in (*force.also_known_as, *kind_names) if name not in parts]
    arrow = replace(arrow, known_as=(force.name, *other_names))
    if kind.colour == _INERTIAL_COLOUR:
        # The dashes tell it from a real force on paper too.
        arrow = replace(arrow, look=Look(line="dashed"))
    is_along_face = force.kind == "friction" and at is not centre
    return ForceArrow(
        **{field.name: getattr(arrow, field.name) for field in fields(arrow)},
        centre=centre,
        is_along_face=is_along_face,
        rider=centre if force.name == f"{body.name}.friction" else None,
        is_support=force.name == f"{body.name}.normal",
        ends_at_point=force.kind == "push" and _points_inwards(vector, at.xyz - centre.xyz),
        is_shared=bool(np.any(force.is_shared & vector.any(axis=0))),
    )


def _points_inwards(vector: Array, offset: Array) -> bool:
    """Returns whether a force that acts at that offset from the centre only ever points inwards."""
    outwards = (vector * offset).sum(axis=0)
    return bool(outwards.any() and (outwards <= 0).all())


def force_unit(result: Result[Any]) -> str:
    """Returns the unit of the run's forces, or "" unless it counts in metres and seconds."""
    return "N" if (result.units.length, result.units.time) == ("m", "s") else ""


def without_noise(vector: Array, body: FreeBody) -> Array:
    """Returns a force on the body, with 0 wherever it is only an error of rounding."""
    largest = max((float(force.magnitudes.max()) for force in body.forces), default=0)
    return np.where(np.linalg.norm(vector, axis=0) > _NIL * largest, vector, 0)


def offset_of(force: Force, body: FreeBody) -> Array:
    """Returns the way from the centre to the point of action. It holds while the force is nil."""
    if force.at is None:
        return np.zeros((3, 1))
    offset, vector = np.broadcast_arrays(force.at - body.centre, without_noise(force.vector, body))
    acts = np.asarray(vector.any(axis=0))
    held = offset[:, latest_where(acts)]
    is_noise = np.abs(held).max() <= 1e-12 * np.abs(body.centre).max()
    return np.zeros((3, 1)) if is_noise or not acts.any() else held
