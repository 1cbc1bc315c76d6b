"""Inputs and their labels. They need no ids: a label wraps its input, and a form scopes names."""

from __future__ import annotations

from xml.etree.ElementTree import Element

from sphinx_pendulum._render.markup import classes, element


def form(*children: Element | None, class_: str | None, style: str | None = None) -> Element:
    # method="dialog" keeps Enter from reloading the page.
    return element(
        "form", *children, class_=class_, style=style, method="dialog", autocomplete="off"
    )


def radio(
    group: str,
    *content: Element | str,
    name: str | None = None,
    chosen: bool = False,
    hook: str = "",
) -> Element:
    """``name`` is for screen readers, where there is no ``content``."""
    checked = "" if chosen else None
    button = element("input", type="radio", name=group, aria_label=name, checked=checked)
    return element("label", button, *content, class_=classes([hook]))


def checkbox(*content: Element, hook: str) -> Element:
    box = element("input", type="checkbox")
    return element("label", box, *content, class_=classes(["button", hook]))


def slider(least: int, most: int, hook: str, name: str | None = None) -> Element:
    """It starts at 0. Without a ``name`` it is for pointers only."""
    reach = {"aria_label": name} if name else {"aria_hidden": "true", "tabindex": "-1"}
    kind = classes([hook])
    return element("input", type="range", min=least, max=most, value=0, class_=kind, **reach)
