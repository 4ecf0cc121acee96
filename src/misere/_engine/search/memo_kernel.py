"""An exact table from positions to outcomes, in one word a position.

A position's `code` is a constant times a prime for each of its nodes, modulo 2**64. The Nim heap
of one has no prime: a position shares its word with the same position plus that heap. Its `size`
is the sum of its nodes' sizes: 1 for that heap, and else 4 times a bound on 16 log2(prime).

    bits 0-1, 2-3   the outcome without and with the Nim heap of one
    bits 4-63       the code, with bit 4 set. It is exact if the primes' product is below 2**60.

For a *long* position, whose product may be larger, bit 4 is clear, bits 36-63 are those of the
code, and bits 5-35 say where in `store` its nodes are spelled out, after their count.
"""

from __future__ import annotations

from array import array

from misere._engine.search import probing

_WON, _LOST = 1, 2  # And 0 is unknown.

MAX_STORE = 2**31 - 1


class Slots:
    """A view of the memo for one step. `count` and `used` say how full the two arrays are."""

    def __init__(self, slots: array[int], store: array[int], count: int, used: int) -> None:
        self.slots = slots
        self.store = store
        self.count = count
        self.used = used
        self.length = len(slots)

    def find_long(self, code: int, nodes: array[int], start: int, count: int) -> int:
        """Do as `probing.find` for a long position, given its nodes but the Nim heap of one."""
        slot = probing.home(self.slots, code)
        while self.slots[slot]:
            word = self.slots[slot]
            entry = word >> 5 & 0x7FFFFFFF
            if not word & 16 and word >> 36 == code >> 36 and self.store[entry] == count:
                place = 0
                while place < count and self.store[entry + 1 + place] == nodes[start + place]:
                    place += 1
                if place == count:
                    break
            slot = slot + 1 if slot + 1 < self.length else 0
        return slot

    def spell_out(self, slot: int, code: int, nodes: array[int], start: int, count: int) -> None:
        """Give an empty slot to a long position."""
        entry = self.used
        self.slots[slot] = code >> 36 << 36 | entry << 5
        self.store[entry] = count
        for place in range(count):
            self.store[entry + 1 + place] = nodes[start + place]
        self.used += 1 + count

    def record(self, slot: int, size: int, outcome: int) -> None:
        if not self.slots[slot] & 15:
            self.count += 1
        self.slots[slot] |= outcome << 2 * (size & 1)
        if outcome == _LOST:  # With or without the Nim heap of one, each is a move from the other.
            self.slots[slot] |= _WON << 2 * (~size & 1)

    def spread(self, start: int, stop: int) -> None:
        """Move the words of a range to their places in a table that has grown, from the last down.

        Homes only move up, so a word nearly always lands among those that are done. The few
        others may be stranded behind a gap. They are then not found, and are decided again.
        """
        for old in range(stop - 1, start - 1, -1):
            word = self.slots[old]
            if word:
                self.slots[old] = 0
                slot = probing.home(self.slots, word)
                while self.slots[slot]:
                    slot = slot + 1 if slot + 1 < self.length else 0
                self.slots[slot] = word
