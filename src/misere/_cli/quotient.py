"""Compute and prove the misère quotient of a game, heap by heap."""

from __future__ import annotations

from argparse import Namespace

from misere._api.game import Game
from misere._api.quotient import Quotient
from misere._cli import options, terminal
from misere._cli.parser import Parser, number
from misere._core.errors import LimitExceeded
from misere._core.files import check_writable
from misere._render import quotient as render
from misere._render import text


def add_arguments(parser: Parser) -> None:
    options.add_positional_game(parser)
    parser.add_argument("--to", type=number, metavar="N", help="stop at this heap")
    parser.add_argument("--save", metavar="FILE", help="write a certificate for misere verify")
    parser.add_argument("--quotient", metavar="FILE", help="carry on from a saved partial quotient")
    options.add_json(parser, latex=True)
    options.add_limits(parser)


def run(args: Namespace) -> None:
    game = options.game(args)
    if args.save is not None:
        check_writable(args.save)
    if args.quotient is not None:
        game.load(terminal.file_or_stdin(args.quotient))
    try:
        quotient = game.quotient(to=args.to)
    except LimitExceeded as error:
        _report(game, game.quotient(to=error.proved_to or 0), args)
        raise
    _report(game, quotient, args)


def _report(game: Game, quotient: Quotient, args: Namespace) -> None:
    if args.save is not None:
        quotient.save(args.save)
        terminal.note(f"saved the quotient for {text.heap_range(quotient.to_heap)} as {args.save}")
    if args.json:
        terminal.say_json(quotient._figures())
    elif args.latex:
        terminal.write(quotient.latex().encode())
    else:
        terminal.say([text.heading(game.rules, "misere"), *render.lines(quotient._summary())])
