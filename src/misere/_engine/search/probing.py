"""Looking into the memo. Compiled kernels inline the same functions from probing.pxd instead."""

from __future__ import annotations

from array import array


def home(slots: array[int], word: int) -> int:
    return (word >> 36) * len(slots) >> 28


def find(slots: array[int], code: int) -> int:
    """Return the slot that holds a short position, or the empty one where it belongs."""
    slot = home(slots, code)
    while slots[slot] and (slots[slot] ^ code) >> 4:
        slot = slot + 1 if slot + 1 < len(slots) else 0
    return slot


def outcome(word: int, size: int) -> int:
    return word >> 2 * (size & 1) & 3
