"""Grundy values, computed on demand until a period is proved."""

from __future__ import annotations

from misere._core.buffers import enlarged, zeros
from misere._core.errors import LimitExceeded
from misere._core.memory import Holding, MemoryAccount
from misere._core.numbers import brief
from misere._core.work import Work
from misere._engine.grundy.fillers import filler_for
from misere._engine.heap_map import MAX_HEAPS, HeapMap, proved_period
from misere._rules.base import Rules

_BYTES_PER_HEAP = 14


class GrundyValues(HeapMap):
    """A table that grows by a quarter at a time, and looks for its period whenever it is full."""

    def __init__(self, rules: Rules, memory: MemoryAccount) -> None:
        super().__init__(zeros("I", 1), 1)
        self._rules = rules
        self._memory = memory
        self._held = Holding(memory)
        self._filler = filler_for(rules, memory)
        self._sought_at = 0

    def refuse_if_hopeless(self, heap: int) -> None:
        """Fail at once for a heap that no table can hold and no period can bring in reach."""
        if self._rules._largest_take is not None or self.covers(heap):
            return
        cause = f"no period can be proved for this game, and a table up to heap {brief(heap)}"
        if heap >= MAX_HEAPS:
            raise LimitExceeded(f"{cause} is longer than any that can be held")
        if heap * _BYTES_PER_HEAP > self._held.room():
            raise LimitExceeded(
                f"{cause} does not fit in {self._memory.megabytes:g} MB",
                limit="memory",
                advice="raise `memory`",
            )

    def reach(self, heap: int) -> Work[None]:
        """Compute until the value of `heap` is known."""
        while not self.covers(heap):
            if self.count == len(self.entries):
                self._enlarge()
            self.count, effort = self._filler.fill(self.count, min(heap + 1, len(self.entries)))
            if self.count == len(self.entries):
                self.seek_period()
                effort += self.count // 100
            yield effort, f"computing Grundy values, at heap {self.count:,}"

    def seek_period(self) -> None:
        code = self._rules._code
        if code and code.largest_take is not None and not self.period:
            if self._sought_at != self.count:
                found = proved_period(
                    self.entries, self.count, code.largest_take, splits=code.splits
                )
                self.preperiod, self.period = found or (0, 0)
            self._sought_at = self.count

    def _enlarge(self) -> None:
        capacity = max(256, self.count * 5 // 4)
        if capacity > MAX_HEAPS:
            raise LimitExceeded(f"no period was proved by heap {self.count - 1:,}, the last listed")
        self._held.set(capacity * _BYTES_PER_HEAP, f"Grundy values past heap {self.count - 1:,}")
        self._filler.attach(zeros("I", 0))  # Let go of the old buffers first.
        self.entries = enlarged(self.entries, capacity)
        self._filler.attach(self.entries)
