"""Finding a superscript from those of every position that can be reached."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from itertools import count
from math import isqrt, prod

from misere._core.buffers import enlarged, zeros
from misere._core.errors import LimitExceeded
from misere._core.memory import Holding, MemoryAccount
from misere._core.numbers import as_sum
from misere._core.work import Work, paced
from misere._engine.genus import genus_kernel as kernel
from misere._engine.genus.superscripts import Superscript, shortest
from misere._engine.search.heap_graph import HeapGraph, Nodes


class GenusBySearch:
    """Nim heaps of 1 and 2 only xor and shift a superscript, so positions are kept without them."""

    def __init__(self, graph: HeapGraph, memory: MemoryAccount) -> None:
        self._graph = graph
        self._memory = memory
        self._for_table = Holding(memory)
        self._primes = array("Q", [1])
        self._option_ends, self._factors, self._extras = zeros("I", 1), zeros("Q", 0), zeros("I", 0)
        self._copies = self._primes[:], self._option_ends[:], self._factors[:], self._extras[:]
        self._start_table(1024, 8, "a genus")

    def superscript(self, heaps: Sequence[int]) -> Work[Superscript]:
        nodes = yield from self._graph.position(heaps)
        doing = f"searching for the genus of {as_sum(heaps[:5])}{'+...' * (len(heaps) > 5)}"
        yield from self._add_new_nodes(doing)
        key, extras = self._encode(nodes)
        with Holding(self._memory) as held:
            yield from self._search(key, held, doing)
        row = self._table.slot(key) * self._length
        found = self._entries[row : row + self._length]
        twos, ones = divmod(extras, 2)
        return shortest([entry ^ ones for entry in (found + found[-2:] * twos)[twos:]])

    def _search(self, key: int, held: Holding, doing: str) -> Work[None]:
        """Return once the table holds a key. A stack stays good even if the table starts again."""
        stack, height = array("Q", [key]) * 256, 1
        for steps, effort in paced(0.2 + self._graph.most_options / 50):
            self._table.use(*self._own_graph(), stack, height)
            status, height = self._table.run(steps), self._table.height
            if status == kernel.DONE:
                return
            if status == kernel.NEEDS_STACK:
                held.set(24 * len(stack), doing)
                stack = enlarged(stack, 2 * len(stack))
            elif status != kernel.UNFINISHED:
                self._make_room(status, doing)
            yield effort, doing

    def _own_graph(self) -> tuple[array[int], array[int], array[int], array[int]]:
        """Copy it, because a buffer that a kernel holds cannot grow."""
        if len(self._copies[0]) < len(self._primes):
            self._copies = self._primes[:], self._option_ends[:], self._factors[:], self._extras[:]
        return self._copies

    def _make_room(self, status: int, doing: str) -> None:
        if status == kernel.NEEDS_SLOTS:
            # Starting again, four times as large, wastes less than a third.
            room = self._for_table.room() // (8 + self._length) - 1000
            slots = min(4 * self._slots, max(room, 3 * self._slots // 2))
            self._start_table(slots, self._length, doing)
        elif status == kernel.NEEDS_LENGTH:
            self._start_table(self._slots, self._length + self._length // 8 * 4, doing)
        else:
            raise _overflow()

    def _start_table(self, slots: int, length: int, doing: str) -> None:
        slots = _next_prime(slots)
        self._for_table.set(slots * (8 + length), doing)
        for old in ("_table", "_entries"):
            vars(self).pop(old, None)  # Both tables at once might not fit.
        self._slots, self._length, self._entries = slots, length, bytearray(slots * length)
        seen = zeros("q", 256 * (length + 2))
        self._table = kernel.Superscripts(zeros("Q", slots), self._entries, length, seen)

    def _add_new_nodes(self, doing: str) -> Work[None]:
        while (node := len(self._primes)) < len(self._graph.values):
            for factor, extras in sorted(set(map(self._encode, self._graph.options(node)))):
                self._factors.append(factor)
                self._extras.append(extras)
            self._option_ends.append(len(self._factors))
            self._primes.append(_next_prime(self._primes[-1]))
            yield 10 + 3 * (self._option_ends[-1] - self._option_ends[-2]), doing

    def _encode(self, nodes: Nodes) -> tuple[int, int]:
        (two,) = self._graph.nim_heaps.get(2, (0,))
        key = prod(self._primes[node] for node in nodes if node not in (1, two))
        if key >> 63:
            raise _overflow()
        return key, 2 * nodes.count(two) + nodes.count(1)


def _overflow() -> LimitExceeded:
    return LimitExceeded("the search for a genus met a position too large for it to hold")


def _next_prime(after: int) -> int:
    return next(n for n in count(after + 1) if all(n % part for part in range(2, isqrt(n) + 1)))
