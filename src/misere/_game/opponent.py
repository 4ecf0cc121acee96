"""The computer's side of a match."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from misere._errors import InputError
from misere._rules.base import Leaves
from misere._rules.coded import largest_take
from misere._rules.moves import all_moves, has_move
from misere._theory.solver import Solver

_TRIES = 100


def choose_move(solver: Solver, heaps: Sequence[int]) -> tuple[int, Leaves]:
    """Return a winning move, or else a small one in a large heap, which leaves room to err."""
    if winning := next(solver.winning_moves(heaps), None):
        return winning
    movable = (index for index, heap in enumerate(heaps) if has_move(solver.rules, [heap]))
    index = max(movable, key=heaps.__getitem__)
    return index, next(all_moves(solver.rules, [heaps[index]]))[1]


def fair_start(solver: Solver, random: Random, *, mover_wins: bool) -> tuple[int, ...]:
    """Return a small position with moves to make, and with the outcome asked for."""
    for largest in (9, 14, 30, 100, 3 * (largest_take(solver.rules) or 100)):
        for _ in range(_TRIES):
            heaps = tuple(sorted(random.randint(2, largest) for _ in range(random.randint(3, 4))))
            lively = sum(has_move(solver.rules, [heap]) for heap in heaps) > 1
            if lively and solver.loses(heaps) != mover_wins:
                return heaps
    raise InputError("no small start that you can win was found in this game; give the heaps")
