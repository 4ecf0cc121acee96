"""HDU 2516, Fibonacci Nim.

The first move takes any number from the one heap, but not all. Each later move takes at most twice
what the last one took. Whoever takes the last stone wins.
"""

from misere import Game
from misere.contest import Problem, Reader

game = Game("fibonacci", play="normal")


def case(read: Reader) -> str:
    return "First win" if game.position([read.int(2, 2**31 - 1)]).wins() else "Second win"


problem = Problem(case, until="0")
ANSWERED = "to its limits"
