"""Sorting the options of each heap into the kinds that the anti-Nim test asks about."""

from __future__ import annotations

from array import array


def classify_options(
    values: array[int],
    start: int,
    stop: int,
    takes: array[int],
    digits: bytes,
    splits: bool,
    unequal: bool,
    split_kinds: bytearray,
    kinds: bytearray,
) -> None:
    """Set `kinds[heap]` to the union of `option_kind` over the options of each heap in range.

    `split_kinds[rest]` keeps that union for the splits of `rest`.
    """
    for heap in range(start, stop):
        found = 0
        for part in range(1, (heap - unequal) // 2 + 1 if splits else 1):
            left = values[part]
            right = values[heap - part]
            if left ^ right <= 1 or not found:
                found |= option_kind(left ^ right, left | right)
        split_kinds[heap] = found
        found = 0
        for move in range(len(takes)):
            rest = heap - takes[move]
            if rest < 0:
                break
            if digits[move] & (2 if rest else 1):
                found |= option_kind(values[rest], values[rest])
            if digits[move] & 4:
                found |= split_kinds[rest]
        kinds[heap] = found


def add_triples(
    values: array[int],
    start: int,
    stop: int,
    takes: array[int],
    digits: bytes,
    pairs: array[int],
    words: int,
    split_kinds: bytearray,
    triple_kinds: bytearray,
    kinds: bytearray,
) -> None:
    """After `classify_options`, add the options of three heaps: a least part beside a split.

    `triple_kinds[rest]` keeps their union. hexadecimal_kernel.py describes `pairs`.
    """
    for heap in range(start, stop):
        found = 0
        for least in range(1, heap // 3 + 1):
            value = values[least]
            beside = split_kinds[heap - least]
            if value == 0:
                found |= beside
            elif value == 1:
                found |= 16 | (beside & 5) << 1 | (beside & 10) >> 1
            else:
                bits = pairs[(heap - least) * words + (value >> 6)]
                found |= 16 | (bits >> (value & 63) & 1) << 2 | (bits >> (value & 63 ^ 1) & 1) << 3
        triple_kinds[heap] = found
        for move in range(len(takes)):
            if digits[move] & 8 and takes[move] <= heap:
                kinds[heap] |= triple_kinds[heap - takes[move]]


def option_kind(nim_sum: int, any_bits: int) -> int:
    """Return bits: 1 or 2 for a small option of value 0 or 1, 4 or 8 for a big one, and 16."""
    if nim_sum > 1:
        return 16
    return 16 | (4 if any_bits > 1 else 1) << nim_sum
