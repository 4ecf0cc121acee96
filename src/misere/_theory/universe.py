"""The positions that a quotient speaks of, with each heap's options as the kernels read them."""

from __future__ import annotations

from misere._buffers import zeros
from misere._kernels.monoid import SPLITS
from misere._limits import Limits
from misere._rules.base import Rules
from misere._rules.coded import TWO_HEAPS, CodedRules


class Universe:
    """All sums of a game's heaps. Heaps 1 to `nim_heaps` are Nim heaps; the game's own follow."""

    def __init__(self, rules: Rules, limits: Limits, nim_heaps: int = 0) -> None:
        self.rules = rules
        self.nim_heaps = nim_heaps
        self._limits = limits
        self.program = zeros("i", 0)
        self.offsets = zeros("i", 2)

    def reach(self, heap: int) -> None:
        while len(self.offsets) < heap + 2:
            program = self._encode(len(self.offsets) - 1)
            size = 5 * (len(self.program) + len(program))
            self._limits.reserve(self, size, f"the options of heap {heap - self.nim_heaps:,}")
            self.program.extend(program)
            self.offsets.append(len(self.program))

    def size_of(self, heap: int) -> int:
        return self.offsets[heap + 1] - self.offsets[heap]

    def _encode(self, heap: int) -> list[int]:
        rules, shift = self.rules, self.nim_heaps
        if heap <= shift:
            return [number for smaller in range(heap) for number in (1, smaller)]
        heap -= shift
        program: list[int] = []
        if isinstance(rules, CodedRules):
            listed = rules._leaves(heap, split=False)
            for take in rules.takes(heap, TWO_HEAPS):
                last = rules.last_split(heap - take)
                program += SPLITS, shift + 1, shift + last, 2 * shift + heap - take
        else:
            listed = rules._options(heap)
        for leaves in listed:
            program.append(len(leaves))
            program += [shift + part for part in leaves]
        return program
