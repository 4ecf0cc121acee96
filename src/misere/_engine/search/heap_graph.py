"""The heaps that play can reach, with those that equal Nim heaps merged: what a search walks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import chain
from operator import xor

from misere._core.buffers import zeros
from misere._core.memory import Holding, MemoryAccount
from misere._core.numbers import Leaves, brief
from misere._core.work import Work
from misere._engine.grundy.fillers import mex
from misere._rules.base import Rules

_BATCH = 2048

Nodes = tuple[int, ...]
"""A sum of nodes, descending. Node 1 is a Nim heap of one; two of them cancel in any sum."""


class HeapGraph:
    """Each heap as a sum of nodes, and the nodes' options as the search kernel reads them.

    A heap whose options are all Nim heaps, one of them 0 or 1, is the Nim heap of their mex in
    every misère sum, and Nim heap 2n + 1 is 2n plus 1 (Grundy and Smith). That merges most small
    heaps away.
    """

    def __init__(self, rules: Rules, memory: MemoryAccount) -> None:
        self._rules = rules
        self._memory = memory
        self._held = Holding(memory)
        self.nodes_of: dict[int, Nodes] = {0: ()}
        self.nim_heaps: dict[int, Nodes] = {0: ()}
        self._nim_sums: set[Nodes] = {()}
        self.values = zeros("I", 1)
        self.option_ends = zeros("I", 1)
        self.option_values = zeros("I", 0)
        self.part_starts = zeros("I", 1)
        self.parts = zeros("I", 0)
        self.max_parts = 0
        self.most_options = 0

    def position(self, heaps: Iterable[int]) -> Work[Nodes]:
        """Return the nodes of a sum of heaps, adding all that it can reach."""
        heaps = list(heaps)
        pending = sorted(set(heaps).difference(self.nodes_of), reverse=True)
        with Holding(self._memory) as scratch:
            while pending:
                heap = pending[-1]
                if heap in self.nodes_of:
                    pending.pop()
                    continue
                doing = f"listing the options of heap {brief(heap)}"
                size = 300 * len(self.nodes_of) + 9 * (len(self.parts) + 2 * len(self.part_starts))
                self._held.set(size, doing)
                options: list[Leaves] = []
                for leaves in self._rules._options(heap):
                    if len(options) % _BATCH == 0:
                        scratch.set(50 * len(pending) + 500 * len(options), doing)
                        yield 3 * min(len(options), _BATCH) + 5, doing
                    options.append(leaves)
                if missing := set(chain.from_iterable(options)).difference(self.nodes_of):
                    pending += sorted(missing, reverse=True)
                elif heap not in self.nodes_of:
                    self._add(heap, sorted(sorted(set(map(self._sum, options))), key=self.value))
                yield 15 + 3 * (len(options) % _BATCH), doing
        return self._sum(heaps)

    def grundy(self, heaps: Iterable[int]) -> Work[int]:
        return self.value((yield from self.position(heaps)))

    def options(self, node: int) -> Iterator[Nodes]:
        for option in range(self.option_ends[node - 1], self.option_ends[node]):
            yield tuple(self.parts[self.part_starts[option] : self.part_starts[option + 1]])

    def value(self, nodes: Nodes) -> int:
        """Return the Grundy value of a sum."""
        return reduce(xor, map(self.values.__getitem__, nodes), 0)

    def _sum(self, heaps: Iterable[int]) -> Nodes:
        nodes = sorted([node for heap in heaps for node in self.nodes_of[heap]], reverse=True)
        return tuple(nodes[: len(nodes) - nodes.count(1) // 2 * 2])

    def _add(self, heap: int, options: list[Nodes]) -> None:
        values = list(map(self.value, options))
        value = mex(set(values))
        is_nim_heap = self._nim_sums.issuperset(options) and min(values, default=0) <= 1
        if is_nim_heap and value in self.nim_heaps:
            self.nodes_of[heap] = self.nim_heaps[value]
            return
        nodes = self.nodes_of[heap] = (len(self.values),)
        if is_nim_heap:
            self._name(nodes, value)
            if value > 1:
                self._name((*nodes, 1), value + 1)
        self.values.append(value)
        self.option_values.extend(values)
        for option in options:
            self.parts.extend(option)
            self.part_starts.append(len(self.parts))
        self.option_ends.append(len(self.option_values))
        self.most_options = max(self.most_options, len(options))
        self.max_parts = max(self.max_parts, *map(len, options))

    def _name(self, nodes: Nodes, size: int) -> None:
        self.nim_heaps[size] = nodes
        self._nim_sums.add(nodes)
