"""Say who wins a position, why, and by which moves."""

from __future__ import annotations

import json
from argparse import Namespace

from misere._api.game import Game
from misere._api.position import Position
from misere._cli import options, terminal
from misere._cli.parser import Parser, number
from misere._core.errors import LimitExceeded
from misere._core.explanation import Explanation
from misere._core.typed import parse_heaps
from misere._render import explanation, text

_COPIES_OF_THE_JSON = 3  # As it grows, and on its way out.


def add_arguments(parser: Parser) -> None:
    parser.add_argument("heaps", nargs="+", metavar="HEAP", help=options.HEAPS_HELP)
    options.add_game(parser)
    parser.add_argument(
        "--moves",
        type=lambda word: None if word.lower() == "all" else number(word),
        default=explanation.DEFAULT_MOVES,
        metavar="N|all",
        help="how many winning moves to list (default: %(default)s)",
    )
    parser.add_argument("--quotient", metavar="FILE", help="verify and use a saved quotient")
    options.add_json(parser)


def run(args: Namespace) -> None:
    heaps = parse_heaps(" ".join(args.heaps))
    game = options.game(args)
    if args.quotient is not None:
        _use_saved_quotient(game, args.quotient, max(heaps, default=0))
    position = game.position(heaps)
    with options.clock():  # Putting millions of moves into words takes time too.
        why = position._explanation()
        if args.json:
            _say_json(position, why, args.moves)
        else:
            terminal.say(explanation.outcome_lines(game.rules, why))
            moves = position.winning_moves()
            terminal.say(explanation.move_lines(game.rules, heaps, moves, args.moves))


def _use_saved_quotient(game: Game, file: str, largest: int) -> None:
    to_heap = game.load(terminal.file_or_stdin(file)).to_heap
    if to_heap is not None and largest > to_heap:
        covered = text.heap_range(to_heap)
        terminal.note(f"{file} covers only {covered}; solving the larger ones from the rules")


def _say_json(position: Position, why: Explanation, most: int | None) -> None:
    game = position.game
    fields = {
        "game": str(game.rules),
        "play": game.play,
        "heaps": position.heaps,
        "outcome": "P" if why.lost else "N",
        "method": why.method,
    }
    # Each move is encoded as it is found, so that little is left to do when a limit strikes.
    content = bytearray(json.dumps(fields)[:-1].encode() + b', "winning_moves": [')

    def finish(more: bool | None) -> None:
        content.extend(f'], "more_moves": {json.dumps(more)}}}\n'.encode())
        terminal.write(content)

    more = most == 0 and not why.lost and why.has_move
    try:
        for count, move in enumerate(position.winning_moves() if most != 0 else ()):
            if more := count == most:
                break
            if count % 256 == 255:
                doing = f"listing more than {count:,} moves"
                game._tables.require_memory(_COPIES_OF_THE_JSON * len(content), doing)
            content.extend(b", " * bool(count) + json.dumps(vars(move)).encode())
    except LimitExceeded:
        finish(None)
        raise
    finish(more)
