"""The arguments that several commands share."""

from __future__ import annotations

import argparse
import sys

from misere._cli import terminal
from misere._errors import InputError, abbreviate
from misere._heaps import parse_number
from misere._limits import DEFAULT_MEMORY, DEFAULT_TIMEOUT, Limits
from misere._rules.base import Rules
from misere._rules.coded import CodedRules
from misere._theory.solver import Solver, is_misere
from misere.contest._formats import DEFAULT_FORMAT, LAYOUTS, Format

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

GAME_HELP = (
    "apples, nim, lasker, kayles, dawsons-kayles, dawsons-chess, officers, grundy, "
    "an octal code such as 0.77, sub:1,3,4 or rules.py:name"
)
HEAPS_HELP = "heap sizes: 3 4 5, 3,4,5, 3+4+5, 10^18, '[3, 4, 5]' or '@@@ @@@@'"


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str | None = None, **_: object) -> None:
        super().__init__(
            prog,
            description=description,
            allow_abbrev=False,  # An abbreviation that works today would bar flags tomorrow.
            # Given a width, argparse does not import shutil, which is slow.
            formatter_class=lambda prog: argparse.HelpFormatter(prog, width=terminal.width() - 2),
        )

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{abbreviate(message, 300)}; see {self.prog} --help")


def number(text: str) -> int:
    try:
        return parse_number(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_limits(parser: Parser) -> None:
    parser.add_argument(
        "--timeout",
        type=float,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="time for solving; 0 for no limit (default: %(default)g)",
    )
    parser.add_argument(
        "--memory",
        type=float,
        default=DEFAULT_MEMORY,
        metavar="MB",
        help="memory for solving (default: %(default)g)",
    )


def add_json(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_game(parser: Parser, default: str | None = "apples") -> None:
    usual = default or "the format's"
    parser.add_argument("--game", default=default, help=f"{GAME_HELP} (default: {usual})")
    parser.add_argument("--normal", action="store_true", help="whoever cannot move loses")
    add_limits(parser)


def add_format(parser: Parser, *, max_heap: bool = False, max_count: bool = False) -> None:
    parser.add_argument(
        "--format",
        default=DEFAULT_FORMAT,
        metavar="NAME",
        help="the judge's problem; see misere judge --list-formats (default: %(default)s)",
    )
    parser.add_argument("--layout", metavar="L", help=", ".join(LAYOUTS))
    parser.add_argument(
        "--words", metavar="WIN,LOSE", help="the answers when the player to move wins and loses"
    )
    parser.add_argument("--prefix", metavar="TEXT", help="before each answer; {k} counts the cases")
    parser.set_defaults(max_heap=None, max_count=None)
    if max_heap:
        parser.add_argument("--max-heap", type=number, metavar="SIZE", help="the largest heap")
    if max_count:
        parser.add_argument("--max-count", type=number, metavar="N", help="the most heaps a case")
    add_game(parser, default=None)


def limits(args: argparse.Namespace, *, cumulative: bool = True) -> Limits:
    progress = terminal.show_progress if sys.stderr.isatty() else None
    return Limits(
        timeout=args.timeout, memory=args.memory, cumulative=cumulative, progress=progress
    )


def solver(args: argparse.Namespace, *, cumulative: bool = True) -> Solver:
    misere = not getattr(args, "normal", False)
    return _solver(_rules(args.game), misere, limits(args, cumulative=cumulative))


def problem(args: argparse.Namespace) -> tuple[Format, Solver]:
    words = None
    if args.words is not None:
        if args.words.count(",") != 1:
            raise InputError("--words takes two words and one comma, as in Yes,No")
        words = tuple(args.words.split(","))
    format = Format(
        args.format,
        game=None if args.game is None else _rules(args.game),
        play="normal" if args.normal else None,
        layout=args.layout,
        words=words,
        prefix=args.prefix,
        max_heap=args.max_heap,
        max_count=args.max_count,
    )
    return format, _solver(format.game, is_misere(format.play), limits(args))


def _rules(spelling: str) -> Rules:
    stdout, sys.stdout = sys.stdout, sys.stderr  # A rules file may print as it is run.
    try:
        return Rules.parse(spelling)
    finally:
        sys.stdout = stdout


def _solver(rules: Rules, misere: bool, limits: Limits) -> Solver:
    if not isinstance(rules, CodedRules):
        from misere._cli.watchdog import watch

        watch(rules, limits)
    return Solver(rules, misere=misere, limits=limits)
