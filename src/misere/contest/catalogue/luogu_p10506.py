"""Luogu P10506, a game of divisors.

A move replaces a heap by one heap for each of its smaller divisors, and then removes one of those
new heaps. Freda starts, and a player with no move loses.
"""

from misere import Game, Rules
from misere.contest import Problem, Reader


def moves(heap: int) -> list[tuple[int, ...]]:
    divisors = [d for d in range(1, heap) if heap % d == 0]
    return [tuple(d for d in divisors if d != removed) for removed in divisors]


game = Game(Rules.from_moves(moves), play="normal")


def case(read: Reader) -> str:
    count = read.int(1, 100)
    read.newline()
    return "freda" if game.position(read.ints(count, 1, 1000)).wins() else "rainbow"


problem = Problem(case)
ANSWERED = "to its limits"
