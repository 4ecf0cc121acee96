"""The two checks that prove a candidate quotient. monoid_kernel.py describes the encoding."""

from __future__ import annotations

from array import array

DONE, UNFINISHED, FULL, FAILED = range(4)


class Transitions:
    """The transitions (element, set of the options' elements) that no earlier one rules out.

    They are kept in the order of their positions; number 0 is the empty position. The position
    of t is that of `parents[t]` plus one heap, and its set is `members[ends[t - 1]:ends[t]]`.
    """

    def __init__(
        self,
        table: array[int],
        values: bytearray,
        cap: int,
        marks: bytearray,
        options: array[int],
        latest: array[int],
        stamps: array[int],
    ) -> None:
        self.table = table
        self.values = values
        self.cap = cap
        self.seen = bytearray(cap + 1)
        self.order = len(values)
        self.marks = marks  # The elements of the current heap's options, as a set and as a list.
        self.options = options
        self.option_count = 0
        self.latest = latest  # For each element its last transition, whence `earlier` leads on.
        self.stamps = stamps
        self.stamp = 0
        self.count = 1
        self.cursor = 0
        self.heap_element = 0
        self.work = 0  # The table entries read so far, roughly.

    def use(
        self,
        elements: array[int],
        parents: array[int],
        earlier: array[int],
        extended: array[int],
        ends: array[int],
        members: array[int],
    ) -> None:
        """Take the storage, or larger copies of it."""
        self.elements = elements
        self.parents = parents
        self.earlier = earlier
        self.extended = extended  # Whether the position plus the current heap was kept.
        self.ends = ends
        self.members = members

    def gather(self, phi: array[int], encoded: array[int], place: int, stop: int) -> int:
        """Make a heap current by collecting its options' elements. Return how many there are."""
        table = self.table
        marks = self.marks
        order = self.order
        for element in range(order):
            marks[element] = 0
        self.work += order + stop - place
        while place < stop:
            count = encoded[place]
            if count < 0:
                self.work += encoded[place + 2] - encoded[place + 1]
                total = encoded[place + 3]
                if count == -1:
                    for part in range(encoded[place + 1], encoded[place + 2] + 1):
                        marks[table[phi[part] * order + phi[total - part]]] = 1
                else:
                    for part in range(encoded[place + 1], encoded[place + 2] + 1):
                        element = table[phi[part] * order + phi[total - part]]
                        marks[table[phi[encoded[place + 1]] * order + element]] = 1
                place += 4
            else:
                element = 0
                for part in range(place + 1, place + 1 + count):
                    element = table[element * order + phi[encoded[part]]]
                marks[element] = 1
                place += 1 + count
        self.option_count = 0
        for element in range(order):
            self.options[self.option_count] = element
            self.option_count += marks[element]
        return self.option_count

    def keeps_value(self, heap_element: int) -> int:
        """Check 1: return the first element beside which a move keeps a value below cap, or -1."""
        for other in range(self.order):
            value = self.values[self.table[heap_element * self.order + other]]
            self.work += 1
            if value < self.cap:
                self.work += self.option_count
                for place in range(self.option_count):
                    if self.values[self.table[self.options[place] * self.order + other]] == value:
                        return other
        return -1

    def begin(self, heap_element: int) -> None:
        self.heap_element = heap_element
        self.cursor = 0

    def extend(self, until_work: int) -> int:
        """Check 2: add the heap to each kept position, again and again, while anything is new.

        On FAILED, the last transition lacks a move to some value below its own.
        """
        while self.work < until_work:
            self.work += 4
            source = self.cursor
            if source == self.count or (source and not self.extended[0]):
                return DONE
            if self.count == len(self.ends) or (
                self.ends[self.count - 1] + self.order >= len(self.members)
            ):
                return FULL
            self.cursor += 1
            self.extended[source] = 0
            # Whatever rules out a position rules out every position that contains it.
            if source and not self.extended[self.parents[source]]:
                continue
            element = self.table[self.heap_element * self.order + self.elements[source]]
            end = self._write_set(source)
            self.work += self.option_count + 2 * (end - self.ends[self.count - 1])
            if self._is_ruled_out(element):
                continue
            self.extended[source] = 1
            self._keep(source, element, end)
            if not self._meets_all_below(self.count - 1, self.values[element]):
                return FAILED
        return UNFINISHED

    def _write_set(self, source: int) -> int:
        """Write and stamp the set of `source` plus the heap, past those kept. Return its end."""
        self.stamp += 1
        end = self.ends[self.count - 1]
        row = self.elements[source] * self.order
        for place in range(self.option_count):
            end = self._add(self.table[row + self.options[place]], end)
        if source:
            row = self.heap_element * self.order
            for place in range(self.ends[source - 1], self.ends[source]):
                end = self._add(self.table[row + self.members[place]], end)
        return end

    def _add(self, member: int, end: int) -> int:
        is_new = self.stamps[member] != self.stamp
        self.stamps[member] = self.stamp
        self.members[end] = member
        return end + is_new

    def _is_ruled_out(self, element: int) -> bool:
        """Say whether an earlier transition of the element has a subset of the stamped set."""
        other = self.latest[element]
        while other:
            place = self.ends[other - 1]
            while place < self.ends[other] and self.stamps[self.members[place]] == self.stamp:
                place += 1
            self.work += 10 + place - self.ends[other - 1]
            if place == self.ends[other]:
                return True
            other = self.earlier[other]
        return False

    def _keep(self, source: int, element: int, end: int) -> None:
        self.elements[self.count] = element
        self.parents[self.count] = source
        self.ends[self.count] = end
        self.earlier[self.count] = self.latest[element]
        self.latest[element] = self.count
        self.count += 1

    def _meets_all_below(self, transition: int, value: int) -> bool:
        for lower in range(value):
            self.seen[lower] = 0
        for place in range(self.ends[transition - 1], self.ends[transition]):
            self.seen[self.values[self.members[place]]] = 1
        for lower in range(value):
            if not self.seen[lower]:
                return False
        return True

    def truncate(self, count: int) -> None:
        while self.count > count:
            self.count -= 1
            self.latest[self.elements[self.count]] = self.earlier[self.count]
