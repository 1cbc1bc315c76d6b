"""Lays the same plot of several runs over each other.

Colour then tells the runs apart. So what colour told apart within one run, such as x from v, is
told by dashes instead. A *guide* is a line that only helps to read the run, such as an envelope.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from sphinx_pendulum._scene.axes import Axis, merge_scales
from sphinx_pendulum._scene.legend import Key
from sphinx_pendulum._scene.plots import Plot, Series
from sphinx_pendulum._scene.shapes import Label, Style

_LINE_DASHES = (
    (),
    (7, 3),
    (1.5, 2.5),
    (8, 3, 1.5, 3),
    (14, 3),
    (8, 3, 1.5, 3, 1.5, 3),
    (1.5, 6),
    (4, 7),
)
"""The dashes of the first, the second and each further line of a run."""
_GUIDE_WIDTH = 0.8
_COINCIDING_SHARE = 0.02
"""Two marks coincide if they are within this share of the axes from each other."""
_WIDENING_PER_COVER = 2
"""The radius of a mark grows by this much for each later mark that would hide it."""
_NEUTRAL_COLOUR = "rod"
"""The colour of a key that explains a dash or a dot, whichever run has it."""
_COLOURS_LIKE_FIRST_RUN = ("bob1", "potential")


def overlay_plots(plots: Sequence[Plot], runs: Sequence[Key]) -> Plot:
    """Returns one plot of all runs, from the plot of each and its entry in the legend."""
    first = plots[0]
    run_styles = [run.style or Style(_NEUTRAL_COLOUR) for run in runs]
    series_by_run = [_kept_in_overlay(plot.series) for plot in plots]
    kinds = _SeriesKinds([series for own in series_by_run for series in own if series.compared])
    has_one_backdrop = share_backdrop(plots)

    all_series = []
    guides = []
    backdrop = [_in_no_runs_colour(series) for series in first.backdrop] if has_one_backdrop else []
    for plot, own_series, run_style in zip(plots, series_by_run, run_styles, strict=True):
        for series in own_series:
            if series.compared:
                all_series.append(kinds.styled(series, run_style))
            else:
                guide = _as_guide(series, run_style)
                all_series.append(guide)
                guides.append(guide)
        if not has_one_backdrop:
            curves = [_as_guide(series, run_style) for series in _kept_in_overlay(plot.backdrop)]
            guides += curves
            backdrop += _without_labels(curves)

    run_keys = [
        kinds.key_of_run(run, own_series)
        for run, own_series in zip(runs, series_by_run, strict=True)
        if run.label
    ]
    lower = None
    lower_plots = [plot.lower for plot in plots if plot.lower]
    if lower_plots:
        # The legend of the upper plot names the runs already.
        lower = overlay_plots(lower_plots, [replace(run, label="") for run in runs])
    field = first.field
    if any(plot.field != field for plot in plots):
        field = partial(_marks_of_fields, plots, run_styles)
    y = merge_scales([plot.y for plot in plots])
    return replace(
        first,
        x=merge_scales([plot.x for plot in plots]),
        y=replace(y, title=first.compared_title or y.title),
        series=_without_labels(all_series),
        keys=[*run_keys, *kinds.keys(), *_guide_keys(guides)],
        lower=lower,
        backdrop=backdrop,
        field=field,
        regions=[
            replace(region, colour=style.stroke or _NEUTRAL_COLOUR, label="")
            for plot, style in zip(plots, run_styles, strict=True)
            for region in plot.regions
        ],
        measured=_kept_in_overlay(first.measured),
        events=[
            replace(event, colour=style.stroke or _NEUTRAL_COLOUR)
            for plot, style in zip(plots, run_styles, strict=True)
            for event in plot.events
        ],
    )


def share_backdrop(plots: Sequence[Plot]) -> bool:
    """Returns whether all the plots have the same backdrop."""
    first = plots[0].backdrop
    return all(
        len(plot.backdrop) == len(first) and all(map(Series.has_same_points, plot.backdrop, first))
        for plot in plots[1:]
    )


class _SeriesKinds:
    """Tells apart the lines and dots within a run, by their labels, since all get its colour."""

    def __init__(self, all_series: Sequence[Series]) -> None:
        self.line_labels = _distinct(series.label for series in all_series if not series.dots)
        self.dot_labels = _distinct(
            series.label for series in all_series if series.dots and series.label
        )
        self.has_dashes = len(self.line_labels) > 1
        self.chosen_dashes = {
            self.line_labels.index(series.label): series.style.dash
            for series in all_series
            if series.has_chosen_dash and not series.dots
        }
        """The dashes that the author has chosen, by the index of their label."""

    def styled(self, series: Series, run_style: Style) -> Series:
        """Returns the series in the colour of its run, with the dash or the dot of its kind."""
        if series.dots:
            return replace(series, style=self._dot_style(series.label, run_style))
        return replace(series, style=self._line_style(series.label, run_style))

    def key_of_run(self, run: Key, own_series: Sequence[Series]) -> Key:
        """Returns the key of a run with those series. It has no dash if dashes tell the kinds."""
        style = run.style
        if style and (self.has_dashes or self.chosen_dashes):
            style = replace(style, still_dash=())
        has_only_dots = bool(own_series) and all(series.dots for series in own_series)
        return replace(run, style=style, is_dot=has_only_dots)

    def keys(self) -> list[Key]:
        """Returns a key for each kind. A lone kind needs none, since the runs' keys show it."""
        if len(self.line_labels) + len(self.dot_labels) < 2:
            return []
        neutral = Style(_NEUTRAL_COLOUR)
        keys = []
        if self.has_dashes:
            keys += [
                Key(self._line_style(text, neutral), text) for text in self.line_labels if text
            ]
        keys += [Key(self._dot_style(text, neutral), text, is_dot=True) for text in self.dot_labels]
        return keys

    def _line_style(self, label: Label, run_style: Style) -> Style:
        """Returns the style of the run, with the dash of the lines that have that label."""
        if not self.has_dashes and not self.chosen_dashes:
            return run_style
        index = self.line_labels.index(label)
        dash = self.chosen_dashes.get(index, _LINE_DASHES[index % len(_LINE_DASHES)])
        return replace(run_style, dash=dash, still_dash=())

    def _dot_style(self, label: Label, run_style: Style) -> Style:
        """Returns the style of dots. Every second kind is drawn as rings."""
        is_ring = label in self.dot_labels[1::2]
        return Style(run_style.stroke, fill="paper" if is_ring else None)


def _guide_keys(guides: Sequence[Series]) -> list[Key]:
    """Returns a key for each label of a guide. If just one run has it, it has that run's colour."""
    keys = []
    for label in _distinct(guide.label for guide in guides if guide.label):
        first, *others = (guide for guide in guides if guide.label == label)
        stroke = _NEUTRAL_COLOUR if others else first.style.stroke
        keys.append(replace(first.key, style=replace(first.style, stroke=stroke), is_thin=True))
    return keys


def _as_guide(series: Series, run_style: Style) -> Series:
    """Returns a line as a thin one in the colour of its run. Dots stay as they are."""
    if series.dots:
        return series
    dash = series.style.dash or series.style.still_dash
    return replace(series, style=Style(run_style.stroke, width=_GUIDE_WIDTH, dash=dash))


def _in_no_runs_colour(series: Series) -> Series:
    """Returns a series that all runs share, in grey if it could be taken for the first run's."""
    if series.style.stroke not in _COLOURS_LIKE_FIRST_RUN:
        return series
    return replace(series, style=replace(series.style, stroke="axis"))


def _marks_of_fields(
    plots: Sequence[Plot], run_styles: Sequence[Style], x: Axis, y: Axis
) -> list[Series]:
    """Returns each run's fixed points. The arrows of several flows could not be told apart."""
    marks = []
    for plot, run_style in zip(plots, run_styles, strict=True):
        if plot.field:
            marks += [(series, run_style.stroke) for series in plot.field(x, y) if series.dots]
    positions = [x.share(mark.x) + 1j * y.share(mark.y) for mark, _ in marks]

    drawn = []
    for number, (mark, colour) in enumerate(marks):
        covers = sum(
            np.abs(positions[number][:, None] - later).min() < _COINCIDING_SHARE
            for later in positions[number + 1 :]
        )
        radius = mark.dots + _WIDENING_PER_COVER * covers
        drawn.append(replace(_recoloured(mark, colour), label="", dots=radius))
    # A series with no points gives each kind of mark its entry in the legend.
    for label in _distinct(mark.label for mark, _ in marks):
        example = next(mark for mark, _ in marks if mark.label == label)
        drawn.append(replace(_recoloured(example, _NEUTRAL_COLOUR), x=np.empty(0), y=np.empty(0)))
    return drawn


def _recoloured(mark: Series, colour: str | None) -> Series:
    """Returns dots with that colour for their rim, and for their inside too if they are solid."""
    is_solid = mark.style.fill == mark.style.stroke
    fill = colour if is_solid else mark.style.fill
    return replace(mark, style=replace(mark.style, stroke=colour, fill=fill))


def _kept_in_overlay(all_series: Iterable[Series]) -> list[Series]:
    """Returns the series that are still drawn where runs share the plot."""
    return [series for series in all_series if not series.is_only_for_one_run]


def _without_labels(all_series: Iterable[Series]) -> list[Series]:
    return [replace(series, label="") for series in all_series]


def _distinct(labels: Iterable[Label]) -> list[Label]:
    """Returns each label once, in order. A set will not do, since a label may be a dictionary."""
    distinct: list[Label] = []
    for label in labels:
        if label not in distinct:
            distinct.append(label)
    return distinct
