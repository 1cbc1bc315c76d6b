"""Arranges the runs of a figure in panels, each set of panels with its explanation."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sphinx_pendulum._data.findings import data_notes
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Lesson, Summary
from sphinx_pendulum._options.vary import MOST_RUNS
from sphinx_pendulum._pipeline.explain import explain, lesson_sections
from sphinx_pendulum._pipeline.motions import (
    DrawnRun,
    Motions,
    clock_of,
    diagram_panel,
    draw_run,
    reliable_until,
)
from sphinx_pendulum._pipeline.plots import SharedPlot, plot_notes, shared_plots
from sphinx_pendulum._pipeline.request import Request
from sphinx_pendulum._render.content import PanelSet
from sphinx_pendulum._scene.layout import SHEET, Box, Layout, stack_width
from sphinx_pendulum._scene.motion import count_keyframes, with_footer
from sphinx_pendulum._scene.parts import Key
from sphinx_pendulum._scene.shapes import Label, Scene, Style, run_style
from sphinx_pendulum._text.phrases import Phrase
from sphinx_pendulum._text.prose import Equation, Explanation

MOST_KEYFRAMES = 2_500_000
Runs = Sequence[DrawnRun]


def compose(
    request: Request, results: Sequence[Result[Any]], summaries: Sequence[Summary]
) -> tuple[list[PanelSet], Callable[[], PanelSet] | None]:
    """The panel sets to pick from and, for a picker, a function that draws all runs at once."""
    styles: Sequence[Style | None] = [None] * len(results)
    if 1 < len(results) <= MOST_RUNS["overlay"]:
        styles = [*map(run_style, range(len(results)))]
    summarised = dict(zip(results, summaries, strict=True))
    draw_whole = partial(_all_at_once, request, summarised, styles)
    if request.view.layout != "picker" or len(results) == 1:
        return _checked([draw_whole()]), None
    runs = [draw_run(result, results, None) for result in results]
    composer = _Composer(request, runs, summarised)
    choices = [replace(composer.panel_set([[run]]), picks=run.result.spec.picks) for run in runs]
    return _checked(choices), draw_whole


def _all_at_once(
    request: Request, summaries: dict[Result[Any], Summary], styles: Sequence[Style | None]
) -> PanelSet:
    results = [*summaries]
    runs = [draw_run(one, results, style) for one, style in zip(results, styles, strict=True)]
    groups = [runs] if request.view.layout == "overlay" else [[run] for run in runs]
    return _Composer(request, runs, summaries).panel_set(groups)


def _checked(sets: list[PanelSet]) -> list[PanelSet]:
    keyframes = sum(count_keyframes(panel.shapes) for one in sets for panel in one.panels)
    if keyframes > MOST_KEYFRAMES:
        raise SetupError(
            f"the figure would be too large: it needs {keyframes} keyframes, and the limit is"
            f" {MOST_KEYFRAMES}. Use a shorter duration, fewer runs or fewer parts."
        )
    return sets


class _Composer:
    def __init__(self, request: Request, runs: Runs, summaries: dict[Result[Any], Summary]) -> None:
        self.request, self.summaries = request, summaries
        self.motions = Motions(runs, request.say)
        self._lessons: dict[Result[Any], tuple[Lesson, list[Scene]]] = {}

    def panel_set(self, groups: Sequence[Runs]) -> PanelSet:
        """A motion panel for each group of runs, then the plots of all."""
        request, shown = self.request, [run for group in groups for run in group]
        results = [run.result for run in shown]
        # More runs than there are colours cannot share a plot.
        has_plots = len(shown) == 1 or shown[0].style
        # The choices of a picker share their axes, unless they are unrelated setups.
        related = not {"preset", "seed"} & {row.option for row in request.rows}
        peers = [result for result in self.summaries if related and result not in results]
        plots = [*shared_plots(results, _keys(shown), peers, request.say)] if has_plots else []
        has_motion = any(run.layers[-1].drawing.marks for run in shown)
        if not has_motion and (groups[1:] or not has_plots):
            plots = [*self._plots_of_each(shown)]
        explanations = dict.fromkeys(request.say.languages, Explanation())
        lesson, diagrams = self._lesson(results[0])
        notes = [*data_notes(results, "measured" in shown[0].companions)]
        notes += plot_notes(results) if has_plots else []
        summarised = [(result, self.summaries[result]) for result in results]
        for say in request.say.each if request.view.explanation != "none" else ():
            text = explain(summarised, notes, say)
            if request.view.explanation == "full":
                sections = lesson_sections(results[0], lesson, request.directive_text, say)
                text = replace(text, sections=sections)
            explanations[say.language] = text
        panels = self._panels(groups, plots) if has_motion else self._plots_alone(shown, plots)
        return PanelSet(panels, explanations, diagrams, reliable_until(shown))

    def _plots_of_each(self, shown: Runs) -> Iterator[SharedPlot]:
        results = [run.result for run in shown]
        for result in results:
            for one in shared_plots([result], [], results, self.request.say):
                yield replace(one, plot=replace(one.plot, remark=result.spec.label))

    def _plots_alone(self, shown: Runs, plots: Sequence[SharedPlot]) -> list[Scene]:
        if not plots:
            raise SetupError("plots: with no parts and no plots there is nothing to show. Add one.")
        view, clock = self.request.view, clock_of(shown)
        shapes = [one.plot.shape for one in plots]
        layout = Layout(0, 1, shapes, False, view.pixel_width, stack_width(view.room))
        sizes, zoom = layout.sizes_without_motion(), layout.zoom_without_motion
        panels = [
            one.panel(size, clock.duration, zoom) for one, size in zip(plots, sizes, strict=True)
        ]
        in_first_row = 1 + (sizes[0][0] < SHEET and not layout.stack_width)
        footed = [with_footer(one, None if n else clock) for n, one in enumerate(panels)]
        return footed[:in_first_row] + panels[in_first_row:]

    def _panels(self, groups: Sequence[Runs], plots: Sequence[SharedPlot]) -> list[Scene]:
        view = self.request.view
        layout = Layout(
            motions=len(groups) * len(view.still or [0]),
            aspect=max(map(self.motions.aspect, groups)),
            plots=[one.plot.shape for one in plots],
            has_bars=any("energy" in group[0].result.view.show for group in groups),
            pixel_width=view.pixel_width,
            stack_width=stack_width(view.room),
        )
        is_named = sum(map(len, groups)) > 1
        motions = [self._motion(group, layout.box, is_named) for group in groups]
        sizes = layout.plot_sizes(motions[0])
        return motions + [
            one.panel(size, motions[0].duration, motions[0].zoom)
            for one, size in zip(plots, sizes, strict=True)
        ]

    def _motion(self, group: Runs, box: Box, is_named: bool) -> Scene:
        first, say = group[0], self.request.say
        description: Label = say.of(self.summaries[first.result].description or "")
        if group[1:]:
            labels = say.join("; ", *(run.result.spec.label for run in group))
            description = say("comparison.alt", runs=labels)
        return self.motions.panel(group, box, _keys(group) if is_named else [], description)

    def _lesson(self, result: Result[Any]) -> tuple[Lesson, list[Scene]]:
        """The lesson of a full explanation, and its diagrams."""
        teach, say = result.spec.system.lesson, self.request.say
        if not teach or self.request.view.explanation != "full":
            return Lesson(), []
        if result not in self._lessons:
            lesson = teach(result)
            rows = (one for one in lesson.physics if not isinstance(one, str | Phrase | Equation))
            self._lessons[result] = (
                lesson,
                [diagram_panel(result, d, say) for row in rows for d in row],
            )
        return self._lessons[result]


def _keys(runs: Runs) -> list[Key]:
    return [Key(run.style, run.result.spec.label) for run in runs]
