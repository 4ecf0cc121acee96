"""Codes: rules in which a move depends only on the amount taken. The fast paths rely on them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from operator import index

from misere._core.errors import RulesError, quote

# The bits of an octal digit: what taking that many may leave.
NOTHING, ONE_HEAP, TWO_HEAPS = 1, 2, 4

MAX_AMOUNT = 10**7


class Code(ABC):
    """One octal digit for each amount taken. It prints as a user would write it."""

    unequal = False
    """Whether the two heaps of a split must differ."""

    largest_take: int | None = None
    """The k of the periodicity theorems, or None where they do not apply."""

    splits = False
    """Whether any move leaves two heaps."""

    runs: tuple[tuple[int, int], ...] = ()
    """For a subtraction set, its amounts as ascending runs (first, last)."""

    head: tuple[int, ...] = ()
    cycle: tuple[int, ...] = ()
    """For an octal code, the digits d0, d1, ... are `head`, and then `cycle` for ever."""

    @abstractmethod
    def digit(self, take: int) -> int: ...

    @abstractmethod
    def takes(self, heap: int, bits: int = 7) -> Iterator[int]:
        """List, ascending, the amounts up to `heap` whose digit has one of `bits`."""

    def last_split(self, rest: int) -> int:
        """Return the largest size that the smaller part of `rest` may have."""
        return (rest - self.unequal) // 2


class OctalCode(Code):
    def __init__(self, head: str, cycle: str = "") -> None:
        # One code for each game, so that 0.7[77] is recognised as apples.
        cycle = cycle[: (cycle + cycle).find(cycle, 1)] if cycle.strip("0") else ""
        while cycle and len(head) > 1 and head[-1] == cycle[-1]:
            head, cycle = head[:-1], cycle[-1] + cycle[:-1]
        if not cycle:
            head = head[0] + head[1:].rstrip("0")
            self.largest_take = len(head) - 1
        self.head = tuple(map(int, head))
        self.cycle = tuple(map(int, cycle))
        self.splits = max(self.head + self.cycle) >= TWO_HEAPS
        self._text = f"{head[0]}.{head[1:]}[{cycle}]" if cycle else f"{head[0]}.{head[1:] or 0}"

    def digit(self, take: int) -> int:
        if take < len(self.head):
            return self.head[take]
        return self.cycle[(take - len(self.head)) % len(self.cycle)] if self.cycle else 0

    def takes(self, heap: int, bits: int = 7) -> Iterator[int]:
        repeats = any(digit & bits for digit in self.cycle)
        stop = heap + 1 if repeats else min(heap + 1, len(self.head))
        return (take for take in range(stop) if self.digit(take) & bits)

    def __str__(self) -> str:
        return self._text


class GrundyCode(OctalCode):
    """Grundy's game: split a heap into two unequal heaps."""

    unequal = True

    def __init__(self) -> None:
        super().__init__("4")
        self.largest_take = None  # The theorems are proved for octal games only.
        self._text = "grundy"


class SubtractionCode(Code):
    def __init__(self, runs: Iterable[tuple[int, int]]) -> None:
        merged: list[tuple[int, int]] = []
        for first, last in sorted(runs):
            if first < 1 or last > MAX_AMOUNT:
                amount = quote(first if first < 1 else last)
                raise RulesError(f"a move must take from 1 to {MAX_AMOUNT:,}, not {amount}")
            if merged and first <= merged[-1][1] + 1:
                earlier = merged.pop()
                first, last = earlier[0], max(last, earlier[1])
            merged.append((first, last))
        if not merged:
            raise RulesError("a subtraction game needs at least one amount, as in sub:1,3,4")
        self.runs = tuple(merged)
        self.largest_take = merged[-1][1]

    @classmethod
    def of(cls, amounts: Iterable[int]) -> SubtractionCode:
        distinct = set()
        try:
            for amount in map(index, amounts):
                distinct.add(amount)
                if not 1 <= amount <= MAX_AMOUNT:
                    break  # It is refused below, before range(10**18) can fill the memory.
        except TypeError:
            raise RulesError(f"amounts must be whole numbers, not {quote(amounts)}") from None
        return cls((amount, amount) for amount in distinct)

    def digit(self, take: int) -> int:
        run = bisect_right(self.runs, (take, MAX_AMOUNT))
        return NOTHING | ONE_HEAP if run and take <= self.runs[run - 1][1] else 0

    def takes(self, heap: int, bits: int = 7) -> Iterator[int]:
        if bits & (NOTHING | ONE_HEAP):
            for first, last in self.runs:
                if first > heap:
                    return
                yield from range(first, min(last, heap) + 1)

    def __str__(self) -> str:
        return "sub:" + ",".join(
            f"{first}-{last}" if last > first + 1 else ",".join(map(str, range(first, last + 1)))
            for first, last in self.runs
        )
