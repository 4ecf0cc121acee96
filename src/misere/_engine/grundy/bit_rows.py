"""Loops over long rows of bits. Compiled kernels call bit_rows.h instead.

A *block* is `BLOCK` consecutive heaps, and a heap's *lane* is its place in the block. `missing` has
`WORDS` words for each value, with a bit for each lane. `gaps` has a bit for each value, by lane.
Both have room for `64 * WORDS` lanes, and the bits of those past `BLOCK` mean nothing.
"""

from __future__ import annotations

from array import array

BLOCK = 1016  # At any of the 8 shifts, this many bits lie within 128 bytes.
WORDS = 16


def reset(missing: array[int]) -> None:
    """Make every value missing from every lane."""
    missing[:] = array("Q", [2**64 - 1]) * len(missing)


def cover(
    rows: bytearray,
    base: int,
    row_starts: array[int],
    value: int,
    parts: array[int],
    first: int,
    count: int,
    shift: int,
    missing: array[int],
) -> None:
    """Clear `value` from the lanes to which `count` parts, from the `first` on, give it.

    A part is `back << 16 | its value`. In a row, its partners begin at bit `shift` of the byte
    that is `back` before `base`.
    """
    found = 0
    for part in parts[first : first + count]:
        byte = row_starts[value ^ (part & 0xFFFF)] + base - (part >> 16)
        found |= int.from_bytes(rows[byte : byte + 8 * WORDS], "little")
    for word in range(WORDS):
        missing[WORDS * value + word] &= ~(found >> shift + 64 * word)


def transpose(missing: array[int], gaps: array[int], words: int) -> None:
    """Write the same bits by lane, in `words` words each."""
    values = [
        "".join(f"{word:064b}"[::-1] for word in missing[first : first + WORDS])
        for first in range(0, len(missing), WORDS)
    ]
    for lane, digits in enumerate(zip(*reversed(values), strict=True)):
        bits = int("".join(digits), 2)
        for word in range(words):
            gaps[lane * words + word] = bits >> 64 * word & (2**64 - 1)


def take_least(sets: array[int], index: int, words: int) -> int:
    """Remove and return the least member of one set of `words` words, or else `64 * words`."""
    for word in range(words):
        if bits := sets[index * words + word]:
            sets[index * words + word] = bits & (bits - 1)
            return 64 * word + (bits & -bits).bit_length() - 1
    return 64 * words
