"""What every method of solving offers, and the methods that total one element for each heap."""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import reduce
from itertools import accumulate, count

from misere._heaps import brief
from misere._kernels import folds
from misere._limits import Limits
from misere._rules.base import Leaves, Rules
from misere._rules.coded import TWO_HEAPS, CodedRules
from misere._theory.formulas import Formula, LaskerFormula
from misere._theory.heap_map import HeapMap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import Any

    WinningLeaves = Callable[[int, bool], Iterator[Leaves]]


class Method(ABC):
    """A way to decide positions. It is only ever asked about heaps that it is proved for."""

    name: str

    def __init__(self, rules: Rules, limits: Limits) -> None:
        self.rules = rules
        self._limits = limits

    @abstractmethod
    def loses(self, heaps: Sequence[int]) -> bool:
        """Say whether the player to move loses."""

    @abstractmethod
    def _winning_leaves(self, heaps: Sequence[int]) -> WinningLeaves:
        """Return a function that lists the winning splits, or other moves, at an index."""

    def winning_moves(self, heaps: Sequence[int]) -> Iterator[tuple[int, Leaves]]:
        """Lazily list each index and what to leave there. Moves that do not split come first."""
        if self.loses(heaps):
            return
        winning_leaves = self._winning_leaves(heaps)
        for split in (False, True):
            barren = set()
            for index, heap in enumerate(heaps):
                if heap not in barren:
                    barren.add(heap)
                    for leaves in winning_leaves(index, split):
                        barren.discard(heap)
                        self._check(heap)
                        yield index, leaves

    def _check(self, heap: int) -> None:
        self._limits.check(f"listing the winning moves in a heap of {brief(heap)}")


class Additive(Method):
    """Each heap has an element, 0 is the identity, and a position's total decides it."""

    def __init__(self, rules: Rules, labels: HeapMap | Formula, limits: Limits) -> None:
        super().__init__(rules, limits)
        self.labels = labels

    @abstractmethod
    def element(self, heap: int) -> int: ...

    @abstractmethod
    def combine(self, left: int, right: int) -> int: ...

    @abstractmethod
    def is_lost(self, element: int) -> bool: ...

    @abstractmethod
    def fold(self) -> folds.Fold:
        """Return a kernel that does the same."""

    @abstractmethod
    def element_of_fold(self, fold: folds.Fold) -> int: ...

    def total(self, heaps: Iterable[int], start: int = 0) -> int:
        return reduce(self.combine, map(self.element, heaps), start)

    def loses(self, heaps: Sequence[int]) -> bool:
        return self.is_lost(self.total(heaps))

    def _winning_leaves(self, heaps: Sequence[int]) -> WinningLeaves:
        elements = list(map(self.element, heaps))
        before = list(accumulate(elements, self.combine, initial=0))
        after = list(accumulate(reversed(elements), self.combine, initial=0))[::-1]
        return lambda index, split: self._wins_beside(
            heaps[index], self.combine(before[index], after[index + 1]), split
        )

    def _wins_beside(self, heap: int, others: int, split: bool) -> Iterator[Leaves]:
        """List the options of `heap` that are lost beside heaps whose total is `others`."""
        if split and isinstance(self.rules, CodedRules):
            for take in self.rules.takes(heap, TWO_HEAPS):
                yield from self._winning_splits(heap - take, self.rules, others)
        else:
            yield from self._lost_among(self.rules._leaves(heap, split=split), heap, others)

    def _lost_among(self, options: Iterable[Leaves], heap: int, others: int) -> Iterator[Leaves]:
        for tried, leaves in enumerate(options):
            if tried % 1024 == 0:
                self._check(heap)
            if self.is_lost(self.total(leaves, others)):
                yield leaves

    def _winning_splits(self, rest: int, rules: CodedRules, others: int) -> Iterator[Leaves]:
        """Try the smaller part through one period only; past that, the same parts win again."""
        last = rules.last_split(rest)
        start, period = max(self.labels.preperiod, 1), self.labels.period
        parts = range(1, min(last + 1, start + period) if period else last + 1)
        repeating = []
        for leaves in self._lost_among(((part, rest - part) for part in parts), rest, others):
            yield leaves
            if period and leaves[0] >= start:
                repeating.append(leaves[0])
        for shift in count(period, period) if repeating else ():
            for part in repeating:
                if part + shift > last:
                    return
                yield part + shift, rest - part - shift


class NimSum(Additive):
    """The xor of Grundy values: Sprague and Grundy's theorem, or in misère play the anti-Nim rule.

    An element is twice the xor, plus one if a heap is big (has a value of 2 or more).
    """

    def __init__(
        self, rules: Rules, values: HeapMap | Formula, limits: Limits, *, misere: bool
    ) -> None:
        super().__init__(rules, values, limits)
        self.misere = misere
        self.name = "anti-nim" if misere else "nim-sum"

    def element(self, heap: int) -> int:
        value = self.labels[heap]
        return value << 1 | (value > 1)

    def combine(self, left: int, right: int) -> int:
        return (left ^ right) | (left & right & 1)

    def is_lost(self, element: int) -> bool:
        # Normal play's rule holds until only values 0 and 1 remain; then it flips.
        return element >> 1 == (self.misere and not element & 1)

    def fold(self) -> folds.Fold:
        values = self.labels
        if isinstance(values, Formula):
            return folds.FormulaFold(self.misere, isinstance(values, LaskerFormula))
        return folds.TableFold(
            values.labels, values.count, values.preperiod, values.period, self.misere
        )

    def element_of_fold(self, fold: folds.Fold) -> int:
        return fold.total << 1 | (fold.any_bits > 1)

    def _wins_beside(self, heap: int, others: int, split: bool) -> Iterator[Leaves]:
        if not isinstance(self.labels, Formula):
            yield from super()._wins_beside(heap, others, split)
            return
        # A winning option either leaves only heaps of one, or brings the xor to zero.
        small: list[Leaves] = [(1, 1)] if split else [(), (1,)]
        legal = [leaves for leaves in small if self.rules._allows(heap, leaves)]
        yield from self._lost_among(legal, heap, others)
        for leaves in self.labels.options_of_value(heap, others >> 1, split=split):
            if leaves not in small:
                yield leaves


class QuotientMethod(Additive):
    """The product in a proved misère quotient, whose table is stored row by row."""

    name = "quotient"
    labels: HeapMap

    def __init__(
        self, rules: Rules, phi: HeapMap, table: array[int], is_p: bytearray, limits: Limits
    ) -> None:
        super().__init__(rules, phi, limits)
        self.table = table
        self.is_p = is_p
        self.order = len(is_p)

    def element(self, heap: int) -> int:
        return self.labels[heap]

    def combine(self, left: int, right: int) -> int:
        return self.table[left * self.order + right]

    def is_lost(self, element: int) -> bool:
        return bool(self.is_p[element])

    def fold(self) -> folds.Fold:
        phi = self.labels
        return folds.MonoidFold(
            phi.labels, phi.count, phi.preperiod, phi.period, self.table, self.is_p
        )

    def element_of_fold(self, fold: folds.Fold) -> int:
        return fold.total

    def p_elements(self) -> list[int]:
        return [element for element, lost in enumerate(self.is_p) if lost]

    def figures(self) -> dict[str, Any]:
        phi = self.labels
        return {
            "order": self.order,
            "p_size": sum(self.is_p),
            "to_heap": phi.to_heap,
            "preperiod": phi.preperiod if phi.period else None,
            "period": phi.period or None,
        }

    def phi(self) -> array[int]:
        return self.labels.between(0, self.labels.count)

    def rows(self) -> Iterator[array[int]]:
        for start in range(0, len(self.table), self.order):
            yield self.table[start : start + self.order]
