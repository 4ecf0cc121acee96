"""HDU 2176, listing Nim's wins.

A move takes any number from one heap, and whoever takes the last stone wins. For each winning first
move, print its heap's size before and after. The problem puts no bound on a heap; 10^9 is assumed.
"""

from misere import Game
from misere.contest import Problem, Reader

game = Game("nim", play="normal")


def case(read: Reader) -> str:
    count = read.int(1, 200_000)
    read.newline()
    heaps = read.ints(count, 1, 10**9)
    moves = game.position(heaps).winning_moves()
    lines = [f"{heaps[move.index]} {sum(move.leaves)}" for move in moves]
    return "\n".join(["Yes", *lines]) if lines else "No"


problem = Problem(case, until="0")
ANSWERED = "to its limits"
