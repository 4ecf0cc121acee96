"""Deciding whether the anti-Nim rule is valid, heap by heap. docs/theory.md proves the test."""

from __future__ import annotations

from functools import reduce
from operator import or_, xor

from misere._core.numbers import Leaves, as_sum
from misere._core.work import SLICE, Work
from misere._engine.grundy import anti_nim_kernel as kernel
from misere._engine.grundy.fillers import digits_to
from misere._engine.grundy.values import GrundyValues
from misere._engine.heap_map import period_bound
from misere._rules.base import Rules

# The kinds of option, as bits. An option is big if it holds a heap of value 2 or more.
_SMALL_0, _SMALL_1, _BIG_0, _BIG_1 = 1, 2, 4, 8


def _passes(value: int, kinds: int) -> bool:
    if value == 0:
        return not kinds & _BIG_1 and (not kinds or bool(kinds & _SMALL_1))
    if value == 1:
        return not kinds & _BIG_0
    return any(kinds & both == both for both in (_SMALL_0 | _SMALL_1, _BIG_0 | _BIG_1))


class Counterexample:
    """A position that the rule misjudges: `lost` is the truth."""

    def __init__(self, heaps: tuple[int, ...], lost: bool, reason: str) -> None:
        self.heaps = heaps
        self.lost = lost
        self.reason = reason


class AntiNimTest:
    """The rule is right for all positions of heaps up to `proved_to`, or for all if `always`."""

    def __init__(self, rules: Rules, values: GrundyValues) -> None:
        self._rules = rules
        self._values = values
        self._split_kinds = bytearray(1)
        self._triple_kinds = bytearray(1)
        self._kinds = bytearray(1)
        self.proved_to = 0
        self.always = bool(rules._code and rules._code.runs)  # Ferguson's theorem.
        self.counterexample: Counterexample | None = None  # It holds the heap after `proved_to`.

    def covers(self, heap: int) -> bool:
        return self.always or heap <= self.proved_to

    def reach(self, heap: int) -> Work[None]:
        """Test until `heap` is covered or the rule is refuted."""
        while not (self.covers(heap) or self.counterexample):
            # Most games fail early, so values are computed only a little ahead.
            target = min(heap, 2 * self.proved_to + 16)
            yield from self._values.reach(target)
            yield from self._test(min(target, self._values.count - 1))
            self.use_period()

    def use_period(self) -> None:
        """Settle all heaps if the values have a period, and one whole round of it has passed."""
        values, code = self._values, self._rules._code
        if values.period and code and (take := code.largest_take) is not None:
            bound = period_bound(values.preperiod, values.period, take, code.most_heaps)
            # The table ends where its period was proved. Without splits that can be short of
            # the bound, but still a whole period past the heap from which the kinds repeat.
            self.always |= self.proved_to >= min(bound, values.count - 1)

    def _test(self, last: int) -> Work[None]:
        code = self._rules._code
        for kinds in (self._kinds, self._split_kinds, self._triple_kinds):
            kinds.extend(bytes(max(0, last + 1 - len(kinds))))
        if code:
            takes, digits = digits_to(code, last)
            cost = 0.2 + (len(takes) + (code.most_heaps - 1) ** 2 * last // 2) / 1000
        while (start := self.proved_to + 1) <= last and not self.counterexample:
            values = self._values.entries
            if code:
                stop = min(last, start + int(SLICE / cost)) + 1
                kernel.classify_options(
                    values, start, stop, takes, digits, code.most_heaps > 1, code.unequal,
                    self._split_kinds, self._kinds,
                )  # fmt: skip
                if code.most_heaps == 3:
                    filler = self._values.filler
                    kernel.add_triples(
                        values, start, stop, takes, digits, filler.pairs, filler.words,
                        self._split_kinds, self._triple_kinds, self._kinds,
                    )  # fmt: skip
                effort = 5 + int(cost * (stop - start))
            else:
                options = list(map(self._kind, self._rules._options(start)))
                self._kinds[start] = reduce(or_, options, 0)
                stop, effort = start + 1, 5 + 3 * len(options)
            for heap in range(start, stop):
                if not _passes(values[heap], self._kinds[heap]):
                    self.counterexample = self._counterexample(heap)
                    break
                self.proved_to = heap
            yield effort, f"testing the anti-Nim rule, at heap {self.proved_to:,}"

    def _kind(self, leaves: Leaves) -> int:
        values = [self._values[part] for part in leaves]
        return kernel.option_kind(reduce(xor, values, 0), reduce(or_, values, 0))

    def why_always(self) -> str:
        if self._rules._code and self._rules._code.runs:
            return "It holds in every subtraction game (Ferguson)."
        return "An exact test passes for every heap until the Grundy values have come full circle."

    def _counterexample(self, heap: int) -> Counterexample:
        """Return the failing heap, alone or beside the least heap of value 1."""
        value, kinds = self._values[heap], self._kinds[heap]
        one = self._values.entries.index(1)
        wins_alone = bool(kinds & (_SMALL_1 | _BIG_0))

        def option(wanted: int) -> Leaves:
            return next(item for item in self._rules._options(heap) if self._kind(item) & wanted)

        heaps: tuple[int, ...]
        if wins_alone == (value == 1):
            heaps, lost = (heap,), not wins_alone
            reply = option(_SMALL_1 | _BIG_0) if wins_alone else ()
        else:
            heaps, lost = (one, heap), value > 1
            reply = () if lost else tuple(sorted((one, *option(_BIG_1))))
        values = as_sum(self._values[part] for part in heaps)
        claim = f"Its Grundy values are {values}, so the rule says that the player to move"
        if lost:
            reason = f"{claim} wins. But every move leaves a position that the opponent wins."
        else:
            reason = f"{claim} loses. But moving to {as_sum(reply)} wins."
        return Counterexample(heaps, lost, reason)
