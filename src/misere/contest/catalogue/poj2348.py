"""POJ 2348, Euclid's Game.

A move takes a positive multiple of the smaller of two numbers from the larger, without going
below 0. Stan starts, and whoever makes a 0 wins.
"""

from misere import Game
from misere.contest import Problem, Reader

game = Game("euclid", play="normal")


def case(read: Reader) -> str:
    pair = tuple(read.ints(2, 1, 2**31 - 1))
    return "Stan wins" if game.position([pair]).wins() else "Ollie wins"


problem = Problem(case, until="0 0")
ANSWERED = "to its limits"
