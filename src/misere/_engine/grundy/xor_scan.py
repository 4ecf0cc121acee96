"""Loops over the splits of one heap. Compiled kernels call xor_scan.h instead."""

from __future__ import annotations

from array import array


def find_xor(
    left: bytearray, right: bytearray, shift: int, start: int, stop: int, byte: int
) -> int:
    """Return the first i in range with `left[i] ^ right[shift + i] == byte`, else `stop`."""
    for place in range(start, stop):
        if left[place] ^ right[shift + place] == byte:
            return place
    return stop


def mark_splits(
    seen: bytearray,
    partners: array[int],
    shift: int,
    heaps: array[int],
    values: array[int],
    start: int,
    stop: int,
) -> None:
    """Mark `partners[shift + heaps[i]] ^ values[i]` as seen, for each i in range."""
    for place in range(start, stop):
        seen[partners[shift + heaps[place]] ^ values[place]] = 1


def clear(seen: bytearray, count: int) -> None:
    seen[:count] = bytes(count)
