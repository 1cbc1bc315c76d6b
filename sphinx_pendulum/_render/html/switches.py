"""Rows of radio buttons that decide which parts of a figure are displayed.

One mechanism serves the picker, the language switch and the tabs. Where the stylesheet or
``:has()`` is missing, the rows stay hidden and the first choice shows.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from sphinx_pendulum._options.vary import MOST_RUNS
from sphinx_pendulum._render.html.widgets import radio
from sphinx_pendulum._render.markup import condition, element
from sphinx_pendulum._scene.shapes import Label

PICKER_ROWS = ("first", "second")
_MOST_CHOICES = {
    "first": MOST_RUNS["picker"],
    "second": MOST_RUNS["picker"],
    "language": 8,
    "tab": 4,
}


def when(node: Element, **choices: int) -> Element:
    """``node``, displayed only while each named row has that choice."""
    names = condition(**choices)
    hidden = "" if any(choice for row, choice in choices.items() if row != "tab") else None
    return element("div" if node.tag == "div" else "span", node, class_=names, hidden=hidden)


def picked(picks: Sequence[int], node: Element) -> Element:
    return when(node, **dict(zip(PICKER_ROWS, picks, strict=False))) if picks else node


def words(label: Label) -> list[Element | str]:
    """Text that follows the language switch."""
    if isinstance(label, str):
        return [label]
    if len(set(label.values())) == 1:
        return [next(iter(label.values()))]
    spans = (element("span", text, lang=language) for language, text in label.items())
    return [when(span, language=place) for place, span in enumerate(spans)]


def switch(
    row: str, title: Label, choices: Sequence[Label], surprise: Label | None = None
) -> Element:
    chips = [
        radio(row, *words(choice), chosen=not place, hook=f"chip pendulum-is-{row}{place}")
        for place, choice in enumerate(choices)
    ]
    if surprise:
        dice = element("input", type="checkbox")
        chips.append(element("label", dice, *words(surprise), class_="pendulum-surprise"))
    legend = element("legend", *words(title))
    return element("fieldset", legend, *chips, class_=f"pendulum-row pendulum-{row}", hidden="")


def rules() -> Iterator[str]:
    for row, most in _MOST_CHOICES.items():
        # Surprise me must be able to overrule one row of a picker, and not the other.
        hide = f"--_not-{row}:none" if row in PICKER_ROWS else "display:none!important"
        yield "@media screen{" if row == "tab" else "@media all{"
        for name in (f"{row}{choice}" for choice in range(most)):
            chosen = f":has(.pendulum-is-{name}>:checked)"
            yield f".pendulum-figure:not({chosen}) .pendulum-if-{name}{{{hide}}}\n"
        yield "}"


def surprise_rules() -> Iterator[str]:
    """What surprise.css needs for each choice."""
    choices = range(MOST_RUNS["picker"])
    for choice in choices:
        last = f".pendulum-surprise:nth-of-type({choice + 2})"
        yield f".pendulum-figure:has({last}){{--_choices:{choice + 1}}}\n"
    for row in PICKER_ROWS:
        figure = f".pendulum-figure:has(.pendulum-{row}>.pendulum-surprise)"
        yield f'@container style(--_dice:1){{{figure} [class*="if-{row}"]{{--_not-{row}:none}}}}\n'
        for choice in choices:
            chip, part = (f".pendulum-{word}-{row}{choice}" for word in ("is", "if"))
            yield f"{figure}:has({chip}>:checked){{--_choice:{choice}}}\n"
            yield f"@container style(--_drawn:{choice}){{{figure} {part}{{--_not-{row}:initial}}"
            yield f"{figure} {chip}{{--_chosen:var(--_rod);--_on-chosen:var(--_paper)}}}}\n"
