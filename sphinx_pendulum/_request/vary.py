"""Reads the options ``vary`` and ``labels``: the values of each run, and their names."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sphinx_pendulum._errors import Problem, SetupError, allowed_words, quoted
from sphinx_pendulum._model.system import System
from sphinx_pendulum._options.fields import Option, Values, known_name, read_options
from sphinx_pendulum._options.kinds import Choice
from sphinx_pendulum._options.shared import View
from sphinx_pendulum._options.vary import MOST_RUNS, Variation
from sphinx_pendulum._scene.shapes import Label
from sphinx_pendulum._spelling import split_words
from sphinx_pendulum._tex.symbols import with_dollars
from sphinx_pendulum._text.catalog import Translators
from sphinx_pendulum._text.numbers import quantity_in


@dataclass(frozen=True)
class VariedOption:
    """An option that ``vary`` gives several values. A picker has a row of buttons for each."""

    name: str
    values: Sequence[Values]
    """Each of these holds the option alone, with one of its values."""
    title: Label
    """The option's symbol or translated name."""
    choices: Sequence[Label]
    """A short label for each value, to stand beside ``title``."""
    labels: Sequence[Label]
    """A label for each value that is clear without ``title``."""


def variable_options(system: System) -> list[str]:
    """Returns the names of the system's options that ``vary`` accepts."""
    of_setup = [*system.setup_options, *system.shortcuts]
    variable = [name for name in of_setup if name not in ("body", "units")]
    return ["preset", *variable, "integrator", "step"]


def read_varied_options(
    system: System,
    known: Mapping[str, Option],
    parameters: Mapping[str, Option],
    view: View,
    given: Values,
    say: Translators,
) -> list[VariedOption]:
    """Returns each option that ``vary`` names, or raises ``SetupError`` with all its mistakes.

    ``known`` are the directive's options, ``parameters`` those that its body declares, and
    ``given`` those that the author has set.
    """
    if not view.vary:
        for name in ("layout", "labels"):
            if name in given:
                raise SetupError(f"{name} has no effect without vary. Add vary, or remove it.")
        return []
    allowed = list(dict.fromkeys([*variable_options(system), *parameters]))
    known = {**known, **parameters}
    problems: list[Problem] = []
    varied = []
    for variation in view.vary:
        name = known_name(variation.option, known)
        if name not in allowed:
            problems.append(
                Problem(f"vary: {quoted(name)} cannot be varied.{allowed_words(name, allowed)}")
            )
            continue
        if name in given:
            problems.append(Problem(f"vary: {name} is also set on its own. Keep one of the two."))
        texts = _texts_of_values(variation, name, known[name])
        if len(texts) > max(MOST_RUNS.values()):
            # Reading so many values would take long, and might give a problem for each.
            raise SetupError(*problems, _count_problems(view, [len(texts)])[0])
        values, value_problems = _read_values(name, texts, known)
        problems += value_problems
        if not problems:
            varied.append(_labelled(system, known[name], name, texts, values, say))
    if not problems:
        problems = _count_problems(view, [len(option.values) for option in varied])
    if problems:
        raise SetupError(*problems)
    return with_labels(varied, view.labels or ())


def with_labels(varied: Sequence[VariedOption], labels: Sequence[str]) -> list[VariedOption]:
    """Returns the options with the author's labels, which name their values in order."""
    labelled = []
    start = 0
    for option in varied:
        end = start + len(option.values)
        own_labels = labels[start:end]
        if own_labels:
            labelled.append(replace(option, choices=own_labels, labels=own_labels))
        else:
            labelled.append(option)
        start = end
    return labelled


def run_label(varied: Sequence[VariedOption], picks: Sequence[int], say: Translators) -> Label:
    """Returns the label of one run. ``picks`` has the index of its value of each option."""
    labels = (option.labels[pick] for option, pick in zip(varied, picks, strict=True))
    return say.join(", ", *labels)


def _texts_of_values(variation: Variation, name: str, option: Option) -> Sequence[str]:
    """Returns the text of each value. Commas or spaces separate words that are not one name."""
    if len(variation.values) > 1:
        return variation.values
    text = variation.values[0]
    if isinstance(option.kind, Choice) or re.fullmatch(r"[a-zA-Z ,]+", text):
        _, problems = read_options([(name, text)], {name: option})
        if problems:
            return split_words(text) or [text]
    return variation.values


def _read_values(
    name: str, texts: Sequence[str], known: Mapping[str, Option]
) -> tuple[list[Values], list[Problem]]:
    """Returns the option as read from each text, and the problems of those that are unreadable."""
    readings = []
    problems = []
    for text in texts:
        values, text_problems = read_options([(name, text)], known)
        readings.append(values)
        problems += [problem.about("vary") for problem in text_problems]
    if len(texts) == 1 and "," in texts[0]:
        hint = "Separate the values by semicolons."
        problems = [replace(problem, text=f"{problem.text} {hint}") for problem in problems]
    return readings, problems


def _count_problems(view: View, counts: Sequence[int]) -> list[Problem]:
    """Returns what is wrong with the number of runs or labels, given each option's count."""
    runs = math.prod(counts)
    texts = []
    if len(counts) > 1 and view.layout != "picker":
        texts.append(f"vary: the layout {view.layout} varies one option. Use layout picker.")
    elif runs > MOST_RUNS[view.layout]:
        limits = ", ".join(f"{most} for {layout}" for layout, most in MOST_RUNS.items())
        texts.append(
            f"vary: {runs} runs are too many for the layout {view.layout}. Allowed: {limits}."
        )
    if view.labels and len(view.labels) not in (counts[0], sum(counts)):
        texts.append(
            f"labels: {sum(counts)} values need as many labels, not {len(view.labels)}."
            " Separate them by semicolons."
        )
    return [Problem(text) for text in texts]


def _labelled(
    system: System,
    option: Option,
    name: str,
    texts: Sequence[str],
    values: Sequence[Values],
    say: Translators,
) -> VariedOption:
    """Returns the varied option with the labels that it has unless the author gives others."""
    title = with_dollars(option.symbol) or _translated(f"option.{name}", name, say)
    choices = [
        _choice_label(system, option, text, reading[name], say)
        for text, reading in zip(texts, values, strict=True)
    ]
    labels = choices
    if name not in ("preset", "integrator", "file"):
        labels = [say.join(" = ", title, choice) for choice in choices]
    return VariedOption(name, values, title, choices, labels)


def _choice_label(
    system: System, option: Option, text: str, value: object, say: Translators
) -> Label:
    """Returns the short label of one value: a word translated, or a number with its unit."""
    if option is system.options.get("file"):
        return text
    if isinstance(value, str):
        key = f"{system.topic}.{value}" if value in system.presets else f"word.{value}"
        return _translated(key, value, say)
    dimension = option.dimension
    if isinstance(value, tuple) and len(value) == 1:
        value = value[0]
    if dimension and isinstance(value, float) and re.fullmatch(r"[-+0-9.,e]+", text):
        return quantity_in(dimension.to_bare(value), dimension.unit, 12)
    with_decimal_points = re.sub(r"(?<=\d),(?=\d)", ".", text)
    return _translated(f"word.{text.lower()}", with_decimal_points, say)


def _translated(key: str, fallback: str, say: Translators) -> Label:
    """Returns the message of that key, or the fallback if the catalogs have none."""
    return say(key) if say.knows(key) else fallback
