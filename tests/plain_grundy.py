"""Grundy values by their definition, fast enough to reach where the kernels take short cuts."""

from functools import cache

import numpy as np


def plain_value(name, values, heap):
    """Return a heap's value in an octal game or Grundy's, given an array of the earlier ones."""
    digits = [4] if name == "grundy" else [int(digit) for digit in name.replace(".", "")]
    seen = np.zeros(1 << 14, dtype=bool)
    for take, digit in enumerate(digits[: heap + 1]):
        rest = heap - take
        if digit & (2 if rest else 1):
            seen[values[rest]] = True
        half = (rest - (name == "grundy")) // 2
        if digit & 4 and half > 0:
            seen[values[1 : half + 1] ^ values[rest - half : rest][::-1]] = True
    return seen.argmin()


@cache
def plain_values(name, last):
    values = np.zeros(last + 1, dtype=np.intp)
    for heap in range(1, last + 1):
        values[heap] = plain_value(name, values, heap)
    return values.tolist()
