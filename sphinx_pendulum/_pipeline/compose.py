"""Arranges the runs of a figure in panels, and gives each set of panels its explanation.

A panel shows one motion or one plot. Most figures have a single set of panels. A figure with the
layout ``picker`` has a set for each run, of which the reader sees one at a time.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from sphinx_pendulum._drawing.drawing import Drawing
from sphinx_pendulum._errors import TIME_UNIT, Problem, SetupError, errors_in_time_unit
from sphinx_pendulum._model.instants import moving_time, too_many_instants
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Lesson, Remark, Summary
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
from sphinx_pendulum._render.content import Composition, PanelSet
from sphinx_pendulum._request.request import Request
from sphinx_pendulum._scene.layout import HALF_NARROW, NARROW, SHEET, Box, Layout, stack_width
from sphinx_pendulum._scene.legend import Key
from sphinx_pendulum._scene.motion_panel import with_footer
from sphinx_pendulum._scene.shapes import Group, Label, Poster, Scene, count_keyframes, run_style
from sphinx_pendulum._text.phrases import Phrase
from sphinx_pendulum._text.prose import Equation, Explanation

if TYPE_CHECKING:
    from sphinx_pendulum._pipeline.shared_plots import SharedPlot

MOST_KEYFRAMES = 2_500_000
"""The most keyframes that all the panels of one figure may have together."""
_NARROWEST_FOR_GHOSTS = 300
"""The caption of the faint copies in a still needs a panel this wide."""

Runs = Sequence[DrawnRun]
"""Some runs of a figure, each with its drawings."""
Summaries = Mapping[Result[Any], Summary]
"""What the system has to say about each run of a figure, in the order of the runs."""


def compose(
    request: Request, results: Sequence[Result[Any]], summaries: Sequence[Summary]
) -> Composition:
    """Returns the figure's sets of panels and, for a picker, the functions that make two more.

    Those show several runs at once, for formats in which a reader cannot pick.
    """
    _check_instants(results)
    summary_by_result = dict(zip(results, summaries, strict=True))
    is_picker = request.view.layout == "picker" and len(results) > 1
    runs = _drawn(results, has_run_colours=not is_picker)
    composer = _Composer(request, runs, summary_by_result)
    if request.view.style or request.view.range or request.view.cloud:
        from sphinx_pendulum._pipeline.named_options import checked_directive

        directive = checked_directive(request, results, composer.drawings())
        request = replace(request, directive=directive)
        composer.request = request
    if not is_picker:
        groups = [runs] if request.view.layout == "overlay" else [[run] for run in runs]
        panel_sets = [composer.panel_set(groups)]
        _check_size(panel_sets)
        return Composition(panel_sets)
    panel_sets = [replace(composer.panel_set([[run]]), picks=run.result.spec.picks) for run in runs]
    _check_size(panel_sets)
    return Composition(
        panel_sets,
        partial(_all_side_by_side, request, summary_by_result),
        partial(_picker_on_paper, request, summary_by_result),
    )


def _drawn(results: Sequence[Result[Any]], has_run_colours: bool) -> list[DrawnRun]:
    """Returns the runs with their drawings. A lone run has no colour, and nor do too many."""
    has_run_colours = has_run_colours and 1 < len(results) <= MOST_RUNS["overlay"]
    return [
        draw_run(result, results, run_style(number) if has_run_colours else None)
        for number, result in enumerate(results)
    ]


def _all_side_by_side(request: Request, summaries: Summaries) -> PanelSet:
    """Returns the set that has a motion panel for each run of a picker."""
    runs = _drawn(list(summaries), has_run_colours=True)
    return _Composer(request, runs, summaries).panel_set([[run] for run in runs])


def _picker_on_paper(request: Request, summaries: Summaries) -> PanelSet:
    """Returns a panel each for a few runs that look different, or one overlay if none does.

    The explanation still tells of all the runs.
    """
    from sphinx_pendulum._pipeline.posters import evenly_chosen, runs_that_differ

    results = list(summaries)
    runs = _drawn(results, has_run_colours=False)
    chosen = []
    if all(run.drawing.marks for run in runs):
        motions = Motions(runs, request.say)
        chosen = runs_that_differ([(run, motions.framing([run])) for run in runs])
    are_apart = len(chosen) > 1
    # Different setups may have no plot in common, and so cannot be overlaid.
    are_presets = any(option.name in ("preset", "file") for option in request.varied)
    if not are_apart:
        chosen = evenly_chosen(len(results))
    runs = _drawn([results[index] for index in chosen], has_run_colours=True)
    groups = [[run] for run in runs] if are_apart or are_presets else [runs]
    return _Composer(request, runs, summaries).panel_set(groups, explained=results)


def _check_instants(results: Sequence[Result[Any]]) -> None:
    """Raises ``SetupError`` if a strobe or the steps do not suit the time that the runs took."""
    first = results[0]
    problems = [
        problem
        for result in results
        for problem in too_many_instants(result.spec, moving_time(result))
    ]
    if first.view.strobe and first.view.strobe > first.duration:
        problems.append(
            Problem(
                f"strobe: {first.view.strobe:g}{TIME_UNIT} is longer than the motion, which lasts"
                f" {first.duration:g}{TIME_UNIT}. Use a shorter interval."
            )
        )
    if problems:
        with errors_in_time_unit(first.units.time):
            raise SetupError(*dict.fromkeys(problems))


def _check_size(panel_sets: Sequence[PanelSet]) -> None:
    """Raises ``SetupError`` if the panels have too many keyframes."""
    panels = [panel for panel_set in panel_sets for panel in panel_set.panels]
    keyframes = sum(count_keyframes(panel.shapes) for panel in panels)
    if keyframes > MOST_KEYFRAMES:
        raise SetupError(
            f"the figure would be too large: it needs {keyframes} keyframes, and the limit is"
            f" {MOST_KEYFRAMES}. Use a shorter duration, fewer runs or fewer parts."
        )


class _Composer:
    """Makes sets of panels from the runs of one figure, so that they share their scales."""

    def __init__(self, request: Request, runs: Runs, summaries: Summaries) -> None:
        self.request = request
        self.summaries = summaries
        self._in_frames = {run: [run] for run in runs}
        if any(run.result.view.frame for run in runs):
            from sphinx_pendulum._pipeline.frames import in_each_frame

            self._in_frames = in_each_frame(runs)
        self._seen = [seen for run in runs for seen in self._in_frames[run]]
        """Each run in each of its frames of reference."""
        self.motions = Motions(self._seen, request.say)
        self.free_bodies = None
        if any(run.result.view.free_body for run in runs):
            from sphinx_pendulum._pipeline.free_body_panels import FreeBodyPanels

            self.free_bodies = FreeBodyPanels(self._seen, self.motions, request.say)

    def drawings(self) -> list[Drawing]:
        """Returns the drawing of each run in each frame, and of its free-body diagrams."""
        return [drawing for run in self._seen for drawing in (run.drawing, *self._diagrams_of(run))]

    def _diagrams_of(self, run: DrawnRun) -> list[Drawing]:
        """Returns the marks of a run's free-body diagrams, if it has any."""
        return self.free_bodies.drawings(run) if self.free_bodies else []

    def panel_set(self, groups: Sequence[Runs], explained: Sequence[Result[Any]] = ()) -> PanelSet:
        """Returns a motion panel for each group of runs, the plots of all, and the explanation.

        That is of the runs in the groups, unless others are to be ``explained``.
        """
        shown = [run for group in groups for run in group]
        # More runs than there are colours cannot share a plot.
        can_share_plots = len(shown) == 1 or shown[0].style is not None
        has_motion = any(run.layers[-1].drawing.marks for run in shown)

        plots = self._shared_plots(shown) if can_share_plots else []
        if not has_motion and (len(groups) > 1 or not can_share_plots):
            from sphinx_pendulum._pipeline.shared_plots import separate_plots

            plots = separate_plots([run.result for run in shown], self.request.say)
        lesson, diagrams = self._lesson(shown[0].result.whole or shown[0].result)
        explanations = self._explanations(shown, explained, lesson, with_plot_notes=can_share_plots)
        choose_poster: Callable[[], Poster] = Poster
        if has_motion:
            by_frame = [
                in_one_frame
                for group in groups
                for in_one_frame in zip(*(self._in_frames[run] for run in group), strict=True)
            ]
            layout = self._layout(by_frame, plots)
            panels = self._motions_and_plots(by_frame, plots, layout)
            choose_poster = partial(self._poster, by_frame, layout)
        else:
            panels = self._plots_alone(shown, plots)
        return PanelSet(panels, explanations, diagrams, reliable_until(shown), choose_poster)

    def _shared_plots(self, shown: Runs) -> list[SharedPlot]:
        """Returns the plots that have all those runs in them."""
        if not shown[0].result.view.plots:
            return []
        from sphinx_pendulum._pipeline.shared_plots import shared_plots

        results = [run.result for run in shown]
        # The choices of a picker share their axes, unless they are unrelated setups.
        are_unrelated = any(option.name in ("preset", "seed") for option in self.request.varied)
        peers = [] if are_unrelated else [peer for peer in self.summaries if peer not in results]
        return shared_plots(results, _legend_keys(shown), peers, self.request.say)

    def _lesson(self, result: Result[Any]) -> tuple[Lesson, list[Scene]]:
        """Returns the lesson and its drawn diagrams. Only a full explanation has either."""
        make_lesson = result.spec.system.lesson
        if not make_lesson or self.request.view.explanation != "full":
            return Lesson(), []
        lesson = make_lesson(result)
        diagrams = []
        for block in lesson.physics:
            if not isinstance(block, str | Phrase | Equation):
                diagrams += [diagram_panel(result, diagram, self.request.say) for diagram in block]
        return lesson, diagrams

    def _explanations(
        self, shown: Runs, explained: Sequence[Result[Any]], lesson: Lesson, with_plot_notes: bool
    ) -> dict[str, Explanation]:
        """Returns the explanation of those runs in each language of the figure."""
        request = self.request
        if request.view.explanation == "none":
            return dict.fromkeys(request.say.languages, Explanation())
        results = [run.result for run in shown]
        notes = _notes_on_data(shown)
        if with_plot_notes and results[0].view.plots:
            from sphinx_pendulum._pipeline.shared_plots import plot_notes

            notes += plot_notes(results, request.say)
        if len(explained) > len(results):
            some = Phrase("picker.some", shown=len(results), total=len(explained))
            notes.insert(0, Remark("show", [some]))
        summarised = [
            (result.whole or result, self.summaries[result]) for result in explained or results
        ]
        has_motion = any(run.drawing.marks for run in shown)
        explanations = {}
        for say in request.say.members:
            explanation = explain(summarised, notes, has_motion, say)
            if request.view.explanation == "full":
                sections = lesson_sections(results[0], lesson, request.directive.text, say)
                explanation = replace(explanation, sections=sections)
            explanations[say.language] = explanation
        return explanations

    def _layout(self, groups: Sequence[Runs], plots: Sequence[SharedPlot]) -> Layout:
        """Returns the sizes for the motion of each group, each free-body diagram and each plot."""
        view = self.request.view
        panels_per_motion = len(view.still) if view.still else 1
        layout = Layout(
            motions=len(groups) * panels_per_motion,
            aspect=max(self.motions.aspect(group) for group in groups),
            plots=[shared.plot.shape for shared in plots],
            has_bars=any("energy" in group[0].result.view.show for group in groups),
            pixel_width=view.pixel_width,
            stack_width=stack_width(view.room),
        )
        shown = [run for group in groups for run in group]
        free_bodies = self.free_bodies
        if free_bodies and (count := free_bodies.count(shown)):
            may_be_slim = count == 2 and len(groups) == 1 and not layout.stack_width
            are_slim = may_be_slim and free_bodies.fit_half_width()
            layout = replace(
                layout,
                free_bodies=count * panels_per_motion,
                are_slim=are_slim,
                free_body_height=free_bodies.height(HALF_NARROW if are_slim else NARROW),
                has_stills=panels_per_motion > 1,
            )
        return layout

    def _motions_and_plots(
        self, groups: Sequence[Runs], plots: Sequence[SharedPlot], layout: Layout
    ) -> list[Scene]:
        """Returns a panel for the motion of each group, each free-body diagram and each plot."""
        shown = [run for group in groups for run in group]
        has_several_runs = len({run.result for run in shown}) > 1
        motion_panels = [self._motion(group, layout.box, has_several_runs) for group in groups]
        if len(self.request.view.frame) > 1:
            motion_panels = _level(motion_panels)
        if self.free_bodies:
            motion_panels += self.free_bodies.panels(shown, layout.free_body_box(motion_panels[0]))
        first = motion_panels[0]
        plot_panels = [
            shared.panel(size, first.duration, first.zoom)
            for shared, size in zip(plots, layout.plot_sizes(first), strict=True)
        ]
        return motion_panels + plot_panels

    def _poster(self, groups: Sequence[Runs], layout: Layout) -> Poster:
        """Returns the instants that stand for the motions of those groups on paper."""
        from sphinx_pendulum._pipeline.posters import poster_for

        framed = [(run, self.motions.framing(group)) for group in groups for run in group]
        has_room_for_ghosts = not layout.has_bars and layout.box.width >= _NARROWEST_FOR_GHOSTS
        return poster_for(framed, has_room_for_ghosts, self._diagrams_of(groups[0][0]))

    def _motion(self, group: Runs, box: Box, with_run_labels: bool) -> Scene:
        """Returns the panel in which the runs of one group move."""
        say = self.request.say
        description: Label
        if len(group) > 1:
            labels = say.join("; ", *(run.result.spec.label for run in group))
            description = say("comparison.alt", runs=labels)
        else:
            description = say.of(self.summaries[group[0].result].description or "")
        keys = _legend_keys(group) if with_run_labels else []
        return self.motions.panel(group, box, keys, description)

    def _plots_alone(self, shown: Runs, plots: Sequence[SharedPlot]) -> list[Scene]:
        """Returns the panels of a figure with no motion. The first gets the progress line."""
        if not plots:
            raise SetupError("plots: with no parts and no plots there is nothing to show. Add one.")
        view = self.request.view
        if view.has_coordinates and "show" in self.request.directive.options:
            raise SetupError("show: axes and grid are drawn in the picture of parts. Add a part.")
        layout = Layout(
            motions=0,
            aspect=1,
            plots=[shared.plot.shape for shared in plots],
            has_bars=False,
            pixel_width=view.pixel_width,
            stack_width=stack_width(view.room),
        )
        clock = clock_of(shown, self.request.say)
        panels = [
            shared.panel(size, clock.duration, layout.zoom)
            for shared, size in zip(plots, layout.sizes_without_motion(), strict=True)
        ]
        if "time" in view.hide:
            return panels
        has_neighbour = len(panels) > 1 and panels[0].width < SHEET and not layout.stack_width
        panels[0] = with_footer(panels[0], clock)
        if has_neighbour:
            # An empty footer keeps the two plots of the first row level.
            panels[1] = with_footer(panels[1], None)
        return panels


def _level(panels: Sequence[Scene]) -> list[Scene]:
    """Returns the panels equally high, so that their pictures are level whatever their legends."""
    height = max(panel.height for panel in panels)
    return [
        replace(panel, height=height, shapes=[Group(panel.shapes, y=height - panel.height)])
        if panel.height < height
        else panel
        for panel in panels
    ]


def _notes_on_data(shown: Runs) -> list[Remark]:
    """Returns the paragraphs on the measurements of those runs, if they have any."""
    if not shown[0].result.measured:
        return []
    from sphinx_pendulum._data.comparison_report import data_notes

    return data_notes([run.result for run in shown], has_ghost="measured" in shown[0].companions)


def _legend_keys(runs: Runs) -> list[Key]:
    """Returns the entry of each run in a legend."""
    return [Key(run.style, run.result.spec.label) for run in runs]
