"""Print a self-contained solution to submit, of at most 64 KB."""

from __future__ import annotations

from argparse import Namespace

from misere._cli import format_options, terminal
from misere._cli.parser import Parser
from misere._core.limits import current_limits
from misere.contest._export import write_program
from misere.contest._formats import as_format


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "--lang", required=True, help="cpp (or C++) for C++98; python (or py) for Python 3"
    )
    format_options.add_format(parser, "max_heap")


def run(args: Namespace) -> None:
    format = as_format(format_options.chosen_subject(args))
    terminal.write(write_program(format, args.lang, current_limits()).encode())
