"""Exact search, for positions with a heap beyond every table within reach."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator, Sequence

from misere._buffers import enlarged, zeros
from misere._errors import LimitExceeded
from misere._kernels import search as kernel
from misere._limits import Limits
from misere._rules.base import Leaves, Rules
from misere._theory.heap_graph import HeapGraph
from misere._theory.methods import Method, QuotientMethod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from misere._theory.methods import WinningLeaves

_MAX_WORDS = 2**32 - 1  # The kernel's offsets have 32 bits.


class Search:
    """Remembers every position that it decides, so work that a limit cuts short is not lost."""

    def __init__(self, rules: Rules, limits: Limits) -> None:
        self._limits = limits
        self.graph = HeapGraph(rules, limits)
        self._stack = zeros("I", 1024)
        self._slots, self._store = zeros("I", 1024), zeros("I", 4096)
        self.memo = kernel.Memo(self._slots, self._store)
        self._built: tuple[int, QuotientMethod, kernel.Searcher] | None = None

    def loses(self, heaps: Sequence[int], quotient: QuotientMethod) -> bool:
        """Decide a misère position, looking up those whose heaps are all in the quotient."""
        position = array("I", self.graph.position(heaps))
        searcher = self._searcher(quotient)
        self._make_room(searcher, 8 + len(position), 0)
        outcome = searcher.start(position)
        slices = self._limits.slices("searching")
        while outcome in (kernel.UNKNOWN, kernel.FULL):
            if outcome == kernel.FULL:
                self._make_room(searcher, searcher.stack_needed, searcher.store_needed)
            outcome = searcher.run(next(slices))
        return outcome == kernel.LOST

    def _searcher(self, quotient: QuotientMethod) -> kernel.Searcher:
        graph = self.graph
        if not self._built or self._built[:2] != (len(graph.nodes_of), quotient):
            elements = array("i", [-1]) * len(graph.values)
            for heap, nodes in graph.nodes_of.items():
                if len(nodes) == 1 and quotient.labels.covers(heap):
                    elements[nodes[0]] = quotient.element(heap)
            # Copies, because a buffer that a kernel holds cannot grow.
            searcher = kernel.Searcher(
                graph.option_ends[:], graph.part_starts[:], graph.parts[:], graph.option_values[:],
                graph.values[:], elements, quotient.table, quotient.is_p, graph.max_parts,
            )  # fmt: skip
            self._built = len(graph.nodes_of), quotient, searcher
        return self._built[2]

    def _make_room(self, searcher: kernel.Searcher, stack_needed: int, store_needed: int) -> None:
        if stack_needed > len(self._stack):
            self._reserve(2 * stack_needed)
            self._stack = enlarged(self._stack, 2 * stack_needed)
        if store_needed > len(self._store) or 2 * self.memo.count > len(self._slots):
            slots_wanted = 1 << (3 * self.memo.count).bit_length()
            store_wanted = max(2 * store_needed, len(self._store))
            self._reserve(slots_wanted + store_wanted)
            slots, store = zeros("I", slots_wanted), zeros("I", store_wanted)
            memo, entry = kernel.Memo(slots, store), 1
            slices = self._limits.slices("searching")
            while entry < self.memo.used:
                entry = memo.copy_from(self._store, entry, self.memo.used, next(slices))
            self._slots, self._store, self.memo = slots, store, memo
        self._reserve(0)
        searcher.use(self._stack, self.memo)

    def _reserve(self, more_words: int) -> None:
        doing = f"searching past {self.memo.count:,} positions"
        if more_words > _MAX_WORDS:
            raise LimitExceeded(f"the largest memo that can be held is too small for {doing}")
        held = len(self._stack) + len(self._slots) + len(self._store)
        self._limits.reserve(self, 4 * (held + more_words), doing)


class SearchMethod(Method):
    """Decides each position with `decide`, and finds winning moves by trying every move."""

    name = "search"

    def __init__(
        self, rules: Rules, decide: Callable[[Sequence[int]], bool], limits: Limits
    ) -> None:
        super().__init__(rules, limits)
        self._decide = decide

    def loses(self, heaps: Sequence[int]) -> bool:
        return self._decide(heaps)

    def _winning_leaves(self, heaps: Sequence[int]) -> WinningLeaves:
        def winning_leaves(index: int, split: bool) -> Iterator[Leaves]:
            for leaves in self.rules._leaves(heaps[index], split=split):
                self._check(heaps[index])
                if self._decide((*heaps[:index], *leaves, *heaps[index + 1 :])):
                    yield leaves

        return winning_leaves
