"""A small mechanism, in which every mass and link has tracks of its own."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from sphinx_pendulum._scene.curves import Points
from sphinx_pendulum._scene.layout import PANEL, room_ahead
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._scene.parts import bob, coil, follow, hatching, pivot
from sphinx_pendulum._scene.shapes import Circle, Group, Lines, Shape, Style, Text
from sphinx_pendulum._scene.tracks import Array, fit, switched
from sphinx_pendulum._systems.mechanism.drawing.camera import Camera
from sphinx_pendulum._systems.mechanism.options.setup import Setup
from sphinx_pendulum._systems.system import Case

_LINK_ERROR = 0.7
"""The ends of a link lie under its masses."""
_ALONG = np.linspace(0, 1, 41)
_SAG = 100 * _ALONG + 11j * np.sin(np.pi * _ALONG) + 2j * np.sin(3 * np.pi * _ALONG)


def point_radii(case: Case[Setup], scale: float) -> Array:
    """A ball has its own size. The area of any other mass shows how heavy it is."""
    points = case.setup.assembly.points
    usual = np.clip(24 / np.sqrt(np.count_nonzero(points["m"])), 2.5, 10)
    by_mass = np.maximum(usual * np.sqrt(points["m"] / points["m"].max()), 2)
    return np.asarray(
        np.where(points["radius"] > 0, np.maximum(scale * points["radius"], 1), by_mass)
    )


def jointed(
    case: Case[Setup], camera: Camera, error: float, marked: Collection[int], named: Collection[int]
) -> list[Shape]:
    """``marked`` masses stand out, and ``named`` points carry their names."""
    assembly, times, positions = case.setup.assembly, case.run.times, case.run.series["positions"]
    places, nearness = camera.project(positions).T, camera.nearness(positions).T
    radii, masses = point_radii(case, camera.frame.scale), assembly.masses
    shapes: list[Shape] = []
    if not camera.is_flat:
        for mass, shadow in zip(masses, camera.shadows(positions).T[masses], strict=True):
            blot = Group([Circle(0, radii[mass], Style(fill="axis"))], scale_y=0.4, opacity=0.45)
            shapes.append(follow(times, shadow, [blot], 1))
    shapes += [_link(case, index, places, camera) for index in range(len(assembly.links))]
    for anchor in np.flatnonzero(assembly.points["m"] == 0):
        support = _support(case, int(anchor), places) if camera.is_flat else []
        shapes.append(follow(times, places[anchor], [*support, pivot(0)], error))

    def body(mass: int, hook: str = "bob") -> Group:
        disc = replace(
            bob(0, radii[mass], case.colour("bob2" if mass in marked else "bob1")), hook=hook
        )
        size = fit(times, nearness[mass], 0.3 / radii[mass])
        return follow(times, places[mass], [Group([disc], scale_x=size, scale_y=size)], error)

    shapes += [replace(body(mass), ghosts=len(masses) == 1) for mass in masses]
    # Shapes cannot change their order, so a mass is drawn again while it covers a later one.
    for place, mass in enumerate(() if camera.is_flat else masses[:-1]):
        later = masses[place + 1 :]
        touching = (
            np.abs(places[later] - places[mass])
            < (radii[later] + radii[mass])[:, None] * nearness[mass]
        )
        in_front = (touching & (nearness[later] < nearness[mass])).any(axis=0)
        if (
            in_front := in_front & ~(touching & (nearness[later] > nearness[mass])).any(axis=0)
        ).any():
            shapes.append(Group([body(mass, hook="")], opacity=switched(times, in_front)))
    for point in named:
        below = assembly.points["m"][point] > 0
        at = (radii[point] * nearness[point].max() + 14) * 1j if below else -13j
        name, place = assembly.names[point], places[point] + at
        half = text_width(name) / 2 + 1
        inside = place.real.clip(half, PANEL - half) + 1j * place.imag.clip(11, camera.height - 2)
        shapes.append(follow(times, inside, [Text(0, name, "middle", halo=True)], 1))
    return shapes


def _support(case: Case[Setup], anchor: int, places: Points) -> list[Shape]:
    """A piece of wall or ceiling, facing the way in which the anchor's links mostly run."""
    links = case.setup.assembly.links
    others = np.concatenate([links["b"][links["a"] == anchor], links["a"][links["b"] == anchor]])
    if not len(others):
        return []
    towards = complex((places[others] - places[anchor]).mean())
    facing = 1j ** round(np.angle(towards) / (np.pi / 2))
    return [hatching(-16j * facing - 3 * facing, 16j * facing - 3 * facing)]


def _link(case: Case[Setup], index: int, places: Points, camera: Camera) -> Group:
    link, times = case.setup.assembly.links[index], case.run.times
    snapped_at = case.run.series["snap_times"][index]
    last = int(np.searchsorted(times, snapped_at).clip(0, len(times) - 1))
    held = np.minimum(np.arange(len(times)), last)
    start, span = places[link["a"]][held], (places[link["b"]] - places[link["a"]])[held]
    lengths, colour = np.abs(span), case.colour("rod")
    angle = _calmed(times, np.degrees(np.unwrap(np.angle(span))), lengths)

    def straight(style: Style) -> Group:
        line = Lines([(0, 100)], replace(style, keeps_width=True))
        stretch = fit(times, lengths / 100, _LINK_ERROR / 100)
        return Group([line], scale_x=stretch, hook=link["kind"])

    if link["kind"] == "rod":
        parts = [straight(Style(colour, width=2.5))]
    elif link["kind"] == "spring":
        usual = float(lengths.mean())
        turns = int(np.clip(usual / 14, 1, 12))
        parts = [coil(times, lengths, turns, min(6, usual / 5), colour, _LINK_ERROR)]
    else:
        positions = case.run.series["positions"][held]
        apart = np.linalg.norm(positions[:, :, link["b"]] - positions[:, :, link["a"]], axis=1)
        spare = np.maximum(link["length"] - apart, 0)
        # A parabola of the string's length, which folds double when its ends meet.
        sag = camera.frame.scale * np.sqrt(3 * apart * spare / 8 + spare**2 / 4)
        slack = sag > 1
        # In each slack spell it keeps to the side that is mostly below.
        spell = np.cumsum(np.diff(slack, prepend=slack[0]))
        side = np.where(np.bincount(spell, span.real)[spell] >= 0, 1, -1)
        thread = Style(case.colour("friction"), width=1.3, keeps_width=True)
        parts = [replace(straight(thread), opacity=switched(times, ~slack))]
        if slack.any():
            room = _room_to_sag(start, span, side * 1j * np.exp(1j * np.radians(angle)), camera)
            depth = fit(times, side * np.minimum(sag, room).clip(1) / 10, 0.15)
            limp = replace(parts[0], children=[Lines([_SAG], thread)], scale_y=depth, hook="slack")
            parts.append(replace(limp, opacity=switched(times, slack)))
    longest = max(float(lengths.max()), 1.0)
    turned = Group(parts, angle=fit(times, angle, np.degrees(_LINK_ERROR / longest)))
    whole = follow(times, start, [turned], _LINK_ERROR)
    alone = len(case.setup.assembly.masses) == 1
    return replace(whole, ghosts=alone, opacity=switched(times, times <= snapped_at))


def _room_to_sag(start: Points, span: Points, heading: Points, camera: Camera) -> Array:
    """The deepest sag that stays in the picture, and above its floor."""
    shape, corner = _SAG[4:-1:4, None], complex(PANEL, camera.floor_line or camera.height)
    rooms = room_ahead(start + span * shape.real / 100, heading, corner, margin=4)
    return np.asarray((10 * rooms / shape.imag).min(axis=0))


def _calmed(times: Array, angle: Array, lengths: Array) -> Array:
    """Spreads the sudden turn of a link whose ends pass each other over the time they are close."""
    clear = lengths > 4
    return np.asarray(np.interp(times, times[clear], angle[clear])) if clear.any() else 0 * angle
