"""Splits the text of one directive, in reStructuredText or MyST, into its parts.

It serves programs that run neither docutils nor MyST's parser, and follows the rules of those two.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence
from itertools import takewhile

from sphinx_pendulum._errors import SetupError, quoted
from sphinx_pendulum._request.typed_directive import TypedDirective
from sphinx_pendulum._systems import find_system

_RST_START = re.compile(r"\.\. +(?P<name>[\w-]+) ?::(?P<argument>(?: .*)?)")
_MYST_START = re.compile(
    r"(?P<fence>`{3,}|~{3,}|:{3,}) *(?P<brace>\{)?(?P<name>[\w-]+)"
    r"(?(brace)\}|(?= |$))(?P<argument>.*)"
)
"""Matches an opening fence. The name may lack its braces, as it must for Pandoc."""
_RST_OPTION = re.compile(r":([^\s:][^:]*):(?: +(.*))?")
_YAML_OPTION = re.compile(r"([^\s:][^:]*):(?: +(.*))?")
_YAML_RULE = re.compile(r"-{3,}")
_YAML_QUOTED = re.compile(r"""(?:"((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)')(?:\s+#.*)?""")
_YAML_BLOCK = re.compile(r"[|>][+-]?")
_YAML_COMMENT = re.compile(r"(?:^|\s)#.*")

_Options = list[tuple[str, str]]


def parse_directive(text: str, file: str = "", line: int = 1) -> TypedDirective:
    """Returns the parts of a directive whose text begins on that ``line`` of that ``file``."""
    lines = [row.expandtabs().rstrip() for row in re.split(r"\r\n?|\n", text.lstrip("\ufeff"))]
    lines = _dedented(lines)
    blank_count = _leading_blanks(lines)
    first, *rest = "\n".join(lines[blank_count:]).rstrip().split("\n")
    start = _MYST_START.fullmatch(first.lstrip()) or _RST_START.fullmatch(first.lstrip())
    if not start:
        raise SetupError(
            f"{quoted(first)} does not begin a directive. Begin with a line such as"
            ' ".. pendulum::" or "```{pendulum}".'
        )
    system = find_system(start["name"].lower()).name
    argument = start["argument"].strip()
    is_myst = start.re is _MYST_START
    if is_myst:
        rest = _inside_fence(rest, start["fence"])
        options, used = _myst_options(rest)
    else:
        rest = _indented_block(rest)
        argument, options, used = _rst_argument_and_options(argument, rest)
    used += _leading_blanks(rest[used:])
    content_line = line + blank_count + 1 + used
    return TypedDirective(system, argument, options, rest[used:], file, content_line, is_myst)


def _dedented(lines: Sequence[str]) -> list[str]:
    return textwrap.dedent("\n".join(lines)).split("\n")


def _leading_blanks(lines: Sequence[str]) -> int:
    return next((index for index, line in enumerate(lines) if line), len(lines))


def _text_after_the_end(line: str, remedy: str) -> SetupError:
    return SetupError(f"{quoted(line)} stands after the end of the directive. {remedy}")


def _indented_block(lines: Sequence[str]) -> list[str]:
    """Returns the lines of a directive in reStructuredText without their common indentation."""
    for line in lines:
        if line and not line.startswith(" "):
            raise _text_after_the_end(line, "Indent it, or give one directive at a time.")
    return _dedented(lines)


def _rst_argument_and_options(argument: str, lines: Sequence[str]) -> tuple[str, _Options, int]:
    """Returns the whole argument, the options, and how many of the lines those two take."""
    head = list(takewhile(bool, lines))
    options: _Options = []
    for line in [argument, *head]:
        if match := _RST_OPTION.fullmatch(line):
            options.append((match[1], match[2] or ""))
        elif options and line.startswith(" "):
            name, text = options.pop()
            options.append((name, f"{text}\n{line.strip()}".strip()))
        elif options:
            raise SetupError(
                f'{quoted(line)} is not an option. Write ":name: value", or put a blank line'
                " between the options and the body."
            )
    before_options = takewhile(lambda line: not _RST_OPTION.fullmatch(line), [argument, *head])
    return "\n".join(before_options).strip(), options, len(head)


def _inside_fence(lines: Sequence[str], fence: str) -> list[str]:
    """Returns the lines before the closing fence, which must be the last of all."""
    closing = re.compile(rf" {{0,3}}{fence}{fence[0]}*")
    end = next((index for index, line in enumerate(lines) if closing.fullmatch(line)), None)
    if end is None:
        raise SetupError(f"the block is not closed. End it with a line that holds only {fence}.")
    for line in filter(None, lines[end + 1 :]):
        raise _text_after_the_end(line, "Give one directive at a time.")
    return list(lines[:end])


def _myst_options(lines: Sequence[str]) -> tuple[_Options, int]:
    """Returns the options, in either of MyST's two styles, and how many lines they take."""
    if lines and _YAML_RULE.fullmatch(lines[0]):
        block = list(takewhile(lambda line: not _YAML_RULE.fullmatch(line), lines[1:]))
        if len(block) == len(lines) - 1:
            raise SetupError('the options that begin with "---" need a second "---" after them.')
        return _yaml_options(_dedented(block), prefix=""), len(block) + 2
    block = list(takewhile(lambda line: re.match(r" *:(?!::)", line), lines))
    return _yaml_options([line.lstrip()[1:] for line in block], prefix=":"), len(block)


def _yaml_options(lines: Sequence[str], prefix: str) -> _Options:
    """Returns the options of lines such as ``name: value``, from which ``prefix`` was removed."""
    entries: list[tuple[str, list[str]]] = []
    for line in lines:
        if not line or line.startswith("#"):
            continue
        if entries and line.startswith(" "):
            entries[-1][1].append(line.strip())
        elif match := _YAML_OPTION.fullmatch(line):
            entries.append((match[1].strip(), [match[2] or ""]))
        else:
            raise SetupError(
                f'{quoted(prefix + line)} is not an option. Write "{prefix}name: value", with a'
                " space before the value."
            )
    return [(name, _yaml_text(value_lines)) for name, value_lines in entries]


def _yaml_text(lines: Sequence[str]) -> str:
    """Returns the text of a value, without YAML's quotes, comments and signs for a block."""
    if _YAML_BLOCK.fullmatch(lines[0]):
        return ("\n" if lines[0].startswith("|") else " ").join(lines[1:])
    match = _YAML_QUOTED.fullmatch(" ".join(lines).strip())
    if not match:
        return " ".join(_YAML_COMMENT.sub("", line).strip() for line in lines).strip()
    if match[1] is None:
        return match[2].replace("''", "'")
    # Any other backslash is far more likely to begin a LaTeX command than an escape of YAML.
    return re.sub(r'\\(["\\])', r"\1", match[1])
