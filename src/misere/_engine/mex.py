"""The minimum excluded value, by which every Grundy value is defined."""

from collections.abc import Container


def mex(values: Container[int]) -> int:
    """Return the least natural number that is not among `values`."""
    value = 0
    while value in values:
        value += 1
    return value
