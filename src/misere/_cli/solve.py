"""Say who wins a position, why, and by which moves."""

from __future__ import annotations

from argparse import Namespace

from misere._api.position import Position
from misere._cli import options, terminal
from misere._cli.parser import Parser, number
from misere._core.errors import LimitExceeded
from misere._core.explanation import Explanation
from misere._render import explanation, text

_BYTES_BETWEEN_CHECKS = 1 << 16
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
    game = options.game(args)
    position = options.position(game, args.heaps)
    if args.quotient is not None:
        _use_saved_quotient(position, args.quotient)
    with options.clock():  # Putting millions of moves into words takes time too.
        why = position._explanation()
        if args.json:
            _say_json(position, why, args.moves)
            return
        terminal.say(explanation.verdict_lines(game.rules, why))
        terminal.say(explanation.reason_lines(game.rules, position._with_details(why)))
        moves = position.winning_moves()
        terminal.say(explanation.move_lines(game.rules, position.heaps, moves, args.moves))


def _use_saved_quotient(position: Position, file: str) -> None:
    to_heap = position.game.load(terminal.file_or_stdin(file)).to_heap
    if to_heap is not None and position._largest_heap() > to_heap:
        covered = text.heap_range(to_heap)
        terminal.note(f"{file} covers only {covered}; solving the larger ones from the rules")


def _say_json(position: Position, why: Explanation, most: int | None) -> None:
    import json

    from misere._render import data

    game = position.game
    fields = data.solution(game.rules, why)
    # Each move is encoded as it is found, so that little is left to do when a limit strikes.
    content = bytearray(json.dumps(fields)[:-1].encode() + b', "winning_moves": [')

    def finish(more: bool | None) -> None:
        content.extend(f'], "more_moves": {json.dumps(more)}}}\n'.encode())
        terminal.write(content)

    checked = 0
    more = most == 0 and not why.lost and why.has_move
    try:
        for count, move in enumerate(position.winning_moves() if most != 0 else ()):
            if more := count == most:
                break
            if len(content) > checked + _BYTES_BETWEEN_CHECKS:
                checked = len(content)
                doing = f"listing more than {count:,} moves"
                game._tables.require_memory(_COPIES_OF_THE_JSON * len(content), doing)
            content.extend(b", " * bool(count) + json.dumps(data.move(game.rules, move)).encode())
    except LimitExceeded:
        finish(None)
        raise
    finish(more)
