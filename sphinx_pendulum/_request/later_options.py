"""Keeps apart the options that are newer than the directives with a body.

A body may declare a parameter with the name of such an option. The parameter's value then stands
among the other values under that name, so the option's own value is held here.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from sphinx_pendulum._options.by_name import Entry, stacked
from sphinx_pendulum._options.fields import Values
from sphinx_pendulum._options.shared import PRESENTATION

LATER_OPTIONS = ("style", "strobe", "range", "hide", "frame", "cloud", "skip")
LISTS_BY_NAME = ("style", "range")
"""A directive's entries for these are added to those of its preset and of the site."""


@dataclass(frozen=True)
class LaterOptions:
    """The values that the site and a directive give to those options."""

    of_site: Values
    of_directive: Values

    def values(self, of_preset: Values) -> Values:
        """Returns the value of each such option, in a run whose preset has those values."""
        merged = self.of_site | of_preset | self.of_directive
        values = {name: merged[name] for name in LATER_OPTIONS if name in merged}
        # Any other option may take away what the preset names.
        is_preset_intact = self.of_directive.keys() <= {"preset", *PRESENTATION, *LATER_OPTIONS}
        for name in LISTS_BY_NAME:
            values[name] = stacked(
                _changed(self.of_site.get(name), origin="site", must_apply=False),
                _changed(of_preset.get(name), origin="preset", must_apply=is_preset_intact),
                self.of_directive.get(name),
            )
        if "cloud" in values and "cloud" not in self.of_directive:
            must_apply = is_preset_intact and "cloud" in of_preset
            values["cloud"] = _changed(values["cloud"], must_apply=must_apply)
        return values


def without_later_options(values: Values) -> Values:
    """Returns the values apart from any that have the name of such an option."""
    return {name: value for name, value in values.items() if name not in LATER_OPTIONS}


def _changed(entries: tuple[Entry, ...] | None, **changes: object) -> tuple[Entry, ...] | None:
    """Returns the entries with other values for some fields."""
    if entries is None:
        return None
    return tuple(replace(entry, **changes) for entry in entries)  # type: ignore[arg-type]
