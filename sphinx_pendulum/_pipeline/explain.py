"""Writes the explanation of some runs in one language.

An explanation has a few sentences that always show, and details that the reader unfolds. A full
explanation also has a lesson. A ``Phrase`` names a message in the catalogs, and ``say`` words it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from sphinx_pendulum._analysis.energy_flows import energy_flows
from sphinx_pendulum._model.instants import step_times
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.run import ClosedForm, VerletSteps
from sphinx_pendulum._model.summary import Diagram, Lesson, Remark, Summary
from sphinx_pendulum._options.dimensions import ANGULAR_SPEED, SPEED
from sphinx_pendulum._pipeline.playback import is_far_from_life, playback_sentence
from sphinx_pendulum._scene.shapes import in_language
from sphinx_pendulum._text.catalog import Translator
from sphinx_pendulum._text.numbers import equals, number, quantity
from sphinx_pendulum._text.phrases import Phrase, Words
from sphinx_pendulum._text.prose import (
    Block,
    Diagrams,
    Equation,
    Explanation,
    Listing,
    Paragraph,
    Section,
)
from sphinx_pendulum._units.time_scale import is_usual_duration

Summarised = tuple[Result[Any], Summary]
"""A run with what there is to say about it."""


def explain(
    runs: Sequence[Summarised], plot_notes: Sequence[Remark], has_motion: bool, say: Translator
) -> Explanation:
    """Returns the explanation of runs that are shown together. The details end with the notes."""
    first, summary = runs[0]
    if len(runs) == 1:
        shown, remarks = _explain_single_run(first, summary, say)
    else:
        shown, remarks = _explain_comparison(runs, say)
    on_bars = Phrase("energy.bars") if "energy" in first.view.show else None
    on_instants = _on_instants([result for result, _ in runs], has_motion)
    remarks += [Remark("show", [*summary.on_motion, on_bars, *on_instants]), *plot_notes]
    details = _common_setup(runs, say) + _paragraphs(remarks, say)
    if pace := playback_sentence(first):
        paragraph = Paragraph(say.of(pace), needs_motion=True)
        # Slow motion by a small factor is a detail, but a reader could not guess any other pace.
        (shown if is_far_from_life(first) else details).append(paragraph)
    return Explanation(shown, details)


def _on_instants(results: Sequence[Result[Any]], has_motion: bool) -> list[Phrase]:
    """Returns the sentences on what ``strobe`` and ``show: steps`` leave behind."""
    first = results[0]
    sentences = []
    if first.view.strobe:
        interval = first.span(first.view.strobe)
        if has_motion:
            sentences.append(Phrase("strobe.reading", step=interval))
        if first.view.plots:
            sentences.append(Phrase("strobe.dots", step=interval))
    if any(step_times(result) for result in results):
        sentences.append(Phrase("steps.reading"))
    return sentences


def _explain_single_run(
    result: Result[Any], summary: Summary, say: Translator
) -> tuple[list[Paragraph], list[Remark]]:
    """Returns the paragraph that always shows, and the details without what that has said."""
    said = [*summary.note, *summary.brief, _fixed_method(result), _unreliable_after(result)]
    text = _sentences(said, say)
    shown = [Paragraph(text, _title(result, say))] if text else []
    details = []
    for remark in [*summary.findings, Remark("accuracy", _accuracy(result, summary, say))]:
        new_sentences = [sentence for sentence in remark.sentences if sentence not in said]
        details.append(Remark(remark.lead, new_sentences))
    return shown, details


def _explain_comparison(
    runs: Sequence[Summarised], say: Translator
) -> tuple[list[Paragraph], list[Remark]]:
    """Returns the paragraphs that always show, and the details on the accuracy of the runs."""
    # Where methods are compared, their accuracy is the lesson, and is not folded away.
    compares_methods = any(_fixed_method(result) for result, _ in runs)
    accuracies = []
    if not compares_methods:
        accuracies = [
            Phrase.joined(": ", _label(result, say), _accuracy_in_brief(result))
            for result, _ in runs
        ]
    first, summary = runs[0]
    accuracy = Remark("accuracy", [*accuracies, _accuracy_definitions(first, summary, say)])
    return _runs_in_brief(runs, compares_methods, say), [accuracy]


def lesson_sections(
    result: Result[Any], lesson: Lesson, directive: str, say: Translator
) -> list[Section]:
    """Returns the three sections of a lesson: the physics, questions, and things to try."""
    physics = [_physics_block(item, say) for item in lesson.physics]
    if result.model.is_integrated:
        physics += _method_paragraphs(result, say)
    experiments = [_titled_paragraph(key, say) for key in lesson.experiments]
    questions = [_titled_paragraph(key, say) for key in lesson.questions or ["question.differs"]]
    return [
        Section(say("tab.physics"), physics),
        Section(say("tab.questions"), questions),
        Section(say("tab.try"), [Paragraph(say("try.recipe")), Listing(directive), *experiments]),
    ]


def _physics_block(item: Words | Equation | Sequence[Diagram], say: Translator) -> Block:
    """Returns one item of a lesson's physics. Diagrams are drawn apart, and only get a place."""
    if isinstance(item, str | Phrase):
        return _titled_paragraph(item, say)
    return item if isinstance(item, Equation) else Diagrams()


def _method_paragraphs(result: Result[Any], say: Translator) -> list[Block]:
    """Returns the lesson's paragraphs on how the run was computed, and how it was checked."""
    method = result.run.method
    if isinstance(method, ClosedForm):
        sentences = [Phrase("method.exact")]
    elif isinstance(method, VerletSteps):
        step = _step_text(result, method.length, 3)
        sentences = [Phrase("method.steps"), Phrase("method.verlet", step=step)]
    else:
        sentences = [Phrase("method.steps"), _fixed_method(result) or Phrase("method.auto")]
    if result.run.changes:
        sentences.append(Phrase("method.events"))
    check = "method.trust" if result.energy_drift is not None else "method.check"
    return [Paragraph(_sentences(sentences, say), say("method")), _titled_paragraph(check, say)]


def _sentences(sentences: Iterable[Words | None], say: Translator) -> str:
    """Returns the sentences as one text, in which none is repeated."""
    return " ".join(dict.fromkeys(say.of(sentence) for sentence in sentences if sentence))


def _paragraphs(remarks: Iterable[Remark], say: Translator) -> list[Paragraph]:
    """Returns a paragraph for each remark. Those with the same lead and opening become one."""
    merged: dict[tuple[str, str], list[Words | None]] = {}
    for remark in remarks:
        # The notes on all plots of plain variables share a paragraph, however they begin.
        opening = "" if remark.lead == "mechanism.plots" else _sentences(remark.sentences[:1], say)
        merged.setdefault((remark.lead, opening), []).extend(remark.sentences)
    paragraphs = []
    for (lead, _), sentences in merged.items():
        text = _sentences(sentences, say)
        if text:
            paragraphs.append(Paragraph(text, say(lead)))
    return paragraphs


def _titled_paragraph(message: Words, say: Translator) -> Paragraph:
    """Returns a message as a paragraph under its title. A string is the key of a message."""
    phrase = Phrase(message) if isinstance(message, str) else message
    return Paragraph(say.of(phrase), say.find(f"{phrase.key}-title"))


def _title(result: Result[Any], say: Translator) -> str:
    """Returns the words in bold before the note. An author's own system has no name to give."""
    system = result.spec.system
    preset = result.spec.preset
    if system.takes_body and not preset:
        return ""
    translated = ""
    if system.topic and (not preset or result.spec.is_preset_shipped):
        translated = say.find(f"{system.topic}.{preset or 'custom'}")
    return f"{translated or preset or system.name}."


def _common_setup(runs: Sequence[Summarised], say: Translator) -> list[Paragraph]:
    """Returns the paragraph that lists what the setups of all runs share, if they share any."""
    first, *others = (_setup_items(result, summary, say) for result, summary in runs)
    common = [item for item in first if all(item in items for items in others)]
    return [Paragraph(f"{', '.join(common)}.", say("setup"))] if common else []


def _setup_items(result: Result[Any], summary: Summary, say: Translator) -> list[str]:
    """Returns each number that has a symbol. Starting speeds that are all zero are "from rest"."""
    numbers = result.spec.numbers
    speeds = [
        name for name, (option, _) in numbers.items() if option.dimension in (SPEED, ANGULAR_SPEED)
    ]
    is_at_rest = not any(np.any(numbers[name][1]) for name in speeds)
    of_options = []
    for name, (option, amount) in numbers.items():
        if name in speeds and is_at_rest:
            of_options.append(say("from-rest"))
        elif option.symbol and (not option.stated or option.stated(result.setup)):
            text = summary.values[name].text if name in summary.values else str(amount)
            if isinstance(amount, tuple):
                text = f"({text})"
            of_options.append(equals(option.symbol, text))
    of_system = [say.of(item) for item in summary.setup]
    items = of_system + of_options if result.spec.system.takes_body else of_options + of_system
    return list(dict.fromkeys(items))


def _runs_in_brief(
    runs: Sequence[Summarised], with_accuracy: bool, say: Translator
) -> list[Paragraph]:
    """Returns a paragraph for each run. A note that all share comes first, and none is repeated."""
    notes = [_sentences(summary.note, say) for _, summary in runs]
    paragraphs = []
    said = set()
    if notes[0] and len(set(notes)) == 1:
        paragraphs.append(Paragraph(notes[0]))
        said.add(notes[0])
    for (result, summary), note in zip(runs, notes, strict=True):
        new_note = None if note in said else note
        accuracy = _accuracy_in_brief(result) if with_accuracy else _unreliable_after(result)
        text = _sentences([new_note, *summary.brief, _fixed_method(result), accuracy], say)
        if text:
            paragraphs.append(Paragraph(text, f"{_label(result, say)}:"))
        said.add(note)
    return paragraphs


def _label(result: Result[Any], say: Translator) -> str:
    """Returns the label that tells the run from the others of ``vary``."""
    return in_language(result.spec.label, say.language)


def _unreliable_after(result: Result[Any]) -> Phrase | None:
    """Returns the caution for a run that cannot be trusted to its end, or None if it can."""
    until = result.run.reliable_until
    if until is None:
        return None
    return Phrase("accuracy.caution", time=result.span(until, 3, down=True))


def _fixed_method(result: Result[Any]) -> Phrase | None:
    """Returns the sentence on the integrator and step that the author chose, or None for auto."""
    timing = result.spec.timing
    if timing.integrator == "auto":
        return None
    return Phrase(f"accuracy.{timing.integrator}", step=_step_text(result, timing.step))


def _step_text(result: Result[Any], step: float, digits: int = 6) -> Words:
    """Returns the length of an integrator's step, in milliseconds for a run of everyday length."""
    if result.units.time == "s" and is_usual_duration(result.duration):
        return quantity(1000 * step, "ms", digits)
    return result.span(step, digits)


def _how_far_apart(result: Result[Any], say: Translator) -> str:
    """Returns the words that say how far apart two runs must be to count as different."""
    return say.find(f"{result.spec.system.topic}.apart") or say("spring.apart")


def _accuracy(result: Result[Any], summary: Summary, say: Translator) -> list[Phrase | None]:
    """Returns the sentences on one run's method, how long it is reliable, and its energy drift."""
    if not result.model.is_integrated:
        return [Phrase("accuracy.given")]
    sentences = [_fixed_method(result), _reliability(result, say)]
    if result.energy_drift is not None:
        key = "accuracy.balance" if energy_flows(result) else "accuracy.drift"
        if not result.energy_drift:
            key += "-none"
        drift = number(result.energy_drift, 2)
        sentences.append(Phrase(key, drift=drift, scale=summary.energy_scale))
    return sentences


def _reliability(result: Result[Any], say: Translator) -> Phrase:
    """Returns the sentence on how long the run can be trusted, and how that is known."""
    run = result.run
    key_ending = "-exact" if isinstance(run.method, ClosedForm) else ""
    if run.reliable_until is None:
        time = result.span(run.stop_time, 4) if run.stop_time else result.span(result.duration)
        return Phrase(f"accuracy.whole-run{key_ending}", time=time)
    if run.fails_by_energy:
        key_ending = "-energy"
    time = result.span(run.reliable_until, 3, down=True)
    return Phrase(f"accuracy.until{key_ending}", time=time, apart=_how_far_apart(result, say))


def _accuracy_in_brief(result: Result[Any]) -> Phrase:
    """Returns the accuracy of one run among several, in a few words."""
    until = result.run.reliable_until
    drift = result.energy_drift
    measure = "path" if drift is None else "brief"
    extent = "whole-run" if until is None else "until"
    time = result.span(until or 0, 3, down=True)
    return Phrase(f"accuracy.{measure}-{extent}", time=time, drift=number(drift or 0, 2))


def _accuracy_definitions(result: Result[Any], summary: Summary, say: Translator) -> Phrase:
    """Returns the sentence that defines the terms of ``_accuracy_in_brief``."""
    if not result.model.is_integrated:
        return Phrase("accuracy.given")
    key = "accuracy.path-terms" if result.energy_drift is None else "accuracy.terms"
    return Phrase(key, apart=_how_far_apart(result, say), scale=summary.energy_scale)
