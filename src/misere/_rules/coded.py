"""Rules in which a move depends only on the amount taken: what the fast paths rely on."""

from __future__ import annotations

from abc import abstractmethod
from bisect import bisect_right
from operator import index

from misere._errors import RulesError, quote
from misere._rules.base import Leaves, Rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

# The bits of an octal digit: what taking that many may leave.
NOTHING, ONE_HEAP, TWO_HEAPS = 1, 2, 4

MAX_AMOUNT = 10**7

NAMED_CODES = {
    "apples": "0.[7]",
    "nim": "0.[3]",
    "lasker": "4.[3]",
    "kayles": "0.77",
    "dawsons-kayles": "0.07",
    "dawsons-chess": "0.137",
    "officers": "0.6",
}


class CodedRules(Rules):
    """Rules given by one octal digit for each amount taken."""

    unequal = False
    """Whether the two heaps of a split must differ."""

    largest_take: int | None = None
    """The k of the periodicity theorems, or None where they do not apply."""

    splits = False
    """Whether any move leaves two heaps."""

    @abstractmethod
    def digit(self, take: int) -> int: ...

    @abstractmethod
    def takes(self, heap: int, bits: int = 7) -> Iterator[int]:
        """List, ascending, the amounts up to `heap` whose digit has one of `bits`."""

    def last_split(self, rest: int) -> int:
        """Return the largest size that the smaller part of `rest` may have."""
        return (rest - self.unequal) // 2

    def _leaves(self, heap: int, *, split: bool) -> Iterator[Leaves]:
        if split:
            for take in self.takes(heap, TWO_HEAPS):
                rest = heap - take
                for part in range(1, self.last_split(rest) + 1):
                    yield part, rest - part
        else:
            for take in self.takes(heap - 1, ONE_HEAP):
                yield (heap - take,)
            if self.digit(heap) & NOTHING:
                yield ()

    def _allows(self, heap: int, leaves: Leaves) -> bool:
        take = heap - sum(leaves)
        if take < 0 or len(leaves) > 2 or (self.unequal and len(set(leaves)) < len(leaves)):
            return False
        return bool(self.digit(take) >> len(leaves) & 1)


class OctalRules(CodedRules):
    """An octal code: `head` holds d0, d1, ..., and then `cycle` repeats for ever."""

    def __init__(self, head: str, cycle: str = "", name: str = "") -> None:
        self._name = name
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
        self.code = f"{head[0]}.{head[1:]}[{cycle}]" if cycle else f"{head[0]}.{head[1:] or 0}"

    def digit(self, take: int) -> int:
        if take < len(self.head):
            return self.head[take]
        return self.cycle[(take - len(self.head)) % len(self.cycle)] if self.cycle else 0

    def takes(self, heap: int, bits: int = 7) -> Iterator[int]:
        repeats = any(digit & bits for digit in self.cycle)
        stop = heap + 1 if repeats else min(heap + 1, len(self.head))
        return (take for take in range(stop) if self.digit(take) & bits)

    def __str__(self) -> str:
        return self._name or self.code

    def _identity(self) -> object:
        return self.code, self.unequal


class GrundyRules(OctalRules):
    """Grundy's game: split a heap into two unequal heaps."""

    unequal = True

    def __init__(self) -> None:
        super().__init__("4", name="grundy")
        self.largest_take = None  # The theorems are proved for octal games only.


class SubtractionRules(CodedRules):
    """Take one of a set of amounts, which is held as ascending runs (first, last)."""

    def __init__(self, runs: Iterable[tuple[int, int]]) -> None:
        self.runs: list[tuple[int, int]] = []
        for first, last in sorted(runs):
            if first < 1 or last > MAX_AMOUNT:
                amount = quote(first if first < 1 else last)
                raise RulesError(f"a move must take from 1 to {MAX_AMOUNT:,}, not {amount}")
            if self.runs and first <= self.runs[-1][1] + 1:
                earlier = self.runs.pop()
                first, last = earlier[0], max(last, earlier[1])
            self.runs.append((first, last))
        if not self.runs:
            raise RulesError("a subtraction game needs at least one amount, as in sub:1,3,4")
        self.largest_take = self.runs[-1][1]

    @classmethod
    def of(cls, amounts: Iterable[int]) -> SubtractionRules:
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

    def _identity(self) -> object:
        return tuple(self.runs)

    def __str__(self) -> str:
        return "sub:" + ",".join(
            f"{first}-{last}" if last > first + 1 else ",".join(map(str, range(first, last + 1)))
            for first, last in self.runs
        )


def known_as(rules: Rules) -> str:
    """Return an octal game's name, however it was spelt, or else its code. Other rules get none."""
    if not isinstance(rules, OctalRules):
        return ""
    return next((name for name in NAMED_CODES if NAMED_CODES[name] == rules.code), str(rules))


def largest_take(rules: Rules) -> int | None:
    """Return the k of the periodicity theorems, or None if no period can be proved."""
    return rules.largest_take if isinstance(rules, CodedRules) else None
