"""A candidate misère quotient, and how to enlarge one.

Every candidate is a commutative monoid that its heaps generate, and is reduced. `Proof` relies on
that, and checks only the grades.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from math import prod
from mmap import ACCESS_COPY, mmap
from typing import cast

from misere._buffers import zeros
from misere._errors import LimitExceeded
from misere._kernels import monoid as kernel
from misere._limits import Limits
from misere._theory.universe import Universe

MAX_ORDER = 2**16 - 1  # Tables hold 16 bits an entry.
_MAX_PAIRS = 2**31 - 1  # The kernel numbers them in 32 bits.

Position = tuple[int, ...]
"""Heaps, descending. Tuples then compare so that every move goes down."""

Counters = dict[int, tuple[int, int]]
"""For some heaps, the index and period of a cyclic monoid that counts them."""


class Candidate:
    """A reduced monoid, a grade for each element, and the elements `phi` of the first heaps.

    A position's grade is its misère Grundy value, cut off at `top`. So grade 0 is P, and the misère
    quotient has `top` 1. Elements are numbered in the order of their least positions.
    """

    def __init__(
        self,
        table: array[int],
        grades: bytearray,
        top: int,
        phi: array[int],
        parents: list[int],
        last_heaps: list[int],
    ) -> None:
        self.table = table
        self.grades = grades
        self.top = top
        self.order = len(grades)
        self.phi = phi
        self._parents = parents
        self._last_heaps = last_heaps

    @classmethod
    def trivial(cls, top: int) -> Candidate:
        # With no move left, the player to move has won: the empty position has grade 1.
        return cls(zeros("H", 1), bytearray([1]), top, zeros("I", 1), [0], [0])

    def least_position(self, element: int) -> Position:
        return _trace(element, self._parents, self._last_heaps)


def _trace(
    element: int, parents: list[int] | array[int], last_heaps: list[int] | array[int]
) -> Position:
    heaps = []
    while element:
        heaps.append(last_heaps[element])
        element = parents[element]
    return tuple(heaps)


class Extension:
    """A candidate in which some heaps also have counters of their own, before it is reduced.

    A heap past those of `base` has nothing but its counter.
    """

    def __init__(self, base: Candidate, counters: Counters, limits: Limits, doing: str) -> None:
        self._limits = limits
        self._doing = doing
        self._top = base.top
        self._heaps = range(max(len(base.phi), max(counters) + 1))
        states = prod(index + period for index, period in counters.values())
        pairs = base.order * states
        self._bytes = 2 * len(base.table) + 24 * pairs
        limits.reserve(Extension, self._bytes, doing)
        if pairs > _MAX_PAIRS:
            raise _too_large(doing)
        numbers, bases, counts, self._parents, self._last_heaps = (
            _untouched(pairs) for _ in range(5)
        )
        phi = base.phi + zeros("I", len(self._heaps) - len(base.phi))
        self._product = kernel.Product(
            base.table, base.order, phi, *self._ticks(base, counters, states), states,
            numbers, bases, counts, self._parents, self._last_heaps,
        )  # fmt: skip
        self._generators: list[int] = []
        self._list_elements()

    def _ticks(
        self, base: Candidate, counters: Counters, states: int
    ) -> tuple[array[int], array[int]]:
        """Tabulate how each heap moves the counters, whose state is a mixed-radix number.

        A heap with no counter moves them as the least position of its element does. So heaps that
        are alike stay alike, and need not be mended one by one.
        """
        tick_of: dict[int, list[int]] = {}
        unit = 1
        for heap, (index, period) in counters.items():
            size = index + period
            tick_of[heap] = [
                state + (unit if state // unit % size < size - 1 else unit - unit * period)
                for state in range(states)
            ]
            unit *= size
        words = {element: base.least_position(element) for element in set(base.phi)}
        ticks, rows = zeros("i", 0), zeros("i", 0)
        row_of: dict[Position, int] = {}
        for heap in self._heaps:
            word = (heap,) if heap in counters else words[base.phi[heap]]
            if word not in row_of:
                row_of[word] = len(ticks)
                row: Iterable[int] = range(states)
                for part in filter(tick_of.__contains__, word):
                    row = map(tick_of[part].__getitem__, row)
                ticks.extend(row)
            rows.append(row_of[word])
        return ticks, rows

    def _list_elements(self) -> None:
        product, slices = self._product, self._limits.slices(self._doing)
        for heap in self._heaps:
            if product.times(0, heap) < 0:
                self._generators.append(heap)
                element = 0
                while element < product.size:
                    element = product.extend(heap, element, 16 * next(slices))

    def is_least(self, position: Position) -> bool:
        """Say whether a position is the least of its element, and so will be graded truly."""
        element = 0
        for heap in position:
            element = self._product.times(element, heap)
        return _trace(element, self._parents, self._last_heaps) == position

    def reduced(self, universe: Universe) -> Candidate:
        """Grade the elements, and merge those that no multiplier tells apart."""
        product, limits, doing = self._product, self._limits, self._doing
        limits.reserve(Extension, self._bytes + 80 * product.size, doing)
        grades = zeros("i", product.size)
        grades[0] = 1
        seen = zeros("i", self._top + 1)
        for start, stop in limits.ranges(1, product.size, doing):
            product.grade(start, stop, universe.program, universe.offsets, grades, seen)
        classes, firsts = self._classes(grades)
        order = len(firsts)
        if order > MAX_ORDER:
            raise _too_large(doing)
        limits.reserve(Extension, self._bytes + 80 * product.size + 2 * order**2, doing)
        table = zeros("H", 0)
        for start, stop in limits.ranges(0, order, doing):
            table += zeros("H", (stop - start) * order)  # In slices, as it may be gigabytes.
            product.tabulate(start, stop, order, classes, firsts, table)
        return Candidate(
            table,
            bytearray([grades[first] for first in firsts]),
            self._top,
            array("I", [classes[product.times(0, heap)] for heap in self._heaps]),
            [classes[self._parents[first]] for first in firsts],
            [self._last_heaps[first] for first in firsts],
        )

    def _classes(self, grades: array[int]) -> tuple[array[int], array[int]]:
        """Minimise as an automaton. The heaps commute, so each needs settling only once."""
        size = self._product.size
        classes, spare, firsts = grades[:], zeros("i", size), zeros("i", size)
        slots = zeros("Q", 2 << (size * 3 // 2).bit_length())
        count = 0
        for heap in self._generators:
            previous = -1
            while count != previous:
                self._limits.check(self._doing)
                previous, count = count, self._product.refine(heap, classes, spare, firsts, slots)
                classes, spare = spare, classes
        return classes, firsts[:count]


def _untouched(count: int) -> array[int]:
    """Return zeros that cost nothing until they are written. Most pairs are never reached."""
    if count < 2**14:
        return zeros("i", count)
    try:
        pages = mmap(-1, 4 * count, access=ACCESS_COPY)
    except OSError:
        raise MemoryError from None
    return cast("array[int]", memoryview(pages).cast("i"))


def _too_large(doing: str) -> LimitExceeded:
    return LimitExceeded(f"the candidates outgrew the largest that can be held while {doing}")
