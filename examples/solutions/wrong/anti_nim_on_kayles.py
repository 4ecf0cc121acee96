"""Wrong: the Grundy values are right, but the anti-Nim rule does not hold in Kayles."""

import sys
from functools import reduce
from operator import xor

VALUES = [0]
for heap in range(1, 101):
    seen = {VALUES[a] ^ VALUES[rest - a] for rest in (heap - 1, heap - 2) for a in range(rest + 1)}
    VALUES.append(min(set(range(len(seen) + 1)) - seen))

numbers = map(int, sys.stdin.read().split())
for count in numbers:
    values = [VALUES[next(numbers)] for _ in range(count)]
    print("Yes" if (reduce(xor, values) != 0) == (max(values) > 1) else "No")
