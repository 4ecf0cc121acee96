"""Say who wins a position, why, and by which moves."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence

from misere._cli import options, terminal
from misere._errors import InputError, LimitExceeded
from misere._rules.moves import has_move
from misere._show import explanation, text
from misere._theory.methods import Method
from misere._theory.solver import Solver
from misere._typed import parse_heaps

_BYTES_PER_MOVE = 600


def add_arguments(parser: options.Parser) -> None:
    parser.add_argument("heaps", nargs="+", metavar="HEAP", help=options.HEAPS_HELP)
    options.add_game(parser)
    parser.add_argument(
        "--moves",
        type=lambda word: None if word.lower() == "all" else options.number(word),
        default=explanation.DEFAULT_MOVES,
        metavar="N|all",
        help="how many winning moves to list (default: %(default)s)",
    )
    parser.add_argument("--quotient", metavar="FILE", help="verify and use a saved quotient")
    options.add_json(parser)


def run(args: Namespace) -> None:
    heaps = parse_heaps(" ".join(args.heaps))
    solver = options.solver(args)
    if args.quotient is not None:
        _use_saved_quotient(solver, args.quotient, max(heaps, default=0))
    with solver:
        method = solver.method(heaps)
    if args.json:
        _say_json(solver, method, heaps, args.moves)
    else:
        terminal.say(explanation.outcome_lines(method, heaps, solver.misere))
        terminal.say(explanation.move_lines(method, heaps, solver.winning_moves(heaps), args.moves))


def _use_saved_quotient(solver: Solver, file: str, largest: int) -> None:
    from misere._certificate.verify import WrongCertificate
    from misere._cli.verify import read_certificate
    from misere._game.saved import verified_quotient

    certificate = read_certificate(file, solver.limits)
    try:
        quotient = verified_quotient(certificate, solver)
    except (WrongCertificate, InputError) as error:
        raise InputError(f"{file}: {error}") from None
    solver.adopt(quotient)
    if not quotient.labels.covers(largest):
        covered = text.heap_range(quotient.labels.to_heap)
        terminal.note(f"{file} covers only {covered}; solving the larger ones from the rules")


def _say_json(solver: Solver, method: Method, heaps: Sequence[int], most: int | None) -> None:
    lost = method.loses(heaps)
    moves: list[object] = []
    fields: dict[str, object] = {
        "game": str(solver.rules),
        "play": text.play_name(solver.misere),
        "heaps": heaps,
        "outcome": "P" if lost else "N",
        "method": method.name,
        "winning_moves": moves,
        "more_moves": False,
    }
    try:
        if most == 0:
            fields["more_moves"] = not lost and has_move(solver.rules, heaps)
        for index, leaves in solver.winning_moves(heaps) if most != 0 else ():
            if len(moves) == most:
                fields["more_moves"] = True
                break
            size = (_BYTES_PER_MOVE + 2 * heaps[index].bit_length()) * len(moves)
            solver.limits.reserve(Method, size, f"listing more than {len(moves):,} moves")
            moves.append({"index": index, "leaves": leaves})
    except LimitExceeded:
        terminal.say_json(fields | {"more_moves": None})
        raise
    terminal.say_json(fields)
