"""AtCoder ABC 368 F, Dividing Game.

A move replaces one of the numbers by a smaller divisor of it. Anna starts, and a player with no
move loses.
"""

from math import isqrt

from misere import Game, Rules
from misere.contest import Problem, Reader


def moves(number: int) -> list[tuple[int]]:
    small = [d for d in range(1, isqrt(number) + 1) if number % d == 0]
    return [(d,) for d in small + [number // d for d in small] if d < number]


game = Game(Rules.from_moves(moves), play="normal")


def case(read: Reader) -> str:
    count = read.int(1, 10**5)
    read.newline()
    return "Anna" if game.position(read.ints(count, 2, 10**5)).wins() else "Bruno"


problem = Problem(case, cases="single")
ANSWERED = "to its limits"
