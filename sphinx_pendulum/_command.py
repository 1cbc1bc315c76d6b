"""The arguments and the help of the ``sphinx-pendulum`` command."""

from __future__ import annotations

import argparse
import os
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path

from sphinx_pendulum._errors import SetupError
from sphinx_pendulum._files import decode, write_atomically
from sphinx_pendulum._model.system import System
from sphinx_pendulum._numerics.progress import reporting
from sphinx_pendulum._options.shared import FORMATS
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.build import build, read_alone
from sphinx_pendulum._render.formats import RASTER_FORMATS, check_format, format_of
from sphinx_pendulum._systems import SYSTEMS, find_system
from sphinx_pendulum._version import __version__

_FORMATS = (*FORMATS, "fragment")
_EXAMPLES = """examples:
  sphinx-pendulum double-pendulum chaotic -o chaotic.svg
  sphinx-pendulum double-pendulum theta1=60 "l2=30 cm" language=de -o lab.html
  sphinx-pendulum mechanism --body rig.txt -o rig.csv
  sphinx-pendulum pendulum theta=90 -o - --format fragment
  sphinx-pendulum double-pendulum --help      (the options of one system)
"""


def run(arguments: Sequence[str] | None) -> int:
    parser = _parser()
    given = parser.parse_intermixed_args(arguments)
    try:
        if given.help:
            _print_help(parser, find_system(given.system) if given.system else None)
        elif not given.system or not given.output:
            parser.error("name a SYSTEM and an output FILE; --help shows how")
        else:
            _write(
                find_system(given.system), given.settings, given.body, given.output, given.format
            )
    except SetupError as error:
        for problem in error.problems:
            print(f"sphinx-pendulum: error: {problem}", file=sys.stderr)
        return 2
    return 0


def _write(
    system: System, settings: Sequence[str], body: str | None, output: str, asked: str | None
) -> None:
    if output == "-" and not asked:
        raise SetupError(f"-o - needs --format. Allowed: {', '.join(_FORMATS)}.")
    if output == "-" and asked in ("pdf", *RASTER_FORMATS) and sys.stdout.isatty():
        raise SetupError(f"a terminal cannot show {asked}. Add > FILE, or use -o FILE.")
    suffix = asked or format_of(Path(output))
    typed = tuple(_setting(word, system) for word in settings)
    typed += (("file", body),) if body else ()
    with reporting(lambda text: print(f"sphinx-pendulum: {text}", file=sys.stderr)):
        request = read_alone(Source(system.name, typed))
        # What cannot be written is refused before a long integration, unless that may stop early.
        stops = any(spec.model.stop for spec in request.specs)
        check_format(suffix, request.view, 0 if stops else request.specs[0].timing.duration)
        figure = build(request)
        try:
            if output == "-":
                sys.stdout.buffer.writelines(figure.chunks(suffix))
                sys.stdout.buffer.flush()
            else:
                write_atomically(Path(output), figure.chunks(suffix))
        except BrokenPipeError:
            # A reader such as head has had enough. Python would complain again when it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except OSError as error:
            raise SetupError(
                f"cannot write {output}: {error.strerror}. Name a file in a folder that exists and"
                " can be written."
            ) from None
    for warning in figure.warnings:
        print(f"sphinx-pendulum: warning: {warning}", file=sys.stderr)


def _setting(word: str, system: System) -> tuple[str, str]:
    if not word.lower().startswith("file="):
        # Bytes that are not text in this locale are read as they would be in a file.
        word = word if word.isprintable() else decode(os.fsencode(word))
    name, equals, value = word.partition("=")
    return (name, value) if equals or name.lower() in system.options else ("preset", word)


def _parser() -> argparse.ArgumentParser:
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
        help="in place of the suffix; also fragment, which is HTML to paste into a page",
    )
    parser.add_argument("--body", metavar="FILE", help="the lines of a mechanism or dynamics")
    parser.add_argument("-h", "--help", action="store_true", help="show this help")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    return parser


def _print_help(parser: argparse.ArgumentParser, chosen: System | None) -> None:
    def entry(name: str, text: str) -> str:
        indents = {"initial_indent": f"  {name:<17}", "subsequent_indent": " " * 19}
        return textwrap.fill(text, 79, break_on_hyphens=False, **indents)  # type: ignore[arg-type]

    lines = [parser.format_help()]
    for system in [chosen] if chosen else SYSTEMS.values():
        lines += [f"{system.name}:", entry("presets", ", ".join(system.presets))]
        if not chosen:
            lines.append(entry("options", ", ".join(system.options)))
            continue
        for name, option in system.options.items():
            default = f" Default: {option.default}." if option.default else ""
            lines.append(entry(name, f"{option.help} Allowed: {option.kind.allowed}.{default}"))
    # A console that cannot show θ still gets its help.
    encoding = sys.stdout.encoding or "utf-8"
    print("\n".join(lines).encode(encoding, "replace").decode(encoding))
