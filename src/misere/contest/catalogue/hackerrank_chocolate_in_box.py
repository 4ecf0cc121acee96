"""HackerRank, Chocolate in Box.

A move takes any number of chocolates from one box, and a player with no move loses. Count the
winning first moves.
"""

from misere import Game
from misere.contest import Problem, Reader

game = Game("nim", play="normal")


def case(read: Reader) -> str:
    boxes = read.int(1, 10**6)
    read.newline()
    position = game.position(read.ints(boxes, 1, 10**9))
    return str(sum(1 for _ in position.winning_moves()))


problem = Problem(case, cases="single")
ANSWERED = "to its limits"
