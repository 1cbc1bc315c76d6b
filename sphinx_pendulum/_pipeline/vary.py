"""Expands ``vary`` into the options of each run."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sphinx_pendulum._errors import SetupError, allowed_words, quoted
from sphinx_pendulum._model.system import System
from sphinx_pendulum._options.fields import Option, Values, known_name, read_options
from sphinx_pendulum._options.kinds import Choice
from sphinx_pendulum._options.shared import View
from sphinx_pendulum._options.vary import MOST_RUNS, Variation
from sphinx_pendulum._scene.shapes import Label
from sphinx_pendulum._spelling import split_words
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.numbers import quantity


@dataclass(frozen=True)
class Row:
    """One varied option."""

    option: str
    values: Sequence[Values]
    """For each run, the option with its value."""
    title: Label
    choices: Sequence[Label]
    """A short label for each value, to stand beside ``title``."""
    labels: Sequence[Label]
    """A label for each value that is clear without ``title``."""


def variable_options(system: System) -> list[str]:
    own = (*system.setup_options, *system.shortcuts)
    return [
        "preset",
        *(name for name in own if name not in ("body", "units")),
        "integrator",
        "step",
    ]


def read_rows(
    system: System,
    known: Mapping[str, Option],
    parameters: Mapping[str, Option],
    view: View,
    given: Values,
    say: Translators,
) -> list[Row]:
    if not view.vary:
        if idle := [name for name in ("layout", "labels") if name in given]:
            raise SetupError(f"{idle[0]} has no effect without vary. Add vary, or remove it.")
        return []
    variable = [*dict.fromkeys([*variable_options(system), *parameters])]
    known = {**known, **parameters}
    problems: list[str] = []
    rows = []
    for variation in view.vary:
        name = known_name(variation.option, known)
        if name not in variable:
            problems.append(
                f"vary: {quoted(name)} cannot be varied.{allowed_words(name, variable)}"
            )
            continue
        if name in given:
            problems.append(f"vary: {name} is also set on its own. Keep one of the two.")
        texts = _texts(variation, name, known[name])
        if len(texts) > max(MOST_RUNS.values()):
            raise SetupError(*problems, *_check_counts(view, [len(texts)])[:1])
        readings = [read_options([(name, text)], known) for text in texts]
        hint = " Separate the values by semicolons." * (len(texts) == 1 and "," in texts[0])
        problems += [f"vary: {fault}{hint}" for _, faults in readings for fault in faults]
        if not problems:
            values = [read for read, _ in readings]
            rows.append(_row(system, known[name], name, texts, values, say))
    problems = problems or _check_counts(view, [len(row.values) for row in rows])
    if problems:
        raise SetupError(*problems)
    return with_labels(rows, view.labels or ())


def with_labels(rows: Sequence[Row], labels: Sequence[str]) -> list[Row]:
    """The author's ``labels`` name the values of the first row, then those of the second."""
    named = []
    for row in rows:
        own, labels = labels[: len(row.values)], labels[len(row.values) :]
        named.append(replace(row, choices=own, labels=own) if own else row)
    return named


def run_label(rows: Sequence[Row], picks: Sequence[int], say: Translators) -> Label:
    return say.join(", ", *(row.labels[pick] for row, pick in zip(rows, picks, strict=True)))


def _texts(variation: Variation, name: str, option: Option) -> Sequence[str]:
    """Words may be separated by commas or spaces alone, unless that is one name."""
    first, *rest = variation.values
    is_word = isinstance(option.kind, Choice) or re.fullmatch(r"[a-zA-Z ,]+", first)
    if not rest and is_word and read_options([(name, first)], {name: option})[1]:
        return split_words(first) or [first]
    return variation.values


def _check_counts(view: View, sizes: Sequence[int]) -> list[str]:
    runs, problems = sizes[0] * (sizes[1] if sizes[1:] else 1), []
    if len(sizes) > 1 and view.layout != "picker":
        problems.append(f"vary: the layout {view.layout} varies one option. Use layout picker.")
    elif runs > MOST_RUNS[view.layout]:
        limits = ", ".join(f"{most} for {layout}" for layout, most in MOST_RUNS.items())
        problems.append(
            f"vary: {runs} runs are too many for the layout {view.layout}. Allowed: {limits}."
        )
    if view.labels and len(view.labels) not in (sizes[0], sum(sizes)):
        problems.append(
            f"labels: {sum(sizes)} values need as many labels, not {len(view.labels)}."
            " Separate them by semicolons."
        )
    return problems


def _row(
    system: System,
    option: Option,
    name: str,
    texts: Sequence[str],
    values: Sequence[Values],
    say: Translators,
) -> Row:
    title: Label = option.symbol or (say(f"option.{name}") if say.knows(f"option.{name}") else name)
    choices = [
        _choice(system, option, text, one[name], say)
        for text, one in zip(texts, values, strict=True)
    ]
    labels = choices
    if name not in ("preset", "integrator", "file"):
        labels = [say.join(" = ", title, choice) for choice in choices]
    return Row(name, values, title, choices, labels)


def _choice(system: System, option: Option, text: str, value: object, say: Translators) -> Label:
    if option is system.options.get("file"):
        return text
    if isinstance(value, str):
        key = f"{system.topic}.{value}" if value in system.presets else f"word.{value}"
        return say(key) if say.knows(key) else value
    dimension = option.dimension
    value = value[0] if isinstance(value, tuple) and len(value) == 1 else value
    if dimension and isinstance(value, float) and re.fullmatch(r"[-+0-9.,e]+", text):
        return quantity(dimension.to_bare(value), dimension.unit, 12)
    key = f"word.{text.lower()}"
    return say(key) if say.knows(key) else re.sub(r"(?<=\d),(?=\d)", ".", text)
