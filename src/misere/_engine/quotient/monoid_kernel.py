"""Enlarging a candidate quotient: listing its elements, evaluating them, and merging them.

A heap's options come encoded as integers. A count and that many heaps is one option.
SPLITS, first, last, total is the options (a, total - a) for a from first to last.
SPLITS_BESIDE is the same, but each option has the heap `first` as a third.
"""

from __future__ import annotations

from array import array

SPLITS, SPLITS_BESIDE = -1, -2


class Product:
    """The submonoid that the heaps generate in (a monoid) x (some cyclic counters).

    Elements are numbered in the order of their least positions. That of x is the least position
    of `parents[x]` plus the heap `last_heaps[x]`. A heap multiplies the monoid part by its `phi`,
    and moves the counters from state s to `ticks[tick_rows[heap] + s]`.
    """

    def __init__(
        self,
        table: array[int],
        order: int,
        phi: array[int],
        ticks: array[int],
        tick_rows: array[int],
        states: int,
        numbers: array[int],
        bases: array[int],
        counters: array[int],
        parents: array[int],
        last_heaps: array[int],
    ) -> None:
        self.table = table
        self.order = order
        self.phi = phi
        self.ticks = ticks
        self.tick_rows = tick_rows
        self.states = states
        self.numbers = numbers  # For each pair, one more than its element's number, or 0.
        self.bases = bases
        self.counters = counters
        self.parents = parents
        self.last_heaps = last_heaps
        self.numbers[0] = 1
        self.size = 1

    def _pair(self, element: int, heap: int) -> int:
        base = self.table[self.phi[heap] * self.order + self.bases[element]]
        return base * self.states + self.ticks[self.tick_rows[heap] + self.counters[element]]

    def times(self, element: int, heap: int) -> int:
        """Multiply by a heap. Return -1 if the result has not been listed."""
        return self.numbers[self._pair(element, heap)] - 1

    def extend(self, heap: int, element: int, steps: int) -> int:
        """List the new multiples by `heap` of the elements from `element` on. Return the next."""
        stop = element + steps
        while element < stop and element < self.size:
            pair = self._pair(element, heap)
            if not self.numbers[pair]:
                self.bases[self.size] = pair // self.states
                self.counters[self.size] = pair % self.states
                self.parents[self.size] = element
                self.last_heaps[self.size] = heap
                self.size += 1
                self.numbers[pair] = self.size
            element += 1
        return element

    def evaluate(
        self,
        start: int,
        stop: int,
        encoded: array[int],
        offsets: array[int],
        values: array[int],
        seen: array[int],
    ) -> None:
        """Give each element a capped misère value, from the options of its least position.

        Those come before it. `seen` has a place for each value.
        """
        for element in range(start, stop):
            value = 0
            node = element
            previous = -1
            while node and value < len(seen) - 1:
                heap = self.last_heaps[node]
                if heap != previous:
                    rest = self._without(element, node)
                    self._see(
                        element, rest, encoded, offsets[heap], offsets[heap + 1], values, seen
                    )
                    while value < len(seen) - 1 and seen[value] == element:
                        value += 1
                previous = heap
                node = self.parents[node]
            values[element] = value

    def _without(self, element: int, node: int) -> int:
        """Return the element of the least position of `element` less the last heap of `node`."""
        rest = self.parents[node]
        while element != node:
            rest = self.times(rest, self.last_heaps[element])
            element = self.parents[element]
        return rest

    def _see(
        self,
        stamp: int,
        rest: int,
        encoded: array[int],
        place: int,
        stop: int,
        values: array[int],
        seen: array[int],
    ) -> None:
        """Stamp the values of a heap's options beside `rest`."""
        while place < stop:
            count = encoded[place]
            if count < 0:
                beside = rest if count == -1 else self.times(rest, encoded[place + 1])
                for part in range(encoded[place + 1], encoded[place + 2] + 1):
                    option = self.times(self.times(beside, part), encoded[place + 3] - part)
                    seen[values[option]] = stamp
                place += 4
            else:
                option = rest
                for part in range(place + 1, place + 1 + count):
                    option = self.times(option, encoded[part])
                seen[values[option]] = stamp
                place += 1 + count

    def refine(
        self,
        heap: int,
        classes: array[int],
        refined: array[int],
        firsts: array[int],
        slots: array[int],
    ) -> int:
        """Part the elements of a class that `heap` sends to different classes. Count the classes.

        They are numbered by their `firsts`. `slots` is scratch space: a power of two, to spare.
        """
        mask = len(slots) - 1
        for slot in range(mask + 1):
            slots[slot] = 0
        count = 0
        for element in range(self.size):
            own = classes[element]
            target = classes[self.times(element, heap)]
            key = (own << 32 | target) + 1
            slot = ((own * 2027808455 + target * 1327217885) >> 7) * 2 & mask
            while slots[slot] and slots[slot] != key:
                slot = (slot + 2) & mask
            if not slots[slot]:
                slots[slot] = key
                slots[slot + 1] = count
                firsts[count] = element
                count += 1
            refined[element] = slots[slot + 1]
        return count

    def tabulate(
        self,
        start: int,
        stop: int,
        order: int,
        classes: array[int],
        firsts: array[int],
        table: array[int],
    ) -> None:
        """Fill rows of the table of the `order` classes, each from two earlier rows if it can."""
        for row in range(start, stop):
            heap = self.last_heaps[firsts[row]]
            parent = classes[self.parents[firsts[row]]]
            if row == 0:
                for column in range(order):
                    table[column] = column
            elif parent == 0:
                for column in range(order):
                    table[row * order + column] = classes[self.times(firsts[column], heap)]
            else:
                factor = classes[self.times(0, heap)] * order
                for column in range(order):
                    table[row * order + column] = table[factor + table[parent * order + column]]
