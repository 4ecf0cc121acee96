"""Exact misère search over heaps."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence

from misere._core.errors import LimitExceeded
from misere._core.memory import Holding, MemoryAccount
from misere._core.work import SLICE, Work
from misere._engine.quotient.table import QuotientTable
from misere._engine.search import search_kernel as kernel
from misere._engine.search.heap_graph import HeapGraph
from misere._engine.search.labels import Labels
from misere._engine.search.memo import Memo, lengthen

_MAX_STACK = 2**31 - 1  # The kernel's offsets have 32 bits.
_WORK_IN_A_UNIT = 100


class HeapSearch:
    """Each question has a stack of its own, and all share what has been decided."""

    def __init__(self, graph: HeapGraph, memory: MemoryAccount) -> None:
        self._graph = graph
        self._memory = memory
        self._labels = Labels(graph, memory)
        self._memo = Memo(memory)
        self._elements = array("i")
        self._elements_are_for: object = None

    def loses(self, heaps: Sequence[int], quotient: Callable[[], QuotientTable]) -> Work[bool]:
        """Decide a position, looking up those whose heaps are all in the latest quotient."""
        nodes = yield from self._graph.position(heaps)
        yield from self._labels.reach(max(nodes, default=0))
        with Holding(self._memory) as held:
            held.set(4 * len(nodes), self._memo.doing())
            stack, outcome, stack_needed = kernel.new_stack(nodes), kernel.UNKNOWN, 0
            while outcome not in (kernel.WON, kernel.LOST):
                if stack_needed > len(stack):
                    yield from self._grow(stack, stack_needed, held)
                yield from self._memo.settle()
                outcome, effort, stack_needed, store_needed = self._step(stack, quotient())
                if outcome == kernel.FULL:
                    self._memo.make_room(store_needed)
                yield effort, "searching"
        return outcome == kernel.LOST

    def _step(self, stack: array[int], quotient: QuotientTable) -> tuple[int, int, int, int]:
        """The kernel lives for one step only, because a buffer that it holds cannot grow."""
        view, elements = self._memo.view(), self._elements_in(quotient)
        searcher = kernel.Searcher(self._graph, self._labels, elements, quotient, view, stack)
        outcome = searcher.known() or searcher.run(SLICE * _WORK_IN_A_UNIT)
        self._memo.keep(view)
        effort = 10 + searcher.work // _WORK_IN_A_UNIT
        return outcome, effort, searcher.stack_needed, searcher.store_needed

    def _elements_in(self, quotient: QuotientTable) -> array[int]:
        graph = self._graph
        if self._elements_are_for != (len(graph.sums), quotient):
            self._elements = array("i", [-1]) * len(graph.values)
            for heap in range(quotient.heap_map.count):
                if len(nodes := graph.sums.get(heap, (0, ()))[1]) == 1:
                    self._elements[nodes[0]] = quotient.element(heap)
            self._elements_are_for = len(graph.sums), quotient
        return self._elements

    def _grow(self, stack: array[int], needed: int, held: Holding) -> Work[None]:
        length, doing = needed + needed // 2 + 256, self._memo.doing()
        if length > _MAX_STACK:
            raise LimitExceeded(f"no stack that can be held is large enough for {doing}")
        held.set(4 * length, doing)
        while len(stack) < length:
            yield lengthen(stack, length), "searching"
