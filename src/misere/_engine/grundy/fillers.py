"""The ways to compute the next Grundy values, and which one suits which rules."""

from __future__ import annotations

from abc import ABC, abstractmethod
from array import array
from collections.abc import Container
from itertools import count as naturals

from misere._core.buffers import enlarged, zeros
from misere._core.errors import LimitExceeded
from misere._core.memory import Holding, MemoryAccount
from misere._core.work import SLICE
from misere._engine.grundy import direct_kernel, sparse_kernel
from misere._rules.base import Rules
from misere._rules.code import TWO_HEAPS, Code

_QUOTA = 3  # Measured: fewer sampled heaps leave more hunts, and more only add marks.
_MARKS_PER_EFFORT = 1500


def mex(values: Container[int]) -> int:
    """Return the least natural number that is not among `values`."""
    return next(value for value in naturals() if value not in values)


def digits_to(code: Code, heap: int) -> tuple[array[int], bytes]:
    """Return the amounts that heaps up to `heap` may take, and their digits, for a kernel."""
    takes = array("i", code.takes(heap))
    return takes, bytes(map(code.digit, takes))


class Filler(ABC):
    def __init__(self) -> None:
        self.values = zeros("I", 0)
        self.pairs, self.words = zeros("Q", 0), 0
        """If a move may leave three heaps, the values of each heap's splits in two, as bits."""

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
        return _ByDefinition(rules)
    if code.runs:
        return _Subtraction(code, memory)
    if code.most_heaps == 3:
        from misere._engine.grundy.hexadecimal import Hexadecimal

        return Hexadecimal(code, memory)
    return _Repeating(code, memory) if code.cycle else _Sparse(code)


class _ByDefinition(Filler):
    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._rules = rules

    def fill(self, start: int, stop: int) -> tuple[int, int]:
        values, seen, effort = self.values, set(), 5
        for leaves in self._rules._options(start):
            nim_sum = 0
            for part in leaves:
                nim_sum ^= values[part]
            seen.add(nim_sum)
            effort += 2
        values[start] = mex(seen)
        return start + 1, effort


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


class _Sparse(Filler):
    def __init__(self, code: Code) -> None:
        super().__init__()
        self._code = code
        self._counts = zeros("I", 2)  # How many even and odd heaps have each value.
        self._counted = 1
        self._space: sparse_kernel.SparseSpace | None = None

    def attach(self, values: array[int]) -> None:
        super().attach(values)
        self._space = None

    def fill(self, start: int, stop: int) -> tuple[int, int]:
        if 2 * self.values[start - 1] == len(self._counts):
            if self.values[start - 1] == 2**16:
                raise LimitExceeded(f"the values of a finite code pass 2^16 at heap {start - 1}")
            self._counts = enlarged(self._counts, 2 * len(self._counts))
            self._space = None
        effort = 5 if self._space else 2 * len(self._counts) + start // 100
        self._space = self._space or self._new_space(start)
        reached = self._space.fill(start, stop, SLICE * _MARKS_PER_EFFORT)
        return reached, effort + self._space.work // _MARKS_PER_EFFORT

    def _new_space(self, known: int) -> sparse_kernel.SparseSpace:
        sparse_kernel.count_values(self.values, self._counted, known, self._counts)
        self._counted = known
        is_rare, rare_count = self._best_colouring(known)
        room = rare_count + _QUOTA * len(is_rare) + len(self.values) - known
        if 16 * rare_count >= known:  # Marking so many would cost more than hunting every value.
            is_rare, room = bytearray([1]) * len(is_rare), 0
        space = sparse_kernel.SparseSpace(
            self.values,
            zeros("H", len(self.values)),
            bytearray(len(self.values)),
            bytearray(len(self.values)),
            *digits_to(self._code, len(self.values)),
            self._code.unequal,
            is_rare,
            bytearray([_QUOTA]) * len(is_rare),
            zeros("i", room),
            zeros("I", room),
        )
        space.survey(1, known)
        return space

    def _best_colouring(self, known: int) -> tuple[bytearray, int]:
        """Choose the mask on `2 * value + heap % 2` that leaves the fewest heaps rare.

        Any mask is exact. It may use the heap's parity only if all splits take the same parity,
        which is then added to it.
        """
        parities = {take % 2 for take in self._code.takes(len(self.values), TWO_HEAPS)}
        shift = int(parities == {1})
        # The Walsh-Hadamard transform gives, for every mask, (rare heaps) - (common heaps).
        balance = [self._counts[key ^ shift] for key in range(len(self._counts))]
        for _ in range(len(balance).bit_length() - 1):
            pairs = list(zip(balance[::2], balance[1::2], strict=True))
            balance = [even + odd for even, odd in pairs] + [even - odd for even, odd in pairs]
        masks = range(0, len(balance), 1 if len(parities) == 1 else 2)
        mask = min(masks, key=balance.__getitem__)
        is_rare = bytearray(
            ((key ^ shift) & mask).bit_count() % 2 == 0 for key in range(len(balance))
        )
        return is_rare, (known - 1 + balance[mask]) // 2
