"""Grundy values of a hexadecimal code. A set of values is a row of 64-bit words, one bit a value.

Row r of `pairs` holds the values of the splits of r in two, and of `triples` those in three.
"""

from __future__ import annotations

from array import array


def fill(
    values: array[int],
    start: int,
    stop: int,
    takes: array[int],
    digits: bytes,
    pairs: array[int],
    triples: array[int],
    groups: array[int],
    seen: array[int],
) -> int:
    """Compute `values[start:stop]`, but stop after a value that a row has no bit for.

    `seen` is one row of scratch space, and `groups` 64 empty rows.
    """
    words = len(seen)
    one = 1
    for heap in range(start, stop):
        for part in range(1, heap // 2 + 1):
            value = values[part] ^ values[heap - part]
            pairs[heap * words + (value >> 6)] |= one << (value & 63)
        _add_triples(values, heap, words, pairs, triples, groups)
        for word in range(words):
            seen[word] = 0
        for move in range(len(takes)):
            rest = heap - takes[move]
            if rest < 0:
                break
            if digits[move] & (2 if rest else 1):
                seen[values[rest] >> 6] |= one << (values[rest] & 63)
            if digits[move] & 4:
                for word in range(words):
                    seen[word] |= pairs[rest * words + word]
            if digits[move] & 8:
                for word in range(words):
                    seen[word] |= triples[rest * words + word]
        value = 0
        while value < 64 * words and seen[value >> 6] >> (value & 63) & 1:
            value += 1
        values[heap] = value
        if value == 64 * words:
            return heap + 1
    return stop


def _add_triples(
    values: array[int],
    heap: int,
    words: int,
    pairs: array[int],
    triples: array[int],
    groups: array[int],
) -> None:
    """A split in three is its least part beside a split in two, whose values that part xors.

    The high bits of its value only move whole words. So rows are first gathered by the low six
    bits, and the bits within words are moved once for each group.
    """
    for least in range(1, heap // 3 + 1):
        group = (values[least] & 63) * words
        high = values[least] >> 6
        row = (heap - least) * words
        for word in range(words):
            groups[group + (word ^ high)] |= pairs[row + word]
    for low in range(64):
        for word in range(words):
            if groups[low * words + word]:
                triples[heap * words + word] |= _xored(groups[low * words + word], low)
                groups[low * words + word] = 0


def _xored(bits: int, low: int) -> int:
    """Move each bit i of a word to i ^ low."""
    mask = 0xFFFFFFFF
    shift = 32
    while shift:
        if low & shift:
            bits = (bits & mask) << shift | (bits >> shift & mask)
        shift >>= 1
        mask ^= mask << shift
    return bits
