"""Writes the explanation of some runs in one language."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.summary import Diagram, Lesson, Remark, Summary
from sphinx_pendulum._options.units import ANGULAR_SPEED, SPEED
from sphinx_pendulum._plots.energy import energy_flows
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

Summarised = tuple[Result[Any], Summary]


def explain(
    runs: Sequence[Summarised], plot_notes: Sequence[Remark], say: Translator
) -> Explanation:
    (first, summary), items = runs[0], [_setup_items(*run, say) for run in runs]
    common = [item for item in items[0] if all(item in others for others in items)]
    details = [Paragraph(f"{', '.join(common)}.", say("setup"))] if common else []
    if len(runs) == 1:
        seen = [*summary.note, *summary.brief, _fixed_method(first), _unreliable_after(first)]
        shown = [Paragraph(_sentences(seen, say), f"{_title(first, say)}.")]
        remarks = [*summary.findings, Remark("accuracy", _accuracy(first, summary, say))]
        remarks = [Remark(r.lead, [s for s in r.sentences if s not in seen]) for r in remarks]
    else:
        # Where methods are compared, their accuracy is the lesson.
        of_methods = any(_fixed_method(result) for result, _ in runs)
        shown = _each_in_brief(runs, of_methods, say)
        each = (
            Phrase.joined(": ", _label(result, say), _accuracy_in_brief(result))
            for result, _ in ([] if of_methods else runs)
        )
        remarks = [Remark("accuracy", [*each, _accuracy_definitions(first, summary, say)])]
    bars = Phrase("energy.bars") if "energy" in first.view.show else None
    remarks += [Remark("show", [*summary.on_motion, bars]), *plot_notes]
    return Explanation(shown, details + _paragraphs(remarks, say))


def lesson_sections(
    result: Result[Any], lesson: Lesson, directive: str, say: Translator
) -> list[Section]:
    physics = [_block(one, say) for one in lesson.physics]
    physics += _method(result, say) if result.spec.model.is_integrated else []
    experiments = (_titled(key, say) for key in lesson.experiments)
    questions = lesson.questions or ["question.differs"]
    return [
        Section(say("tab.physics"), physics),
        Section(say("tab.questions"), [_titled(key, say) for key in questions]),
        Section(say("tab.try"), [Paragraph(say("try.recipe")), Listing(directive), *experiments]),
    ]


def _block(item: Words | Equation | Sequence[Diagram], say: Translator) -> Block:
    if isinstance(item, str | Phrase):
        return _titled(item, say)
    return item if isinstance(item, Equation) else Diagrams()


def _method(result: Result[Any], say: Translator) -> list[Block]:
    method = _fixed_method(result) or Phrase("method.auto")
    if step := result.facts.get("verlet_step"):
        method = Phrase("method.verlet", step=quantity(1000 * step, "ms", 3))
    how = (
        [Phrase("method.exact")] if "is_exact" in result.facts else [Phrase("method.steps"), method]
    )
    return [
        Paragraph(_sentences(how, say), say("method")),
        _titled("method.trust" if result.energy_drift is not None else "method.check", say),
    ]


def _sentences(parts: Iterable[Words | None], say: Translator) -> str:
    return " ".join(dict.fromkeys(say.of(part) for part in parts if part))


def _paragraphs(remarks: Iterable[Remark], say: Translator) -> list[Paragraph]:
    """Remarks with the same lead become one, unless they begin differently."""
    merged: dict[tuple[str, str], list[Words | None]] = {}
    for remark in remarks:
        opening = "" if remark.lead == "mechanism.plots" else _sentences(remark.sentences[:1], say)
        merged.setdefault((remark.lead, opening), []).extend(remark.sentences)
    texts = ((_sentences(parts, say), lead) for (lead, _), parts in merged.items())
    return [Paragraph(text, say(lead)) for text, lead in texts if text]


def _titled(message: Words, say: Translator) -> Paragraph:
    """A paragraph under the message's title. A string is the key of a message."""
    phrase = Phrase(message) if isinstance(message, str) else message
    return Paragraph(say.of(phrase), say.find(f"{phrase.key}-title"))


def _title(result: Result[Any], say: Translator) -> str:
    system, preset = result.spec.system, result.spec.preset
    key = f"{system.topic}.{preset or 'custom'}"
    is_shipped = system.topic and (not preset or result.spec.is_preset_shipped)
    return (is_shipped and say.find(key)) or preset or system.name


def _setup_items(result: Result[Any], summary: Summary, say: Translator) -> list[str]:
    """Each number that has a symbol. Starting speeds that are all zero are "from rest"."""
    numbers, items = result.spec.numbers, []
    speeds = [name for name, (one, _) in numbers.items() if one.dimension in (SPEED, ANGULAR_SPEED)]
    at_rest = not any(np.any(numbers[name][1]) for name in speeds)
    for name, (option, amount) in numbers.items():
        if name in speeds and at_rest:
            items.append(say("from-rest"))
        elif option.symbol and (not option.stated or option.stated(result.setup)):
            text = summary.values[name].text if name in summary.values else str(amount)
            items.append(equals(option.symbol, f"({text})" if isinstance(amount, tuple) else text))
    own = [say.of(item) for item in summary.setup]
    return [*dict.fromkeys([*own, *items] if result.spec.system.takes_body else [*items, *own])]


def _each_in_brief(
    runs: Sequence[Summarised], with_accuracy: bool, say: Translator
) -> list[Paragraph]:
    """A note that all runs share comes first, and no note is said twice."""
    notes = [_sentences(summary.note, say) for _, summary in runs]
    said = set(notes) if len(set(notes)) == 1 else set()
    found = [Paragraph(note) for note in said if note]
    for (result, summary), note in zip(runs, notes, strict=True):
        parts = [None if note in said else note, *summary.brief, _fixed_method(result)]
        parts.append(_accuracy_in_brief(result) if with_accuracy else _unreliable_after(result))
        if text := _sentences(parts, say):
            found.append(Paragraph(text, f"{_label(result, say)}:"))
        said.add(note)
    return found


def _label(result: Result[Any], say: Translator) -> str:
    return in_language(result.spec.label, say.language)


def _unreliable_after(result: Result[Any]) -> Phrase | None:
    if (until := result.run.reliable_until) is None:
        return None
    return Phrase("accuracy.caution", time=result.span(until, 3, down=True))


def _fixed_method(result: Result[Any]) -> Phrase | None:
    timing = result.spec.timing
    unit = result.units.time
    step = quantity(1000 * timing.step, "ms") if unit == "s" else result.span(timing.step)
    return (
        None if timing.integrator == "auto" else Phrase(f"accuracy.{timing.integrator}", step=step)
    )


def _apart(result: Result[Any], say: Translator) -> str:
    """The words that say how far apart two runs must be to count as different."""
    return say.find(f"{result.spec.system.topic}.apart") or say("spring.apart")


def _accuracy(result: Result[Any], summary: Summary, say: Translator) -> list[Phrase | None]:
    if not result.spec.model.is_integrated:
        return [Phrase("accuracy.given")]
    end = result.spec.end
    whole = result.span(end, 4) if end else result.span(result.spec.timing.duration)
    second_run = "-exact" * ("is_exact" in result.facts)
    reliable = Phrase(f"accuracy.whole-run{second_run}", time=whole)
    if result.run.reliable_until is not None:
        time = result.span(result.run.reliable_until, 3, down=True)
        reliable = Phrase(f"accuracy.until{second_run}", time=time, apart=_apart(result, say))
    if result.energy_drift is None:
        return [_fixed_method(result), reliable]
    key = "accuracy.balance" if energy_flows(result) else "accuracy.drift"
    drift = Phrase(key, drift=number(result.energy_drift, 2), scale=summary.energy_scale)
    return [_fixed_method(result), reliable, drift]


def _accuracy_in_brief(result: Result[Any]) -> Phrase:
    until, drift = result.run.reliable_until, result.energy_drift
    span = "whole-run" if until is None else "until"
    key = f"accuracy.{'path' if drift is None else 'brief'}-{span}"
    return Phrase(key, time=result.span(until or 0, 3, down=True), drift=number(drift or 0, 2))


def _accuracy_definitions(result: Result[Any], summary: Summary, say: Translator) -> Phrase:
    if not result.spec.model.is_integrated:
        return Phrase("accuracy.given")
    key = "accuracy.path-terms" if result.energy_drift is None else "accuracy.terms"
    return Phrase(key, apart=_apart(result, say), scale=summary.energy_scale)
