"""Wrong: a table of rows 0 to 99 has no place for a row of 100."""

import sys
from functools import reduce
from operator import xor

VALUES = list(range(100))

numbers = map(int, sys.stdin.read().split())
for count in numbers:
    rows = [VALUES[next(numbers)] for _ in range(count)]
    print("Yes" if (reduce(xor, rows) != 0) == (max(rows) > 1) else "No")
