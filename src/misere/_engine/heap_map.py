"""An entry for each heap, listed or given by a proved period."""

from __future__ import annotations

from array import array
from bisect import bisect_left

MAX_HEAPS = 2**31 - 2  # The kernels list heaps in 32 bits.


class HeapMap:
    """The first `count` entries are listed. A `period` other than 0 gives all the others."""

    def __init__(
        self, entries: array[int], count: int, preperiod: int = 0, period: int = 0
    ) -> None:
        self.entries = entries
        self.count = count
        self.preperiod = preperiod
        self.period = period

    @property
    def to_heap(self) -> int | None:
        """The last heap with an entry, or None if all have one."""
        return None if self.period else self.count - 1

    def covers(self, heap: int) -> bool:
        return heap < self.count or self.period > 0

    def __getitem__(self, heap: int) -> int:
        if heap < self.count:
            return self.entries[heap]
        return self.entries[self.preperiod + (heap - self.preperiod) % self.period]

    def between(self, start: int, stop: int) -> array[int]:
        """Return the entries of a range of heaps."""
        found = self.entries[min(start, self.count) : min(stop, self.count)]
        while (missing := stop - start - len(found)) > 0:
            first = self.preperiod + (start + len(found) - self.preperiod) % self.period
            found += self.entries[first : min(first + missing, self.count)]
        return found


def period_bound(preperiod: int, period: int, largest_take: int) -> int:
    """Return the heap up to which a period must hold for it to hold for ever (Guy and Smith).

    The theorem is false from heap 0: 0.04 begins 0, 0, 0, 0.
    """
    return 2 * max(preperiod, 1) + 2 * period + largest_take


def proved_period(
    entries: array[int], count: int, largest_take: int, *, splits: bool
) -> tuple[int, int] | None:
    """Return the least preperiod and period, if the first `count` entries prove them.

    Both theorems ask that the last few entries have occurred before, from heap 1 on. With splits,
    `period_bound` makes that about half of them; without, one window of the largest take.
    """
    window = count - (count - largest_take - 1) // 2 if splits else max(largest_take, 1)
    if window >= count - 1:
        return None
    size = entries.itemsize
    text = bytes(memoryview(entries)[:count])
    view = memoryview(text)

    def find_tail(length: int, start: int) -> int:
        tail = view[(count - length) * size :]
        offset = text.find(tail, start * size)
        while offset % size:
            offset = text.find(tail, offset + 1)
        return offset // size

    glance = min(window, 256)  # Most tables fail on this much, which is far quicker to look for.
    if find_tail(glance, 1) == count - glance:
        return None
    first = find_tail(window, 1)
    if first == count - window:
        return None
    period = find_tail(window, first + 1) - first

    def repeats_from(heap: int) -> bool:
        return text.startswith(view[heap * size : first * size], (heap + period) * size)

    return bisect_left(range(first), True, key=repeats_from), period
