"""The superscript of every position that a heap can reach, depth first on a stack of keys.

A position's key is the product of one prime for each of its nodes. Node n has the options
`option_ends[n - 1]` to `option_ends[n]`. Option o leaves nodes whose key is `factors[o]`, and
besides them `extras[o] // 2` Nim heaps of two and `extras[o] % 2` of one.
"""

from __future__ import annotations

from array import array

from misere._core import prefetch

DONE, UNFINISHED, NEEDS_SLOTS, NEEDS_STACK, NEEDS_LENGTH, OVERFLOW = range(6)


class Superscripts:
    """A hash table of superscripts, each of `length` entries, of which the last two repeat."""

    def __init__(self, keys: array[int], entries: bytearray, length: int, seen: array[int]) -> None:
        self.keys = keys
        self.entries = entries
        self.length = length
        self.seen = seen  # Stamps, 256 for each of `length + 2` places in a superscript.
        self.stamp = 0
        self.count = 0
        self.height = 0
        self.largest_key = 2**63

    def use(
        self,
        primes: array[int],
        option_ends: array[int],
        factors: array[int],
        extras: array[int],
        stack: array[int],
        height: int,
    ) -> None:
        """Take the graph, with each node's largest factor last, and a stack of keys to decide."""
        self.primes = primes
        self.option_ends = option_ends
        self.factors = factors
        self.extras = extras
        self.stack = stack
        self.height = height

    def slot(self, key: int) -> int:
        """Return the slot that holds a key, or the empty one where it belongs."""
        size = len(self.keys)
        slot = key % size
        while self.keys[slot] and self.keys[slot] != key:
            slot = slot + 1 if slot + 1 < size else 0
        return slot

    def run(self, steps: int) -> int:
        for _ in range(steps):
            key = self.stack[self.height - 1]
            slot = self.slot(key)
            if self.keys[slot]:
                if self.height == 1:
                    return DONE
                self.height -= 1
                continue
            if 2 * self.count > len(self.keys):
                return NEEDS_SLOTS
            height = self.height
            self.stamp += 1
            rest = key
            node = 0
            while rest > 1:
                node += 1
                prime = self.primes[node]
                if rest % prime:
                    continue
                while rest % prime == 0:
                    rest //= prime
                first = self.option_ends[node - 1]
                stop = self.option_ends[node]
                if self.height + stop - first > len(self.stack):
                    return NEEDS_STACK
                if key // prime > self.largest_key // self.factors[stop - 1]:
                    return OVERFLOW
                self._see(key // prime, first, stop)
            if self.height == height:
                failure = self._store(key, slot)
                if failure:
                    return failure
        return UNFINISHED

    def _see(self, others: int, first: int, stop: int) -> None:
        """Stamp the entries of each known option, and push the others."""
        length = self.length
        for option in range(first, stop):  # The reads below can then overlap.
            slot = others * self.factors[option] % len(self.keys)
            prefetch.prefetch(self.keys[slot])
            prefetch.prefetch(self.entries[slot * length])
        for option in range(stop - 1, first - 1, -1):
            key = others * self.factors[option]
            slot = self.slot(key)
            if not self.keys[slot]:
                self.stack[self.height] = key
                self.height += 1
                continue
            source = self.extras[option] >> 1
            ones = self.extras[option] & 1
            for place in range(length + 2):
                while source >= length:
                    source -= 2
                self.seen[256 * place + (self.entries[slot * length + source] ^ ones)] = self.stamp
                source += 1

    def _store(self, key: int, slot: int) -> int:
        """Two entries past the end must come round again. Then the rest do, as the options' do."""
        row = slot * self.length
        entry = 0
        for place in range(self.length + 2):
            if place:  # The extra Nim heap of two may become one, or nothing.
                self.seen[256 * place + entry] = self.stamp
                self.seen[256 * place + (entry ^ 1)] = self.stamp
            entry = 1 if key == 1 and place == 0 else 0
            while self.seen[256 * place + entry] == self.stamp:
                entry += 1
                if entry == 256:
                    return OVERFLOW
            if place < self.length:
                self.entries[row + place] = entry
            elif entry != self.entries[row + place - 2]:
                return NEEDS_LENGTH
        self.keys[slot] = key
        self.count += 1
        return 0
