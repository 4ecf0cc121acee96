"""Codeforces 1370 C, Number Game.

A move divides the number by an odd divisor above 1, or subtracts 1 if the number is above 1.
Ashishgup starts, and a player with no move loses.
"""

from collections.abc import Iterator
from math import isqrt

from misere import Game, Rules
from misere.contest import Problem, Reader


def moves(number: int) -> Iterator[tuple[int]]:
    """The smallest results come first, since search decides them soonest."""
    small = [d for d in range(1, isqrt(number) + 1) if number % d == 0]
    for divisor in sorted({*small, *(number // d for d in small)}, reverse=True):
        if divisor > 1 and divisor % 2:
            yield (number // divisor,)
    if number > 1:
        yield (number - 1,)


game = Game(Rules.from_moves(moves), play="normal")


def case(read: Reader) -> str:
    return "Ashishgup" if game.position([read.int(1, 10**9)]).wins() else "FastestFinger"


problem = Problem(case, cases="counted", max_cases=100)
ANSWERED = "to its limits"
