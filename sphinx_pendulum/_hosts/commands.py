"""The sub-commands ``setup``, which authors run once, and ``filter``, which the hosts run."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from sphinx_pendulum._hosts.project_setup import HOSTS, set_up


def run_host_command(words: Sequence[str]) -> None:
    """Runs the sub-command that the first word names. Raises ``SetupError`` if it cannot."""
    parser = argparse.ArgumentParser(prog="sphinx-pendulum")
    commands = parser.add_subparsers(dest="command")
    setup = commands.add_parser(
        "setup", description="Lets the pages of the project in this folder hold figures."
    )
    setup.add_argument("host", choices=HOSTS, help="the program that builds the pages")
    answer = commands.add_parser(
        "filter", description="Answers the file that setup has written. Authors do not run this."
    )
    answer.add_argument("host", choices=("pandoc", "myst"))
    arguments = parser.parse_args(words)

    if arguments.command == "filter":
        adapter = import_module(f"sphinx_pendulum._hosts.{arguments.host}.adapter")
        # Bytes come in and ASCII goes out, so the console's encoding does not matter.
        print(json.dumps(adapter.answer(json.load(sys.stdin.buffer))))
    else:
        for sentence in set_up(arguments.host, Path()):
            print(sentence)
