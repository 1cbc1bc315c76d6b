"""The role that prints a value of a named figure's run, or a formula of its values.

Its text is ``FIGURE.VALUE``, ``FIGURE.at(VARIABLE, TIME)`` or ``FIGURE.(FORMULA)``, with
``FIGURE.2`` for a figure's second run. The figure may stand on a page that has not been read yet.
So the role leaves a placeholder, which ``resolve_numbers`` fills in when the page is written.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from typing import cast

from docutils import nodes
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxRole

from sphinx_pendulum._errors import Problem, SetupError, did_you_mean, quoted
from sphinx_pendulum._formulas.evaluate import evaluate
from sphinx_pendulum._formulas.parser import parse
from sphinx_pendulum._formulas.tree import Name, Node, names_in, spelled
from sphinx_pendulum._model.formula_units import advice_on_label, unit_of_formula
from sphinx_pendulum._options.fields import known_name
from sphinx_pendulum._pipeline.build import results_of
from sphinx_pendulum._request.request import Request
from sphinx_pendulum._simulation.between_samples import Instants
from sphinx_pendulum._spelling import keyword
from sphinx_pendulum._sphinx.figure_index import Entry, cache_of, figure_index, named_figures
from sphinx_pendulum._sphinx.latex.symbols import inline
from sphinx_pendulum._sphinx.log import advise, warn
from sphinx_pendulum._sphinx.role_instants import Reading, calls_in, read
from sphinx_pendulum._text.numbers import quantity, quantity_in
from sphinx_pendulum._units.parser import find_unit
from sphinx_pendulum._units.readable import DAY

_UNIT_AND_DIGITS = r" ?(?:\[(?P<unit>[^][]*)\])? ?(?:(?P<digits>[1-9]) digits?)?"
_FORMULA = re.compile(rf"\((?P<formula>.*)\){_UNIT_AND_DIGITS}")
"""Matches ``(FORMULA) [UNIT] N digits``, in which the unit and the digits are optional."""
_LONE_INSTANT = re.compile(rf"(?P<formula>at ?\(.*\)){_UNIT_AND_DIGITS}")
_MOST_ENTRIES_LISTED = 4
_USUAL_DIGITS = 3
"""A formula's result is printed with this many digits, unless the author asks for others."""

_Amounts = Mapping[str, float | Sequence[float] | None]
"""The values of a run by their names, in SI units and radians. Some are lists, or are missing."""


class NumberRole(SphinxRole):
    """Leaves a placeholder, and notes that the page must be written again if the figure changes."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        figure, dot, value = _split(" ".join(self.text.split()))
        # A figure's name is read as docutils reads it, but a parameter's capitals count.
        figure = nodes.fully_normalize_name(figure)
        target = figure + dot + value
        # In "fig.2", the 2 may be part of the name or the number of a run, so the page depends on
        # both.
        for name in (figure, re.sub(r"\.\d+$", "", figure)):
            entry = Entry("", frozenset(), target, quotes=name)
            figure_index(self.env).setdefault(self.env.docname, []).append(entry)
        node = nodes.inline(self.rawtext, "?", pendulum_target=target)
        self.set_source_info(node)
        return [node], []


def resolve_numbers(document: nodes.document, env: BuildEnvironment, latex: bool) -> None:
    """Puts the number into each placeholder of a page, or warns why there is none."""
    pending = [node for node in document.findall(nodes.inline) if "pendulum_target" in node]
    if not pending:
        return
    figures = _Figures(env)
    for node in pending:
        try:
            if isinstance(node.parent, nodes.title):
                raise SetupError("a heading is copied to other pages unresolved. Use the text.")
            text, advice = _look_up(node.attributes.pop("pendulum_target"), figures)
        except SetupError as error:
            warn(f"pendulum: {error}", "input", node)
            continue
        node[:] = inline(text, latex)
        if advice:
            advise(f"pendulum: {advice}", env.config, node)


def _split(target: str) -> tuple[str, str, str]:
    """Returns the figure, the dot and the value. A formula may hold dots of its own."""
    opening = re.search(r"\.(?=(at ?)?\(.*\))", target)
    if opening:
        return target[: opening.start()], ".", target[opening.end() :]
    return target.rpartition(".")


class _Figures:
    """The figures that have a name. The runs of one are loaded only if an instant is asked for."""

    def __init__(self, env: BuildEnvironment) -> None:
        self._env = env
        self.entries = named_figures(env)
        self._runs: dict[str, list[Instants]] = {}

    def instants(self, name: str, run: int) -> Instants:
        """Returns what finds the values of a figure's run, which counts from 1, at any time."""
        if name not in self._runs:
            request = cast(Request, self.entries[name].request)
            self._runs[name] = [*map(Instants, results_of(request, cache_of(self._env)))]
        return self._runs[name][run - 1]


def _look_up(target: str, figures: _Figures) -> tuple[str, Problem | None]:
    """Returns the text that the role prints, and any advice about it."""
    name, _, value = _split(target)
    run = 1
    numbered = re.fullmatch(r"(.*)\.([0-9]{1,4})", name)
    if numbered and name not in figures.entries:
        name = numbered[1]
        run = int(numbered[2])
    if name not in figures.entries:
        raise SetupError(
            f"{quoted(target)} names no figure.{did_you_mean(name, figures.entries)}"
            " Write NAME.VALUE, with the :name: of a figure that has no error."
        )
    figure = figures.entries[name]
    run_count = len(figure.numbers)
    if not 1 <= run <= run_count:
        raise SetupError(f"{quoted(name)} has no run {run}. Allowed: 1 to {run_count}.")
    texts = figure.numbers[run - 1]
    amounts = figure.amounts[run - 1]
    if re.match(r"(at ?)?\(", value):
        return _Formulas(texts, amounts, partial(figures.instants, name, run)).printed(value)
    return _value_text(name, value, texts, amounts), None


def _value_text(figure: str, typed: str, texts: Mapping[str, str], amounts: _Amounts) -> str:
    """Returns the text of a value, or of one entry of a list, such as ``events_1``."""
    name = known_name(typed, texts)
    if name in texts:
        return texts[name]
    start, _, place = typed.rpartition("_")
    list_name = known_name(start, texts)
    if place.isdecimal() and isinstance(amounts.get(list_name), Sequence):
        entries = texts[list_name].split(", ")
        if len(place) < 10 and 1 <= int(place) <= len(entries):
            return entries[int(place) - 1]
        raise SetupError(
            f"{quoted(figure)} has no value {quoted(typed)}. Allowed: {list_name}_1"
            + (f" to {list_name}_{len(entries)}." if len(entries) > 1 else ".")
        )
    if "events" in (name, list_name):
        raise SetupError(
            f"{quoted(figure)} has no events: nothing leaves, lands, sticks or slips in its run."
            " Use a longer duration, or another start."
        )
    raise SetupError(
        f"{quoted(figure)} has no value {quoted(typed)}.{did_you_mean(keyword(typed), texts)}"
        f" Allowed: {', '.join(texts)}. For a variable, write at(VARIABLE, TIME)."
    )


class _Formulas:
    """Works out formulas of one run's values."""

    def __init__(
        self, texts: Mapping[str, str], amounts: _Amounts, instants: Callable[[], Instants]
    ) -> None:
        """``texts`` are the run's values as they are printed, with their units."""
        self._instants = instants
        self._numbers = _single_numbers(amounts)
        self._listed = ", ".join(_listed_names(amounts))
        self._is_in_si = _counts_in_si(texts, self._numbers)
        self._units = {name: _printed_unit(text) for name, text in texts.items()}
        self._readings: dict[str, Reading] = {}
        """The result of each ``at``, by the name that stands for it in a formula."""

    def printed(self, typed: str) -> tuple[str, Problem | None]:
        """Returns the printed result of a formula with its unit and digits, and any advice."""
        match = _FORMULA.fullmatch(typed) or _LONE_INSTANT.fullmatch(typed)
        if not match or (match.re is _LONE_INSTANT and not _is_one_call(match["formula"])):
            raise SetupError(
                f"{quoted(typed)} cannot be read. Write NAME.(FORMULA) or NAME.at(VARIABLE, TIME),"
                " and after it, if you like, a unit and up to 9 digits, as in"
                " fig.(period / 2) [ms] 4 digits."
            )
        formula = match["formula"]
        tree, amount = self._worked_out(formula)
        typed_unit = (match["unit"] or "").strip()
        if match.re is _LONE_INSTANT and not typed_unit:
            unit = self._readings[names_in(tree)[0].name].unit
        else:
            unit = unit_of_formula(typed_unit, tree, self._unit_of_name)
        text = quantity_in(amount * unit.per_si, unit.text, int(match["digits"] or _USUAL_DIGITS))
        advice = [reading.advice for reading in self._readings.values()]
        if self._is_in_si:
            advice.append(advice_on_label(f"({formula})", unit))
        return text, next(filter(None, advice), None)

    def _worked_out(self, formula: str) -> tuple[Node, float]:
        """Returns the tree of a formula and its value, or raises ``SetupError``."""
        with_names = formula
        for call in calls_in(formula):
            reading = read(call, self._instants(), lambda time: self._worked_out(time)[1])
            name = next(f"at{number}" for number in count(1) if f"at{number}" not in self._numbers)
            self._readings[name] = reading
            self._numbers[name] = reading.amount
            self._units[name] = reading.unit.text
            with_names = with_names.replace(call.text, f" {name} ", 1)
        try:
            tree = parse(with_names, self._numbers)
            amount = float(evaluate(tree, self._value_of))
        except SetupError as error:
            raise SetupError(
                f"{quoted(formula)}: {error} Values: {self._listed}. For a variable, write"
                " at(VARIABLE, TIME)."
            ) from None
        if not math.isfinite(amount):
            raise SetupError(
                f"{quoted(formula)} has no finite value. Look for a division by zero, or a root or"
                " logarithm of a negative number."
            )
        return tree, amount

    def _value_of(self, used: Name) -> float:
        if spelled(used) not in self._numbers:
            raise SetupError(f"the figure has no value {quoted(spelled(used))}.")
        return self._numbers[spelled(used)]

    def _unit_of_name(self, name: str) -> str:
        return self._units.get(name, "") if self._is_in_si else ""


def _is_one_call(formula: str) -> bool:
    return [call.text for call in calls_in(formula)] == [formula]


def _printed_unit(text: str) -> str:
    """Returns the unit of a printed value, which stands after a no-break space."""
    unit = text.rpartition("\u00a0")[2]
    return "day" if unit == DAY else unit


def _counts_in_si(texts: Mapping[str, str], numbers: Mapping[str, float]) -> bool:
    """Returns whether a run keeps its values in metres and seconds, and not in units of its own."""
    duration = texts.get("duration", "")
    if _printed_unit(duration) != "s" and duration != quantity(numbers.get("duration", 0), "s"):
        return False
    for name, number in numbers.items():
        text = texts.get(name, "")
        unit = find_unit(_printed_unit(text))
        # In SI, a length that is printed as 3 km would be kept as 3000.
        is_scaled_length = unit and unit.exponents and unit.exponents.length and unit.factor != 1
        if number and is_scaled_length and text == quantity_in(number, _printed_unit(text)):
            return False
    return True


def _single_numbers(amounts: _Amounts) -> dict[str, float]:
    """Returns the names that a formula may use. The list ``modes`` gives ``modes_1`` and so on."""
    numbers: dict[str, float] = {}
    for name, amount in amounts.items():
        if isinstance(amount, Sequence):
            for place, entry in enumerate(amount, 1):
                # An author's parameter of that name comes first.
                numbers.setdefault(f"{name}_{place}", entry)
        elif amount is not None:
            numbers[name] = amount
    return numbers


def _listed_names(amounts: _Amounts) -> Iterator[str]:
    """Yields those names for a message, which gives only the ends of a long list."""
    for name, amount in amounts.items():
        if isinstance(amount, Sequence) and len(amount) > _MOST_ENTRIES_LISTED:
            yield f"{name}_1 to {name}_{len(amount)}"
        else:
            yield from _single_numbers({name: amount})
