"""The ways to compute the next Grundy values, and which one suits which rules."""

from __future__ import annotations

from abc import ABC, abstractmethod
from array import array

from misere._core.buffers import enlarged, zeros
from misere._core.memory import Holding, MemoryAccount
from misere._core.work import SLICE
from misere._engine.grundy import direct_kernel
from misere._rules.base import Rules
from misere._rules.code import TWO_HEAPS, Code


def digits_to(code: Code, heap: int) -> tuple[array[int], bytes]:
    """Return the amounts that heaps up to `heap` may take, and their digits, for a kernel."""
    takes = array("i", code.takes(heap))
    return takes, bytes(map(code.digit, takes))


class Filler(ABC):
    def __init__(self) -> None:
        self.values = zeros("I", 0)
        self.pairs, self.words = zeros("Q", 0), 0
        """If a move may leave three heaps, the values of each heap's splits in two, as bits."""
        self.kinds = bytearray(1)
        """If the rules have no code, the kinds of each heap's options, as in tame_kernel.py."""

    def attach(self, values: array[int]) -> None:
        self.values = values

    @abstractmethod
    def fill(self, start: int, stop: int) -> tuple[int, int]:
        """Compute a slice's worth of `values[start:stop]`. Return the next heap, and the effort.

        Fillers carry state from heap to heap, so one may raise only before it has computed any.
        """


def filler_for(rules: Rules, memory: MemoryAccount) -> Filler:
    code = rules._code
    if code is None:
        from misere._engine.grundy.by_definition import ByDefinition

        return ByDefinition(rules, memory)
    if code.runs:
        amounts = sum(last - first + 1 for first, last in code.runs)
        is_few = amounts < 64 and amounts <= 3 * len(code.runs)
        return _FewAmounts(code) if is_few else _Subtraction(code, memory)
    if code.most_heaps == 3:
        from misere._engine.grundy.hexadecimal import Hexadecimal

        return Hexadecimal(code, memory)
    if code.cycle:
        return _Repeating(code, memory)
    from misere._engine.grundy.sparse import Sparse

    return Sparse(code, memory)


class _FewAmounts(Filler):
    def __init__(self, code: Code) -> None:
        super().__init__()
        self._amounts = array("i", code.takes(code.runs[-1][1]))

    def fill(self, start: int, stop: int) -> tuple[int, int]:
        cost = 0.006 + 0.001 * len(self._amounts)
        stop = min(stop, start + 1 + int(SLICE / cost))
        direct_kernel.fill_few_amounts(self.values, start, stop, self._amounts)
        return stop, 5 + int(cost * (stop - start))


class _Subtraction(Filler):
    def __init__(self, code: Code, memory: MemoryAccount) -> None:
        super().__init__()
        self._firsts = array("i", (first for first, _ in code.runs))
        self._lasts = array("i", (last for _, last in code.runs))
        self._amounts = sum(self._lasts) - sum(self._firsts) + len(code.runs)
        self._counts = zeros("I", 0)
        self._held = Holding(memory)

    def fill(self, start: int, stop: int) -> tuple[int, int]:
        # No value exceeds its heap, nor the number of amounts.
        if len(self._counts) < (size := min(self._amounts, len(self.values)) + 1):
            self._held.set(8 * size, f"Grundy values past heap {start - 1:,}")
            self._counts = enlarged(self._counts, size)
        cost = 0.006 + 0.003 * len(self._firsts)
        stop = min(stop, start + 1 + int(SLICE / cost))
        direct_kernel.fill_subtraction(
            self.values, start, stop, self._firsts, self._lasts, self._counts
        )
        return stop, 5 + int(cost * (stop - start))


class _Repeating(Filler):
    def __init__(self, code: Code, memory: MemoryAccount) -> None:
        super().__init__()
        self._held = Holding(memory)
        self._digits = bytes(code.head + code.cycle)
        self._splitting = sum(digit >= TWO_HEAPS for digit in self._digits)
        self._cycle = len(code.cycle)
        self._width = 1  # A power of two above every value, and so above every xor.
        self._seen_until = zeros("i", self._cycle)

    def fill(self, start: int, stop: int) -> tuple[int, int]:
        if self.values[start - 1] == self._width:
            size = 2 * len(self._seen_until)
            self._held.set(6 * size, f"Grundy values past heap {start - 1:,}")
            self._seen_until = enlarged(self._seen_until, size)
            self._width *= 2
        cost = (2 * len(self._digits) + self._splitting * len(self.values) + self._width) / 1500
        stop = min(stop, start + 1 + int(SLICE / cost))
        reached = direct_kernel.fill_repeating(
            self.values, start, stop, self._digits, self._cycle, self._width, self._seen_until
        )
        return reached, 5 + int(cost * (reached - start))
