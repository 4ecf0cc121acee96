"""Reading the numbers of plain text. Compiled kernels call _scan.h instead."""

from __future__ import annotations

import re
from array import array


def read_numbers(
    text: bytes, max_digits: int, numbers: array[int], first: int, ends: array[int]
) -> tuple[int, int]:
    """Store the numbers of `text` from `numbers[first]` on, and where each ends in `ends`.

    Return how many numbers and line ends there are. The first is -1 if the text holds
    anything but white space and runs of at most `max_digits` digits. Both buffers need room
    for `len(text) // 2 + 4` numbers.
    """
    if re.search(rb"[^0-9\s]|[0-9]{%d}" % (max_digits + 1), text):
        return -1, 0
    count = 0
    for match in re.finditer(rb"[0-9]+", text):
        numbers[first + count] = int(match[0])
        ends[count] = match.end()
        count += 1
    return count, text.count(b"\n") + text.count(b"\r") - text.count(b"\r\n")
