"""List the Grundy values of a game from heap 0, as `heap value` lines."""

from __future__ import annotations

from argparse import Namespace
from array import array
from contextlib import suppress

from misere._cli import options, terminal
from misere._errors import LimitExceeded
from misere._files import check_writable, write_atomically
from misere._kernels.grundy import write_lines
from misere._rules.coded import largest_take
from misere._theory.formulas import Formula
from misere._theory.heap_map import HeapMap
from misere._theory.solver import Solver

_LINES = 1 << 14
_LONGEST_LINE = 42


def add_arguments(parser: options.Parser) -> None:
    options.add_positional_game(parser)
    parser.add_argument("--to", type=options.number, required=True, metavar="N", help="last heap")
    parser.add_argument("--genus", action="store_true", help="give each heap's genus, as 4^146")
    parser.add_argument("--plot", metavar="FILE", help="also draw the values, as .png or .svg")
    options.add_limits(parser)


def run(args: Namespace) -> None:
    solver = options.solver(args)
    if args.plot is not None:
        from misere._show.plot import check_plottable

        check_plottable(args.plot, args.to)
        check_writable(args.plot)
    try:
        with solver:
            values = solver.values_to(args.to)
    except LimitExceeded:
        if not args.genus and solver.values.count > 1:
            _list_values(solver.values, solver.values.count)
        raise
    if args.plot is not None:
        _plot(solver, values, args.to + 1, args.plot)
    if args.genus:
        _list_genera(solver, args.to + 1)
    else:
        _list_values(values, args.to + 1)


def _list_values(values: HeapMap | Formula, count: int) -> None:
    lines = bytearray(_LINES * _LONGEST_LINE)
    for start in range(0, count, _LINES):
        batch = array("Q", values.between(start, min(start + _LINES, count)))
        terminal.write(bytes(lines[write_lines(batch, start, lines) :]))


def _list_genera(solver: Solver, count: int) -> None:
    from misere._game import findings

    for heap in range(count):
        with solver:
            genus = findings.genus(solver, heap)
        terminal.write(f"{heap} {genus}\n".encode())


def _plot(solver: Solver, values: HeapMap | Formula, count: int, file: str) -> None:
    from misere._game import findings
    from misere._show import plot, text

    # The period may show in the picture, although its proof needs heaps beyond it.
    if largest_take(solver.rules) is not None:
        with suppress(LimitExceeded), solver, solver.limits.turn(0.5):
            solver.values.reach(3 * count)
    found = findings.period(solver)
    period = (found.preperiod, found.period, found.saltus) if found else None
    write_atomically(
        file, plot.render(text.game_name(solver.rules), values.between, count, period, file)
    )
