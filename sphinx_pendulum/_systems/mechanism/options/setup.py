"""What an author can say about a mechanism."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._options import shared
from sphinx_pendulum._options.fields import Values, fill, never, option
from sphinx_pendulum._options.kinds import Quantity
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._options.units import DAMPING, RATIO
from sphinx_pendulum._systems.mechanism.options.assembly import Assembly, assemble
from sphinx_pendulum._systems.mechanism.options.grammar import Part, read_parts


@dataclass(frozen=True)
class Setup:
    parts: tuple[Part, ...] = ()
    g: float = option(shared.GRAVITY, "9.81", "Gravity, towards −y.", "g")
    drag: float = option(
        Quantity(DAMPING, 0, 1e6), "0", "The b of the force −b v on each mass.", "b", stated=never
    )
    bounce: float = option(
        Quantity(RATIO, 0, 1),
        "1",
        "The share of a collision's speed that survives.",
        "e",
        stated=never,
    )

    @cached_property
    def assembly(self) -> Assembly:
        return assemble(self.parts)

    def as_json(self) -> dict[str, object]:
        parts = [{"kind": part.kind, "names": part.names, **dict(part.keys)} for part in self.parts]
        return {"g": self.g, "drag": self.drag, "bounce": self.bounce, "parts": parts}


@lru_cache(64)
def _stock_parts(body: str) -> tuple[Part, ...]:
    return read_parts(body)


def make_setup(values: Values, given: Collection[str], source: Source) -> Setup:
    """The author's parts are added to those of the preset."""
    if "file" in values:
        raise SetupError("file: a preset cannot name one. Put the parts into its key body.")
    parts = _stock_parts(values.get("body", "")) + read_parts(
        source.body, source.body_file, source.body_line
    )
    if not parts:
        raise SetupError("body: there are no parts. List them, or name a preset or a file.")
    return fill(Setup, values | {"parts": parts})
