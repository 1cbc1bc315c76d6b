"""Arranges the runs of a figure in panels, and gathers their explanation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sphinx_pendulum._api.recipe import recipe
from sphinx_pendulum._api.request import Request
from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._options.vary import MOST_RUNS
from sphinx_pendulum._render.exhibit import Stage
from sphinx_pendulum._scene.layout import zoom_for
from sphinx_pendulum._scene.motion import count_keyframes, motion_panel
from sphinx_pendulum._scene.parts import Key
from sphinx_pendulum._scene.plots import compare, plot_panel
from sphinx_pendulum._scene.shapes import Scene, in_language, run_style
from sphinx_pendulum._systems.system import Case
from sphinx_pendulum._text.catalog import Voice
from sphinx_pendulum._text.prose import Block, Explanation, Listing, Paragraph, Section, sentences

MOST_KEYFRAMES = 2_500_000
Cases = Sequence[Case[Any]]


def stages(request: Request, cases: Cases) -> list[Stage]:
    """One for each choice of a picker, or else the only one."""
    if request.rows and request.view.layout == "picker":
        listing = _recipe(request)
        made = [
            replace(_stage(request, [[case]], cases, listing), picks=variant.picks)
            for case, variant in zip(cases, request.variants, strict=True)
        ]
    elif request.view.layout == "row":
        made = [side_by_side(request, cases)]
    else:
        cases = _coloured(cases)
        made = [_stage(request, [cases], cases, _recipe(request))]
    keyframes = sum(count_keyframes(panel.shapes) for stage in made for panel in stage.panels)
    if keyframes > MOST_KEYFRAMES:
        raise SetupError(
            f"the figure would be too large: it needs {keyframes} keyframes, and the limit is"
            f" {MOST_KEYFRAMES}. Use a shorter duration, fewer runs or fewer parts."
        )
    return made


def side_by_side(request: Request, cases: Cases) -> Stage:
    """A panel for each run. It also stands for a picker where nobody can pick."""
    cases = _coloured(cases)
    return _stage(request, [[case] for case in cases], cases, _recipe(request))


def _recipe(request: Request) -> Listing:
    """It is the same in all runs and languages, and only the full explanation shows it."""
    return Listing(recipe(request) if request.view.explanation == "full" else "")


def _coloured(cases: Cases) -> Cases:
    if not 1 < len(cases) <= MOST_RUNS["overlay"]:
        return cases
    return [replace(case, style=run_style(number)) for number, case in enumerate(cases)]


def _stage(request: Request, groups: Sequence[Cases], everyone: Cases, listing: Listing) -> Stage:
    system, say = request.system, request.say
    shown = [case for group in groups for case in group]
    duration = shown[0].timing.duration
    plots = _plots(request, shown, everyone)
    zoom = zoom_for(len(groups) + len(plots), request.view.pixel_width)
    motions = []
    for group in groups:
        keys = [Key(case.style, case.label) for case in group if case.style or len(groups) > 1]
        motion = system.draw(group, everyone, say, zoom)
        if len(group) > 1:
            runs = say.join("; ", *(case.label for case in group))
            motion = replace(motion, description=say("comparison.alt", runs=runs))
        motions.append(motion_panel(motion, keys, duration, _reliable_until(group), zoom))
    explanations = {
        voice.language: _explanation(request, shown, listing, voice) for voice in say.voices
    }
    diagrams = system.diagrams(shown[0], say) if request.view.explanation == "full" else []
    plots = [replace(plot, zoom=zoom) for plot in plots]
    return Stage([*motions, *plots], explanations, diagrams, _reliable_until(shown))


def _reliable_until(cases: Cases) -> float | None:
    ends = (case.run.reliable_until for case in cases)
    return min((end for end in ends if end is not None), default=None)


def _plots(request: Request, shown: Cases, everyone: Cases) -> list[Scene]:
    if len(shown) > 1 and not shown[0].style:
        return []
    # The choices of a picker share their axes, unless they are unrelated setups.
    related = not {"preset", "seed"} & {row.option for row in request.rows}
    panels = []
    for name in _plot_names(shown):
        plots = [request.system.plot(name, case, request.say) for case in shown]
        plot = plots[0]
        if len(shown) > 1:
            plot = compare(plots, [Key(case.style, case.label) for case in shown])
        others = [case for case in everyone if related and case not in shown]
        scale_of = [request.system.plot(name, case, request.say) for case in others]
        panels.append(plot_panel(plot, shown[0].timing.duration, scale_of))
    return panels


def _plot_names(shown: Cases) -> list[str]:
    return [name for name in shown[0].view.plots if all(name in case.view.plots for case in shown)]


def _explanation(request: Request, shown: Cases, listing: Listing, say: Voice) -> Explanation:
    if request.view.explanation == "none":
        return Explanation()
    system, first = request.system, shown[0]
    accounts = [system.explain(case, say) for case in shown]
    common = [item for item in accounts[0].setup if all(item in a.setup for a in accounts)]
    setup = [Paragraph(f"{', '.join(common)}.", say("setup"))] if common else []
    if len(shown) == 1:
        (account,) = accounts
        note = Paragraph(account.note, f"{account.title}.")
        summary = [note, *setup, *account.findings, Paragraph(account.accuracy, say("accuracy"))]
    else:
        one_note = len({account.note for account in accounts}) == 1
        summary = [Paragraph(accounts[0].note)] if one_note else []
        said = {accounts[0].note} if one_note else set()
        for case, account in zip(shown, accounts, strict=True):
            text = sentences("" if account.note in said else account.note, account.in_brief)
            said.add(account.note)
            summary.append(Paragraph(text, f"{in_language(case.label, say.language)}:"))
        summary += [*setup, Paragraph(accounts[0].terms, say("accuracy"))]
    is_drawn = len(shown) == 1 or first.style
    summary += system.readings(first, _plot_names(shown) if is_drawn else [], say)
    if request.view.explanation == "summary":
        return Explanation(summary)
    lesson = system.lesson(first, say)
    recipe_blocks: list[Block] = [Paragraph(say("try.recipe")), listing]
    sections = [
        Section(say("tab.physics"), lesson.physics),
        Section(say("tab.questions"), lesson.questions),
        Section(say("tab.try"), [*recipe_blocks, *lesson.experiments]),
    ]
    return Explanation(summary, sections)
