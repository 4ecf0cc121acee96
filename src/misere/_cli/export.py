"""Print a self-contained solution to submit, of at most 64 KB."""

from __future__ import annotations

from argparse import Namespace

from misere._cli import options, terminal
from misere.contest._export import write_program


def add_arguments(parser: options.Parser) -> None:
    parser.add_argument(
        "--lang", required=True, help="cpp (or C++) for C++98; python (or py) for Python 3"
    )
    options.add_format(parser, max_heap=True)


def run(args: Namespace) -> None:
    format, solver = options.problem(args)
    terminal.write(write_program(format, solver, args.lang).encode())
