"""A solution to a problem of one case. Its argument says how it behaves."""

import sys
from functools import reduce
from operator import xor

_, *heaps = map(int, sys.stdin.read().split())
while sys.argv[1] == "endless":
    pass
if sys.argv[1] == "crash":
    sys.exit(7)
wins = bool(reduce(xor, heaps, 0))
if sys.argv[1] == "misere" and max(heaps, default=0) < 2:
    wins = not wins
print("Yes" if wins else "No")
