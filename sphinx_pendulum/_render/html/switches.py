"""Rows of radio buttons that decide which parts of a figure are displayed.

One mechanism serves the picker, the language switch and the tabs. The third button of the row
``tab``, for example, has the class ``pendulum-is-tab2``. A part with the class ``pendulum-if-tab2``
is hidden unless that button is checked. Where the stylesheet or ``:has()`` is missing, the rows
stay hidden, and the first choice and all tabs show.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from sphinx_pendulum._options.vary import MOST_RUNS
from sphinx_pendulum._render.html.indices import with_indices
from sphinx_pendulum._render.html.widgets import radio
from sphinx_pendulum._render.markup import condition, element
from sphinx_pendulum._scene.shapes import Label

PICKER_ROWS = ("first", "second")
"""The names of a picker's rows. It has one for each option that is varied."""
_MOST_CHOICES = {
    "first": MOST_RUNS["picker"],
    "second": MOST_RUNS["picker"],
    "language": 8,
    "tab": 4,
}
"""The stylesheet has rules for this many choices in each row."""


def switch(
    row: str, title: Label, choices: Sequence[Label], surprise: Label | None = None
) -> Element:
    """Returns a row of buttons, with the first one checked. ``surprise`` labels a random choice."""
    buttons = []
    for index, choice in enumerate(choices):
        css_class = f"chip pendulum-is-{row}{index}"
        buttons.append(radio(row, *words(choice), is_checked=index == 0, css_class=css_class))
    if surprise:
        checkbox = element("input", type="checkbox")
        buttons.append(element("label", checkbox, *words(surprise), class_="pendulum-surprise"))
    legend = element("legend", *words(title))
    return element("fieldset", legend, *buttons, class_=f"pendulum-row pendulum-{row}", hidden="")


def shown_when(node: Element, **choices: int) -> Element:
    """Returns ``node`` in a wrapper that is displayed only while each named row has that choice."""
    is_hidden_without_css = any(choice > 0 for row, choice in choices.items() if row != "tab")
    return element(
        "div" if node.tag == "div" else "span",
        node,
        class_=condition(**choices),
        hidden="" if is_hidden_without_css else None,
    )


def shown_when_picked(picks: Sequence[int], node: Element) -> Element:
    """Returns ``node``, displayed only while the picker's rows have those choices, if any."""
    if not picks:
        return node
    return shown_when(node, **dict(zip(PICKER_ROWS, picks, strict=False)))


def words(label: Label) -> list[Element | str]:
    """Returns a label as children for an element, so that it follows the language switch."""
    if isinstance(label, str):
        return with_indices(label)
    different_texts = set(label.values())
    if len(different_texts) == 1:
        return with_indices(different_texts.pop())
    return [
        shown_when(element("span", *with_indices(text), lang=language), language=index)
        for index, (language, text) in enumerate(label.items())
    ]


def switch_rules() -> Iterator[str]:
    """Yields the CSS that hides each part whose button is not checked. Paper shows all tabs."""
    for row, most_choices in _MOST_CHOICES.items():
        # Surprise me must be able to overrule one row of a picker, and not the other.
        hide = f"--_not-{row}:none" if row in PICKER_ROWS else "display:none!important"
        yield "@media screen{" if row == "tab" else "@media all{"
        for choice in range(most_choices):
            is_chosen = f":has(.pendulum-is-{row}{choice}>:checked)"
            yield f".pendulum-figure:not({is_chosen}) .pendulum-if-{row}{choice}{{{hide}}}\n"
        yield "}"


def surprise_rules() -> Iterator[str]:
    """Yields the CSS that connects ``css/surprise.css`` with each choice of a picker.

    That file works out ``--_drawn``, the choice to show, from ``--_choices``, how many there are,
    and ``--_choice``, the one that is checked.
    """
    choices = range(MOST_RUNS["picker"])
    for choice in choices:
        # The button follows the last choice, so its position tells how many there are.
        button = f".pendulum-surprise:nth-of-type({choice + 2})"
        yield f".pendulum-figure:has({button}){{--_choices:{choice + 1}}}\n"
    for row in PICKER_ROWS:
        figure = f".pendulum-figure:has(.pendulum-{row}>.pendulum-surprise)"
        hide_all = f'{figure} [class*="if-{row}"]{{--_not-{row}:none}}'
        yield f"@container style(--_dice:1){{{hide_all}}}\n"
        for choice in choices:
            button = f".pendulum-is-{row}{choice}"
            show_part = f"{figure} .pendulum-if-{row}{choice}{{--_not-{row}:initial}}"
            mark_button = f"{figure} {button}{{--_chosen:var(--_rod);--_on-chosen:var(--_paper)}}"
            yield f"{figure}:has({button}>:checked){{--_choice:{choice}}}\n"
            yield f"@container style(--_drawn:{choice}){{{show_part}{mark_button}}}\n"
