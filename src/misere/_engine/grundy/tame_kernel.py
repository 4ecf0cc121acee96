"""Sorting the options of each heap into the kinds that the test of tameness asks about.

A heap's *element* is twice its Grundy value, plus one if it is firm. A set of *kinds* is bits:
1 or 2 for a fickle option of value 0 or 1, 4 or 8 for a firm one, and 16 for any option.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence


def option_kind(nim_sum: int, firm: int) -> int:
    if nim_sum > 1:
        return 16
    return 16 | (4 if firm else 1) << nim_sum


def element_of(value: int, kinds: int) -> int:
    if value > 1 or (kinds != 0 and kinds >> (value ^ 1) & 1 == 0):
        return value << 1 | 1
    return value << 1


class Classifier:
    """Works on the heaps of a code, in order. `digits` are those of `takes`.

    `split_kinds` and `triple_kinds` keep the kinds of each heap's splits in two and in three.
    """

    def __init__(
        self,
        takes: array[int],
        digits: bytes,
        most_heaps: int,
        unequal: bool,
        elements: array[int],
        split_kinds: bytearray,
        triple_kinds: bytearray,
    ) -> None:
        self.takes = takes
        self.digits = digits
        self.most_heaps = most_heaps
        self.unequal = unequal
        self.elements = elements
        self.split_kinds = split_kinds
        self.triple_kinds = triple_kinds

    def use_pairs(self, pairs: array[int], words: int, rows: int, period: int) -> None:
        """Take the table of hexadecimal_kernel.py. Past its `rows`, the `period` gives a row."""
        self.pairs = pairs
        self.words = words
        self.rows = rows
        self.period = period

    def classify(self, start: int, values: Sequence[int], kinds: bytearray) -> None:
        """Set the `kinds` and elements of the heaps from `start` on, which have these values."""
        for heap in range(start, start + len(kinds)):
            if self.most_heaps > 1:
                self.split_kinds[heap] = self._in_two(heap)
            if self.most_heaps > 2:
                self.triple_kinds[heap] = self._in_three(heap)
            found = 0
            for move in range(len(self.takes)):
                rest = heap - self.takes[move]
                if rest < 0:
                    break
                if self.digits[move] & (2 if rest else 1):
                    found |= option_kind(self.elements[rest] >> 1, self.elements[rest] & 1)
                if self.digits[move] & 4:
                    found |= self.split_kinds[rest]
                if self.digits[move] & 8:
                    found |= self.triple_kinds[rest]
            kinds[heap - start] = found
            self.elements[heap] = element_of(values[heap - start], found)

    def _in_two(self, heap: int) -> int:
        found = 0
        for part in range(1, (heap - self.unequal) // 2 + 1):
            left = self.elements[part]
            right = self.elements[heap - part]
            if left ^ right <= 3 or not found:
                found |= option_kind((left ^ right) >> 1, (left | right) & 1)
        return found

    def _in_three(self, heap: int) -> int:
        """A split in three is its least part beside a split in two."""
        found = 0
        for least in range(1, heap // 3 + 1):
            element = self.elements[least]
            row = heap - least
            if element == 0:
                found |= self.split_kinds[row]
            elif element == 2:
                found |= 16 | (self.split_kinds[row] & 5) << 1 | (self.split_kinds[row] & 10) >> 1
            else:
                if row >= self.rows:
                    row = self.rows - self.period + (row - self.rows) % self.period
                bits = self.pairs[row * self.words + (element >> 7)]
                bit = element >> 1 & 63
                found |= 16 | (bits >> bit & 1) << 2 | (bits >> (bit ^ 1) & 1) << 3
        return found


def make_firm(elements: array[int], start: int, values: Sequence[int]) -> int:
    """Set the elements of firm heaps from `start` on. Return the first of value 0 or 1, or 0."""
    small = 0
    for place in range(len(values)):
        elements[start + place] = values[place] << 1 | 1
        if small == 0 and values[place] <= 1:
            small = start + place
    return small
