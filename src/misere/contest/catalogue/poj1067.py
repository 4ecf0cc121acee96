"""POJ 1067, Wythoff's game.

A move takes any number from one of two heaps, or the same number from both. Whoever takes the last
stone wins. The answer is 1 if that is the player to move.
"""

from misere import Game
from misere.contest import Problem, Reader

game = Game("wythoff", play="normal")


def case(read: Reader) -> str:
    pair = tuple(read.ints(2, 0, 10**9))
    return "1" if game.position([pair]).wins() else "0"


problem = Problem(case)
ANSWERED = "to its limits"
