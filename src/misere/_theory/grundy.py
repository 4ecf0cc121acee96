"""Grundy values, computed on demand until a period is proved."""

from __future__ import annotations

from abc import ABC, abstractmethod
from array import array
from itertools import count as naturals

from misere._buffers import enlarged, zeros
from misere._errors import LimitExceeded
from misere._heaps import brief
from misere._kernels import grundy as kernel
from misere._limits import Limits
from misere._rules.base import Rules
from misere._rules.coded import TWO_HEAPS, CodedRules, OctalRules, SubtractionRules, largest_take
from misere._theory.heap_map import HeapMap, proved_period

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

_BYTES_PER_HEAP = 14
_QUOTA = 3  # Measured: fewer sampled heaps leave more hunts, and more only add marks.
_MAX_HEAPS = 2**31 - 2  # The kernels list heaps in 32 bits.
_COMPUTING = "computing Grundy values, at heap {:,}"


def mex(values: Container[int]) -> int:
    """Return the least natural number that is not among `values`."""
    return next(value for value in naturals() if value not in values)


def digits_to(rules: CodedRules, heap: int) -> tuple[array[int], bytes]:
    """Return the amounts that heaps up to `heap` may take, and their digits, for a kernel."""
    takes = array("i", rules.takes(heap))
    return takes, bytes(map(rules.digit, takes))


class GrundyValues(HeapMap):
    """A table that grows by a quarter at a time, and looks for its period whenever it is full."""

    def __init__(self, rules: Rules, limits: Limits) -> None:
        super().__init__(zeros("I", 1), 1)
        self._rules = rules
        self._limits = limits
        self._engine = _engine_for(rules, limits)

    def refuse_if_hopeless(self, heap: int) -> None:
        """Fail at once for a heap that no table can hold and no period can bring in reach."""
        if largest_take(self._rules) is not None:
            return
        cause = f"no period can be proved for this game, and a table up to heap {brief(heap)}"
        if heap >= _MAX_HEAPS:
            raise LimitExceeded(f"{cause} is longer than any that can be held")
        if heap * _BYTES_PER_HEAP > self._limits.room(self):
            raise LimitExceeded(
                f"{cause} does not fit in {self._limits.memory:g} MB; raise --memory"
            )

    def reach(self, heap: int) -> None:
        """Compute until the value of `heap` is known."""
        while not self.covers(heap):
            if self.count == len(self.labels):
                self._enlarge()
            stop = min(heap + 1, len(self.labels))
            for _, end in self._limits.ranges(self.count, stop, _COMPUTING):
                while self.count < end:
                    self.count = self._engine.fill(self.count, end)
            if self.count == len(self.labels):
                self.seek_period()

    def seek_period(self) -> None:
        take = largest_take(self._rules)
        if take is not None and not self.period:
            splits = isinstance(self._rules, CodedRules) and self._rules.splits
            found = proved_period(self.labels, self.count, take, splits=splits)
            self.preperiod, self.period = found or (0, 0)

    def _enlarge(self) -> None:
        capacity = max(256, self.count * 5 // 4)
        if capacity > _MAX_HEAPS:
            raise LimitExceeded(f"no period was proved by heap {self.count - 1:,}, the last listed")
        self._limits.reserve(
            self, capacity * _BYTES_PER_HEAP, f"Grundy values past heap {self.count - 1:,}"
        )
        self._engine.attach(zeros("I", 0))  # Let go of the old buffers first.
        self.labels = enlarged(self.labels, capacity)
        self._engine.attach(self.labels)


class _Engine(ABC):
    def __init__(self) -> None:
        self.values = zeros("I", 0)

    def attach(self, values: array[int]) -> None:
        self.values = values

    @abstractmethod
    def fill(self, start: int, stop: int) -> int:
        """Compute some of `values[start:stop]`, from the first on, and return how far that got.

        Engines carry state from heap to heap, so one may raise only before it has computed any.
        """


def _engine_for(rules: Rules, limits: Limits) -> _Engine:
    if isinstance(rules, SubtractionRules):
        return _Subtraction(rules)
    if isinstance(rules, OctalRules):
        return _Repeating(rules, limits) if rules.cycle else _Sparse(rules)
    return _ByDefinition(rules, limits)


class _ByDefinition(_Engine):
    def __init__(self, rules: Rules, limits: Limits) -> None:
        super().__init__()
        self._rules = rules
        self._limits = limits

    def fill(self, start: int, stop: int) -> int:
        self._limits.check(_COMPUTING.format(start))  # One call of a function can be slow.
        values, seen = self.values, set()
        for leaves in self._rules._options(start):
            nim_sum = 0
            for part in leaves:
                nim_sum ^= values[part]
            seen.add(nim_sum)
        values[start] = mex(seen)
        return start + 1


class _Subtraction(_Engine):
    def __init__(self, rules: SubtractionRules) -> None:
        super().__init__()
        self._firsts = array("i", (first for first, _ in rules.runs))
        self._lasts = array("i", (last for _, last in rules.runs))
        self._counts = zeros("I", sum(self._lasts) - sum(self._firsts) + len(rules.runs) + 1)

    def fill(self, start: int, stop: int) -> int:
        kernel.fill_subtraction(self.values, start, stop, self._firsts, self._lasts, self._counts)
        return stop


class _Repeating(_Engine):
    def __init__(self, rules: OctalRules, limits: Limits) -> None:
        super().__init__()
        self._limits = limits
        self._digits = bytes(rules.head + rules.cycle)
        self._cycle = len(rules.cycle)
        self._width = 1  # A power of two above every value, and so above every xor.
        self._seen_until = zeros("i", self._cycle)

    def fill(self, start: int, stop: int) -> int:
        if self.values[start - 1] == self._width:
            size = 2 * len(self._seen_until)
            self._limits.reserve(self, 6 * size, f"Grundy values past heap {start - 1:,}")
            self._seen_until = enlarged(self._seen_until, size)
            self._width *= 2
        return kernel.fill_repeating(
            self.values, start, stop, self._digits, self._cycle, self._width, self._seen_until
        )


class _Sparse(_Engine):
    def __init__(self, rules: OctalRules) -> None:
        super().__init__()
        self._rules = rules
        self._counts = zeros("I", 2)  # How many even and odd heaps have each value.
        self._counted = 1
        self._space: kernel.SparseSpace | None = None

    def attach(self, values: array[int]) -> None:
        super().attach(values)
        self._space = None

    def fill(self, start: int, stop: int) -> int:
        if 2 * self.values[start - 1] == len(self._counts):
            if self.values[start - 1] == 2**16:
                raise LimitExceeded(f"the values of a finite code pass 2^16 at heap {start - 1}")
            self._counts = enlarged(self._counts, 2 * len(self._counts))
            self._space = None
        self._space = self._space or self._new_space(start)
        return self._space.fill(start, stop)

    def _new_space(self, known: int) -> kernel.SparseSpace:
        kernel.count_values(self.values, self._counted, known, self._counts)
        self._counted = known
        is_rare, rare_count = self._best_colouring(known)
        room = rare_count + _QUOTA * len(is_rare) + len(self.values) - known
        if 16 * rare_count >= known:  # Marking so many would cost more than hunting every value.
            is_rare, room = bytearray([1]) * len(is_rare), 0
        space = kernel.SparseSpace(
            self.values,
            zeros("H", len(self.values)),
            bytearray(len(self.values)),
            bytearray(len(self.values)),
            *digits_to(self._rules, len(self.values)),
            self._rules.unequal,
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
        parities = {take % 2 for take in self._rules.takes(len(self.values), TWO_HEAPS)}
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
