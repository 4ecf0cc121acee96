"""HDU 1850, counting Nim's wins.

A move takes any number of cards from one heap, and whoever takes the last card wins. Count the
winning first moves.
"""

from misere import Game
from misere.contest import Problem, Reader

game = Game("nim", play="normal")


def case(read: Reader) -> str:
    count = read.int(2, 100)
    read.newline()
    position = game.position(read.ints(count, 1, 10**6))
    return str(sum(1 for _ in position.winning_moves()))


problem = Problem(case, until="0")
ANSWERED = "to its limits"
