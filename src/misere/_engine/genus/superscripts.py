"""A superscript is written as short as it can be; its last two entries repeat for ever."""

from functools import reduce
from operator import xor

Superscript = tuple[int, ...]


def shortest(entries: list[int]) -> Superscript:
    while len(entries) > 2 and entries[-1] == entries[-3]:
        entries.pop()
    return tuple(entries)


def nim_superscript(values: list[int]) -> Superscript:
    """Return the superscript of heaps that obey the anti-Nim rule: that of Nim heaps."""
    nim_sum = reduce(xor, values, 0)
    alone = nim_sum ^ (max(values, default=0) < 2)
    return shortest([alone, nim_sum ^ 2, nim_sum, nim_sum ^ 2])
