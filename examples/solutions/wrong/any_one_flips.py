"""Wrong: the rule flips when all rows are ones, not when any is."""

import sys
from functools import reduce
from operator import xor

numbers = map(int, sys.stdin.read().split())
for count in numbers:
    rows = [next(numbers) for _ in range(count)]
    print("Yes" if (reduce(xor, rows) != 0) == (min(rows) > 1) else "No")
