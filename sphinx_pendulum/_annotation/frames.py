"""Finds the frames of reference that the option ``frame`` names, for one run."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from sphinx_pendulum._annotation.kinematics import PointMotion, centre_of_mass
from sphinx_pendulum._arrays import Array
from sphinx_pendulum._drawing.drawing import Drawing, Particle
from sphinx_pendulum._drawing.frame_motion import FrameMotion
from sphinx_pendulum._errors import SetupError, did_you_mean, first_few, quoted
from sphinx_pendulum._formulas.names import canonical, math_symbol
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._model.style_and_range import look_of
from sphinx_pendulum._options.dimensions import FREQUENCY, Dimension
from sphinx_pendulum._options.errors import Unreadable
from sphinx_pendulum._options.frames import FrameRequest
from sphinx_pendulum._options.quantities import read_quantity
from sphinx_pendulum._text.numbers import equals, quantity
from sphinx_pendulum._text.phrases import Phrase, Words
from sphinx_pendulum._units.exponents import Exponents
from sphinx_pendulum._units.parser import known_unit

_LARGEST_TURN = 0.2
"""A frame may turn by this many radians between two samples. More would give its paths corners."""
_OF_RATES = (None, Exponents(time=-1), known_unit("rad/s").exponents)
"""The exponents of the units that a rate may have. An unknown unit has none."""
_PLAIN_NUMBER = Dimension("a number", "", has_known_unit=False)


@dataclass(frozen=True, eq=False)
class Frame:
    """A frame of reference for one run."""

    request: FrameRequest
    motion: FrameMotion
    subject: Words = ""
    """The part that it moves with, or its rate, as a reader sees them in all runs of the figure."""
    is_inertial: bool = True

    @property
    def title(self) -> Phrase:
        """The heading of its panels."""
        return Phrase(f"frame.title-{self.request.kind}", subject=self.subject)


def frames_of(result: Result[Any], drawing: Drawing) -> list[Frame]:
    """Returns the frames of a run with that drawing, or raises ``SetupError``."""
    if not drawing.marks:
        raise SetupError("frame has no effect without parts. Add a mass, or remove it.")
    return [_frame(request, result, drawing) for request in result.view.frame]


def _frame(request: FrameRequest, result: Result[Any], drawing: Drawing) -> Frame:
    if request.kind == "turning":
        return _turning_frame(request, result, drawing)
    if request.kind == "lab":
        return Frame(request, _turning(result, 0))
    subject: Words = ""
    if request.kind == "with":
        particle = _particle(request.argument, drawing)
        origin = PointMotion(result, particle.at, particle.name)
        subject = name_of(particle, result)
    else:
        origin = centre_of_mass(result, drawing, "frame")
    acceleration = np.zeros_like(origin.position) if origin.is_uniform else origin.acceleration
    no_angle = np.zeros_like(result.times)
    motion = FrameMotion(
        _shown_times(result), origin.position, origin.velocity, acceleration, no_angle
    )
    return Frame(request, motion, subject, origin.is_uniform)


def name_of(particle: Particle, result: Result[Any]) -> Words:
    """Returns what the reader calls a part: its label from ``style``, or else its own."""
    label = look_of([particle.name, *particle.also_known_as], result.view.style).label
    return Phrase.authored(label) if label else particle.label or math_symbol(particle.name)


def _particle(name: str, drawing: Drawing) -> Particle:
    """Returns the part with that name, or raises ``SetupError``."""
    known = {
        other: each for each in drawing.particles for other in (each.name, *each.also_known_as)
    }
    by_lower_case = {other.lower(): particle for other, particle in known.items()}
    particle = known.get(canonical(name)) or by_lower_case.get(canonical(name).lower())
    if particle:
        return particle
    names = [each.name for each in drawing.particles]
    remedy = f"Allowed: {first_few(names, 24)}." if names else "Add a mass, a body or an anchor."
    raise SetupError(
        f"frame: {quoted(name)} is not a part that a frame can move with."
        f"{did_you_mean(name, known)} {remedy}"
    )


def _shown_times(result: Result[Any]) -> Array:
    """Returns the time of each sample, counted from the first that the figure shows."""
    return result.on_screen(result.times)


def _turning(result: Result[Any], rate: float) -> FrameMotion:
    """Returns the motion of a frame that turns about the lab's z axis, until the run stops."""
    zero = np.zeros((3, len(result.times)))
    angle = rate * np.minimum(result.times, result.run.stop_time or np.inf)
    return FrameMotion(_shown_times(result), zero, zero, zero, angle, rate)


def _turning_frame(request: FrameRequest, result: Result[Any], drawing: Drawing) -> Frame:
    typed = f"frame: turning {request.argument}"
    if drawing.is_lane:
        raise SetupError(
            f"{typed} has no meaning here, because this picture is not a plane drawn to scale."
            " Use lab, with or centre-of-mass."
        )
    rate = turning_rate(request.argument, result.spec)
    sign, name = _signed_name(request.argument)
    if name in result.variables and np.ptp(result[name]):
        raise SetupError(f"{typed}: {name} changes during the run. Use a steady rate.")
    motion = _turning(result, rate)
    largest_turn = float(np.abs(np.diff(motion.angle)).max())
    if largest_turn > 1.001 * _LARGEST_TURN:
        fastest = abs(rate) * _LARGEST_TURN / largest_turn
        raise SetupError(
            f"{typed} is too fast to draw over this duration. Use at most"
            f" {quantity(fastest, result.units.frequency, 2, down=True)}, or a duration of at"
            " most 12 turns."
        )
    subject = quantity(rate, result.units.frequency, 3)
    if name in result.spec.parameters:
        symbol = f"{'−' if sign < 0 else ''}{math_symbol(name)}"
        # The runs of vary may each have their own value.
        subject = symbol if result.view.vary else equals(symbol, subject)
    return Frame(request, motion, subject, is_inertial=not rate)


def turning_rate(text: str, spec: RunSpec) -> float:
    """Returns the rate that a text gives, in radians for each of the figure's units of time.

    Raises ``SetupError`` unless it is a quantity, or a parameter with or without a sign.
    """
    sign, name = _signed_name(text)
    try:
        if name in spec.parameters:
            return sign * _rate_of_parameter(name, spec)
        if name.isidentifier() and name != "pi":
            raise Unreadable(f"is not a parameter.{did_you_mean(name, spec.parameters)}")
        return _typed_rate(text, spec)
    except Unreadable as reason:
        example = f"2 {spec.model.units.frequency}".strip()
        alternative = ", or the name of a parameter from let" if spec.system.takes_body else ""
        raise SetupError(
            f"frame: {quoted(text)} {reason} After turning, give a rate such as {example}"
            f"{alternative}."
        ) from None


def _signed_name(text: str) -> tuple[int, str]:
    """Returns the sign of a text, and the rest as a name in formulas."""
    return -1 if text.startswith(("-", "−")) else 1, canonical(text.lstrip("+-− "))


def _rate_of_parameter(name: str, spec: RunSpec) -> float:
    """Returns a parameter as an angular speed. One that is in Hz counts turns."""
    dimension = spec.parameters[name].dimension
    unit = dimension.declared_unit if dimension else None
    if unit and unit.text and unit.exponents not in _OF_RATES:
        raise Unreadable(f"is in {unit.text}, which is no unit of a rate.")
    counts_turns = unit is not None and unit.text.endswith("Hz")
    return spec.constants[name] * (math.tau if counts_turns else 1)


def _typed_rate(text: str, spec: RunSpec) -> float:
    """Returns a number with its unit as an angular speed, or raises ``Unreadable``."""
    units = spec.model.units
    if not units.time:
        return read_quantity(text, _PLAIN_NUMBER)
    if units.time != "s" and text.endswith(units.frequency):
        return read_quantity(text.removesuffix(units.frequency), _PLAIN_NUMBER)
    in_si = read_quantity(text, FREQUENCY)
    # Neither pi nor the e of an exponent is a unit.
    if not re.search(r"[^\W\d]|°", re.sub(r"(?i)pi|π|(?<=\d)e(?=[-+\d])", "", text)):
        raise Unreadable("has no unit.")
    si_unit = units.converted(known_unit("rad/s"))
    if si_unit is None:
        raise Unreadable(f"cannot be converted to {units.frequency}.")
    return in_si * si_unit.factor
