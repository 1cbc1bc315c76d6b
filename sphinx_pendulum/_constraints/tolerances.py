"""How close to zero a gap, a speed or a force must be to count as zero.

Each is a share of that quantity's typical size. A guard fires a little beyond zero, or rounding
would fire it at once after an event. The event then treats a wider band as zero, and accepts only a
mode whose guards are clearly quiet. That keeps one event from being found again and again.
"""

from __future__ import annotations

GUARD_MOTION = 1e-12
"""A guard on a gap or a speed fires at most this far beyond zero."""
NIL_MOTION = 1e-10
"""At an event, a smaller gap or speed counts as zero."""
GUARD_FORCE = 1e-10
"""A guard on a force or an acceleration fires this far beyond its limit."""
ACCEPTED_FORCE = 1e-11
"""A new mode may exceed a limit by this much."""
LOWEST_BOUNCE = 1e-9
"""A body that would rise less than this from an impact comes to rest instead."""
BROKEN = 1e-7
"""A constraint whose gap is off by more than this does not hold."""
