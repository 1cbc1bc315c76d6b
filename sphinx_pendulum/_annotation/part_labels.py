"""Makes the labels of parts that have no one place, such as links, curves, floors and walls."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._body.parts import Part
from sphinx_pendulum._drawing.annotation_mark import AnnotationMark
from sphinx_pendulum._drawing.mark import Mark
from sphinx_pendulum._drawing.marks.note import Note
from sphinx_pendulum._drawing.marks.segment import SideLabel
from sphinx_pendulum._drawing.place import ORIGIN, Place

_MOST_PLACES = 20
_WIDE_LINKS = {"spring": 1, "damper": -1}
"""The kinds of link that are wide, with the side that each takes if both join two points."""
# These are how far such links reach to each side of their line, in units of the picture.
_REACH_OF_ONE = 9
_REACH_OF_A_PAIR = 17


def link_label(link: Part, links: Sequence[Part], places: Mapping[str, Place]) -> SideLabel:
    """Returns the label beside the middle of a link, which is one of the ``links``."""
    parallel = [other for other in links if set(other.names) == set(link.names)]
    start, end = (places[name] for name in parallel[0].names)
    label = SideLabel(start, end, known_as=link.known_as, look=link.look)
    if link.kind not in _WIDE_LINKS:
        return label
    if _WIDE_LINKS.keys() <= {other.kind for other in parallel}:
        return replace(label, clearance=_REACH_OF_A_PAIR, side=_WIDE_LINKS[link.kind])
    return replace(label, clearance=_REACH_OF_ONE)


def curve_label(curve: Part, points_at: Callable[[Array], Array]) -> Mark:
    """Returns the label inside a filled curve, or else beside it, towards its end.

    ``points_at`` takes shares of the curve's range, and returns points by axis, share and time.
    """
    is_filled = curve.words.get("fill", "none") != "none"
    xyz = points_at(np.linspace(0, 1, 12, endpoint=False) if is_filled else np.array([0.8, 0.84]))
    if is_filled:
        label: AnnotationMark = Note(Place(xyz.mean(axis=1)))
    else:
        label = SideLabel(Place(xyz[:, 0]), Place(xyz[:, 1]))
    fixed_as = None if np.ptp(xyz, axis=-1).any() else (curve.line, xyz[..., 0].tobytes())
    return replace(label, fixed_as=fixed_as, known_as=curve.known_as, look=curve.look)


def barrier_label(part: Part, axis: int, position: float, reached: Sequence[Place]) -> Note:
    """Returns the label behind a floor or a wall, which stands across that axis at that position.

    It lies level with the right or the upper end of the places that are ``reached``.
    """
    places = reached or [ORIGIN]
    # A few places are enough to find that end, and a mesh has thousands.
    columns = np.hstack([place.columns for place in places[:: 1 + len(places) // _MOST_PLACES]])
    xyz = columns.max(axis=1)
    is_behind_lower = part.kind == "floor" or position <= columns[axis].mean()
    outwards = (-1 if is_behind_lower else 1) * (1j if axis else 1)
    xyz[axis] = position
    fixed_as = part.line, position
    return Note(
        Place(xyz[:, None]), outwards, fixed_as=fixed_as, known_as=part.known_as, look=part.look
    )
