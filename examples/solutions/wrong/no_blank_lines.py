"""Wrong: it reads two lines to a case, but the statement puts a blank line between cases."""

import sys
from functools import reduce
from operator import xor

for count in sys.stdin:
    rows = list(map(int, sys.stdin.readline().split()))[: int(count)]
    print("Yes" if (reduce(xor, rows) != 0) == (max(rows) > 1) else "No")
