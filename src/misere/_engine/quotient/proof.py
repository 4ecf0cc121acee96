"""Proving a candidate quotient, or finding the least position that it misjudges.

The checks are Plambeck and Siegel's (arXiv math/0609825; see docs/theory.md).
A candidate is right if (1) no move leads from P to P, and (2) every N position with a move has
one to P. With more values than P and N: no move keeps a value below the cap, and every lower
value is reached.
"""

from __future__ import annotations

from array import array
from bisect import bisect_right

from misere._core.buffers import enlarged, zeros
from misere._core.memory import Holding
from misere._core.work import SLICE, Step, Work
from misere._engine.quotient import transitions_kernel as kernel
from misere._engine.quotient.candidate import Candidate, Heaps
from misere._engine.quotient.option_table import OptionTable

_READS_PER_EFFORT = 700


class Proof:
    """The checks of one candidate. Once they have passed, more heaps can be admitted to it."""

    def __init__(self, candidate: Candidate, options: OptionTable, held: Holding) -> None:
        self.candidate = candidate
        self._options = options
        self._held = held
        self._charged = 0
        order = candidate.order
        self._marks = bytearray(order)
        self._walk = kernel.Transitions(
            candidate.table,
            candidate.values,
            candidate.cap,
            self._marks,
            zeros("i", order + 1),
            zeros("i", order),
            zeros("q", order),
        )
        self._use([zeros(code, 8 * order) for code in "iiiiq"], zeros("H", 192 * order))
        # Each heap that added transitions, and the number of the first.
        self._heaps: list[int] = []
        self._firsts: list[int] = []
        # A heap with the options and the element of an earlier one needs no check.
        self._checked: dict[bytes, int] = {}

    def _use(self, columns: list[array[int]], members: array[int]) -> None:
        self._columns, self._members = columns, members
        elements, self._parents, earlier, extended, ends = columns
        self._walk.use(elements, self._parents, earlier, extended, ends, members)
        self._bytes = 2 * len(self.candidate.table) + 24 * len(ends) + 2 * len(members)

    def move_to(self, held: Holding, doing: str) -> None:
        """Count its memory in another holding from now on."""
        held.set(self._bytes, doing)
        self._held = held

    def least_failure(self, doing: str) -> Work[Heaps | None]:
        check_1: list[Heaps] = []
        check_2: list[Heaps] = []
        yield 50 + self.candidate.order // 4, doing
        for heap, element in enumerate(self.candidate.phi):
            if not self._gather(heap):
                assert element == 0, "a heap with no move is never given a generator"
            elif self._checked.get(options := bytes(self._marks)) != element:
                self._checked[options] = element
                if (other := self._walk.keeps_value(element)) >= 0:
                    beside = self.candidate.least_position(other)
                    check_1.append(tuple(sorted((heap, *beside), reverse=True)))
                if not check_2 and not (yield from self._extend(heap, element, doing)):
                    check_2.append(self._position(self._walk.count - 1))
            if heap % 16 == 0:
                yield self._step(60, doing)
        return min(check_1 + check_2, default=None)

    def element_for(self, heap: int, doing: str) -> Work[int | None]:
        """Return an existing element with which the next heap passes both checks, if any.

        The checks then count that heap in, so the caller must add it to `phi` at once.
        """
        has_move = self._gather(heap)
        yield self._step(8, doing)
        if not has_move:
            return 0
        if (known := self._checked.get(bytes(self._marks))) is not None:
            return known
        walk, kept = self._walk, self._walk.count
        for element in range(self.candidate.order):
            try:
                if walk.keeps_value(element) < 0 and (
                    yield from self._extend(heap, element, doing)
                ):
                    kept = walk.count
                    self._checked[bytes(self._marks)] = element
                    return element
            finally:
                walk.truncate(kept)
            if element % 64 == 63:
                yield self._step(10, doing)
        return None

    def _step(self, overhead: int, doing: str) -> Step:
        """Charge for what the kernel has done since the last step."""
        reads, self._charged = self._walk.work - self._charged, self._walk.work
        return overhead + reads // _READS_PER_EFFORT, doing

    def _gather(self, heap: int) -> bool:
        """Make a heap current, and say whether it has a move."""
        encoded, offsets = self._options.encoded, self._options.offsets
        return self._walk.gather(self.candidate.phi, encoded, offsets[heap], offsets[heap + 1]) > 0

    def _extend(self, heap: int, element: int, doing: str) -> Work[bool]:
        """Run check 2 on the positions whose largest heap is the current one."""
        walk = self._walk
        if self._heaps and self._firsts[-1] == walk.count:
            del self._heaps[-1], self._firsts[-1]
        self._heaps.append(heap)
        self._firsts.append(walk.count)
        walk.begin(element)
        while True:
            status = walk.extend(walk.work + SLICE * _READS_PER_EFFORT)
            yield self._step(4, doing)
            if status in (kernel.DONE, kernel.FAILED):
                return status == kernel.DONE
            if status == kernel.FULL:
                self._held.set(2 * self._bytes, doing)
                columns, members = self._columns, self._members
                if walk.count == len(self._parents):
                    self._use([enlarged(column, 2 * len(column)) for column in columns], members)
                else:
                    self._use(columns, enlarged(members, 2 * len(members)))

    def _position(self, transition: int) -> Heaps:
        heaps = []
        while transition:
            heaps.append(self._heaps[bisect_right(self._firsts, transition) - 1])
            transition = self._parents[transition]
        return tuple(heaps)
