"""Exact misère search over heaps."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence

from misere._core.buffers import enlarged, zeros
from misere._core.errors import LimitExceeded
from misere._core.memory import Holding, MemoryAccount
from misere._core.work import Work, paced
from misere._engine.methods import QuotientTable
from misere._engine.search import search_kernel as kernel
from misere._engine.search.heap_graph import HeapGraph

_MAX_WORDS = 2**32 - 1  # The kernel's offsets have 32 bits.


class HeapSearch:
    """Remembers every position that it decides, so work that is abandoned is not lost."""

    def __init__(self, graph: HeapGraph, memory: MemoryAccount) -> None:
        self._graph = graph
        self._memory = memory
        self._held = Holding(memory)
        self._stack = zeros("I", 1024)
        self._slots, self._store = zeros("I", 1024), zeros("I", 4096)
        self._memo = kernel.Memo(self._slots, self._store)
        self._built: tuple[int, QuotientTable, kernel.Searcher] | None = None
        self._root: array[int] | None = None  # Of the search that is on the stack.

    def loses(self, heaps: Sequence[int], quotient: Callable[[], QuotientTable]) -> Work[bool]:
        """Decide a position, looking up those whose heaps are all in the latest quotient."""
        root = array("I", (yield from self._graph.position(heaps)))
        pace = paced(0.3 + self._graph.most_options / 200)
        while True:
            searcher = self._searcher(quotient())
            if self._root is root:
                steps, effort = next(pace)
                searcher.use(self._stack, self._memo)
                outcome = searcher.run(steps)
            else:
                self._root = None
                self._grow_stack(8 + len(root))
                searcher.use(self._stack, self._memo)
                self._root, outcome, effort = root, searcher.start(root), 10
            if outcome == kernel.FULL:
                self._grow_stack(searcher.stack_needed)
                yield from self._grow_memo(searcher.store_needed)
            elif outcome != kernel.UNKNOWN:
                self._root = None
            yield effort, "searching"
            if outcome not in (kernel.FULL, kernel.UNKNOWN):
                return outcome == kernel.LOST

    def _searcher(self, quotient: QuotientTable) -> kernel.Searcher:
        graph = self._graph
        if not self._built or self._built[:2] != (len(graph.nodes_of), quotient):
            elements = array("i", [-1]) * len(graph.values)
            for heap, nodes in graph.nodes_of.items():
                if len(nodes) == 1 and quotient.heap_map.covers(heap):
                    elements[nodes[0]] = quotient.element(heap)
            # Copies, because a buffer that a kernel holds cannot grow.
            searcher = kernel.Searcher(
                graph.option_ends[:], graph.part_starts[:], graph.parts[:], graph.option_values[:],
                graph.values[:], elements, quotient.products, quotient.is_p, graph.max_parts,
            )  # fmt: skip
            self._built, self._root = (len(graph.nodes_of), quotient, searcher), None
        return self._built[2]

    def _grow_stack(self, needed: int) -> None:
        if needed > len(self._stack):
            self._memory.require(8 * needed, self._doing())
            self._stack = enlarged(self._stack, 2 * needed)
            self._account()

    def _grow_memo(self, store_needed: int) -> Work[None]:
        old = self._memo
        if store_needed <= len(self._store) and 2 * old.count <= len(self._slots):
            return
        slots_wanted = 1 << (3 * old.count).bit_length()
        store_wanted = max(2 * store_needed, len(self._store))
        if slots_wanted + store_wanted > _MAX_WORDS:
            raise LimitExceeded(f"no memo that can be held is large enough for {self._doing()}")
        with Holding(self._memory) as held:
            held.set(4 * (slots_wanted + store_wanted), self._doing())
            slots, store = zeros("I", slots_wanted), zeros("I", store_wanted)
            memo, entry, pace = kernel.Memo(slots, store), 1, paced(0.05)
            while entry < old.used:
                steps, effort = next(pace)
                entry = memo.copy_from(self._store, entry, old.used, steps)
                yield effort, "searching"
                if self._memo is not old:  # Another question has enlarged it meanwhile.
                    return
        self._slots, self._store, self._memo = slots, store, memo
        self._account()

    def _account(self) -> None:
        self._held.set(4 * (len(self._stack) + len(self._slots) + len(self._store)), self._doing())

    def _doing(self) -> str:
        return f"searching past {self._memo.count:,} positions"
