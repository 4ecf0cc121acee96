"""HackerRank, Tower Breakers Revisited.

A move lowers one tower to a smaller divisor of its height. Player 1 starts, and a player with no
move loses.
"""

from math import isqrt

from misere import Game, Rules
from misere.contest import Problem, Reader


def moves(height: int) -> list[tuple[int]]:
    small = [d for d in range(1, isqrt(height) + 1) if height % d == 0]
    return [(d,) for d in small + [height // d for d in small] if d < height]


game = Game(Rules.from_moves(moves), play="normal")


def case(read: Reader) -> str:
    towers = read.int(1, 100)
    read.newline()
    return "1" if game.position(read.ints(towers, 1, 10**6)).wins() else "2"


problem = Problem(case, cases="counted", max_cases=100)
ANSWERED = "to its limits"
