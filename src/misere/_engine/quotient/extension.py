"""Enlarging a candidate quotient, so that it tells more positions apart."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from math import prod
from mmap import ACCESS_COPY, mmap
from typing import cast

from misere._core.buffers import zeros
from misere._core.errors import LimitExceeded
from misere._core.memory import Holding
from misere._core.work import Work, in_slices
from misere._engine.quotient import monoid_kernel
from misere._engine.quotient.candidate import Candidate, Heaps, trace
from misere._engine.quotient.option_table import OptionTable

MAX_ORDER = 2**16 - 1  # Tables hold 16 bits an entry.
_MAX_PAIRS = 2**31 - 1  # The kernel numbers them in 32 bits.
_LISTED_AT_ONCE = 1 << 16

Counters = dict[int, tuple[int, int]]
"""For some heaps, the index and period of a cyclic monoid that counts them."""


class Extension:
    """A candidate in which some heaps also have counters of their own, before it is reduced.

    A heap past those of `base` has nothing but its counter.
    """

    def __init__(self, base: Candidate, counters: Counters, held: Holding, doing: str) -> None:
        self._held = held
        self._doing = doing
        self._cap = base.cap
        self._heaps = range(max(len(base.phi), max(counters) + 1))
        states = prod(index + period for index, period in counters.values())
        pairs = base.order * states
        if pairs > _MAX_PAIRS:
            raise _too_large(doing)
        self._bytes = 2 * len(base.table) + 24 * pairs
        held.set(self._bytes, doing)
        numbers, bases, counts, self._parents, self._last_heaps = (
            _untouched(pairs) for _ in range(5)
        )
        phi = base.phi + zeros("I", len(self._heaps) - len(base.phi))
        ticks, rows = self._ticks(base, counters, states)
        self._product = monoid_kernel.Product(
            base.table, base.order, phi, ticks, rows, states,
            numbers, bases, counts, self._parents, self._last_heaps,
        )  # fmt: skip
        self._set_up_effort = 100 + len(self._heaps) + len(ticks) // 10
        self._generators: list[int] = []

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
        row_of: dict[Heaps, int] = {}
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

    def list_elements(self) -> Work[None]:
        product = self._product
        yield self._set_up_effort, self._doing
        for heap in self._heaps:
            if product.times(0, heap) < 0:
                self._generators.append(heap)
                element = 0
                while element < product.size:
                    first, element = element, product.extend(heap, element, _LISTED_AT_ONCE)
                    yield 2 + (element - first) // 60, self._doing

    def is_least(self, position: Heaps) -> bool:
        """Say whether a position is the least of its element, and so will be evaluated truly."""
        element = 0
        for heap in position:
            element = self._product.times(element, heap)
        return trace(element, self._parents, self._last_heaps) == position

    def reduced(self, options: OptionTable) -> Work[Candidate]:
        """Evaluate the elements, and merge those that no multiplier tells apart."""
        product, doing = self._product, self._doing
        self._held.set(self._bytes + 80 * product.size, doing)
        values = zeros("i", product.size)
        values[0] = 1
        seen = zeros("i", self._cap + 1)

        def evaluate(start: int, stop: int) -> None:
            product.evaluate(start, stop, options.encoded, options.offsets, values, seen)

        yield from in_slices(evaluate, 1, product.size, 0.05 + options.most_options / 200, doing)
        classes, firsts = yield from self._classes(values)
        order = len(firsts)
        if order > MAX_ORDER:
            raise _too_large(doing)
        self._held.set(self._bytes + 80 * product.size + 2 * order**2, doing)
        table = zeros("H", 0)

        def tabulate(start: int, stop: int) -> None:
            table.extend(zeros("H", (stop - start) * order))  # In slices, as it may be gigabytes.
            product.tabulate(start, stop, order, classes, firsts, table)

        yield from in_slices(tabulate, 0, order, 0.3 + order / 700, doing)
        return Candidate(
            table,
            bytearray([values[first] for first in firsts]),
            self._cap,
            array("I", [classes[product.times(0, heap)] for heap in self._heaps]),
            [classes[self._parents[first]] for first in firsts],
            [self._last_heaps[first] for first in firsts],
        )

    def _classes(self, values: array[int]) -> Work[tuple[array[int], array[int]]]:
        """Minimise as an automaton. The heaps commute, so each needs settling only once."""
        size = self._product.size
        classes, spare, firsts = values[:], zeros("i", size), zeros("i", size)
        slots = zeros("Q", 2 << (size * 3 // 2).bit_length())
        count = 0
        for heap in self._generators:
            previous = -1
            while count != previous:
                previous, count = count, self._product.refine(heap, classes, spare, firsts, slots)
                classes, spare = spare, classes
                yield 3 + size // 100, self._doing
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
