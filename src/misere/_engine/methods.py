"""The methods that decide positions: tables, which total one element for each heap, and search."""

from __future__ import annotations

from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import accumulate
from operator import xor

from misere._core.numbers import Leaves, brief
from misere._core.work import Work
from misere._engine import fold_kernel
from misere._engine.heap_map import HeapMap
from misere._rules.base import Rules
from misere._rules.code import Code
from misere._rules.formulas import Formula

TYPE_CHECKING = False  # `misere judge` needs the tables, but no explanation.
if TYPE_CHECKING:
    from misere._core.explanation import Reason
    from misere._core.presentation import Presentation

Found = Callable[[int, object], object]
"""Gets the index of a winning move, and its option there, as `Rules._move` takes it."""

_BATCH = 1024


class Method(ABC):
    """A way to decide positions. It is only ever asked about heaps that it is proved for."""

    name: str

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @abstractmethod
    def loses(self, heaps: Sequence[int]) -> bool:
        """Say whether the player to move loses."""

    @abstractmethod
    def reason(self, heaps: Sequence[int]) -> Reason: ...

    @abstractmethod
    def find_winning_moves(self, heaps: Sequence[int], found: Found) -> Work[None]:
        """Report each winning move, and yield after each."""


class _HeapMethod(Method):
    """Moves that do not split come first."""

    @abstractmethod
    def _move_finder(self, heaps: Sequence[int], found: Found) -> Callable[[int, bool], Work[bool]]:
        """Return work that finds the winning splits, or other moves, at an index, if any."""

    def find_winning_moves(self, heaps: Sequence[int], found: Found) -> Work[None]:
        if self.loses(heaps):
            return
        find, code = self._move_finder(heaps, found), self.rules._code
        for split in (False,) if code and code.most_heaps == 1 else (False, True):
            barren = set()
            for index, heap in enumerate(heaps):
                if heap not in barren and not (yield from find(index, split)):
                    barren.add(heap)


def _listing(heap: int) -> str:
    return f"listing the winning moves in a heap of {brief(heap)}"


class Table(_HeapMethod):
    """Each heap has an element, 0 is the identity, and a position's total decides it."""

    def __init__(self, rules: Rules, heap_map: HeapMap | Formula) -> None:
        super().__init__(rules)
        self.heap_map = heap_map

    @abstractmethod
    def element(self, heap: int) -> int: ...

    @abstractmethod
    def combine(self, left: int, right: int) -> int: ...

    @abstractmethod
    def is_lost(self, element: int) -> bool: ...

    @abstractmethod
    def fold(self) -> fold_kernel.Fold:
        """Return a kernel that does the same."""

    @abstractmethod
    def element_of_fold(self, fold: fold_kernel.Fold) -> int: ...

    def total(self, heaps: Iterable[int], start: int = 0) -> int:
        return reduce(self.combine, map(self.element, heaps), start)

    def loses(self, heaps: Sequence[int]) -> bool:
        return self.is_lost(self.total(heaps))

    def _move_finder(self, heaps: Sequence[int], found: Found) -> Callable[[int, bool], Work[bool]]:
        elements = list(map(self.element, heaps))
        before = list(accumulate(elements, self.combine, initial=0))
        after = list(accumulate(reversed(elements), self.combine, initial=0))[::-1]

        def find(index: int, split: bool) -> Work[bool]:
            others, any_found = self.combine(before[index], after[index + 1]), False
            doing = _listing(heaps[index])
            for leaves in self._wins_beside(heaps[index], others, split):
                if leaves is not None:
                    found(index, leaves)
                    any_found = True
                yield _BATCH if leaves is None else 3, doing
            if not any_found:
                yield 5, doing
            return any_found

        return find

    def _wins_beside(self, heap: int, others: int, split: bool) -> Iterator[Leaves | None]:
        """List the options of `heap` that are lost beside heaps whose total is `others`.

        A None marks each batch of options tried, so that the caller can pause.
        """
        if split and (code := self.rules._code):
            from misere._engine.splits import winning_splits

            yield from winning_splits(self, code, heap, others)
        else:
            yield from self.lost_among(self.rules._leaves(heap, split=split), others)

    def lost_among(self, options: Iterable[Leaves], others: int) -> Iterator[Leaves | None]:
        for tried, leaves in enumerate(options, 1):
            if self.is_lost(self.total(leaves, others)):
                yield leaves
            if tried % _BATCH == 0:
                yield None

    def may_lose_in_two(self, rest: int, least: int, others: int) -> bool:
        """Quickly rule out, if possible, that two parts of `least` or more lose beside `others`."""
        return True

    def _repetition(self, heaps: Sequence[int]) -> tuple[int, int] | None:
        """Return the preperiod and period, if some heap is known only through them."""
        known = self.heap_map
        if isinstance(known, HeapMap) and max(heaps, default=0) >= known.count:
            return known.preperiod, known.period
        return None


class NimSum(Table):
    """The xor of Grundy values: Sprague and Grundy's theorem, or in misère play the anti-Nim rule.

    An element is twice the xor, plus one if a heap is big (has a value of 2 or more).
    """

    def __init__(self, rules: Rules, values: HeapMap | Formula, *, misere: bool) -> None:
        super().__init__(rules, values)
        self.misere = misere
        self.name = "anti-nim" if misere else "nim-sum"

    def element(self, heap: int) -> int:
        value = self.heap_map[heap]
        return value << 1 | (value > 1)

    def combine(self, left: int, right: int) -> int:
        return (left ^ right) | (left & right & 1)

    def is_lost(self, element: int) -> bool:
        # Normal play's rule holds until only values 0 and 1 remain; then it flips.
        return element >> 1 == (self.misere and not element & 1)

    def fold(self) -> fold_kernel.Fold:
        values = self.heap_map
        if isinstance(values, Formula):
            return fold_kernel.FormulaFold(self.misere, values.name == "lasker")
        if values.saltus:
            return fold_kernel.GrowingFold(
                values.entries, values.preperiod, values.period, values.saltus, self.misere
            )
        return fold_kernel.TableFold(
            values.entries, values.count, values.preperiod, values.period, self.misere
        )

    def element_of_fold(self, fold: fold_kernel.Fold) -> int:
        return fold.total << 1 | (fold.any_bits > 1)

    def reason(self, heaps: Sequence[int]) -> Reason:
        from misere._core.explanation import ByNimSum

        values = tuple(self.heap_map[heap] for heap in heaps)
        big = sum(value > 1 for value in values) if self.misere else None
        nim_sum, known = self.total(heaps) >> 1, self.heap_map
        return ByNimSum(values, nim_sum, big, known.to_heap, self._repetition(heaps), known.saltus)

    def _wins_beside(self, heap: int, others: int, split: bool) -> Iterator[Leaves | None]:
        values, code = self.heap_map, self.rules._code
        if isinstance(values, Formula):
            if not self.misere or others & 1:  # Then only a xor of zero wins.
                return values.options_of_value(heap, others >> 1, split=split)
            return self._wins_by_formula(values, heap, others, split)
        if code and code.largest_forbidden and not split:
            return self._wins_by_value(values, code, heap, others)
        return super()._wins_beside(heap, others, split)

    def may_lose_in_two(self, rest: int, least: int, others: int) -> bool:
        values = self.heap_map.between(least, rest - least + 1)
        nim_sums = map(xor, values[: (len(values) + 1) // 2], reversed(values))
        return not {others >> 1, others >> 1 ^ self.misere}.isdisjoint(nim_sums)

    def _wins_by_value(
        self, values: HeapMap, code: Code, heap: int, others: int
    ) -> Iterator[Leaves | None]:
        """Where nearly any amount may be taken, look up the heaps of the one value that wins."""
        wanted = others >> 1 ^ (self.misere and not others & 1)
        for tried, rest in enumerate(values.heaps_with(wanted, heap), 1):
            if code.digit(heap - rest):
                yield (rest,) if rest else ()
            if tried % _BATCH == 0:
                yield None

    def _wins_by_formula(
        self, formula: Formula, heap: int, others: int, split: bool
    ) -> Iterator[Leaves | None]:
        # A winning option either leaves only heaps of one, or brings the xor to zero.
        small: list[Leaves] = [(1, 1)] if split else [(), (1,)]
        legal = [leaves for leaves in small if not self.rules._objection(heap, leaves)]
        yield from self.lost_among(legal, others)
        for leaves in formula.options_of_value(heap, others >> 1, split=split):
            if leaves not in small:
                yield leaves


class QuotientTable(Table):
    """The product in a proved misère quotient. `products` is its table, row by row."""

    name = "quotient"
    heap_map: HeapMap

    def __init__(self, rules: Rules, phi: HeapMap, products: array[int], is_p: bytearray) -> None:
        super().__init__(rules, phi)
        self.products = products
        self.is_p = is_p
        self.order = len(is_p)

    def element(self, heap: int) -> int:
        return self.heap_map[heap]

    def combine(self, left: int, right: int) -> int:
        return self.products[left * self.order + right]

    def is_lost(self, element: int) -> bool:
        return bool(self.is_p[element])

    def fold(self) -> fold_kernel.Fold:
        phi = self.heap_map
        return fold_kernel.MonoidFold(
            phi.entries, phi.count, phi.preperiod, phi.period, self.products, self.is_p
        )

    def element_of_fold(self, fold: fold_kernel.Fold) -> int:
        return fold.total

    def p_elements(self) -> list[int]:
        return [element for element, lost in enumerate(self.is_p) if lost]

    def phi(self) -> array[int]:
        return self.heap_map.entries[: self.heap_map.count]

    @cached_property
    def presentation(self) -> Presentation:
        from misere._core.presentation import Presentation

        return Presentation(self.phi(), self.combine)

    def reason(self, heaps: Sequence[int]) -> Reason:
        return self.reason_of(list(map(self.element, heaps)), self._repetition(heaps))

    def reason_of(self, elements: list[int], repetition: tuple[int, int] | None) -> Reason:
        from misere._core.explanation import ByQuotient

        names = list(map(self.presentation.name, range(self.order)))
        return ByQuotient(
            elements=tuple(names[element] for element in elements),
            products=tuple(names[total] for total in accumulate(elements, self.combine)),
            order=self.order,
            p_elements=tuple(names[element] for element in self.p_elements()),
            to_heap=self.heap_map.to_heap,
            repetition=repetition,
        )


class Searched(_HeapMethod):
    """One position, whose outcome a search has found. Each of its moves is tried with `decide`."""

    name = "search"

    def __init__(
        self, rules: Rules, lost: bool, decide: Callable[[Sequence[int]], Work[bool]]
    ) -> None:
        super().__init__(rules)
        self._lost = lost
        self._decide = decide

    def loses(self, heaps: Sequence[int]) -> bool:
        return self._lost

    def reason(self, heaps: Sequence[int]) -> Reason:
        from misere._core.explanation import BySearch

        return BySearch()

    def _move_finder(self, heaps: Sequence[int], found: Found) -> Callable[[int, bool], Work[bool]]:
        def find(index: int, split: bool) -> Work[bool]:
            any_found = False
            for leaves in self.rules._leaves(heaps[index], split=split):
                if (yield from self._decide((*heaps[:index], *leaves, *heaps[index + 1 :]))):
                    found(index, leaves)
                    any_found = True
                yield 10, _listing(heaps[index])
            return any_found

        return find
