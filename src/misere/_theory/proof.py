"""Proving a candidate quotient, or finding the least position that it misjudges.

The checks are Plambeck and Siegel's (arXiv math/0609825; see docs/theory.md).
A candidate is right if (1) no move leads from P to P, and (2) every N position with a move has
one to P. With more grades than P and N: no move keeps a grade below the top, and every lower
grade is reached.
"""

from __future__ import annotations

from array import array
from bisect import bisect_right

from misere._buffers import enlarged, zeros
from misere._kernels import transitions as kernel
from misere._limits import Limits
from misere._theory.candidate import Candidate, Position
from misere._theory.universe import Universe


class Proof:
    """The checks of one candidate. Once they have passed, more heaps can be admitted to it."""

    def __init__(self, candidate: Candidate, universe: Universe, limits: Limits) -> None:
        self.candidate = candidate
        self._universe = universe
        self._limits = limits
        order = candidate.order
        self._marks = bytearray(order)
        self._walk = kernel.Transitions(
            candidate.table,
            candidate.grades,
            candidate.top,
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
        self.size_in_bytes = 2 * len(self.candidate.table) + 24 * len(ends) + 2 * len(members)

    def least_failure(self, doing: str) -> Position | None:
        check_1: list[Position] = []
        check_2: list[Position] = []
        for heap, element in enumerate(self.candidate.phi):
            if heap % 16 == 0:
                self._limits.check(doing)
            if not self._gather(heap):
                assert element == 0, "a heap with no move is never given a generator"
            elif self._checked.get(options := bytes(self._marks)) != element:
                self._checked[options] = element
                if (other := self._walk.keeps_grade(element)) >= 0:
                    beside = self.candidate.least_position(other)
                    check_1.append(tuple(sorted((heap, *beside), reverse=True)))
                if not check_2 and not self._extend(heap, element, doing):
                    check_2.append(self._position(self._walk.count - 1))
        return min(check_1 + check_2, default=None)

    def admit(self, heap: int, doing: str) -> bool:
        """Give the next heap an existing element, if both checks pass with one."""
        element = self._checked.get(bytes(self._marks)) if self._gather(heap) else 0
        if element is None:
            element = self._find_element(heap, doing)
        if element is not None:
            self.candidate.phi.append(element)
        return element is not None

    def _find_element(self, heap: int, doing: str) -> int | None:
        walk, kept = self._walk, self._walk.count
        for start, stop in self._limits.ranges(0, self.candidate.order, doing):
            for element in range(start, stop):
                try:
                    if walk.keeps_grade(element) < 0 and self._extend(heap, element, doing):
                        kept = walk.count
                        self._checked[bytes(self._marks)] = element
                        return element
                finally:
                    walk.truncate(kept)
        return None

    def _gather(self, heap: int) -> bool:
        """Make a heap current, and say whether it has a move."""
        program, offsets = self._universe.program, self._universe.offsets
        return self._walk.gather(self.candidate.phi, program, offsets[heap], offsets[heap + 1]) > 0

    def _extend(self, heap: int, element: int, doing: str) -> bool:
        """Run check 2 on the positions whose largest heap is the current one."""
        if self._heaps and self._firsts[-1] == self._walk.count:
            del self._heaps[-1], self._firsts[-1]
        self._heaps.append(heap)
        self._firsts.append(self._walk.count)
        self._walk.begin(element)
        slices = self._limits.slices(doing)
        while (status := self._walk.extend(8 * next(slices))) not in (kernel.DONE, kernel.FAILED):
            if status == kernel.FULL:
                self._limits.reserve(Proof, 2 * self.size_in_bytes, doing)
                columns, members = self._columns, self._members
                if self._walk.count == len(self._parents):
                    self._use([enlarged(column, 2 * len(column)) for column in columns], members)
                else:
                    self._use(columns, enlarged(members, 2 * len(members)))
        return status == kernel.DONE

    def _position(self, transition: int) -> Position:
        heaps = []
        while transition:
            heaps.append(self._heaps[bisect_right(self._firsts, transition) - 1])
            transition = self._parents[transition]
        return tuple(heaps)
