"""Baekjoon 9656, Stone Game 2.

A move takes 1 or 3 stones from the one heap. SK starts, and whoever takes the last stone loses.
"""

from misere import Game
from misere.contest import Problem, Reader

game = Game("sub:1,3", play="misere")


def case(read: Reader) -> str:
    return "SK" if game.position([read.int(1, 1000)]).wins() else "CY"


problem = Problem(case, cases="single")
ANSWERED = "to its limits"
