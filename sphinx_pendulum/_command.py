"""Reads the arguments of the ``sphinx-pendulum`` command, and writes its figure or its help."""

from __future__ import annotations

import argparse
import os
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._figure import Figure
from sphinx_pendulum._files import write_atomically, write_problem
from sphinx_pendulum._model.system import System
from sphinx_pendulum._numerics.progress import reporting
from sphinx_pendulum._options.shared import FORMATS
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.build import build, read_alone
from sphinx_pendulum._render.formats import RASTER_FORMATS, check_format, format_of
from sphinx_pendulum._systems import SYSTEMS, find_system
from sphinx_pendulum._version import __version__

_FORMATS = (*FORMATS, "fragment", "still-svg")
_HOST_COMMANDS = ("setup", "filter")
_STANDARD_OUTPUT = "-"
_BAD_INPUT_STATUS = 2
_EXAMPLES = """examples:
  sphinx-pendulum double-pendulum chaotic -o chaotic.svg
  sphinx-pendulum double-pendulum theta1=60 "l2=30 cm" language=de -o lab.html
  sphinx-pendulum mechanism --body rig.txt -o rig.csv
  sphinx-pendulum pendulum theta=90 -o - --format fragment
  sphinx-pendulum double-pendulum --help      (the options of one system)
  sphinx-pendulum setup quarto                (or pandoc, or jupyter-book)
"""


def run(words: Sequence[str] | None) -> int:
    """Does what the words of the command line ask for, and returns the exit status."""
    words = sys.argv[1:] if words is None else words
    try:
        if words and words[0] in _HOST_COMMANDS:
            from sphinx_pendulum._hosts.commands import run_host_command

            run_host_command(words)
        else:
            _run_figure_command(words)
    except SetupError as error:
        for problem in error.problems:
            _print_message(f"error: {problem}")
        return _BAD_INPUT_STATUS
    return 0


def _run_figure_command(words: Sequence[str]) -> None:
    """Makes the figure that the words describe, or prints the help."""
    parser = _argument_parser()
    arguments = parser.parse_intermixed_args(words)
    if arguments.help:
        _print_help(parser, find_system(arguments.system) if arguments.system else None)
    elif not arguments.system or not arguments.output:
        parser.error("name a SYSTEM and an output FILE; --help shows how")
    else:
        _make_figure(find_system(arguments.system), arguments)


def _make_figure(system: System, arguments: argparse.Namespace) -> None:
    """Builds the figure, writes it, and prints its advice and warnings."""
    file_format = _output_format(arguments.output, arguments.format)
    options = [_option_from_word(word, system) for word in arguments.settings]
    if arguments.body:
        options.append(("file", arguments.body))
    if not any(name.lower() in ("preset", "file") for name, _ in options):
        # The word loop is a flag, and also a preset for a figure that has nothing else to show.
        for index, word in enumerate(arguments.settings):
            if word.lower() in system.presets:
                options[index] = ("preset", word)

    with reporting(_print_message):
        request = read_alone(Source(system.name, tuple(options)))
        # What cannot be written is refused before a long integration, unless that may stop early.
        may_stop_early = any(spec.model.law.ending for spec in request.specs)
        least_duration = 0 if may_stop_early else request.specs[0].timing.shown
        check_format(file_format, request.view, least_duration)
        figure = build(request)
        if arguments.strict and (figure.advice or figure.warnings):
            raise SetupError(*figure.warnings, *figure.advice)
        _write(figure, file_format, arguments.output)

    if arguments.strict and figure.warnings:
        # These arise while the file is written, as for a letter that its font lacks.
        raise SetupError(*figure.warnings)
    for advice in figure.advice:
        _print_message(f"advice: {advice}")
    for warning in figure.warnings:
        _print_message(f"warning: {warning}")


def _output_format(output: str, named_format: str | None) -> str:
    """Returns the format that ``--format`` names, or else that of the output's suffix."""
    if output != _STANDARD_OUTPUT:
        return named_format or format_of(Path(output))
    if not named_format:
        raise SetupError(f"-o - needs --format. Allowed: {', '.join(_FORMATS)}.")
    if named_format in ("pdf", *RASTER_FORMATS) and sys.stdout.isatty():
        raise SetupError(f"a terminal cannot show {named_format}. Use -o FILE.")
    return named_format


def _option_from_word(word: str, system: System) -> tuple[str, str]:
    """Returns the name and value of the option that ``name=value``, a flag or a preset sets."""
    if not word.isprintable() and not word.lower().startswith("file="):
        # The word may hold bytes that are not text in this locale. A path must keep those.
        from sphinx_pendulum._decoding import ARGUMENT_ENCODINGS, decode

        word = decode(os.fsencode(word), ARGUMENT_ENCODINGS).text
    name, equals_sign, value = word.partition("=")
    if equals_sign or name.lower() in system.options:
        return name, value
    return "preset", word


def _write(figure: Figure, file_format: str, output: str) -> None:
    """Writes the figure to a file or to standard output."""
    try:
        if output == _STANDARD_OUTPUT:
            sys.stdout.buffer.writelines(figure.chunks(file_format))
            sys.stdout.buffer.flush()
        else:
            write_atomically(Path(output), figure.chunks(file_format))
    except BrokenPipeError:
        # A reader such as head has had enough. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        raise SetupError(write_problem(output, error)) from None


def _print_message(text: str) -> None:
    print(f"sphinx-pendulum: {text}", file=sys.stderr)


def _argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="sphinx-pendulum",
        usage="%(prog)s SYSTEM [PRESET] [name=value ...] [--body FILE] -o FILE",
        description="Simulates a mechanical system and writes a script-free animation of it.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        add_help=False,
    )
    parser.add_argument("system", nargs="?", metavar="SYSTEM", help=", ".join(SYSTEMS))
    parser.add_argument(
        "settings", nargs="*", metavar="PRESET name=value", help="as for the directive"
    )
    suffixes = ", ".join(f".{suffix}" for suffix in FORMATS)
    parser.add_argument(
        "-o", "--output", metavar="FILE", help=f"one of {suffixes}; - is standard output"
    )
    parser.add_argument(
        "--format",
        type=lambda text: text.lower().lstrip("."),
        choices=_FORMATS,
        metavar="FORMAT",
        help="in place of the suffix; also fragment, which is HTML to paste into a page, and"
        " still-svg, the picture for paper",
    )
    parser.add_argument("--body", metavar="FILE", help="the lines of a mechanism or dynamics")
    parser.add_argument("--strict", action="store_true", help="treat advice and warnings as errors")
    parser.add_argument("-h", "--help", action="store_true", help="show this help")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    return parser


def _print_help(parser: argparse.ArgumentParser, chosen_system: System | None) -> None:
    """Prints the usage, then the chosen system's options in full, or else every system in brief."""
    lines = [parser.format_help()]
    systems = [chosen_system] if chosen_system else SYSTEMS.values()
    for system in systems:
        lines.append(f"{system.name}:")
        lines.append(_help_entry("presets", ", ".join(system.presets)))
        if not chosen_system:
            lines.append(_help_entry("options", ", ".join(system.options)))
            continue
        for name, option in system.options.items():
            text = f"{option.help} Allowed: {option.kind.allowed}."
            if option.default:
                text += f" Default: {option.default}."
            lines.append(_help_entry(name, text))
    # A console that cannot show θ still gets its help.
    encoding = sys.stdout.encoding or "utf-8"
    print("\n".join(lines).encode(encoding, "replace").decode(encoding))


def _help_entry(name: str, text: str) -> str:
    """Returns a name with its text wrapped in a column beside it."""
    return textwrap.fill(
        text,
        width=79,
        initial_indent=f"  {name:<17}",
        subsequent_indent=" " * 19,
        break_on_hyphens=False,
    )
