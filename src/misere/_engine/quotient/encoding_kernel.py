"""Encoding the options that a code gives.

A heap's options are encoded as integers. A count and that many heaps is one option.
-1, first, last, total is the options (a, total - a) for a from first to last.
With -2 it is the same, but each option has the heap `first` as a third.
"""

from __future__ import annotations

from array import array


class Encoder:
    """Writes heap after heap into `out`, each shifted past the Nim heaps that come first."""

    def __init__(self, shift: int, unequal: bool, out: array[int]) -> None:
        self.shift = shift
        self.unequal = unequal
        self.out = out
        self.size = 0  # It goes on counting past the end of `out`.
        self.most_options = 0

    def encode(
        self, takes: array[int], digits: bytearray, first: int, start: int, ends: array[int]
    ) -> int:
        """Encode heaps from `first` on, while they fit. Return how many, with their `ends`.

        Those are counted from `start`. `takes` are ascending, and have the `digits`.
        """
        self.size = 0
        for done in range(len(ends)):
            heap = first + done
            options = 0
            for place in range(len(takes)):
                if takes[place] > heap:
                    break
                options += self._leave(heap - takes[place], digits[place])
            if self.size > len(self.out):
                return done
            ends[done] = start + self.size
            self.most_options = max(self.most_options, options)
        return len(ends)

    def _leave(self, rest: int, digit: int) -> int:
        """Write the ways to leave `rest`, and count them."""
        options = 0
        if digit & 1 and rest == 0:
            self._put(0)
            options += 1
        if digit & 2 and rest > 0:
            self._put(1)
            self._put(self.shift + rest)
            options += 1
        if digit & 4 and rest > 1 + self.unequal:
            options += self._splits(-1, 1, (rest - self.unequal) // 2, rest)
        if digit & 8:
            for least in range(1, rest // 3 + 1):
                options += self._splits(-2, least, (rest - least) // 2, rest - least)
        return options

    def _splits(self, kind: int, first: int, last: int, total: int) -> int:
        self._put(kind)
        self._put(self.shift + first)
        self._put(self.shift + last)
        self._put(2 * self.shift + total)
        return last - first + 1

    def _put(self, number: int) -> None:
        if self.size < len(self.out):
            self.out[self.size] = number
        self.size += 1
