"""The arguments that name a judge's format."""

from __future__ import annotations

from argparse import Namespace

from misere._cli import options
from misere._cli.parser import Parser, number
from misere._core.errors import InputError
from misere.contest._formats import DEFAULT_FORMAT, Format
from misere.contest._layouts import LAYOUTS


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
    options.add_game(parser, default=None)


def chosen_format(args: Namespace) -> Format:
    words = None
    if args.words is not None:
        if args.words.count(",") != 1:
            raise InputError("--words takes two words and one comma, as in Yes,No")
        words = tuple(word.strip() for word in args.words.split(","))
    return Format(
        args.format,
        game=None if args.game is None else options.parse_rules(args.game),
        play="normal" if args.normal else "misere" if args.misere else None,
        layout=args.layout,
        words=words,
        prefix=args.prefix,
        max_heap=args.max_heap,
        max_count=args.max_count,
    )
