"""Reads the line of a part."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sphinx_pendulum._errors import SetupError, allowed_words, did_you_mean, quoted
from sphinx_pendulum._formulas.names import WORD, canonical, name_problem
from sphinx_pendulum._formulas.tree import Node
from sphinx_pendulum._options.base_units import SI, BaseUnits
from sphinx_pendulum._options.lines import Line, head_and_keys, label_text, masked, piece, split
from sphinx_pendulum._options.measures import read_value
from sphinx_pendulum._systems.dynamics.language.law import Part

SHAPES = ("bar", "disc", "box")
_LONGEST_NAME = 24


@dataclass(frozen=True)
class Form:
    """How one kind of part is written."""

    names: tuple[str, ...]
    keys: tuple[str, ...]
    required: tuple[str, ...] = ()


FORMS = {
    "mass": Form(("NAME",), ("at", "m", "radius", "label"), ("at",)),
    "body": Form(
        ("NAME",), ("at", "angle", "m", "inertia", "shape", "size", "label"), ("at", "size")
    ),
    "anchor": Form(("NAME",), ("at", "label"), ("at",)),
    "spring": Form(("A", "B"), ("k", "length")),
    "rod": Form(("A", "B"), ()),
    "string": Form(("A", "B"), ("length",)),
    "floor": Form((), ("y",)),
    "wall": Form((), ("x", "y")),
    "curve": Form((), ("at", "s"), ("at", "s")),
    "arrow": Form(("NAME",), ("vector", "label", "unit"), ("vector",)),
}
_SIZES = {"at": (2, 3), "vector": (2, 3), "size": (1, 2)}
_BASES = {"m": "kg", "angle": "rad", "inertia": "kg·m²", "k": "N/m"} | dict.fromkeys(
    ("at", "radius", "size", "length", "x", "y"), "m"
)


def part_names(line: Line) -> tuple[str, tuple[str, ...]]:
    """The kind of a part, and the names after it."""
    head = head_and_keys(line.text)[0]
    kind, *names = head.replace(",", " ").split()
    form = FORMS[kind := kind.lower()]
    if len(names) != len(form.names):
        raise SetupError(f"{quoted(head)} does not fit. Write: {_usage(kind)}")
    for name in names:
        if not re.fullmatch(WORD, name) or len(name) > _LONGEST_NAME:
            raise SetupError(
                f"{quoted(name)} is not a name. Use a letter, then up to {_LONGEST_NAME - 1}"
                " letters, digits or _."
            )
    return kind, tuple(map(canonical, names))


def read_part(line: Line, names: Collection[str], units: BaseUnits) -> Part:
    (kind, own_names), typed = part_names(line), head_and_keys(line.text)[1]
    words, keys = dict[str, str](), dict[str, tuple[Node, ...]]()
    if kind == "curve":
        words["along"] = along = _running_name(typed, names)
        typed = [("s" if canonical(key) == along else key, text) for key, text in typed]
        names = {*names, along}
    for key, text in _checked_keys(kind, typed).items():
        if key in ("label", "unit", "shape"):
            words[key] = _word(key, text)
        elif key == "s":
            keys[key] = _range(text, words["along"], names, units)
        else:
            keys[key] = tuple(_value(one, key, names, units) for one in _components(key, text))
    if kind == "body" and len(keys["size"]) > 1 and words.get("shape") != "box":
        raise SetupError(
            "size has two values, which only a box has. Give a bar's length or a disc's radius."
        )
    if kind == "wall" and len(keys) != 1:
        raise SetupError("a wall needs either x or y. Write: wall x=1")
    return Part(kind, own_names, line, keys, words)


def _usage(kind: str) -> str:
    keys = (f"{key}={'… to …' if key == 's' else '…'}" for key in FORMS[kind].required)
    return " ".join([kind, *FORMS[kind].names, *keys])


def _checked_keys(kind: str, typed: list[tuple[str, str]]) -> Mapping[str, str]:
    form, found = FORMS[kind], dict[str, str]()
    is_disc = any(key.lower() == "shape" and "dis" in text.lower() for key, text in typed)
    for key, text in typed:
        key = "size" if is_disc and key.lower() == "radius" else key.lower()
        if key not in form.keys:
            allowed = f"Allowed: {', '.join(form.keys)}." if form.keys else "It is only drawn."
            raise SetupError(f"{kind} takes no {key}.{did_you_mean(key, form.keys)} {allowed}")
        if key in found:
            raise SetupError(f"{key} is given twice. Keep one.")
        if not text.strip():
            raise SetupError(f"the value of {key} is missing. Write one after the =.")
        found[key] = text
    if missing := [key for key in form.required if key not in found]:
        raise SetupError(f"{missing[0]} is missing. Write: {_usage(kind)}")
    return found


def _running_name(typed: list[tuple[str, str]], names: Collection[str]) -> str:
    along = next((canonical(key) for key, _ in typed if key.lower() != "at"), "s")
    if along in names or name_problem(along):
        raise SetupError(
            f"{along} has another meaning in this figure, so it cannot run along the curve. Use a"
            " free letter, as in u=0 to 1."
        )
    return along


def _word(key: str, text: str) -> str:
    word = label_text(key, text)
    if key == "shape" and (word := word.lower().replace("disk", "disc")) not in SHAPES:
        raise SetupError(f"shape: {quoted(word)} is not known.{allowed_words(word, SHAPES)}")
    return word


def _range(text: str, along: str, names: Collection[str], units: BaseUnits) -> tuple[Node, ...]:
    if len(ends := split(text, r"\bto\b|\.\.\.?|…")) != 2:
        raise SetupError(f"{along}: {quoted(text.strip())} is not a range. Write {along}=0 to 1.")
    read = [read_value(end, "at", set(names) - {along}, units) for end in ends]
    (first, bare), (_, measure) = read
    if (
        measure
        and measure.factor != 1
        and not bare
        and re.fullmatch(r"[-+ .\d]*[1-9][.\d]*", ends[0])
    ):
        raise SetupError(
            f"{along}: {quoted(text.strip())} has a unit on one end only. Give it on both."
        )
    return first, read[1][0]


def _components(key: str, text: str) -> list[str]:
    """A unit after the brackets belongs to each: ``(30, 0) cm``."""
    sizes, parts = _SIZES.get(key, (1,)), [text]
    if sizes != (1,) and (match := re.fullmatch(r" *[(\[](\?*)[)\]](.*)", masked(text))):
        inner, unit = piece(text, *match.span(1)), text[match.start(2) :]
        listed = split(inner, ";" if ";" in masked(inner) else ",")
        if ";" not in inner and re.search(r"\d,\d", masked(inner)) and ", " in masked(inner):
            raise SetupError(
                f"{key}: {quoted(text.strip())} may hold a decimal comma. Write decimals with a"
                " point, and a space after each comma between values."
            )
        if listed[1:] and unit and not all(re.fullmatch(r"[-+ .\de]+", one) for one in listed):
            raise SetupError(
                f"{key}: {quoted(unit.strip())} stands after the brackets. Put it into each value."
            )
        parts = [one + unit for one in listed] if listed[1:] else parts
    if len(parts) not in sizes:
        raise SetupError(
            f"{key}: {quoted(text.strip())} has {len(parts)} value{'s' * (len(parts) > 1)}. Give"
            f" {' or '.join(map(str, sizes))} in brackets, as in {key}=(x, 0)."
        )
    return parts


def _value(text: str, key: str, names: Collection[str], units: BaseUnits) -> Node:
    tree, measure = read_value(text, key, names, units)
    base = _BASES.get(key)
    is_known = base and (units == SI or base in ("m", "kg", "rad"))
    if measure and is_known and measure.base != (units.length if base == "m" else base):
        raise SetupError(
            f"{key}: {quoted(text.strip())} has the unit {measure.text}, which does not fit."
            f" Use {units.length or 'none' if base == 'm' else base}."
        )
    return tree
