"""Jutge P24777, misère Nim.

A move takes any number from one heap. A player with no move wins.
"""

from misere import Game
from misere.contest import Problem, Reader

game = Game("nim", play="misere")


def case(read: Reader) -> str:
    heaps = read.ints(read.int(1, 7), 1, 15)
    read.require(sum(heaps) <= 50, "the heaps may hold at most 50 in all")
    return "wins" if game.position(heaps).wins() else "loses"


problem = Problem(case)
ANSWERED = "to its limits"
