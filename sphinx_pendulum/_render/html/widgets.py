"""The inputs that hold a figure's state, with their labels.

They need no ids: a label wraps its input, and a form keeps its radio buttons apart from those of
other figures. A ``css_class`` is given without the prefix ``pendulum-``.
"""

from __future__ import annotations

from xml.etree.ElementTree import Element

from sphinx_pendulum._render.markup import classes, element


def form(*children: Element | None, class_: str | None, style: str | None = None) -> Element:
    """Returns a form that is never sent, and whose state a browser does not restore."""
    # method="dialog" keeps Enter from reloading the page.
    return element(
        "form", *children, class_=class_, style=style, method="dialog", autocomplete="off"
    )


def radio(
    group: str,
    *content: Element | str,
    spoken_name: str | None = None,
    is_checked: bool = False,
    css_class: str = "",
) -> Element:
    """Returns a radio button in its label. One whose content has no text needs a spoken name."""
    checked = "" if is_checked else None
    button = element("input", type="radio", name=group, aria_label=spoken_name, checked=checked)
    return element("label", button, *content, class_=classes([css_class]))


def checkbox(*content: Element, css_class: str) -> Element:
    """Returns a checkbox in a label that looks like a button."""
    box = element("input", type="checkbox")
    return element("label", box, *content, class_=classes(["button", css_class]))


def slider(least: int, most: int, css_class: str, spoken_name: str | None = None) -> Element:
    """Returns a slider that starts at 0. Without a spoken name it is for pointers only."""
    node = element("input", type="range", min=least, max=most, value=0, class_=classes([css_class]))
    if spoken_name:
        node.set("aria-label", spoken_name)
    else:
        node.set("aria-hidden", "true")
        node.set("tabindex", "-1")
    return node
