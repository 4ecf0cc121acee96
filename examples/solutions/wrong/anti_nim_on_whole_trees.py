"""Wrong for HDU 3590: a tree is no Nim heap in misère play, but each branch at its root is one."""

import sys
from functools import reduce
from operator import xor


def value(neighbours, node, parent):
    children = [other for other in neighbours[node] if other != parent]
    return reduce(xor, (value(neighbours, child, node) + 1 for child in children), 0)


numbers = map(int, sys.stdin.read().split())
for trees in numbers:
    values = []
    for _ in range(trees):
        nodes = next(numbers)
        neighbours = [[] for _ in range(nodes + 1)]
        for _ in range(nodes - 1):
            a, b = next(numbers), next(numbers)
            neighbours[a].append(b)
            neighbours[b].append(a)
        values.append(value(neighbours, 1, 0))
    print("PP" if (reduce(xor, values) != 0) == (max(values) > 1) else "QQ")
