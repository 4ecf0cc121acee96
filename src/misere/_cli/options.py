"""The arguments that several commands share."""

from __future__ import annotations

import argparse
import sys

from misere._cli import terminal
from misere._errors import InputError, abbreviate, quote
from misere._limits import DEFAULT_MEMORY, DEFAULT_TIMEOUT, Limits
from misere._rules.base import Rules
from misere._rules.coded import CodedRules
from misere._theory.solver import Solver, is_misere
from misere.contest._formats import DEFAULT_FORMAT, LAYOUTS, Format

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

GAME_HELP = (
    "apples, nim, lasker, kayles, dawsons-kayles, dawsons-chess, officers, grundy, "
    "an octal code such as 0.77, sub:1,3,4 or rules.py:name"
)
HEAPS_HELP = "heap sizes: 3 4 5, 3,4,5, 3+4+5, 10^18, 1e9, 2^31-1, '[3, 4, 5]' or '@@@ @@@@'"


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str | None = None, **_: object) -> None:
        super().__init__(
            prog,
            description=description,
            allow_abbrev=False,  # An abbreviation that works today would bar flags tomorrow.
            # Given a width, argparse does not import shutil, which is slow.
            formatter_class=lambda prog: argparse.HelpFormatter(prog, width=terminal.width() - 2),
        )
        self.register("type", float, _real)  # So every flag of type float takes a power too.

    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        words = _with_braces_restored(args)
        parsed, extra = self.parse_known_args(words, namespace)
        if extra:
            self.error(f"unrecognized arguments: {' '.join(extra)}{_amounts_advice(words, extra)}")
        return parsed

    def parse_intermixed_args(self, args: Any = None, namespace: Any = None) -> Any:
        return super().parse_intermixed_args(_with_braces_restored(args), namespace)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{abbreviate(message, 300)}; see {self.prog} --help")


def _with_braces_restored(words: list[str]) -> list[str]:
    """Undo what a shell does to `sub:{1,3,4}`, which arrives as `sub:1 sub:3 sub:4`."""
    restored: list[str] = []
    follows_amount = False
    for word in words:
        is_amount = word.lower().startswith("sub:") and "," not in word
        if is_amount and follows_amount:
            restored[-1] += f",{word.partition(':')[2]}"
        else:
            restored.append(word)
        follows_amount = is_amount
    return restored


def _amounts_advice(words: list[str], extra: list[str]) -> str:
    if extra[0][:1].isdecimal() and any("sub:" in word.lower() for word in words):
        return "; write amounts without spaces, as in sub:1,3,4, or put the game in quotes"
    return ""


def _real(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        if not text.lstrip()[:1].isdecimal():
            raise
        return number(text)


def number(text: str) -> int:
    from misere._typed import parse_number  # Here, since `judge` starts without it.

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
    play = parser.add_mutually_exclusive_group()
    play.add_argument("--normal", action="store_true", help="whoever cannot move loses")
    play.add_argument("--misere", action="store_true", help="whoever cannot move wins")
    add_limits(parser)


def add_positional_game(parser: Parser) -> None:
    parser.add_argument("positional_game", nargs="?", metavar="GAME", help=GAME_HELP)
    parser.add_argument("--game", help="another way to give GAME")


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
    return _solver(_game(args), misere, limits(args, cumulative=cumulative))


def problem(args: argparse.Namespace) -> tuple[Format, Solver]:
    words = None
    if args.words is not None:
        if args.words.count(",") != 1:
            raise InputError("--words takes two words and one comma, as in Yes,No")
        words = tuple(word.strip() for word in args.words.split(","))
    format = Format(
        args.format,
        game=None if args.game is None else _rules(args.game),
        play="normal" if args.normal else "misere" if args.misere else None,
        layout=args.layout,
        words=words,
        prefix=args.prefix,
        max_heap=args.max_heap,
        max_count=args.max_count,
    )
    return format, _solver(format.game, is_misere(format.play), limits(args))


def _game(args: argparse.Namespace) -> Rules:
    given = [
        game for game in (getattr(args, "positional_game", None), args.game) if game is not None
    ]
    if not given:
        raise InputError(f"a GAME is required: {GAME_HELP}")
    rules = _rules(given[0])
    if given[-1] != given[0] and _rules(given[-1]) != rules:
        raise InputError(f"{quote(given[0])} and --game {quote(given[-1])} are different games")
    return rules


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
