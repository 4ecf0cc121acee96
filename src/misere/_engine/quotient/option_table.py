"""The options of each heap, encoded as the kernels read them (see monoid_kernel.py)."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator

from misere._core.buffers import zeros
from misere._core.memory import Holding, MemoryAccount
from misere._core.numbers import Leaves
from misere._core.work import Work
from misere._engine.quotient.monoid_kernel import SPLITS, SPLITS_BESIDE
from misere._rules.base import Rules
from misere._rules.code import THREE_HEAPS, TWO_HEAPS


class OptionTable:
    """Heaps 1 to `nim_heaps` are Nim heaps; the game's own follow.

    The options of heap h are `encoded[offsets[h]:offsets[h + 1]]`.
    """

    def __init__(self, rules: Rules, memory: MemoryAccount, nim_heaps: int = 0) -> None:
        self.rules = rules
        self.nim_heaps = nim_heaps
        self._held = Holding(memory)
        self.encoded = zeros("i", 0)
        self.offsets = zeros("i", 2)
        self.most_options = 0

    def reach(self, last: int) -> Work[None]:
        while (heap := len(self.offsets) - 1) <= last:
            doing = f"the options of heap {max(heap - self.nim_heaps, 0):,}"
            options, count = self._encode(heap)
            self._held.set(5 * (len(self.encoded) + len(options)), doing)
            self.encoded.extend(options)
            self.offsets.append(len(self.encoded))
            self.most_options = max(self.most_options, count)
            yield 8 + len(options) // 2, f"listing {doing}"

    def options_of(self, heap: int) -> array[int]:
        return self.encoded[self.offsets[heap] : self.offsets[heap + 1]]

    def _encode(self, heap: int) -> tuple[array[int], int]:
        """Return a heap's options, encoded, and how many they are."""
        rules, shift = self.rules, self.nim_heaps
        if heap <= shift:
            return encoded((smaller,) for smaller in range(heap)), heap
        heap -= shift
        options, count = zeros("i", 0), 0
        if code := rules._code:
            listed = rules._leaves(heap, split=False)
            for take in code.takes(heap, TWO_HEAPS):
                last = code.last_split(heap - take)
                options.extend((SPLITS, shift + 1, shift + last, 2 * shift + heap - take))
                count += max(last, 0)
            for take in code.takes(heap, THREE_HEAPS):
                for least in range(1, (heap - take) // 3 + 1):
                    rest = heap - take - least
                    splits = shift + least, shift + rest // 2, 2 * shift + rest
                    options.extend((SPLITS_BESIDE, *splits))
                    count += rest // 2 - least + 1
        else:
            listed = rules._options(heap)
        for leaves in listed:
            options.extend([len(leaves), *[shift + part for part in leaves]])
            count += 1
        return options, count


def encoded(options: Iterable[Leaves]) -> array[int]:
    return array("i", [number for leaves in options for number in (len(leaves), *leaves)])


def decoded(options: array[int]) -> Iterator[Leaves]:
    """List the options of one heap again, for rules that have no code."""
    place = 0
    while place < len(options):
        end = place + 1 + options[place]
        yield tuple(options[place + 1 : end])
        place = end
