"""The superscript of a genus: the misère Grundy values of G, G + 2, G + 2 + 2, ...

A superscript is written as short as it can be; its last two entries repeat for ever.
"""

from __future__ import annotations

from array import array
from itertools import count
from math import isqrt, prod

from misere._buffers import zeros
from misere._errors import LimitExceeded
from misere._heaps import brief
from misere._kernels import genus as kernel
from misere._limits import Limits
from misere._rules.base import Rules
from misere._theory.heap_graph import HeapGraph, Nodes
from misere._theory.quotient import QuotientBuilder
from misere._theory.universe import Universe

Superscript = tuple[int, ...]

_TOP = 255  # Grades are bytes.


def _shortest(entries: list[int]) -> Superscript:
    while len(entries) > 2 and entries[-1] == entries[-3]:
        entries.pop()
    return tuple(entries)


def nim_superscript(value: int) -> Superscript:
    """Return the superscript of any heap that obeys the anti-Nim rule: that of a Nim heap."""
    return _shortest([value ^ (value < 2), value ^ 2, value, value ^ 2])


class GenusByQuotient:
    """Reads superscripts from a quotient that fixes misère Grundy values and has the Nim heap 2.

    That quotient is finer than the misère quotient, and may be out of reach where the other is not.
    """

    def __init__(self, rules: Rules, limits: Limits) -> None:
        self._builder = QuotientBuilder(Universe(rules, limits, nim_heaps=2), limits, top=_TOP)

    def superscript(self, heap: int) -> Superscript:
        self._builder.reach(heap)
        quotient = self._builder.proved()
        elements = [quotient.element(2 + heap) if heap else 0]
        while len(elements) < 2 or elements[-2] not in elements[:-2]:
            elements.append(quotient.combine(elements[-1], quotient.element(2)))
        entries = [self._builder.grades[element] for element in elements]
        if _TOP in entries:
            raise LimitExceeded(f"a quotient holds misère Grundy values below {_TOP} only")
        return _shortest(entries)


class GenusByDefinition:
    """Finds the superscript of every position that a heap can reach.

    Nim heaps of 1 and 2 only xor and shift a superscript, so positions are kept without them.
    """

    def __init__(self, graph: HeapGraph, limits: Limits) -> None:
        self._graph = graph
        self._limits = limits
        self._primes = array("Q", [1])
        self._option_ends, self._factors, self._extras = zeros("I", 1), zeros("Q", 0), zeros("I", 0)
        self._stack = zeros("Q", 1024)
        self._start_table(1024, 8, "a genus")

    def superscript(self, heap: int) -> Superscript:
        nodes = self._graph.position([heap])
        doing = f"searching for the genus of heap {brief(heap)}"
        self._add_new_nodes(doing)
        key, extras = self._encode(nodes)
        while (status := self._run(key, doing)) != kernel.DONE:
            if status == kernel.NEEDS_STACK:
                self._limits.reserve(GenusByDefinition, 16 * len(self._stack), doing)
                self._stack = zeros("Q", 2 * len(self._stack))
            elif status == kernel.NEEDS_SLOTS:
                # Starting again, four times as large, wastes less than a third.
                room = self._limits.room(self) // (8 + self._length) - 1000
                slots = min(4 * self._slots, max(room, 3 * self._slots // 2))
                self._start_table(slots, self._length, doing)
            elif status == kernel.NEEDS_LENGTH:
                self._start_table(self._slots, self._length + self._length // 8 * 4, doing)
            else:
                raise _overflow()
        row = self._table.slot(key) * self._length
        found = self._entries[row : row + self._length]
        twos, ones = divmod(extras, 2)
        return _shortest([entry ^ ones for entry in (found + found[-2:] * twos)[twos:]])

    def _run(self, key: int, doing: str) -> int:
        self._stack[0] = key
        # Copies, because a buffer that a kernel holds cannot grow.
        graph = self._primes[:], self._option_ends[:], self._factors[:], self._extras[:]
        self._table.use(*graph, self._stack)
        statuses = map(self._table.run, self._limits.slices(doing))
        return next(status for status in statuses if status != kernel.UNFINISHED)

    def _start_table(self, slots: int, length: int, doing: str) -> None:
        slots = _next_prime(slots)
        self._limits.reserve(self, slots * (8 + length), doing)
        for old in ("_table", "_entries"):
            vars(self).pop(old, None)  # Both tables at once might not fit.
        self._slots, self._length, self._entries = slots, length, bytearray(slots * length)
        seen = zeros("q", 256 * (length + 2))
        self._table = kernel.Superscripts(zeros("Q", slots), self._entries, length, seen)

    def _add_new_nodes(self, doing: str) -> None:
        for node in range(len(self._primes), len(self._graph.values)):
            self._limits.check(doing)
            for factor, extras in sorted(set(map(self._encode, self._graph.options(node)))):
                self._factors.append(factor)
                self._extras.append(extras)
            self._option_ends.append(len(self._factors))
            self._primes.append(_next_prime(self._primes[-1]))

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
